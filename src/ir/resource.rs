//! The images and buffers that work refers to, before any of them has memory.

use std::sync::Arc;

use super::TexelFormat;
use crate::pixels::{FrameDesc, ImageDesc, Rect};

/// An index into a graph's images.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ImageId(pub usize);

/// An index into a graph's buffers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BufferId(pub usize);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ImageSlot {
    /// What the pixels mean. Its depth is the one that an output inherits, not the one stored.
    pub desc: ImageDesc,
    pub format: TexelFormat,
    /// The part that memory holds: all of it, unless the work is tiled.
    pub window: Rect,
    pub role: ImageRole,
    /// Whether it may stay in registers. If not, it is stored, and so rounded to its format.
    pub is_fusable: bool,
}

impl ImageSlot {
    pub fn bytes(&self) -> u64 {
        self.window.size().area() * self.format.bytes() as u64
    }

    pub fn frame(&self) -> Option<FrameView> {
        if let ImageRole::Frame(view) = self.role { Some(view) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ImageRole {
    /// The caller's texture of this index, given for each run.
    External(usize),
    /// It has no texture, and kernels reach it in a buffer.
    Frame(FrameView),
    /// Lives within one run, and may share a texture with others.
    Temporary,
    /// Holds what `Next` of the same number held after the last run, and zeros at first.
    Previous(usize),
    /// Kept for the next run.
    Next(usize),
}

/// Up to four channels of a frame in a buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FrameView {
    /// How the slot's window lies in the buffer.
    pub frame: FrameDesc,
    pub first_channel: usize,
    /// The frame starts where this does.
    pub buffer: BufferId,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BufferSlot {
    pub bytes: u64,
    pub role: BufferRole,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum BufferRole {
    /// The caller's buffer of this index, given for each run.
    External(usize),
    /// Lives within one run, starts undefined, and may share memory with others.
    Temporary,
    /// Filled when the plan is prepared. New contents compile nothing.
    Constant(Arc<[u8]>),
    /// Filled likewise, and then holds what each run leaves for the next.
    State(Arc<[u8]>),
}

/// Bytes of a buffer. To be bound, it must start at a multiple of the device's alignment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BufferRange {
    pub id: BufferId,
    pub offset: u64,
    pub bytes: u64,
}
