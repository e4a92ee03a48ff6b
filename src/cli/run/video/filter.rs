//! The pipeline on a stream of frames, which raw frames and video files share.

use std::io::{Read, Write};

use texelflow::batch::Frames;
use texelflow::{
    Depth, Error, FrameDesc, Gpu, Image, Output, Pipeline, Pixels, Plan, PortDesc, Ports, Result,
    io,
};

use super::container::is_video;
use super::decoder::{Decoder, StartingDecoder};
use super::probe::Clip;
use super::values::Values;
use crate::run::Run;

/// Containers round times to a millisecond.
const SAME_TIME: f64 = 0.0015;

pub struct FrameFilter<'a> {
    gpu: &'a Gpu,
    plan: Plan,
    frame: FrameDesc,
    values: &'a Values,
    images: Vec<(&'a str, Image)>,
    /// Each with the index of its image.
    followers: Vec<(usize, Follower)>,
}

impl<'a> FrameFilter<'a> {
    /// The pipeline decides the size of the results, which are otherwise like `wanted`.
    pub fn new(
        gpu: &'a Gpu,
        run: &'a Run,
        pipeline: &Pipeline,
        values: &'a Values,
        frame: FrameDesc,
        wanted: impl Into<Output>,
    ) -> Result<Self> {
        let mut ports = Ports::default().input("in", frame).output(wanted);
        let (mut images, mut followers) = (Vec::new(), Vec::new());
        for (name, path) in &run.pipeline.named_inputs {
            let image = if is_video(path) {
                let decoder = StartingDecoder::new(&Clip::probe(path)?)?.wait()?;
                let image = gpu.image(decoder.frame.image().with_depth(Depth::F32))?;
                followers.push((images.len(), Follower::new(decoder)));
                image
            } else {
                gpu.upload(&io::read(path, &run.reading.for_every_file())?.0)?
            };
            ports = ports.input(name, image.desc());
            images.push((name.as_str(), image));
        }
        let mut pipeline = pipeline.clone();
        values.at(0).try_for_each(|(name, value)| pipeline.set(name, value))?;
        let plan = gpu.plan_ports(&pipeline, &ports)?;
        Ok(Self { gpu, plan, frame, values, images, followers })
    }

    pub fn result(&self) -> FrameDesc {
        let PortDesc::Frame(result) = self.plan.outputs()[0] else {
            unreachable!("we asked for frames")
        };
        result
    }

    /// Says how many frames there were. `time_of` gives the seconds at which each is shown.
    pub fn run(
        &mut self,
        input: impl Read + Send,
        output: impl Write,
        mut time_of: impl FnMut(u64) -> Result<f64>,
    ) -> Result<u64> {
        let (frames, size) =
            (Frames::in_buffers(self.frame, self.result()), self.plan.output().size());
        let Self { gpu, plan, values, images, followers, .. } = self;
        let named: Vec<_> = images.iter().map(|(name, image)| (*name, image)).collect();
        frames.run(gpu, input, output, |number, bindings| {
            let time = time_of(number)?;
            for (index, follower) in followers.iter_mut() {
                follower.show(time, named[*index].1)?;
            }
            let changed = values.at(number).try_for_each(|(name, value)| plan.set(name, value));
            let outcome = changed.and_then(|()| match plan.output().size() {
                now if now == size => plan.run(&bindings.inputs(&named).time(time as f32)),
                now => Err(Error::argument(format_args!(
                    "its values change the size from {size} to {now}"
                ))),
            });
            outcome.map_err(|failure| failure.within(format_args!("frame {number}")))
        })
    }
}

/// A further input that is a video. It shows its first frame until that is due, and its last after.
struct Follower {
    decoder: Decoder,
    bytes: Vec<u8>,
}

impl Follower {
    fn new(decoder: Decoder) -> Self {
        Self { decoder, bytes: Vec::new() }
    }

    fn show(&mut self, time: f64, image: &Image) -> Result<()> {
        let mut has_moved = false;
        while self
            .decoder
            .next_time()?
            .is_some_and(|next| self.bytes.is_empty() || next <= time + SAME_TIME)
        {
            self.decoder.read_frame(&mut self.bytes)?;
            has_moved = true;
        }
        if has_moved {
            image.upload(&Pixels::of_frame(&self.bytes[..], self.decoder.frame)?)?;
        }
        Ok(())
    }
}
