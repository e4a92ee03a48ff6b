//! Splits GLSL into tokens. It knows just enough to rename and to repeat text safely.

use std::borrow::Cow;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenKind {
    Identifier,
    Number,
    /// Any other single character.
    Symbol,
    /// White space or a comment.
    Space,
    Newline,
}

#[derive(Clone, Debug)]
pub(crate) struct Token<'a> {
    pub kind: TokenKind,
    pub text: Cow<'a, str>,
    /// Counted from 1.
    pub line: usize,
    /// Whether it is part of a preprocessor line.
    pub in_directive: bool,
}

impl Token<'_> {
    pub fn is_blank(&self) -> bool {
        matches!(self.kind, TokenKind::Space | TokenKind::Newline)
    }
}

/// Comments become spaces, since drivers differ in which characters they take in them.
pub(crate) fn tokenize(text: &str) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token> = Vec::new();
    let (mut rest, mut line, mut in_directive) = (text, 1, false);
    while let Some(first) = rest.chars().next() {
        let (kind, length) = next_token(first, rest);
        let (whole, after) = rest.split_at(length);
        if kind == TokenKind::Newline {
            in_directive &= tokens.last().is_some_and(|token| token.text == "\\");
        }
        in_directive |= whole == "#";
        let text = match kind {
            TokenKind::Space => " ",
            TokenKind::Newline => "\n",
            _ => whole,
        };
        tokens.push(Token { kind, text: text.into(), line, in_directive });
        line += line_ends(whole);
        rest = after;
    }
    tokens
}

fn is_line_end(c: char) -> bool {
    c == '\n' || c == '\r'
}

/// How many lines end in `text`: at LF, CR LF or CR.
pub(crate) fn line_ends(text: &str) -> usize {
    text.matches(is_line_end).count() - text.matches("\r\n").count()
}

fn next_token(first: char, text: &str) -> (TokenKind, usize) {
    let run = |part: fn(char) -> bool| text.find(|c| !part(c)).unwrap_or(text.len());
    let starts_fraction = first == '.' && text[1..].starts_with(|c: char| c.is_ascii_digit());
    if text.starts_with("//") {
        (TokenKind::Space, run(|c| !is_line_end(c)))
    } else if let Some(comment) = text.strip_prefix("/*") {
        (TokenKind::Space, comment.find("*/").map_or(text.len(), |end| end + 4))
    } else if text.starts_with("\r\n") {
        (TokenKind::Newline, 2)
    } else if is_line_end(first) {
        (TokenKind::Newline, 1)
    } else if first.is_whitespace() {
        (TokenKind::Space, run(|c| c.is_whitespace() && !is_line_end(c)))
    } else if first.is_ascii_digit() || starts_fraction {
        (TokenKind::Number, run(|c| c.is_ascii_alphanumeric() || c == '.'))
    } else if first.is_ascii_alphabetic() || first == '_' {
        (TokenKind::Identifier, run(|c| c.is_ascii_alphanumeric() || c == '_'))
    } else {
        (TokenKind::Symbol, first.len_utf8())
    }
}

pub(crate) fn is_identifier(text: &str) -> bool {
    matches!(tokenize(text)[..], [Token { kind: TokenKind::Identifier, .. }])
}

pub(crate) fn without_comments(text: &str) -> String {
    tokenize(text).iter().map(|token| &*token.text).collect()
}

/// Whether any of `identifiers` stands in `text`, outside comments.
pub(crate) fn mentions(text: &str, identifiers: &[&str]) -> bool {
    identifiers.iter().any(|identifier| text.contains(identifier))
        && tokenize(text).iter().any(|token| identifiers.contains(&&*token.text))
}

/// The index of the bracket that closes the one at `open`, or the length if none does.
pub(crate) fn closing(tokens: &[Token], open: usize) -> usize {
    let mut depth = 0;
    let closes = |token: &Token| {
        match &*token.text {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth -= 1,
            _ => {}
        }
        depth == 0
    };
    tokens[open..].iter().position(closes).map_or(tokens.len(), |distance| open + distance)
}

/// The index of the first token from `start` on that is not blank.
pub(crate) fn next_solid(tokens: &[Token], start: usize) -> Option<usize> {
    (start..tokens.len()).find(|&index| !tokens[index].is_blank())
}
