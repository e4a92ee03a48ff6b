//! `texelflow info`.

use std::io::{self, Write};

use texelflow::{Gpu, Options};

use crate::failure::Outcome;

pub fn execute(options: &Options) -> Outcome {
    let mut out = io::stdout().lock();
    for (number, device) in Gpu::devices().unwrap_or_default().iter().enumerate() {
        match device {
            Ok(it) => writeln!(out, "device {number}: {}, OpenGL {}", it.renderer(), it.version())?,
            Err(cause) => writeln!(out, "device {number}: unusable: {cause}")?,
        }
    }
    Ok(writeln!(out, "{}", options.headless()?.info())?)
}
