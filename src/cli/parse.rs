//! The values of flags, from their text.

use std::path::PathBuf;

use texelflow::{Depth, Layout};

pub fn named_path(text: &str) -> Result<(String, PathBuf), &'static str> {
    let (name, path) = text.split_once('=').ok_or("expected NAME=FILE")?;
    Ok((name.to_owned(), path.into()))
}

pub fn depth(text: &str) -> Result<Depth, &'static str> {
    match text {
        "8" => Ok(Depth::U8),
        "16" => Ok(Depth::U16),
        "32" => Ok(Depth::F32),
        "half" => Ok(Depth::F16),
        _ => Err("expected 8, 16 or 32, or half for 16-bit floats"),
    }
}

pub fn layout(text: &str) -> Result<Layout, &'static str> {
    match text.to_lowercase().as_str() {
        "grey" | "gray" => Ok(Layout::Grey),
        "rgb" => Ok(Layout::Rgb),
        "rgba" => Ok(Layout::Rgba),
        _ => Err("expected grey, rgb or rgba"),
    }
}

/// A number, or a fraction such as ffprobe's `30000/1001`.
pub fn rate(text: &str) -> Result<f64, &'static str> {
    let (frames, seconds) = text.split_once('/').unwrap_or((text, "1"));
    let rate = frames.parse::<f64>().and_then(|frames| Ok(frames / seconds.parse::<f64>()?));
    rate.ok()
        .filter(|rate| rate.is_normal() && *rate > 0.0)
        .ok_or("expected a rate such as 25 or 30000/1001")
}
