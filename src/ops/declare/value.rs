//! The value of a parameter.

use std::borrow::Cow;
use std::fmt;

use crate::pixels::Rect;

/// Numbers or text, made with `.into()`. Text is read as in a pipeline, so `"1.5"` is a number
/// to a parameter that takes one. It displays as pipeline text.
///
/// ```
/// # use texelflow::*;
/// assert_eq!(Value::from(2.5).numbers(), [2.5]);
/// assert_eq!(Value::from("mirror").text(), Some("mirror"));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Value(Form);

#[derive(Clone, Debug, PartialEq)]
enum Form {
    Numbers(Vec<f64>),
    Text(String),
}

impl Value {
    /// Its numbers; none if it is text.
    pub fn numbers(&self) -> &[f64] {
        match &self.0 {
            Form::Numbers(numbers) => numbers,
            Form::Text(_) => &[],
        }
    }

    /// Its text: a choice, a name, a path, `true` or `false`. `None` if it is numbers.
    pub fn text(&self) -> Option<&str> {
        match &self.0 {
            Form::Numbers(_) => None,
            Form::Text(text) => Some(text),
        }
    }

    /// As a user would type it, without quotes.
    pub(crate) fn spelling(&self) -> Cow<'_, str> {
        let spell = |number: &f64| format!("{number:?}").trim_end_matches(".0").to_owned();
        match &self.0 {
            Form::Numbers(all) => all.iter().map(spell).collect::<Vec<_>>().join(",").into(),
            Form::Text(text) => text.into(),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&quoted(&self.spelling()))
    }
}

/// `text` as one word of a pipeline.
pub(crate) fn quoted(text: &str) -> Cow<'_, str> {
    let is_plain = !text.is_empty()
        && !text.ends_with(',')
        && !text.contains(|c: char| c.is_whitespace() || "|;=#\"'".contains(c));
    if is_plain { text.into() } else { format!("\"{}\"", text.replace('"', "\"\"")).into() }
}

/// Whether `text` may name a result, an input or a step.
pub(crate) fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && text.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-')
}

/// The channels of `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`, where 1 is white.
pub(crate) fn hex_colour(text: &str) -> Option<Vec<f64>> {
    let digits = text.strip_prefix('#')?.chars().map(|digit| digit.to_digit(16));
    let digits: Vec<u32> = digits.collect::<Option<_>>()?;
    let length = match digits.len() {
        3 | 4 => 1,
        6 | 8 => 2,
        _ => return None,
    };
    Some(digits.chunks(length).map(|it| f64::from(16 * it[0] + it[length - 1]) / 255.0).collect())
}

macro_rules! conversions {
    ($($type:ty => |$value:ident| $form:expr;)*) => {$(
        impl From<$type> for Value {
            fn from($value: $type) -> Self {
                Self($form)
            }
        }
    )*};
}

conversions! {
    f64 => |number| Form::Numbers(vec![number]);
    // Through its shortest decimal, so that 1.4 does not print as 1.399999976158142.
    f32 => |number| Form::Numbers(vec![number.to_string().parse().unwrap_or(f64::NAN)]);
    i32 => |number| Form::Numbers(vec![number.into()]);
    u32 => |number| Form::Numbers(vec![number.into()]);
    bool => |flag| Form::Text(flag.to_string());
    &str => |text| Form::Text(text.to_owned());
    String => |text| Form::Text(text);
    &[f64] => |numbers| Form::Numbers(numbers.to_vec());
    Vec<f64> => |numbers| Form::Numbers(numbers);
    Rect => |rect| Form::Numbers(numbers_of(&rect).to_vec());
    &[Rect] => |rects| Form::Numbers(rects.iter().flat_map(numbers_of).collect());
}

impl<const N: usize> From<[f64; N]> for Value {
    fn from(numbers: [f64; N]) -> Self {
        numbers.to_vec().into()
    }
}

fn numbers_of(rect: &Rect) -> [f64; 4] {
    [rect.x.into(), rect.y.into(), rect.width.into(), rect.height.into()]
}
