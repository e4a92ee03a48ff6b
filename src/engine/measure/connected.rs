//! Regions from a mask: one graph connects and counts them, and a second sums each one up.

use super::Region;
use super::records::{Records, in_batches};
use crate::compute::components::Components;
use crate::compute::tally::zeros;
use crate::engine::{Image, Recording};
use crate::error::{Error, Result};
use crate::ir::{Access, BufferRange, Graph, ImageId, ImageUse, glsl};
use crate::ops::grey::foreground;

/// In the order of their first pixels.
pub(super) fn regions(
    mask: &Image,
    original: &Image,
    min_area: u64,
    has_perimeters: bool,
) -> Result<Vec<Region>> {
    let (runtime, gl) = (&mask.gpu.runtime, mask.gpu.enter()?);
    let record = || {
        let mut work = Recording::new(&mask.gpu, "regions");
        Forest::new(&mut work, mask, original).map(|forest| (work, forest))
    };
    let (work, forest) = record()?;
    let kept = forest.images().map(|id| work.graph.slot(id));
    let kept = kept.iter().map(|slot| runtime.texture(&gl, slot.desc.size(), slot.format));
    let kept = kept.collect::<Result<Vec<_>>>()?;
    let with_kept = || {
        let (mut work, forest) = record()?;
        forest.images().into_iter().zip(&kept).for_each(|(id, texture)| work.keep(id, texture));
        Ok::<_, Error>(work)
    };

    let mut numbering = with_kept()?;
    let count = forest.number(&mut numbering.graph, min_area);
    let count = numbering.read_back::<u32>(count)?[0];
    let mut regions = in_batches(&runtime.device, count, has_perimeters, |batch| {
        let mut summing = with_kept()?;
        let records = Records::new(&mut summing.graph, batch);
        forest.sum(&mut summing.graph, &records);
        records.read_back(summing, true)
    })?;
    if !regions.is_sorted_by_key(Region::key) {
        regions.sort_by_cached_key(Region::key);
    }
    Ok(regions)
}

/// The images that both graphs share.
struct Forest {
    image: ImageId,
    original: ImageId,
    components: Components,
    /// At each root, the number of its region.
    numbers: ImageId,
}

impl Forest {
    fn new<'a>(work: &mut Recording<'a>, image: &'a Image, original: &'a Image) -> Result<Self> {
        let (image, original, graph) = (work.image(image)?, work.image(original)?, &mut work.graph);
        let components = Components::new(graph, graph.desc(image).size(), true);
        Ok(Self { image, original, components, numbers: components.for_each_node(graph) })
    }

    fn images(&self) -> [ImageId; 3] {
        [self.components.mask, self.components.parents, self.numbers]
    }

    /// Numbers the regions in no order, and returns their count.
    fn number(&self, graph: &mut Graph, min_area: u64) -> BufferRange {
        let foreground = foreground(graph, self.image);
        self.components.find(graph, foreground);
        let count = zeros(graph, 1);
        let (min_area, first_step) = if min_area > 1 { (min_area, 0) } else { (0, 2) };
        for step in first_step..3 {
            self.components.walk(graph, glsl!("measure/number.glsl"), |code| {
                code.uniform("step_now", step)
                    .uniform("min_area", min_area as f64)
                    .image("numbers", self.numbers, ImageUse::Texels(Access::ReadWrite))
                    .storage("Count", count, Access::ReadWrite)
            });
        }
        count
    }

    fn sum(&self, graph: &mut Graph, records: &Records) {
        self.components.walk(graph, glsl!("measure/regions.glsl"), |code| {
            let code = (records.bind(code, Access::ReadWrite))
                .then(glsl!("measure/connected.glsl"))
                .image("numbers", self.numbers, ImageUse::Texels(Access::Read));
            Records::summing(code, self.original)
        });
    }
}
