//! Ops that move pixels: cutting, padding, mirroring, turning and perspective.

use super::anchor::Anchor;
use super::declare::{Emit, Emitter, OnData, OptionalNumbers, choice, op};
use super::projection::Projection;
use super::sample::Mapping;
use crate::error::{Result, ensure, error};
use crate::ir::{Border, Code, Graph, ImageId, MOST_SIDE, glsl};
use crate::pixels::{Rect, Size};

op! {
    /// Keeps one rectangle, cut to the image.
    Crop("crop", changes_size) {
        /// What is kept.
        region: Rect = Rect::default();
    }
}

impl Emit for Crop {
    const DATA: OnData = OnData::Bands;

    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let size = graph.desc(input).size();
        let kept = self.region.cut_to(size);
        ensure!(kept.size().area() > 0, Pipeline, "the region holds no pixel of the {size} image");
        let to_input = Projection::shift(kept.x.into(), kept.y.into());
        Ok(rearrange(graph, input, kept.size(), to_input, Border::Clamp))
    }
}

op! {
    /// Puts the image on a larger canvas.
    ///
    /// A side that is not given stays as it is. With neither, the canvas is the smallest square.
    Pad("pad", changes_size) {
        /// The canvas's width, in pixels.
        width: Option<u32> = None => within(1, 1_000_000);
        /// The canvas's height, in pixels.
        height: Option<u32> = None => within(1, 1_000_000);
        /// Where the image sits. In the centre, an odd pixel goes to the right or the bottom.
        anchor: Anchor = Anchor::Center;
        /// The canvas's colour: grey, r,g,b or r,g,b,a. The image gains the channels it needs.
        color: Vec<f64> = vec![0.0] => colour();
    }
}

impl Emit for Pad {
    const DATA: OnData = OnData::Bands;

    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let from = graph.desc(input).size();
        let size = match (self.width, self.height) {
            (None, None) => Size::new(from.width.max(from.height), from.width.max(from.height)),
            (width, height) => sides_or(width, height, from),
        };
        let fits = size.width >= from.width && size.height >= from.height;
        let advice = "`resize fit=pad` shrinks it to fit";
        ensure!(fits, Pipeline, "the {from} image is larger than a canvas of {size}; {advice}");
        let offset = self.anchor.place(from, size, [0, 0]);
        let code = Code::new(glsl!("sample/shift.glsl")).vector("offset", offset);
        let reach = Projection::shift((-offset[0]).into(), (-offset[1]).into()).reach(size, 0.0);
        let mapping = Mapping { code, size, reach, is_whole: true };
        mapping.sample(graph, input, Border::Clamp, Some(&self.color))
    }
}

choice! {
    /// The coordinate that [`Flip`] reverses.
    Axis {
        /// Left and right change places.
        X = "x",
        /// Top and bottom change places.
        Y = "y",
    }
}

op! {
    /// A mirror image.
    ///
    /// `axis=x` is `cv2.flip` with code 1, which OpenCV calls flipping around the y axis.
    Flip("flip", keeps_size) {
        /// `x` swaps left and right, and `y` top and bottom.
        axis: Axis = Axis::X;
    }
}

impl Emit for Flip {
    const DATA: OnData = OnData::Bands;

    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let sign = if self.axis == Axis::X { -1.0 } else { 1.0 };
        let size = graph.desc(input).size();
        let to_input = Projection::about_centres([[sign, 0.0], [0.0, -sign]], size, size);
        Ok(rearrange(graph, input, size, to_input, Border::Clamp))
    }
}

op! {
    /// Turns the image clockwise, on a canvas that holds all of it.
    ///
    /// Quarter turns are exact. Other angles are bilinear, with colour weighted by alpha, and
    /// `border` or `color` fills the corners: `zero` leaves them empty. The angle of
    /// `cv2.getRotationMatrix2D` runs the other way.
    Rotate("rotate", changes_size) {
        /// The angle.
        degrees: f64 = 90.0 => within(-36_000, 36_000);
        /// What lies beyond the edge.
        border: Border = Border::Clamp;
        /// A colour to lie beyond the edge instead: grey, r,g,b or r,g,b,a.
        color: OptionalNumbers = None => colour();
    }
}

impl Emit for Rotate {
    const DATA: OnData = OnData::Bands;

    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let is_exact = self.degrees % 90.0 == 0.0;
        let (sin, cos) = self.degrees.to_radians().sin_cos();
        let [sin, cos] = [sin, cos].map(|it| if is_exact { it.round() } else { it });
        let from = graph.desc(input).size();
        let span = |x: f64, y: f64| f64::from(from.width) * x + f64::from(from.height) * y;
        // Rounding must not add a row to a side that is whole.
        let sides = [span(cos.abs(), sin.abs()), span(sin.abs(), cos.abs())];
        let size = canvas(sides.map(|side| (side - 1e-6).ceil()))?;
        let to_input = Projection::about_centres([[cos, sin], [-sin, cos]], size, from);
        if is_exact {
            return Ok(rearrange(graph, input, size, to_input, Border::Clamp));
        }
        to_input.mapping(size).sample(graph, input, self.border, self.color.as_deref())
    }
}

