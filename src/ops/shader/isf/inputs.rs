//! The inputs of an ISF file, as parameters and as uniforms.

use super::header::{Input, InputType, is_positive, numbers, spelling};
use crate::error::{Result, ensure};
use crate::ops::declare::{Field, Param, ParamKind, Step, Value};

impl Input {
    pub fn is_image(&self) -> bool {
        matches!(self.r#type, InputType::Image | InputType::Audio | InputType::AudioFFT)
    }

    pub fn glsl_type(&self) -> &'static str {
        match self.r#type {
            InputType::Event | InputType::Bool => "bool",
            InputType::Long => "int",
            InputType::Float => "float",
            InputType::Point2D => "vec2",
            InputType::Color => "vec4",
            InputType::Image | InputType::Audio | InputType::AudioFFT => "sampler2D",
        }
    }

    pub fn param(&self) -> Param {
        let param = match self.r#type {
            InputType::Image | InputType::Audio | InputType::AudioFFT => {
                Param::of_kind(ParamKind::Name)
            }
            InputType::Event | InputType::Bool => {
                Param { default: Some(is_positive(&self.default).into()), ..bool::param() }
            }
            InputType::Long => {
                let default = self.default_numbers();
                let menu = self.menu();
                let label = menu.iter().find(|item| item.1 == default[0]).map(|it| it.0.clone());
                let (least, most) = self.range().unwrap_or((i32::MIN.into(), i32::MAX.into()));
                Param {
                    default: Some(label.map_or_else(|| default.into(), Value::from)),
                    words: menu.into_iter().map(|(label, _)| label.into()).collect(),
                    ..u32::param().within(least, most)
                }
            }
            InputType::Float | InputType::Point2D | InputType::Color => Param {
                default: Some(self.default_numbers().into()),
                range: self.range().map(|(least, most)| least..=most),
                ..f64::param().counting(self.count()..=self.count())
            },
        };
        param.named(self.name.clone(), self.label.clone().unwrap_or_default())
    }

    /// What the uniform of an input that is no image holds in this step.
    pub fn numbers_in(&self, step: &Step) -> Result<Vec<f64>> {
        let given = step.value(&self.name).filter(|_| self.is_settable());
        let Some(value) = given else { return Ok(self.default_numbers()) };
        if let Some(word) = value.text() {
            let item = self.menu().into_iter().find(|item| item.0 == word);
            return Ok(vec![item.map_or(f64::from(word == "true"), |item| item.1)]);
        }
        let values = numbers(&self.values);
        let is_offered = values.is_empty() || values.contains(&value.numbers()[0]);
        let (name, values) = (&self.name, Value::from(values));
        ensure!(is_offered, Pipeline, "`{name}` must be one of {values}, not `{value}`");
        Ok(value.numbers().to_vec())
    }

    pub fn is_settable(&self) -> bool {
        !["path", "id"].contains(&self.name.as_str())
    }

    fn count(&self) -> usize {
        match self.r#type {
            InputType::Point2D => 2,
            InputType::Color => 4,
            _ => 1,
        }
    }

    /// Labels and their values. Where a label could be taken for a value, there are none.
    fn menu(&self) -> Vec<(String, f64)> {
        let menu: Vec<_> = self.labels.iter().map(spelling).zip(numbers(&self.values)).collect();
        let misleads = |(label, value): &(String, f64)| {
            label.parse::<f64>().is_ok_and(|number| number != *value)
        };
        if menu.iter().any(misleads) { Vec::new() } else { menu }
    }

    /// One range for all components.
    fn range(&self) -> Option<(f64, f64)> {
        let (least, most, values) = (numbers(&self.min), numbers(&self.max), numbers(&self.values));
        let bounds = match self.r#type {
            InputType::Color => [vec![0.0, 1.0], least, most, numbers(&self.default)].concat(),
            InputType::Long if !values.is_empty() => values,
            _ if least.is_empty() || most.is_empty() => return None,
            _ => [least, most].concat(),
        };
        Some((bounds.iter().copied().reduce(f64::min)?, bounds.into_iter().reduce(f64::max)?))
    }

    /// Where the file gives none, the choices are those of the format's reference host.
    fn default_numbers(&self) -> Vec<f64> {
        let range = self.range();
        let fallback = match self.r#type {
            InputType::Event | InputType::Bool => return vec![is_positive(&self.default).into()],
            InputType::Float => range.map_or(0.5, |(least, most)| least.midpoint(most)),
            _ => 0.0,
        };
        let mut default = numbers(&self.default);
        default.resize(self.count(), fallback);
        let (least, most) = range.unwrap_or((f64::MIN, f64::MAX));
        default.into_iter().map(|number| number.clamp(least, most)).collect()
    }
}
