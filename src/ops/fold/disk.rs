//! The least or the greatest in a disk, at a cost that grows with its radius and not its area.
//!
//! A disk is its four tips and a union of squares as wide as the row beside a tip. Reading a
//! pixel twice changes nothing, so the squares may overlap.

use super::Fold;
use crate::error::Result;
use crate::ir::{Border, Graph, ImageId, ImageUse, Reach, glsl};
use crate::pixels::Size;

/// Up to here, one stencil beats several passes.
const MOST_STENCIL_RADIUS: u32 = 5;

impl Fold {
    /// Over x² + y² ≤ radius². It is not for sums.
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
        let half = (2 * radius - 1).isqrt();
        let squares = self.square(graph, input, half, border);
        let tips = self.scattered(graph, input, &[[radius, 0], [0, radius]], border)?;
        // A square whose centre is outside may still hold pixels. The one at the edge holds
        // those and some of the outside too, and lies within the disk.
        let border = if border == Border::Zero { Border::Clamp } else { border };
        let body = self.scattered(graph, squares, &centres(radius, half), border)?;
        let code = self.code(glsl!("ops/fold/pair.glsl")).image("other", tips, ImageUse::SamePixel);
        Ok(graph.point(body, code))
    }

    fn scattered(
        self,
        graph: &mut Graph,
        input: ImageId,
        offsets: &[[u32; 2]],
        border: Border,
    ) -> Result<ImageId> {
        let code = self
            .code(glsl!("ops/fold/scattered.glsl"))
            .uniform("count", offsets.len() as u32)
            .reading(4 * offsets.len() as u32)
            .lookup("Offsets", graph, offsets)?;
        let reach = Reach::halo(offsets.as_flattened().iter().copied().max().unwrap_or(0));
        let desc = graph.desc(input);
        Ok(graph.gather(Some(input), desc, reach, border, code))
    }
}

/// The centres of squares of radius `half` that cover a quadrant of the disk, but for its tips.
/// From the rim inward, each pixel that is still bare becomes the outer corner of one.
fn centres(radius: u32, half: u32) -> Vec<[u32; 2]> {
    let mut covered_from = vec![radius; radius as usize];
    let mut centres = Vec::new();
    for y in (0..radius).rev() {
        for x in (0..=(radius * radius - y * y).isqrt().min(radius - 1)).rev() {
            if covered_from[x as usize] > y {
                let centre = [x, y].map(|corner| corner.saturating_sub(half));
                let [left, bottom] = centre.map(|middle| middle.saturating_sub(half));
                covered_from[left as usize..=x as usize].fill(bottom);
                centres.push(centre);
            }
        }
    }
    centres
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_few_squares_cover_exactly_the_disk_without_its_tips() {
        for radius in (MOST_STENCIL_RADIUS + 1..70).chain([250]) {
            let half = (2 * radius - 1).isqrt();
            let centres = centres(radius, half);
            assert!(centres.len() <= 2 * radius as usize, "{radius}: {}", centres.len());
            for (x, y) in (0..radius + 2).flat_map(|x| (0..radius + 2).map(move |y| (x, y))) {
                let holds = |&[cx, cy]: &[u32; 2]| cx.abs_diff(x).max(cy.abs_diff(y)) <= half;
                let belongs = x * x + y * y <= radius * radius && x.max(y) < radius;
                assert_eq!(centres.iter().any(holds), belongs, "{radius}: ({x}, {y})");
            }
        }
    }
}
