//! How an op is declared, once. The typed value, the text form and the docs derive from that.

mod emit;
mod field;
mod file;
mod info;
mod json;
mod macros;
mod param;
mod step;
mod value;

pub(crate) use emit::{Emit, Emitter, Names, OnData, find_image, level_slack};
pub(crate) use field::{
    Field, File, FileText, ImageName, OptionalFileText, OptionalImageName, OptionalNumbers,
};
pub(crate) use file::{TextFile, read_text};
pub use info::OpInfo;
pub(crate) use macros::{choice, op};
pub use param::{Param, ParamKind};
pub use step::Step;
pub use value::Value;
pub(crate) use value::{hex_colour, is_name, quoted};
