//! Expands `TF_UNROLL for (int i = FIRST; i < END; i++) { ... }`.
//!
//! Arrays stay in registers only where every index is constant, and drivers unroll loops by
//! rules of their own. So we unroll in the text.

use super::lexer::{Token, TokenKind, closing, next_solid};

const MARKER: &str = "TF_UNROLL";
/// For the loops of one file together. Drivers take minutes over far less.
const MOST_TOKENS: usize = 1 << 20;
const MOST_HEADER_TOKENS: usize = 256;

/// A loop whose bounds are not integer arithmetic keeps its marker, and fails to compile.
/// One that is too long becomes an `#error`, which is reported at its line.
pub(super) fn unroll<'a>(tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    let (mut out, mut room) = (Vec::with_capacity(tokens.len()), MOST_TOKENS);
    match expand(tokens, &mut out, &mut room) {
        Ok(()) => out,
        Err(marker) => {
            let text = format!("#error {MARKER} may make at most {MOST_TOKENS} tokens");
            vec![Token { text: text.into(), ..marker }]
        }
    }
}

/// The error is the marker of the outermost loop for which there is no `room`.
fn expand<'a>(
    mut tokens: &[Token<'a>],
    out: &mut Vec<Token<'a>>,
    room: &mut usize,
) -> Result<(), Token<'a>> {
    while let Some((first, rest)) = tokens.split_first() {
        let Some(found) = (first.text == MARKER).then(|| Loop::parse(rest)).flatten() else {
            out.push(first.clone());
            tokens = rest;
            continue;
        };
        for value in found.first..found.end {
            *room = room.checked_sub(found.body.len()).ok_or_else(|| first.clone())?;
            expand(&found.turn(value), out, room).map_err(|_| first.clone())?;
        }
        tokens = found.rest;
    }
    Ok(())
}

struct Loop<'t, 'a> {
    counter: &'t str,
    first: i64,
    end: i64,
    body: &'t [Token<'a>],
    rest: &'t [Token<'a>],
}

impl<'t, 'a> Loop<'t, 'a> {
    /// The body with `value` for its counter.
    fn turn(&self, value: i64) -> Vec<Token<'a>> {
        let text = if value < 0 { format!("({value})") } else { value.to_string() };
        let mut body = self.body.to_vec();
        let mut after_dot = false;
        for token in &mut body {
            if token.text == self.counter && !after_dot {
                (token.kind, token.text) = (TokenKind::Number, text.clone().into());
            }
            after_dot = token.text == ".";
        }
        body
    }

    fn parse(tokens: &'t [Token<'a>]) -> Option<Self> {
        let near = &tokens[..tokens.len().min(MOST_HEADER_TOKENS)];
        let open = near.iter().position(|token| token.text == "(")?;
        let close = Some(closing(near, open)).filter(|&close| close < near.len())?;
        let header: Vec<&str> = tokens[open + 1..close]
            .iter()
            .filter(|token| !token.is_blank())
            .map(|token| &*token.text)
            .collect();
        let clauses: Vec<&[&str]> = header.split(|&text| text == ";").collect();
        let [["int", counter, "=", first @ ..], [_, "<", end @ ..], [_, "+", "+"]] = clauses[..]
        else {
            return None;
        };
        let start = next_solid(tokens, close + 1).filter(|&at| tokens[at].text == "{")?;
        let (body, rest) = tokens.split_at_checked(closing(tokens, start) + 1)?;
        let (first, end) = (evaluate(&first.concat())?, evaluate(&end.concat())?);
        Some(Self { counter, first, end, body: &body[start..], rest })
    }
}

/// The value of integer arithmetic with `+ - * / %`, `min`, `max` and brackets.
fn evaluate(text: &str) -> Option<i64> {
    for operators in ["+-", "*/%"] {
        if let Some((left, symbol, right)) = split_at_last(text, operators) {
            return match symbol {
                '+' => left.checked_add(right),
                '-' => left.checked_sub(right),
                '*' => left.checked_mul(right),
                '/' => left.checked_div(right),
                _ => left.checked_rem(right),
            };
        }
    }
    if let Some(negated) = text.strip_prefix('-') {
        return evaluate(negated)?.checked_neg();
    }
    let Some((function, inner)) = text.split_once('(') else { return text.parse().ok() };
    let inner = inner.strip_suffix(')')?;
    match function {
        "" => evaluate(inner),
        "min" => split_at_last(inner, ",").map(|(left, _, right)| left.min(right)),
        "max" => split_at_last(inner, ",").map(|(left, _, right)| left.max(right)),
        _ => None,
    }
}

/// The values on either side of the last of `operators` that is outside brackets.
fn split_at_last(text: &str, operators: &str) -> Option<(i64, char, i64)> {
    let mut depth = 0;
    let (at, symbol) = text.char_indices().rev().find(|&(at, symbol)| {
        depth += i32::from(symbol == ')') - i32::from(symbol == '(');
        let is_binary = text[..at].ends_with(|c: char| c == ')' || c.is_ascii_digit());
        depth == 0 && is_binary && operators.contains(symbol)
    })?;
    Some((evaluate(&text[..at])?, symbol, evaluate(&text[at + 1..])?))
}

#[cfg(test)]
mod tests {
    use super::super::lexer::tokenize;
    use super::*;

    #[test]
    fn nested_loops_expand_with_their_counters_as_literals() {
        let text = "TF_UNROLL for (int x = -1; x < 7 - 2 * 3; x++) {
            TF_UNROLL for (int y = max(x, -4); y < min((3 - 1) / 2, 9); y++) { f(v.x, x, y); } } end";
        let out = unroll(&tokenize(text));
        let solid: String = out.iter().filter(|it| !it.is_blank()).map(|it| &*it.text).collect();
        assert_eq!(solid, "{{f(v.x,(-1),(-1));}{f(v.x,(-1),0);}}{{f(v.x,0,0);}}end");
    }
}
