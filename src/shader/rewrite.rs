//! Small changes to a user's GLSL that leave each line where it was.

use super::lexer::{next_solid, tokenize};
use super::port::text_of;
use crate::ir::Source;

/// Turns `texture(NAME, …)` into `tf_texture(NAME, NAME_form, …)` for each of `tables`, and its
/// kin likewise, as `glsl/ops/hooks/table.glsl` takes them.
pub(crate) fn redirect_reads(source: &Source, tables: &[&str]) -> Source {
    let mut tokens = tokenize(&source.text);
    for at in 0..tokens.len() {
        let addition = match &*tokens[at].text {
            "texture" | "textureLod" | "texelFetch" => "form",
            "textureSize" => "sides",
            _ => continue,
        };
        let first = next_solid(&tokens, at + 1).and_then(|open| next_solid(&tokens, open + 1));
        if let Some(first) = first.filter(|&first| tables.contains(&&*tokens[first].text)) {
            tokens[at].text = format!("tf_{}", tokens[at].text).into();
            tokens[first].text = format!("{0}, {0}_{addition}", tokens[first].text).into();
        }
    }
    Source { name: source.name.clone(), text: text_of(&tokens, 1).into() }
}

/// Makes the first parameter of `function` `inout`. WebGL starts an `out` at zero, and many
/// shaders add to it.
pub(crate) fn with_initialised_output(source: &Source, function: &str) -> Source {
    let mut tokens = tokenize(&source.text);
    for at in 0..tokens.len() {
        let first = || next_solid(&tokens, next_solid(&tokens, at + 1)? + 1);
        if tokens[at].text == function
            && let Some(first) = first().filter(|&first| tokens[first].text == "out")
        {
            tokens[first].text = "inout".into();
        }
    }
    Source { name: source.name.clone(), text: text_of(&tokens, 1).into() }
}
