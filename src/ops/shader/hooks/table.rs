//! `TEXTURE` blocks: tables of weights or colours, and images that last from frame to frame.

use super::block::Block;
use crate::error::{Result, ensure};
use crate::ir::{Access, Border, Code, Graph, ImageId, ImageUse, Uniform, glsl};
use crate::ops::shader::raster::draw;
use crate::pixels::{Alpha, Depth, ImageDesc, Layout, Size};
use crate::shader::ported_name;

/// What stands after the channels in a format's name, and the samples of its data.
/// mpv takes the data of `16f` as 32-bit floats, and libplacebo calls true halves `16hf`.
const SAMPLES: [(&str, Depth); 5] = [
    ("8", Depth::U8),
    ("16", Depth::U16),
    ("16hf", Depth::F16),
    ("16f", Depth::F32),
    ("32f", Depth::F32),
];

pub(super) struct Table {
    pub name: String,
    /// One, two or three.
    sides: Vec<u32>,
    channels: usize,
    depth: Depth,
    bytes: Vec<u8>,
    is_linear: bool,
    border: Border,
    is_storage: bool,
}

impl Table {
    pub fn parse(block: &Block) -> Result<Self> {
        block.allow("TEXTURE SIZE FORMAT FILTER BORDER STORAGE")?;
        let (size, format) = (block.required("SIZE")?, block.required("FORMAT")?);
        let sides: Vec<std::num::NonZeroU16> = size.numbers(&[1, 2, 3], "one to three sides")?;
        let sides: Vec<u32> = sides.into_iter().map(|side| side.get().into()).collect();
        let is_storage = block.get("STORAGE").is_some();
        if is_storage && sides.len() != 2 {
            return Err(size.needs("two sides for STORAGE"));
        }
        let suffix = format.value.trim_start_matches(char::is_alphabetic);
        let channels = &format.value[..format.value.len() - suffix.len()];
        let depth = SAMPLES.iter().find(|it| it.0 == suffix).map(|it| it.1);
        let depth = depth.filter(|_| !channels.is_empty() && "rgba".starts_with(channels));
        let depth =
            depth.ok_or_else(|| format.needs("r, rg, rgb or rgba with 8, 16, 16f, 16hf or 32f"))?;

        let (name, bytes) = (block.first().name()?, block.bytes()?);
        let texels: u64 = sides.iter().copied().map(u64::from).product();
        let wanted = texels * (channels.len() * depth.bytes()) as u64;
        if bytes.len() as u64 != wanted && !(is_storage && bytes.is_empty()) {
            let problem = format!("`{name}` has {} bytes, and needs {wanted}", bytes.len());
            return Err(block.first().place.mistake(problem));
        }
        let filter =
            block.get("FILTER").map(|it| it.choice(&[("LINEAR", true), ("NEAREST", false)]));
        let borders =
            [("CLAMP", Border::Clamp), ("REPEAT", Border::Wrap), ("MIRROR", Border::Mirror)];
        let border = block.get("BORDER").map(|it| it.choice(&borders));
        let (is_linear, border) =
            (filter.unwrap_or(Ok(true))?, border.unwrap_or(Ok(Border::Clamp))?);
        let channels = channels.len();
        Ok(Self { name, sides, channels, depth, bytes, is_linear, border, is_storage })
    }

    /// Whether `hooks/table.glsl` must read it: our samplers have two axes and clamped edges.
    pub fn needs_own_sampling(&self) -> bool {
        !self.is_storage && (self.sides.len() != 2 || self.border != Border::Clamp)
    }

    fn shape(&self) -> [u32; 3] {
        [0, 1, 2].map(|axis| self.sides.get(axis).copied().unwrap_or(1))
    }

    /// The image that holds it, with any slices one below another.
    pub fn create(&self, graph: &mut Graph) -> Result<ImageId> {
        let [width, height, slices] = self.shape();
        let (size, most) = (Size::new(width, height * slices), graph.device.limits.texture_side);
        let fits = size.width.max(size.height) <= most;
        ensure!(fits, Limit, "`{}` is too large for this device's textures", self.name);
        let desc = ImageDesc::new(size, Layout::Rgba, Depth::F32).with_alpha(Alpha::Ignored);
        let code = Code::new(glsl!("ops/hooks/fill.glsl"))
            .constant("CHANNELS", self.channels)
            .constant("SAMPLE_BITS", 8 * self.depth.bytes())
            .constant("FULL_SCALE", self.depth.full_scale().unwrap_or(0))
            .flag("HAS_DATA", !self.bytes.is_empty())
            .flag("IS_KEPT", self.is_storage)
            .lookup("Data", graph, &self.bytes)?;
        if !self.is_storage {
            return Ok(draw(graph, desc, code));
        }
        let (previous, next) = graph.history(desc);
        let code = code.image("kept", previous, ImageUse::Load).clock("frame", Uniform::FrameIndex);
        let start = draw(graph, desc, code);
        graph.point_into(start, next, Code::default());
        Ok(next)
    }

    /// Adds its declaration to `header`, and its binding to `code`.
    pub fn declare(&self, image: ImageId, header: &mut String, code: Code) -> Code {
        let name = ported_name(&self.name);
        if self.is_storage {
            *header += &format!("layout(rgba32f) coherent uniform image2D {name};\n");
            return code.image(name, image, ImageUse::Declared(Access::ReadWrite));
        }
        *header += &format!("uniform sampler2D {name};\n");
        if self.needs_own_sampling() {
            let (Self { is_linear, border, .. }, [x, y, z]) = (self, self.shape());
            let [wraps, mirrors] = [Border::Wrap, Border::Mirror].map(|it| it == *border);
            let form = format!("tf_Table(ivec3({x}, {y}, {z}), {is_linear}, {wraps}, {mirrors})");
            *header += &format!("#define {name}_form {form}\n");
            let size = ["int", "ivec2", "ivec3"][self.sides.len() - 1];
            *header += &format!("#define {name}_sides {size}({name}_form.size)\n");
        }
        code.image(name, image, ImageUse::Sampler { linear: self.is_linear })
    }
}
