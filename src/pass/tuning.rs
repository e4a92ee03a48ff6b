//! How work is cut up on each class of device. No op's maths depends on this.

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
    /// Pixels an invocation of a lone 2-D stencil makes, when its input has wide texels.
    pub wide_block: [u32; 2],
    /// The same when its input has at most four bytes a texel.
    pub narrow_block: [u32; 2],
    /// Invocations that stand side by side in a lone 2-D or vertical stencil.
    pub lanes_across: u32,
    /// Pixels an invocation of a lone 1-D stencil makes, along its line.
    pub line_run: u32,
    /// Pixels an invocation makes in each of several fused stencils.
    pub tile_run: u32,
    /// Pixels an invocation makes in a fused 2-D stencil.
    pub tile_block: [u32; 2],
    /// The height of a tile of fused stencils, halo included.
    pub tile_rows: u32,
    /// Stencils fuse while this many per cent of a tile's work is not halo.
    pub tile_use: u32,
    /// The most stencils in one kernel.
    pub tile_stencils: usize,
    /// The most taps of a stencil that are unrolled, over all the pixels of an invocation.
    pub unrolled_taps: u32,
    /// The driver ends a shader's loops after a fixed number of turns in all, as llvmpipe does.
    pub loops_are_capped: bool,
}

impl Tuning {
    pub const HARDWARE: Self = Self {
        fetch: true,
        wide_repeat: [1, 1],
        narrow_repeat: [2, 2],
        wide_block: [2, 4],
        narrow_block: [1, 8],
        lanes_across: 32,
        line_run: 8,
        tile_run: 8,
        tile_block: [1, 8],
        tile_rows: 32,
        tile_use: 55,
        tile_stencils: 4,
        unrolled_taps: 1100,
        loops_are_capped: false,
    };

    pub const SOFTWARE: Self = Self {
        fetch: false,
        narrow_repeat: [1, 1],
        wide_block: [1, 4],
        narrow_block: [1, 4],
        lanes_across: 64,
        tile_stencils: 2,
        unrolled_taps: 200,
        loops_are_capped: true,
        ..Self::HARDWARE
    };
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

    pub fn tuning(&self, software: bool) -> Result<Tuning> {
        let as_software = self.class.map_or(software, |class| class == Class::Software);
        let mut base = if as_software { Tuning::SOFTWARE } else { Tuning::HARDWARE };
        base.loops_are_capped = software;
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
