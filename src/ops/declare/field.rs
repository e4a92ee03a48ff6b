//! The Rust types that an op's parameters may have.

use std::path::Path;

use super::{Param, ParamKind, Value, choice};
use crate::ir::Border;
use crate::ops::region::MOST_RECTS;
use crate::pixels::Rect;

/// Far beyond any image, and small enough that a corner plus a side fits an `int`.
const MOST_COORDINATE: i32 = 1_000_000_000;

pub(crate) trait Field: Sized {
    const OPTIONAL: bool = false;

    /// A parameter of this type, before the declaration names and narrows it.
    fn param() -> Param;

    /// `None` stands for "not given". A default that gives it makes the parameter required.
    fn to_value(&self) -> Option<Value>;

    /// `value` has passed [`Param::check`].
    fn from_value(value: &Value) -> Self;
}

/// The name of another image: an input or an earlier result.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ImageName(pub String);

pub(crate) type OptionalImageName = Option<ImageName>;
pub(crate) type OptionalNumbers = Option<Vec<f64>>;

/// A text file, which the op reads through [`Emitter::file`](super::Emitter::file).
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct File(String);

/// What may stand in for an op's [`File`].
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct FileText(pub String);

pub(crate) type OptionalFileText = Option<FileText>;

impl From<&str> for FileText {
    fn from(text: &str) -> Self {
        Self(text.to_owned())
    }
}

impl From<&str> for ImageName {
    fn from(name: &str) -> Self {
        Self(name.to_owned())
    }
}

impl<P: AsRef<Path>> From<P> for File {
    fn from(path: P) -> Self {
        Self(path.as_ref().to_string_lossy().into_owned())
    }
}

macro_rules! fields {
    ($($type:ty: $param:expr, |$field:ident| $to:expr, |$value:ident| $from:expr;)*) => {$(
        impl Field for $type {
            fn param() -> Param {
                $param
            }

            fn to_value(&self) -> Option<Value> {
                let $field = self;
                $to
            }

            fn from_value($value: &Value) -> Self {
                $from
            }
        }
    )*};
}

fields! {
    f64: Param::of_kind(ParamKind::Number),
        |it| Some((*it).into()), |value| value.numbers()[0];
    u32: Param::of_kind(ParamKind::Integer).within(0, u32::MAX),
        |it| Some((*it).into()), |value| value.numbers()[0] as u32;
    bool: Param::of_kind(ParamKind::Flag).with_words(&["false", "true"]),
        |it| Some((*it).into()), |value| value.text() == Some("true");
    Vec<f64>: Param::of_kind(ParamKind::Number),
        |it| (!it.is_empty()).then(|| it[..].into()), |value| value.numbers().to_vec();
    Rect: rectangles(1),
        |it| (*it != Rect::default()).then(|| (*it).into()), |value| rect(value.numbers());
    Vec<Rect>: rectangles(MOST_RECTS).counting(0..=4 * MOST_RECTS),
        |it| Some(it[..].into()), |value| value.numbers().chunks(4).map(rect).collect();
    ImageName: Param::of_kind(ParamKind::Name),
        |it| non_empty(&it.0), |value| Self(value.spelling().into_owned());
    File: Param::of_kind(ParamKind::Path),
        |it| non_empty(&it.0), |value| Self(value.spelling().into_owned());
    FileText: Param::of_kind(ParamKind::Text),
        |it| Some(it.0.as_str().into()), |value| Self(value.spelling().into_owned());
}

choice!(impl Border { Clamp = "clamp", Mirror = "mirror", Wrap = "wrap", Zero = "zero", });

impl<T: Field> Field for Option<T> {
    const OPTIONAL: bool = true;

    fn param() -> Param {
        T::param()
    }

    fn to_value(&self) -> Option<Value> {
        self.as_ref()?.to_value()
    }

    fn from_value(value: &Value) -> Self {
        Some(T::from_value(value))
    }
}

impl Param {
    /// The parameter for a field of type `T`.
    pub(crate) fn for_field<T: Field>(name: &'static str, doc: &'static str, default: &T) -> Self {
        let default = default.to_value();
        let required = default.is_none() && !T::OPTIONAL;
        Self { default, required, ..T::param().named(name, doc.trim()) }
    }
}

fn rectangles(most: usize) -> Param {
    let param = Param::of_kind(ParamKind::Rectangles);
    param.within(-MOST_COORDINATE, MOST_COORDINATE).counting(4..=4 * most)
}

fn rect(numbers: &[f64]) -> Rect {
    Rect::new(numbers[0] as i32, numbers[1] as i32, numbers[2] as u32, numbers[3] as u32)
}

fn non_empty(text: &str) -> Option<Value> {
    (!text.is_empty()).then(|| text.into())
}
