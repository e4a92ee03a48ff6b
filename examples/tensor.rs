//! An OpenGL application that turns each frame it draws into a network's input, on the GPU, and
//! maps a box in that tensor back to the frame.
//!
//! `cargo run --example tensor`
#![allow(unsafe_code, reason = "a host makes OpenGL calls")]

#[path = "bloom/context.rs"]
mod context;
#[path = "bloom/scene.rs"]
mod scene;

use std::error::Error;

use glutin::context::GlProfile;
use texelflow::{Alpha, Bindings, Buffer, Depth, FrameDesc, Gpu, Origin, Output, Size};

use context::Context;
use scene::Scene;

const PREPARE: &str = "clamp | resize 640 height=640 fit=pad filter=linear color=0.45
    | normalize mean=0.485,0.456,0.406 deviation=0.229,0.224,0.225";
const TENSOR: Size = Size::new(640, 640);
/// The size of each frame, as if someone turned the screen.
const SIZES: [Size; 3] = [Size::new(1280, 720), Size::new(1280, 720), Size::new(450, 800)];

/// Left, top, right and bottom.
type Edges = [f64; 4];

fn main() -> Result<(), Box<dyn Error>> {
    for (size, edges) in render()? {
        println!("{size}: the lamp's edges are {edges:.0?}");
    }
    Ok(())
}

/// Draws every frame, and gives the box that was found in each.
pub fn render() -> Result<Vec<(Size, Edges)>, Box<dyn Error>> {
    let context = Context::new(GlProfile::Core)?;
    let scene = Scene::new(&context)?;
    scene.resize(SIZES[0].width, SIZES[0].height);

    // SAFETY: the context is current until all that the engine made has been dropped.
    let gpu = unsafe { Gpu::from_loader(|name| context.address(name)) }?;
    let wrap = || gpu.wrap_texture(scene.texture(), Origin::BottomLeft, Alpha::Ignored);
    let mut frame = wrap()?;
    let output = Output::default().depth(Depth::F32).origin(Origin::TopLeft).planar();
    let mut prepare = gpu.plan(&PREPARE.parse()?, &[("in", frame.desc())], output)?;
    let floats = gpu.buffer(3 * TENSOR.area() as usize)?;
    let tensor = floats.as_pixels(FrameDesc::planar(prepare.output()))?;

    let mut found = Vec::new();
    for size in SIZES {
        if size != frame.desc().size() {
            scene.resize(size.width, size.height);
            frame = wrap()?;
            prepare.resize(size)?;
        }
        scene.draw();
        prepare.run(&Bindings::between(&frame, &tensor))?;
        found.push((size, in_frame(detect(&floats)?, size)));
    }
    Ok(found)
}

/// Stands for the network, which would read `tensor.gl_buffer()` where it lies. It gives the box
/// around what is bright in the red plane.
fn detect(tensor: &Buffer<f32>) -> texelflow::Result<Edges> {
    let mut edges = [f64::MAX, f64::MAX, 0.0, 0.0];
    for (at, red) in (0..TENSOR.width * TENSOR.height).zip(tensor.download()?) {
        if red > 0.5 {
            let [x, y] = [at % TENSOR.width, at / TENSOR.width].map(f64::from);
            let [left, top, right, bottom] = edges;
            edges = [left.min(x), top.min(y), right.max(x + 1.0), bottom.max(y + 1.0)];
        }
    }
    Ok(edges)
}

/// Undoes the letterbox's offset and scale.
fn in_frame([left, top, right, bottom]: Edges, frame: Size) -> Edges {
    let inside = frame.letterbox(TENSOR);
    let x = |x| (x - f64::from(inside.x)) * f64::from(frame.width) / f64::from(inside.width);
    let y = |y| (y - f64::from(inside.y)) * f64::from(frame.height) / f64::from(inside.height);
    [x(left), y(top), x(right), y(bottom)]
}
