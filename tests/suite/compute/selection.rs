use super::{assert_holds, counted, lengths, noise};
use crate::support::{every_path, gpu};

#[test]
fn selections_keep_order_and_chain_without_a_read_back() {
    let text = "uniform int least; bool keep(int item) { return item >= least; }";
    for gpu in every_path() {
        let at_least = gpu.kernel("at_least.glsl", text).unwrap();
        for len in lengths() {
            let mut items = noise(len, |bits| (bits % 7) as i32 - 3);
            let mut buffer = counted(&gpu, &items, &[9; 2000]).nonzero().unwrap();
            items.retain(|&item| item != 0);
            assert_holds(&buffer, &items);
            for least in [-3, -1, 4] {
                buffer =
                    buffer.select(&at_least.call().set("least", least)).unwrap().unique().unwrap();
                items.retain(|&item| item >= least);
                items.dedup();
                assert_holds(&buffer, &items);
            }
        }
    }
}

#[test]
fn unique_compares_keys_and_keeps_the_first() {
    let (gpu, mask) = (gpu(), 0x3_0000_0001);
    let mut items = noise(5000, |bits| bits);
    let unique = gpu.buffer_from(&items).unwrap().with_key_mask(mask).unique().unwrap();
    items.dedup_by_key(|item| *item & mask);
    assert_holds(&unique, &items);
    assert_holds(&unique.count().unwrap(), &[items.len() as u32]);
}

#[test]
fn a_float_zero_of_either_sign_is_dropped() {
    let floats = gpu().buffer_from(&[0.0f32, -1e-44, -0.0, f32::NAN]).unwrap();
    assert_holds(&floats.nonzero().unwrap(), &[-1e-44, f32::NAN]);
}

#[test]
fn binning_runs_a_kernel_for_each_queue() {
    let classify = "uint queue(uint item) { return item % 8u == 1u ? 0u : item % 8u; }";
    let scale = "
        layout(std430) buffer Items { uint items[]; };
        uniform uint factor;
        void each(uint i) { items[i] *= factor; }";
    let queue_of = |item: &u32| if item % 8 == 1 { 0 } else { (item % 8).min(4) };
    for gpu in every_path() {
        let [classify, scale] = [classify, scale].map(|text| gpu.kernel("it.glsl", text).unwrap());
        for len in [0, 1, 2816, 31_000] {
            let mut items = noise(len, |bits| bits as u32 >> 8);
            let queues = counted(&gpu, &items, &[2; 700]).bin(&classify.call(), 5).unwrap();
            let call =
                |factor: u32| scale.call().buffer("Items", queues.items()).set("factor", factor);
            (0..5).for_each(|queue| call(queue + 2).for_queue(&queues, queue as usize).unwrap());
            assert!(call(0).for_queue(&queues, 5).is_err());

            items.sort_by_key(queue_of);
            let end = |queue| items.partition_point(|item| queue_of(item) <= queue) as u32;
            assert_holds(queues.ends(), &[0, 1, 2, 3, 4].map(end));
            let scaled: Vec<_> = items.iter().map(|item| item * (queue_of(item) + 2)).collect();
            assert_holds(queues.items(), &scaled);
        }
    }
}

#[test]
fn results_keep_their_length_when_the_counter_is_cleared() {
    let gpu = gpu();
    let parity = gpu.kernel("parity.glsl", "uint queue(uint item) { return item % 2u; }").unwrap();
    for (said, len) in [(2, 2), (99, 3)] {
        let counter = gpu.buffer_from(&[said]).unwrap();
        let items = gpu.buffer_from(&[2u32, 3, 5]).unwrap().counted_by(&counter).unwrap();
        let (sums, count) = (items.inclusive_scan().unwrap(), items.count().unwrap());
        let queues = items.bin(&parity.call(), 2).unwrap();
        counter.clear().unwrap();
        assert_holds(&count, &[len as u32]);
        assert_holds(&sums, &[2, 5, 10][..len]);
        assert_holds(queues.items(), &[2, 3, 5][..len]);
    }
}

/// llvmpipe gives an invocation 65,535 loop turns, which is not enough to ask twice.
#[test]
fn a_costly_classifier_loses_no_items() {
    let text = "
        uniform uint turns;
        uint queue(uint item) {
            uint sum = item;
            for (uint i = 0u; i < (item % 64u == 0u ? turns : 0u); i++) sum += 3u;
            return sum % 7u;
        }";
    let (gpu, turns) = (gpu(), 40_000);
    let (kernel, mut items) = (gpu.kernel("costly.glsl", text).unwrap(), Vec::from_iter(0..15_000));
    let call = kernel.call().set("turns", turns);
    let queues = gpu.buffer_from::<u32>(&items).unwrap().bin(&call, 7).unwrap();
    items.sort_by_key(|item| (item + if item % 64 == 0 { 3 * turns } else { 0 }) % 7);
    assert_holds(queues.items(), &items);
}
