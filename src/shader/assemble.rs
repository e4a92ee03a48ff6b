//! Joins GLSL files into one shader, giving each use of a file its own names.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use super::declarations::declarations;
use super::lexer::{Token, TokenKind, closing, next_solid, tokenize};
use super::unroll::unroll;
use crate::ir::{Name, Source};

const VERSION: u32 = 430;

/// All that determines a program's text. It is cheap to build, and is the key of the cache.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Recipe {
    Joined(Vec<Section>),
    Verbatim(Source),
}

/// Files that share one set of names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Section {
    pub sources: Vec<Source>,
    /// Goes before every name that the files declare, so that a file can stand twice.
    pub prefix: String,
    /// Identifiers, and the text that replaces them.
    pub substitutions: Vec<(Name, String)>,
}

/// A shader's text, and where each line of it came from.
#[derive(Debug, Default)]
pub(crate) struct Assembled<'a> {
    pub text: String,
    pub(super) origins: Vec<(&'a str, usize)>,
    pub(super) prefixes: Vec<&'a str>,
}

impl Recipe {
    pub fn assemble(&self) -> Assembled<'_> {
        match self {
            Self::Joined(sections) => join(sections),
            Self::Verbatim(source) => {
                let mut whole = Assembled::default();
                whole.append(source, &tokenize(&source.text));
                whole
            }
        }
    }
}

fn join(sections: &[Section]) -> Assembled<'_> {
    let (mut head, mut body) = (Assembled::default(), Assembled::default());
    let mut version = VERSION;
    for section in sections {
        let renames = section.renames();
        for source in &section.sources {
            let mut tokens = tokenize(&source.text);
            head.append(source, &take_directives(&mut tokens, "extension"));
            take_directives(&mut tokens, "line");
            let asked = take_directives(&mut tokens, "version");
            version = asked.iter().filter_map(|it| it.text.parse().ok()).fold(version, u32::max);
            if !section.prefix.is_empty() {
                drop_locations(&mut tokens);
            }
            rename(&mut tokens, &renames);
            body.append(source, &unroll(&tokens));
        }
    }
    Assembled {
        text: format!("#version {version}\n{}{}", head.text, body.text),
        origins: [vec![("#version", 1)], head.origins, body.origins].concat(),
        prefixes: sections
            .iter()
            .map(|it| it.prefix.as_str())
            .filter(|it| !it.is_empty())
            .collect(),
    }
}

impl Section {
    fn renames(&self) -> HashMap<String, String> {
        let mut renames = HashMap::new();
        if !self.prefix.is_empty() {
            let declared = self.sources.iter().flat_map(|source| declarations(&source.text));
            renames.extend(declared.map(|it| (it.name.clone(), self.prefix.clone() + &it.name)));
        }
        renames.extend(self.substitutions.iter().map(|(name, to)| (name.to_string(), to.clone())));
        renames
    }
}

impl<'a> Assembled<'a> {
    fn append(&mut self, source: &'a Source, tokens: &[Token]) {
        for line in tokens.split(|token| token.kind == TokenKind::Newline) {
            if let Some(first) = line.iter().find(|token| !token.is_blank()) {
                self.origins.push((&source.name, first.line));
                self.text.extend(line.iter().map(|token| &*token.text));
                self.text.push('\n');
            } else if self.text.ends_with("\\\n") {
                // This empty line ends a macro.
                self.origins.extend(self.origins.last().copied());
                self.text.push('\n');
            }
        }
    }
}

/// Removes and returns the lines that start with `#name`.
fn take_directives<'a>(tokens: &mut Vec<Token<'a>>, name: &str) -> Vec<Token<'a>> {
    let mut taken = Vec::new();
    let mut at = 0;
    while at < tokens.len() {
        let follows = || next_solid(tokens, at + 1).is_some_and(|next| tokens[next].text == name);
        if tokens[at].text == "#" && follows() {
            let length = tokens[at..].iter().position(|token| token.kind == TokenKind::Newline);
            taken.extend(tokens.drain(at..length.map_or(tokens.len(), |length| at + length + 1)));
        } else {
            at += 1;
        }
    }
    taken
}

/// Removes `layout(location = N)`, which would clash between the parts of a fused kernel.
fn drop_locations(tokens: &mut Vec<Token>) {
    while let Some((start, open)) = (0..tokens.len()).find_map(|at| {
        let open = (tokens[at].text == "layout").then(|| next_solid(tokens, at + 1))??;
        (tokens[next_solid(tokens, open + 1)?].text == "location").then_some((at, open))
    }) {
        tokens.drain(start..tokens.len().min(closing(tokens, open) + 1));
    }
}

/// Renames identifiers, but not fields: those after a dot, or where a struct declares them, unless
/// a macro stands for the field.
pub(super) fn rename(tokens: &mut [Token], renames: &HashMap<String, String>) {
    let mut fields_end = 0;
    let mut previous = Cow::from("");
    let mut macros = HashSet::new();
    for at in 0..tokens.len() {
        if tokens[at].is_blank() {
            continue;
        }
        if tokens[at].text == "struct" {
            let open = (at..tokens.len()).find(|&index| tokens[index].text == "{");
            fields_end = open.map_or(0, |open| closing(tokens, open));
        }
        let declares_field = at < fields_end
            && next_solid(tokens, at + 1)
                .is_some_and(|next| matches!(&*tokens[next].text, ";" | "," | "["));
        let word = tokens[at].text.clone();
        if previous == "define" && tokens.get(at + 1).is_none_or(Token::is_blank) {
            macros.insert(word.clone());
        } else if previous == "undef" {
            macros.remove(&word);
        }
        let is_field = (previous == "." || declares_field) && !macros.contains(&word);
        if let Some(name) = renames.get(&*word).filter(|_| !is_field) {
            tokens[at].text = name.clone().into();
        }
        previous = word;
    }
}
