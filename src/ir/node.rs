//! The units of work in a graph.

use super::{Access, Border, BufferId, BufferRange, Code, ImageId, Reach};
use crate::pixels::Size;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Node {
    /// Maths alone. The planner fuses it with its neighbours and writes the `main` around it.
    Stage(Stage),
    /// Runs as it is.
    Command(Command<ComputeShader>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Stage {
    pub pattern: Pattern,
    pub code: Code,
    /// Only a gather may have none.
    pub input: Option<ImageId>,
    pub output: ImageId,
}

/// Which pixels a stage reads, and so which functions its GLSL defines.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Pattern {
    /// One pixel: `vec4 color(vec4 c)`, at `tf_position`. With no GLSL it is a copy.
    Point,
    /// A fixed window, folded in any order: a `struct State`, `State begin()`,
    /// `void add(inout State s, vec4 c, int dx, int dy)` and `vec4 end(State s)`.
    /// `TF_BLOCK_IS_ROW` says whether the pixels of one invocation lie side by side.
    Stencil { radius: Size, border: Border },
    /// Any pixels: `vec4 pixel(ivec2 p)`, which calls `tf_load`, `tf_sample` and `tf_size`.
    Gather { reach: Reach, border: Border },
}

/// One GL command, where `K` describes a kernel.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Command<K> {
    Dispatch(K, Groups),
    /// Sets every 32-bit word.
    Fill(BufferRange, u32),
    Copy {
        from: BufferRange,
        to: BufferRange,
    },
}

impl<K> Command<K> {
    /// The same command with its kernel, if it has one, in another form.
    pub fn try_map<T, E>(&self, convert: impl FnOnce(&K) -> Result<T, E>) -> Result<Command<T>, E> {
        Ok(match *self {
            Self::Dispatch(ref kernel, groups) => Command::Dispatch(convert(kernel)?, groups),
            Self::Fill(range, word) => Command::Fill(range, word),
            Self::Copy { from, to } => Command::Copy { from, to },
        })
    }
}

/// GLSL with a `main` of its own.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ComputeShader {
    pub code: Code,
    /// Whether it does without the prelude. A single file is then compiled with nothing changed.
    pub verbatim: bool,
}

/// How many workgroups a dispatch has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Groups {
    Count([u32; 3]),
    /// Enough for one invocation a pixel, whatever the kernel's workgroup size.
    Covering(Size),
    /// One for each `pixels` of the window of `image`, which the kernel stores: see
    /// [`Graph::local`](super::Graph::local). The planner turns it into a count.
    Local {
        image: ImageId,
        pixels: Size,
        halo: Size,
    },
    /// Likewise, for a kernel that adds them up: see [`Graph::tally`](super::Graph::tally).
    Tally {
        image: ImageId,
        pixels: Size,
    },
    /// As three words of a buffer say.
    Indirect(BufferRange),
}

impl From<Size> for Groups {
    fn from(groups: Size) -> Self {
        Self::Count([groups.width, groups.height, 1])
    }
}

/// An image or a buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Resource {
    Image(ImageId),
    Buffer(BufferId),
}

impl Stage {
    /// Whether it gives its input back as it is.
    pub fn is_copy(&self) -> bool {
        self.pattern == Pattern::Point && self.code.sources.is_empty()
    }
}

impl Node {
    /// Everything that this reads or writes.
    pub fn accesses(&self) -> Vec<(Resource, Access)> {
        let buffer = |range: &BufferRange, access| (Resource::Buffer(range.id), access);
        let bound = |code: &Code| {
            let images = code.images.iter().map(|it| (Resource::Image(it.id), it.usage.access()));
            let buffers = code.buffers.iter().map(|it| buffer(&it.range, it.usage.access()));
            images.chain(buffers).collect::<Vec<_>>()
        };
        match self {
            Self::Stage(stage) => {
                let mut all = bound(&stage.code);
                all.extend(stage.input.map(|id| (Resource::Image(id), Access::Read)));
                all.push((Resource::Image(stage.output), Access::Write));
                all
            }
            Self::Command(Command::Dispatch(kernel, groups)) => {
                let mut all = bound(&kernel.code);
                if let Groups::Indirect(range) = groups {
                    all.push(buffer(range, Access::Read));
                }
                all
            }
            Self::Command(Command::Fill(range, _)) => vec![buffer(range, Access::Write)],
            Self::Command(Command::Copy { from, to }) => {
                vec![buffer(from, Access::Read), buffer(to, Access::Write)]
            }
        }
    }
}
