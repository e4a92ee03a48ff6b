//! The units of work in a graph.

use super::{Access, BufferId, BufferRange, Code, ImageId};
use crate::pixels::{Rect, Size};

/// What an op sees beyond the edge of the image `abcd`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Border {
    /// `aa|abcd|dd`, OpenCV's `BORDER_REPLICATE`.
    Clamp,
    /// `cb|abcd|cb`, OpenCV's default, `BORDER_REFLECT_101`.
    Mirror,
    /// `cd|abcd|ab`.
    Wrap,
    /// Black; transparent if the image has alpha.
    Zero,
}

#[derive(Clone, Debug)]
pub(crate) enum Node {
    /// Maths alone. The planner fuses it with its neighbours and writes the `main` around it.
    Stage(Stage),
    /// Runs as it is.
    Command(Command<ComputeShader>),
}

#[derive(Clone, Debug)]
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

/// Where in its input a gather may read to make an output pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Reach {
    /// On each axis, within `margin` of the pixel's extent times `scale`, plus `offset`.
    Near {
        scale: [f64; 2],
        offset: [f64; 2],
        margin: [f64; 2],
    },
    /// Within `margin` of where a 3x3 matrix, by rows, takes the pixel's extent. Its horizon must
    /// not cross the output.
    Projected {
        matrix: [[f64; 3]; 3],
        margin: f64,
    },
    Anywhere,
}

impl Reach {
    pub fn scaled(scale: [f64; 2]) -> Self {
        Self::Near { scale, offset: [0.0; 2], margin: [0.0; 2] }
    }

    pub fn halo(radius: u32) -> Self {
        Self::around(Size::new(radius, radius))
    }

    pub fn around(radius: Size) -> Self {
        let margin = [radius.width.into(), radius.height.into()];
        Self::Near { scale: [1.0; 2], offset: [0.0; 2], margin }
    }

    /// On each axis, the two edges between which `rect` of the output reads.
    pub fn bounds(self, rect: Rect) -> Option<[[f64; 2]; 2]> {
        let (matrix, margin) = match self {
            Self::Near { scale: [x, y], offset: [left, top], margin } => {
                ([[x, 0.0, left], [0.0, y, top], [0.0, 0.0, 1.0]], margin)
            }
            Self::Projected { matrix, margin } => (matrix, [margin; 2]),
            Self::Anywhere => return None,
        };
        let corners = rect.corners().map(|[x, y]| matrix.map(|[a, b, c]| a * x + b * y + c));
        Some([0, 1].map(|axis| {
            let mut places = corners.map(|corner| corner[axis] / corner[2]);
            places.sort_by(f64::total_cmp);
            [places[0] - margin[axis], places[3] + margin[axis]]
        }))
    }
}

/// One GL command, where `K` describes a kernel.
#[derive(Clone, Debug)]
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
#[derive(Clone, Debug)]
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
    /// One for each `pixels` of the part of `image` in `tf_window`. Unlike the others, this lets
    /// the kernel be tiled: see [`Graph::local`](super::Graph::local) and
    /// [`Graph::tally`](super::Graph::tally). The planner turns it into a count.
    Over {
        image: ImageId,
        pixels: Size,
        halo: Size,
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
