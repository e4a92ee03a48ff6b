//! Sizes and rectangles, in pixels from the top left.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result, error};

/// A width and a height. As text it is `1920x1080`.
///
/// ```
/// # use texelflow::*;
/// assert_eq!("640x480".parse::<Size>()?, Size::new(640, 480));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Size {
    /// Pixels in a row.
    pub width: u32,
    /// Rows.
    pub height: u32,
}

impl Size {
    /// A size of `width` by `height`.
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    /// The number of pixels.
    pub const fn area(self) -> u64 {
        self.width as u64 * self.height as u64
    }

    /// Where `resize fit=pad` puts an image of this size on `canvas`, if it may enlarge it.
    ///
    /// The scale of each axis is the rectangle's side over the image's, and the offset its corner.
    ///
    /// ```
    /// use texelflow::{Rect, Size};
    ///
    /// let inside = Size::new(1920, 1080).letterbox(Size::new(640, 640));
    /// assert_eq!(inside, Rect::new(0, 140, 640, 360));
    /// ```
    pub fn letterbox(self, canvas: Size) -> Rect {
        let axes = [(self.width, canvas.width), (self.height, canvas.height)];
        let [across, down] = axes.map(|(side, room)| f64::from(room) / f64::from(side));
        let [(x, width), (y, height)] = axes.map(|(side, room)| {
            let side = (f64::from(side) * across.min(down)).round_ties_even().max(1.0) as u32;
            ((room.saturating_sub(side) / 2) as i32, side)
        });
        Rect::new(x, y, width, height)
    }

    /// How many cells of size `cell` cover this size.
    pub(crate) const fn div_ceil(self, cell: Size) -> Self {
        Self::new(self.width.div_ceil(cell.width), self.height.div_ceil(cell.height))
    }

    /// This size with `margin` added on every side.
    pub(crate) const fn grown(self, margin: Size) -> Self {
        Self::new(self.width + 2 * margin.width, self.height + 2 * margin.height)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.split_once(['x', 'X'])
            .and_then(|(width, height)| Some(Self::new(width.parse().ok()?, height.parse().ok()?)))
            .filter(|size| size.area() > 0)
            .ok_or_else(|| error!(Argument, "`{text}` is not a size such as 1920x1080"))
    }
}

/// A rectangle. It may reach outside an image.
///
/// ```
/// # use texelflow::*;
/// let face = Rect::new(500, 100, 220, 150);
/// let covered = Pipeline::new().then(ops::Mosaic::default().region(&[face]));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The leftmost column.
    pub x: i32,
    /// The top row.
    pub y: i32,
    /// Pixels in a row.
    pub width: u32,
    /// Rows.
    pub height: u32,
}

impl Rect {
    /// The rectangle whose top left pixel is (`x`, `y`).
    pub const fn new(x: i32, y: i32, width: u32, height: u32) -> Self {
        Self { x, y, width, height }
    }

    /// Its width and height.
    pub const fn size(self) -> Size {
        Size::new(self.width, self.height)
    }

    /// The column and the row of the bottom right pixel.
    pub(crate) const fn last(self) -> [i32; 2] {
        [self.x + self.width as i32 - 1, self.y + self.height as i32 - 1]
    }

    /// The columns and the rows of its first pixel and its last, as `tf_window` holds them.
    pub(crate) const fn ends(self) -> [i32; 4] {
        [self.x, self.y, self.last()[0], self.last()[1]]
    }

    /// The four points at which its edges meet.
    pub(crate) fn corners(self) -> [[f64; 2]; 4] {
        let [left, top] = [self.x, self.y].map(f64::from);
        let [right, bottom] = self.last().map(|last| f64::from(last) + 1.0);
        [[left, top], [right, top], [left, bottom], [right, bottom]]
    }

    /// The least rectangle that holds both.
    pub(crate) fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let [right, bottom] = [0, 1].map(|axis| self.last()[axis].max(other.last()[axis]));
        Self::new(x, y, right.abs_diff(x) + 1, bottom.abs_diff(y) + 1)
    }

    /// The part that lies inside an image, which may be empty.
    pub(crate) fn cut_to(self, image: Size) -> Self {
        let cut = |start: i32, length: u32, limit: u32| {
            let [start, end] = [i64::from(start), i64::from(start) + i64::from(length)]
                .map(|edge| edge.clamp(0, limit.into()));
            (start as i32, (end - start) as u32)
        };
        let (x, width) = cut(self.x, self.width, image.width);
        let (y, height) = cut(self.y, self.height, image.height);
        Self { x, y, width, height }
    }
}

impl From<Size> for Rect {
    fn from(size: Size) -> Self {
        Self::new(0, 0, size.width, size.height)
    }
}
