//! Ops that move pixels: cutting, mirroring, turning and perspective.

use super::declare::{Emit, Emitter, OnData, choice, op};
use crate::error::{Result, ensure};
use crate::ir::{Border, Code, Graph, ImageId, MOST_SIDE, Reach, glsl};
use crate::pixels::{Alpha, Rect, Size};

/// By rows. It maps pixel centres, with the top left one at (0, 0).
type Matrix = [[f64; 3]; 3];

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
        Ok(window(graph, input, kept))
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
        let to_input = about_centres([[sign, 0.0], [0.0, -sign]], size, size);
        Ok(rearrange(graph, input, size, to_input))
    }
}

op! {
    /// Turns the image clockwise, on a canvas that holds all of it.
    ///
    /// Quarter turns are exact. Other angles are bilinear, with colour weighted by alpha, and
    /// `border` fills the corners: `zero` leaves them empty. The angle of
    /// `cv2.getRotationMatrix2D` runs the other way.
    Rotate("rotate", changes_size) {
        /// The angle.
        degrees: f64 = 90.0 => within(-36_000, 36_000);
        /// What lies beyond the edge.
        border: Border = Border::Clamp;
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
        let to_input = about_centres([[cos, sin], [-sin, cos]], size, from);
        Ok(if is_exact {
            rearrange(graph, input, size, to_input)
        } else {
            interpolate(graph, input, size, to_input, self.border)
        })
    }
}

op! {
    /// A perspective or affine transform: bilinear, with colour weighted by alpha.
    ///
    /// It is `cv2.warpPerspective` or `cv2.warpAffine` at the input's size, so the centre of the
    /// top left pixel is (0, 0). OpenCV's default border is `zero`.
    Warp("warp", keeps_size) {
        /// 3x3 or 2x3, by rows. It maps a place in the input to its place in the output.
        matrix: Vec<f64> = Vec::new() => counting(6..=9);
        /// What lies beyond the edge.
        border: Border = Border::Clamp;
    }
}

impl Emit for Warp {
    const DATA: OnData = OnData::Bands;

    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let count = self.matrix.len();
        ensure!(count == 6 || count == 9, Pipeline, "`matrix` takes 9 or 6 numbers, not {count}");
        let mut matrix = [[0.0, 0.0, 1.0]; 3];
        matrix.as_flattened_mut()[..count].copy_from_slice(&self.matrix);
        let size = graph.desc(input).size();
        Ok(interpolate(graph, input, size, inverse(matrix)?, self.border))
    }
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
    let to_input = [[1.0, 0.0, rect.x.into()], [0.0, 1.0, rect.y.into()], [0.0, 0.0, 1.0]];
    rearrange(graph, input, rect.size(), to_input)
}

/// Records a map of whole pixels.
fn rearrange(graph: &mut Graph, input: ImageId, size: Size, to_input: Matrix) -> ImageId {
    let column = |index: usize| [to_input[0][index], to_input[1][index]];
    let code = Code::new(glsl!("ops/rearrange.glsl"))
        .streaming()
        .vector("across", column(0))
        .vector("down", column(1))
        .vector("corner", column(2));
    let desc = graph.desc(input).with_size(size);
    graph.gather(Some(input), desc, reach(to_input, size, 0.0), Border::Zero, code)
}

fn interpolate(
    graph: &mut Emitter,
    input: ImageId,
    size: Size,
    to_input: Matrix,
    border: Border,
) -> ImageId {
    let by_columns = (0..9).map(|at| to_input[at % 3][at / 3]);
    let code = Code::new(glsl!("ops/warp.glsl")).vector("to_input", by_columns);
    graph.under_alpha(Alpha::Premultiplied, input, |graph, image| {
        let desc = graph.desc(image).with_size(size);
        graph.gather(Some(image), desc, reach(to_input, size, 2.0), border, code)
    })
}

fn reach(to_input: Matrix, output: Size, margin: f64) -> Reach {
    // A reach counts from the corner of the first pixel, not from its centre.
    let [x, y, w] = to_input.map(|[a, b, c]| [a, b, c - 0.5 * (a + b)]);
    let [x, y] = [x, y].map(|row| [0, 1, 2].map(|at| row[at] + 0.5 * w[at]));
    let depths = Rect::from(output).corners().map(|[x, y]| w[0] * x + w[1] * y + w[2]);
    match [x, y, w] {
        [[x, 0.0, left], [0.0, y, top], [0.0, 0.0, 1.0]] => {
            Reach::Near { scale: [x, y], offset: [left, top], margin: [margin; 2] }
        }
        matrix if depths.iter().all(|depth| depth * depths[0] > 0.0) => {
            Reach::Projected { matrix, margin }
        }
        _ => Reach::Anywhere,
    }
}

/// The map with this linear part that takes the centre of one image to that of another.
fn about_centres([x, y]: [[f64; 2]; 2], from: Size, to: Size) -> Matrix {
    let centre = |side: u32| f64::from(side - 1) / 2.0;
    let row = |[a, b]: [f64; 2], side| {
        [a, b, centre(side) - a * centre(from.width) - b * centre(from.height)]
    };
    [row(x, to.width), row(y, to.height), [0.0, 0.0, 1.0]]
}

/// Scaled so that the last row of an affine map is 0, 0, 1.
fn inverse(matrix: Matrix) -> Result<Matrix> {
    let at = |row: usize, column: usize| matrix[row % 3][column % 3];
    let cofactor = |r: usize, c: usize| {
        at(r + 1, c + 1) * at(r + 2, c + 2) - at(r + 1, c + 2) * at(r + 2, c + 1)
    };
    let terms = [0, 1, 2].map(|column| at(0, column) * cofactor(0, column));
    let rounding = 1e-12 * terms.map(f64::abs).iter().sum::<f64>();
    let adjugate = [0, 1, 2].map(|row| [0, 1, 2].map(|column| cofactor(column, row)));
    let largest =
        adjugate[2].into_iter().fold(0.0, |a: f64, b| if b.abs() > a.abs() { b } else { a });
    let inverse = adjugate.map(|row| row.map(|it| it / largest));
    let exists = terms.iter().sum::<f64>().abs() > rounding
        && inverse.as_flattened().iter().all(|it| it.abs() < 1e30);
    ensure!(
        exists,
        Pipeline,
        "`matrix` has no inverse: it flattens the image to a line or a point"
    );
    Ok(inverse)
}
