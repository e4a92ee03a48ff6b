//! One run from pixels in memory to pixels in memory.

use super::blueprint::Blueprint;
use super::{Gpu, Output};
use crate::error::{ErrorKind, Result, ensure};
use crate::exec::{Ends, PassTime};
use crate::ir::{Graph, ImageId, ImageSlot};
use crate::pipeline::Pipeline;
use crate::pixels::Pixels;
use crate::schedule::{MOST_TEXTURE_BYTES, Schedule, Tiling};

/// A pipeline with its inputs in memory. Pixels go up once and come down once.
///
/// Images beyond the device's largest texture or its memory are done in tiles, with the same
/// result. An op that cannot be tiled exactly is then refused by name.
#[derive(Debug)]
#[must_use = "a job does nothing until it is run"]
pub struct Job<'a> {
    gpu: &'a Gpu,
    pipeline: &'a Pipeline,
    inputs: Vec<(&'a str, Pixels<&'a [u8]>)>,
    output: Output,
    tile: Option<u32>,
}

impl Gpu {
    /// Starts a job, which has no inputs yet.
    pub fn job<'a>(&'a self, pipeline: &'a Pipeline) -> Job<'a> {
        Job { gpu: self, pipeline, inputs: Vec::new(), output: Output::default(), tile: None }
    }
}

impl<'a> Job<'a> {
    /// Adds an input. The main one is `in`.
    pub fn input(mut self, name: &'a str, pixels: &'a Pixels<impl AsRef<[u8]>>) -> Self {
        self.inputs.push((name, pixels.view()));
        self
    }

    /// Says what the result is to be.
    pub fn output(self, output: impl Into<Output>) -> Self {
        Self { output: output.into(), ..self }
    }

    /// Works in tiles of at most this many pixels a side, even if the whole would fit.
    pub fn tile(self, side: u32) -> Self {
        Self { tile: Some(side), ..self }
    }

    /// Runs it, and waits for the result.
    pub fn run(&self) -> Result<Pixels> {
        self.run_with(None)
    }

    /// Runs it, and also gives the GPU's time for each pass, over all tiles.
    pub fn profile(&self) -> Result<(Pixels, Vec<PassTime>)> {
        let mut times = Vec::new();
        Ok((self.run_with(Some(&mut times))?, times))
    }

    fn run_with(&self, times: Option<&mut Vec<PassTime>>) -> Result<Pixels> {
        ensure!(self.tile != Some(0), Argument, "a tile must be at least one pixel wide");
        let runtime = &self.gpu.runtime;
        let descs: Vec<_> = self.inputs.iter().map(|(name, it)| (*name, it.desc())).collect();
        let blueprint = Blueprint::new(self.pipeline, &descs, self.output)?;
        let (graph, output) = blueprint.record(&runtime.device)?;
        blueprint.warn_of_unread_inputs(&graph);

        let inputs: Vec<_> = self.inputs.iter().map(|(_, pixels)| pixels.view()).collect();
        let mut pixels = Pixels::zeroed(graph.slot(output).desc)?;
        let mut ends = Ends { inputs: &inputs, output: &mut pixels, times };
        let gl = self.gpu.enter()?;
        let tiles = |side| Tiling::new(graph.clone(), output, side);
        let whole = Schedule::new(graph.clone());
        let planned = match self.tile {
            Some(side) => Some(tiles(side)?),
            None => tiling(&graph, &whole, output)?,
        };
        let tiling = match planned {
            Some(tiling) => tiling,
            None => match runtime.run_tiles(&gl, [whole], &[], &mut ends) {
                Err(failure) if failure.kind() == ErrorKind::OutOfMemory => {
                    tiles(runtime.device.tuning.image_tile_side).or(Err(failure))?
                }
                outcome => return outcome.map(|()| pixels),
            },
        };
        runtime.run_tiles(&gl, tiling.graphs().map(Schedule::new), &tiling.tallies, &mut ends)?;
        Ok(pixels)
    }
}

/// The tiles that a job starts with, if any, where `whole` is the schedule of `graph`. It fails if
/// the work needs tiles and allows none.
pub(super) fn tiling(graph: &Graph, whole: &Schedule, output: ImageId) -> Result<Option<Tiling>> {
    let (device, images) = (&graph.device, &whole.images);
    let tiles = || Tiling::new(graph.clone(), output, device.tuning.image_tile_side);
    let is_too_large = |slot: &ImageSlot| {
        slot.window.width.max(slot.window.height) > device.limits.texture_side
            || device.software && slot.bytes() > MOST_TEXTURE_BYTES
    };
    if images.iter().any(is_too_large) {
        tiles().map(Some)
    } else if images.iter().map(ImageSlot::bytes).sum::<u64>() > device.tuning.untiled_bytes {
        // It takes so much memory that tiles are better, if its ops allow them.
        Ok(tiles().ok())
    } else {
        Ok(None)
    }
}
