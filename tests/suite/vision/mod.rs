//! Canny, the histogram ops and the measurements, on pictures large enough to show a race.
//! `tests/python` holds the same ops against OpenCV and SciPy.

mod command;
mod measure;
mod reference;

use texelflow::{Depth, ImageDesc, Layout, Output, Size};

use crate::support::{SIZES, gpu};
use reference::{Grey, canny, spiral};

#[test]
fn canny_equals_a_naive_one_on_noise() {
    let gpu = gpu();
    for size in SIZES.into_iter().chain([Size::new(611, 403)]) {
        let noise = Grey::noise(1, size);
        let edges = noise.through(&gpu, "canny 100 high=1000");
        assert!(edges == canny(&noise, 100, 1000), "{size}");
    }
}

#[test]
fn canny_finds_a_step_in_every_row_and_nothing_in_black() {
    let (gpu, size) = (gpu(), Size::new(32, 32));
    let step = Grey::from_fn(size, |x, _| if x < 16 { 0 } else { 255 });
    assert_eq!(step.through(&gpu, "canny"), Grey::from_fn(size, |x, _| 255 * u8::from(x == 15)));
    assert_eq!(Grey::from_fn(size, |_, _| 0).through(&gpu, "canny 0 high=0").lit(), 0);
}

#[test]
fn a_long_weak_spiral_with_one_strong_end_survives_whole() {
    let (gpu, mut picture) = (gpu(), spiral(401));
    for _ in 0..4 {
        let edges = picture.through(&gpu, "canny 40 high=400");
        assert!(edges == canny(&picture, 40, 400));
        assert!(edges == picture.through(&gpu, "canny 40 high=40"));
        let strong = picture.through(&gpu, "canny 400 high=400").lit();
        assert!(edges.lit() > 15_000 && strong < 300, "{} from {strong}", edges.lit());
        picture = picture.turned();
    }
}

#[test]
fn canny_takes_the_same_few_dispatches_at_any_size() {
    let (gpu, pipeline) = (gpu(), "canny".parse().unwrap());
    for side in [1, 8192] {
        let desc = ImageDesc::new(Size::new(side, side), Layout::Grey, Depth::U8);
        let report = gpu.explain(&pipeline, &[("in", desc)], Output::default()).unwrap();
        assert_eq!(report.dispatches(), 4);
    }
}

#[test]
fn histogram_ops_in_tiles_see_the_whole_image() {
    let gpu = gpu();
    let noise = Grey::noise(2, Size::new(203, 131));
    let ramp = Grey::from_fn(noise.size, |x, y| noise.at((x, y)) / 8 + (x + y) as u8 / 2 + 9);
    for text in ["threshold otsu", "equalize | clahe 3 tiles=5", "levels auto=true"] {
        let (pipeline, pixels) = (text.parse().unwrap(), ramp.to_pixels());
        let tiled = gpu.job(&pipeline).input("in", &pixels).tile(50).run().unwrap();
        assert!(tiled.bytes() == ramp.through(&gpu, text).levels, "{text}");
        assert!(tiled.bytes() != ramp.levels, "{text}");
    }
}
