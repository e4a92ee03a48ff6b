//! Algorithms on buffers, against the standard library.

mod arithmetic;
mod frontier;
mod kernels;
mod large;
mod order;
mod selection;
mod streams;

use std::fmt::Debug;

use texelflow::{Buffer, Gpu, Item};

use crate::support::Random;

/// Nothing, one, and each side of a workgroup, of both classes' tiles and of their batches.
fn lengths() -> impl Iterator<Item = usize> {
    let edges = [1, 256, 7 * 256, 11 * 256, 8 * 7 * 256, 8 * 11 * 256];
    edges.into_iter().flat_map(|edge| edge - 1..=edge + 1)
}

fn noise<T>(len: usize, from_bits: impl Fn(u64) -> T) -> Vec<T> {
    let mut random = Random(len as u64);
    (0..len).map(|_| from_bits(random.bits())).collect()
}

/// `items`, followed by `slack` that a length on the GPU leaves out.
fn counted<T: Item>(gpu: &Gpu, items: &[T], slack: &[T]) -> Buffer<T> {
    let count = gpu.buffer_from(&[items.len() as u32]).unwrap();
    gpu.buffer_from(&[items, slack].concat()).unwrap().counted_by(&count).unwrap()
}

/// Compares bits, and shows only the first difference.
#[track_caller]
fn assert_holds<T: Item + Debug>(buffer: &Buffer<T>, expected: &[T]) {
    assert_same(&buffer.download().unwrap(), expected);
}

#[track_caller]
fn assert_same<T: Item + Debug>(found: &[T], expected: &[T]) {
    assert_eq!(found.len(), expected.len(), "the lengths differ");
    if bytemuck::cast_slice::<T, u8>(found) != bytemuck::cast_slice::<T, u8>(expected) {
        let differ = |(a, b)| bytemuck::bytes_of(a) != bytemuck::bytes_of(b);
        let at = found.iter().zip(expected).position(differ).unwrap();
        panic!("item {at} of {} is {:?}, not {:?}", found.len(), found[at], expected[at]);
    }
}

fn running_sums(items: &[u32]) -> Vec<u32> {
    let add = |sum: &mut u32, item: &u32| {
        *sum = sum.wrapping_add(*item);
        Some(*sum)
    };
    items.iter().scan(0, add).collect()
}
