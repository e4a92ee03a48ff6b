//! The FFT against one in `f64`. `tests/python/test_fourier.py` has NumPy as the reference.

use std::f64::consts::TAU;

use texelflow::{ErrorKind, Gpu, Size};

use crate::support::{Random, gpu, tuned};

type Complex = [f64; 2];

/// `sum`, plus a number turned back by `power` parts in `n` of a circle.
fn add_turned(sum: Complex, [re, im]: Complex, power: usize, n: usize) -> Complex {
    let (sin, cos) = (-TAU * (power % n) as f64 / n as f64).sin_cos();
    [sum[0] + re * cos - im * sin, sum[1] + re * sin + im * cos]
}

/// One number of the spectrum, by the definition.
fn bin(x: &[Complex], k: usize) -> Complex {
    (0..x.len()).fold([0.0; 2], |sum, j| add_turned(sum, x[j], j * k, x.len()))
}

/// Halves even lengths, and sums odd ones by the definition.
fn reference(x: &[Complex]) -> Vec<Complex> {
    let n = x.len();
    if n % 2 == 1 {
        return (0..n).map(|k| bin(x, k)).collect();
    }
    let half = |first| reference(&x[first..].iter().step_by(2).copied().collect::<Vec<_>>());
    let (even, odd) = (half(0), half(1));
    (0..n).map(|k| add_turned(even[k % (n / 2)], odd[k % (n / 2)], k, n)).collect()
}

fn reference_2d(signals: &[[f32; 2]], size: Size) -> Vec<Complex> {
    let width = size.width as usize;
    let wide: Vec<_> = signals.iter().map(|z| z.map(f64::from)).collect();
    let mut all: Vec<_> = wide.chunks(width).flat_map(reference).collect();
    for plane in all.chunks_mut(size.area() as usize).filter(|_| size.height > 1) {
        for x in 0..width {
            let column = reference(&plane[x..].iter().step_by(width).copied().collect::<Vec<_>>());
            plane[x..].iter_mut().step_by(width).zip(column).for_each(|(to, z)| *to = z);
        }
    }
    all
}

#[track_caller]
fn assert_accurate(what: &str, size: Size, ours: &[f32], exact: impl Iterator<Item = f64>) {
    let exact: Vec<_> = exact.collect();
    assert_eq!(ours.len(), exact.len());
    let wrong: f64 = ours.iter().zip(&exact).map(|(&a, b)| (f64::from(a) - b).powi(2)).sum();
    let error = (wrong / exact.iter().map(|b| b * b).sum::<f64>()).sqrt();
    println!("{what} {size}: {error:.2e}");
    let limit = if size.area().is_power_of_two() { 1e-6 } else { 5e-6 };
    assert!(error < limit, "{what} at {size} has a relative RMS error of {error:e}");
}

fn noise(size: Size, count: u32) -> Vec<[f32; 2]> {
    let mut random = Random(size.area());
    let number = |_| [(); 2].map(|()| random.unit() as f32 - 0.5);
    (0..size.area() * u64::from(count)).map(number).collect()
}

fn check_complex(gpu: &Gpu, size: Size, count: u32) {
    let numbers = noise(size, count);
    let mut fft = gpu.fft2(size, count).unwrap();
    let [signal, spectrum] = [(); 2].map(|()| gpu.buffer_from(&numbers).unwrap());
    fft.forward(&signal, &spectrum).unwrap();
    let exact = reference_2d(&numbers, size).into_iter().flatten();
    assert_accurate("forward", size, spectrum.download().unwrap().as_flattened(), exact);

    fft.inverse(&spectrum, &spectrum).unwrap();
    let exact = numbers.iter().flatten().map(|&part| part.into());
    assert_accurate("back in place", size, spectrum.download().unwrap().as_flattened(), exact);
}

fn check_real(gpu: &Gpu, size: Size, count: u32) {
    let numbers: Vec<_> = noise(size, count).iter().map(|z| z[0]).collect();
    let mut fft = gpu.fft2(size, count).unwrap();
    let (signal, spectrum) = (gpu.buffer_from(&numbers).unwrap(), gpu.buffer(fft.spectrum_len()));
    let spectrum = spectrum.unwrap();
    fft.forward(&signal, &spectrum).unwrap();
    let whole = reference_2d(&numbers.iter().map(|&re| [re, 0.0]).collect::<Vec<_>>(), size);
    let halves = whole.chunks(size.width as usize).flat_map(|row| &row[..row.len() / 2 + 1]);
    let exact = halves.flatten().copied();
    assert_accurate("real forward", size, spectrum.download().unwrap().as_flattened(), exact);

    signal.clear().unwrap();
    fft.inverse(&spectrum, &signal).unwrap();
    let exact = numbers.iter().map(|&re| re.into());
    assert_accurate("real back", size, &signal.download().unwrap(), exact);
}

