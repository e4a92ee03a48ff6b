//! A parameter's declaration, and the one check of values against it.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use super::{Value, hex_colour, is_name};
use crate::error::{Result, ensure, error, suggest};

/// What a parameter's values are.
///
/// ```
/// # use texelflow::*;
/// let wants_a_menu = |param: &&Param| param.kind() == ParamKind::Choice;
/// assert_eq!(ops::find("flip")?.params().iter().filter(wants_a_menu).count(), 1);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParamKind {
    /// One number or several.
    Number,
    /// One whole number or several.
    Integer,
    /// Rectangles, each `x,y,width,height`.
    Rectangles,
    /// `true` or `false`.
    Flag,
    /// One of [`Param::words`].
    Choice,
    /// The name of an input, a result or a step.
    Name,
    /// The path of a file.
    Path,
    /// The text of a file, given in place of its path.
    Text,
}

/// A parameter of an op, or a uniform of a user's shader.
///
/// ```
/// # use texelflow::*;
/// let sigma = &ops::find("blur")?.params()[0];
/// assert_eq!((sigma.name(), sigma.range()), ("sigma", Some(0.0..=1000.0)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Param {
    pub(crate) name: Cow<'static, str>,
    pub(crate) doc: Cow<'static, str>,
    pub(crate) kind: ParamKind,
    pub(crate) range: Option<RangeInclusive<f64>>,
    pub(crate) count: RangeInclusive<usize>,
    pub(crate) words: Vec<Cow<'static, str>>,
    pub(crate) default: Option<Value>,
    pub(crate) required: bool,
    /// Whether its numbers may be written in hexadecimal, as `#ff8000`.
    pub(crate) is_colour: bool,
}

impl Param {
    /// Its name in pipeline text.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it does.
    pub fn doc(&self) -> &str {
        &self.doc
    }

    /// What its values are.
    pub fn kind(&self) -> ParamKind {
        self.kind
    }

    /// The bounds of each number, if it has any.
    pub fn range(&self) -> Option<RangeInclusive<f64>> {
        self.range.clone()
    }

    /// How many numbers it takes.
    pub fn count(&self) -> RangeInclusive<usize> {
        self.count.clone()
    }

    /// The words that it takes: the choices, or those that may stand in for a number.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.words.iter().map(|word| &**word)
    }

    /// Its value when none is given. Without one, it is required or follows from the others.
    pub fn default(&self) -> Option<&Value> {
        self.default.as_ref()
    }

    /// Whether it must be given.
    pub fn is_required(&self) -> bool {
        self.required
    }

    /// What it takes, in words, such as `a number from 0 to 1000`.
    pub fn accepts(&self) -> String {
        let words = self.words().collect::<Vec<_>>().join(", ");
        let noun = match self.kind {
            ParamKind::Number => "number",
            ParamKind::Integer => "whole number",
            ParamKind::Rectangles if *self.count.end() == 4 => return "x,y,width,height".into(),
            ParamKind::Rectangles => {
                return format!("up to {} times x,y,width,height", self.count.end() / 4);
            }
            ParamKind::Flag | ParamKind::Choice => return format!("one of {words}"),
            ParamKind::Name => return "a name".into(),
            ParamKind::Path => return "a path".into(),
            ParamKind::Text => return "text".into(),
        };
        let mut text = match (*self.count.start(), *self.count.end()) {
            (_, 1) => format!("a {noun}"),
            (least, most) if least == most => format!("{most} {noun}s"),
            (least, most) => format!("{least} to {most} {noun}s"),
        };
        if let Some(range) = &self.range {
            text +=
                &format!(" from {} to {}", Value::from(*range.start()), Value::from(*range.end()));
        }
        if self.is_colour {
            text += ", or #rrggbb";
        }
        if words.is_empty() { text } else { format!("{text}, or {words}") }
    }

    /// Whether it gives the op its file, by path or as text.
    pub(crate) fn is_source(&self) -> bool {
        matches!(self.kind, ParamKind::Path | ParamKind::Text)
    }

    pub(crate) fn of_kind(kind: ParamKind) -> Self {
        let (name, doc, words, required, is_colour) = Default::default();
        Self {
            name,
            doc,
            kind,
            range: None,
            count: 1..=1,
            words,
            default: None,
            required,
            is_colour,
        }
    }

    pub(crate) fn named(
        self,
        name: impl Into<Cow<'static, str>>,
        doc: impl Into<Cow<'static, str>>,
    ) -> Self {
        Self { name: name.into(), doc: doc.into(), ..self }
    }

    pub(crate) fn within(self, least: impl Into<f64>, most: impl Into<f64>) -> Self {
        Self { range: Some(least.into()..=most.into()), ..self }
    }

    pub(crate) fn whole(self) -> Self {
        Self { kind: ParamKind::Integer, ..self }
    }

    pub(crate) fn counting(self, count: RangeInclusive<usize>) -> Self {
        Self { count, ..self }
    }

    pub(crate) fn colour(self) -> Self {
        Self { is_colour: true, ..self.counting(1..=4) }
    }

    pub(crate) fn with_words(self, words: &[&'static str]) -> Self {
        Self { words: words.iter().map(|&word| word.into()).collect(), ..self }
    }

    /// `value` in its one normal form, or why this parameter does not take it.
    pub(crate) fn check(&self, value: &Value) -> Result<Value> {
        let refusal = |hint: &str| {
            let shown: String = value.spelling().escape_debug().take(60).collect();
            error!(Pipeline, "`{}` must be {}, not `{shown}`{hint}", self.name, self.accepts())
        };
        let is_numeric =
            matches!(self.kind, ParamKind::Number | ParamKind::Integer | ParamKind::Rectangles);
        if is_numeric && !self.words().any(|word| value.text() == Some(word)) {
            let numbers = match value.text() {
                None | Some("") => Some(value.numbers().to_vec()),
                Some(text) if self.is_colour && text.starts_with('#') => hex_colour(text),
                Some(text) => text.split(',').map(|it| it.trim().parse().ok()).collect(),
            };
            let numbers = numbers.ok_or_else(|| refusal(""))?;
            let is_finite = numbers.iter().all(|&number| (number as f32).is_finite());
            ensure!(is_finite, Pipeline, "{}", refusal("; numbers must be finite 32-bit floats"));
            return if self.takes(&numbers) { Ok(numbers.into()) } else { Err(refusal("")) };
        }
        let text = value.spelling();
        match self.kind {
            ParamKind::Name if is_name(&text) => Ok((*text).into()),
            ParamKind::Path | ParamKind::Text if !text.is_empty() => Ok((*text).into()),
            _ if self.words().any(|word| word == text) => Ok((*text).into()),
            _ => {
                let hint = suggest(&text, self.words());
                Err(refusal(if hint.ends_with('?') { &hint } else { "" }))
            }
        }
    }

    fn takes(&self, numbers: &[f64]) -> bool {
        let is_rect = |rect: &[f64]| matches!(*rect, [_, _, w, h] if w >= 0.0 && h >= 0.0);
        self.count.contains(&numbers.len())
            && numbers.iter().all(|it| self.range.as_ref().is_none_or(|range| range.contains(it)))
            && (self.kind == ParamKind::Number || numbers.iter().all(|it| it.fract() == 0.0))
            && (self.kind != ParamKind::Rectangles || numbers.chunks(4).all(is_rect))
    }
}
