//! A piece of GLSL with all that it refers to: constants, uniforms, images and buffers.

use std::borrow::Cow;
use std::fmt::Display;

use super::{Border, BufferRange, ImageId, Reach};
use crate::pixels::{ImageDesc, Size};

/// A GLSL identifier.
pub(crate) type Name = Cow<'static, str>;

/// GLSL text, and the file name that its errors are reported under.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Source {
    pub name: Cow<'static, str>,
    pub text: Cow<'static, str>,
}

impl Source {
    /// Lines that only declare or call things, and so have no file.
    pub fn generated(text: String) -> Self {
        Self { name: "#generated".into(), text: text.into() }
    }
}

/// The [`Source`] of a file under `glsl/`.
macro_rules! glsl {
    ($path:literal) => {
        $crate::ir::Source {
            name: concat!("glsl/", $path).into(),
            text: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/glsl/", $path)).into(),
        }
    };
}
pub(crate) use glsl;

/// The value of a uniform. It is converted to whatever type the shader declares.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Uniform {
    Numbers(Vec<f64>),
    /// The time in seconds that each run is given.
    Time,
    /// The seconds since the run before, and 0 in the first.
    TimeDelta,
    /// How many runs came before. It starts again when feedback does.
    FrameIndex,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    Read,
    Write,
    ReadWrite,
}

impl Access {
    pub fn reads(self) -> bool {
        self != Self::Write
    }

    pub fn writes(self) -> bool {
        self != Self::Read
    }
}

/// How GLSL reaches an image that is bound as `NAME`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ImageUse {
    /// `NAME_load(p)` and `NAME_size()`, which hide format and origin.
    Load,
    /// `NAME_store(p, c)` and `NAME_size()`, likewise. A store outside the image does nothing.
    Store,
    /// For a per-pixel stage: `vec4 NAME`, this image's pixel at the same place.
    SamePixel,
    /// An image uniform `NAME`, declared for the GLSL with the type of its format.
    Texels(Access),
    /// An image uniform `NAME` that the GLSL declares.
    Declared(Access),
    /// A `sampler2D NAME` that the GLSL declares, with clamped edges.
    Sampler { linear: bool },
    /// A fixed image unit, for a shader that runs unchanged.
    Unit(u32, Access),
}

