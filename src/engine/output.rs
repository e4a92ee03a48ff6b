//! What a plan is asked to write.

use super::PortDesc;
use crate::error::{Result, ensure};
use crate::pixels::{Alpha, Depth, FrameDesc, ImageDesc, Layout, Origin, Packing, Size};

/// Wishes for a pipeline's output. What is left open follows the input, as far as the
/// pipeline allows. An [`ImageDesc`] or a [`FrameDesc`] converts into one that fixes all but the
/// size, which the pipeline decides.
///
/// ```
/// # use texelflow::*;
/// // Channels first and in halves, as a network takes them.
/// let tensor = Output::default().layout(Layout::Rgb).depth(Depth::F16).planar();
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Output {
    pub(super) size: Option<Size>,
    pub(super) is_exact: bool,
    layout: Option<Layout>,
    is_blue_first: bool,
    depth: Option<Depth>,
    alpha: Option<Alpha>,
    origin: Option<Origin>,
    form: Form,
}

#[derive(Clone, Copy, Debug, Default)]
enum Form {
    #[default]
    Image,
    Packed(Packing),
    /// Its padding holds only at its own size.
    Like(FrameDesc),
    List(u32),
}

impl Output {
    /// The size to work at when there is no input. `in` is then opaque black.
    #[must_use]
    pub fn size(self, size: Size) -> Self {
        Self { size: Some(size), ..self }
    }

    /// The same, and a result of another size is refused when it is planned or when a value is set.
    /// Once a plan is resized, the pipeline decides again.
    #[must_use]
    pub fn exactly(self, size: Size) -> Self {
        Self { is_exact: true, ..self.size(size) }
    }

    /// The channels. Colour becomes its luma in grey, and is laid over white without alpha.
    #[must_use]
    pub fn layout(self, layout: Layout) -> Self {
        Self { layout: Some(layout), ..self }
    }

    /// For Python: colour is BGR or BGRA, whichever channels the pipeline gives.
    #[doc(hidden)]
    #[must_use]
    pub fn blue_first(self, is_blue_first: bool) -> Self {
        Self { is_blue_first, ..self }
    }

    /// The depth. Integers clamp and round to nearest; floats keep everything.
    #[must_use]
    pub fn depth(self, depth: Depth) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// What the alpha channel is to mean.
    #[must_use]
    pub fn alpha(self, alpha: Alpha) -> Self {
        Self { alpha: Some(alpha), ..self }
    }

    /// Which row is to come first. Unless given, the top one.
    #[must_use]
    pub fn origin(self, origin: Origin) -> Self {
        Self { origin: Some(origin), ..self }
    }

    /// A frame of interleaved rows in a [`PixelBuffer`](super::PixelBuffer), and not an image.
    #[must_use]
    pub fn frame(self) -> Self {
        Self { form: Form::Packed(Packing::Interleaved), ..self }
    }

    /// A frame with a plane for each channel, as [`FrameDesc::planar`] describes it.
    #[must_use]
    pub fn planar(self) -> Self {
        Self { form: Form::Packed(Packing::Planar), ..self }
    }

    /// A list of the pixels of a grey result that are not zero, as [`PortDesc::List`] describes it.
    #[must_use]
    pub fn list(self, capacity: u32) -> Self {
        Self { form: Form::List(capacity), ..self }
    }

    /// The same as a frame with no padding, which is how a job's results cross the bus.
    pub(super) fn packed(self) -> Self {
        match self.form {
            Form::Image => self.frame(),
            Form::Like(frame) => Self { form: Form::Packed(frame.packing), ..self },
            _ => self,
        }
    }

    /// The output for a pipeline whose result is `result`.
    pub(super) fn resolve(self, result: ImageDesc) -> Result<PortDesc> {
        if let Some(size) = self.size.filter(|_| self.is_exact) {
            let made = result.size();
            ensure!(made == size, Argument, "the output is {size}, but the pipeline gives {made}");
        }
        let layout = match self.layout.unwrap_or(result.layout()) {
            Layout::Rgb if self.is_blue_first => Layout::Bgr,
            Layout::Rgba if self.is_blue_first => Layout::Bgra,
            layout => layout,
        };
        let becomes_colour = result.is_data() && !layout.is_data();
        let is_yuv = matches!(self.form, Form::Like(frame) if frame.as_yuv().is_some());
        ensure!(
            !(becomes_colour && is_yuv),
            Pipeline,
            "video needs colour, and the result is data, which has no white; `levels` can give it one"
        );
        let desc =
            if becomes_colour { result.to_colour(layout) } else { result.with_layout(layout) };
        let desc = desc
            .with_depth(self.depth.unwrap_or(desc.depth()))
            .with_origin(self.origin.unwrap_or(Origin::TopLeft));
        let desc = self.alpha.map_or(desc, |alpha| desc.with_alpha(alpha)).checked()?;
        result.check_conversion(desc)?;
        Ok(match self.form {
            Form::Image => desc.into(),
            Form::Like(frame) if frame.image() == desc => frame.bindable()?.into(),
            Form::Like(FrameDesc { packing, .. }) | Form::Packed(packing) => {
                FrameDesc::unpadded(desc, packing).checked()?.into()
            }
            Form::List(capacity) => PortDesc::List { size: desc.size(), capacity },
        })
    }
}

impl From<PortDesc> for Output {
    fn from(port: PortDesc) -> Self {
        match port {
            PortDesc::Image(desc) => desc.into(),
            PortDesc::Frame(frame) => frame.into(),
            PortDesc::List { size, capacity } => Self::default().size(size).list(capacity),
        }
    }
}

impl From<FrameDesc> for Output {
    fn from(frame: FrameDesc) -> Self {
        Self { form: Form::Like(frame), ..frame.image().into() }
    }
}

impl From<ImageDesc> for Output {
    fn from(desc: ImageDesc) -> Self {
        let output = Self::default().size(desc.size()).layout(desc.layout()).depth(desc.depth());
        output.alpha(desc.alpha()).origin(desc.origin())
    }
}
