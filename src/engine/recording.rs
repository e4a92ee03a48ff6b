//! A graph over textures and buffers that are at hand, which is run at once.

use bytemuck::Pod;

use super::Gpu;
use crate::error::Result;
use crate::exec::Objects;
use crate::gl::{Buffer, Texture};
use crate::ir::{BufferRange, BufferRole, Graph, ImageId, ImageRole};
use crate::pixels::{FrameDesc, ImageDesc};

/// A frame, and where it starts in a buffer that has room for it.
#[derive(Clone, Copy)]
pub(crate) struct FrameAt<'a> {
    pub buffer: &'a Buffer,
    pub offset: u64,
    pub frame: FrameDesc,
}

pub(crate) struct Recording<'a> {
    pub graph: Graph,
    pub gpu: &'a Gpu,
    objects: Objects<'a>,
}

impl<'a> Recording<'a> {
    pub fn new(gpu: &'a Gpu, label: &'static str) -> Self {
        Self { graph: gpu.runtime.graph(label), gpu, objects: Objects::default() }
    }

    /// All of a buffer. Each stands once, so that the planner sees every use of it.
    pub fn buffer(&mut self, buffer: &'a Buffer) -> BufferRange {
        let known = self.objects.buffers.iter().position(|it| it.0.is(buffer));
        let index = known.unwrap_or_else(|| {
            self.objects.buffers.push((buffer, 0));
            self.objects.buffers.len() - 1
        });
        self.graph.external_buffer(index, buffer.bytes)
    }

    /// Likewise.
    pub fn texture(&mut self, texture: &'a Texture, desc: ImageDesc) -> ImageId {
        let known = self.objects.textures.iter().position(|it| std::ptr::eq(*it, texture));
        let index = known.unwrap_or_else(|| {
            self.objects.textures.push(texture);
            self.objects.textures.len() - 1
        });
        self.graph.external_image(index, desc)
    }

    /// An image for every four bands of a frame.
    pub fn frame(&mut self, FrameAt { buffer, offset, frame }: FrameAt<'a>) -> Vec<ImageId> {
        let range = self.graph.external_buffer(self.objects.buffers.len(), frame.least_bytes());
        self.objects.buffers.push((buffer, offset));
        self.graph.frame(range.id, frame)
    }

    /// Has a temporary lie in `texture`, where a later recording finds it.
    pub fn keep(&mut self, image: ImageId, texture: &'a Texture) {
        self.graph.images[image.0].role = ImageRole::External(self.objects.textures.len());
        self.objects.textures.push(texture);
    }

    /// Sends the work to the GPU, and does not wait.
    pub fn run(self) -> Result<()> {
        self.gpu.runtime.run_once(&self.gpu.enter()?, &self.graph, &self.objects)
    }

    /// Runs, and waits for what that leaves in `result`, a whole temporary.
    pub fn read_back<T: Pod>(mut self, result: BufferRange) -> Result<Vec<T>> {
        let (runtime, gl) = (&self.gpu.runtime, self.gpu.enter()?);
        let (buffer, mut objects) = (runtime.buffer(&gl, result.bytes)?, self.objects);
        self.graph.buffers[result.id.0].role = BufferRole::External(objects.buffers.len());
        objects.buffers.push((&buffer, 0));
        runtime.run_once(&gl, &self.graph, &objects)?;
        let mut numbers = bytemuck::zeroed_vec(result.bytes as usize / size_of::<T>());
        runtime.download(&gl, (&buffer, 0), [bytemuck::cast_slice_mut(&mut numbers)])?;
        Ok(numbers)
    }
}
