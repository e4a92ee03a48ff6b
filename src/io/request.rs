//! What a decoder is asked for, and what it may allocate.

use std::fmt::Display;

use super::ReadOptions;
use crate::error::{Result, ensure};
use crate::pixels::{ImageDesc, Pixels, Size};

pub(super) struct Request<'a> {
    pub(super) options: &'a ReadOptions,
    /// Hears the size before the pixels are allocated, and may wait until there is memory for them.
    /// It gives a buffer that the decoder may reuse, or an empty one.
    pub(super) make_room: &'a dyn Fn(Size) -> Vec<u8>,
    /// Starts each warning.
    pub(super) prefix: &'a str,
}

impl Request<'_> {
    pub(super) fn warn(&self, warning: impl Display) {
        log::warn!("{}{warning}", self.prefix);
    }

    pub(super) fn warn_of_dropped_bands(&self, kept: usize, all: usize) {
        self.warn(format_args!("using {kept} of its {all} bands; --data keeps them all"));
    }

    /// Refuses a size that a header claims, before anything is allocated for it.
    pub(super) fn admit(&self, size: Size) -> Result<()> {
        self.room_for(size).map(drop)
    }

    fn room_for(&self, size: Size) -> Result<Vec<u8>> {
        let (area, limit) = (size.area(), self.options.max_pixels);
        ensure!(area > 0, File, "its header says {size}, so it has no pixels");
        ensure!(
            area <= limit,
            Limit,
            "{size} is {area} pixels, over the limit of {limit}; raise it with --max-pixels"
        );
        Ok((self.make_room)(size))
    }

    /// Room for the image that a header describes, if it is within the limit.
    pub(super) fn allocate(&self, desc: ImageDesc) -> Result<Pixels> {
        self.admit(desc.size())?;
        Pixels::zeroed(desc)
    }

    /// As [`allocate`](Self::allocate), but the bytes may be an earlier image's. That saves the
    /// system from clearing fresh pages, which is a tenth of the time that a photo takes to decode.
    pub(super) fn allocate_to_overwrite(&self, desc: ImageDesc) -> Result<Pixels> {
        let length = desc.row_bytes().saturating_mul(desc.size().height as usize);
        let mut leftover = self.room_for(desc.size())?;
        if leftover.capacity() < length {
            drop(leftover);
            return Pixels::zeroed(desc);
        }
        leftover.resize(length, 0);
        Pixels::new(leftover, desc)
    }

    /// The index of the page to read, in a file that has `count`.
    pub(super) fn page_index(&self, count: usize) -> Result<usize> {
        let page = self.options.page.unwrap_or(1) as usize;
        ensure!(page > 0, Argument, "pages count from 1");
        ensure!(page <= count, File, "there is no page {page}: it has {count}");
        Ok(page - 1)
    }
}