op! {
    /// A perspective or affine transform: bilinear, with colour weighted by alpha.
    ///
    /// It is `cv2.warpPerspective` or `cv2.warpAffine`, so the centre of the top left pixel is
    /// (0, 0). OpenCV's default border is `zero`.
    Warp("warp", keeps_size) {
        /// 3x3 or 2x3, by rows. It maps a place in the input to its place in the output.
        matrix: Vec<f64> = Vec::new() => counting(6..=9);
        /// What lies beyond the edge.
        border: Border = Border::Clamp;
        /// A colour to lie beyond the edge instead: grey, r,g,b or r,g,b,a.
        color: OptionalNumbers = None => colour();
        /// The result's width, unless it is the input's.
        width: Option<u32> = None => within(1, 1_000_000);
        /// The result's height, unless it is the input's.
        height: Option<u32> = None => within(1, 1_000_000);
    }
}

impl Emit for Warp {
    const DATA: OnData = OnData::Bands;

    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let count = self.matrix.len();
        ensure!(count == 6 || count == 9, Pipeline, "`matrix` takes 9 or 6 numbers, not {count}");
        let mut matrix = [[0.0, 0.0, 1.0]; 3];
        matrix.as_flattened_mut()[..count].copy_from_slice(&self.matrix);
        let to_input = Projection(matrix).inverse().ok_or_else(|| {
            error!(Pipeline, "`matrix` has no inverse: it flattens the image to a line or a point")
        })?;
        let size = sides_or(self.width, self.height, graph.desc(input).size());
        to_input.mapping(size).sample(graph, input, self.border, self.color.as_deref())
    }
}

op! {
    /// Stretches a quadrilateral, such as a photographed page, to fill the result.
    ///
    /// It is `cv2.getPerspectiveTransform` to the corner pixels, and then `warp`. Without a size,
    /// the result follows the longer of each two opposite sides. One side alone keeps that shape.
    Rectify("rectify", changes_size) {
        /// x,y of each corner, clockwise from the top left. Unless given, the image's own.
        corners: OptionalNumbers = None => counting(8..=8).within(-1e7, 1e7);
        /// The result's width, in pixels.
        width: Option<u32> = None => within(1, 1_000_000);
        /// The result's height, in pixels.
        height: Option<u32> = None => within(1, 1_000_000);
        /// What lies beyond the edge.
        border: Border = Border::Clamp;
        /// A colour to lie beyond the edge instead: grey, r,g,b or r,g,b,a.
        color: OptionalNumbers = None => colour();
    }
}

impl Emit for Rectify {
    const DATA: OnData = OnData::Bands;

    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let [right, bottom] =
            Rect::from(graph.desc(input).size()).last().map(|it| it.max(1).into());
        let own = [0.0, 0.0, right, 0.0, right, bottom, 0.0, bottom];
        let numbers = self.corners.as_deref().unwrap_or(&own);
        let corners @ [a, b, c, d] = [0, 2, 4, 6].map(|at| [numbers[at], numbers[at + 1]]);
        let pixels = |[x, y]: [f64; 2], [u, v]: [f64; 2]| (x - u).hypot(y - v) + 1.0;
        let (across, down) = (pixels(a, b).max(pixels(d, c)), pixels(a, d).max(pixels(b, c)));
        let sides = match (self.width.map(f64::from), self.height.map(f64::from)) {
            (Some(width), height) => [width, height.unwrap_or(down * width / across)],
            (None, Some(height)) => [across * height / down, height],
            (None, None) => [across, down],
        };
        let size = canvas(sides.map(f64::round))?;
        let to_input = Projection::onto_corners(size, corners)?;
        to_input.mapping(size).sample(graph, input, self.border, self.color.as_deref())
    }
}

fn sides_or(width: Option<u32>, height: Option<u32>, usual: Size) -> Size {
    Size::new(width.unwrap_or(usual.width), height.unwrap_or(usual.height))
}

/// The size of a new image, from whole numbers. No side is less than 1.
pub(super) fn canvas(sides: [f64; 2]) -> Result<Size> {
    let [width, height] = sides.map(|side| side.max(1.0));
    let fits = width.max(height) <= MOST_SIDE.into();
    ensure!(fits, Limit, "{width}x{height} is more than {MOST_SIDE} pixels a side");
    Ok(Size::new(width as u32, height as u32))
}

/// What `rect` shows of an image, with `zero` beyond its edge.
pub(super) fn window(graph: &mut Graph, input: ImageId, rect: Rect) -> ImageId {
    rearrange(
        graph,
        input,
        rect.size(),
        Projection::shift(rect.x.into(), rect.y.into()),
        Border::Zero,
    )
}

/// Records a map of whole pixels. For one that stays inside, a clamp is the cheapest border.
fn rearrange(
    graph: &mut Graph,
    input: ImageId,
    size: Size,
    to_input: Projection,
    border: Border,
) -> ImageId {
    let column = |index: usize| [to_input.0[0][index], to_input.0[1][index]];
    let code = Code::new(glsl!("ops/rearrange.glsl"))
        .streaming()
        .vector("across", column(0))
        .vector("down", column(1))
        .vector("corner", column(2));
    let desc = graph.desc(input).with_size(size);
    graph.gather(Some(input), desc, to_input.reach(size, 0.0), border, code)
}
