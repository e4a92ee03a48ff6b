//! A plan's run with a stream's transfers beside it.

use super::recording::FrameAt;
use super::transfer::Resident;
use super::{Bindings, Downloader, Image, Plan, Uploader};
use crate::error::{Result, ensure};
use crate::exec::{BusCopy, Pooled};
use crate::gl::{Buffer, Direction};
use crate::pipeline::INPUT;

impl Plan {
    /// Runs while the last result comes down and the next frame goes up.
    ///
    /// The outcome is that of `down.submit(output)`, [`run`](Self::run) and `up.submit(input)` in
    /// that order, where `input` is the image bound as `in`. But those take turns on the GPU, and
    /// here the frames cross the bus while the kernels work. A stream's first run has nothing to
    /// bring down, and its last has nothing to send up. With `up`, `input` cannot be the output.
    pub fn run_overlapped(
        &mut self,
        bindings: &Bindings,
        mut down: Option<&mut Downloader>,
        mut up: Option<&mut Uploader>,
    ) -> Result<()> {
        let gpu = self.gpu.clone();
        let _gl = gpu.enter()?;
        let leaving = down.as_mut().map(|down| {
            let output = bindings.output(None)?.image("the output")?;
            StagedFrame::new(down.slot_for(output)?, output)
        });
        let arriving = up.as_mut().map(|up| {
            let input = bindings.input(INPUT)?.image(INPUT)?;
            input.of(&gpu)?;
            ensure!(
                !bindings.output(None)?.shares_memory(input.into()),
                Argument,
                "`{INPUT}` is the output too, so the next frame would replace the result"
            );
            StagedFrame::new(up.slot_for(input)?, input)
        });
        let (leaving, arriving) = (leaving.transpose()?, arriving.transpose()?);

        self.run_with(bindings, |executable, run| {
            let mut copies = Vec::new();
            if let Some(staged) = &leaving {
                gpu.copy(Resident::Image(staged.image), staged.on_device())?;
                copies.push(staged.bus_copy(Direction::Down));
            }
            copies.extend(arriving.as_ref().map(|staged| staged.bus_copy(Direction::Up)));
            executable.run_with_copies(run, &copies)
        })?;
        if let Some(staged) = &arriving {
            gpu.copy(staged.on_device(), Resident::Image(staged.image))?;
        }
        down.map_or(Ok(()), Downloader::advance)?;
        up.map_or(Ok(()), Uploader::advance)
    }
}

/// A frame's way between a ring's slot and an image. It stops in the GPU's own memory, so that the
/// image is free for the plan while the frame crosses the bus.
struct StagedFrame<'a> {
    slot: FrameAt<'a>,
    stop: Pooled<Buffer>,
    image: &'a Image,
}

impl<'a> StagedFrame<'a> {
    fn new(slot: FrameAt<'a>, image: &'a Image) -> Result<Self> {
        let stop = image.gpu.runtime.buffer(&image.gpu.enter()?, slot.buffer.bytes)?;
        Ok(Self { slot, stop, image })
    }

    fn bus_copy(&self, direction: Direction) -> BusCopy<'_> {
        let (slot, stop) = (self.slot.buffer, &*self.stop);
        let (from, to) = if direction == Direction::Up { (slot, stop) } else { (stop, slot) };
        BusCopy { from, to, bytes: slot.bytes, direction }
    }

    fn on_device(&self) -> Resident<'_> {
        Resident::Frame(FrameAt { buffer: &self.stop, ..self.slot })
    }
}
