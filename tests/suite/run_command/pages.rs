//! Every page of a file, and the warnings for what an output does not keep.

use std::fs;
use std::io::Cursor;

use image::codecs::{gif::GifDecoder, png::PngDecoder, webp::WebPDecoder};
use image::{AnimationDecoder, Frames};
use texelflow::io::FileFormat;
use texelflow::{Depth, Layout};

use super::Desk;
use crate::files::descriptions::described_jpeg;
use crate::files::made::{Tag, contains, described_tiff, encode, noise, npy, tiff};
use crate::files::pages::{gif, imagej_stack};
use crate::support::texelflow;

pub const ONE_PIXEL: [Tag; 5] = [(256, &[1]), (257, &[1]), (258, &[8]), (262, &[1]), (273, &[8])];

impl Desk {
    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }
}

#[test]
fn an_animation_keeps_its_frames_and_timing_through_every_format() {
    let desk = Desk::new();
    desk.put("in.gif", gif());
    desk.expect("in.gif -o a.webp --page all -p invert", 0, "");
    desk.expect("a.webp -o b.png --page all", 0, "");
    let piped = desk.expect("b.png -o - --format gif --page all", 0, "").output;
    let shown = |frames: Frames| -> Vec<_> {
        let of = |frame: image::Frame| {
            (frame.buffer()[(0, 0)][0], std::time::Duration::from(frame.delay()).as_millis())
        };
        frames.map(|frame| of(frame.unwrap())).collect()
    };
    let open = |name| Cursor::new(desk.bytes(name));
    let expected = [(245, 40), (235, 80), (225, 120)];
    assert_eq!(shown(WebPDecoder::new(open("a.webp")).unwrap().into_frames()), expected);
    assert_eq!(
        shown(PngDecoder::new(open("b.png")).unwrap().apng().unwrap().into_frames()),
        expected
    );
    assert_eq!(shown(GifDecoder::new(Cursor::new(piped)).unwrap().into_frames()), expected);
    desk.expect("in.gif -o c.tif --page all", 0, "c.tif: the frames' timing is dropped");
    desk.expect("in.gif -o d.jpg --page all", 2, "d.jpg: JPEG holds one page, not 3");
    assert!(!desk.path("d.jpg").exists());
}

#[test]
fn a_still_that_is_no_frame_of_its_animation_is_dropped_with_a_warning() {
    let (desk, mut file) = (Desk::new(), Vec::new());
    let mut encoder = png::Encoder::new(&mut file, 1, 1);
    encoder.set_animated(1, 0).and(encoder.set_sep_def_img(true)).unwrap();
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(&[10]).and(writer.write_image_data(&[20])).unwrap();
    writer.finish().unwrap();
    desk.put("in.png", file);
    desk.expect("in.png -o out.png", 0, "in.png: dropping the still");
    assert_eq!(desk.grey("out.png"), 20);
}

#[test]
fn a_stack_keeps_its_axes_and_is_measured_page_by_page() {
    let desk = Desk::new();
    desk.put("in/stack.tif", imagej_stack());
    desk.expect("in -o out --page all -p invert", 0, "");
    let stack = desk.bytes("out/stack.tif");
    assert!(contains(&stack, "images=3\nframes=3\nunit=micron\nfinterval=2.5\n\0"));
    assert!(contains(&stack, [245, 235, 225]));
    desk.expect("in -o more --also a=first --page all -p a=invert;a|invert", 0, "");
    desk.expect("in/stack.tif -o b.tif --also a=a.tif --page all -p a=invert;a|invert", 0, "");
    assert!(desk.bytes("first/stack.tif") == stack && desk.bytes("a.tif") == stack);
    assert!(contains(&desk.bytes("more/stack.tif"), [10, 20, 30]));
    desk.expect("out/stack.tif -o one.tif --page 3", 0, "");
    assert!(contains(&desk.bytes("one.tif"), "ImageJ=1.54f\nunit=micron\n"));
    desk.expect("out/stack.tif -o all.npy --page all", 0, "calibration, which NPY cannot hold");
    assert_eq!(desk.bytes("all.npy"), npy("|u1", false, "3, 1, 1, 1", &[245, 235, 225]));

    let mut measure = texelflow();
    measure
        .args(["measure", "stats", "--page", "all", "--format", "csv"])
        .arg(desk.path("all.npy"));
    let table = String::from_utf8(measure.output().unwrap().stdout).unwrap();
    let pages: Vec<_> = table.lines().map(|line| line.split(',').nth(1).unwrap()).collect();
    assert_eq!(pages, ["page", "1", "2", "3"]);

    let wider: Vec<Tag> = [&ONE_PIXEL[1..], &[(256, &[2])]].concat();
    desk.put("uneven.tif", tiff(&[1, 2], &[&ONE_PIXEL, &wider]));
    desk.expect("uneven.tif -o even.png --page all", 2, "the pages differ");
    desk.expect("uneven.tif -o same.tif --page all", 0, "");
}

