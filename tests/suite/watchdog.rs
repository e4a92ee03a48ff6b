//! Costly dispatches go in bands, so that no watchdog takes a slow GPU for a hung one.

use serde_json::Value;
use texelflow::{Alpha, Depth, Gpu, ImageDesc, Layout, Output, Size};

use crate::support::{Picture, filter, gpu, sample_steps, tuned};

/// The bands of each dispatch of a 24-megapixel photo, and the reads in one of them.
fn planned(gpu: &Gpu, text: &str) -> Vec<[u64; 2]> {
    let photo = ImageDesc::new(Size::new(6000, 4000), Layout::Rgb, Depth::U8);
    let report = gpu.explain(&text.parse().unwrap(), &[("in", photo)], Output::default()).unwrap();
    let report: Value = serde_json::from_str(&report.to_json()).unwrap();
    let figures = |it: &Value| ["bands", "band_reads"].map(|key| it[key].as_u64().unwrap());
    report["dispatches"].as_array().unwrap().iter().map(figures).collect()
}

#[test]
fn no_band_of_any_op_has_more_than_a_billion_reads() {
    let gpu = tuned(r#"{"class": "hardware"}"#);
    let convolve = format!("convolve {}", vec!["1"; 63 * 63].join(","));
    // Each with the reads for a pixel that its maths cannot do without.
    let costly = [
        ("median 10", 21 * 21 * 8 / 32),
        ("median 50", 101 * 101 * 8 / 32),
        ("bilateral radius=127", 50_000),
        ("blur 1000 radius=500", 2 * 1001),
        ("adaptive-threshold 1000", 2 * 2001),
        ("erode 1000 shape=disk", 100),
        ("watershed 100", 201 * 201 / 4),
        ("julia iterations=10000", 10_000),
        (&convolve, 63 * 63),
    ];
    let usual = sample_steps();
    for (text, least) in costly.into_iter().chain(usual.iter().map(|it| (it.as_str(), 0))) {
        let dispatches = planned(&gpu, text);
        assert!(dispatches.iter().all(|it| it[1] <= 1_000_000_000), "{text}: {dispatches:?}");
        let counted: u64 = dispatches.iter().map(|[bands, reads]| bands * reads).sum();
        assert!(counted >= least * 24_000_000, "{text}: only {counted} reads are counted");
    }
    assert!(planned(&gpu, "blur 1.4 | sobel | invert").iter().all(|it| it[0] == 1));
}

#[test]
fn bands_give_the_same_pixels_as_one_dispatch() {
    let input = Picture::random(1, Size::new(150, 170), Alpha::Straight);
    // Single workgroups, parts of a row, and whole rows.
    let banded = [1, 9_000, 300_000]
        .map(|reads| tuned(&format!(r#"{{"band_reads": {reads}, "proves_speed": false}}"#)));
    let whole = gpu();
    let splitting = "threshold 0.4 | watershed 2 | levels auto=true";
    for text in
        ["invert", "blur 1 | sobel", "bilateral radius=2", "resize 77", "median 3", splitting]
    {
        let expected = filter(&whole, text, &input);
        banded.iter().for_each(|gpu| filter(gpu, text, &input).assert_close(&expected, 0.0, text));
    }
}

#[test]
fn one_dispatch_starts_at_the_corner_after_its_kernel_ran_in_bands() {
    let (banded, whole) = (tuned(r#"{"band_reads": 9000, "proves_speed": false}"#), gpu());
    for side in [256, 32] {
        let input = Picture::random(1, Size::new(side, side), Alpha::Straight);
        let expected = filter(&whole, "invert", &input);
        filter(&banded, "invert", &input).assert_close(&expected, 0.0, "invert");
    }
}
