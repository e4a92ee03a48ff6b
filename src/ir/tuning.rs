//! How work is cut up on each class of device. No op's maths depends on this.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::error::{Result, ensure, error};

/// Shapes are `[columns, rows]`. The benchmark's `sweep` measures the alternatives.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tuning {
    /// Read with `texelFetch`, not `imageLoad`.
    pub fetch: bool,
    /// Pixels an invocation of a per-pixel kernel makes, when an end has wide texels.
    pub wide_repeat: [u32; 2],
    /// The same when both ends have at most four bytes a texel.
    pub narrow_repeat: [u32; 2],
    /// The same when they go into a frame by way of a tile.
    pub frame_repeat: [u32; 2],
    /// The most bytes that a kernel moves at once to or from a frame in a buffer: 4, 8 or 16.
    pub vector_bytes: u32,
    /// Up to this radius, a stencil reads a frame where it lies, and not from a copy in a texture.
    pub frame_radius: u32,
    /// Up to this radius, or twice it for a separable filter, a stencil from a frame to a
    /// frame runs on bundles in registers.
    pub bundle_radius: u32,
    /// The bundles, one below another, that an invocation of such a stencil makes.
    pub bundle_rows: u32,
    /// Invocations one above another in a per-pixel kernel: a power of two, up to 16.
    pub pixel_lanes_down: u32,
    /// Pixels an invocation of a lone 2-D stencil makes, when its input has wide texels.
    pub wide_block: [u32; 2],
    /// The same when its input has at most four bytes a texel.
    pub narrow_block: [u32; 2],
    /// In place of `wide_block`, where invocations can share their inputs by shuffles.
    pub wide_shuffled_block: [u32; 2],
    /// Invocations side by side in a lone stencil whose blocks are columns.
    pub lanes_across: u32,
    /// Invocations one above another in a lone stencil whose blocks are rows.
    pub lanes_down: u32,
    /// Pixels an invocation makes along a line, in a lone stencil that is 1-D or not unrolled.
    pub line_run: u32,
    /// Stencils fuse into the first of these that suits them.
    pub tiles: Cow<'static, [TileShape]>,
    /// The most reads in one submission to a GPU that has not shown itself fast.
    pub band_reads: u64,
    /// Whether the device is timed before a dispatch is first cut into bands.
    pub proves_speed: bool,
    /// Fused tiles read their rims again and again. Past so many bytes for a pixel of the result,
    /// that costs more than a second pass.
    pub fused_read_bytes: u32,
    /// To start and end a pass takes as long as such reads of so many bytes, which small images feel.
    pub pass_bytes: u64,
    /// Work that would take more memory than this goes through the image in pieces. On hardware it
    /// follows the free memory.
    pub untiled_bytes: u64,
    /// The side of such a piece.
    pub image_tile_side: u32,
    /// The most taps of a stencil that are unrolled, over all the pixels of an invocation.
    pub unrolled_taps: u32,
    /// Up to this radius, a separable filter is two stencils, and does not work on blocks.
    pub fold_radius: u32,
    /// Up to so many, a filter's weights are plain uniforms, for which a run binds no buffer.
    /// More would leave a kernel few uniforms for the stages that could fuse with it.
    pub most_uniform_weights: usize,
    /// Words of candidates that an invocation of a median keeps, over all its pixels.
    pub median_words: u32,
    /// Workgroups that carry a frame up the bus, beside other work.
    pub groups_up: u32,
    /// The same down the bus. Writes wait for no answer, and more would hold up the reads.
    pub groups_down: u32,
    /// Items an invocation takes in a kernel on buffers. Odd, so that neighbours' items lie in
    /// different banks of shared memory; at most 15, for 8-byte items to fit there.
    pub item_run: u32,
    /// The same in a sort that ranks by ballots. Longer tiles write longer runs of each digit.
    pub ballot_run: u32,
    /// Whether a resize, and pixels on their way into a frame, go through shared memory.
    pub shared_memory_is_fast: bool,
    /// The largest radix of an FFT pass that reads across rows, from 16 to 4096. A larger one
    /// saves passes, but reads shorter pieces of each row.
    pub fft_strided_radix: u32,
    /// Whether a plan runs a new radius in a general kernel, until its own has compiled.
    pub has_general_kernels: bool,
    /// The driver ends a shader's loops after a fixed number of turns in all, as llvmpipe does.
    pub loops_are_capped: bool,
    /// The context makes a read beyond a buffer harmless.
    pub is_robust: bool,
}

/// How a workgroup shares a tile of fused stencils.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TileShape {
    /// Its shared memory. Past 24 KiB, NVIDIA's cards run half as many workgroups at once.
    pub kib: u32,
    /// The tile's height, halo included.
    pub rows: u32,
    /// It suits stencils up to this radius.
    pub radius: u32,
    /// It suits up to this many stencils.
    pub stencils: usize,
}

const fn tile(kib: u32, rows: u32, radius: u32, stencils: usize) -> TileShape {
    TileShape { kib, rows, radius, stencils }
}

