//! Times finding and measuring the regions of a mask, with the numbers read back.

use serde::Deserialize;
use serde_json::json;
use texelflow::measure::{Region, RegionOptions};

use crate::bench::{Array, Bench, Outcome, time};

#[derive(Deserialize)]
pub struct Task {
    input: Array,
    min_area: u64,
}

impl Task {
    pub fn run(&self, bench: &mut Bench) -> Outcome {
        let (gpu, mask) = (bench.gpu()?, bench.image(&self.input)?);
        let options = RegionOptions::default().min_area(self.min_area);
        let milliseconds = time(&gpu, || mask.regions(&options).map(drop))?;
        let areas: Vec<_> = mask.regions(&options)?.iter().map(Region::area).collect();
        Ok(json!({ "ms": milliseconds, "areas": areas }))
    }
}
