//! Work as plain data: what ops and algorithms emit, and the planner schedules. No GL here.

mod barrier;
mod code;
mod convert;
mod device;
mod graph;
mod node;
mod resource;
mod texel;
mod tuning;

pub(crate) use barrier::Barrier;
pub(crate) use code::{
    Access, BufferBinding, BufferUse, Code, ImageBinding, ImageUse, Name, Source, TABLE_BYTES,
    Uniform, glsl,
};
pub(crate) use device::{
    BUFFER_STORAGE, Device, FAST_PATHS, GROUP_SIDE, GROUP_SIZE, Limits, SHUFFLES, SUBGROUPS,
};
pub(crate) use graph::{Graph, MOST_SIDE};
pub use node::Border;
pub(crate) use node::{Command, ComputeShader, Groups, Node, Pattern, Reach, Resource, Stage};
pub(crate) use resource::{
    BufferId, BufferRange, BufferRole, BufferSlot, ImageId, ImageRole, ImageSlot,
};
pub(crate) use texel::TexelFormat;
pub(crate) use tuning::{Overrides, TileShape, Tuning};
