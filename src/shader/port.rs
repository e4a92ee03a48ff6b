//! Rewrites a fragment or vertex shader into functions and globals that a compute shader can hold.

use std::collections::HashMap;

use super::assemble::rename;
use super::declarations::{Declaration, declarations};
use super::lexer::{Token, TokenKind, closing, next_solid, tokenize};
use crate::ir::Source;

/// What `glsl/ops/fragment` has in place of each built-in.
const STAND_INS: [(&str, &str); 8] = [
    ("gl_FragColor", "tf_frag_data[0]"),
    ("gl_FragData", "tf_frag_data"),
    ("gl_FragCoord", "tf_frag_coord"),
    ("gl_TexCoord", "tf_tex_coord"),
    ("gl_Color", "vec4(1.0)"),
    ("dFdx", "tf_dFdx"),
    ("dFdy", "tf_dFdy"),
    ("fwidth", "tf_fwidth"),
];

/// Names that old shaders were free to use, and that GLSL 4.30 or a gather has taken.
const TAKEN: &str = "active buffer coherent common filter flat half input noperspective output \
    partition patch pixel precise readonly resource restrict sample shared smooth subroutine \
    superp writeonly";

const INTERFACE_QUALIFIERS: &str =
    "attribute centroid flat in invariant noperspective out smooth varying";

/// A shader whose inputs and outputs have become plain globals.
pub(crate) struct Ported {
    /// Each line is where it was.
    pub source: Source,
    /// What it declared as `varying` or `in`, or in a vertex shader as `varying` or `out`.
    pub varyings: Vec<Declaration>,
    /// What a fragment shader declared as `out`.
    pub outputs: Vec<Declaration>,
    /// Statements that run its globals' initialisers again, which may depend on the fragment.
    pub initialisers: String,
}

/// What a name of the original is called after porting.
pub(crate) fn ported_name(name: &str) -> String {
    if TAKEN.split_whitespace().any(|taken| taken == name) {
        format!("{name}_")
    } else if name.starts_with('_') && !name.starts_with("__") {
        // After a stage's prefix it would hold two underscores, which GLSL reserves.
        format!("tf{name}")
    } else {
        name.to_owned()
    }
}

impl Ported {
    pub fn fragment(source: &Source) -> Self {
        Self::new(source, tokenize(&source.text), "in")
    }

    /// `prefix` goes before every name that it declares. Its position is dropped.
    pub fn vertex(source: &Source, prefix: &str) -> Self {
        let prefixed =
            |it: Declaration| (it.name.clone(), prefix.to_owned() + &ported_name(&it.name));
        let renames: HashMap<_, _> = declarations(&source.text).into_iter().map(prefixed).collect();
        let mut tokens = tokenize(&source.text);
        rename(&mut tokens, &renames);
        Self::new(source, tokens, "out")
    }

    fn new(source: &Source, mut tokens: Vec<Token>, varying_keyword: &str) -> Self {
        replace_words(&mut tokens);
        let (mut varyings, mut outputs) = (Vec::new(), Vec::new());
        set_functions_apart(&mut tokens);
        let mut initialisers = conditions(&tokens);
        for statement in statements(&tokens) {
            let has = |word: &str| statement.iter().any(|&at| tokens[at].text == word);
            let span = statement[0]..=statement[statement.len() - 1];
            if !has(";") {
                replace_discards(&mut tokens, &statement);
            } else if INTERFACE_QUALIFIERS.split(' ').any(has) {
                let declared = declarations(&text_of(&tokens[span], 1));
                if has("varying") || has(varying_keyword) {
                    varyings.extend(declared);
                } else if has("out") {
                    outputs.extend(declared);
                }
                drop_qualifiers(&mut tokens, &statement);
            } else if !has("const") && !has("uniform") {
                initialisers.extend(assignments(&tokens, &statement));
            }
        }
        // Both arms of an `#if` may declare one varying.
        varyings.sort_by(|a, b| a.name.cmp(&b.name));
        varyings.dedup_by(|a, b| a.name == b.name);
        initialisers.sort();
        // What `discard` is left stands in macros, whose function is not known.
        for token in tokens.iter_mut().filter(|token| token.text == "discard") {
            token.text = "tf_discarded = true".into();
        }
        Self {
            source: Source { name: source.name.clone(), text: text_of(&tokens, 1).into() },
            varyings,
            outputs,
            initialisers: initialisers.into_iter().map(|(_, text)| text + "\n").collect(),
        }
    }
}

/// The line at which a vertex shader does more with its position than leave it be.
pub(crate) fn moves_geometry(text: &str) -> Option<usize> {
    let tokens: Vec<_> = tokenize(text).into_iter().filter(|token| !token.is_blank()).collect();
    let is_fixed = |at: usize| {
        tokens[at + 1..].iter().take(5).map(|it| &*it.text).eq(["=", "ftransform", "(", ")", ";"])
    };
    let moved = (0..tokens.len()).find(|&at| tokens[at].text == "gl_Position" && !is_fixed(at));
    moved.map(|at| tokens[at].line)
}

fn replace_words(tokens: &mut [Token]) {
    for at in 0..tokens.len() {
        if tokens[at].kind != TokenKind::Identifier {
            continue;
        }
        let word = &*tokens[at].text;
        let next = next_solid(tokens, at + 1).map(|next| &tokens[next]);
        let may_be_qualifier = !tokens[at].in_directive
            && !word.starts_with('_')
            && next.is_some_and(|next| next.kind == TokenKind::Identifier);
        tokens[at].text = match STAND_INS.iter().find(|(built_in, _)| *built_in == word) {
            Some((_, stand_in)) => (*stand_in).into(),
            None if word == "gl_Position" => "tf_vertex_position".into(),
            // The extensions that old shaders require are part of 4.30, or of OpenGL ES alone.
            None if word == "require" && tokens[at].in_directive => "enable".into(),
            None if may_be_qualifier => continue,
            None => ported_name(word).into(),
        };
    }
}

