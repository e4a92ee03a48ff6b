//! The recorder that ops and algorithms emit their work into.

use std::path::Path;
use std::sync::Arc;

use super::{
    Border, BufferId, BufferRange, BufferRole, BufferSlot, Code, Command, ComputeShader, Device,
    Groups, ImageId, ImageRole, ImageSlot, ImageUse, Node, Pattern, Reach, Stage, TexelFormat,
    glsl,
};
use crate::error::{Error, Result};
use crate::pixels::{ImageDesc, Origin, Pixels, Size};

/// Keeps coordinates, with any halo, exact as floats and far from overflow.
pub(crate) const MOST_SIDE: u32 = 1 << 23;

/// Work in the order it was recorded. What feeds no external resource is never run.
#[derive(Clone, Debug)]
pub(crate) struct Graph {
    pub device: Device,
    pub images: Vec<ImageSlot>,
    pub buffers: Vec<BufferSlot>,
    /// Each node with the label that plans and profiles show for it.
    pub nodes: Vec<(&'static str, Node)>,
    /// The label of what is recorded next.
    pub label: &'static str,
    /// Reads an image file for an op. The engine supplies it, since the codecs lie above the ops.
    pub read_image: fn(&Path) -> Result<Pixels>,
}

impl Graph {
    pub fn new(device: Device, label: &'static str) -> Self {
        let read_image = |path: &Path| Err(Error::file(path, "this build reads no image files"));
        let (images, buffers, nodes) = Default::default();
        Self { device, images, buffers, nodes, label, read_image }
    }

    pub fn slot(&self, id: ImageId) -> &ImageSlot {
        &self.images[id.0]
    }

    /// An image as stages see it, which is always top-down.
    pub fn desc(&self, id: ImageId) -> ImageDesc {
        self.slot(id).desc.with_origin(Origin::TopLeft)
    }

    pub fn external_image(&mut self, index: usize, desc: ImageDesc) -> ImageId {
        self.add_image(desc, TexelFormat::holding(desc), ImageRole::External(index))
    }

    /// A temporary in the working format.
    pub fn image(&mut self, desc: ImageDesc) -> ImageId {
        self.scratch(desc, TexelFormat::RGBA32F)
    }

    /// A temporary in a format of the op's choice.
    pub fn scratch(&mut self, desc: ImageDesc, format: TexelFormat) -> ImageId {
        self.add_image(desc, format, ImageRole::Temporary)
    }

    /// Feedback: what a run writes to the second image, the next run reads from the first.
    pub fn history(&mut self, desc: ImageDesc) -> (ImageId, ImageId) {
        let number = self.images.iter().filter(|it| matches!(it.role, ImageRole::Next(_))).count();
        let mut add = |role| self.add_image(desc, TexelFormat::RGBA32F, role);
        (add(ImageRole::Previous(number)), add(ImageRole::Next(number)))
    }

    fn add_image(&mut self, desc: ImageDesc, format: TexelFormat, role: ImageRole) -> ImageId {
        self.images.push(ImageSlot { desc, format, window: desc.size().into(), role });
        ImageId(self.images.len() - 1)
    }

    pub fn external_buffer(&mut self, index: usize, bytes: u64) -> BufferRange {
        self.add_buffer(bytes, BufferRole::External(index))
    }

    /// A temporary, which starts undefined.
    pub fn buffer(&mut self, bytes: u64) -> BufferRange {
        self.add_buffer(bytes, BufferRole::Temporary)
    }

    /// Data from the CPU, padded to whole `vec4`s as a uniform block needs.
    pub fn constant<T: bytemuck::Pod>(&mut self, values: &[T]) -> BufferRange {
        let mut bytes = bytemuck::cast_slice(values).to_vec();
        bytes.resize(bytes.len().max(1).next_multiple_of(16), 0);
        self.add_buffer(bytes.len() as u64, BufferRole::Constant(Arc::from(bytes)))
    }

    /// Feedback in a buffer, which starts as `bytes`.
    pub fn state(&mut self, bytes: &[u8]) -> BufferRange {
        self.add_buffer(bytes.len() as u64, BufferRole::State(bytes.into()))
    }

