//! Finds an image's regions: one graph labels and counts them, and a second sums each one up.

use super::Region;
use super::region::Packed;
use crate::compute::components::{Components, uint_image};
use crate::compute::key::{Kind, Order};
use crate::compute::partition::Records;
use crate::compute::sort::sort;
use crate::compute::{Array, each};
use crate::engine::{Image, Recording};
use crate::error::{Error, Result, ensure};
use crate::ir::{Access, BufferRange, Code, Command, Graph, ImageId, ImageUse, glsl};
use crate::ops::grey::grey;

/// A record holds a pixel's column and row in 16 bits each.
const MOST_SIDE: u32 = 1 << 16;
/// Ten moments, and four channels of colour.
const SUMS: usize = 14;
/// Colour is summed in fixed point, since OpenGL 4.3 adds only integers atomically.
const COLOUR_SCALE: f64 = (1u64 << 32) as f64;
/// As `glsl/measure/records.glsl` lays a record out, in whole sectors of the GPU's memory.
const RECORD_WORDS: usize = (3 * SUMS + 5).next_multiple_of(8);
const RECORD_BYTES: u64 = 4 * RECORD_WORDS as u64;
/// The records of more regions than this holds come down in several batches.
const MOST_BATCH_BYTES: u64 = 128 << 20;
/// The CPU sorts fewer regions in less time than it takes to start a sort on the GPU.
const FEWEST_FOR_GPU_SORT: u32 = 4096;

/// Choices for [`Image::regions`].
#[derive(Clone, Copy, Debug, Default)]
pub struct RegionOptions<'a> {
    min_area: u64,
    original: Option<&'a Image>,
}

impl<'a> RegionOptions<'a> {
    /// Leaves out the regions of fewer pixels. They are never read back.
    #[must_use]
    pub fn min_area(self, pixels: u64) -> Self {
        Self { min_area: pixels, ..self }
    }

    /// Takes the means from this image of the same size, such as the photo that a mask was made
    /// from. Unless given, they are of the mask itself.
    #[must_use]
    pub fn original(self, image: &'a Image) -> Self {
        Self { original: Some(image), ..self }
    }
}

impl Image {
    /// The 8-connected components of the pixels whose grey is above 0, in the order of their first
    /// pixels, as `scipy.ndimage.label` numbers them. It waits for the GPU.
    ///
    /// ```no_run
    /// use texelflow::measure::RegionOptions;
    ///
    /// let gpu = texelflow::Gpu::headless()?;
    /// let photo = gpu.open("cells.png")?;
    /// let mask = gpu.run(&"blur 1 | threshold otsu".parse()?, &photo)?;
    /// for cell in mask.regions(&RegionOptions::default().min_area(20).original(&photo))? {
    ///     println!("{} pixels at {:?}, of grey {}", cell.area(), cell.center(), cell.mean());
    /// }
    /// # Ok::<(), texelflow::Error>(())
    /// ```
    pub fn regions(&self, options: &RegionOptions) -> Result<Vec<Region>> {
        let original = options.original.unwrap_or(self);
        let (size, theirs) = (self.desc.size(), original.desc.size());
        ensure!(original.gpu.is(&self.gpu), Argument, "the original belongs to another engine");
        ensure!(size == theirs, Argument, "the image is {size}, but the original is {theirs}");
        let fits = size.width.max(size.height) < MOST_SIDE;
        ensure!(fits, Limit, "regions: {size} is not under {MOST_SIDE} pixels a side");

        let (runtime, gl) = (&self.gpu.runtime, self.gpu.enter()?);
        let record = || {
            let mut work = Recording::new(&self.gpu, "regions");
            Labels::new(&mut work, self, original).map(|labels| (work, labels))
        };
        let (work, labels) = record()?;
        let kept = labels.images().map(|id| work.graph.slot(id));
        let kept = kept.iter().map(|slot| runtime.texture(&gl, slot.desc.size(), slot.format));
        let kept = kept.collect::<Result<Vec<_>>>()?;
        let with_kept = || {
            let (mut work, labels) = record()?;
            labels.images().into_iter().zip(&kept).for_each(|(id, texture)| work.keep(id, texture));
            Ok::<_, Error>(work)
        };

        let mut numbering = with_kept()?;
        let count = labels.number(&mut numbering.graph, options.min_area);
        let count = numbering.read_back::<u32>(count)?[0];

        let batch = runtime.device.limits.storage_block_bytes.min(MOST_BATCH_BYTES) / RECORD_BYTES;
        let mut regions = Vec::new();
        for first in (0..count).step_by(batch as usize) {
            let mut summing = with_kept()?;
            let count = (count - first).min(batch as u32);
            let records = labels.sum(&mut summing.graph, first, count);
            let packed = finish(&mut summing.graph, records, count);
            let found = summing.read_back(packed)?.into_iter().map(Region);
            // Collecting reuses the memory, where extending would copy it.
            if first == 0 { regions = found.collect() } else { regions.extend(found) }
        }
        if !regions.is_sorted_by_key(Region::first_pixel) {
            regions.sort_by_cached_key(Region::first_pixel);
        }
        Ok(regions)
    }
}