/// Renames each function that shares its name with a built-in of another number of arguments.
/// A stage's prefix would otherwise go before the built-in too.
fn set_functions_apart(tokens: &mut [Token]) {
    let arity = |open: usize| {
        let mut depth = 0;
        let separates = |token: &&Token| {
            depth += i32::from(token.text == "(") - i32::from(token.text == ")");
            depth == 1 && token.text == ","
        };
        tokens[open..closing(tokens, open)].iter().filter(separates).count() + 1
    };
    let signature = |at: usize| {
        let open = next_solid(tokens, at + 1).filter(|&open| tokens[open].text == "(")?;
        (tokens[at].kind == TokenKind::Identifier).then(|| (&*tokens[at].text, arity(open)))
    };
    let defined: Vec<_> = statements(tokens)
        .iter()
        .filter(|statement| tokens[statement[statement.len() - 1]].text == "}")
        .filter_map(|function| function.iter().find_map(|&at| signature(at)))
        .collect();
    let uses: Vec<_> = (0..tokens.len()).filter_map(|at| Some((at, signature(at)?))).collect();
    let is_shared = |name| uses.iter().any(|(_, used)| used.0 == name && !defined.contains(used));
    let own = uses.iter().filter(|(_, used)| defined.contains(used) && is_shared(used.0));
    for at in own.map(|(at, _)| *at).collect::<Vec<_>>() {
        tokens[at].text.to_mut().push('_');
    }
}

/// Each top-level statement or function, as the indices of its tokens that no bracket encloses.
fn statements(tokens: &[Token]) -> Vec<Vec<usize>> {
    let mut found = vec![Vec::new()];
    let mut at = 0;
    while let Some(token) = tokens.get(at) {
        if !token.is_blank() && !token.in_directive {
            let current: &mut Vec<usize> = found.last_mut().expect("there is an open statement");
            let is_body =
                token.text == "{" && current.last().is_some_and(|&last| tokens[last].text == ")");
            current.push(at);
            if matches!(&*token.text, "(" | "[" | "{") {
                at = closing(tokens, at).min(tokens.len() - 1);
                current.push(at);
            }
            if is_body || token.text == ";" {
                found.push(Vec::new());
            }
        }
        at += 1;
    }
    found.pop();
    found
}

fn drop_qualifiers(tokens: &mut [Token], statement: &[usize]) {
    for (place, &at) in statement.iter().enumerate() {
        let last = match &*tokens[at].text {
            "layout" => statement.get(place + 2).copied().unwrap_or(at),
            word if INTERFACE_QUALIFIERS.split(' ').any(|it| it == word) => at,
            _ => continue,
        };
        tokens[at..=last].iter_mut().filter(|it| !it.is_blank()).for_each(|it| it.text = "".into());
    }
}

/// Makes each `discard` of a function mark the fragment and return, so that no loop goes on.
fn replace_discards(tokens: &mut [Token], function: &[usize]) {
    let [.., result, _, _, _, open, close] = *function else { return };
    let leave = match &*tokens[result].text {
        "void" => "return;".to_owned(),
        "]" => String::new(),
        type_name => format!("{type_name} tf_nothing; return tf_nothing;"),
    };
    for at in open..close {
        if tokens[at].text == "discard"
            && let Some(end) = next_solid(tokens, at + 1).filter(|&end| tokens[end].text == ";")
        {
            tokens[at].text = format!("{{ tf_discarded = true; {leave}").into();
            tokens[end].text = "}".into();
        }
    }
}

/// `name = initialiser;` for each variable of a declaration, with its place.
fn assignments(tokens: &[Token], statement: &[usize]) -> Vec<(usize, String)> {
    let assignment = |declarator: &[usize]| {
        let sign = declarator.iter().position(|&at| tokens[at].text == "=")?;
        let name =
            declarator[..sign].iter().rfind(|&&at| tokens[at].kind == TokenKind::Identifier)?;
        // A list in braces is no expression.
        let first = *declarator.get(sign + 1).filter(|&&at| tokens[at].text != "{")?;
        let value = &tokens[first..=*declarator.last()?];
        Some((*name, format!("{} = {};", tokens[*name].text, text_of(value, value[0].line))))
    };
    let declarators = statement.split(|&at| matches!(&*tokens[at].text, "," | ";"));
    declarators.filter_map(assignment).collect()
}

/// Each line of `#if`, `#else` and their kin, with its place.
fn conditions(tokens: &[Token]) -> Vec<(usize, String)> {
    let condition = |at: usize| {
        let name = (tokens[at].text == "#").then(|| next_solid(tokens, at + 1))??;
        let line = tokens[at..].iter().take_while(|token| token.in_directive);
        matches!(&*tokens[name].text, "if" | "ifdef" | "ifndef" | "elif" | "else" | "endif")
            .then(|| (at, line.map(|token| &*token.text).collect()))
    };
    (0..tokens.len()).filter_map(condition).collect()
}

/// Text that starts at `line`, with each token on the line that it had.
pub(super) fn text_of(tokens: &[Token], mut line: usize) -> String {
    let mut text = String::new();
    for token in tokens {
        // Comments have lost their line ends. Within a directive, one would end it.
        if token.line > line && (!token.in_directive || token.text == "#") {
            text += &"\n".repeat(token.line - line);
            line = token.line;
        }
        line += usize::from(token.kind == TokenKind::Newline);
        text += &token.text;
    }
    text
}
