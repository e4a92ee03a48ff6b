//! What a kernel is given by name, checked against what its GLSL declares.

use std::fmt;
use std::ops::Range;

use super::Kernel;
use crate::engine::buffer::Memory;
use crate::engine::recording::Recording;
use crate::engine::{Buffer, Image, Item};
use crate::error::{Error, Result, ensure, error, suggest};
use crate::ir::{Access, BufferRange, Code, ImageUse, Limits, TABLE_BYTES};
use crate::ops::declare::{Field, ParamKind, Value};
use crate::ops::shader::uniforms::param_for;
use crate::shader::{Declaration, DeclarationKind, mentions};

/// A [`Kernel`] with its arguments. It only borrows, and may be run many times.
///
/// ```
/// # use texelflow::*;
/// # fn step(kernel: &Kernel, places: &Buffer<[f32; 2]>) {
/// let call = kernel.call().buffer("Places", places).set("seconds", 0.016);
/// # }
/// ```
#[must_use = "a call does nothing until it is run"]
pub struct Call<'a> {
    pub(super) kernel: &'a Kernel,
    arguments: Vec<(&'a str, Argument<'a>)>,
}

enum Argument<'a> {
    /// Its memory, how many bytes of that are the buffer's, and those to bind.
    Buffer(&'a Memory, u64, Range<u64>),
    Image(&'a Image),
    Value(Value),
}

impl<'a> Call<'a> {
    pub(super) fn new(kernel: &'a Kernel) -> Self {
        Self { kernel, arguments: Vec::new() }
    }

    /// Binds a buffer to the storage or uniform block of this name, to be read, written or both.
    pub fn buffer<T: Item>(self, block: &'a str, buffer: &'a Buffer<T>) -> Self {
        self.buffer_range(block, buffer, 0..buffer.capacity().max(1))
    }

    /// Binds some items of a buffer, such as one that is larger than the device binds at once.
    /// They must start at a multiple of 256 bytes.
    pub fn buffer_range<T: Item>(
        self,
        block: &'a str,
        buffer: &'a Buffer<T>,
        items: Range<usize>,
    ) -> Self {
        let offset = |index: usize| (index as u64).saturating_mul(size_of::<T>() as u64);
        let bytes = offset(items.start)..offset(items.end);
        self.with(block, Argument::Buffer(&buffer.memory, buffer.bytes(), bytes))
    }

    /// Binds an image to the `sampler2D` or `image2D` of this name. If the GLSL declares neither,
    /// it gets `NAME_size()`, and `NAME_load(p)` or `NAME_store(p, c)`, which hide format and origin.
    pub fn image(self, name: &'a str, image: &'a Image) -> Self {
        self.with(name, Argument::Image(image))
    }

    /// Gives a uniform a value. One that gets none has its initialiser, or zero.
    pub fn set(self, uniform: &'a str, value: impl Into<Value>) -> Self {
        self.with(uniform, Argument::Value(value.into()))
    }

    fn with(mut self, name: &'a str, argument: Argument<'a>) -> Self {
        self.arguments.retain(|(earlier, _)| *earlier != name);
        self.arguments.push((name, argument));
        self
    }

    /// The GLSL with its arguments, to be entered by `entry`.
    pub(in crate::engine) fn code(&self, work: &mut Recording<'a>, entry: &str) -> Result<Code> {
        let code = self.require(entry).and_then(|()| {
            let code = Code::new(self.kernel.source.clone());
            self.arguments.iter().try_fold(code, |code, (name, it)| self.bind(work, code, name, it))
        });
        let code = code.and_then(|code| self.require_all_bound().map(|()| code));
        code.map_err(|failure| failure.within(&self.kernel.source.name))
    }

    fn require(&self, entry: &str) -> Result<()> {
        ensure!(self.kernel.defines(entry), Shader, "this call needs a function `{entry}`");
        ensure!(
            entry == "main" || !(self.kernel.is_whole || self.kernel.defines("main")),
            Shader,
            "a kernel that is entered by `{entry}` must leave out `main` and the workgroup size"
        );
        Ok(())
    }

    /// What is not bound would read or write whatever the last kernel left there.
    fn require_all_bound(&self) -> Result<()> {
        for it in self.kernel.declared.iter().filter(|it| it.is_block() || is_image(it)) {
            let is_bound = self.arguments.iter().any(|(name, _)| *name == it.name);
            ensure!(is_bound, Argument, "`{}` is not bound", it.name);
        }
        Ok(())
    }

    fn bind(
        &self,
        work: &mut Recording<'a>,
        code: Code,
        name: &str,
        argument: &Argument<'a>,
    ) -> Result<Code> {
        let owned = name.to_owned();
        match *argument {
            Argument::Buffer(memory, room, ref bytes) => {
                let block = self.find("block", name, Declaration::is_block)?;
                let range = part(work.range(memory, room)?, bytes).map_err(|it| it.within(name))?;
                Ok(if block.kind == DeclarationKind::StorageBlock {
                    code.storage(owned, range, Access::ReadWrite)
                } else {
                    code.table(owned, BufferRange { bytes: range.bytes.min(TABLE_BYTES), ..range })
                })
            }
            Argument::Image(image) => {
                Ok(code.image(owned, work.image(image)?, self.image_use(name, image)?))
            }
            Argument::Value(ref value) => {
                let is_plain =
                    |it: &Declaration| it.kind == DeclarationKind::Uniform && !is_image(it);
                Ok(code.vector(owned, numbers_for(self.find("uniform", name, is_plain)?, value)?))
            }
        }
    }

    fn image_use(&self, name: &str, image: &Image) -> Result<ImageUse> {
        let calls = |accessor| {
            !self.kernel.is_whole
                && mentions(&self.kernel.source.text, &[&format!("{name}_{accessor}")])
        };
        match self.find("image", name, is_image) {
            Ok(it) if it.type_name == "sampler2D" => Ok(ImageUse::Sampler { linear: true }),
            Ok(it) if it.type_name == "image2D" => {
                let held = image.texture.format.to_string();
                let declared = it.image_format().unwrap_or(&held);
                ensure!(
                    declared == held,
                    Argument,
                    "`{name}` is declared as {declared}, but its image is {held}"
                );
                Ok(ImageUse::Declared(Access::ReadWrite))
            }
            Ok(it) => Err(error!(
                Argument,
                "`{name}` must be a sampler2D or an image2D, not {}", it.type_name
            )),
            Err(unknown) => match (calls("load"), calls("store")) {
                (true, true) => {
                    Err(error!(Argument, "to read and write `{name}`, declare it as an image2D"))
                }
                (true, false) => Ok(ImageUse::Load),
                (false, true) => Ok(ImageUse::Store),
                (false, false) => Err(unknown),
            },
        }
    }

    fn find(
        &self,
        noun: &str,
        name: &str,
        suits: impl Fn(&Declaration) -> bool,
    ) -> Result<&'a Declaration> {
        let candidates = || self.kernel.declared.iter().filter(|it| suits(it));
        candidates().find(|it| it.name == name).ok_or_else(|| {
            let hint = suggest(name, candidates().map(|it| it.name.as_str()));
            error!(Argument, "unknown {noun} `{}`{hint}", name.escape_debug())
        })
    }
}

