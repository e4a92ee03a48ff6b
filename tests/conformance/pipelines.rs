//! The answers that need the GPU.

use texelflow::{Gpu, Output};

use crate::{all_in, differences, read};

/// Each result in `truth/`, the pipeline that makes it from `src.png`, and the levels it may be off.
const TRUTH: &[(&str, &str, u8)] = &[
    ("invert", "invert", 0),
    ("grayscale", "grayscale", 1),
    ("gamma_1.5", "gamma 1.5", 1),
    ("gaussian_blur", "blur 1", 1),
    ("pixelate", "mosaic 5", 1),
    ("convolution_emboss", "convolve -1,-1,0,-1,1,1,0,1,1", 1),
    ("median", "median radius=2 shape=disk", 0),
    ("unsharp_mask", "unsharp sigma=1 amount=1", 1),
    ("rotate_180", "rotate 180", 0),
    ("minimum", "erode radius=2 shape=disk", 0),
    ("maximum", "dilate radius=2 shape=disk", 0),
    ("resize", "resize width=100", 3),
];

#[test]
fn every_png_survives_inverting_twice() {
    let (gpu, twice) = (Gpu::headless().unwrap(), "invert | invert".parse().unwrap());
    for name in all_in("png") {
        let (pixels, _) = read(&name);
        let result = gpu.job(&twice).input("in", &pixels).run().unwrap();
        assert_eq!(differences(&result, &pixels).max(), Some(0), "{name}");
    }
}

#[test]
fn ops_give_another_librarys_results() {
    let (gpu, (source, _)) = (Gpu::headless().unwrap(), read("truth/src.png"));
    for &(name, text, levels) in TRUTH {
        let (truth, pipeline) = (read(&format!("truth/dst_{name}.png")).0, text.parse().unwrap());
        let like_truth = Output::default().layout(truth.desc().layout());
        let result = gpu.job(&pipeline).input("in", &source).output(like_truth).run().unwrap();
        let most = differences(&result, &truth).max().unwrap();
        assert!(most <= levels, "{name} is {most} levels off");
    }
}
