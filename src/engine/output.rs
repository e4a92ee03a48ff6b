//! What a plan is asked to write.

use crate::pixels::{Alpha, Depth, ImageDesc, Layout, Origin, Size};

/// Wishes for a pipeline's output. What is left open follows the input, as far as the
/// pipeline allows. An [`ImageDesc`] converts into one that fixes all but the size, which the
/// pipeline decides.
#[derive(Clone, Copy, Debug, Default)]
pub struct Output {
    pub(super) size: Option<Size>,
    layout: Option<Layout>,
    depth: Option<Depth>,
    alpha: Option<Alpha>,
    origin: Option<Origin>,
}

impl Output {
    /// The size to work at when there is no input. `in` is then opaque black.
    #[must_use]
    pub fn size(self, size: Size) -> Self {
        Self { size: Some(size), ..self }
    }

    /// The channels. Colour becomes its luma in grey, and is laid over white without alpha.
    #[must_use]
    pub fn layout(self, layout: Layout) -> Self {
        Self { layout: Some(layout), ..self }
    }

    /// The depth. Integers clamp and round to nearest; floats keep everything.
    #[must_use]
    pub fn depth(self, depth: Depth) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// What the alpha channel is to mean.
    #[must_use]
    pub fn alpha(self, alpha: Alpha) -> Self {
        Self { alpha: Some(alpha), ..self }
    }

    /// Which row is to come first. Unless given, the top one.
    #[must_use]
    pub fn origin(self, origin: Origin) -> Self {
        Self { origin: Some(origin), ..self }
    }

    /// The output for a pipeline whose result is `result`.
    pub(super) fn resolve(self, result: ImageDesc) -> ImageDesc {
        let desc = result
            .with_layout(self.layout.unwrap_or(result.layout()))
            .with_depth(self.depth.unwrap_or(result.depth()))
            .with_origin(self.origin.unwrap_or(Origin::TopLeft));
        self.alpha.map_or(desc, |alpha| desc.with_alpha(alpha))
    }
}

impl From<ImageDesc> for Output {
    fn from(desc: ImageDesc) -> Self {
        let output = Self::default().size(desc.size()).layout(desc.layout()).depth(desc.depth());
        output.alpha(desc.alpha()).origin(desc.origin())
    }
}
