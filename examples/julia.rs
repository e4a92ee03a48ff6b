//! An animated Julia set. While the pointer is in the window, the set follows it.

mod window;

use texelflow::ops::Julia;
use texelflow::{Bindings, Pipeline};

fn main() -> window::Result {
    window::show("Julia set", |gpu, desc| {
        let mut plan =
            gpu.plan(&Pipeline::new().then(Julia::default().iterations(200)), &[], desc)?;

        Ok(move |frame: &window::Frame| {
            // Constants on this circle run along the edge of the Mandelbrot set.
            let angle = 2.2 + 0.15 * f64::from(frame.time);
            let wandering = [0.7885 * angle.cos(), 0.7885 * angle.sin()];
            let pointed =
                |[x, y]: [f64; 2]| [2.0 * x - 1.5, 1.0 - 2.0 * y].map(|it| it.clamp(-2.0, 2.0));

            // The constant is a uniform, so this compiles nothing.
            plan.set("julia.c", frame.pointer.map_or(wandering, pointed))?;
            if plan.output() != frame.image.desc() {
                plan.resize(frame.image.desc().size())?;
            }
            Ok(plan.run(&Bindings::to(&frame.image))?)
        })
    })
}
