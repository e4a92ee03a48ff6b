//! One use of every op, for the tests that walk the catalogue.

/// Tests run from the crate's root.
pub fn shader_path(name: &str) -> String {
    format!("tests/suite/shaders/{name}")
}

/// Pipeline text for each op. One that needs arguments to do anything has them here.
pub fn sample_steps() -> Vec<String> {
    let arguments = |name: &str| match name {
        "blend" => "in mode=overlay opacity=0.8 offset=3,-2".to_owned(),
        "box" => "40".to_owned(),
        "brightness" => "0.1".to_owned(),
        "color-matrix" => "0.4,0.7,0.2,0.3,0.7,0.1,0.3,0.5,0.1".to_owned(),
        "color-space" => "lab".to_owned(),
        "contrast" | "saturation" => "1.3".to_owned(),
        "crop" => "-2,0,90,41".to_owned(),
        "curves" => "0,0.1,0.3,0.2,0.6,0.8,1,0.9".to_owned(),
        "dilate" => "17 shape=disk".to_owned(),
        "expr" => "\"mix(c.bgr, in.rgb, 0.3) + p.x / 99.0\"".to_owned(),
        "flow" => "in".to_owned(),
        "gamma" => "0.8".to_owned(),
        "hue" => "100".to_owned(),
        "in-range" => "0.2 high=0.9".to_owned(),
        "levels" => "0.1 white=0.8 auto=true".to_owned(),
        "lut" => "assets/warm.cube".to_owned(),
        "median" => "2".to_owned(),
        "mosaic" => "5".to_owned(),
        "normalize" => "0.4 deviation=0.2".to_owned(),
        "rectify" => "2,3,70,-4,60,50,5,40 color=0.5".to_owned(),
        "resize" => "scale=0.7".to_owned(),
        "rotate" => "20".to_owned(),
        "shader" => shader_path("shift.glsl") + " halo=3",
        "solid" => "0.2,0.4,0.6".to_owned(),
        "threshold" => "otsu".to_owned(),
        "undistort" => "distortion=0.2".to_owned(),
        "warp" => "1,0.1,-2,0.05,0.9,3,0.001,0,1".to_owned(),
        _ => String::new(),
    };
    let ops = texelflow::ops::catalogue().into_iter();
    ops.map(|op| format!("{} {}", op.name(), arguments(op.name()))).collect()
}
