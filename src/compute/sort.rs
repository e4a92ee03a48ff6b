//! A stable radix sort: one partition for each eight bits of the key, from the lowest up.

use std::mem;

use super::key::Order;
use super::partition::{DIGIT_BITS, Digit, Records, partition};
use crate::ir::{Command, Graph, glsl};

/// Sorts in place, with a temporary as large as the records.
pub(crate) fn sort(graph: &mut Graph, records: Records, order: Order) {
    let (items, payload) = (records.items.twin(graph), records.payload.map(|it| it.twin(graph)));
    let (mut from, mut to) = (records, Records { items, payload });
    let digits = digits(order);
    if digits.len() % 2 == 1 {
        // The last pass must end in the records. A copy back would take along whatever the
        // temporary holds past the count.
        for (from, to) in [(from.items, to.items)].into_iter().chain(from.payload.zip(to.payload)) {
            graph.command(Command::Copy { from: from.range, to: to.range });
        }
        mem::swap(&mut from, &mut to);
    }
    for digit in &digits {
        partition(graph, from, digit, to);
        mem::swap(&mut from, &mut to);
    }
}

fn digits(order: Order) -> Vec<Digit> {
    let key_bits: Vec<u32> = (0..u64::BITS).filter(|bit| order.mask >> bit & 1 == 1).collect();
    let digit = |bits: &[u32]| {
        let fields = fields(bits);
        let code = (order.code().then(glsl!("compute/digit_of_key.glsl")))
            .flag("TF_HAS_GAPS", fields.len() > 1)
            .uniform("tf_field_count", fields.len() as u32)
            .vector("tf_fields", fields.concat());
        Digit { code, bits: bits.len() as u32 }
    };
    key_bits.chunks(DIGIT_BITS as usize).map(digit).collect()
}

/// The runs of adjacent bits within a word, as `digit_of_key.glsl` takes them.
fn fields(bits: &[u32]) -> Vec<[u32; 4]> {
    let mut in_digit = 0;
    let field = |run: &[u32]| {
        let width = run.len() as u32;
        in_digit += width;
        [run[0] / 32, run[0] % 32, (1 << width) - 1, in_digit - width]
    };
    bits.chunk_by(|&low, &high| high == low + 1 && high != 32).map(field).collect()
}

#[cfg(test)]
mod tests {
    use super::super::key::Kind;
    use super::*;

    #[test]
    fn bits_outside_the_key_cost_no_passes() {
        let passes = |words, mask| digits(Order::new(Kind::Unsigned, words, mask)).len();
        assert_eq!([passes(1, u64::MAX), passes(2, u64::MAX), passes(2, 0)], [4, 8, 0]);
        assert_eq!([passes(2, 0x0101_0101_0101_0101), passes(2, 0xf_fff0_0000)], [1, 2]);
    }
}
