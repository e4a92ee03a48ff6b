//! How an array is cut up for `tile.glsl`: into windows to bind, and those into a tile for each
//! workgroup.

use super::array::{Array, Window};
use crate::ir::{Access, Code, GROUP_SIZE, Graph, Groups, SUBGROUPS, glsl};

/// Windows start at multiples of this many tiles, so a workgroup may take as many in a row.
pub(super) const BATCH_TILES: u32 = 8;

#[derive(Clone, Copy, Debug)]
pub(super) struct ArrayTiles {
    run: u32,
    subgroups: bool,
    /// The items of a window that is read, one workgroup for each tile.
    pub window: u32,
    /// The items of a window that is only written.
    pub output_window: u32,
}

impl ArrayTiles {
    /// For arrays whose items have at most `words` words.
    pub fn new(graph: &Graph, words: u32) -> Self {
        Self::with_run(graph, words, graph.device.tuning.item_run)
    }

    /// The same with `run` items for each invocation.
    pub fn with_run(graph: &Graph, words: u32, run: u32) -> Self {
        let device = &graph.device;
        let batch = run * GROUP_SIZE * BATCH_TILES;
        let batches = device.limits.storage_block_bytes as u32 / (4 * words * batch);
        Self {
            run,
            subgroups: device.has(SUBGROUPS),
            window: batches.min(device.limits.groups / BATCH_TILES) * batch,
            output_window: batches * batch,
        }
    }

    /// The items of a tile.
    pub fn size(self) -> u32 {
        self.run * GROUP_SIZE
    }

    /// The tiles that cover `items`. No items have one, which writes what an empty array gives.
    pub fn tiles(self, items: u32) -> u32 {
        items.div_ceil(self.size()).max(1)
    }

    /// One workgroup for each tile.
    pub fn groups(self, window: Window) -> Groups {
        Groups::Count([self.tiles(window.len), 1, 1])
    }

    pub fn batches(self, items: u32) -> u32 {
        self.tiles(items).div_ceil(BATCH_TILES)
    }

    /// One workgroup for each batch of tiles.
    pub fn batch_groups(self, window: Window) -> Groups {
        Groups::Count([self.batches(window.len), 1, 1])
    }

    /// `code`, after the GLSL that reads a window of `array` as items of `item_type`.
    pub fn reading(self, array: Array, window: Window, item_type: &str, mut code: Code) -> Code {
        code.sources.insert(0, glsl!("compute/tile.glsl"));
        if self.subgroups {
            code.sources.insert(0, glsl!("compute/subgroups.glsl"));
        }
        let items = array.part(window);
        code.constant("TF_RUN", self.run)
            .constant("TF_ITEM", item_type)
            .constant("TF_WORDS", array.words)
            .flag("TF_SUBGROUPS", self.subgroups)
            .storage("tf_Items", items, Access::Read)
            // A block must be bound even when it is not read.
            .storage("tf_Count", array.count.unwrap_or(items), Access::Read)
            .uniform("tf_is_counted", array.count.is_some())
            .vector("tf_bound", [window.first, window.len])
    }
}

impl Code {
    /// Adds `tf_put`, which writes what falls in one window of `array`.
    pub(super) fn writing(self, array: Array, window: Window) -> Self {
        self.then(glsl!("compute/output.glsl"))
            .vector("tf_room", [window.first, window.len])
            .storage("tf_Results", array.part(window), Access::Write)
    }
}
