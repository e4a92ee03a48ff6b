use std::cmp::Reverse;
use std::fmt::Debug;

use texelflow::{Buffer, Number, Reduction};

use super::{assert_holds, counted, lengths, noise, running_sums};
use crate::support::{every_path, gpu};

#[track_caller]
fn assert_extremes<T: Number + Ord + Debug>(buffer: &Buffer<T>, items: &[T]) {
    let placed = || items.iter().copied().enumerate();
    assert_eq!(buffer.min().unwrap(), placed().min_by_key(|it| it.1));
    assert_eq!(buffer.max().unwrap(), placed().min_by_key(|it| Reverse(it.1)));
}

#[test]
fn integer_sums_scans_and_extremes_equal_the_standard_librarys() {
    for gpu in every_path() {
        for len in lengths() {
            let items = noise(len, |bits| bits as u32);
            let inclusive = running_sums(&items);
            let exclusive = [&[0], &inclusive[..]].concat();
            let slack = [0, u32::MAX].repeat(2000);
            for buffer in [gpu.buffer_from(&items).unwrap(), counted(&gpu, &items, &slack)] {
                assert_eq!(buffer.sum().unwrap(), exclusive[len]);
                assert_holds(&buffer.inclusive_scan().unwrap(), &inclusive);
                assert_holds(&buffer.exclusive_scan().unwrap(), &exclusive[..len]);
                assert_extremes(&buffer, &items);
            }

            // So few values that the extremes are tied.
            let signed = noise(len, |bits| (bits % 41) as i32 - 25);
            let buffer = gpu.buffer_from(&signed).unwrap();
            assert_eq!(buffer.sum().unwrap(), signed.iter().sum::<i32>());
            assert_extremes(&buffer, &signed);
            assert_extremes(&gpu.buffer_from(&vec![u32::MAX; len]).unwrap(), &vec![u32::MAX; len]);
        }
    }
}

#[test]
fn float_sums_are_accurate() {
    let items = noise(300_001, |bits| (bits >> 40) as f32 / 1e6);
    for gpu in every_path() {
        let buffer = gpu.buffer_from(&items).unwrap();
        let mut exact = 0.0;
        for (item, found) in items.iter().zip(buffer.inclusive_scan().unwrap().download().unwrap())
        {
            exact += f64::from(*item);
            assert!((f64::from(found) / exact - 1.0).abs() < 1e-6, "{found}, not {exact}");
        }
        assert!((f64::from(buffer.sum().unwrap()) / exact - 1.0).abs() < 1e-6);
    }
}

#[test]
fn float_extremes_pass_over_nans_and_can_stay_on_the_gpu() {
    let gpu = gpu();
    let buffer = gpu.buffer_from(&[f32::NAN, -1.5, f32::INFINITY, -2.5, -f32::NAN]).unwrap();
    assert_eq!(buffer.min().unwrap(), Some((3, -2.5)));
    assert_eq!(buffer.max().unwrap(), Some((2, f32::INFINITY)));
    assert_holds(&buffer.reduce(Reduction::Min).unwrap(), &[-2.5]);
    assert_holds(&buffer.reduce(Reduction::Max).unwrap(), &[f32::INFINITY]);
    let (at, only) = gpu.buffer_from(&[f32::NAN; 3]).unwrap().max().unwrap().unwrap();
    assert!(at == 0 && only.is_nan());
}

#[test]
fn histograms_are_exact() {
    fn expected(bins: usize, bin_of_each: impl Iterator<Item = Option<usize>>) -> Vec<u32> {
        let mut counts = vec![0; bins];
        bin_of_each.flatten().for_each(|bin| counts[bin] += 1);
        counts
    }
    for gpu in every_path() {
        for (len, bins) in lengths().zip([1, 7, 256, 5000].into_iter().cycle()) {
            let items = noise(len, |bits| bits as u32);
            let bin = |&item: &u32| Some(((u64::from(item) * bins as u64) >> 32) as usize);
            let counts = counted(&gpu, &items, &[5; 9]).histogram(bins, 0..=u32::MAX).unwrap();
            assert_holds(&counts, &expected(bins, items.iter().map(bin)));
        }
        let items: Vec<i32> = (-50..50).collect();
        let bin = |&it: &i32| (-10..=12).contains(&it).then(|| ((it + 10) * 5 / 23) as usize);
        let counts = gpu.buffer_from(&items).unwrap().histogram(5, -10..=12).unwrap();
        assert_holds(&counts, &expected(5, items.iter().map(bin)));

        // As an f32, 0.7 is below seven tenths, and 0.3 above three.
        let floats = gpu.buffer_from(&[-0.0, 0.3, 0.7, 1.0, 1.001, -1.0, f32::NAN]).unwrap();
        assert_holds(&floats.histogram(10, 0.0..=1.0).unwrap(), &[1, 0, 0, 1, 0, 0, 1, 0, 0, 1]);
        assert!(
            floats.histogram(0, 0.0..=1.0).is_err() && floats.histogram(2, 0.0..=f32::NAN).is_err()
        );
    }
}
