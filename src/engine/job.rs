//! One run from pixels in memory to pixels in memory.

use super::ports::Recorded;
use super::{Bindings, Gpu, Image, Output, PortDesc, Ports, warnings};
use crate::error::{ErrorKind, Result, ensure, error};
use crate::exec::{Ends, PassTime};
use crate::ir::{Graph, ImageRole, ImageSlot};
use crate::pipeline::{INPUT, Pipeline};
use crate::pixels::{FrameDesc, ImageDesc, Pixels};
use crate::schedule::{MOST_TEXTURE_BYTES, Report, Schedule, Tiling};

/// A pipeline with its inputs in memory. Pixels go up once and come down once, and the same job
/// again finds its plan and its memory ready.
///
/// Images beyond the device's largest texture or its memory are done in tiles, with the same
/// result. An op that cannot be tiled exactly is then refused by name.
///
/// ```
/// # use texelflow::*;
/// # let gpu = Gpu::headless()?;
/// let pixels = Pixels::from_samples(&[0u8, 55, 255], Size::new(3, 1), Layout::Grey)?;
/// let result = gpu.job(&"invert".parse()?).input("in", &pixels).run()?;
/// assert_eq!(result.bytes(), [255, 200, 0]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug)]
#[must_use = "a job does nothing until it is run"]
pub struct Job<'a> {
    gpu: &'a Gpu,
    pipeline: &'a Pipeline,
    ports: Ports,
    inputs: Vec<Pixels<&'a [u8]>>,
    tile: Option<u32>,
}

impl Gpu {
    /// Starts a job, which has no inputs yet.
    pub fn job<'a>(&'a self, pipeline: &'a Pipeline) -> Job<'a> {
        Job { gpu: self, pipeline, ports: Ports::default(), inputs: Vec::new(), tile: None }
    }

    /// What [`plan`](Self::plan) would do, without compiling or allocating anything, and whether
    /// a [`job`](Self::job) would do it in tiles.
    pub fn explain(
        &self,
        pipeline: &Pipeline,
        inputs: &[(&str, ImageDesc)],
        output: impl Into<Output>,
    ) -> Result<Report> {
        let ports = Ports::of_images(inputs, output.into());
        let recorded = ports.record(&pipeline.checked()?, &self.runtime.device)?;
        warnings::log_once(&recorded.graph.warnings);
        let whole = &self.runtime.scheduled(&recorded.graph).schedule;
        Ok(Report::new(whole, &self.runtime.device)
            .with_tiling(tiling(&recorded, whole).map(|tiles| tiles.is_some())))
    }
}

impl<'a> Job<'a> {
    /// Adds an input. The main one is `in`.
    pub fn input(mut self, name: &'a str, pixels: &'a Pixels<impl AsRef<[u8]>>) -> Self {
        self.inputs.push(pixels.view());
        Self { ports: self.ports.input(name, pixels.frame().packed(pixels.desc().size())), ..self }
    }

    /// Says what the main result is to be.
    pub fn output(self, output: impl Into<Output>) -> Self {
        Self { ports: self.ports.output(output.into().packed()), ..self }
    }

    /// Asks for a named result too. The main one is then made only if
    /// [`output`](Self::output) asks for it.
    pub fn also(self, name: &str, output: impl Into<Output>) -> Self {
        Self { ports: self.ports.also(name, output.into().packed()), ..self }
    }

    /// Works in tiles of at most this many pixels a side, even if the whole would fit.
    pub fn tile(self, side: u32) -> Self {
        Self { tile: Some(side), ..self }
    }

    /// What each result will be: the main one first, and then the others as they were asked for.
    pub fn outputs(&self) -> Result<Vec<FrameDesc>> {
        frames(&self.record()?)
    }

    /// Runs it, and waits for the first result.
    pub fn run(&self) -> Result<Pixels> {
        Ok(self.run_all()?.swap_remove(0))
    }

    /// Runs it, and waits for every result.
    pub fn run_all(&self) -> Result<Vec<Pixels>> {
        self.run_in(Pixels::zeroed_frame, None)
    }

    /// Runs it into pixels that are as [`outputs`](Self::outputs) says, but for their stride.
    pub fn run_into(&self, results: &mut [Pixels<impl AsRef<[u8]> + AsMut<[u8]>>]) -> Result<()> {
        self.execute(self.record()?, results, None)
    }

    /// As [`run`](Self::run), and also gives the GPU's time for each pass, over all tiles.
    pub fn profile(&self) -> Result<(Pixels, Vec<PassTime>)> {
        self.profile_all().map(|(mut results, times)| (results.swap_remove(0), times))
    }

    /// The same with every result.
    pub fn profile_all(&self) -> Result<(Vec<Pixels>, Vec<PassTime>)> {
        let mut times = Vec::new();
        Ok((self.run_in(Pixels::zeroed_frame, Some(&mut times))?, times))
    }

    /// The main result as an image, for the command. Unless it takes tiles, it never leaves the GPU.
    #[doc(hidden)]
    pub fn run_to_image(&self) -> Result<Image> {
        let recorded = self.record()?;
        let whole = tiling(&recorded, &self.gpu.runtime.scheduled(&recorded.graph).schedule);
        if self.tile.is_none() && whole?.is_none() {
            self.warn(&recorded);
            match self.run_on_images(frames(&recorded)?[0].image()) {
                Err(it) if matches!(it.kind(), ErrorKind::Limit | ErrorKind::OutOfMemory) => {}
                outcome => return outcome,
            }
        }
        self.gpu.upload(&self.run()?)
    }

