//! An OpenGL application that adds bloom to its own scene, in place, while its size changes.
//!
//! `cargo run --example bloom -- bloom.png`
#![allow(unsafe_code, reason = "a host makes OpenGL calls")]

mod context;
mod scene;

use std::error::Error;
use std::path::Path;

use glutin::context::GlProfile;
use texelflow::{Alpha, Bindings, Gpu, Origin};

use context::Context;
use scene::Scene;

const BLOOM: &str = "glow = threshold 1 mode=excess | blur 8; in | blend with=glow mode=add";
/// The size of each frame, as if someone dragged the window's corner.
const SIZES: [(u32, u32); 4] = [(320, 200), (320, 200), (481, 333), (640, 360)];

fn main() -> Result<(), Box<dyn Error>> {
    render(std::env::args_os().nth(1).ok_or("usage: bloom OUTPUT")?.as_ref())
}

/// Draws every frame, and saves the last.
pub fn render(path: &Path) -> Result<(), Box<dyn Error>> {
    let context = Context::new(GlProfile::Core)?;
    let scene = Scene::new(&context)?;
    let mut size = SIZES[0];
    scene.resize(size.0, size.1);

    // SAFETY: the context is current until all that the engine made has been dropped.
    let gpu = unsafe { Gpu::from_loader(|name| context.address(name)) }?;
    let wrap = || gpu.wrap_texture(scene.texture(), Origin::BottomLeft, Alpha::Ignored);
    let mut frame = wrap()?;
    let mut bloom = gpu.plan(&BLOOM.parse()?, &[("in", frame.desc())], frame.desc())?;

    for wanted in SIZES {
        if wanted != size {
            size = wanted;
            scene.resize(size.0, size.1);
            frame = wrap()?;
            bloom.resize(frame.desc().size())?;
        }
        scene.draw();
        bloom.run(&Bindings::new(&frame, &frame))?;
    }
    Ok(frame.save(path)?)
}
