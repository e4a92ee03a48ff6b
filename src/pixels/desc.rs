//! An image without its pixels.

use std::fmt;

use super::{Alpha, Depth, Layout, Origin, Size};
use crate::error::{Result, ensure};

/// Describes an image: all that a plan needs to know of it.
///
/// ```
/// # use texelflow::*;
/// let desc = ImageDesc::new(Size::new(640, 480), Layout::Bgr, Depth::U8);
/// assert_eq!(desc.with_depth(Depth::F32).row_bytes(), 640 * 3 * 4);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ImageDesc {
    size: Size,
    layout: Layout,
    depth: Depth,
    alpha: Alpha,
    origin: Origin,
}

impl ImageDesc {
    /// A top-down image whose alpha, if the layout has one, is straight.
    pub const fn new(size: Size, layout: Layout, depth: Depth) -> Self {
        Self { size, layout, depth, alpha: Alpha::Straight, origin: Origin::TopLeft }
    }

    /// Width and height.
    pub const fn size(self) -> Size {
        self.size
    }

    /// The channels, in the order that they come down in by default.
    pub const fn layout(self) -> Layout {
        self.layout
    }

    /// The type of a sample.
    pub const fn depth(self) -> Depth {
        self.depth
    }

    /// What alpha means. It is `Ignored` for a layout without alpha.
    pub const fn alpha(self) -> Alpha {
        if self.layout.has_alpha() { self.alpha } else { Alpha::Ignored }
    }

    /// Which row comes first.
    pub const fn origin(self) -> Origin {
        self.origin
    }

    /// The same at another size.
    #[must_use]
    pub const fn with_size(self, size: Size) -> Self {
        Self { size, ..self }
    }

    /// The same with other channels. An alpha channel that this adds is straight.
    #[must_use]
    pub const fn with_layout(self, layout: Layout) -> Self {
        let alpha = if layout.has_alpha() { self.alpha } else { Alpha::Straight };
        Self { layout, alpha, ..self }
    }

    /// The same at another depth.
    #[must_use]
    pub const fn with_depth(self, depth: Depth) -> Self {
        Self { depth, ..self }
    }

    /// The same with another meaning of alpha, if the layout has alpha.
    #[must_use]
    pub const fn with_alpha(self, alpha: Alpha) -> Self {
        if self.layout.has_alpha() { Self { alpha, ..self } } else { self }
    }

    /// The same with its rows in another order.
    #[must_use]
    pub const fn with_origin(self, origin: Origin) -> Self {
        Self { origin, ..self }
    }

    pub(crate) fn checked(self) -> Result<Self> {
        let Self { size, layout, depth, .. } = self;
        ensure!(size.area() > 0, Argument, "an image of {size} has no pixels");
        ensure!(layout.channels() > 0, Argument, "data needs at least one band");
        let suits = layout.is_data() || depth.holds_colour();
        ensure!(suits, Argument, "{depth:?} samples are for data, and {layout:?} is colour");
        Ok(self)
    }

    pub(crate) const fn is_data(self) -> bool {
        self.layout.is_data()
    }

    /// The integer that stands for white. Floats and data have none.
    pub(crate) const fn full_scale(self) -> Option<u32> {
        if self.is_data() { None } else { self.depth.full_scale() }
    }

    /// The images that hold it, four bands to each. Colour is one.
    pub(crate) fn band_groups(self) -> impl Iterator<Item = Self> {
        let channels = self.layout.channels();
        (0..channels).step_by(4).map(move |first| match self.layout {
            Layout::Bands(_) => self.with_layout(Layout::Bands((channels - first).min(4) as u16)),
            _ => self,
        })
    }

    /// Colour of this size, at the nearest depth that colour can have.
    pub(crate) const fn to_colour(self, layout: Layout) -> Self {
        let depth = if self.depth.holds_colour() { self.depth } else { Depth::F32 };
        Self::new(self.size, layout, depth)
    }

    /// Fails unless its pixels can become those of `to`.
    pub(crate) fn check_conversion(self, to: Self) -> Result<()> {
        let is_like_colour = |desc: Self| !matches!(desc.layout, Layout::Bands(2 | 5..));
        let converts = match (self.is_data(), to.is_data()) {
            (true, true) => self.layout == to.layout,
            (true, false) if self.layout == Layout::Bands(2) => !to.layout.is_grey(),
            _ => is_like_colour(self) && is_like_colour(to),
        };
        ensure!(converts, Argument, "{} cannot become {}", self.layout, to.layout);
        Ok(())
    }

    /// The same as grey or as colour, keeping any alpha.
    pub(crate) const fn with_grey(self, grey: bool) -> Self {
        self.with_layout(self.layout.with_channels(grey, self.layout.has_alpha()))
    }

    /// The same with a straight alpha channel.
    pub(crate) const fn with_coverage(self) -> Self {
        let layout = self.layout.with_channels(self.layout.is_grey(), true);
        Self { layout, alpha: Alpha::Straight, ..self }
    }

    /// Whether any pixel can be less than opaque.
    pub(crate) const fn has_coverage(self) -> bool {
        !matches!(self.alpha(), Alpha::Ignored)
    }

    /// The size of one pixel in memory.
    pub const fn pixel_bytes(self) -> usize {
        self.layout.channels() * self.depth.bytes()
    }

    /// The size of one row in memory, without padding.
    pub const fn row_bytes(self) -> usize {
        self.size.width as usize * self.pixel_bytes()
    }
}

impl fmt::Display for ImageDesc {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {:?} {:?}", self.size, self.layout, self.depth)?;
        if self.layout.has_alpha() {
            write!(f, ", alpha {:?}", self.alpha)?;
        }
        if self.origin == Origin::BottomLeft {
            f.write_str(", bottom-up")?;
        }
        Ok(())
    }
}
