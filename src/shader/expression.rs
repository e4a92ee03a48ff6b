//! One GLSL expression: the variables in it, and how many numbers it gives.

use super::lexer::{Token, TokenKind, closing, tokenize};
use crate::error::{Result, ensure, error};

/// Far more than anyone types, and few enough that nesting cannot exhaust the stack.
const MOST_TOKENS: usize = 2000;

/// The shape of a value. Operators and most functions give the greatest among their operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Shape {
    Truth,
    /// A scalar or a vector. A matrix counts as its column.
    Numbers(usize),
    /// A `vec4` that has the channels of an image.
    Pixel,
}

pub(crate) struct Expression<'a> {
    /// Without blanks.
    tokens: Vec<Token<'a>>,
    text: &'a str,
}

impl<'a> Expression<'a> {
    /// Refuses what could reach beyond the brackets that it is put in. Drivers check the rest.
    pub fn new(text: &'a str) -> Result<Self> {
        let mut tokens = tokenize(text);
        tokens.retain(|token| !token.is_blank());
        ensure!(!tokens.is_empty(), Shader, "the expression is empty");
        ensure!(tokens.len() <= MOST_TOKENS, Shader, "the expression is too long; use `shader`");
        let mut open = Vec::new();
        for symbol in tokens.iter().filter(|token| token.kind == TokenKind::Symbol) {
            match &*symbol.text {
                "(" => open.push(")"),
                "[" => open.push("]"),
                end if open.last() == Some(&end) => drop(open.pop()),
                sign if "+-*/%<>=!&|^~?:.,".contains(sign) => {}
                other => return Err(error!(Shader, "unexpected `{other}` in the expression")),
            }
        }
        open.pop().map_or(Ok(Self { tokens, text }), |end| {
            Err(error!(Shader, "the expression lacks a `{end}`"))
        })
    }

    /// Each name that is neither a function nor a swizzle, once.
    pub fn variables(&self) -> Vec<&str> {
        let places = (0..self.tokens.len()).filter(|&at| is_variable(&self.tokens, at));
        let mut names: Vec<_> = places.map(|at| &*self.tokens[at].text).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    /// The text without its comments, and with each variable as `rename` gives it.
    pub fn renamed(&self, rename: impl Fn(&str) -> String) -> String {
        let mut solid = 0..;
        let spell = |token: &Token| {
            let at = if token.is_blank() { None } else { solid.next() };
            let is_renamed = at.is_some_and(|at| is_variable(&self.tokens, at));
            if is_renamed { rename(&token.text) } else { token.text.to_string() }
        };
        tokenize(self.text).iter().map(spell).collect()
    }

    /// What it gives, if it is valid. `variable` has the shape of each variable.
    pub fn shape(&self, variable: &dyn Fn(&str) -> Shape) -> Shape {
        shape_of(&self.tokens, variable)
    }
}

fn is_variable(tokens: &[Token], at: usize) -> bool {
    tokens[at].kind == TokenKind::Identifier
        && tokens.get(at + 1).is_none_or(|next| next.text != "(")
        && (at == 0 || tokens[at - 1].text != ".")
}

fn shape_of(tokens: &[Token], variable: &dyn Fn(&str) -> Shape) -> Shape {
    // The shapes of the arguments and branches so far, and of the operands of the present one.
    let (mut parts, mut operands) = (Vec::new(), Vec::new());
    let mut compares = false;
    let result = |operands: &mut Vec<Shape>, compares: bool| {
        operands.drain(..).max().filter(|_| !compares).unwrap_or(Shape::Truth)
    };
    let mut at = 0;
    while let Some(token) = tokens.get(at) {
        let before = at.checked_sub(1).map(|before| &tokens[before]);
        let next = tokens.get(at + 1).map_or("", |next| &*next.text);
        match &*token.text {
            "(" => {
                let end = closing(tokens, at);
                let inside = shape_of(&tokens[at + 1..end], variable);
                operands.push(before.and_then(|it| fixed_result(&it.text)).unwrap_or(inside));
                at = end;
            }
            "[" | "." => {
                operands.pop();
                operands.push(Shape::Numbers(if token.text == "." { next.len() } else { 1 }));
                at = if token.text == "." { at + 1 } else { closing(tokens, at) };
            }
            "?" | ":" | "," => {
                let shape = result(&mut operands, std::mem::take(&mut compares));
                parts.extend((token.text != "?").then_some(shape));
            }
            sign @ ("<" | ">") if next == sign => at += 1,
            "<" | ">" | "=" => compares = true,
            name if is_variable(tokens, at) => operands.push(variable(name)),
            _ if token.kind == TokenKind::Number => operands.push(Shape::Numbers(1)),
            _ => {}
        }
        at += 1;
    }
    parts.into_iter().fold(result(&mut operands, compares), Shape::max)
}

/// The result of a function or a constructor, where it does not follow from the arguments.
fn fixed_result(function: &str) -> Option<Shape> {
    let family = function.trim_start_matches(['b', 'd', 'i', 'u']);
    match function {
        "bool" | "any" | "all" => Some(Shape::Truth),
        "float" | "double" | "int" | "uint" | "length" | "distance" | "dot" | "determinant"
        | "tf_luma" => Some(Shape::Numbers(1)),
        _ => family
            .strip_prefix("vec")
            .or(family.strip_prefix("mat"))?
            .parse()
            .ok()
            .map(Shape::Numbers),
    }
}

#[cfg(test)]
mod tests {
    use super::Shape::{Numbers, Pixel, Truth};
    use super::*;

    #[test]
    fn the_shape_follows_from_the_text() {
        for (text, shape) in [
            ("1.0 - c", Pixel),
            ("c.rgb * 1e-3", Numbers(3)),
            ("pow(c.bgr, vec3(2)).yx", Numbers(2)),
            ("length(c.xy - 0.5) / c[0]", Numbers(1)),
            ("c.r > 0.5 ? c.gb : ivec2(1)", Numbers(2)),
            ("mix(c, vec4(1), c.a >= 0.5 ? 1.0 : 0.0)", Pixel),
            ("mat3(2.0) * c.rgb", Numbers(3)),
            ("int(c.r) << 2", Numbers(1)),
            ("(c.r < 0.5) && !any(lessThan(c, c.gbar))", Truth),
            ("c.rgb != c.bgr", Truth),
        ] {
            assert_eq!(Expression::new(text).unwrap().shape(&|_| Pixel), shape, "{text}");
        }
    }
}
