//! The arithmetic of `WIDTH`, `HEIGHT` and `WHEN`, in reverse Polish notation.

use super::block::{Directive, Place};
use crate::error::Result;
use crate::pixels::Size;

/// What the names in an expression stand for.
pub(super) trait Scope {
    fn size(&self, texture: &str) -> Option<Size>;
    fn value(&self, parameter: &str) -> Option<f64>;
}

enum Term {
    Number(f32),
    Parameter(String),
    Width(String),
    Height(String),
    Not,
    /// In 32 bits, as mpv has them, so that a ratio at a threshold falls on the same side.
    Binary(fn(f32, f32) -> f32),
}

pub(super) struct Expression {
    pub place: Place,
    pub text: String,
    terms: Vec<Term>,
}

impl Expression {
    pub fn parse(directive: &Directive) -> Result<Self> {
        let terms: Vec<_> = directive.value.split_whitespace().map(Term::parse).collect();
        let depth = terms.iter().try_fold(0_usize, |depth, term| match term {
            Term::Not => (depth > 0).then_some(depth),
            Term::Binary(_) => (depth > 1).then(|| depth - 1),
            _ => Some(depth + 1),
        });
        if depth != Some(1) {
            return Err(directive.needs("one value in reverse Polish notation"));
        }
        Ok(Self { place: directive.place.clone(), text: directive.value.to_owned(), terms })
    }

    /// The textures whose sizes it reads.
    pub fn textures(&self) -> impl Iterator<Item = &str> {
        self.terms.iter().filter_map(|term| match term {
            Term::Width(name) | Term::Height(name) => Some(name.as_str()),
            _ => None,
        })
    }

    /// Its value, or the first name that stands for nothing.
    pub fn evaluate(&self, scope: &impl Scope) -> Result<f32, &str> {
        let mut stack = Vec::new();
        for term in &self.terms {
            let mut pop = || stack.pop().expect("the depth was checked");
            let value = match term {
                Term::Number(number) => *number,
                Term::Parameter(name) => scope.value(name).ok_or(&**name)? as f32,
                Term::Width(name) => scope.size(name).ok_or(&**name)?.width as f32,
                Term::Height(name) => scope.size(name).ok_or(&**name)?.height as f32,
                Term::Not => f32::from(pop() == 0.0),
                Term::Binary(apply) => {
                    let right = pop();
                    apply(pop(), right)
                }
            };
            stack.push(value);
        }
        Ok(stack[0])
    }
}

impl Term {
    fn parse(word: &str) -> Self {
        match (word, word.rsplit_once('.')) {
            ("!", _) => Self::Not,
            ("+", _) => Self::Binary(|a, b| a + b),
            ("-", _) => Self::Binary(|a, b| a - b),
            ("*", _) => Self::Binary(|a, b| a * b),
            ("/", _) => Self::Binary(|a, b| a / b),
            ("%", _) => Self::Binary(|a, b| a % b),
            (">", _) => Self::Binary(|a, b| (a > b).into()),
            ("<", _) => Self::Binary(|a, b| (a < b).into()),
            ("=", _) => Self::Binary(|a, b| ((a - b).abs() <= 1e-6 * a.abs().max(b.abs())).into()),
            (_, Some((name, "w" | "width"))) => Self::Width(name.to_owned()),
            (_, Some((name, "h" | "height"))) => Self::Height(name.to_owned()),
            _ => word.parse().map_or_else(|_| Self::Parameter(word.to_owned()), Self::Number),
        }
    }
}
