//! Black or white, by one level or by each pixel's surroundings.

use super::declare::{Emit, Emitter, Field, OnData, Param, Value, choice, level_slack, op};
use super::fold::Fold;
use super::grey::{grey, grey_histogram, on_grey_levels, spanned};
use crate::error::{Result, ensure};
use crate::ir::{Access, Border, Code, Graph, ImageId, ImageUse, glsl};
use crate::pixels::{Alpha, Depth, ImageDesc, Layout, Size};

/// Where [`Threshold`] cuts. A number converts into one.
///
/// ```
/// # use texelflow::*;
/// let fixed = ops::Threshold::new(0.5);
/// let automatic = ops::Threshold::new(ops::Level::Otsu);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Level {
    /// At this grey, where 1 is white.
    Fixed(f64),
    /// Where Otsu's method parts the image's histogram.
    Otsu,
}

impl From<f64> for Level {
    fn from(level: f64) -> Self {
        Self::Fixed(level)
    }
}

impl From<Level> for Value {
    fn from(level: Level) -> Self {
        match level {
            Level::Fixed(level) => level.into(),
            Level::Otsu => "otsu".into(),
        }
    }
}

impl Field for Level {
    fn param() -> Param {
        f64::param().with_words(&["otsu"])
    }

    fn to_value(&self) -> Option<Value> {
        Some((*self).into())
    }

    fn from_value(value: &Value) -> Self {
        value.numbers().first().map_or(Self::Otsu, |&level| Self::Fixed(level))
    }
}

choice! {
    /// What [`Threshold`] gives.
    ThresholdMode {
        /// 1 where grey is above the level, and 0 elsewhere.
        Binary = "binary",
        /// `max(rgb - level, 0)`.
        Excess = "excess",
    }
}

op! {
    /// White where grey is above a level, and black elsewhere.
    ///
    /// It is `cv2.threshold` after `cvtColor`, but the level runs from 0 to 1, and the channels
    /// and alpha are kept. Otsu's histogram has 256 bins for 8-bit input, and otherwise 65,536
    /// from 0 to 1, so floats outside that range need `levels auto=true` first.
    ///
    /// On one band of data, the level is in its own numbers, the histogram spans its range, and the
    /// mask is 8-bit grey.
    Threshold("threshold", keeps_size) {
        /// The level, where 1 is white, or `otsu` to find it from the image.
        level: Level = Level::Fixed(0.5);
        /// Black and white, or `max(rgb - level, 0)`.
        mode: ThresholdMode = ThresholdMode::Binary;
    }
}

impl Emit for Threshold {
    const DATA: OnData = OnData::Bands;

    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        if let Level::Fixed(level) = self.level {
            graph.warn_of_levels(graph.desc(input), "level", &[level]);
        }
        let mut desc = graph.desc(input);
        if desc.is_data() && (self.mode == ThresholdMode::Binary || self.level == Level::Otsu) {
            OnData::Grey.check(graph.input.layout())?;
            let is_binary = self.mode == ThresholdMode::Binary;
            ensure!(is_binary, Pipeline, "on data, `mode=excess` needs a number for `level`");
            desc = mask_of(desc);
        }
        let input = if self.level == Level::Otsu { spanned(graph, input, true) } else { input };
        Ok(graph.under_alpha(Alpha::Straight, input, |graph, image| {
            let alpha = graph.desc(image).alpha();
            let code = match (self.level, self.mode) {
                (Level::Otsu, mode) => at_otsu(graph, image, mode),
                (Level::Fixed(level), ThresholdMode::Binary) => above(graph, image, level),
                (Level::Fixed(level), mode) => cut(None, mode, false).uniform("level", level),
            };
            graph.point_as(image, desc.with_alpha(alpha), code)
        }))
    }
}

fn mask_of(data: ImageDesc) -> ImageDesc {
    ImageDesc::new(data.size(), Layout::Grey, Depth::U8)
}

fn cut(full_scale: Option<u32>, mode: ThresholdMode, measured: bool) -> Code {
    let code = grey(full_scale).then(glsl!("ops/threshold.glsl"));
    code.flag("EXCESS", mode == ThresholdMode::Excess).flag("MEASURED", measured)
}

/// A per-pixel stage that gives 1 where the grey of `image` is above `level`.
pub(super) fn above(graph: &Graph, image: ImageId, level: f64) -> Code {
    let slack = level_slack(graph.desc(image));
    let stored = graph.slot(image).format.full_scale();
    let level = stored.map_or(level + slack, |full| ((level + slack) * f64::from(full)).floor());
    cut(stored, ThresholdMode::Binary, false).uniform("level", level)
}

fn at_otsu(graph: &mut Graph, image: ImageId, mode: ThresholdMode) -> Code {
    let full_scale = if graph.desc(image).depth() == Depth::U8 { 255 } else { 65_535 };
    let (counts, level) = (grey_histogram(graph, image, full_scale), graph.buffer(4));
    let search = Code::new(glsl!("ops/otsu.glsl"))
        .constant("BINS", full_scale + 1)
        .storage("Counts", counts, Access::Read)
        .storage("Level", level, Access::Write);
    graph.dispatch(search, Size::new(1, 1));
    cut(Some(full_scale), mode, true).storage("Level", level, Access::Read)
}

op! {
    /// White where grey is above the mean around it less an offset, which suits uneven light.
    ///
    /// It is exactly `cv2.adaptiveThreshold` on 8-bit grey, with `ADAPTIVE_THRESH_MEAN_C` and a
    /// block size of `2 * radius + 1`. The channels and alpha are kept.
    AdaptiveThreshold("adaptive-threshold", keeps_size) {
        /// How far the square of the mean reaches.
        radius: u32 = 7 => within(1, 1000);
        /// What is taken from the mean, in 8-bit levels or in the numbers of data.
        offset: f64 = 5.0 => within(-1e9, 1e9);
    }
}

impl Emit for AdaptiveThreshold {
    const DATA: OnData = OnData::Grey;

    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let desc = graph.desc(input);
        if desc.is_data() {
            let mean = Fold::Sum(f64::from(2 * self.radius + 1).recip());
            let means = mean.square(graph, input, self.radius, Border::Clamp);
            let code = Code::new(glsl!("ops/adaptive_data.glsl"))
                .flag("IS_WHOLE", desc.depth().range().is_some())
                .uniform("offset", self.offset)
                .image("original", input, ImageUse::SamePixel);
            return Ok(graph.point_as(means, mask_of(desc), code));
        }
        let columns = Code::new(glsl!("ops/adaptive_columns.glsl")).of_any_radius(&[]);
        let rows = Code::new(glsl!("ops/adaptive_rows.glsl"))
            .constant("AREA", (2 * self.radius + 1).pow(2))
            .of_any_radius(&["AREA"])
            .uniform("offset", self.offset.ceil());
        Ok(on_grey_levels(graph, input, |graph, levels| {
            // Two numbers pass between the stencils, and grey has room for one.
            let grey = graph.desc(levels).with_layout(Layout::Grey);
            let levels =
                graph.point_as(levels, grey.with_layout(Layout::Bands(2)), Code::default());
            let sums = graph.stencil(levels, Size::new(0, self.radius), Border::Clamp, columns);
            let mask = graph.stencil(sums, Size::new(self.radius, 0), Border::Clamp, rows);
            graph.point_as(mask, grey, Code::default())
        }))
    }
}
