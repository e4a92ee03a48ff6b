//! Keeps some items, in order. An item's place is the count of those kept before it: a scan.

use super::Array;
use super::array::Window;
use super::key::{Kind, Order};
use super::scan::Terms;
use super::tile::ArrayTiles;
use crate::ir::{Access, BufferRange, Code, Graph, glsl};

/// Enough items for a range of them to be aligned.
const EARLIER_ITEMS: u32 = 64;

/// Which items are kept.
pub(crate) enum Keep {
    Nonzero(Kind),
    /// The first of each run of equal keys.
    First(Order),
    /// Those that the `keep` of this GLSL accepts.
    Accepted(Code, Kind),
}

impl Keep {
    fn code(&self, input: Array, window: Window) -> Code {
        match *self {
            Self::Nonzero(kind) => {
                let all_but_sign = (1 << (32 * input.words - 1)) - 1;
                let mask = if kind == Kind::Float { all_but_sign } else { u64::MAX };
                Order::new(kind, input.words, mask).code().then(glsl!("compute/keep_nonzero.glsl"))
            }
            Self::First(order) => {
                let len = EARLIER_ITEMS.min(window.first);
                let earlier = input.part(Window { first: window.first - len, len });
                (order.code().then(glsl!("compute/keep_first.glsl")))
                    .constant("TF_EARLIER", EARLIER_ITEMS)
                    .storage("tf_Earlier", earlier, Access::Read)
            }
            Self::Accepted(ref code, kind) => {
                (code.clone().then(glsl!("compute/keep_accepted.glsl")))
                    .constant("TF_FROM_BITS", kind.glsl_cast(input.words))
            }
        }
    }
}

/// Writes the items that are kept to `output`, and how many they are to the word `kept`.
pub(crate) fn select(
    graph: &mut Graph,
    input: Array,
    keep: &Keep,
    output: Array,
    kept: BufferRange,
) {
    let tiling = ArrayTiles::new(graph, input.words);
    let code = &|window| keep.code(input, window);
    let terms = Terms { array: input, item_type: input.bits_type(), sum_type: "uint", code };
    let carries = terms.carries(graph);
    for window in input.windows(tiling.window) {
        // No item moves towards the end.
        let is_reached = |room: &Window| room.first < window.first + window.len.max(1);
        for room in output.windows(tiling.output_window).take_while(is_reached) {
            let code = (terms.scanning_kernel(tiling, window, carries))
                .writing(output, room)
                .then(glsl!("compute/select.glsl"))
                .uniform("tf_last_tile", carries.capacity - 1)
                .storage("tf_Kept", kept, Access::Write);
            graph.dispatch(code, tiling.groups(window));
        }
    }
}
