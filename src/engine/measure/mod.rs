//! Numbers about an [`Image`]: [`stats`](Image::stats), [`histogram`](Image::histogram) and
//! [`regions`](Image::regions). They are found on the GPU, and only they are read back.

mod region;
mod regions;
mod samples;

pub use region::Region;
pub use regions::RegionOptions;
pub use samples::Stats;

use bytemuck::Pod;

use super::Image;
use crate::error::Result;
use crate::exec::Slices;
use crate::gl::Texture;
use crate::ir::{BufferRange, BufferRole, Graph, ImageId};

impl Image {
    /// A graph whose first external image is this one.
    fn graph(&self, label: &'static str) -> (Graph, ImageId) {
        let mut graph = self.gpu.runtime.graph(label);
        let image = graph.external_image(0, self.desc);
        (graph, image)
    }

    /// Runs a graph, and waits for what it leaves in `result`, a whole temporary. Its external
    /// images are this one and then `others`.
    fn read_back<T: Pod>(
        &self,
        mut graph: Graph,
        others: &[&Texture],
        result: BufferRange,
    ) -> Result<Vec<T>> {
        let (runtime, gl) = (&self.gpu.runtime, self.gpu.enter()?);
        let buffer = runtime.buffer(&gl, result.bytes)?;
        graph.buffers[result.id.0].role = BufferRole::External(0);
        let textures = [&[&*self.texture], others].concat();
        runtime.run_once(&gl, graph, &Slices(&textures, &[&buffer]))?;
        let mut numbers = bytemuck::zeroed_vec(result.bytes as usize / size_of::<T>());
        runtime.download_bytes(&gl, &buffer, bytemuck::cast_slice_mut(&mut numbers))?;
        Ok(numbers)
    }
}
