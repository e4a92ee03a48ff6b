//! Gray and Scott's reaction and diffusion: a simulation that feeds on its own previous frame.
//! Draw with the pointer to seed it.

mod window;

use texelflow::ops::Shader;
use texelflow::{Bindings, Pipeline};

const SHADERS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/shaders");
const STEPS_A_FRAME: usize = 16;

fn main() -> window::Result {
    window::show("Reaction and diffusion", |gpu, desc| {
        let pipeline = Pipeline::new()
            .then(Shader::new(format!("{SHADERS}/reaction.glsl")).id("reaction"))
            .then(Shader::new(format!("{SHADERS}/palette.glsl")));
        let mut plan = gpu.plan(&pipeline, &[], desc)?;

        Ok(move |frame: &window::Frame| {
            if plan.output() != frame.image.desc() {
                plan.resize(frame.image.desc().size())?;
            }
            // Setting a value leaves the previous frame as it is.
            plan.set(
                "reaction.brush",
                frame.pointer.filter(|_| frame.is_pressed).unwrap_or([-1.0; 2]),
            )?;
            for _ in 0..STEPS_A_FRAME {
                plan.run(&Bindings::to(&frame.image))?;
            }
            Ok(())
        })
    })
}
