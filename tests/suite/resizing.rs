//! Every way that a resize can run, against Pillow's sums worked out here.

use texelflow::measure::RegionOptions;
use texelflow::{
    Alpha, Depth, FrameDesc, Gpu, ImageDesc, Layout, Output, Pixels, Ports, Size, YuvLayout,
    YuvMatrix,
};

use crate::support::{Picture, every_path, filter, gpu, tuned};

/// The weights of `from` old pixels in the new pixel `at` of `to`, for a box or a triangle.
fn weights(name: &str, from: u32, to: u32, at: u32) -> Vec<(u32, f64)> {
    let step = f64::from(from) / f64::from(to);
    let weight = |old: u32| {
        let away = (f64::from(old) + 0.5 - (f64::from(at) + 0.5) * step) / step.max(1.0);
        if name == "area" { f64::from(-0.5 < away && away <= 0.5) } else { 1.0 - away.abs() }
    };
    let all: Vec<_> = (0..from).map(|old| (old, weight(old))).filter(|it| it.1 > 0.0).collect();
    let sum: f64 = all.iter().map(|it| it.1).sum();
    all.into_iter().map(|(old, weight)| (old, weight / sum)).collect()
}

/// Resizes 8-bit noise, and holds each sample of the result to half a level.
fn check(gpu: &Gpu, name: &str, layout: Layout, from: Size, to: Size) {
    let desc = ImageDesc::new(from, layout, Depth::U8).with_alpha(Alpha::Ignored);
    let channels = layout.channels() as u32;
    let noise = |index: u32| (index.wrapping_mul(index).wrapping_mul(2_654_435_761) >> 24) as u8;
    let level = |index: u32| noise(index) / 2 + (index / 997 % 128) as u8;
    let samples: Vec<u8> = (0..from.area() as u32 * channels).map(level).collect();
    let text = format!("resize {} height={} filter={name} | invert", to.width, to.height);
    let (pipeline, input) = (text.parse().unwrap(), Pixels::new(&samples[..], desc).unwrap());
    let result = gpu.job(&pipeline).input("in", &input).run().unwrap();
    assert_eq!(result.desc().size(), to);
    let across: Vec<_> = (0..to.width).map(|x| weights(name, from.width, to.width, x)).collect();
    for (y, row) in (0..).zip(result.rows()) {
        let down = weights(name, from.height, to.height, y);
        for (index, &got) in (0..).zip(row) {
            let (x, channel) = (index / channels, index % channels);
            let mut sum = 0.0;
            for (&(y, a), &(x, b)) in
                down.iter().flat_map(|y| across[x as usize].iter().map(move |x| (y, x)))
            {
                sum += a
                    * b
                    * f64::from(samples[((y * from.width + x) * channels + channel) as usize]);
            }
            let wanted = if channel < 3 { 255.0 - sum } else { sum };
            assert!((f64::from(got) - wanted).abs() < 0.501, "{text} of {desc}: {x},{y} is {got}");
        }
    }
}

/// Hardware's choices, with the loops that llvmpipe would keep apart fused as a GPU has them.
fn as_hardware() -> Gpu {
    tuned(r#"{"class": "hardware", "loops_are_capped": false}"#)
}

#[test]
fn one_pass_is_right_into_any_frame() {
    let gpu = as_hardware();
    for (layout, from, to) in [
        (Layout::Rgb, Size::new(301, 50), Size::new(68, 19)),
        (Layout::Rgb, Size::new(33, 7), Size::new(131, 18)),
        (Layout::Grey, Size::new(90, 90), Size::new(72, 5)),
    ] {
        check(&gpu, "linear", layout, from, to);
    }
}

#[test]
fn whole_blocks_are_right_at_any_width() {
    let gpu = as_hardware();
    for (layout, [across, down], width) in [
        (Layout::Rgb, [2, 2], 32),
        (Layout::Rgb, [2, 2], 13),
        (Layout::Grey, [3, 4], 12),
        (Layout::Rgba, [2, 1], 9),
    ] {
        check(&gpu, "area", layout, Size::new(width * across, 11 * down), Size::new(width, 11));
    }
}

#[test]
fn a_line_longer_than_any_texture_shrinks_to_a_few_pixels() {
    let gpu = gpu();
    check(&gpu, "linear", Layout::Rgb, Size::new(40_000, 3), Size::new(4, 1));
    check(&gpu, "linear", Layout::Rgb, Size::new(2, 40_000), Size::new(2, 3));
}

#[test]
fn a_resize_from_frame_to_frame_is_one_dispatch() {
    let desc = ImageDesc::new(Size::new(1920, 1080), Layout::Rgb, Depth::U8);
    let ports = Ports::default().input("in", FrameDesc::from(desc));
    let (gpu, ports) = (as_hardware(), ports.output(Output::default().frame()));
    for text in ["resize scale=0.5 filter=area", "resize 700 | invert"] {
        let plan = gpu.plan_ports(&text.parse().unwrap(), &ports).unwrap();
        assert_eq!(plan.report().dispatches(), 1, "{text}");
    }
}

#[test]
fn a_letterbox_is_a_resize_and_then_a_pad() {
    let opaque = Picture::random(1, Size::new(90, 37), Alpha::Ignored);
    let tall = Picture::random(2, Size::new(21, 700), Alpha::Premultiplied);
    let gpu = gpu();
    for (picture, size, more, color) in [
        (&opaque, "70 height=70", "", "0.4,0.5,0.6"),
        (&opaque, "200 height=41", "enlarge=false", "0.45"),
        (&tall, "150 height=33", "filter=linear", "1,0,0,0.5"),
        (&tall, "9 height=2", "", "0,1,0,0.25"),
    ] {
        let text = format!("resize {size} fit=pad {more} color={color}");
        let in_steps = format!("resize {size} fit=inside {more} | pad {size} color={color}");
        filter(&gpu, &text, picture).assert_close(&filter(&gpu, &in_steps, picture), 1e-5, &text);
    }
}

#[test]
fn a_letterbox_lies_where_its_size_says() {
    let (gpu, canvas) = (gpu(), Size::new(21, 20));
    let pipeline = "solid 1 | resize 21 height=20 fit=pad".parse().unwrap();
    for (width, height) in [(42, 5), (42, 7), (3, 8), (500, 1), (1, 1), (21, 20), (19, 37)] {
        let size = Size::new(width, height);
        let black = Pixels::zeroed(ImageDesc::new(size, Layout::Grey, Depth::U8)).unwrap();
        let job = gpu.job(&pipeline).output(Output::default().layout(Layout::Grey));
        let white = gpu.upload(&job.input("in", &black).run().unwrap()).unwrap();
        let regions = white.regions(&RegionOptions::default()).unwrap();
        assert_eq!(regions[0].bounds(), size.letterbox(canvas), "{size}");
    }
}

#[test]
fn a_cameras_frame_becomes_a_letterboxed_tensor_in_one_dispatch() {
    let nv12 = FrameDesc::yuv(Size::new(1920, 1080), YuvLayout::Nv12, YuvMatrix::Bt709);
    let ports = Ports::default().input("in", nv12).output(Output::default().planar());
    let pipeline = "resize 640 height=640 fit=pad | normalize 0.45 deviation=0.22".parse().unwrap();
    for gpu in every_path() {
        assert_eq!(gpu.plan_ports(&pipeline, &ports).unwrap().report().dispatches(), 1);
    }
}
