//! A tone curve through points.

use super::declare::{Emit, Emitter, choice, op};
use crate::error::{Result, ensure};
use crate::ir::{Code, ImageId, glsl};
use crate::pixels::Alpha;

choice! {
    /// What [`Curves`] changes.
    Channel {
        /// Red, green and blue alike.
        All = "all",
        /// Red alone.
        Red = "red",
        /// Green alone.
        Green = "green",
        /// Blue alone.
        Blue = "blue",
    }
}

op! {
    /// Maps each value through a smooth curve, which never overshoots its points.
    ///
    /// It is `scipy.interpolate.PchipInterpolator`, but stays level beyond the first and last point.
    Curves("curves", keeps_size) {
        /// x,y of each point, from left to right. White is 1.
        points: Vec<f64> = vec![0.0, 0.0, 1.0, 1.0] => counting(4..=512);
        /// The colour that it changes.
        channel: Channel = Channel::All;
    }
}

impl Emit for Curves {
    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let (points, odd) = self.points.as_chunks::<2>();
        ensure!(odd.is_empty(), Pipeline, "`points` takes pairs of x,y, and one number is left");
        let rises = points.is_sorted_by(|a, b| (a[0] as f32) < b[0] as f32);
        ensure!(rises, Pipeline, "each of the `points` must lie to the right of the one before");
        graph.warn_of_levels(graph.desc(input), "points", &self.points);

        let knot = |(&[x, y], slope): (&[f64; 2], f64)| [x, y, slope, 0.0].map(|it| it as f32);
        let mut knots: Vec<_> = points.iter().zip(slopes(points)).map(knot).collect();
        let (first, last) = (knots[0], knots[knots.len() - 1]);
        let pieces = (points.len() - 1).next_power_of_two();
        knots.resize(pieces + 1, last);
        let channels = match self.channel {
            Channel::All => 0..3,
            Channel::Red => 0..1,
            Channel::Green => 1..2,
            Channel::Blue => 2..3,
        };
        let code = Code::new(glsl!("ops/curves.glsl"))
            .constant("HALVINGS", pieces.ilog2())
            .constant("FIRST", channels.start)
            .constant("END", channels.end)
            .vector("ends", [first[0], last[0]])
            .lookup("Knots", graph, &knots)?;
        Ok(graph.under_alpha(Alpha::Straight, input, |graph, image| {
            let desc = graph.desc(image);
            let stays_grey = desc.layout().is_grey() && self.channel == Channel::All;
            graph.point_as(image, desc.with_grey(stays_grey), code)
        }))
    }
}

/// The slope at each point, by Fritsch and Butland's rule, which keeps each piece monotone.
fn slopes(points: &[[f64; 2]]) -> Vec<f64> {
    // Each piece's width, and the slope of its chord.
    let piece = |pair: &[[f64; 2]]| {
        let width = pair[1][0] - pair[0][0];
        (width, (pair[1][1] - pair[0][1]) / width)
    };
    let pieces: Vec<_> = points.windows(2).map(piece).collect();
    let last = pieces.len() - 1;
    if last == 0 {
        return vec![pieces[0].1; 2];
    }
    let between = |pair: &[(f64, f64)]| {
        let [(left, a), (right, b)] = [pair[0], pair[1]];
        let weights = [left + 2.0 * right, 2.0 * left + right];
        if a * b > 0.0 { 3.0 * (left + right) / (weights[0] / a + weights[1] / b) } else { 0.0 }
    };
    let at_end = |(outer, a): (f64, f64), (inner, b): (f64, f64)| {
        let slope = a + (a - b) * outer / (outer + inner);
        slope.clamp((3.0 * a).min(0.0), (3.0 * a).max(0.0))
    };
    let inside = pieces.windows(2).map(between);
    let (start, end) = (at_end(pieces[0], pieces[1]), at_end(pieces[last], pieces[last - 1]));
    [start].into_iter().chain(inside).chain([end]).collect()
}
