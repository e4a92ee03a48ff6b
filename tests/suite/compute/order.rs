use std::cmp::Ordering;
use std::fmt::Debug;

use proptest::prelude::*;
use texelflow::{Gpu, Key};

use super::{assert_holds, counted, lengths, noise};
use crate::support::{every_path, gpu, seeded};

#[track_caller]
fn assert_sorts<T: Key + Debug>(
    gpu: &Gpu,
    items: &[T],
    mask: u64,
    compare: impl Fn(&T, &T) -> Ordering,
) {
    let buffer = gpu.buffer_from(items).unwrap().with_key_mask(mask);
    buffer.sort().unwrap();
    let mut expected = items.to_vec();
    expected.sort_by(compare);
    assert_holds(&buffer, &expected);
}

#[test]
fn random_equal_sorted_and_reversed_items_sort_at_every_length() {
    for gpu in every_path() {
        for (number, len) in lengths().enumerate() {
            assert_sorts(&gpu, &noise(len, |bits| bits as u32), u64::MAX, Ord::cmp);
            let rising = (0..len as u32).map(|it| it * 70_001);
            let shaped = match (number + number / 3) % 3 {
                0 => vec![u32::MAX; len],
                1 => rising.collect(),
                _ => rising.rev().collect(),
            };
            assert_sorts(&gpu, &shaped, u64::MAX, Ord::cmp);
        }
    }
}

#[test]
fn every_type_sorts_in_its_own_order() {
    let (gpu, all) = (gpu(), u64::MAX);
    let special = [0.0, -0.0, f64::INFINITY, -f64::INFINITY, f64::NAN, -f64::NAN, 1e-42, -1e-310];
    let singles = [noise(4000, |it| f32::from_bits(it as u32)), special.map(|it| it as f32).into()];
    assert_sorts(&gpu, &singles.concat(), all, f32::total_cmp);
    assert_sorts(
        &gpu,
        &[noise(4000, f64::from_bits), special.into()].concat(),
        all,
        f64::total_cmp,
    );
    assert_sorts(&gpu, &noise(4000, |it| it as i32), all, Ord::cmp);
    assert_sorts(&gpu, &noise(4000, |it| it as i64), all, Ord::cmp);
    assert_sorts(&gpu, &noise(4000, |it| it), all, Ord::cmp);

    let magnitude = |a: &f32, b: &f32| a.abs().total_cmp(&b.abs());
    assert_sorts(&gpu, &singles.concat(), 0x7fff_ffff, magnitude);
    assert_sorts(&gpu, &noise(4000, |it| it as i32), 0xfff0_0000, |a, b| (a >> 20).cmp(&(b >> 20)));
}

#[test]
fn any_mask_sorts_stably() {
    let gpu = gpu();
    let runs = (0..64u32, 0..64u32).prop_map(|(width, shift)| ((1u64 << width) - 1) << shift);
    proptest!(seeded(12), |(mask in prop_oneof![runs, any::<u64>(), Just(0)], len in 0..5000usize)| {
        assert_sorts(&gpu, &noise(len, |bits| bits), mask, |a, b| (a & mask).cmp(&(b & mask)));
    });
}

#[test]
fn a_payload_follows_its_keys() {
    fn check<K: Key + Ord + Debug, P: Key + Debug>(gpu: &Gpu, keys: &[K], payload: &[P]) {
        let len = keys.len() - 100;
        let (sorted, moved) = (
            counted(gpu, &keys[..len], &keys[len..]),
            counted(gpu, &payload[..len], &payload[len..]),
        );
        sorted.with_key_mask(0xff_ffff).sort_with(&moved).unwrap();
        let mut pairs: Vec<(K, P)> = keys.iter().copied().zip(payload.to_vec()).take(len).collect();
        pairs.sort_by_key(|pair| pair.0);
        let (keys, payload): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
        assert_holds(&sorted, &keys);
        assert_holds(&moved, &payload);
    }
    let [usual, other] = every_path();
    check(&usual, &noise(9000, |it| (it % 500 * 33_333) as u32), &noise(9000, |it| it));
    check(&other, &noise(9000, |it| it % 500 * 33_333), &noise(9000, |it| it as u32));

    let keys = usual.buffer::<u32>(3).unwrap();
    assert!(
        keys.sort_with(&usual.buffer::<u32>(4).unwrap()).is_err() && keys.sort_with(&keys).is_err()
    );
}

#[test]
fn a_merge_is_a_stable_sort_of_both() {
    let key = |item: &i64| item >> 56;
    for gpu in every_path() {
        for (len, other_len) in lengths().zip([0, 5000, 1, 0, 300].into_iter().cycle()) {
            let [mut first, mut second] =
                [noise(len, |it| it as i64), noise(other_len, |it| !it as i64)];
            first.sort_by_key(key);
            second.sort_by_key(key);
            let ours = counted(&gpu, &first, &[i64::MIN; 50]).with_key_mask(0xff << 56);
            let theirs = gpu.buffer_from(&second).unwrap();
            let mut both = [first, second].concat();
            assert_holds(&ours.concat(&theirs).unwrap(), &both);
            both.sort_by_key(key);
            assert_holds(&ours.merge(&theirs).unwrap(), &both);
        }
        let [first, second] = [[-1.0f32, 2.0], [-3.0, 0.5]].map(|it| gpu.buffer_from(&it).unwrap());
        assert_holds(&first.merge(&second).unwrap(), &[-3.0, -1.0, 0.5, 2.0]);
    }
}

#[test]
fn a_sort_leaves_what_lies_past_the_count() {
    let gpu = gpu();
    for mask in [0xff, 0xffff, 0xff_ffff] {
        let [keys, payload] =
            [[3u32, 1, 2, 9, 8], [30, 10, 20, 90, 80]].map(|it| gpu.buffer_from(&it).unwrap());
        let first_three = keys.counted_by(&gpu.buffer_from(&[3]).unwrap()).unwrap();
        first_three.with_key_mask(mask).sort_with(&payload).unwrap();
        assert_holds(&keys, &[1, 2, 3, 9, 8]);
        assert_holds(&payload, &[10, 20, 30, 90, 80]);
    }
}