fn is_image(it: &Declaration) -> bool {
    let type_name = it.type_name.trim_start_matches('u');
    it.kind == DeclarationKind::Uniform
        && ["sampler", "isampler", "image", "iimage"].iter().any(|it| type_name.starts_with(it))
}

fn part(whole: BufferRange, bytes: &Range<u64>) -> Result<BufferRange> {
    let alignment = Limits::GUARANTEED.storage_alignment;
    ensure!(
        !bytes.is_empty() && bytes.end <= whole.bytes,
        Argument,
        "the range is empty, or ends past the buffer"
    );
    ensure!(
        bytes.start.is_multiple_of(alignment),
        Argument,
        "a range must start at a multiple of {alignment} bytes"
    );
    Ok(BufferRange { offset: bytes.start, bytes: bytes.end - bytes.start, ..whole })
}

fn numbers_for(uniform: &Declaration, value: &Value) -> Result<Vec<f64>> {
    let (name, type_name) = (&uniform.name, &uniform.type_name);
    let param = param_for(uniform)
        .ok_or_else(|| error!(Argument, "`{name}` is a {type_name}, which cannot be set"))?;
    let width = *param.count.start();
    let elements = if uniform.is_array { value.numbers().len().div_ceil(width).max(1) } else { 1 };
    let whole_elements = elements * width..=elements * width;
    let checked = param.clone().named(name.clone(), "").counting(whole_elements).check(value);
    let checked = checked.map_err(|failure| Error::new(crate::ErrorKind::Argument, failure))?;
    Ok(if param.kind == ParamKind::Flag {
        vec![bool::from_value(&checked).into()]
    } else {
        checked.numbers().to_vec()
    })
}

impl fmt::Debug for Call<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.arguments.iter().map(|(name, _)| *name).collect();
        write!(f, "Call({} with {})", self.kernel.source.name, names.join(", "))
    }
}
