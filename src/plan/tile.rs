//! Shares the pixels of a stencil kernel among the invocations of a workgroup.

use crate::pass::{Device, GROUP_SIZE, TileShape, Tuning};
use crate::pixels::Size;

const CELL_BYTES: u32 = 16;
/// Below this share of a tile's work that is not halo, a further pass is cheaper.
const LEAST_USE_PER_CENT: u32 = 55;
/// Tiles start on multiples of this, so that no two workgroups write parts of one memory sector.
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
}

impl Tile {
    /// The tile of one stencil, which reads straight from its texture.
    pub fn lone(tuning: &Tuning, radius: Size, narrow_texels: bool) -> Self {
        let window_block = if narrow_texels { tuning.narrow_block } else { tuning.wide_block };
        let block = block_for(radius, tuning.line_run, window_block);
        let across = if block.width > block.height {
            GROUP_SIZE.div_ceil(tuning.lanes_down)
        } else {
            tuning.lanes_across.min(GROUP_SIZE)
        };
        let size = Size::new(across * block.width, GROUP_SIZE / across * block.height);
        Self { size, stencils: vec![Cut { radius, block, margin: Size::default() }] }
    }

    /// A tile in which stencils hand their results on through shared memory, unless separate
    /// passes are faster.
    pub fn fused(device: &Device, radii: &[Size]) -> Option<Self> {
        let largest = radii.iter().map(|radius| radius.width.max(radius.height)).max()?;
        let suits = |shape: &&TileShape| largest <= shape.radius && radii.len() <= shape.stencils;
        device
            .tuning
            .tiles
            .iter()
            .filter(suits)
            .find_map(|shape| Self::widest(device, shape, radii))
    }

    fn widest(device: &Device, shape: &TileShape, radii: &[Size]) -> Option<Self> {
        let mut stencils = Vec::new();
        let mut margin = Size::default();
        for &radius in radii.iter().rev() {
            stencils.insert(
                0,
                Cut { radius, block: block_for(radius, shape.run, shape.block), margin },
            );
            margin = Size::new(margin.width + radius.width, margin.height + radius.height);
        }
        let height = shape.rows.checked_sub(2 * stencils[0].margin.height)?;
        let capacity = GROUP_SIZE * shape.run;
        let mut tile = Self { size: Size::default(), stencils };
        for steps in (1..=capacity.checked_div(shape.rows)? / ALIGNMENT.width).rev() {
            tile.size = Size::new(steps * ALIGNMENT.width, height - height % ALIGNMENT.height);
            if tile.size.area() * 100 < u64::from(capacity * LEAST_USE_PER_CENT) {
                break;
            }
            let fits = |cut: &Cut| {
                let extent = tile.size.grown(cut.margin);
                tile.blocks(cut).area() <= GROUP_SIZE.into()
                    && (cut.block.width <= extent.width && cut.block.height <= extent.height)
                    && cut.chunk(&device.tuning) == cut.taps()
            };
            if tile.cells() * CELL_BYTES <= device.limits.shared_bytes
                && tile.stencils.iter().all(fits)
            {
                return Some(tile);
            }
        }
        None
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
    /// The inputs of a block.
    pub fn taps(&self) -> Size {
        self.block.grown(self.radius)
    }

    /// The part of the inputs that is read in one turn of a loop: all, a row, or a piece of a line.
    pub fn chunk(&self, tuning: &Tuning) -> Size {
        let window = Size::new(1, 1).grown(self.radius);
        let unrolls = |taps: u64| taps * self.block.area() <= tuning.unrolled_taps.into();
        if unrolls(window.area()) {
            self.taps()
        } else if self.radius.width == 0 {
            self.block
        } else if unrolls(window.width.into()) {
            Size::new(self.taps().width, 1)
        } else {
            Size::new(tuning.line_run, 1)
        }
    }
}

/// A block lies along a 1-D stencil's line, where its pixels share the most inputs.
fn block_for(radius: Size, run: u32, [columns, rows]: [u32; 2]) -> Size {
    match radius {
        Size { width: 0, .. } => Size::new(1, run),
        Size { height: 0, .. } => Size::new(run, 1),
        _ => Size::new(columns, rows),
    }
}
