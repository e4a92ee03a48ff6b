//! The exact Euclidean distance transform: down the columns, and then along the rows.

use super::declare::{Emit, Emitter, OnData, op};
use super::grey::on_converted;
use super::threshold::above;
use crate::compute::components::uint_image;
use crate::error::{Result, ensure};
use crate::ir::{Access, Code, Graph, Groups, ImageId, ImageUse, glsl};
use crate::pixels::{Depth, Size};

/// The squared diagonal of this stays below [`NO_ZERO`], and a squared side more fits a `uint`.
const MOST_SIDE: u32 = 1 << 15;
/// The cost of a pixel that is not zero.
const NO_ZERO: &str = "0x80000000u";
/// Each dispatch does pixels this many times as close together as the one before it.
const BRANCHES: u32 = 4;

op! {
    /// How far each pixel is from the nearest one whose grey is not above 0, in pixels.
    ///
    /// It is `scipy.ndimage.distance_transform_edt`, or `cv2.distanceTransform` with
    /// `DIST_MASK_PRECISE`. As in SciPy, an image with no such pixel is measured from (0, -1).
    /// An integer output clamps at 1: ask for floats, or scale it with `levels`. The channels and
    /// alpha are kept, and data gives floats. It cannot be tiled.
    Distance("distance", keeps_size) {}
}

impl Emit for Distance {
    const DATA: OnData = OnData::Grey;

    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        check_size(graph.desc(input).size())?;
        let to_mask = |graph: &Graph, image| above(graph, image, 0.0);
        let distances = on_converted(graph, input, Depth::U8, to_mask, |graph, mask| {
            let squares = squared_distances(graph, mask);
            let root =
                Code::new(glsl!("ops/distance.glsl")).positioned().constant("NO_ZERO", NO_ZERO);
            graph.point(mask, root.image("squares", squares, READ))
        });
        let (desc, floats) = (graph.desc(input), graph.desc(input).with_depth(Depth::F32));
        Ok(if desc.is_data() { graph.converted(distances, floats) } else { distances })
    }
}

pub(super) fn check_size(size: Size) -> Result<()> {
    let fits = size.width.max(size.height) <= MOST_SIDE;
    ensure!(fits, Limit, "it cannot be tiled, and {size} is more than {MOST_SIDE} a side");
    Ok(())
}

/// For each pixel, as a `uint`, the squared distance to the nearest where `mask` is not above 0.
pub(super) fn squared_distances(graph: &mut Graph, mask: ImageId) -> ImageId {
    let size = graph.desc(mask).size();
    let search = || Code::new(glsl!("ops/distance_search.glsl"));
    let down = search().flag("DOWN", true).image("image", mask, ImageUse::Load);
    let columns = nearest(graph, &down, size, size);
    let across = search().flag("DOWN", false).image("costs", columns, READ);
    nearest(graph, &across, size, Size::new(size.height, size.width))
}

const READ: ImageUse = ImageUse::Texels(Access::Read);

/// Searches `lines.width` lines of `lines.height` pixels, and returns the squared distances.
fn nearest(graph: &mut Graph, search: &Code, size: Size, lines: Size) -> ImageId {
    let [places, squares] = [(); 2].map(|()| uint_image(graph, size));
    for stride in (0..=lines.height.ilog(BRANCHES)).rev().map(|level| BRANCHES.pow(level)) {
        let code = search
            .clone()
            .constant("NO_ZERO", NO_ZERO)
            .constant("BRANCHES", BRANCHES)
            .uniform("stride", stride)
            .image("places", places, ImageUse::Texels(Access::ReadWrite))
            .image("squares", squares, ImageUse::Texels(Access::Write));
        graph.dispatch(code, Groups::Covering(Size::new(lines.width, lines.height / stride)));
    }
    squares
}
