//! What a decoder is asked for, and what it may allocate.

use super::ReadOptions;
use crate::error::{Result, ensure};
use crate::pixels::{ImageDesc, Pixels, Size};

pub(super) struct Request<'a> {
    pub(super) options: &'a ReadOptions,
    /// Hears the size before the pixels are allocated, and may wait until there is memory for them.
    pub(super) make_room: &'a dyn Fn(Size),
}

impl Request<'_> {
    /// Refuses a size that a header claims, before anything is allocated for it.
    pub(super) fn admit(&self, size: Size) -> Result<()> {
        let (area, limit) = (size.area(), self.options.max_pixels);
        ensure!(area > 0, File, "its header says {size}, so it has no pixels");
        ensure!(
            area <= limit,
            Limit,
            "{size} is {area} pixels, over the limit of {limit}; raise it with --max-pixels"
        );
        (self.make_room)(size);
        Ok(())
    }

    /// Room for the image that a header describes, if it is within the limit.
    pub(super) fn allocate(&self, desc: ImageDesc) -> Result<Pixels> {
        self.admit(desc.size())?;
        Pixels::zeroed(desc)
    }

    /// The index of the page to read, in a file that has `count`.
    pub(super) fn page_index(&self, count: usize) -> Result<usize> {
        let page = self.options.page.unwrap_or(1) as usize;
        ensure!(page > 0, Argument, "pages count from 1");
        ensure!(page <= count, File, "there is no page {page}: it has {count}");
        Ok(page - 1)
    }
}