    fn run_on_images(&self, result: ImageDesc) -> Result<Image> {
        let images = self.inputs.iter().map(|pixels| self.gpu.upload(pixels));
        let images = images.collect::<Result<Vec<_>>>()?;
        let named: Vec<_> = self.ports.inputs.iter().map(|it| &*it.0).zip(&images).collect();
        let descs: Vec<_> = named.iter().map(|&(name, image)| (name, image.desc())).collect();
        let mut plan =
            self.gpu.plan_once(self.pipeline, &Ports::of_images(&descs, result.into()))?;
        let output = self.gpu.undefined_image(result)?;
        plan.run(&Bindings::to(&output).inputs(&named))?;
        Ok(output)
    }

    fn warn(&self, recorded: &Recorded) {
        let main = self.ports.inputs.iter().position(|input| input.0 == INPUT);
        let warning = main.and_then(|index| warnings::of_input(self.pipeline, &self.inputs[index]));
        warnings::log_once(recorded.graph.warnings.iter().chain(&warning));
    }

    fn record(&self) -> Result<Recorded> {
        ensure!(self.tile != Some(0), Argument, "a tile must be at least one pixel wide");
        let mut ports = self.ports.clone();
        if ports.outputs.is_empty() {
            ports = ports.output(Output::default().frame());
        }
        ports.record(&self.pipeline.checked()?, &self.gpu.runtime.device)
    }

    /// Runs it into the pixels that `room` finds for each result.
    pub(crate) fn run_in<B: AsRef<[u8]> + AsMut<[u8]>>(
        &self,
        room: impl FnMut(FrameDesc) -> Result<Pixels<B>>,
        times: Option<&mut Vec<PassTime>>,
    ) -> Result<Vec<Pixels<B>>> {
        let recorded = self.record()?;
        let results = frames(&recorded)?.into_iter().map(room);
        let mut results = results.collect::<Result<Vec<_>>>()?;
        self.execute(recorded, &mut results, times).map(|()| results)
    }

    fn execute(
        &self,
        recorded: Recorded,
        results: &mut [Pixels<impl AsRef<[u8]> + AsMut<[u8]>>],
        times: Option<&mut Vec<PassTime>>,
    ) -> Result<()> {
        let (planned, given) = (frames(&recorded)?, results.len());
        ensure!(
            given == planned.len(),
            Argument,
            "{} results, but room for {given}",
            planned.len()
        );
        for (planned, given) in planned.into_iter().zip(results.iter().map(Pixels::frame)) {
            let fits = planned == given.packed(given.image().size());
            ensure!(fits, Argument, "a result is {planned}, but its pixels are {given}");
        }
        self.inputs.iter().for_each(Pixels::warn_if_inexact);
        self.warn(&recorded);
        let outputs = results.iter_mut().map(Pixels::view_mut).collect();
        let mut ends = Ends { inputs: &self.inputs, outputs, times };

        let (runtime, gl) = (&self.gpu.runtime, self.gpu.enter()?);
        let tiles = |side| Tiling::new(recorded.graph.clone(), &recorded.output_images, side);
        let planned = match self.tile {
            Some(side) => Some(tiles(side)?),
            None => tiling(&recorded, &runtime.scheduled(&recorded.graph).schedule)?,
        };
        let tiling = match planned {
            Some(tiling) => tiling,
            None => match runtime.run_tiles(&gl, [recorded.graph.clone()], &[], &mut ends) {
                Err(failure) if failure.kind() == ErrorKind::OutOfMemory => {
                    tiles(runtime.device.tuning.image_tile_side).or(Err(failure))?
                }
                outcome => return outcome,
            },
        };
        runtime.run_tiles(&gl, tiling.graphs(), &tiling.tallies, &mut ends)
    }
}

fn frames(recorded: &Recorded) -> Result<Vec<FrameDesc>> {
    let frame = |output: &PortDesc| match *output {
        PortDesc::Frame(frame) => Ok(frame),
        _ => Err(error!(Argument, "a job gives pixels; for a list, make a plan")),
    };
    recorded.outputs.iter().map(frame).collect()
}

/// The tiles that a job starts with, if any, where `whole` is the schedule of its graph. It fails
/// if the work needs tiles and allows none.
fn tiling(recorded: &Recorded, whole: &Schedule) -> Result<Option<Tiling>> {
    let graph @ Graph { device, .. } = &recorded.graph;
    let tiles =
        || Tiling::new(graph.clone(), &recorded.output_images, device.tuning.image_tile_side);
    let frames = graph.images.iter().filter(|slot| matches!(slot.role, ImageRole::Frame(_)));
    let images = whole.images.iter().chain(frames);
    let is_too_large = |slot: &ImageSlot| {
        slot.window.width.max(slot.window.height) > device.limits.texture_side
            || device.software && slot.bytes() > MOST_TEXTURE_BYTES
    };
    if images.clone().any(is_too_large) {
        // A frame that is read where it lies needs no texture, so the whole may fit all the same.
        let needs_tiles = whole.images.iter().any(is_too_large);
        tiles().map(Some).or_else(|refusal| if needs_tiles { Err(refusal) } else { Ok(None) })
    } else if images.map(ImageSlot::bytes).sum::<u64>() > device.tuning.untiled_bytes {
        // It takes so much memory that tiles are better, if its ops allow them.
        Ok(tiles().ok())
    } else {
        Ok(None)
    }
}