impl Tuning {
    pub const HARDWARE: Self = Self {
        fetch: true,
        wide_repeat: [1, 1],
        narrow_repeat: [2, 2],
        frame_repeat: [2, 4],
        vector_bytes: 16,
        frame_radius: 2,
        bundle_radius: 1,
        bundle_rows: 2,
        pixel_lanes_down: 8,
        wide_block: [8, 1],
        narrow_block: [1, 6],
        wide_shuffled_block: [4, 1],
        lanes_across: 32,
        lanes_down: 32,
        line_run: 12,
        tiles: Cow::Borrowed(&[
            tile(24, 12, 4, 2),
            tile(24, 8, 18, 2),
            tile(24, 6, 32, 2),
            tile(16, 16, 2, 4),
            tile(24, 16, 10, 4),
            tile(24, 24, 9, 4),
            tile(24, 12, 16, 3),
        ]),
        band_reads: 1_000_000_000,
        proves_speed: true,
        fused_read_bytes: 150,
        pass_bytes: 80 << 20,
        untiled_bytes: 1 << 30,
        image_tile_side: 4096,
        unrolled_taps: 400,
        fold_radius: 48,
        most_uniform_weights: 32,
        median_words: 24,
        groups_up: 16,
        groups_down: 2,
        item_run: 11,
        ballot_run: 21,
        shared_memory_is_fast: true,
        fft_strided_radix: 1024,
        has_general_kernels: true,
        loops_are_capped: false,
        is_robust: false,
    };

    pub const SOFTWARE: Self = Self {
        fetch: false,
        wide_repeat: [1, 1],
        narrow_repeat: [1, 1],
        frame_repeat: [1, 1],
        vector_bytes: 4,
        frame_radius: 2,
        bundle_radius: 1,
        bundle_rows: 2,
        pixel_lanes_down: 1,
        wide_block: [1, 4],
        narrow_block: [1, 4],
        wide_shuffled_block: [4, 1],
        lanes_across: 64,
        lanes_down: 32,
        line_run: 8,
        // On a CPU, `barrier()` costs more than a further pass.
        tiles: Cow::Borrowed(&[]),
        // No watchdog times a CPU.
        band_reads: u64::MAX,
        proves_speed: false,
        fused_read_bytes: 150,
        pass_bytes: 80 << 20,
        untiled_bytes: 64 << 20,
        image_tile_side: 1024,
        unrolled_taps: 200,
        fold_radius: 12,
        most_uniform_weights: 32,
        median_words: 24,
        groups_up: 64,
        groups_down: 64,
        item_run: 7,
        ballot_run: 7,
        shared_memory_is_fast: false,
        fft_strided_radix: 1024,
        has_general_kernels: false,
        loops_are_capped: true,
        is_robust: false,
    };

    /// Work takes a quarter of the free memory, since a batch has up to four contexts, and drivers
    /// may promise more than they have. A tile leaves room in that for four float images.
    fn fit_into(&mut self, free_bytes: u64) {
        self.untiled_bytes = (free_bytes / 4).max(Self::SOFTWARE.untiled_bytes);
        let side = 1 << (self.untiled_bytes / (4 * 16)).isqrt().ilog2();
        self.image_tile_side = self.image_tile_side.min(side);
    }
}

/// Departures from what the device would get, for tests and for tuning: a JSON object with
/// `"baseline": true` for OpenGL 4.3's features and limits alone, `"class": "hardware"` or
/// `"software"`, and any fields of [`Tuning`].
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Overrides {
    pub baseline: bool,
    class: Option<Class>,
    #[serde(flatten)]
    fields: Map<String, Value>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Class {
    Hardware,
    Software,
}

impl Overrides {
    pub fn parse(json: &str) -> Result<Self> {
        serde_json::from_str(json).map_err(invalid)
    }

    pub fn tuning(
        &self,
        software: bool,
        is_robust: bool,
        free_bytes: Option<u64>,
    ) -> Result<Tuning> {
        let as_software = self.class.map_or(software, |class| class == Class::Software);
        let mut base = if as_software { Tuning::SOFTWARE } else { Tuning::HARDWARE };
        (base.loops_are_capped, base.is_robust) = (software, is_robust && !self.baseline);
        if let Some(free_bytes) = free_bytes.filter(|_| !as_software) {
            base.fit_into(free_bytes);
        }
        let mut merged = serde_json::to_value(base).map_err(invalid)?;
        for (name, value) in &self.fields {
            let zero = |number: &Value| number.as_u64() == Some(0);
            let has_zero = zero(value) || value.as_array().is_some_and(|all| all.iter().any(zero));
            ensure!(!has_zero, Argument, "invalid tuning: `{name}` must not be zero");
            merged[name] = value.clone();
        }
        serde_json::from_value(merged).map_err(invalid)
    }
}

fn invalid(cause: serde_json::Error) -> crate::Error {
    error!(Argument, "invalid tuning: {cause}")
}
