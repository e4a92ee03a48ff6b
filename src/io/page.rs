//! One picture of a file that may hold several.

use std::time::Duration;

use super::metadata::Metadata;
use crate::error::Result;
use crate::pixels::Pixels;

/// A page of a document or a stack, or a frame of an animation.
#[derive(Debug)]
pub struct Page {
    /// Upright.
    pub pixels: Pixels,
    pub(super) metadata: Metadata,
    /// Of the pages in its file, and once it is finished, of those that are read.
    pub(super) count: usize,
    pub(super) timing: Option<Timing>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Timing {
    pub(super) delay: Duration,
    /// How often the whole animation runs. 0 is for ever.
    pub(super) plays: u32,
}

impl Default for Timing {
    fn default() -> Self {
        Self { delay: Duration::from_millis(100), plays: 0 }
    }
}

impl Page {
    /// The same page with its pixels filtered.
    pub fn map(self, filter: impl FnOnce(Pixels) -> Result<Pixels>) -> Result<Self> {
        Ok(Self { pixels: filter(self.pixels)?, ..self })
    }

    pub(super) fn only(pixels: Pixels, metadata: Metadata) -> Self {
        Self { pixels, metadata, count: 1, timing: None }
    }
}

impl From<Pixels> for Page {
    fn from(pixels: Pixels) -> Self {
        Self::only(pixels, Metadata::default())
    }
}
