//! What a device can do.

use super::Tuning;

/// Every built-in kernel runs in workgroups of this many invocations a side.
pub(crate) const GROUP_SIDE: u32 = 16;
pub(crate) const GROUP_SIZE: u32 = GROUP_SIDE * GROUP_SIDE;

pub(crate) const BUFFER_STORAGE: &str = "GL_ARB_buffer_storage";
/// With its arithmetic, which a driver may leave out.
pub(crate) const SUBGROUPS: &str = "GL_KHR_shader_subgroup";
/// Unlike subgroups, it promises warps of 32 invocations that are always full.
pub(crate) const SHUFFLES: &str = "GL_NV_shader_thread_shuffle";
pub(crate) const PARALLEL_COMPILE: &str = "GL_ARB_parallel_shader_compile";

/// The extensions that we use, and what for. Each is a faster path beside a plain 4.3 one.
pub(crate) const FAST_PATHS: &[(&str, &str)] = &[
    (BUFFER_STORAGE, "persistently mapped transfers"),
    (SUBGROUPS, "sums across a workgroup"),
    (SHUFFLES, "stencils that read each pixel once, and sorts by ballots"),
    (PARALLEL_COMPILE, "new radii that compile in the background"),
];

#[derive(Clone, Debug)]
pub(crate) struct Device {
    pub software: bool,
    pub limits: Limits,
    /// Those of [`FAST_PATHS`] that may be used.
    pub extensions: Vec<&'static str>,
    pub tuning: Tuning,
}

impl Device {
    /// For questions about a pipeline that no real device bears on.
    pub const GUARANTEED: Self = Self {
        software: false,
        limits: Limits::GUARANTEED,
        extensions: Vec::new(),
        tuning: Tuning::HARDWARE,
    };

    /// The same, on which a filter is recorded as plain stencils, with one text for any radius.
    pub fn for_any_radius(mut self) -> Self {
        (self.tuning.fold_radius, self.tuning.most_uniform_weights) = (u32::MAX, 0);
        self
    }

    pub fn has(&self, extension: &str) -> bool {
        self.extensions.contains(&extension)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub texture_side: u32,
    /// Workgroups on one axis of a dispatch.
    pub groups: u32,
    pub shared_bytes: u32,
    pub storage_block_bytes: u64,
    /// What the offset of a bound storage range must be a multiple of.
    pub storage_alignment: u64,
}

impl Limits {
    /// The least that OpenGL 4.3 allows a driver.
    pub const GUARANTEED: Self = Self {
        texture_side: 16_384,
        groups: 65_535,
        shared_bytes: 32 << 10,
        storage_block_bytes: 16 << 20,
        storage_alignment: 256,
    };
}
