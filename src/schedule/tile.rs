//! Shares the pixels of a stencil kernel among the invocations of a workgroup.

use crate::ir::{Device, GROUP_SIZE, SHUFFLES, TileShape, Tuning};
use crate::pixels::Size;

const CELL_BYTES: u32 = 16;
const WARP: u32 = 32;
const LARGE_STATES: u32 = 4;
/// Below this share of a tile's work that is not halo, a further pass is cheaper.
const LEAST_USE_PER_CENT: u32 = 55;
/// Fused tiles start on multiples of this, so that no two write parts of one memory sector.
const ALIGNMENT: Size = Size::new(4, 2);

/// The part of the output that one workgroup makes.
#[derive(Clone, Debug)]
pub(super) struct Tile {
    pub size: Size,
    pub stencils: Vec<Cut>,
}

/// How one stencil's share of a tile is cut into blocks, one for each invocation.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cut {
    pub radius: Size,
    pub block: Size,
    /// How far beyond the tile later stencils read this one's result.
    pub margin: Size,
    pub folding: Folding,
}

/// How an invocation goes through the inputs of its block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Folding {
    /// It reads them all, with no loop.
    Unrolled,
    /// It reads them all, in a loop.
    Sliding,
    /// It reads one line, and gets the rest from its warp.
    Shuffled,
}

impl Tile {
    /// The tile of one stencil, which reads straight from its texture.
    pub fn lone(device: &Device, radius: Size, narrow_texels: bool) -> Self {
        let tuning = &device.tuning;
        let cut_into = |wide_block: [u32; 2]| {
            let [columns, rows] = if narrow_texels { tuning.narrow_block } else { wide_block };
            Cut::new(tuning, radius, Size::new(columns, rows), Size::default())
        };
        if device.has(SHUFFLES)
            && let Some(tile) = Self::shuffled(cut_into(tuning.wide_shuffled_block))
        {
            return tile;
        }
        let mut cut = cut_into(tuning.wide_block);
        if radius.area() == 0 || cut.folding == Folding::Sliding {
            cut = Cut::new(tuning, radius, line_for(radius, tuning.line_run), Size::default());
        }
        Self::of_one(tuning, cut)
    }

    /// The same for a stencil of which only a few states fit into registers.
    pub fn of_large_states(device: &Device, radius: Size) -> Self {
        let cut = |block| Cut::new(&device.tuning, radius, block, Size::default());
        let columns = (1..=LARGE_STATES).rev().map(|rows| cut(Size::new(1, rows)));
        let mut unrolled = columns.filter(|cut| cut.folding == Folding::Unrolled);
        let cut = unrolled.next().unwrap_or(cut(Size::new(LARGE_STATES, 1)));
        Self::shuffled(cut)
            .filter(|_| device.has(SHUFFLES))
            .unwrap_or(Self::of_one(&device.tuning, cut))
    }

    fn of_one(tuning: &Tuning, cut: Cut) -> Self {
        let block = cut.block;
        let across = if cut.is_row() {
            GROUP_SIZE.div_ceil(tuning.lanes_down)
        } else {
            tuning.lanes_across.min(GROUP_SIZE)
        };
        let size = Size::new(across * block.width, GROUP_SIZE / across * block.height);
        Self { size, stencils: vec![cut] }
    }

    /// A warp's blocks lie side by side, and the warps end to end.
    fn shuffled(cut: Cut) -> Option<Self> {
        let (Size { width: run, height: thickness }, radius) = (cut.turn(cut.block), cut.radius);
        let lanes = WARP.saturating_sub(2 * cut.turn(radius).height);
        let suits = cut.folding == Folding::Unrolled
            && radius.area() > 0
            && thickness == 1
            && lanes * 100 >= WARP * LEAST_USE_PER_CENT;
        suits.then(|| Self {
            size: cut.turn(Size::new(GROUP_SIZE / WARP * run, lanes)),
            stencils: vec![Cut { folding: Folding::Shuffled, ..cut }],
        })
    }

    /// A tile in which stencils hand their results on through shared memory, unless separate
    /// passes over such an `image` are faster.
    pub fn fused(
        device: &Device,
        radii: &[Size],
        narrow_texels: bool,
        image: Size,
    ) -> Option<Self> {
        let Tuning { fused_read_bytes, pass_bytes, .. } = device.tuning;
        let most_read = u64::from(fused_read_bytes) + pass_bytes / image.area();
        let largest = radii.iter().map(|radius| radius.width.max(radius.height)).max()?;
        let suits = |shape: &&TileShape| largest <= shape.radius && radii.len() <= shape.stencils;
        device
            .tuning
            .tiles
            .iter()
            .filter(suits)
            .find_map(|shape| Self::widest(device, shape, radii))
            .filter(|tile| {
                let read = tile.size.grown(tile.halo()).grown(radii[0]).area()
                    * if narrow_texels { 4 } else { 16 };
                read <= tile.size.area() * most_read
            })
    }

