//! What a decoder is asked for, and what it may allocate.

use std::fmt::Display;
use std::ops::Range;

use super::options::ReadOptions;
use super::page::Page;
use super::warnings::Warnings;
use crate::error::{Result, ensure};
use crate::pixels::{ImageDesc, Pixels, Size};

/// Hears the size before the pixels are allocated, and may wait until there is memory for them.
/// It gives a buffer that the decoder may reuse, or an empty one.
pub(super) type MakeRoom<'a> = &'a dyn Fn(Size) -> Vec<u8>;
pub(super) type Take<'a> = &'a dyn Fn(Page) -> Result<()>;

#[derive(Clone)]
pub(super) struct Request<'a> {
    pub(super) options: &'a ReadOptions,
    /// Takes each page that is wanted, as it is stored: not yet upright, and with no padding.
    pub(super) take: Take<'a>,
    pub(super) make_room: MakeRoom<'a>,
    /// Empty for a file in memory.
    pub(super) name: String,
    pub(super) warnings: Warnings,
}

impl<'a> Request<'a> {
    pub(super) fn new(
        options: &'a ReadOptions,
        name: String,
        make_room: MakeRoom<'a>,
        take: Take<'a>,
    ) -> Self {
        Self {
            options,
            take,
            make_room,
            name,
            warnings: options.warnings.clone().unwrap_or_default(),
        }
    }

    pub(super) fn warn(&self, warning: impl Display) {
        self.warnings.add(&self.name, warning);
    }

    pub(super) fn warn_of_dropped_bands(&self, kept: usize, all: usize) {
        self.warn(format_args!("using {kept} of its {all} bands; --data keeps them all"));
    }

    /// Refuses a size that a header claims, before anything is allocated for it.
    pub(super) fn admit(&self, size: Size) -> Result<()> {
        self.room_for(size).map(drop)
    }

    /// The same for data, where a pixel counts once for every four bands.
    pub(super) fn admit_bands(&self, size: Size, bands: usize) -> Result<()> {
        let (load, limit) =
            (size.area().saturating_mul(bands.div_ceil(4) as u64), self.options.max_pixels);
        ensure!(
            bands <= 4 || load <= limit,
            Limit,
            "{size} in {bands} bands counts as {load} pixels, over the limit of {limit}; \
             raise it with --max-pixels"
        );
        self.admit(size)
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
        self.admit_bands(desc.size(), desc.layout().channels())?;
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

    /// The indices of the pages to read, in a file that has `count`.
    pub(super) fn pages(&self, count: usize) -> Result<Range<usize>> {
        let page = self.options.page.unwrap_or(1) as usize;
        ensure!(page > 0, Argument, "pages count from 1");
        ensure!(page <= count, File, "there is no page {page}: it has {count}");
        if count > 1 && self.options.page.is_none() && !self.options.all_pages {
            self.warn(format_args!(
                "using the first of {count} pages or frames; --page picks another, or all"
            ));
        }
        Ok(if self.options.all_pages { 0..count } else { page - 1..page })
    }
}
