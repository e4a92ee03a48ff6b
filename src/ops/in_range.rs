//! A mask of the pixels within limits.

use super::declare::{Emit, Emitter, OnData, OptionalNumbers, level_slack, op};
use super::paint::for_each_band;
use crate::error::Result;
use crate::ir::{Code, ImageId, glsl};
use crate::pixels::{Alpha, Depth, ImageDesc, Layout};

op! {
    /// A grey mask: white where every channel lies from `low` to `high`.
    ///
    /// It is `cv2.inRange`, but colour runs from 0 to 1. Where `low` is above `high` the range
    /// wraps, as hue does: after `color-space hsv`, red is `low=340,0.5,0.2 high=20,1,1`.
    InRange("in-range", keeps_size) {
        /// The least value, for all channels or for each. Alpha counts if it has a number.
        low: OptionalNumbers = None => counting(1..=4);
        /// The greatest value, likewise.
        high: OptionalNumbers = None => counting(1..=4);
    }
}

impl Emit for InRange {
    const DATA: OnData = OnData::UpToFour;

    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let desc = graph.desc(input);
        let layout = desc.layout();
        let mut limit = |name, given: &OptionalNumbers, open: f32| -> Result<[f64; 4]> {
            let Some(numbers) = given else { return Ok([open.into(); 4]) };
            graph.warn_of_levels(desc, name, numbers);
            let ignores_alpha = layout.has_alpha() && numbers.len() < layout.channels();
            let bands = layout.channels() - usize::from(ignores_alpha);
            let [a, b, c, d] = for_each_band(name, numbers, bands, open.into())?;
            Ok(if layout == Layout::GreyAlpha { [a, c, d, b] } else { [a, b, c, d] })
        };
        let (low, high) =
            (limit("low", &self.low, f32::MIN)?, limit("high", &self.high, f32::MAX)?);
        let slack = level_slack(desc);
        let code = Code::new(glsl!("ops/in_range.glsl"))
            .vector("low", low.map(|it| it - slack))
            .vector("high", high.map(|it| it + slack))
            .vector("needed", [0, 1, 2, 3].map(|at| if low[at] > high[at] { 1 } else { 2 }));
        let image = graph.with_alpha(input, Alpha::Straight);
        Ok(graph.point_as(image, ImageDesc::new(desc.size(), Layout::Grey, Depth::U8), code))
    }
}
