//! Many files into a folder.

use std::fs;
use std::process::Stdio;

use image::ImageFormat;

use super::Desk;
use crate::files::made::{decode, file_of, ramp};

#[test]
fn a_tree_is_mirrored_and_bad_files_are_named() {
    let desk = Desk::new();
    desk.put_grey("in/a.png", 1);
    desk.put_grey("in/2024/été/b.TIF", 2);
    desk.put_grey("in/scan.001", 3);
    desk.put("in/cut.png", &file_of(ramp(40, 40), ImageFormat::Png)[..90]);
    desk.put("in/phone.heic", b"\0\0\0\x18ftypheic");
    desk.put("in/notes.txt", "not an image");
    desk.put("in/._a.png", "a resource fork");
    let messages = desk.expect("in -o out -p invert", 1, "2 of 5 files failed").messages;
    for part in ["cut.png: the file is truncated", "phone.heic: HEIC", "left out: 1"] {
        assert!(messages.contains(part), "{messages}");
    }
    let outputs = desk.files_in("out");
    assert_eq!(outputs, ["2024/été/b.TIF", "a.png", "scan.001.png"]);
    assert_eq!(
        Vec::from_iter(outputs.iter().map(|name| desk.grey(&format!("out/{name}")))),
        [253, 254, 252]
    );
}

#[test]
fn each_of_many_files_gets_its_own_result() {
    let desk = Desk::new();
    (0..40).for_each(|grey| desk.put_grey(&format!("in/{grey}.png"), grey));
    desk.put_grey("alone.png", 99);
    desk.expect(
        "in alone.png missing.png -o out --format bmp -p invert",
        1,
        "missing.png: there is no",
    );
    (0..40).for_each(|grey| assert_eq!(desk.grey(&format!("out/in/{grey}.bmp")), !grey));
    assert_eq!(desk.grey("out/alone.bmp"), !99);
}

#[test]
fn photos_that_share_a_workers_memory_hold_nothing_of_each_other() {
    let desk = Desk::new();
    let photo = |index: u32| {
        let picture = ramp(20 + index * 7 % 23, 20 + index * 5 % 17);
        match index % 3 {
            0 => file_of(image::imageops::grayscale(&picture), ImageFormat::Jpeg),
            _ => file_of(picture, ImageFormat::Jpeg),
        }
    };
    (0..60).for_each(|index| desk.put(&format!("in/{index}.jpg"), photo(index)));
    desk.expect("in -o out --format png -p invert", 0, "");
    for index in 0..60 {
        let result = decode(&fs::read(desk.path(&format!("out/{index}.png"))).unwrap());
        let expected = Vec::from_iter(decode(&photo(index)).bytes().iter().map(|level| !level));
        assert!(result.bytes() == expected, "{index}");
    }
}

#[test]
fn an_output_folder_inside_the_input_is_not_read_back() {
    let desk = Desk::new();
    desk.put_grey("in/a.png", 1);
    desk.expect("in -o in/small", 0, "");
    desk.expect("in -o in/small --skip-existing", 0, "");
    assert_eq!(desk.files_in("in"), ["a.png", "small/a.png"]);
}

#[test]
fn originals_in_an_output_folder_inside_the_input_are_kept() {
    let desk = Desk::new();
    ["in/0.png", "in/a.png"].iter().for_each(|name| desk.put_grey(name, 1));
    desk.put_grey("in/2024/a.png", 2);
    desk.expect("in -o in/2024", 2, "in/2024/a.png: an output would replace");
    assert_eq!(desk.files_in("in/2024"), ["a.png"]);
    desk.expect("in -o in/2024 --skip-existing", 0, "");
    assert_eq!([desk.grey("in/2024/0.png"), desk.grey("in/2024/a.png")], [1, 2]);
}

#[test]
fn a_file_with_no_known_extension_keeps_the_format_of_its_content() {
    let desk = Desk::new();
    let floats = image::Rgb32FImage::from_pixel(2, 2, [7.5; 3].into());
    desk.put("in/scan.001", file_of(floats.clone(), ImageFormat::Tiff));
    desk.expect("in -o out", 0, "");
    assert_eq!(image::open(desk.path("out/scan.001.tif")).unwrap().to_rgb32f(), floats);
}

