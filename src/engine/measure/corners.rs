//! An image's corners, as a list on the CPU.

use crate::engine::{Image, Recording};
use crate::error::Result;
use crate::ir::{BufferRange, Command};
use crate::ops::Corners;
use crate::ops::declare::{Emit, Step};

/// A corner that is good to track. [`Image::corners`] finds them.
///
/// ```no_run
/// # use texelflow::*;
/// # let gpu = Gpu::headless()?;
/// # let image = gpu.open("assets/scene.jpg")?;
/// for corner in image.corners(&ops::Corners::new(100).spacing(10.0))? {
///     println!("{:?} scores {}", corner.place(), corner.score());
/// }
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Corner([f32; 3]);

impl Corner {
    /// Its pixel's column and row.
    pub fn place(&self) -> [u32; 2] {
        [self.0[0] as u32, self.0[1] as u32]
    }

    /// Its strength as a share of the strongest pixel's.
    pub fn score(&self) -> f64 {
        self.0[2].into()
    }
}

impl Image {
    /// The corners that the op would mark, best first. It waits for the GPU.
    pub fn corners(&self, choices: &Corners) -> Result<Vec<Corner>> {
        Step::from(choices.clone()).checked()?;
        let within = |cause: crate::Error| cause.within("corners");
        Corners::DATA.check(self.desc.layout()).map_err(within)?;
        let mut work = Recording::new(&self.gpu, "corners");
        let (image, graph) = (work.image(self)?, &mut work.graph);
        let list = choices.list(graph, image).map_err(within)?;
        // The count follows the list, so that one wait brings both.
        let both = graph.buffer(list.range.bytes + 4);
        for (from, offset) in
            [(list.range, 0), (list.count.expect("it is counted"), list.range.bytes)]
        {
            graph.command(Command::Copy {
                from,
                to: BufferRange { offset, bytes: from.bytes, ..both },
            });
        }
        let numbers: Vec<f32> = work.read_back(both)?;
        let (points, count) = numbers.as_chunks();
        Ok(points[..count[0].to_bits() as usize].iter().copied().map(Corner).collect())
    }
}
