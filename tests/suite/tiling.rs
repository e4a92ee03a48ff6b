//! Work in tiles gives what work on the whole image gives, or is refused by name.

use texelflow::{
    Alpha, Depth, ErrorKind, Gpu, ImageDesc, Layout, Origin, Output, Pipeline, Pixels, Result, Size,
};

use crate::support::{Picture, Random, filter, gpu, sample_steps, shader_path, tuned};

/// Ops that need all of an image at once. Every other op must tile.
const UNTILED: [&str; 10] = [
    "canny",
    "corners",
    "distance",
    "flow",
    "highpass",
    "label",
    "lowpass",
    "spectrum",
    "undistort",
    "watershed",
];

fn tiled(gpu: &Gpu, text: &str, input: &Picture, side: u32) -> Result<Picture> {
    let (pipeline, pixels): (Pipeline, _) = (text.parse()?, input.to_pixels());
    Ok(Picture::from_pixels(&gpu.job(&pipeline).input("in", &pixels).tile(side).run()?))
}

fn check(gpu: &Gpu, text: &str) {
    let input = Picture::random(7, Size::new(83, 61), Alpha::Straight);
    tiled(gpu, text, &input, 27).unwrap().assert_close(&filter(gpu, text, &input), 1e-5, text);
}

#[test]
fn every_op_tiles_exactly_or_is_refused_by_name() {
    let gpu = gpu();
    for text in sample_steps() {
        let name = text.split(' ').next().unwrap();
        if UNTILED.contains(&name) {
            let input = Picture::random(7, Size::new(83, 61), Alpha::Straight);
            let error = tiled(&gpu, &text, &input, 27).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::Limit);
            assert!(error.to_string().starts_with(&format!("{name} cannot be tiled")), "{error}");
        } else {
            check(&gpu, &text);
        }
    }
}

#[test]
fn borders_regions_and_chains_tile() {
    let gpu = gpu();
    for text in [
        "blur 4 border=mirror | sobel border=zero",
        "blur 1 border=wrap",
        "mosaic 7 mode=corner | invert region=20,20,30,10,70,-5,40,40",
        "mosaic 49 region=10,10,60,40",
        "rotate 90 | flip y | crop 5,9,50,70 | rotate 180 | rotate 270",
        "rotate 200 border=mirror",
        "warp -2,0,90,0,0.4,3 border=wrap",
        "resize 31 height=150 | resize 60 height=60 fit=cover filter=nearest",
        "resize 1 height=40 | resize 900 height=3 | resize 3 height=3",
        "blend in scale=0.6 anchor=center",
    ] {
        check(&gpu, text);
    }
}

#[test]
fn a_shader_tiles_only_with_a_halo() {
    let input = Picture::random(7, Size::new(83, 61), Alpha::Straight);
    let error =
        tiled(&gpu(), &format!("shader {}", shader_path("shift.glsl")), &input, 27).unwrap_err();
    assert!(error.to_string().starts_with("shader cannot be tiled"), "{error}");
}

#[test]
fn an_image_wider_than_the_largest_texture_comes_back_at_full_size() {
    let gpu = gpu();
    let size = Size::new(gpu.info().max_image_side() + 77, 3);
    let bytes = Random(2).bytes(size.area() as usize * 3);
    let input = Pixels::from_samples(&bytes, size, Layout::Rgb).unwrap();
    let result = gpu.job(&"invert".parse().unwrap()).input("in", &input).run().unwrap();
    assert_eq!(result.desc().size(), size);
    assert!(result.bytes().iter().zip(&bytes).all(|(got, given)| *got == 255 - given));
}

#[test]
fn work_past_the_memory_budget_tiles_unasked_or_else_runs_whole() {
    let (roomy, tight) = (gpu(), tuned(r#"{"untiled_bytes": 1, "image_tile_side": 27}"#));
    let input = Picture::random(7, Size::new(83, 61), Alpha::Straight);
    for text in ["sobel", "canny"] {
        filter(&tight, text, &input).assert_close(&filter(&roomy, text, &input), 1e-5, text);
    }
}

#[test]
fn bottom_up_pixels_tile() {
    let (gpu, pipeline) = (gpu(), "mosaic 3 mode=corner".parse().unwrap());
    let desc = ImageDesc::new(Size::new(20, 23), Layout::Grey, Depth::U8);
    let input = Pixels::new(Random(3).bytes(460), desc.with_origin(Origin::BottomLeft)).unwrap();
    let job =
        gpu.job(&pipeline).input("in", &input).output(Output::default().origin(Origin::BottomLeft));
    let result = job.tile(8).run().unwrap();
    for (at, sample) in result.bytes().iter().enumerate() {
        let (x, y) = (at % 20, 22 - at / 20);
        assert_eq!(*sample, input.bytes()[(22 - y / 3 * 3) * 20 + x / 3 * 3], "({x}, {y})");
    }
}

#[test]
fn a_pipeline_knows_its_halo() {
    let halo = |text: &str| text.parse::<Pipeline>().unwrap().halo(&[]);
    assert_eq!(halo("invert").unwrap(), Size::new(0, 0));
    assert_eq!(halo("blur 1.4 | sobel | convolve 1,2,1 width=3").unwrap(), Size::new(7, 6));
    assert_eq!(halo("box 90 | open 20 shape=disk | bilateral").unwrap(), Size::new(134, 134));
    assert_eq!(halo("unused = blur 9; sobel").unwrap(), Size::new(1, 1));
    for (text, op) in [
        ("sobel | mosaic 4", "mosaic"),
        ("mosaic 4 mode=corner", "mosaic"),
        ("blur border=wrap", "blur"),
        ("invert region=0,0,4,4", "invert"),
    ] {
        assert!(halo(text).unwrap_err().to_string().starts_with(op), "{text}");
    }
}

#[test]
fn a_line_longer_than_any_texture_shrinks_to_a_few_pixels() {
    let gpu = tuned(r#"{"baseline": true}"#);
    for (size, alpha) in
        [(Size::new(20_000, 20), Alpha::Straight), (Size::new(3, 20_000), Alpha::Ignored)]
    {
        // Four stripes across the long side.
        let colour = |stripe: i64| [stripe as f64 / 4.0, 0.5, 1.0, 1.0];
        let input = Picture::from_fn(size, alpha, |x, y| colour(x.max(y) / 5000));
        let side = if size.width > size.height { "width" } else { "height" };
        let means = filter(&gpu, &format!("resize {side}=4 filter=area"), &input);
        means.assert_close(&Picture::from_fn(means.size, alpha, |x, y| colour(x + y)), 1e-5, side);
        let sharp = filter(&gpu, &format!("resize {side}=4"), &input);
        assert_eq!(sharp.size.area(), 4);
        sharp.assert_close(&means, 0.03, side);
    }
}

#[test]
fn histograms_in_tiles_are_limited() {
    let (gpu, input) = (gpu(), Picture::random(1, Size::new(9, 7), Alpha::Ignored).to_pixels());
    let pipeline = ["equalize"; 300].join("|").parse().unwrap();
    let error = gpu.job(&pipeline).input("in", &input).tile(4).run().unwrap_err();
    assert!(error.to_string().contains("at most 32 histograms"), "{error}");
}
