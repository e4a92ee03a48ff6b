//! Runs schedules from pixels in memory to pixels in memory: one for a whole image, or one a tile.

use std::collections::HashMap;

use super::{Executable, Externals, PassTime, Pooled, Runtime};
use crate::error::Result;
use crate::gl::{Buffer, Current, Texture};
use crate::ir::ImageRole;
use crate::pixels::Pixels;
use crate::schedule::Schedule;

/// Among a graph's external images the output is this one, and the inputs follow in order.
pub(crate) const OUTPUT_INDEX: usize = 0;

/// The two ends of the work.
pub(crate) struct Ends<'a> {
    pub inputs: &'a [Pixels<&'a [u8]>],
    pub output: &'a mut Pixels,
    /// Where the times of the passes add up, if they are wanted.
    pub times: Option<&'a mut Vec<PassTime>>,
}

struct Resident {
    textures: HashMap<usize, Pooled<Texture>>,
    buffers: Vec<Pooled<Buffer>>,
}

impl Runtime {
    /// External buffers of `buffer_sizes` last through all the schedules.
    pub fn run_tiles(
        &self,
        gl: &Current,
        schedules: impl IntoIterator<Item = Schedule>,
        buffer_sizes: &[u64],
        ends: &mut Ends,
    ) -> Result<()> {
        let buffers =
            buffer_sizes.iter().map(|&bytes| self.buffer(gl, bytes)).collect::<Result<_>>()?;
        let mut resident = Resident { textures: HashMap::new(), buffers };
        let mut executable = Executable::default();
        for schedule in schedules {
            resident.textures.clear();
            executable.prepare(self, gl, schedule)?;
            let mut result = None;
            for slot in &executable.schedule.images {
                let ImageRole::External(index) = slot.role else { continue };
                let texture = self.texture(gl, slot.window.size(), slot.format)?;
                match index.checked_sub(OUTPUT_INDEX + 1) {
                    Some(input) => {
                        let pixels = ends.inputs[input].window(slot.window)?;
                        self.upload(gl, &pixels, &texture, pixels.desc())?
                    }
                    None => result = Some((slot.desc.with_size(slot.window.size()), slot.window)),
                }
                resident.textures.insert(index, texture);
            }
            match &mut ends.times {
                Some(total) => {
                    PassTime::add_up(total, executable.profile(self, gl, &resident, 0.0)?)
                }
                None => executable.run(gl, &resident, 0.0)?,
            }
            if let Some((stored, window)) = result {
                let texture = resident.texture(OUTPUT_INDEX);
                self.download(gl, texture, stored, &mut ends.output.window_mut(window)?)?;
            }
        }
        Ok(())
    }
}

impl Externals for Resident {
    fn texture(&self, index: usize) -> &Texture {
        &self.textures[&index]
    }

    fn buffer(&self, index: usize) -> &Buffer {
        &self.buffers[index]
    }
}
