//! Lays the frames of an animated PNG on one another.

use png::{BlendOp, DisposeOp, FrameControl};

use crate::io::samples::{store_floats, to_floats};
use crate::pixels::{Alpha, Pixels, Rect};

/// What the next frame is drawn on.
pub(super) struct Canvas(Pixels);

impl Canvas {
    pub(super) fn new(cleared: Pixels) -> Self {
        Self(cleared)
    }

    /// Gives the picture that is shown. The decoder has checked that the frame lies inside.
    pub(super) fn draw(&mut self, pixels: &Pixels, frame: &FrameControl) -> Pixels {
        let (desc, FrameControl { x_offset, y_offset, width, height, .. }) =
            (pixels.desc(), *frame);
        let place = Rect { x: x_offset as i32, y: y_offset as i32, width, height };
        let mut shown = self.0.clone();
        for (below, row) in shown.rows_of_mut(place).zip(pixels.rows()) {
            if frame.blend_op == BlendOp::Source || desc.alpha() == Alpha::Ignored {
                below.copy_from_slice(row);
                continue;
            }
            let (mut values, channels) = (to_floats(below, desc.depth()), desc.layout().channels());
            let above = to_floats(row, desc.depth());
            values
                .chunks_mut(channels)
                .zip(above.chunks(channels))
                .for_each(|(to, from)| lay_over(from, to));
            store_floats(&values, desc.depth(), below);
        }
        if frame.dispose_op != DisposeOp::Previous {
            self.0 = shown.clone();
        }
        if frame.dispose_op == DisposeOp::Background {
            self.0.rows_of_mut(place).for_each(|row| row.fill(0));
        }
        shown
    }
}

/// The last channel is straight alpha.
fn lay_over(above: &[f32], below: &mut [f32]) {
    let ([colour @ .., cover], [result @ .., alpha]) = (above, below) else { return };
    *alpha = cover + *alpha * (1.0 - cover);
    let share = if *cover > 0.0 { cover / *alpha } else { 0.0 };
    result.iter_mut().zip(colour).for_each(|(below, above)| *below += (above - *below) * share);
}