    fn add_buffer(&mut self, bytes: u64, role: BufferRole) -> BufferRange {
        self.buffers.push(BufferSlot { bytes, role });
        BufferRange { id: BufferId(self.buffers.len() - 1), offset: 0, bytes }
    }

    /// Records a [`Pattern::Point`] whose result is like its input.
    pub fn point(&mut self, input: ImageId, code: Code) -> ImageId {
        self.point_as(input, self.desc(input), code)
    }

    /// Records a [`Pattern::Point`] that changes the channels or what alpha means.
    pub fn point_as(&mut self, input: ImageId, desc: ImageDesc, code: Code) -> ImageId {
        self.stage(Pattern::Point, Some(input), desc, code)
    }

    /// Records a [`Pattern::Point`] that writes an image made beforehand.
    pub fn point_into(&mut self, input: ImageId, output: ImageId, code: Code) {
        self.push(Node::Stage(Stage { pattern: Pattern::Point, code, input: Some(input), output }));
    }

    /// Records a [`Pattern::Stencil`].
    pub fn stencil(&mut self, input: ImageId, radius: Size, border: Border, code: Code) -> ImageId {
        self.stage(Pattern::Stencil { radius, border }, Some(input), self.desc(input), code)
    }

    /// Records a [`Pattern::Gather`]. With no input it is a generator.
    pub fn gather(
        &mut self,
        input: Option<ImageId>,
        desc: ImageDesc,
        reach: Reach,
        border: Border,
        code: Code,
    ) -> ImageId {
        self.stage(Pattern::Gather { reach, border }, input, desc, code)
    }

    fn stage(
        &mut self,
        pattern: Pattern,
        input: Option<ImageId>,
        to: ImageDesc,
        code: Code,
    ) -> ImageId {
        let output = self.image(to);
        self.push(Node::Stage(Stage { pattern, code, input, output }));
        output
    }

    /// Records GLSL that has its own `main`. It gets the prelude, and with it 16x16 workgroups.
    pub fn dispatch(&mut self, code: Code, groups: impl Into<Groups>) {
        self.command(Command::Dispatch(ComputeShader { code, verbatim: false }, groups.into()));
    }

    /// Records a kernel that stores the pixels of `output` in `tf_window`, `pixels` to a workgroup
    /// from the window's corner, and loads other images no further than `halo` from them.
    pub fn local(&mut self, code: Code, output: ImageId, pixels: Size, halo: Size) {
        self.dispatch(code, Groups::Over { image: output, pixels, halo });
    }

    /// Records a kernel that adds the pixels of `image` in `tf_window`, and no others, to buffers
    /// that were filled before. On a tiled image it runs for every tile before anything after it.
    pub fn tally(&mut self, code: Code, image: ImageId, pixels: Size) {
        self.dispatch(code, Groups::Over { image, pixels, halo: Size::default() });
    }

    /// Sets every texel to zero. OpenGL 4.3 has no call for it.
    pub fn clear(&mut self, image: ImageId) {
        let code = Code::new(glsl!("engine/clear.glsl")).image("image", image, ImageUse::Store);
        self.dispatch(code, Groups::Covering(self.desc(image).size()));
    }

    pub fn command(&mut self, command: Command<ComputeShader>) {
        self.push(Node::Command(command));
    }

    fn push(&mut self, node: Node) {
        self.nodes.push((self.label, node));
    }

    /// `image` as a user's own GLSL expects a texture: `rgba32f`, with rows from `origin`.
    pub fn plain(&mut self, image: ImageId, origin: Origin) -> ImageId {
        let slot = self.slot(image);
        let alpha_is_stored = slot.desc.layout().has_alpha() || slot.role == ImageRole::Temporary;
        if slot.format == TexelFormat::RGBA32F && slot.desc.origin() == origin && alpha_is_stored {
            return image;
        }
        let copy = self.image(slot.desc.with_origin(origin));
        self.point_into(image, copy, Code::default());
        copy
    }
}