impl ImageUse {
    pub fn access(self) -> Access {
        match self {
            Self::Load | Self::SamePixel | Self::Sampler { .. } => Access::Read,
            Self::Store => Access::Write,
            Self::Texels(access) | Self::Declared(access) | Self::Unit(_, access) => access,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ImageBinding {
    pub name: Name,
    pub id: ImageId,
    pub usage: ImageUse,
}

/// The largest uniform block that OpenGL 4.3 guarantees.
pub(crate) const TABLE_BYTES: u64 = 16 << 10;

/// The kind of block that the GLSL declares for a buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BufferUse {
    Storage(Access),
    /// A uniform block: at most [`TABLE_BYTES`], and the fastest to read when all invocations agree.
    Table,
}

impl BufferUse {
    pub fn access(self) -> Access {
        match self {
            Self::Storage(access) => access,
            Self::Table => Access::Read,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BufferBinding {
    /// The name of the block.
    pub name: Name,
    pub range: BufferRange,
    pub usage: BufferUse,
}

/// GLSL and its arguments. Everything is bound by name, so no binding number is written twice.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Code {
    pub sources: Vec<Source>,
    pub constants: Vec<(Name, String)>,
    pub uniforms: Vec<(Name, Uniform)>,
    pub images: Vec<ImageBinding>,
    pub buffers: Vec<BufferBinding>,
    pub traits: Traits,
    reaches: Vec<(Name, Reach)>,
}

/// What the planner must know of a stage's GLSL, since it never reads the text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Traits {
    /// A per-pixel stage has a loop. Every gather is taken to have one.
    pub loops: bool,
    /// Its result depends on where a pixel is. Only such a stage may read `tf_position`.
    pub is_positioned: bool,
    /// A gather reads only a few pixels for each of its own, with no long loop and no state between pixels.
    pub streams: bool,
    /// The most reads, or turns of a loop, that one pixel takes, if that is more than a few.
    /// A stencil's window counts without this. A local kernel that has it must heed `tf_band`.
    pub reads: u32,
    /// A parameter sets its radius. Only these integer constants follow from that, and they may be
    /// uniforms instead.
    pub radius_constants: Option<&'static [&'static str]>,
    /// A stencil's `begin` takes the pixel at the centre of the window, which makes its state large.
    pub begins_at_centre: bool,
    /// A gather also defines `void prepare(ivec2 corner)`, which its whole workgroup calls first,
    /// and which may use shared memory to make the tile of 64x16 pixels from that corner.
    pub cooperates: bool,
    /// A gather gives the means of blocks of this size, which cover its input.
    pub averages: Option<Size>,
    /// A kernel with its own `main` reads around the image, to its other side.
    pub wraps: bool,
}

impl Code {
    pub fn new(source: Source) -> Self {
        Self::default().then(source)
    }

    /// Appends a file, which sees what the earlier ones declare.
    pub fn then(mut self, source: Source) -> Self {
        self.sources.push(source);
        self
    }

    /// Declares [`Traits::loops`].
    pub fn looping(mut self) -> Self {
        self.traits.loops = true;
        self
    }

    /// Declares [`Traits::is_positioned`].
    pub fn positioned(mut self) -> Self {
        self.traits.is_positioned = true;
        self
    }

    /// Declares [`Traits::streams`].
    pub fn streaming(mut self) -> Self {
        self.traits.streams = true;
        self
    }

    /// Declares [`Traits::reads`].
    pub fn reading(mut self, reads: u32) -> Self {
        self.traits.reads = reads;
        self
    }

    /// Declares [`Traits::radius_constants`].
    pub fn of_any_radius(mut self, constants: &'static [&'static str]) -> Self {
        self.traits.radius_constants = Some(constants);
        self
    }

    /// Replaces an identifier in the text. Each value is another program.
    pub fn constant(mut self, name: impl Into<Name>, value: impl Display) -> Self {
        self.constants.push((name.into(), value.to_string()));
        self
    }

    /// A constant of 1 or 0, for `#if`.
    pub fn flag(self, name: impl Into<Name>, on: bool) -> Self {
        self.constant(name, u8::from(on))
    }

    /// The constants `NAME_X` and `NAME_Y`.
    pub fn constant_xy(self, name: &str, size: Size) -> Self {
        self.constant(format!("{name}_X"), size.width).constant(format!("{name}_Y"), size.height)
    }

    /// The constants `TF_BORDER` and `TF_OUTSIDE`, the mode and what `zero` shows.
    pub fn border(mut self, border: Border, image: ImageDesc) -> Self {
        self.traits.wraps = border == Border::Wrap;
        let is_opaque = !image.has_coverage() && !image.is_data();
        let outside = if is_opaque { "vec4(0.0, 0.0, 0.0, 1.0)" } else { "vec4(0.0)" };
        self.constant("TF_BORDER", format!("TF_{border:?}").to_uppercase())
            .constant("TF_OUTSIDE", outside)
    }

    pub fn uniform(self, name: impl Into<Name>, value: impl Into<f64>) -> Self {
        self.vector(name, [value])
    }

    /// A uniform of several numbers: a vector, an array, or a matrix by columns.
    pub fn vector<T: Into<f64>>(
        mut self,
        name: impl Into<Name>,
        values: impl IntoIterator<Item = T>,
    ) -> Self {
        let numbers = values.into_iter().map(Into::into).collect();
        self.uniforms.push((name.into(), Uniform::Numbers(numbers)));
        self
    }

    /// A uniform that changes with each run, such as [`Uniform::Time`].
    pub fn clock(mut self, name: impl Into<Name>, value: Uniform) -> Self {
        self.uniforms.push((name.into(), value));
        self
    }

    pub fn image(mut self, name: impl Into<Name>, id: ImageId, usage: ImageUse) -> Self {
        self.images.push(ImageBinding { name: name.into(), id, usage });
        self
    }

    /// An [`ImageUse::Load`] that a stage reads only within `reach`, so that it can be tiled.
    pub fn image_within(mut self, name: &'static str, id: ImageId, reach: Reach) -> Self {
        self.reaches.push((name.into(), reach));
        self.image(name, id, ImageUse::Load)
    }

    /// Where a stage may read one of its images.
    pub fn reach(&self, image: &ImageBinding) -> Reach {
        match self.reaches.iter().find(|(name, _)| *name == image.name) {
            Some(&(_, reach)) => reach,
            None if image.usage == ImageUse::SamePixel => Reach::halo(0),
            None => Reach::Anywhere,
        }
    }

    pub fn storage(self, block: impl Into<Name>, range: BufferRange, access: Access) -> Self {
        self.buffer(block.into(), range, BufferUse::Storage(access))
    }

    pub fn table(self, block: impl Into<Name>, range: BufferRange) -> Self {
        self.buffer(block.into(), range, BufferUse::Table)
    }

    fn buffer(mut self, name: Name, range: BufferRange, usage: BufferUse) -> Self {
        self.buffers.push(BufferBinding { name, range, usage });
        self
    }
}
