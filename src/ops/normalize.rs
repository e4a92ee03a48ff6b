//! Pixels as the numbers that a network takes.

use super::declare::{Emit, Emitter, OnData, op};
use super::paint::for_each_band;
use crate::error::{Result, ensure};
use crate::ir::{Code, ImageId, glsl};
use crate::pixels::{Alpha, Depth, ImageDesc, Layout};

op! {
    /// `(c - mean) / deviation`, as float data: torchvision's `Normalize`.
    ///
    /// Colour runs from 0 to 1 and comes out red first, whatever the input's order. Grey becomes
    /// three bands if there are three numbers, and alpha is dropped unless there are four.
    Normalize("normalize", keeps_size) {
        /// What is taken away, from all channels or from each.
        mean: Vec<f64> = vec![0.0] => counting(1..=4);
        /// What the rest is divided by, likewise.
        deviation: Vec<f64> = vec![1.0] => counting(1..=4);
    }
}

impl Emit for Normalize {
    const DATA: OnData = OnData::Bands;

    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let desc = graph.desc(input);
        let bands = match (desc.layout(), self.mean.len().max(self.deviation.len())) {
            (Layout::Bands(bands), _) => bands.into(),
            (layout, 4) if layout.has_alpha() => 4,
            (layout, 1) if layout.is_grey() => 1,
            _ => 3,
        };
        let all_bands = if desc.is_data() { graph.input.layout().channels() } else { bands };
        graph.warn_of_levels(desc, "mean", &self.mean);
        let gain = for_each_band("deviation", &self.deviation, all_bands, 1.0)?.map(f64::recip);
        ensure!(
            gain.iter().all(|&it| (it as f32).is_finite()),
            Pipeline,
            "`deviation` cannot be 0"
        );
        let code = Code::new(glsl!("ops/normalize.glsl"))
            .vector("mean", for_each_band("mean", &self.mean, all_bands, 0.0)?)
            .vector("gain", gain);
        let image = graph.with_alpha(input, Alpha::Straight);
        let result = ImageDesc::new(desc.size(), Layout::Bands(bands as u16), Depth::F32);
        Ok(graph.point_as(image, result, code))
    }
}
