//! One use of every op, for the tests that walk the catalogue.

/// Tests run from the crate's root.
pub fn shader_path(name: &str) -> String {
    format!("tests/suite/shaders/{name}")
}

/// Pipeline text for each op. One that needs arguments to do anything has them here.
pub fn sample_steps() -> Vec<String> {
    let arguments = |name: &str| match name {
        "brightness" => "0.1".to_owned(),
        "contrast" | "saturation" => "1.3".to_owned(),
        "gamma" => "0.8".to_owned(),
        "mosaic" => "5".to_owned(),
        "shader" => shader_path("shift.glsl") + " halo=3",
        _ => String::new(),
    };
    let ops = texelflow::ops::catalogue().into_iter();
    ops.map(|op| format!("{} {}", op.name(), arguments(op.name()))).collect()
}
