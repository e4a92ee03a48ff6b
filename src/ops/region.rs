//! `region=`, which any op that keeps the size takes.

use crate::error::{Result, ensure};
use crate::ir::{Code, Graph, ImageId, ImageUse, glsl};
use crate::pixels::Rect;

/// The table always has this many, so that neither places nor their count cause a compile.
pub(super) const MOST_RECTS: usize = 256;

/// `changed` inside the rectangles, and `original` elsewhere.
pub(super) fn confine(
    graph: &mut Graph,
    original: ImageId,
    changed: ImageId,
    rects: &[Rect],
) -> Result<ImageId> {
    let (before, after) = (graph.desc(original), graph.desc(changed));
    ensure!(before.size() == after.size(), Pipeline, "`region` cannot stand beside a new size");
    let (from, to) = (before.layout(), after.layout());
    let mixes = from == to || !from.is_data() && !to.is_data();
    ensure!(mixes, Pipeline, "it turns {from} into {to}, so `region` cannot mix the two");
    let grey = before.layout().is_grey() && after.layout().is_grey();
    let both = if before.has_coverage() || !after.has_coverage() { before } else { after };
    let both = both.with_grey(grey);
    let [original, changed] = [original, changed]
        .map(|image| if graph.desc(image) == both { image } else { graph.converted(image, both) });

    let mut table = [[0; 4]; MOST_RECTS];
    for (corners, rect) in table.iter_mut().zip(rects) {
        *corners = [rect.x, rect.y, rect.x + rect.width as i32, rect.y + rect.height as i32];
    }
    let code = Code::new(glsl!("ops/region.glsl"))
        .looping()
        .reading(rects.len() as u32)
        .positioned()
        .constant("MOST_RECTS", MOST_RECTS)
        .uniform("count", rects.len() as u32)
        .table("Rects", graph.constant(&table))
        .image("original", original, ImageUse::SamePixel);
    Ok(graph.point(changed, code))
}
