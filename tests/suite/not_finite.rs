//! The rule for NaN and infinity in `docs/pipelines.md`, over the whole catalogue.

use texelflow::{Alpha, Depth, Gpu, Layout, Output, Pixels, Size};

use crate::support::{Picture, every_path, filter, gpu, numbers, sample_steps};

/// The ops that compare, rank or count.
const DECIDING: [&str; 12] = [
    "adaptive-threshold",
    "canny",
    "clahe",
    "close",
    "dilate",
    "distance",
    "equalize",
    "erode",
    "in-range",
    "median",
    "open",
    "threshold",
];

/// Their results are of the whole image, so one pixel may change any.
const GLOBAL: [&str; 4] = ["corners", "flow", "label", "watershed"];

/// The colours that `text` makes of noise with `value` in one pixel, and their places.
fn with_odd_pixel(gpu: &Gpu, text: &str, value: f64) -> Vec<([i64; 2], f64)> {
    let mut input = Picture::random(2, Size::new(97, 23), Alpha::Ignored);
    input.pixels[11 * 97 + 9][..3].fill(value);
    let Picture { size, pixels, .. } = filter(gpu, text, &input);
    let width = i64::from(size.width);
    let colours = |(at, c): (i64, [f64; 4])| [0, 1, 2].map(|k| ([at % width, at / width], c[k]));
    (0..).zip(pixels).flat_map(colours).collect()
}

#[test]
fn every_op_keeps_nan_and_infinity_to_the_pixels_made_from_them() {
    let gpu = gpu();
    let further = ["threshold 0.3 mode=excess", "levels 0.1", "solid 0.5 | blend in mode=darken"];
    let mut faults = Vec::new();
    for text in sample_steps().into_iter().chain(further.map(String::from)) {
        if GLOBAL.contains(&text.split(' ').next().unwrap()) {
            let odd = [f64::NAN, f64::INFINITY].map(|it| with_odd_pixel(&gpu, &text, it)).concat();
            assert!(odd.iter().all(|it| it.1.is_finite()), "{text}");
            continue;
        }
        let [low, middle, high, nan, infinite] =
            [-1e9, 0.5, 1e9, f64::NAN, f64::INFINITY].map(|it| with_odd_pixel(&gpu, &text, it));
        let varies = |&at: &usize| low[at] != middle[at] || middle[at] != high[at];
        let made_from_it: Vec<_> = (0..low.len()).filter(varies).collect();
        let is_deciding = DECIDING.contains(&text.split(' ').next().unwrap());
        // Its range is a measurement, which passes over what is not finite.
        let stays_nan = text.contains("excess") || !is_deciding && !text.contains("auto=true");
        if stays_nan && made_from_it.iter().any(|&at| !nan[at].1.is_nan()) {
            faults.push(format!("{text}: NaN becomes a number"));
        }
        // A window may have weights of zero at its rim.
        let [across, down] = [0, 1].map(|axis| {
            let places = || made_from_it.iter().map(|&at| low[at].0[axis]);
            places().min().unwrap_or(0) - 1..=places().max().unwrap_or(0) + 1
        });
        let mut far = (0..low.len())
            .filter(|&at| !(across.contains(&low[at].0[0]) && down.contains(&low[at].0[1])));
        if far.any(|at| nan[at] != low[at] || infinite[at] != low[at]) {
            faults.push(format!("{text}: it spreads"));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn moving_pixels_and_rising_curves_keep_an_infinity() {
    let moves = ["flip", "rotate 90", "crop 1,1,50,20", "warp 1,0,0,0,1,0", "warp 1,0,3,0,1,-2"];
    for gpu in every_path() {
        for text in moves.into_iter().chain(["srgb", "linear", "gamma 2", "contrast 2"]) {
            let colours = with_odd_pixel(&gpu, text, f64::INFINITY).into_iter().map(|it| it.1);
            let odd: Vec<_> = colours.filter(|it| !it.is_finite()).collect();
            assert_eq!(odd, [f64::INFINITY; 3], "{text}");
        }
    }
}

#[test]
fn gamma_keeps_a_nan_of_either_sign_and_takes_what_is_negative_as_zero() {
    let samples = [f32::NAN, -f32::NAN, f32::NEG_INFINITY, f32::MIN, -0.0];
    let input = Pixels::from_samples(&samples, Size::new(5, 1), Layout::Grey).unwrap();
    let pipeline = "gamma 2".parse().unwrap();
    for gpu in every_path() {
        let result = numbers(&gpu.job(&pipeline).input("in", &input).run().unwrap());
        assert!(result[0].is_nan() && result[1].is_nan() && result[2..] == [0.0; 3], "{result:?}");
    }
}

#[test]
fn integers_take_nan_as_zero_and_infinities_as_their_ends() {
    let samples = [f32::NAN, -f32::NAN, f32::INFINITY, f32::NEG_INFINITY];
    let input = Pixels::from_samples(&samples, Size::new(4, 1), Layout::Grey).unwrap();
    let (gpu, pipeline) = (gpu(), "flip y".parse().unwrap());
    let job = gpu.job(&pipeline).input("in", &input).output(Output::default().depth(Depth::U8));
    assert_eq!(job.run().unwrap().bytes(), [0, 0, 255, 0]);
}
