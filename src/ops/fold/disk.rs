//! The least or the greatest in a disk, in about 1.5 radius^(2/3) steps of five pixels each.
//!
//! The pixels of a disk fill a convex polygon, which is the Minkowski sum of its edges. An edge
//! and its mirror images make a cross, so folding over one cross after another gives the disk.
//! The edges beside the four tips go first, as two thin ellipses that leave no gaps.
//! Long edges may leave a few pixels near the rim, which a last pass reads one by one.

use super::Fold;
use crate::error::Result;
use crate::ir::{Border, Code, Graph, ImageId, Reach, glsl};
use crate::pixels::Size;

/// Up to here, one stencil beats several.
const MOST_STENCIL_RADIUS: u32 = 3;
/// Up to here an ellipse holds no more than the rhombus of its cross, and as a stencil it fuses.
const MOST_RHOMBUS_RADIUS: u32 = 2;

impl Fold {
    /// Over x² + y² ≤ radius². It is not for sums, since it reads some pixels twice.
    pub fn disk(
        self,
        graph: &mut Graph,
        input: ImageId,
        radius: u32,
        border: Border,
    ) -> Result<ImageId> {
        if radius <= MOST_STENCIL_RADIUS {
            return Ok(self.window(graph, input, Size::new(radius, radius), border));
        }
        let half = half_width(radius, radius - 1);
        let columns = self.window(graph, input, Size::new(1, half), border);
        let core = self.window(graph, columns, Size::new(half, 1), border);
        // What is centred outside may still hold pixels. What is centred at the edge holds those
        // and some of the outside too, and lies within the disk.
        let edge = if border == Border::Zero { Border::Clamp } else { border };
        let chained = crosses(radius).into_iter().fold(core, |image, arms| {
            if arms.width.max(arms.height) <= MOST_RHOMBUS_RADIUS {
                return self.window(graph, image, arms, edge);
            }
            let image = stored_like(graph, image, input);
            let code = self.code(glsl!("ops/fold/cross.glsl")).reading(5).streaming();
            let code = code.vector("arms", [arms.width, arms.height]);
            graph.gather(Some(image), graph.desc(image), Reach::around(arms), edge, code)
        });
        let gaps = gaps(radius);
        if gaps.is_empty() {
            return Ok(chained);
        }
        let code = (self.code(glsl!("ops/fold/gaps.glsl")).reading(4 * gaps.len() as u32 + 1))
            .uniform("count", gaps.len() as u32)
            .image_within("chained", stored_like(graph, chained, input), Reach::halo(0))
            .lookup("Gaps", graph, &gaps)?;
        Ok(graph.gather(Some(input), graph.desc(input), Reach::halo(radius), border, code))
    }
}

/// Every pixel of `image` is one of the original's, so its format holds them in the fewest bytes.
fn stored_like(graph: &mut Graph, image: ImageId, original: ImageId) -> ImageId {
    let stored = graph.scratch(graph.desc(image), graph.slot(original).format);
    graph.point_into(image, stored, Code::default());
    stored
}

fn half_width(radius: u32, row: u32) -> u32 {
    (radius * radius - row * row).isqrt()
}

/// The arms of each cross, the shortest first.
fn crosses(radius: u32) -> Vec<Size> {
    let half = half_width(radius, radius - 1);
    let (mut x, mut y) = (half, radius - 1);
    let mut crosses = Vec::new();
    while y > half {
        // The rim's next corner is at the flattest step down from here, and the shortest of those.
        let steps = (1..=y - half).map(|down| Size::new(half_width(radius, y - down) - x, down));
        let flatter = |a: &Size, b: &Size| (b.width * a.height).cmp(&(a.width * b.height));
        let Some(step) = steps.min_by(flatter) else { break };
        // Each cross along one edge may be as long as those before it together, and one step more.
        let mut length = 0;
        let is_on_rim = |steps: u32| {
            let row = y.checked_sub(steps * step.height).filter(|&row| row >= half);
            row.is_some_and(|row| half_width(radius, row) == x + steps * step.width)
        };
        while let Some(more) = (1..=length + 1).rev().find(|more| is_on_rim(length + more)) {
            crosses.push(Size::new(more * step.width, more * step.height));
            length += more;
        }
        (x, y) = (x + length * step.width, y - length * step.height);
    }
    crosses.sort_by_key(|arms| arms.width.max(arms.height));
    crosses
}

/// The pixels of a quadrant of the disk that the crosses do not reach.
///
/// Each shape on the way is held as the heights of its columns. It counts a pixel only if all that
/// lie nearer the axes count too, which makes a clamped border exact.
fn gaps(radius: u32) -> Vec<[u32; 2]> {
    let half = half_width(radius, radius - 1);
    let mut heights = vec![half; half as usize + 2];
    (heights[0], heights[half as usize + 1]) = (half + 1, 0);
    for Size { width: across, height: down } in crosses(radius) {
        let (before, mut limit) = (std::mem::take(&mut heights), u32::MAX);
        for x in 0..before.len() + across as usize {
            let (own, moved) = (before.get(x), before.get(x.abs_diff(across as usize)));
            let level = own.max(moved).copied().unwrap_or(0);
            let raised = own.filter(|&own| down <= own + level + 1).map(|own| own + down);
            limit = limit.min(level.max(raised.unwrap_or(0)));
            heights.push(limit);
        }
    }
    let above = |(x, height)| (height + 1..=half_width(radius, x)).map(move |y| [x, y]);
    (0..=radius).zip(heights).flat_map(above).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn moved(shape: &BTreeSet<[i32; 2]>, taps: &[[i32; 2]]) -> BTreeSet<[i32; 2]> {
        shape.iter().flat_map(|[x, y]| taps.iter().map(move |[i, j]| [x + i, y + j])).collect()
    }

    fn ellipse(a: i32, b: i32) -> Vec<[i32; 2]> {
        let all = (-a..=a).flat_map(|x| (-b..=b).map(move |y| [x, y]));
        all.filter(|[x, y]| (x * b).pow(2) + (y * a).pow(2) <= (a * b).pow(2)).collect()
    }

    #[test]
    fn the_crosses_and_the_gaps_make_exactly_the_disk() {
        for radius in (MOST_STENCIL_RADIUS + 1..=32).chain([47, 99]) {
            let half = half_width(radius, radius - 1) as i32;
            let mut shape = moved(&ellipse(1, half).into_iter().collect(), &ellipse(half, 1));
            for arms in crosses(radius) {
                let (a, b) = (arms.width as i32, arms.height as i32);
                shape = match a.max(b) <= MOST_RHOMBUS_RADIUS as i32 {
                    true => moved(&shape, &ellipse(a, b)),
                    false => moved(&shape, &[[0, 0], [a, 0], [-a, 0], [0, b], [0, -b]]),
                };
            }
            for [x, y] in gaps(radius).into_iter().map(|gap| gap.map(|it| it as i32)) {
                shape.extend([[x, y], [-x, y], [x, -y], [-x, -y]]);
            }
            assert!(shape.into_iter().eq(ellipse(radius as i32, radius as i32)), "{radius}");
        }
    }

    #[test]
    fn the_reads_grow_more_slowly_than_the_radius() {
        for radius in MOST_STENCIL_RADIUS + 1..=1000 {
            let reads = 5 * crosses(radius).len() + 4 * gaps(radius).len();
            assert!(reads as f64 <= 10.0 * f64::from(radius).powf(2.0 / 3.0), "{radius}");
        }
    }
}
