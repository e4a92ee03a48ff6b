//! Times an algorithm on an array that is already on the GPU.

use std::fs;
use std::path::PathBuf;

use serde::Deserialize;
use serde_json::json;
use texelflow::{Buffer, Gpu, Key, Result};

use crate::bench::{Bench, Outcome, time};

#[derive(Deserialize)]
pub struct Task {
    algorithm: Algorithm,
    input: PathBuf,
    /// Where to write the result, for it to be checked.
    output: PathBuf,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Algorithm {
    SortU32,
    /// The payload starts as the keys' positions, and is the result.
    SortPairs,
    SortU64,
    Scan,
    SelectOdd,
}

impl Task {
    pub fn run(&self, bench: &Bench) -> Outcome {
        let gpu = &bench.gpu()?;
        let milliseconds = match self.algorithm {
            Algorithm::SortU32 => self.sort::<u32>(gpu)?,
            Algorithm::SortU64 => self.sort::<u64>(gpu)?,
            Algorithm::SortPairs => self.sort_pairs(gpu)?,
            Algorithm::Scan => self.derive(gpu, Buffer::inclusive_scan)?,
            Algorithm::SelectOdd => {
                let odd = gpu.kernel("odd.glsl", include_str!("odd.glsl"))?;
                self.derive(gpu, |items| items.select(&odd.call()))?
            }
        };
        Ok(json!({ "ms": milliseconds }))
    }

    fn derive(
        &self,
        gpu: &Gpu,
        work: impl Fn(&Buffer<u32>) -> Result<Buffer<u32>>,
    ) -> Outcome<f64> {
        let items = self.read(gpu)?;
        self.write(&work(&items)?)?;
        time(gpu, || work(&items).map(drop))
    }

    fn sort<T: Key>(&self, gpu: &Gpu) -> Outcome<f64> {
        let (shuffled, keys) = (self.read::<T>(gpu)?, self.read(gpu)?);
        let milliseconds = time_in_place(gpu, || keys.copy_from(&shuffled), || keys.sort())?;
        self.write(&keys).map(|()| milliseconds)
    }

    fn sort_pairs(&self, gpu: &Gpu) -> Outcome<f64> {
        let (shuffled, keys) = (self.read::<u32>(gpu)?, self.read(gpu)?);
        let ones = gpu.buffer_from(&vec![1u32; keys.capacity()])?;
        let (positions, payload) = (ones.exclusive_scan()?, ones);
        let restore = || keys.copy_from(&shuffled).and_then(|()| payload.copy_from(&positions));
        let milliseconds = time_in_place(gpu, restore, || keys.sort_with(&payload))?;
        self.write(&payload).map(|()| milliseconds)
    }

    fn read<T: Key>(&self, gpu: &Gpu) -> Outcome<Buffer<T>> {
        Ok(gpu.buffer_from(&bytemuck::pod_collect_to_vec(&fs::read(&self.input)?))?)
    }

    fn write<T: Key>(&self, result: &Buffer<T>) -> Outcome<()> {
        Ok(fs::write(&self.output, bytemuck::cast_slice(&result.download()?))?)
    }
}

/// Every call gets the shuffled input back first, and the time of that alone is taken off.
fn time_in_place(
    gpu: &Gpu,
    restore: impl Fn() -> Result<()>,
    work: impl Fn() -> Result<()>,
) -> Outcome<f64> {
    let both = time(gpu, || restore().and_then(|()| work()))?;
    let restoring = time(gpu, &restore)?;
    work()?;
    Ok(both - restoring)
}
