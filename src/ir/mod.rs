//! Work as plain data: what ops and algorithms emit, and the planner schedules. No GL here.

mod barrier;
mod code;
mod convert;
mod device;
mod footprint;
mod general;
mod graph;
mod node;
mod reach;
mod resource;
mod texel;
mod tuning;

pub(crate) use barrier::Barrier;
pub(crate) use code::{
    Access, BufferBinding, BufferUse, Code, ImageBinding, ImageUse, Name, Source, TABLE_BYTES,
    Uniform, glsl,
};
pub(crate) use device::{
    BUFFER_STORAGE, Device, FAST_PATHS, GROUP_SIDE, GROUP_SIZE, Limits, PARALLEL_COMPILE, SHUFFLES,
    SUBGROUPS,
};
pub(crate) use footprint::Footprint;
pub(crate) use graph::{Graph, MOST_SIDE};
pub(crate) use node::{Command, ComputeShader, Groups, Node, Pattern, Resource, Stage};
pub use reach::Border;
pub(crate) use reach::Reach;
pub(crate) use resource::{
    BufferId, BufferRange, BufferRole, BufferSlot, FrameView, ImageId, ImageRole, ImageSlot,
};
pub(crate) use texel::TexelFormat;
pub(crate) use tuning::{Overrides, TileShape, Tuning};