#[test]
fn every_kind_of_size() {
    let gpu = gpu();
    let powers = (0..=14).map(|bits| 1 << bits);
    for length in (1..=40).chain(powers).chain([97, 360, 1009, 1080, 1920, 31 * 64, 37 * 128]) {
        check_complex(&gpu, Size::new(length, 1), 3);
    }
    check_complex(&gpu, Size::new(1 << 17, 1), 1);
    check_complex(&gpu, Size::new(16, 1), 257);
    for length in (1..=10).chain([37, 74, 1000, 1 << 14]) {
        check_real(&gpu, Size::new(length, 1), 3);
    }
    for (width, height) in [(1, 64), (2, 2), (64, 32), (3, 1024), (37, 41), (48, 96), (30, 7)] {
        check_complex(&gpu, Size::new(width, height), 2);
        check_real(&gpu, Size::new(width, height), 2);
    }
}

#[test]
fn a_large_prime_length() {
    let (gpu, size) = (gpu(), Size::new(100_003, 1));
    let (numbers, mut fft) = (noise(size, 1), gpu.fft2(size, 1).unwrap());
    let signal = gpu.buffer_from(&numbers).unwrap();
    fft.forward(&signal, &signal).unwrap();
    let wide: Vec<_> = numbers.iter().map(|z| z.map(f64::from)).collect();
    let (spectrum, bins) = (signal.download().unwrap(), (0..wide.len()).step_by(4999));
    let ours: Vec<_> = bins.clone().flat_map(|k| spectrum[k]).collect();
    assert_accurate("some bins", size, &ours, bins.flat_map(|k| bin(&wide, k)));

    fft.inverse(&signal, &signal).unwrap();
    let exact = wide.into_iter().flatten();
    assert_accurate("back", size, signal.download().unwrap().as_flattened(), exact);
}

/// `height` copies of `row` with random signs, and the first `bins` columns of their spectrum. A
/// 2-D product of two lines has the product of their spectra, which is quick to work out.
fn product(row: &[[f32; 2]], height: u32, bins: usize) -> (Vec<[f32; 2]>, Vec<f64>) {
    let column = noise(Size::new(height, 1), 1);
    let signs: Vec<_> = column.iter().map(|z| [z[0].signum(), 0.0]).collect();
    let plane = signs.iter().flat_map(|sign| row.iter().map(|z| [z[0] * sign[0], z[1] * sign[0]]));
    let [across, down] = [row, &signs].map(|it| reference_2d(it, Size::new(it.len() as u32, 1)));
    let times = |a: &Complex, b: &Complex| [a[0] * b[0] - a[1] * b[1], a[0] * b[1] + a[1] * b[0]];
    let spectrum = down.iter().flat_map(|a| across[..bins].iter().flat_map(move |b| times(a, b)));
    (plane.collect(), spectrum.collect())
}

#[test]
fn planes_past_the_storage_block() {
    let (gpu, size) = (tuned(r#"{"baseline": true}"#), Size::new(2080, 1024));
    let (plane, exact) = product(&noise(Size::new(2080, 1), 1), size.height, 2080);
    let (signal, mut fft) = (gpu.buffer_from(&plane).unwrap(), gpu.fft2(size, 1).unwrap());
    fft.forward(&signal, &signal).unwrap();
    assert_accurate(
        "in pieces",
        size,
        signal.download().unwrap().as_flattened(),
        exact.into_iter(),
    );

    fft.inverse(&signal, &signal).unwrap();
    let exact = plane.iter().flatten().map(|&part| part.into());
    assert_accurate("back in pieces", size, signal.download().unwrap().as_flattened(), exact);
}

#[test]
fn real_planes_past_the_storage_block() {
    let (gpu, size) = (tuned(r#"{"baseline": true}"#), Size::new(4160, 1024));
    let row: Vec<_> = noise(Size::new(4160, 1), 1).iter().map(|z| [z[0], 0.0]).collect();
    let (plane, exact) = product(&row, size.height, 2081);
    let plane: Vec<_> = plane.iter().map(|z| z[0]).collect();
    let (signal, mut fft) = (gpu.buffer_from(&plane).unwrap(), gpu.fft2(size, 1).unwrap());
    let spectrum = gpu.buffer(fft.spectrum_len()).unwrap();
    fft.forward(&signal, &spectrum).unwrap();
    assert_accurate("real", size, spectrum.download().unwrap().as_flattened(), exact.into_iter());

    signal.clear().unwrap();
    fft.inverse(&spectrum, &signal).unwrap();
    let exact = plane.iter().map(|&re| re.into());
    assert_accurate("real back", size, &signal.download().unwrap(), exact);
}

#[test]
fn mistakes_are_refused() {
    let gpu = tuned(r#"{"baseline": true}"#);
    assert_eq!(gpu.fft::<f32>(0, 1).unwrap_err().kind(), ErrorKind::Argument);
    assert_eq!(gpu.fft::<f32>(u32::MAX, 9).unwrap_err().kind(), ErrorKind::Limit);

    let (signal, spectrum) = (gpu.buffer::<f32>(8).unwrap(), gpu.buffer(8).unwrap());
    let failure = gpu.fft(8, 1).unwrap().forward(&signal, &spectrum).unwrap_err();
    assert_eq!(failure.to_string(), "the spectrum has 8 items, not 5");

    let long = gpu.buffer::<[f32; 2]>(1_048_583).unwrap();
    let failure = gpu.fft(1_048_583, 1).unwrap().forward(&long, &long).unwrap_err();
    assert_eq!(failure.kind(), ErrorKind::Limit, "{failure}");
}