/// The images that both graphs share.
struct Labels {
    image: ImageId,
    original: ImageId,
    components: Components,
    /// At each root, the number of its region.
    numbers: ImageId,
}

impl Labels {
    fn new<'a>(work: &mut Recording<'a>, image: &'a Image, original: &'a Image) -> Result<Self> {
        let (image, original, graph) = (work.image(image)?, work.image(original)?, &mut work.graph);
        let components = Components::new(graph, graph.desc(image).size());
        let numbers = uint_image(graph, graph.desc(components.parents).size());
        Ok(Self { image, original, components, numbers })
    }

    fn images(&self) -> [ImageId; 3] {
        [self.components.mask, self.components.parents, self.numbers]
    }

    /// Numbers the regions in no order, and returns their count.
    fn number(&self, graph: &mut Graph, min_area: u64) -> BufferRange {
        let foreground = grey(graph.slot(self.image).format.full_scale())
            .then(glsl!("measure/foreground.glsl"))
            .image("image", self.image, ImageUse::Load);
        self.components.find(graph, foreground);
        let count = graph.buffer(4);
        graph.command(Command::Fill(count, 0));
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

    /// Returns the records of `count` regions, from number `first` on.
    fn sum(&self, graph: &mut Graph, first: u32, count: u32) -> BufferRange {
        let records = graph.buffer(u64::from(count) * RECORD_BYTES);
        graph.command(Command::Fill(records, 0));
        self.components.walk(graph, glsl!("measure/regions.glsl"), |code| {
            with_records(code, records, Access::ReadWrite)
                .then(glsl!("ops/float_bits.glsl"))
                .then(glsl!("measure/records.glsl"))
                .uniform("first_region", first)
                .uniform("region_count", count)
                .image("numbers", self.numbers, ImageUse::Texels(Access::Read))
                .image("original", self.original, ImageUse::Load)
        });
        records
    }
}

/// Returns each record as a [`Region`] holds it. Many are put in order too.
fn finish(graph: &mut Graph, records: BufferRange, count: u32) -> BufferRange {
    let reading = |source| with_records(Code::new(source), records, Access::Read);
    let packed = graph.buffer(u64::from(count) * size_of::<Packed>() as u64);
    let sorts = count >= FEWEST_FOR_GPU_SORT;
    let mut code = reading(glsl!("measure/finish.glsl")).flag("SORTED", sorts);
    if sorts {
        let [keys, order] = [(); 2].map(|()| Array::temporary(graph, count, 1));
        let list = reading(glsl!("measure/keys.glsl"))
            .storage("Keys", keys.range, Access::Write)
            .storage("Order", order.range, Access::Write);
        each::below(graph, list, count);
        let ascending = Order::new(Kind::Unsigned, 1, u64::MAX);
        sort(graph, Records { items: keys, payload: Some(order) }, ascending);
        code = code.storage("Order", order.range, Access::Read);
    }
    each::below(graph, code.storage("Regions", packed, Access::Write), count);
    packed
}

fn with_records(code: Code, records: BufferRange, access: Access) -> Code {
    code.constant("SUMS", SUMS)
        .constant("RECORD_WORDS", RECORD_WORDS)
        .constant("COLOUR_SCALE", format_args!("{COLOUR_SCALE:?}lf"))
        .storage("Records", records, access)
}