#[test]
fn no_output_replaces_a_file_that_the_pipeline_reads() {
    let desk = Desk::new();
    desk.put_grey("in/mark.png", 1);
    desk.put_grey("mark.png", 2);
    let header = r#"/*{"IMPORTED": {"mark": {"PATH": "mark.png"}}}*/"#;
    desk.put("stamp.fs", format!("{header} void main() {{ gl_FragColor = vec4(1.0); }}"));
    desk.put("pipeline", "shader stamp.fs");
    desk.expect("in -o . -p @pipeline", 2, "mark.png: an output would replace");
    for output in ["mark.png", "stamp.fs", "pipeline"] {
        let words = format!("in/mark.png -o {output} --format png -p @pipeline");
        desk.expect(&words, 2, "would replace this input");
    }
    assert_eq!(desk.grey("mark.png"), 2);
}

#[test]
fn an_input_that_nothing_reads_is_warned_of_once() {
    let desk = Desk::new();
    ["in/a.png", "in/b.png", "c.png"].iter().for_each(|name| desk.put_grey(name, 1));
    let header = r#"/*{"INPUTS": [{"NAME": "startImage", "TYPE": "image"},
                                  {"NAME": "endImage", "TYPE": "image"}]}*/"#;
    let body = "void main() { gl_FragColor = IMG_THIS_PIXEL(endImage); }";
    desk.put("end.fs", format!("{header}\n{body}"));
    desk.put("pipeline", "shader end.fs");
    let words = "in -o out -p @pipeline --input endimage=c.png --input endImage=c.png";
    let messages = desk.expect(words, 0, "reads the input `endimage`").messages;
    assert_eq!(messages.matches("reads the input").count(), 1, "{messages}");
}

#[test]
fn outputs_that_would_lose_something_are_refused_before_any_work() {
    let desk = Desk::new();
    ["in/a.png", "in/a.bmp", "in/b.png", "other/b.png"]
        .iter()
        .for_each(|name| desk.put_grey(name, 1));
    for (words, message) in [
        ("in -o in", "would replace this input"),
        ("in -o new/../in", "would replace this input"),
        ("in/b.png -o in", "would replace this input"),
        ("in -o other --input mark=other/b.png", "other/b.png: an output would replace"),
        ("in -o out --format jpg", "would share the output out/a.jpg"),
        ("in/b.png other/b.png -o out", "would share the output out/b.png"),
        ("in/a.png in/b.png -o out.png", "name a folder"),
    ] {
        desk.expect(words, 2, message);
    }
    assert_eq!(desk.files_in("").len(), 4);
    assert!(!desk.path("out").exists());
}

#[test]
fn what_no_file_can_survive_is_said_once() {
    let desk = Desk::new();
    (0..9).for_each(|index| desk.put_grey(&format!("in/{index}.png"), 1));
    desk.put("bad.glsl", "vec4 color(vec4 c) { return nothing; }");
    desk.put("pipeline", "shader bad.glsl");
    let messages = desk.expect("in -o out -p @pipeline", 1, "bad.glsl").messages;
    assert_eq!(messages.lines().filter(|line| line.starts_with("error")).count(), 1, "{messages}");
    fs::create_dir(desk.path("empty")).unwrap();
    desk.expect("empty -o out", 1, "empty: there are no images");
}

#[test]
fn a_kill_leaves_whole_outputs_and_skip_existing_resumes() {
    let (desk, photo) = (Desk::new(), file_of(ramp(300, 200), ImageFormat::Bmp));
    (0..40).for_each(|index| desk.put(&format!("in/{index}.bmp"), &photo));
    let mut child = desk.command("in -o out --format jpg").stderr(Stdio::null()).spawn().unwrap();
    while desk.files_in("out").is_empty() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    let early: Vec<_> =
        desk.files_in("out").iter().map(|name| desk.path("out").join(name)).collect();
    let contents: Vec<_> = early.iter().map(|path| fs::read(path).unwrap()).collect();

    fs::write(&early[0], "left alone").unwrap();
    desk.expect("in -o out --format jpg --skip-existing", 0, "");
    assert_eq!(fs::read(&early[0]).unwrap(), b"left alone");
    assert_eq!(desk.files_in("out").len(), 40);
    let whole = desk.expect("in/0.bmp -o - --format jpg", 0, "").output;
    assert!(contents.iter().all(|content| *content == whole));
}
