//! Memory barrier bits, as data.

use std::ops::{BitOr, BitOrAssign};

/// A set of `glMemoryBarrier` bits. Each names how memory is used next, not how it was written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Barrier(u32);

impl Barrier {
    pub const NONE: Self = Self(0);
    pub const UNIFORM: Self = Self(0x4);
    pub const TEXTURE_FETCH: Self = Self(0x8);
    pub const IMAGE_ACCESS: Self = Self(0x20);
    pub const COMMAND: Self = Self(0x40);
    pub const BUFFER_UPDATE: Self = Self(0x200);
    pub const STORAGE: Self = Self(0x2000);
    pub const ALL: Self = Self(u32::MAX);

    pub fn bits(self) -> u32 {
        self.0
    }

    pub fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub fn names(self) -> Vec<&'static str> {
        let all = [
            (Self::IMAGE_ACCESS, "image access"),
            (Self::TEXTURE_FETCH, "texture fetch"),
            (Self::STORAGE, "storage"),
            (Self::UNIFORM, "uniform"),
            (Self::COMMAND, "command"),
            (Self::BUFFER_UPDATE, "buffer update"),
        ];
        all.into_iter().filter(|&(bit, _)| self.contains(bit)).map(|(_, name)| name).collect()
    }
}

impl BitOr for Barrier {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Barrier {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
