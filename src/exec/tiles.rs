//! Runs graphs from pixels in memory to pixels in memory: one for a whole image, or one a tile.

use std::collections::HashMap;

use super::{Executable, Externals, PassTime, Pooled, Run, Runtime};
use crate::error::Result;
use crate::gl::{Buffer, Current, Texture};
use crate::ir::{BufferRole, Graph};
use crate::pixels::Pixels;

/// The two ends of the work. A graph's external frames are the inputs and then the outputs.
pub(crate) struct Ends<'a, 'b> {
    pub inputs: &'a [Pixels<&'b [u8]>],
    pub outputs: Vec<Pixels<&'a mut [u8]>>,
    /// Where the times of the passes add up, if they are wanted.
    pub times: Option<&'a mut Vec<PassTime>>,
}

/// External buffers by their indices.
#[derive(Default)]
struct Resident(HashMap<usize, Pooled<Buffer>>);

impl Runtime {
    /// The external buffers `kept`, each an index and a size, last through all the graphs.
    pub fn run_tiles(
        &self,
        gl: &Current,
        graphs: impl IntoIterator<Item = Graph>,
        kept: &[(usize, u64)],
        ends: &mut Ends,
    ) -> Result<()> {
        let (mut resident, mut executable) = (Resident::default(), Executable::default());
        for &(index, bytes) in kept {
            resident.0.insert(index, self.buffer(gl, bytes)?);
        }
        for graph in graphs {
            executable.prepare(self, gl, &graph)?;
            let mut results = Vec::new();
            for slot in &graph.images {
                let Some(view) = slot.frame().filter(|it| it.first_channel == 0) else { continue };
                let port = &graph.buffers[view.buffer.0];
                let is_used = executable.schedule().buffers.contains(port);
                let (BufferRole::External(index), true) = (&port.role, is_used) else { continue };
                let buffer = self.buffer(gl, port.bytes)?;
                match ends.inputs.get(*index) {
                    Some(input) => self.upload(gl, input.rows_of(slot.window), (&buffer, 0))?,
                    None => results.push((*index, slot.window)),
                }
                resident.0.insert(*index, buffer);
            }
            let run = Run { runtime: self, gl, externals: &resident, time: 0.0 };
            match &mut ends.times {
                Some(total) => PassTime::add_up(total, executable.profile(run)?),
                None => executable.run(run)?,
            }
            for (index, window) in results {
                let rows = ends.outputs[index - ends.inputs.len()].rows_of_mut(window);
                self.download(gl, resident.buffer(index), rows)?;
            }
            resident.0.retain(|index, _| kept.iter().any(|it| it.0 == *index));
        }
        Ok(())
    }
}

impl Externals for Resident {
    fn texture(&self, _index: usize) -> &Texture {
        unreachable!("memory goes to and from frames")
    }

    fn buffer(&self, index: usize) -> (&Buffer, u64) {
        (&self.0[&index], 0)
    }
}
