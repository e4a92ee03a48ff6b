//! GLSL as text: reading declarations, joining files into one shader, and mapping errors back.

mod assemble;
mod declarations;
mod lexer;
mod log;
mod port;
mod unroll;

pub(crate) use assemble::{Recipe, Section};
pub(crate) use declarations::{
    Declaration, DeclarationKind, declarations, defines, sets_group_size,
};
pub(crate) use lexer::{line_ends, mentions};
pub(crate) use port::{Ported, moves_geometry, ported_name};
