//! The planner's result.

use crate::ir::{
    Access, Barrier, BufferBinding, BufferRange, BufferSlot, BufferUse, Command, Groups,
    ImageBinding, ImageSlot, ImageUse, Name, Resource, Uniform,
};
use crate::shader::Recipe;

/// Passes in order. Each of its images and buffers is one texture or buffer object.
#[derive(Clone, Debug, Default)]
pub(crate) struct Schedule {
    pub passes: Vec<Pass>,
    pub images: Vec<ImageSlot>,
    pub buffers: Vec<BufferSlot>,
}

#[derive(Clone, Debug)]
pub(crate) struct Pass {
    pub label: String,
    /// Issued before the command.
    pub barrier: Barrier,
    pub command: Command<Dispatch>,
}

/// A program and its arguments, under the names that the assembled text gives them.
/// Its images are bound only as `Texels`, `Declared`, `Sampler` or `Unit`.
#[derive(Clone, Debug)]
pub(crate) struct Dispatch {
    pub recipe: Recipe,
    pub uniforms: Vec<(Name, Uniform)>,
    pub images: Vec<ImageBinding>,
    pub buffers: Vec<BufferBinding>,
    /// An estimate of its work, if it can go in [`Bands`](super::Bands).
    pub reads: Option<u64>,
}

/// One use of memory by a pass.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Touch {
    pub resource: Resource,
    pub access: Access,
    /// The barrier bit that names the path it takes.
    pub path: Barrier,
    /// In a buffer, the byte after the last.
    pub end: u64,
}

impl Pass {
    pub fn touches(&self) -> Vec<Touch> {
        let buffer = |range: &BufferRange, access, path| Touch {
            resource: Resource::Buffer(range.id),
            access,
            path,
            end: range.offset + range.bytes,
        };
        match &self.command {
            Command::Dispatch(dispatch, groups) => {
                let images = dispatch.images.iter().map(|binding| {
                    let sampled = matches!(binding.usage, ImageUse::Sampler { .. });
                    let path = if sampled { Barrier::TEXTURE_FETCH } else { Barrier::IMAGE_ACCESS };
                    let (resource, access) = (Resource::Image(binding.id), binding.usage.access());
                    Touch { resource, access, path, end: 0 }
                });
                let buffers = dispatch.buffers.iter().map(|binding| match binding.usage {
                    BufferUse::Storage(access) => buffer(&binding.range, access, Barrier::STORAGE),
                    BufferUse::Table => buffer(&binding.range, Access::Read, Barrier::UNIFORM),
                });
                let indirect = match groups {
                    Groups::Indirect(range) => Some(buffer(range, Access::Read, Barrier::COMMAND)),
                    _ => None,
                };
                images.chain(buffers).chain(indirect).collect()
            }
            Command::Fill(range, _) => vec![buffer(range, Access::Write, Barrier::BUFFER_UPDATE)],
            Command::Copy { from, to } => vec![
                buffer(from, Access::Read, Barrier::BUFFER_UPDATE),
                buffer(to, Access::Write, Barrier::BUFFER_UPDATE),
            ],
        }
    }
}