#[test]
fn calibration_lasts_while_the_geometry_does_and_resolution_turns() {
    let desk = Desk::new();
    let more: [Tag; 3] = [(282, &[204, 1]), (283, &[98, 1]), (34735, &[0xABAB, 0xCDCD, 0xEFEF])];
    desk.put(
        "in.tif",
        described_tiff(&[1, 2], &[&ONE_PIXEL[..], &more].concat(), "ImageJ=1\nunit=mm\n"),
    );
    for (pipeline, is_kept) in
        [("blur", true), ("a=flip;in|blur", true), ("flip", false), ("a=rotate;a|blur", false)]
    {
        let messages = desk.expect(&format!("in.tif -o out.tif -p {pipeline}"), 0, "").messages;
        let file = desk.bytes("out.tif");
        for (part, name) in
            [(&b"unit=mm"[..], "ImageJ unit"), (&[0xAB, 0xAB, 0xCD, 0xCD], "GeoTIFF")]
        {
            assert_eq!(
                (contains(&file, part), messages.contains(name)),
                (is_kept, !is_kept),
                "{pipeline}"
            );
        }
    }
    desk.expect("out.tif -o turned.jpg", 0, "");
    // In JFIF: per inch, 98 across and 204 down.
    assert_eq!(desk.bytes("turned.jpg")[13..18], [1, 0, 98, 0, 204]);
}

#[test]
fn a_batch_gives_each_kind_of_warning_once_with_a_count() {
    let desk = Desk::new();
    for bands in [5, 6, 7] {
        let file = encode(&noise(2, 2, Layout::Bands(bands), Depth::I16), FileFormat::Tiff);
        desk.put(&format!("in/{bands}.tif"), file);
    }
    desk.put("in/a.jpg", described_jpeg());
    desk.put("in/ome.tif", described_tiff(&[1, 2], &ONE_PIXEL, "<?xml version='1.0'?><OME/>"));
    desk.put("in/array.npy", npy("|u1", false, "1, 1", &[0]));
    let messages = desk.expect("in -o out --format bmp", 0, "left out: 1").messages;
    for warning in [
        "3 files, such as in/5.tif: using 1 of its 5 bands; --data keeps them all",
        "3 files, such as in/5.tif: its integers are scaled",
        "a.bmp: dropping the input's XMP, which BMP cannot hold; --format png keeps it",
        "a.bmp: dropping the input's IPTC data",
        "a.bmp: dropping the input's data embedded in XMP",
        "ome.bmp: dropping the input's OME metadata",
    ] {
        assert_eq!(messages.matches(warning).count(), 1, "{warning} in {messages}");
    }
    assert_eq!(messages.matches("--data").count(), 2);
    let stripped = desk.expect("in -o arrays --format npy --strip", 0, "").messages;
    assert!(!stripped.contains("dropping") && desk.path("arrays/array.npy").exists());
}

#[test]
fn heic_in_a_folder_becomes_jpeg_and_spares_one_of_its_name() {
    let desk = Desk::new();
    // The brand is what tells the two apart, and libheif finds the codec inside.
    let mut file = encode(&noise(16, 16, Layout::Rgb, Depth::U8), FileFormat::Avif);
    desk.put("in/c.avif", &file);
    let brands = file[..32].as_chunks_mut().0.iter_mut();
    brands.filter(|brand| *brand == b"avif").for_each(|brand| *brand = *b"heic");
    desk.put("in/a.HEIC", &file);
    desk.put("in/b.heic", &file);
    desk.put_grey("in/b.JPG", 1);
    desk.expect("in -o out", 0, "");
    assert_eq!(desk.files_in("out"), ["a.jpg", "b.JPG", "b.heic.jpg", "c.avif"]);
}
