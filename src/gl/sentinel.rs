//! Tells a host's context from a lost one, from another, and from none.

use std::sync::atomic::{AtomicU16, Ordering};

use glow::HasContext;

use super::Current;
use super::object::{AnyName, Object};
use super::raw::Raw;
use crate::error::Result;

static MARKS: AtomicU16 = AtomicU16::new(0);
/// Beyond any level of detail that a host would set.
const FIRST_MARK: f32 = 70_000.0;

/// A sampler with a value that no other has. Asking for the context's reset status instead would
/// take the news from the host.
pub(super) struct Sentinel {
    sampler: Object<glow::Sampler>,
    mark: f32,
}

impl Sentinel {
    pub fn new(gl: &Current) -> Result<Self> {
        let mark = FIRST_MARK + f32::from(MARKS.fetch_add(1, Ordering::Relaxed));
        // SAFETY: the context is current.
        unsafe {
            let sampler = gl.own(gl.api().create_sampler(), AnyName::Sampler)?;
            gl.api().sampler_parameter_f32(sampler.name, glow::TEXTURE_MAX_LOD, mark);
            Ok(Self { sampler, mark })
        }
    }

    pub fn is_in_sight(&self, api: &glow::Context, raw: &Raw) -> bool {
        let name = self.sampler.name;
        // SAFETY: with a lost context or none, these do nothing and give 0.
        unsafe {
            (raw.is_sampler)(name.0.get()) != 0
                && api.get_sampler_parameter_f32(name, glow::TEXTURE_MAX_LOD) == self.mark
        }
    }
}
