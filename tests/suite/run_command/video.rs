//! Raw frames.

use std::fs;
use std::io::{Read, Write};
use std::process::Stdio;

use super::Desk;
use crate::files::made::{most_apart, npy};

#[test]
fn frames_keep_their_order_and_their_layout() {
    let (desk, frames) = (Desk::new(), Vec::from_iter(0..240));
    desk.put("stdin", &frames);
    let inverted: Vec<u8> = frames.iter().map(|sample| !sample).collect();
    for layout in ["gray", "bgr24", "rgb48le"] {
        assert_eq!(
            desk.expect(&format!("- -o - --raw 1x2:{layout} -p invert"), 0, "").output,
            inverted
        );
    }
    desk.expect("stdin -o out.raw --raw 3x1 -p invert", 0, "");
    assert_eq!(fs::read(desk.path("out.raw")).unwrap()[232..], [23, 22, 21, 235, 19, 18, 17, 239]);

    desk.put("stdin", [255, 0, 0]);
    assert_eq!(desk.expect("- -o - --raw 1x1:bgr24 -p grayscale", 0, "").output, [29; 3]);
}

#[test]
fn yuv_comes_out_as_rgba() {
    let desk = Desk::new();
    // The same orange, 200, 100, 50, in each encoding.
    for (layout, frame) in [
        ("nv12", &[123, 123, 123, 123, 91, 175][..]),
        ("yuv420p:bt709", &[117, 117, 117, 117, 96, 174]),
        ("yuyv422:full", &[124, 86, 124, 182, 124, 86, 124, 182]),
    ] {
        desk.put("stdin", frame.repeat(2));
        let ended = desk.expect(&format!("- -o - --raw 2x2:{layout}"), 0, "come out as 2x2 rgba");
        assert!(most_apart(&ended.output, &[200, 100, 50, 255].repeat(8)) <= 1, "{layout}");
    }
}

#[test]
fn time_and_feedback_advance() {
    let desk = Desk::new();
    desk.put("stdin", [0; 12]);
    desk.put("pipeline", "shader clock.glsl");
    desk.put(
        "clock.glsl",
        "vec4 pixel(ivec2 p) { return vec4(tf_time, tf_previous(p).g + 0.2, 0, 1); }",
    );
    let frames = desk.expect("- -o - --raw 1x1:rgb24 --fps 15/3 -p @pipeline", 0, "").output;
    assert_eq!(frames, [0, 51, 0, 51, 102, 0, 102, 153, 0, 153, 204, 0]);
}

#[test]
fn a_partial_frame_is_an_error_after_the_whole_ones() {
    let desk = Desk::new();
    desk.put("stdin", [7; 10]);
    assert_eq!(desk.expect("- -o - --raw 2x2:gray", 1, "ends 2 bytes into frame 3").output, [7; 8]);
    desk.expect("- -o - --raw 2x2:cmyk", 2, "rgba, bgra");
}

#[test]
fn a_live_frame_comes_out_before_the_next_goes_in() {
    let desk = Desk::new();
    let mut command = desk.command("- -o - --raw 1x1:gray -p invert");
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let (mut input, mut output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    for grey in 0..5 {
        let mut frame = [grey];
        input.write_all(&frame).and_then(|()| output.read_exact(&mut frame)).unwrap();
        assert_eq!(frame, [!grey]);
    }
    // A reader that has seen enough is no failure.
    drop(output);
    input.write_all(&[0]).unwrap();
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn frames_may_come_out_in_another_layout() {
    let desk = Desk::new();
    let words =
        |levels: [u16; 6], shift: u32| levels.map(|it| (it << shift).to_le_bytes()).concat();
    // The orange above.
    let (bt709, ten_bits) = ([117, 117, 117, 117, 96, 174], [468, 468, 468, 468, 384, 696]);
    for (from, frame, to, expected) in [
        ("rgb24", [200, 100, 50].repeat(4), "nv12:bt709", bt709.to_vec()),
        ("nv12:bt709", bt709.to_vec(), "p010le", words(ten_bits, 6)),
        ("p010le:bt709", words(ten_bits, 6), "yuv420p10le", words(ten_bits, 0)),
        (
            "yuv420p10le:bt709",
            words(ten_bits, 0),
            "yuyv422:bt601:full",
            [124, 86, 124, 182].repeat(2),
        ),
        ("nv12", vec![255, 255, 0, 0, 128, 128], "nv12", vec![235, 235, 16, 16, 128, 128]),
    ] {
        desk.put("stdin", frame);
        let ended = desk.expect(&format!("- -o - --raw 2x2:{from} --raw-out {to}"), 0, "");
        assert_eq!(ended.output, expected, "{from} to {to}");
    }
}

#[test]
fn frames_become_one_array_only_on_request() {
    let desk = Desk::new();
    desk.put("stdin", Vec::from_iter(1..=12));
    for (words, expected) in [
        ("2x1:bgr24", npy("|u1", false, "2, 1, 2, 3", &[3, 2, 1, 6, 5, 4, 9, 8, 7, 12, 11, 10])),
        ("1x1:rgb0", npy("|u1", false, "3, 1, 1, 3", &[1, 2, 3, 5, 6, 7, 9, 10, 11])),
        (
            "2x1:rgb24 --planar",
            npy("|u1", false, "2, 3, 1, 2", &[1, 4, 2, 5, 3, 6, 7, 10, 8, 11, 9, 12]),
        ),
    ] {
        desk.expect(&format!("- -o out.npy --format npy --raw {words}"), 0, "");
        assert_eq!(fs::read(desk.path("out.npy")).unwrap(), expected, "{words}");
    }
    desk.expect("- -o out.npy --raw 2x1:rgb24", 0, "");
    assert_eq!(fs::read(desk.path("out.npy")).unwrap(), Vec::from_iter(1..=12));

    desk.put("stdin", [235, 128, 16, 128]);
    desk.expect("- -o out.npy --format npy --raw 2x1:yuyv422 --layout grey --depth 32", 0, "");
    let array = fs::read(desk.path("out.npy")).unwrap();
    let (header, samples) = array.split_at(array.len() - 8);
    assert_eq!(header, npy("<f4", false, "1, 1, 2, 1", &[]));
    let samples = samples.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes));
    assert!(samples.zip([1.0, 0.0]).all(|(found, wanted)| (found - wanted).abs() < 1e-5));

    desk.expect("- -o - --format npy --raw 2x1:gray", 2, "needs a file");
    desk.expect("- -o a --format png --raw 2x1:gray", 2, "can only be npy");
    desk.expect("- -o a --planar --raw 2x1:gray", 2, "need --format npy");
}
