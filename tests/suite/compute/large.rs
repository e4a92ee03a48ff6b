//! Arrays past the least storage block and the least dispatch that OpenGL 4.3 allows.

use texelflow::{Buffer, Gpu};

use super::{assert_holds, noise, running_sums};
use crate::support::{every_path, tuned};

const BLOCK_BYTES: usize = 16 << 20;

#[test]
fn arrays_past_the_storage_block_limit_work() {
    let gpu = tuned(r#"{"baseline": true, "class": "hardware"}"#);
    let (mask, key) = (0xf << 40, |item: &u64| item >> 40 & 0xf);
    let mut items = noise(BLOCK_BYTES / 8 + 9999, |bits| if bits % 512 == 0 { 0 } else { bits });
    let buffer = gpu.buffer_from(&items).unwrap().with_key_mask(mask).nonzero().unwrap();
    items.retain(|&item| item != 0);
    assert_holds(&buffer, &items);

    let merged = buffer.merge(&gpu.buffer_from(&[1]).unwrap());
    let mut queues = vec![Vec::new(); 16];
    items.iter().chain(&[1]).for_each(|item| queues[key(item) as usize].push(*item));
    // Past the limit a merge is a sort of both, so this tests the two together.
    let sorted = merged.unwrap();
    assert_holds(&sorted, &queues.concat());
    let firsts: Vec<u64> = queues.iter().map(|queue| queue[0]).collect();
    assert_holds(&sorted.unique().unwrap(), &firsts);

    let items = noise(BLOCK_BYTES / 4 + 9999, |bits| bits as u32);
    let buffer = gpu.buffer_from(&items).unwrap();
    assert_holds(&buffer.inclusive_scan().unwrap(), &running_sums(&items));
    let low = items.iter().filter(|&&item| item < 1 << 31).count() as u32;
    assert_holds(&buffer.histogram(2, 0..=u32::MAX).unwrap(), &[low, items.len() as u32 - low]);
    assert_eq!(buffer.min().unwrap(), items.iter().copied().enumerate().min_by_key(|it| it.1));
}

#[test]
fn payloads_and_queues_past_the_storage_block_limit_work() {
    let gpu = tuned(r#"{"baseline": true, "class": "hardware"}"#);
    let items = noise(BLOCK_BYTES / 8 + 9999, |bits| bits);
    let [evens, odds] = [0, 1].map(|bit| items.iter().filter(move |&item| item % 2 == bit));
    let (even_count, expected) =
        (evens.clone().count(), Vec::from_iter(evens.chain(odds).copied()));
    let buffer = gpu.buffer_from(&items).unwrap();

    let parity = gpu.kernel("parity.glsl", "uint queue(uvec2 it) { return it.x % 2u; }").unwrap();
    let queues = buffer.bin(&parity.call(), 2).unwrap();
    assert_holds(queues.items(), &expected);
    assert_holds(queues.ends(), &[even_count as u32, items.len() as u32]);

    let low_words = |items: &[u64]| Vec::from_iter(items.iter().map(|&item| item as u32));
    let keys = gpu.buffer_from(&low_words(&items)).unwrap();
    keys.with_key_mask(1).sort_with(&buffer).unwrap();
    assert_holds(&keys, &low_words(&expected));
    assert_holds(&buffer, &expected);
}

/// `0..len`, written by a kernel in as many parts as the smallest block needs.
fn indices(gpu: &Gpu, len: usize) -> Buffer<u32> {
    let text = "
        layout(std430) buffer Part { uint part[]; };
        uniform uint first;
        void each(uint i) { part[i] = first + i; }";
    let (kernel, buffer) = (gpu.kernel("indices.glsl", text).unwrap(), gpu.buffer(len).unwrap());
    for first in (0..len).step_by(BLOCK_BYTES / 4) {
        let part = first..len.min(first + BLOCK_BYTES / 4);
        let call = kernel.call().buffer_range("Part", &buffer, part.clone());
        call.set("first", first as u32).for_range(part.len()).unwrap();
    }
    buffer
}

#[test]
fn work_past_65535_groups_is_whole() {
    // With one item an invocation, a workgroup takes 256.
    let (gpu, len) = (tuned(r#"{"item_run": 1}"#), 65_536 * 256 + 77);
    let buffer = indices(&gpu, len);
    assert_eq!(buffer.sum().unwrap(), (len * (len - 1) / 2) as u32);

    let text = "
        layout(std430) buffer Seen { uint seen; };
        void each(uint i) { if (i % 256u == 76u) atomicAdd(seen, 1u); }";
    let (kernel, seen) = (gpu.kernel("seen.glsl", text).unwrap(), gpu.buffer::<u32>(1).unwrap());
    let counted = buffer.counted_by(&buffer.count().unwrap()).unwrap();
    let call = kernel.call().buffer("Seen", &seen);
    call.for_each(&buffer).unwrap();
    call.for_each(&counted).unwrap();
    assert_holds(&seen, &[2 * 65_537]);
}

#[test]
#[ignore = "for a GPU: software takes half a minute"]
fn items_move_across_65535_groups() {
    let (gpu, len) = (tuned(r#"{"item_run": 1}"#), 65_536 * 256 + 77);
    let buffer = indices(&gpu, len as usize).nonzero().unwrap();
    let items: Vec<u32> = (1..len).collect();
    assert_holds(&buffer.inclusive_scan().unwrap(), &running_sums(&items));
    buffer.with_key_mask(1).sort().unwrap();
    let evens_then_odds: Vec<u32> = (2..len).step_by(2).chain((1..len).step_by(2)).collect();
    assert_holds(&buffer, &evens_then_odds);
}

#[test]
fn clearing_reaches_every_item_of_a_buffer_of_any_size() {
    for gpu in every_path() {
        for count in [1, 16_383, 16_384, 70_001, (4 << 20) + 1] {
            let buffer = gpu.buffer_from(&vec![7u32; count]).unwrap();
            buffer.clear().unwrap();
            assert!(buffer.download().unwrap() == vec![0; count], "{count}");
        }
    }
}
