//! GLSL as text: reading declarations, joining files into one shader, and mapping errors back.

mod assemble;
mod declarations;
mod expression;
mod lexer;
mod log;
mod port;
mod rewrite;
mod unroll;

pub(crate) use assemble::{Recipe, Section};
pub(crate) use declarations::{
    Declaration, DeclarationKind, declarations, defines, sets_group_size,
};
pub(crate) use expression::{Expression, Shape};
pub(crate) use lexer::{is_identifier, line_ends, mentions, without_comments};
pub(crate) use port::{Ported, moves_geometry, ported_name};
pub(crate) use rewrite::{redirect_reads, with_initialised_output};
