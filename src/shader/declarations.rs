//! Finds what a GLSL file declares at its top level.

use super::lexer::{Token, TokenKind, closing, mentions, tokenize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DeclarationKind {
    Function,
    /// A uniform outside any block.
    Uniform,
    StorageBlock,
    UniformBlock,
    /// A variable, a constant, a struct or a macro.
    Other,
}

#[derive(Clone, Debug)]
pub(crate) struct Declaration {
    pub kind: DeclarationKind,
    pub name: String,
    /// The type, or a function's return type.
    pub type_name: String,
    /// The tokens before the type, those inside `layout(...)` too.
    pub qualifiers: Vec<String>,
    pub is_array: bool,
    /// What stands between an array's brackets, or the number that a macro or a constant there is.
    pub length: String,
    /// What follows `=`, without spaces.
    pub initialiser: Option<String>,
    pub line: usize,
}

impl Declaration {
    pub fn is_block(&self) -> bool {
        matches!(self.kind, DeclarationKind::StorageBlock | DeclarationKind::UniformBlock)
    }

    /// The format in an image's `layout(...)`, such as `rgba8`.
    pub fn image_format(&self) -> Option<&str> {
        let is_format = |word: &&str| word.starts_with('r') && word.contains(char::is_numeric);
        self.qualifiers.iter().map(String::as_str).find(is_format)
    }
}

/// Text that does not compile gives a partial list; the driver then reports the mistake.
pub(crate) fn declarations(text: &str) -> Vec<Declaration> {
    let (directives, code): (Vec<_>, Vec<_>) =
        tokenize(text).into_iter().filter(|it| !it.is_blank()).partition(|it| it.in_directive);
    let macros = directives.windows(3).filter(|it| it[0].text == "#" && it[1].text == "define");
    let mut found: Vec<_> = macros.map(|it| declare(DeclarationKind::Other, &it[2], "")).collect();
    scan(&code, &mut found);
    for array in found.iter_mut().filter(|it| it.is_array) {
        let name = array.length.as_str();
        let of_macro = directives.chunk_by(|a, b| a.line == b.line).find_map(|line| match line {
            [_, word, named, value] if word.text == "define" && named.text == name => Some(value),
            _ => None,
        });
        let of_constant =
            code.windows(4).find(|it| it[0].text == name && it[1].text == "=" && it[3].text == ";");
        array.length =
            of_macro.or(of_constant.map(|it| &it[2])).map_or(name, |it| &it.text).to_owned();
    }
    found
}

pub(crate) fn defines(declared: &[Declaration], function: &str) -> bool {
    declared.iter().any(|it| it.kind == DeclarationKind::Function && it.name == function)
}

/// Whether it has a workgroup size of its own, as a whole compute shader does.
pub(crate) fn sets_group_size(text: &str) -> bool {
    mentions(text, &["local_size_x", "local_size_y", "local_size_z"])
}

fn declare(kind: DeclarationKind, name: &Token, type_name: &str) -> Declaration {
    let (line, name, type_name) = (name.line, name.text.to_string(), type_name.to_owned());
    Declaration {
        kind,
        name,
        type_name,
        qualifiers: Vec::new(),
        is_array: false,
        length: String::new(),
        initialiser: None,
        line,
    }
}

fn scan(mut tokens: &[Token], found: &mut Vec<Declaration>) {
    while !tokens.is_empty() {
        tokens = &tokens[statement(tokens, found).min(tokens.len())..];
    }
}

/// Reads one statement or function, and returns its length.
fn statement(tokens: &[Token], found: &mut Vec<Declaration>) -> usize {
    let text = |index: usize| tokens.get(index).map_or("", |token| &*token.text);
    let mut kind = DeclarationKind::Other;
    let mut type_name = None;
    let mut brackets_of_type = None;
    let mut qualifiers = Vec::new();
    let mut at = 0;
    while at < tokens.len() {
        match (text(at), type_name) {
            (";", _) => break,
            ("uniform", _) => kind = DeclarationKind::Uniform,
            ("buffer", _) => kind = DeclarationKind::StorageBlock,
            ("(" | "[", _) => {
                brackets_of_type = brackets_of_type.or((text(at) == "[").then_some(at));
                at = closing(tokens, at);
            }
            _ if tokens[at].kind != TokenKind::Identifier => {}
            // After a type, such a word is a name from before GLSL took it.
            (word, None) if is_qualifier(word) => {}
            (word, None) if text(at + 1) == "{" => {
                let is_uniform = kind == DeclarationKind::Uniform;
                let block = if is_uniform { DeclarationKind::UniformBlock } else { kind };
                found.push(declare(block, &tokens[at], ""));
                let end = closing(tokens, at + 1);
                let is_struct = at > 0 && text(at - 1) == "struct";
                if !is_struct && text(end + 1) == ";" {
                    // The members of a block without an instance name are global.
                    scan(&tokens[at + 2..end], found);
                }
                (kind, type_name, at) = (DeclarationKind::Other, Some(word), end);
            }
            (word, None) => {
                qualifiers = tokens[..at].iter().map(|token| token.text.to_string()).collect();
                type_name = Some(word);
            }
            (_, Some(type_name)) if text(at + 1) == "(" => {
                found.push(declare(DeclarationKind::Function, &tokens[at], type_name));
                let body = closing(tokens, at + 1) + 1;
                return if text(body) == "{" { closing(tokens, body) } else { body } + 1;
            }
            (_, Some(type_name)) => {
                let mut variable = declare(kind, &tokens[at], type_name);
                variable.qualifiers.clone_from(&qualifiers);
                if let Some(open) = brackets_of_type.or((text(at + 1) == "[").then_some(at + 1)) {
                    variable.is_array = true;
                    variable.length = (open + 1..closing(tokens, open)).map(text).collect();
                }
                let declarator = &tokens[at..declarator_end(tokens, at)];
                variable.initialiser = declarator
                    .iter()
                    .position(|token| token.text == "=")
                    .map(|sign| declarator[sign + 1..].iter().map(|it| &*it.text).collect());
                found.push(variable);
                at += declarator.len() - 1;
            }
        }
        at += 1;
    }
    at + 1
}

fn declarator_end(tokens: &[Token], mut at: usize) -> usize {
    while let Some(token) = tokens.get(at) {
        match &*token.text {
            "," | ";" => return at,
            "(" | "[" | "{" => at = closing(tokens, at),
            _ => {}
        }
        at += 1;
    }
    tokens.len()
}

fn is_qualifier(word: &str) -> bool {
    const QUALIFIERS: &str = "attribute buffer centroid coherent const flat highp in invariant \
        layout lowp mediump noperspective out precise precision readonly restrict shared smooth \
        struct varying volatile writeonly";
    QUALIFIERS.split(' ').any(|qualifier| qualifier == word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_every_kind_of_global_name_and_no_local_one() {
        let text = "precision highp float;
            #define TWICE(x) (2 * (x))
            layout(location = 3) uniform vec2 centre = vec2(0.5, -1), other; // uniform int gone;
            const float[2] pair = float[](1., 2.);
            struct Light { vec3 place; } sun;
            layout(std140) uniform Table { vec4 rows[4]; };
            buffer Named { uint hidden; } named;
            float later(float x);
            vec4 color(vec4 c) { float local = 1; return c; }";
        let found = declarations(text);
        let names: Vec<_> = found.iter().map(|it| it.name.as_str()).collect();
        let expected = "TWICE centre other pair Light sun Table rows Named named later color";
        assert_eq!(names.join(" "), expected);
        assert_eq!(found[1].initialiser.as_deref(), Some("vec2(0.5,-1)"));
        assert_eq!((found[2].kind, found[2].line), (DeclarationKind::Uniform, 3));
        assert!(found[3].is_array);
        assert_eq!(found[6].kind, DeclarationKind::UniformBlock);
        assert_eq!(found[7].kind, DeclarationKind::Other);
        assert_eq!(found[8].kind, DeclarationKind::StorageBlock);
    }
}
