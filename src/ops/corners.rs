//! The corners that are best to track.

use super::declare::{Emit, Emitter, OnData, op};
use super::grey::grey;
use crate::compute::components::uint_image;
use crate::compute::key::{Kind, Order};
use crate::compute::partition::Records;
use crate::compute::sort::sort;
use crate::compute::tally::{extremes, zeros};
use crate::compute::{Array, list};
use crate::error::{Result, ensure};
use crate::ir::{Access, Border, Code, Graph, Groups, ImageId, ImageUse, glsl};
use crate::pixels::{Alpha, Depth, ImageDesc, Layout, Size};

/// A peak holds its row in 15 bits.
const MOST_SIDE: u32 = 1 << 15;
/// The peaks that one dispatch can go through where the turns of loops are capped.
const CAPPED_PEAKS: u32 = 1 << 14;

op! {
    /// Marks the corners that are best to track, each with its score, in one band of floats.
    ///
    /// They are those of `cv2.goodFeaturesToTrack`. A score is a share of the strongest pixel's
    /// strength, and all other pixels are 0. `texelflow measure corners` prints them, and a plan
    /// can write them to a list. It cannot be tiled.
    Corners("corners", keeps_size) {
        /// The most corners. The weakest are left out.
        count: u32 = 1000 => within(1, 1_000_000);
        /// The least distance between two of them, in pixels.
        spacing: f64 = 10.0 => within(0, 10_000);
        /// A corner must score more than this: OpenCV's `qualityLevel`.
        min_score: f64 = 0.01 => within(0, 1);
    }
}

impl Emit for Corners {
    const DATA: OnData = OnData::Grey;

    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let corners = self.list(graph, input)?;
        let desc = ImageDesc::new(graph.desc(input).size(), Layout::Bands(1), Depth::F32);
        Ok(list::scatter(graph, corners, desc))
    }
}

impl Corners {
    /// The corners as [`list::Point`]s, best first.
    pub(crate) fn list(&self, graph: &mut Graph, input: ImageId) -> Result<Array> {
        let size = graph.desc(input).size();
        let fits = size.width.max(size.height) <= MOST_SIDE;
        ensure!(fits, Limit, "it cannot be tiled, and {size} is more than {MOST_SIDE} a side");
        let strengths = strengths(graph, input);
        // Only a plateau can make more than every fourth pixel a peak.
        let room = (size.area() / 2 + 1).min(graph.device.limits.storage_block_bytes / 8);
        let count = zeros(graph, 1);
        let peaks = Array { count: Some(count), ..Array::temporary(graph, room as u32, 2) };
        let common = extremes(graph, &[strengths]).then(glsl!("components/nodes.glsl"));
        let on_peaks = |main, access| {
            let code = common.clone().then(main).storage("Count", count, access);
            code.storage("Peaks", peaks.range, access)
        };
        let find = on_peaks(glsl!("corners/peaks.glsl"), Access::ReadWrite)
            .uniform("min_score", self.min_score)
            .image("strengths", strengths, ImageUse::Load);
        graph.dispatch(find, Groups::Covering(size));
        let descending = Order::new(Kind::Unsigned, 2, u64::MAX).reversed();
        sort(graph, Records { items: peaks, payload: None }, descending);
        Ok(self.pick(graph, on_peaks(glsl!("corners/pick.glsl"), Access::Read), peaks, size))
    }

    fn pick(&self, graph: &mut Graph, code: Code, peaks: Array, size: Size) -> Array {
        let cell = (self.spacing / 2f64.sqrt()).ceil().max(1.0) as u32;
        let grid = uint_image(graph, size.div_ceil(Size::new(cell, cell)));
        graph.clear(grid);
        let (kept, most) = (zeros(graph, 1), self.count.min(peaks.capacity));
        let corners = Array { count: Some(kept), ..Array::temporary(graph, most, 3) };
        let code = code
            .uniform("most", most)
            .uniform("spacing", self.spacing)
            .uniform("cell", cell)
            .image("grid", grid, ImageUse::Texels(Access::ReadWrite))
            .storage("Kept", kept, Access::ReadWrite)
            .storage("Corners", corners.range, Access::ReadWrite);
        let share =
            if graph.device.tuning.loops_are_capped { CAPPED_PEAKS } else { peaks.capacity };
        for first in (0..peaks.capacity).step_by(share as usize) {
            let span = [first, peaks.capacity.min(first + share)];
            graph.dispatch(code.clone().vector("span", span), Size::new(1, 1));
        }
        corners
    }
}

fn strengths(graph: &mut Graph, input: ImageId) -> ImageId {
    let image = graph.with_alpha(input, Alpha::Straight);
    let size = graph.desc(image).size();
    let bands = |count| ImageDesc::new(size, Layout::Bands(count), Depth::F32);
    let to_grey = grey(graph.slot(image).format.full_scale()).then(glsl!("corners/grey.glsl"));
    let mut image = graph.point_as(image, bands(3), to_grey);
    for fold in [glsl!("corners/products.glsl"), glsl!("corners/strength.glsl")] {
        image = graph.stencil(image, Size::new(1, 1), Border::Mirror, Code::new(fold));
    }
    graph.point_as(image, bands(1), Code::default())
}
