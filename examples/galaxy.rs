//! A million particles in a window. They are moved, drawn and shown without leaving the GPU.

#[path = "particles/galaxy.rs"]
mod galaxy;
mod window;

use galaxy::Galaxy;
use texelflow::{Bindings, Pipeline};

/// Orbits would not survive a longer step, as after a slow frame.
const LONGEST_STEP: f32 = 0.02;

fn main() -> window::Result {
    window::show("Galaxy", |gpu, desc| {
        let galaxy = Galaxy::new(gpu, 1_000_000, desc.size().width.min(desc.size().height))?;
        let centred = Pipeline::parse("blend with=stars anchor=center", &["stars"])?;
        let stars = [("stars", galaxy.draw()?.desc())];
        let (gpu, mut plan, mut last_time) = (gpu.clone(), gpu.plan(&centred, &stars, desc)?, 0.0);

        Ok(move |frame: &window::Frame| {
            if plan.output() != frame.image.desc() {
                plan = gpu.plan(&centred, &stars, frame.image.desc())?;
            }
            galaxy.advance((frame.time - last_time).min(LONGEST_STEP))?;
            last_time = frame.time;
            Ok(plan.run(&Bindings::to(&frame.image).inputs(&[("stars", galaxy.draw()?)]))?)
        })
    })
}
