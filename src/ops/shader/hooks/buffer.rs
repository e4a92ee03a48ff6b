//! `BUFFER` blocks: variables with given contents, which a pass may keep from frame to frame.

use super::block::Block;
use crate::error::Result;
use crate::ir::{Access, BufferRange, Code, Graph};
use crate::shader::{Declaration, declarations, ported_name};

/// The least storage block of OpenGL 4.3.
const MOST_BYTES: usize = 16 << 20;

pub(super) struct Buffer {
    pub name: String,
    members: String,
    contents: Vec<u8>,
    is_storage: bool,
}

impl Buffer {
    pub fn parse(block: &Block) -> Result<Self> {
        block.allow("BUFFER VAR STORAGE")?;
        block.required("VAR")?;
        let (mut members, mut room) = (String::new(), 0_usize);
        for variable in block.all("VAR") {
            let text = variable.value.trim_end_matches(';');
            let (declarator, length) = text.split_once('[').unwrap_or((text, "1]"));
            let length = length.strip_suffix(']').and_then(|it| it.trim().parse::<usize>().ok());
            let ([Declaration { type_name, name, .. }], Some(length)) =
                (&declarations(declarator)[..], length)
            else {
                return Err(variable.needs("a type and a name, such as `vec2 places[8]`"));
            };
            members += &format!("{type_name} {}{}; ", ported_name(name), &text[declarator.len()..]);
            // No layout gives a vector or a column more than this.
            let most_bytes = if type_name.contains("mat") { 64 } else { 16 };
            room = room.saturating_add(length.saturating_mul(most_bytes));
        }
        let mut contents = block.bytes()?;
        contents.resize(room.min(MOST_BYTES).max(contents.len()), 0);
        let is_storage = block.get("STORAGE").is_some();
        Ok(Self { name: block.first().name()?, members, contents, is_storage })
    }

    pub fn create(&self, graph: &mut Graph) -> BufferRange {
        if self.is_storage { graph.state(&self.contents) } else { graph.constant(&self.contents) }
    }

    /// Adds its declaration to `header`, and its binding to `code`.
    pub fn declare(&self, range: BufferRange, header: &mut String, code: Code) -> Code {
        let (layout, access) = match self.is_storage {
            true => ("layout(std430) coherent", Access::ReadWrite),
            false => ("layout(std140) readonly", Access::Read),
        };
        let block = format!("tf_block_{}", self.name.trim_start_matches('_'));
        *header += &format!("{layout} buffer {block} {{ {} }};\n", self.members);
        code.storage(block, range, access)
    }
}
