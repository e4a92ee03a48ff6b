//! Another size.

mod passes;
mod taps;

use super::declare::{Emit, Emitter, OnData, OptionalImageName, OptionalNumbers, choice, op};
use super::geometry;
use super::paint::paint;
use crate::error::{Result, ensure, error};
use crate::ir::ImageId;
use crate::pixels::{Alpha, Size};
use passes::Canvas;
use taps::Line;

choice! {
    /// What [`Resize`] does when the new size has another shape.
    Fit {
        /// Exactly that size, distorted.
        Stretch = "stretch",
        /// The largest size of the image's own shape that fits inside it.
        Inside = "inside",
        /// Exactly that size, with what sticks out cut off equally on both sides.
        Cover = "cover",
        /// Exactly that size: fitted inside it, and centred on `color`. This is a letterbox.
        Pad = "pad",
    }
}

choice! {
    /// How [`Resize`] weights the pixels that it reads.
    ResizeFilter {
        /// A sinc of three lobes, the sharpest.
        Lanczos = "lanczos",
        /// Catmull-Rom.
        Cubic = "cubic",
        /// A triangle.
        Linear = "linear",
        /// The plain mean of the pixels whose centres the new one covers.
        Area = "area",
        /// The pixel under the new one's centre.
        Nearest = "nearest",
    }
}

op! {
    /// Scales the image, with colour weighted by alpha.
    ///
    /// Give `width`, `height` or both, or else `scale` or `like`. One side alone keeps the aspect.
    ///
    /// It is Pillow's `Image.resize`, with `area` as `BOX`. Unlike `cv2.resize`, whose default is
    /// linear, every filter but `nearest` widens when it shrinks, so that nothing aliases, and
    /// taps beyond the edge are dropped.
    ///
    /// `fit=pad` scales both sides by the smaller factor and rounds them, halves to even. The
    /// offset is half of the room that is left, rounded down. Rust has that as `Size::letterbox`.
    Resize("resize", changes_size) {
        /// The new width, in pixels.
        width: Option<u32> = None => within(1, 1_000_000);
        /// The new height, in pixels.
        height: Option<u32> = None => within(1, 1_000_000);
        /// A factor for both sides.
        scale: Option<f64> = None => within(0.0001, 1000);
        /// An input or an earlier result whose size to take.
        like: OptionalImageName = None;
        /// For a size of another shape: distort, shrink to fit inside it, cut to cover it, or pad.
        fit: Fit = Fit::Stretch;
        /// Whether an image may grow.
        enlarge: bool = true;
        /// How pixels are weighted.
        filter: ResizeFilter = ResizeFilter::Lanczos;
        /// What `fit=pad` pads with: grey, r,g,b or r,g,b,a. Unless given, black.
        color: OptionalNumbers = None => colour();
    }
}

impl Resize {
    /// The size that is asked for, not yet rounded.
    fn wanted(&self, graph: &Emitter, [width, height]: [f64; 2]) -> Result<[f64; 2]> {
        let sides = (self.width.map(f64::from), self.height.map(f64::from));
        let ways = [sides != (None, None), self.scale.is_some(), self.like.is_some()];
        let is_clear = ways.into_iter().filter(|&given| given).count() <= 1;
        ensure!(is_clear, Pipeline, "give only one of `scale`, `like`, and `width` or `height`");
        Ok(match (sides, self.scale, &self.like) {
            ((Some(across), Some(down)), ..) => [across, down],
            ((Some(across), None), ..) => [across, height * across / width],
            ((None, Some(down)), ..) => [width * down / height, down],
            (_, Some(scale), _) => [width * scale, height * scale],
            (.., Some(like)) => sides_of(graph.desc(graph.named(&like.0)?).size()),
            _ => return Err(error!(Pipeline, "give `width`, `height`, `scale` or `like`")),
        })
    }
}

impl Emit for Resize {
    const DATA: OnData = OnData::Bands;

    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let from = sides_of(graph.desc(input).size());
        let wanted = self.wanted(graph, from)?;
        let [x, y] = [0, 1].map(|axis| wanted[axis] / from[axis]);
        let factors = match self.fit {
            Fit::Stretch => [x, y],
            Fit::Inside | Fit::Pad => [x.min(y); 2],
            Fit::Cover => [x.max(y); 2],
        };
        let most = if self.enlarge { f64::INFINITY } else { 1.0 };
        let whole = [0, 1].map(|axis| from[axis] * factors[axis].min(most));
        let kept = [0, 1].map(|axis| whole[axis].min(wanted[axis]));
        let size = geometry::canvas(kept.map(f64::round_ties_even))?;

        let line = |axis: usize, to| {
            // Rounding alone must cut nothing: it would break ties between pixels another way.
            let is_cut = whole[axis] - kept[axis] > 1e-6;
            let share = if is_cut { kept[axis] / whole[axis] } else { 1.0 };
            Line { axis, from: from[axis], used: from[axis] * share, to }
        };
        let lines = [line(0, size.width), line(1, size.height)];
        let is_padded = self.fit == Fit::Pad;
        ensure!(is_padded || self.color.is_none(), Pipeline, "`color` is only for `fit=pad`");
        let (mut image, mut canvas) = (input, Canvas { size, fill: [0.0; 4] });
        if is_padded {
            let (desc, color) = (graph.desc(input), self.color.as_deref().unwrap_or(&[0.0]));
            let (roomy, fill) = paint(graph, desc, color)?;
            canvas = Canvas { size: geometry::canvas(wanted.map(f64::round_ties_even))?, fill };
            image = if roomy == desc { input } else { graph.converted(input, roomy) };
        }

        let desc = graph.desc(image);
        let copies = self.filter == ResizeFilter::Nearest || lines.iter().all(Line::is_unchanged);
        let alpha = if copies { desc.alpha() } else { Alpha::Premultiplied };
        if desc.has_coverage() && alpha == Alpha::Premultiplied {
            let [r, g, b, a] = canvas.fill;
            canvas.fill = [r * a, g * a, b * a, a];
        }
        let weighted = graph.with_alpha(image, alpha);
        let result = passes::resample(graph, weighted, lines, self.filter, canvas)?;
        Ok(graph.with_alpha(result, desc.alpha()))
    }
}

fn sides_of(size: Size) -> [f64; 2] {
    [size.width, size.height].map(f64::from)
}
