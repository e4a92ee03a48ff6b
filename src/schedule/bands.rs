//! Cuts a costly dispatch into bands. A system resets a GPU that stays busy with one submission
//! for too long: about 2 s on Windows, and 10 s on Linux with AMD's driver.

use crate::pixels::{Rect, Size};

/// The workgroups of a dispatch, in bands of whole rows or of parts of one row.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bands {
    groups: Size,
    band: Size,
    group_reads: u64,
}

impl Bands {
    /// Of a dispatch with so many `reads`, each band has at most `most_reads`, or one workgroup.
    /// `None` if the whole has no more than that.
    pub fn new(groups: Size, reads: u64, most_reads: u64) -> Option<Self> {
        if reads <= most_reads {
            return None;
        }
        let group_reads = reads.div_ceil(groups.area()).max(1);
        let most_groups = (most_reads / group_reads).clamp(1, groups.area());
        let most = match most_groups / u64::from(groups.width) {
            0 => Size::new(most_groups as u32, 1),
            rows => Size::new(groups.width, rows as u32),
        };
        // Alike in size, since a small last one would leave most of the GPU idle.
        Some(Self { groups, band: groups.div_ceil(groups.div_ceil(most)), group_reads })
    }

    pub fn count(self) -> u64 {
        self.groups.div_ceil(self.band).area()
    }

    /// Those of the largest band.
    pub fn reads(self) -> u64 {
        self.band.area() * self.group_reads
    }

    pub fn iter(self) -> impl Iterator<Item = Rect> {
        let Self { groups, band, .. } = self;
        let starts = |length: u32, step: u32| (0..length as i32).step_by(step as usize);
        starts(groups.height, band.height).flat_map(move |y| {
            let rect = move |x| Rect::new(x, y, band.width, band.height).cut_to(groups);
            starts(groups.width, band.width).map(rect)
        })
    }
}
