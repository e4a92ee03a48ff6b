//! The blocks of a hook file: a run of `//!` lines, and the text up to the next.

use std::fmt::Display;
use std::str::FromStr;

use crate::error::{Error, Result, error, suggest};
use crate::ir::Source;
use crate::shader::{is_identifier, without_comments};

const MARK: &str = "//!";

/// Where something stands in the file, for messages.
#[derive(Clone)]
pub(super) struct Place {
    file: String,
    pub line: usize,
}

impl Place {
    pub fn mistake(&self, problem: impl Display) -> Error {
        error!(Shader, "{}:{}: {problem}", self.file, self.line)
    }
}

/// A line such as `//!SIZE 2 648`.
pub(super) struct Directive<'a> {
    pub place: Place,
    pub key: &'a str,
    pub value: &'a str,
}

impl Directive<'_> {
    /// Refuses the value, and says what `wanted` would do.
    pub fn needs(&self, wanted: impl Display) -> Error {
        let Self { key, value, .. } = self;
        self.place.mistake(format_args!("{key} needs {wanted}, not `{}`", value.escape_debug()))
    }

    /// Its value, which goes into GLSL as a name.
    pub fn name(&self) -> Result<String> {
        is_identifier(self.value).then(|| self.value.to_owned()).ok_or_else(|| self.needs("a name"))
    }

    /// Its numbers, of which there must be one of `counts`.
    pub fn numbers<T: FromStr>(&self, counts: &[usize], wanted: &str) -> Result<Vec<T>> {
        let numbers: Option<Vec<T>> =
            self.value.split_whitespace().map(|word| word.parse().ok()).collect();
        numbers.filter(|all| counts.contains(&all.len())).ok_or_else(|| self.needs(wanted))
    }

    /// What the one of `choices` that it names stands for.
    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        let names = || choices.iter().map(|choice| choice.0).collect::<Vec<_>>().join(", ");
        let found = choices.iter().find(|choice| choice.0 == self.value);
        found.map(|choice| choice.1).ok_or_else(|| self.needs(format_args!("one of {}", names())))
    }
}

pub(super) struct Block<'a> {
    /// Never empty.
    directives: Vec<Directive<'a>>,
    pub body: &'a str,
}

impl<'a> Block<'a> {
    /// What stands before the first block is ignored, as in mpv.
    pub fn all_of(file: &str, text: &'a str) -> Vec<Self> {
        let mut pieces = text.split(MARK);
        let mut line = 1 + pieces.next().unwrap_or_default().matches('\n').count();
        let (mut blocks, mut directives) = (Vec::new(), Vec::new());
        for piece in pieces {
            let (first, body) = piece.split_once('\n').unwrap_or((piece, ""));
            let (key, value) = first.split_once(char::is_whitespace).unwrap_or((first, ""));
            let place = Place { file: file.to_owned(), line };
            directives.push(Directive { place, key, value: value.trim() });
            line += piece.matches('\n').count();
            if !body.trim_start_matches([' ', '\t']).is_empty() {
                blocks.push(Self { directives: std::mem::take(&mut directives), body });
            }
        }
        blocks.extend((!directives.is_empty()).then_some(Self { directives, body: "" }));
        blocks
    }

    pub fn first(&self) -> &Directive<'a> {
        &self.directives[0]
    }

    pub fn all(&self, key: &'static str) -> impl Iterator<Item = &Directive<'a>> {
        self.directives.iter().filter(move |directive| directive.key == key)
    }

    pub fn get(&self, key: &'static str) -> Option<&Directive<'a>> {
        self.all(key).last()
    }

    pub fn required(&self, key: &'static str) -> Result<&Directive<'a>> {
        let missing = || self.first().place.mistake(format_args!("this block needs a {key} line"));
        self.get(key).ok_or_else(missing)
    }

    /// Refuses any directive but those of `keys`.
    pub fn allow(&self, keys: &str) -> Result<()> {
        match self.directives.iter().find(|it| keys.split(' ').all(|key| key != it.key)) {
            Some(Directive { place, key, .. }) => {
                let hint = suggest(key, keys.split(' '));
                Err(place.mistake(format_args!("unknown directive `{}`{hint}", key.escape_debug())))
            }
            None => Ok(()),
        }
    }

    /// The body as GLSL, on the lines that it has in the file.
    pub fn source(&self) -> Source {
        let Place { file, line } = &self.directives[self.directives.len() - 1].place;
        Source { name: file.clone().into(), text: ("\n".repeat(*line) + self.body).into() }
    }

    /// The words of the body. Where files are joined, the next one's licence follows them.
    pub fn words(&self) -> Vec<String> {
        without_comments(self.body).split_whitespace().map(str::to_owned).collect()
    }

    /// The bytes that the body spells in hexadecimal.
    pub fn bytes(&self) -> Result<Vec<u8>> {
        let mistake =
            |cause| format!("the data of `{}` is not hexadecimal: {cause}", self.first().value);
        hex::decode(self.words().concat())
            .map_err(|cause| self.first().place.mistake(mistake(cause)))
    }
}
