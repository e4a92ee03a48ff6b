//! A graph over users' buffers and images, which is run once.

use super::buffer::Memory;
use super::{Buffer, Gpu, Image, Item};
use crate::compute::Array;
use crate::error::{Result, ensure};
use crate::exec::Slices;
use crate::gl;
use crate::ir::{BufferRange, Graph, ImageId};

pub(crate) struct Recording<'a> {
    pub graph: Graph,
    gpu: &'a Gpu,
    /// Each stands once, so that the planner sees every use of it.
    buffers: Vec<(&'a gl::Buffer, BufferRange)>,
    textures: Vec<(&'a gl::Texture, ImageId)>,
}

impl<'a> Recording<'a> {
    pub fn new(gpu: &'a Gpu, label: &'static str) -> Self {
        Self { graph: gpu.runtime.graph(label), gpu, buffers: Vec::new(), textures: Vec::new() }
    }

    pub fn array<T: Item>(&mut self, buffer: &'a Buffer<T>) -> Result<Array> {
        let range = self.range(&buffer.memory, buffer.bytes())?;
        let count = buffer.count.as_ref().map(|count| self.range(count, 4)).transpose()?;
        Ok(Array { range, capacity: buffer.capacity, words: Buffer::<T>::WORDS, count })
    }

    /// The first `bytes` of `memory`.
    pub(super) fn range(&mut self, memory: &'a Memory, bytes: u64) -> Result<BufferRange> {
        ensure!(memory.gpu.is(self.gpu), Argument, "the buffer belongs to another engine");
        let object: &gl::Buffer = &memory.object;
        let known = self.buffers.iter().find(|it| it.0.is(object)).map(|it| it.1);
        let whole = known.unwrap_or_else(|| {
            let whole = self.graph.external_buffer(self.buffers.len(), object.bytes);
            self.buffers.push((object, whole));
            whole
        });
        Ok(BufferRange { bytes, ..whole })
    }

    pub fn image(&mut self, image: &'a Image) -> Result<ImageId> {
        image.of(self.gpu)?;
        let texture: &gl::Texture = &image.texture;
        let known = self.textures.iter().find(|it| std::ptr::eq(it.0, texture)).map(|it| it.1);
        Ok(known.unwrap_or_else(|| {
            let id = self.graph.external_image(self.textures.len(), image.desc());
            self.textures.push((texture, id));
            id
        }))
    }

    /// Sends the work to the GPU, and does not wait.
    pub fn run(self) -> Result<()> {
        let textures: Vec<_> = self.textures.iter().map(|it| it.0).collect();
        let buffers: Vec<_> = self.buffers.iter().map(|it| it.0).collect();
        self.gpu.runtime.run_once(&self.gpu.enter()?, self.graph, &Slices(&textures, &buffers))
    }
}
