//! Times frames on their way up and down, and a plan inside a host.
#![allow(unsafe_code, reason = "a host makes OpenGL calls")]

#[path = "../bloom/context.rs"]
mod context;
#[path = "../bloom/scene.rs"]
mod scene;

use std::fs;
use std::hint::black_box;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use glutin::context::GlProfile;
use serde::Deserialize;
use serde_json::json;
use texelflow::{Alpha, Bindings, Gpu, Origin};

use crate::bench::{Array, Bench, Outcome, time};

const SLOTS: usize = 3;

/// Frames that already lie in staging memory go up, and others come down to it.
#[derive(Deserialize)]
pub struct Transfers {
    input: Array,
    /// Where to write what came down, for it to be checked.
    output: PathBuf,
}

/// Each frame is sent up, filtered and brought down.
#[derive(Deserialize)]
pub struct Stream {
    text: String,
    /// Whether the CPU copies each frame in and out. If not, they lie in staging memory.
    copies: bool,
    /// Whether each step waits for the one before.
    in_turn: bool,
    #[serde(flatten)]
    ends: Transfers,
}

/// The CPU's time for a plan on a host's half-float texture.
#[derive(Deserialize)]
pub struct HostFrame {
    text: String,
    size: [u32; 2],
}

impl Transfers {
    pub fn run(&self, bench: &mut Bench) -> Outcome {
        let (gpu, pixels) = (bench.gpu()?, bench.pixels(&self.input)?);
        let (desc, image) = (pixels.desc(), gpu.image(pixels.desc())?);
        let (mut up, mut down) = (gpu.uploader(desc, SLOTS)?, gpu.downloader(desc, SLOTS)?);
        for _ in 0..SLOTS {
            up.next_frame()?.copy_from_slice(pixels.bytes());
            up.submit(&image)?;
        }
        let up_ms = time(&gpu, || {
            up.next_frame()?;
            up.submit(&image)
        })?;
        let down_ms = time(&gpu, || {
            if down.is_full() {
                down.next_frame()?;
            }
            down.submit(&image)
        })?;
        fs::write(&self.output, down.next_frame()?.bytes())?;
        Ok(json!({ "up_ms": up_ms, "down_ms": down_ms }))
    }
}

impl Stream {
    pub fn run(&self, bench: &mut Bench) -> Outcome {
        let (gpu, pixels) = (bench.gpu()?, bench.pixels(&self.ends.input)?);
        let (desc, mut result) = (pixels.desc(), vec![0; pixels.bytes().len()]);
        let (mut up, mut down) = (gpu.uploader(desc, SLOTS)?, gpu.downloader(desc, SLOTS)?);
        let (input, output) = (gpu.image(desc)?, gpu.image(desc)?);
        let mut plan = gpu.plan(&self.text.parse()?, &[("in", desc)], desc)?;
        let (bindings, mut frames) = (Bindings::new(&input, &output), 0);
        let milliseconds = time(&gpu, || {
            let room = up.next_frame()?;
            if self.copies || frames < SLOTS {
                room.copy_from_slice(pixels.bytes());
            }
            frames += 1;
            if self.in_turn {
                down.submit(&output)?;
                plan.run(&bindings)?;
                up.submit(&input)?;
            } else {
                plan.run_overlapped(&bindings, Some(&mut down), Some(&mut up))?;
            }
            if self.in_turn && self.copies {
                gpu.finish()?;
            }
            if down.is_full() {
                let frame = down.next_frame()?;
                if self.copies {
                    result.copy_from_slice(frame.bytes());
                }
            }
            Ok(())
        })?;
        black_box(result);
        fs::write(&self.ends.output, down.next_frame()?.bytes())?;
        Ok(json!({ "ms": milliseconds }))
    }
}

impl HostFrame {
    pub fn run(&self) -> Outcome {
        const FRAMES: usize = 500;
        let context = context::Context::new(GlProfile::Core)?;
        let scene = scene::Scene::new(&context)?;
        scene.resize(self.size[0], self.size[1]);
        // SAFETY: the context is current until all that the engine made has been dropped.
        let gpu = unsafe { Gpu::from_loader(|name| context.address(name)) }?;
        let frame = gpu.wrap_texture(scene.texture(), Origin::BottomLeft, Alpha::Ignored)?;
        let pipeline = self.text.parse()?;
        let mut plan = gpu.plan(&pipeline, &[("in", frame.desc())], frame.desc())?;
        scene.draw();
        let expected = gpu.run(&pipeline, &frame)?.download()?;

        let mut one_frame = || -> Outcome<Duration> {
            scene.draw();
            let start = Instant::now();
            plan.run(&Bindings::new(&frame, &frame))?;
            let spent = start.elapsed();
            // As a swap of buffers would, or a full queue would make the CPU wait for the GPU.
            gpu.finish()?;
            Ok(spent)
        };
        let mut times = (0..FRAMES).map(|_| one_frame()).collect::<Outcome<Vec<_>>>()?;
        if frame.download()?.bytes() != expected.bytes() {
            return Err("the host's texture holds a wrong result".into());
        }
        times.sort();
        let milliseconds = times[FRAMES / 2].as_secs_f64() * 1e3;
        Ok(json!({ "ms": milliseconds, "dispatches": plan.report().dispatches() }))
    }
}
