//! The sums that the GPU keeps for each region, and their way to the CPU.

use super::Region;
use super::region::Packed;
use crate::compute::key::{Kind, Order};
use crate::compute::sort::sort;
use crate::compute::{Array, clear, each, partition};
use crate::engine::Recording;
use crate::error::Result;
use crate::ir::{Access, BufferRange, Code, Device, Graph, ImageId, ImageUse, glsl};

/// Ten moments, and four channels of colour. A perimeter is one more.
const SUMS: u32 = 14;
const MAXIMA: u32 = 6;
/// Fractions are summed in fixed point, since OpenGL 4.3 adds only integers atomically.
const FIXED_POINT: f64 = (1u64 << 32) as f64;
/// The records of more regions than this holds come down in several batches.
const MOST_BATCH_BYTES: u64 = 128 << 20;
/// The CPU sorts fewer regions in less time than it takes to start a sort on the GPU.
const FEWEST_FOR_GPU_SORT: u32 = 4096;

/// Consecutive regions whose records are on the GPU together.
#[derive(Clone, Copy)]
pub(super) struct Batch {
    first: u32,
    count: u32,
    sums: u32,
}

pub(super) struct Records {
    batch: Batch,
    range: BufferRange,
}

/// The `count` regions, from the batches that `read` is given.
pub(super) fn in_batches(
    device: &Device,
    count: u32,
    has_perimeters: bool,
    read: impl Fn(Batch) -> Result<Vec<Region>>,
) -> Result<Vec<Region>> {
    let sums = SUMS + u32::from(has_perimeters);
    let bytes = device.limits.storage_block_bytes.min(MOST_BATCH_BYTES) as u32;
    let most = bytes / (4 * record_words(sums));
    let mut regions = Vec::new();
    for first in (0..count).step_by(most as usize) {
        let found = read(Batch { first, count: (count - first).min(most), sums })?;
        if first == 0 { regions = found } else { regions.extend(found) }
    }
    Ok(regions)
}

/// As `glsl/measure/record.glsl` lays a record out, in whole sectors of the GPU's memory.
fn record_words(sums: u32) -> u32 {
    (3 * sums + MAXIMA).next_multiple_of(8)
}

impl Records {
    pub fn new(graph: &mut Graph, batch: Batch) -> Self {
        let range = graph.buffer(u64::from(batch.count) * u64::from(4 * record_words(batch.sums)));
        clear(graph, range);
        Self { batch, range }
    }

    /// Adds the records and their layout to `code`.
    pub fn bind(&self, code: Code, access: Access) -> Code {
        (code.then(glsl!("measure/record.glsl")))
            .constant("SUMS", self.batch.sums)
            .constant("RECORD_WORDS", record_words(self.batch.sums))
            .constant("FIXED_POINT", format_args!("{FIXED_POINT:?}lf"))
            .uniform("first_region", self.batch.first)
            .uniform("region_count", self.batch.count)
            .storage("Records", self.range, access)
    }

    /// Adds all that `measure/regions.glsl` needs to `code`, which has the records and the pieces.
    pub fn summing(code: Code, original: ImageId) -> Code {
        (code.then(glsl!("ops/float_bits.glsl")))
            .then(glsl!("measure/tally_records.glsl"))
            .then(glsl!("measure/perimeter.glsl"))
            .image("original", original, ImageUse::Load)
    }

    /// Runs `work`, and waits. Many regions are put in the order of their first pixels if asked.
    pub fn read_back(self, mut work: Recording, sorts: bool) -> Result<Vec<Region>> {
        let (graph, count) = (&mut work.graph, self.batch.count);
        let reading = |main| self.bind(Code::default(), Access::Read).then(main);
        let packed = graph.buffer(u64::from(count) * size_of::<Packed>() as u64);
        let sorts = sorts && count >= FEWEST_FOR_GPU_SORT;
        let mut code = reading(glsl!("measure/finish.glsl")).flag("SORTED", sorts);
        if sorts {
            let [keys, order] = [(); 2].map(|()| Array::temporary(graph, count, 1));
            let list = reading(glsl!("measure/keys.glsl"))
                .storage("Keys", keys.range, Access::Write)
                .storage("Order", order.range, Access::Write);
            each::below(graph, list, count);
            let ascending = Order::new(Kind::Unsigned, 1, u64::MAX);
            sort(graph, partition::Records { items: keys, payload: Some(order) }, ascending);
            code = code.storage("Order", order.range, Access::Read);
        }
        each::below(graph, code.storage("Regions", packed, Access::Write), count);
        // Collecting reuses the memory.
        Ok(work.read_back(packed)?.into_iter().map(Region).collect())
    }
}
