//! Fragment shaders, ISF files, mpv hooks and Shadertoy shaders, as users have them.

mod fragment;
mod hook_resources;
mod hooks;
mod isf;
mod isf_passes;
mod shadertoy;

use std::fs;

use tempfile::TempDir;
use texelflow::{Alpha, Bindings, Gpu, Image, Output, Pipeline, Plan, Result, Size};

use crate::support::{Picture, gpu};

/// A sampler may keep only 8 bits of each weight.
const SAMPLED: f64 = 1.0 / 256.0;

fn noise() -> Picture {
    Picture::random(6, Size::new(18, 6), Alpha::Straight)
}

/// What is expected of a fragment, which is counted from the bottom left.
fn drawn(like: &Picture, fragment: impl Fn(f64, f64) -> [f64; 4]) -> Picture {
    let top = f64::from(like.size.height - 1);
    Picture::from_fn(like.size, like.alpha, |x, y| fragment(x as f64, top - y as f64))
}

/// A user's folder of files.
struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        Self(folder)
    }

    /// Paths in `text` are relative to the folder.
    fn pipeline(&self, text: &str) -> Result<Pipeline> {
        let path = self.0.path().join("pipeline.txt");
        fs::write(&path, text).unwrap();
        Pipeline::open(path, &[])
    }

    fn start(&self, text: &str, input: &Picture) -> Result<Effect> {
        let gpu = gpu();
        let input = gpu.upload(&input.to_pixels())?;
        let plan = gpu.plan(&self.pipeline(text)?, &[("in", input.desc())], Output::default())?;
        Ok(Effect { plan, input, gpu })
    }

    #[track_caller]
    fn run(&self, text: &str, input: &Picture) -> Picture {
        self.start(text, input).unwrap().frame(0.0)
    }

    #[track_caller]
    fn assert_refused(&self, text: &str, expected: &[&str]) {
        let message = self.start(text, &noise()).err().expect("a refusal").to_string();
        assert!(expected.iter().all(|part| message.contains(part)), "{expected:?}: {message}");
    }
}

struct Effect {
    plan: Plan,
    input: Image,
    gpu: Gpu,
}

impl Effect {
    fn frame(&mut self, time: f32) -> Picture {
        let output = self.gpu.image(self.plan.output()).unwrap();
        self.plan.run(&Bindings::new(&self.input, &output).time(time)).unwrap();
        Picture::from_pixels(&output.download().unwrap())
    }
}
