//! A user's own GLSL over buffers and images.

mod arguments;
mod launch;

use std::fmt;

pub use arguments::Call;

use super::Gpu;
use crate::error::{Result, ensure};
use crate::ir::Source;
use crate::shader::{Declaration, declarations, defines, sets_group_size};

/// The functions that a kernel is entered by.
const ENTRIES: [&str; 4] = ["each", "main", "keep", "queue"];

/// Your own GLSL, which is compiled when it is first run.
///
/// | It defines | It is run by |
/// |---|---|
/// | `void each(uint index)` | [`Call::for_range`], [`Call::for_each`], [`Call::for_queue`] |
/// | `void main()` | [`Call::dispatch`], [`Call::dispatch_indirect`] |
/// | `bool keep(T item)` | [`Buffer::select`](super::Buffer::select) |
/// | `uint queue(T item)` | [`Buffer::bin`](super::Buffer::bin) |
///
/// ```no_run
/// let gpu = texelflow::Gpu::headless()?;
/// let scale = gpu.kernel("scale.glsl", "
///     layout(std430) buffer Values { float values[]; };
///     uniform float factor;
///     void each(uint i) { values[i] *= factor; }")?;
/// let values = gpu.buffer_from(&[1.0f32, 2.0])?;
/// scale.call().buffer("Values", &values).set("factor", 3).for_each(&values)?;
/// assert_eq!(values.download()?, [3.0, 6.0]);
/// # Ok::<(), texelflow::Error>(())
/// ```
pub struct Kernel {
    source: Source,
    declared: Vec<Declaration>,
    /// It sets its own workgroup size, and so is compiled as it stands.
    is_whole: bool,
    gpu: Gpu,
}

impl Gpu {
    /// Reads a kernel. Its errors are reported under `name`.
    pub fn kernel(&self, name: &str, glsl: &str) -> Result<Kernel> {
        let text = glsl.trim_start_matches('\u{feff}');
        let kernel = Kernel {
            source: Source { name: name.to_owned().into(), text: text.to_owned().into() },
            declared: declarations(text),
            is_whole: sets_group_size(text),
            gpu: self.clone(),
        };
        ensure!(
            ENTRIES.iter().any(|entry| kernel.defines(entry)),
            Shader,
            "{name}: a kernel must define one of the functions {}",
            ENTRIES.join(", ")
        );
        Ok(kernel)
    }
}

impl Kernel {
    /// Starts a call, which has no arguments yet.
    pub fn call(&self) -> Call<'_> {
        Call::new(self)
    }

    fn defines(&self, function: &str) -> bool {
        defines(&self.declared, function)
    }
}

impl fmt::Debug for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Kernel({})", self.source.name)
    }
}
