//! Where one image sits on another.

use super::declare::choice;
use crate::pixels::Size;

choice! {
    /// Where [`Blend`](super::Blend) and [`Pad`](super::Pad) put an image on one of another size.
    Anchor {
        /// In the top left corner.
        TopLeft = "top-left",
        /// In the top right corner.
        TopRight = "top-right",
        /// In the bottom left corner.
        BottomLeft = "bottom-left",
        /// In the bottom right corner.
        BottomRight = "bottom-right",
        /// In the middle.
        Center = "center",
    }
}

impl Anchor {
    /// The top left corner of `image` on `base`, when it is moved inward by x and y.
    pub(super) fn place(self, image: Size, base: Size, [x, y]: [i32; 2]) -> [i32; 2] {
        let spare_x = base.width as i32 - image.width as i32;
        let spare_y = base.height as i32 - image.height as i32;
        match self {
            Self::TopLeft => [x, y],
            Self::TopRight => [spare_x - x, y],
            Self::BottomLeft => [x, spare_y - y],
            Self::BottomRight => [spare_x - x, spare_y - y],
            Self::Center => [spare_x.div_euclid(2) + x, spare_y.div_euclid(2) + y],
        }
    }
}
