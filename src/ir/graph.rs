//! The recorder that ops and algorithms emit their work into.

use std::sync::Arc;

use super::{
    Access, Border, BufferId, BufferRange, BufferRole, BufferSlot, Code, Command, ComputeShader,
    Device, FrameView, Groups, ImageId, ImageRole, ImageSlot, ImageUse, Node, Pattern, Reach,
    Stage, TexelFormat, glsl,
};
use crate::error::{Result, ensure};
use crate::pixels::{FrameDesc, ImageDesc, Layout, Origin, Size};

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
    /// What the user should hear of if the work is run.
    pub warnings: Vec<String>,
}

impl Graph {
    pub fn new(device: Device, label: &'static str) -> Self {
        let (images, buffers, nodes, warnings) = Default::default();
        Self { device, images, buffers, nodes, label, warnings }
    }

    pub fn slot(&self, id: ImageId) -> &ImageSlot {
        &self.images[id.0]
    }

    /// An image as stages see it, which is always top-down.
    pub fn desc(&self, id: ImageId) -> ImageDesc {
        self.slot(id).desc.with_origin(Origin::TopLeft)
    }

    /// The same for the images that together hold all the bands of one.
    pub fn desc_of_all(&self, groups: &[ImageId]) -> ImageDesc {
        let bands: usize = groups.iter().map(|&id| self.desc(id).layout().channels()).sum();
        let first = self.desc(groups[0]);
        if first.is_data() { first.with_layout(Layout::Bands(bands as u16)) } else { first }
    }

    /// The caller's texture of this index, which stands once however often it is asked for.
    pub fn external_image(&mut self, index: usize, desc: ImageDesc) -> ImageId {
        let role = ImageRole::External(index);
        let known = self.images.iter().position(|slot| slot.role == role).map(ImageId);
        known.unwrap_or_else(|| self.add_image(desc, TexelFormat::holding(desc), role))
    }

    /// The frame at the start of a buffer, as an image for every four bands.
    pub fn frame(&mut self, buffer: BufferId, frame: FrameDesc) -> Vec<ImageId> {
        let groups = frame.image().band_groups().zip((0..).step_by(4));
        let add = |(desc, first_channel)| {
            // YUV gives colours that lie between the levels.
            let is_yuv = frame.as_yuv().is_some();
            let format = if is_yuv { TexelFormat::RGBA32F } else { TexelFormat::holding(desc) };
            let view = FrameView { frame, first_channel, buffer };
            self.add_image(desc, format, ImageRole::Frame(view))
        };
        groups.map(add).collect()
    }

    /// A temporary in the working format, which is stored only if it must be.
    pub fn image(&mut self, desc: ImageDesc) -> ImageId {
        let image = self.scratch(desc, TexelFormat::working(desc));
        self.images[image.0].is_fusable = true;
        image
    }

    /// A temporary that is stored, in a format of the op's choice.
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
        let window = desc.size().into();
        self.images.push(ImageSlot { desc, format, window, role, is_fusable: false });
        ImageId(self.images.len() - 1)
    }

    /// The caller's buffer of this index, which stands once however often it is asked for.
    pub fn external_buffer(&mut self, index: usize, bytes: u64) -> BufferRange {
        let role = BufferRole::External(index);
        match self.buffers.iter().position(|slot| slot.role == role) {
            Some(known) => BufferRange { id: BufferId(known), offset: 0, bytes },
            None => self.add_buffer(bytes, role),
        }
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
        self.dispatch(code, Groups::Local { image: output, pixels, halo });
    }

    /// Records a kernel that adds the pixels of `image` in `tf_window`, and no others, to buffers
    /// that were filled before. On a tiled image it runs for every tile before anything after it.
    pub fn tally(&mut self, code: Code, image: ImageId, pixels: Size) {
        self.dispatch(code, Groups::Tally { image, pixels });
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
        let is_complete = slot.desc.layout().channels() == 4 || slot.role == ImageRole::Temporary;
        if slot.format == TexelFormat::RGBA32F && slot.desc.origin() == origin && is_complete {
            return image;
        }
        let copy = self.scratch(slot.desc.with_origin(origin), TexelFormat::RGBA32F);
        self.point_into(image, copy, Code::default());
        copy
    }
}

/// Graphs of one device are equal if they do the same work.
impl PartialEq for Graph {
    fn eq(&self, other: &Self) -> bool {
        (&self.images, &self.nodes, &self.buffers) == (&other.images, &other.nodes, &other.buffers)
    }
}

impl Code {
    /// Data from the CPU as a storage block, for invocations that each read their own part.
    pub fn lookup<T: bytemuck::Pod>(
        self,
        block: &'static str,
        graph: &mut Graph,
        values: &[T],
    ) -> Result<Self> {
        let (bytes, most) = (size_of_val(values) as u64, graph.device.limits.storage_block_bytes);
        ensure!(bytes <= most, Limit, "its table has {bytes} bytes, and this device takes {most}");
        Ok(self.storage(block, graph.constant(values), Access::Read))
    }
}
