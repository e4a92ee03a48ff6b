//! A plan's run with a stream's transfers beside it.

use super::{Bindings, Downloader, Image, Plan, Uploader};
use crate::error::{Result, ensure};
use crate::exec::{Crossing, Framed, Pooled};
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
        let (gpu, output) = (self.gpu.clone(), bindings.output);
        let (gl, runtime) = (gpu.enter()?, &gpu.runtime);
        let leaving = down.as_mut().map(|down| Leg::new(down.slot_for(output)?, output));
        let arriving = up.as_mut().map(|up| {
            let input = bindings.required_input(INPUT)?;
            input.of(&gpu)?;
            ensure!(
                !input.texture.is(&output.texture),
                Argument,
                "`{INPUT}` is the output too, so the next frame would replace the result"
            );
            Leg::new(up.slot_for(input)?, input)
        });
        let (leaving, arriving) = (leaving.transpose()?, arriving.transpose()?);

        self.run_with(bindings, |executable, gl, bound| {
            let mut crossings = Vec::new();
            if let Some(leg @ Leg { image, .. }) = &leaving {
                runtime.pack_frame(gl, &image.texture, image.desc, leg.at_stop())?;
                crossings.push(leg.crossing(Direction::Down));
            }
            crossings.extend(arriving.as_ref().map(|leg| leg.crossing(Direction::Up)));
            executable.run_beside(runtime, gl, bound, bindings.time, &crossings)
        })?;
        if let Some(leg @ Leg { image, .. }) = &arriving {
            runtime.unpack_frame(&gl, leg.at_stop(), &image.texture, image.desc)?;
        }
        down.map_or(Ok(()), Downloader::advance)?;
        up.map_or(Ok(()), Uploader::advance)
    }
}

/// A frame's way between a ring's slot and an image. It stops in the GPU's own memory, so that the
/// image is free for the plan while the frame crosses the bus.
struct Leg<'a> {
    slot: Framed<'a>,
    stop: Pooled<Buffer>,
    image: &'a Image,
}

impl<'a> Leg<'a> {
    fn new(slot: Framed<'a>, image: &'a Image) -> Result<Self> {
        let stop = image.gpu.runtime.buffer(&image.gpu.enter()?, slot.buffer.bytes)?;
        Ok(Self { slot, stop, image })
    }

    fn crossing(&self, direction: Direction) -> Crossing<'_> {
        let (slot, stop) = (self.slot.buffer, &*self.stop);
        let (from, to) = if direction == Direction::Up { (slot, stop) } else { (stop, slot) };
        Crossing { from, to, bytes: slot.bytes, direction }
    }

    fn at_stop(&self) -> Framed<'_> {
        Framed { buffer: &self.stop, ..self.slot }
    }
}
