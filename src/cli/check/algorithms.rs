//! The checks that are not pipelines.

use texelflow::measure::{Region, RegionOptions, Stats};
use texelflow::{Buffer, Gpu, Result, Size};

use super::inputs;

/// The result of the algorithm of this name, as a list of numbers.
pub fn run(gpu: &Gpu, name: &str) -> Result<Vec<f64>> {
    let items = inputs::numbers();
    let cut =
        |bits: u32| gpu.buffer_from(&items.iter().map(|it| it >> (32 - bits)).collect::<Vec<_>>());
    let sorted = |buffer: Buffer<u32>| buffer.sort().map(|()| buffer);
    let picture = || gpu.upload(&inputs::picture(false)?);
    let result = match name {
        "sum" => return Ok(vec![cut(32)?.sum()?.into()]),
        "min and max" => {
            let extremes = [cut(32)?.min()?, cut(32)?.max()?].into_iter().flatten();
            return Ok(extremes.flat_map(|(at, item)| [at as f64, item.into()]).collect());
        }
        "inclusive scan" => cut(32)?.inclusive_scan()?,
        "exclusive scan" => cut(32)?.exclusive_scan()?,
        "histogram of numbers" => cut(8)?.histogram(256, 0..=255)?,
        "nonzero" => cut(2)?.nonzero()?,
        "select" => {
            let is_odd = gpu.kernel("odd", "bool keep(uint item) { return item % 2u == 1u; }")?;
            cut(32)?.select(&is_odd.call())?
        }
        "bin" => {
            let kernel = gpu.kernel("bin", "uint queue(uint item) { return item % 5u; }")?;
            return numbers(cut(32)?.bin(&kernel.call(), 5)?.items());
        }
        "sort" => sorted(cut(32)?)?,
        "sort with a payload" => {
            let payload = cut(32)?;
            cut(12)?.sort_with(&payload)?;
            payload
        }
        "unique" => cut(2)?.unique()?,
        "merge" => sorted(cut(32)?)?.merge(&sorted(cut(31)?)?)?,
        "FFT of 256x128" => return fft(gpu, Size::new(256, 128), &items),
        "FFT of 210x101" => return fft(gpu, Size::new(210, 101), &items),
        "statistics" => {
            let summary = |it: &Stats| [it.min(), it.max(), it.mean(), it.deviation()];
            return Ok(picture()?.stats()?.iter().flat_map(summary).collect());
        }
        "histogram of a picture" => {
            return Ok(picture()?.histogram(256)?.concat().iter().map(|&it| it as f64).collect());
        }
        "regions" => {
            let mask = gpu.run(&"threshold".parse()?, &gpu.upload(&inputs::picture(true)?)?)?;
            let summary = |it: &Region| [it.area() as f64, it.center()[0], it.center()[1]];
            return Ok(mask.regions(&RegionOptions::default())?.iter().flat_map(summary).collect());
        }
        _ => unreachable!("no algorithm is called `{name}`"),
    };
    numbers(&result)
}

fn numbers(buffer: &Buffer<u32>) -> Result<Vec<f64>> {
    Ok(buffer.download()?.into_iter().map(f64::from).collect())
}

fn fft(gpu: &Gpu, size: Size, items: &[u32]) -> Result<Vec<f64>> {
    let mut fft = gpu.fft2(size, 1)?;
    let signal = items[..fft.signal_len()].iter().map(|it| (it >> 24) as f32 / 128.0 - 1.0);
    let spectrum = gpu.buffer(fft.spectrum_len())?;
    fft.forward(&gpu.buffer_from(&signal.collect::<Vec<_>>())?, &spectrum)?;
    Ok(spectrum.download()?.into_iter().flatten().map(f64::from).collect())
}