    fn widest(device: &Device, shape: &TileShape, radii: &[Size]) -> Option<Self> {
        let capacity = (shape.kib << 10).min(device.limits.shared_bytes) / CELL_BYTES;
        let halo_rows: u32 = radii[1..].iter().map(|radius| 2 * radius.height).sum();
        let height = shape.rows.checked_sub(halo_rows)? / ALIGNMENT.height * ALIGNMENT.height;
        (1..=capacity.checked_div(shape.rows)? / ALIGNMENT.width)
            .rev()
            .map(|steps| Size::new(steps * ALIGNMENT.width, height))
            .take_while(|size| size.area() * 100 >= u64::from(capacity * LEAST_USE_PER_CENT))
            .filter_map(|size| Self::of_size(&device.tuning, size, radii))
            .find(|tile| tile.cells() <= capacity)
    }

    /// Each stencil gets the shortest blocks for which there are enough invocations.
    fn of_size(tuning: &Tuning, size: Size, radii: &[Size]) -> Option<Self> {
        let mut tile = Self { size, stencils: Vec::new() };
        let mut margin = Size::default();
        for &radius in radii.iter().rev() {
            let cut = (1..=tuning.line_run)
                .map(|run| Cut::new(tuning, radius, line_for(radius, run), margin))
                .take_while(|cut| cut.folding == Folding::Unrolled)
                .find(|cut| tile.blocks(cut).area() <= GROUP_SIZE.into())?;
            tile.stencils.insert(0, cut);
            margin = Size::new(margin.width + radius.width, margin.height + radius.height);
        }
        Some(tile)
    }

    pub fn halo(&self) -> Size {
        self.stencils[0].margin
    }

    /// Cells from one row of shared memory to the next.
    pub fn pitch(&self) -> u32 {
        self.size.grown(self.halo()).width | 1
    }

    /// The size of the shared memory, in pixels.
    pub fn cells(&self) -> u32 {
        if self.stencils.len() > 1 { self.pitch() * self.size.grown(self.halo()).height } else { 0 }
    }

    pub fn blocks(&self, cut: &Cut) -> Size {
        self.size.grown(cut.margin).div_ceil(cut.block)
    }
}

impl Cut {
    fn new(tuning: &Tuning, radius: Size, block: Size, margin: Size) -> Self {
        let taps = Size::new(1, 1).grown(radius).area() * block.area();
        let folding =
            if taps <= tuning.unrolled_taps.into() { Folding::Unrolled } else { Folding::Sliding };
        Self { radius, block, margin, folding }
    }

    /// Whether a block's pixels lie side by side. Invocations then go down the tile, not across.
    pub fn is_row(&self) -> bool {
        self.block.height == 1 && self.radius.width > 0
    }

    /// From columns and rows to along the block and aside from it, or back.
    pub fn turn(&self, size: Size) -> Size {
        if self.is_row() { size } else { Size::new(size.height, size.width) }
    }
}

/// A block lies along a 1-D stencil's line, where its pixels share the most inputs. Otherwise it
/// is a row, which leaves invocations one above another to fill whole memory sectors.
fn line_for(radius: Size, run: u32) -> Size {
    if radius.width == 0 { Size::new(1, run) } else { Size::new(run, 1) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_shuffles() -> Device {
        Device { extensions: vec![SHUFFLES], ..Device::GUARANTEED }
    }

    #[test]
    fn a_shuffled_tile_leaves_each_warp_a_rim_as_wide_as_the_stencil_reads() {
        let lone = |radius, narrow| {
            let tile = Tile::lone(&with_shuffles(), radius, narrow);
            (tile.size, tile.stencils[0].folding)
        };
        assert_eq!(lone(Size::new(2, 1), false), (Size::new(32, 30), Folding::Shuffled));
        assert_eq!(lone(Size::new(2, 1), true), (Size::new(28, 48), Folding::Shuffled));
        assert_eq!(lone(Size::new(0, 3), true).1, Folding::Unrolled);
        assert_eq!(lone(Size::new(1, 12), false).1, Folding::Sliding);
    }

    #[test]
    fn a_blur_is_one_tile_within_24_kib_until_its_rims_cost_more_than_a_pass() {
        for radius in 1..=26 {
            let radii = [Size::new(0, radius), Size::new(radius, 0)];
            let tile = |is_narrow, side| {
                Tile::fused(&with_shuffles(), &radii, is_narrow, Size::new(side, side))
            };
            let (narrow, wide) = (tile(true, 8192), tile(false, 8192));
            assert!(tile(false, 1000).is_some(), "{radius}");
            assert!(narrow.is_some_and(|it| it.cells() * CELL_BYTES <= 24 << 10), "{radius}");
            assert_eq!(wide.is_some(), radius <= 20, "{radius}");
        }
    }
}
