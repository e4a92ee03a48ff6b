//! One image laid on another.

use super::anchor::Anchor;
use super::declare::{
    Emit, Emitter, Field, ImageName, OnData, OptionalImageName, Value, choice, op,
};
use super::geometry::window;
use super::resize::Resize;
use crate::error::{Result, ensure};
use crate::ir::{Code, ImageId, ImageRole, ImageUse, glsl};
use crate::pixels::{Alpha, ImageDesc, Layout, Rect, Size};

choice! {
    /// How [`Blend`] mixes the base's colour `b` with the colour `s` on top.
    BlendMode {
        /// `s`.
        Normal = "normal",
        /// `b * s`.
        Multiply = "multiply",
        /// `b + s - b * s`.
        Screen = "screen",
        /// Multiplies where the base is dark, and screens where it is light.
        Overlay = "overlay",
        /// The lesser.
        Darken = "darken",
        /// The greater.
        Lighten = "lighten",
        /// `b / (1 - s)`, up to 1.
        ColorDodge = "color-dodge",
        /// `1 - (1 - b) / s`, down to 0.
        ColorBurn = "color-burn",
        /// Multiplies where the top is dark, and screens where it is light.
        HardLight = "hard-light",
        /// Darkens or lightens gently, as the top is dark or light.
        SoftLight = "soft-light",
        /// `|b - s|`.
        Difference = "difference",
        /// `b + s - 2 * b * s`.
        Exclusion = "exclusion",
        /// `b + s`, unclamped.
        Add = "add",
        /// `b - s`, unclamped.
        Subtract = "subtract",
        /// `b / s`, unclamped. A divisor within 1e-6 of zero counts as 1e-6.
        Divide = "divide",
    }
}

op! {
    /// Lays another image on top of this one.
    ///
    /// The modes are the separable ones of W3C Compositing and Blending, composited source-over.
    /// `add`, `subtract` and `divide` take the base first, and unlike OpenCV's they do not
    /// saturate. A divisor within 1e-6 of zero counts as 1e-6. The result has the base's size.
    ///
    /// On data the top is grey or has as many bands, and the modes that need a white are refused.
    Blend("blend", keeps_size) {
        /// The image on top: an input or an earlier result.
        with: ImageName = ImageName::default();
        /// How the two colours mix.
        mode: BlendMode = BlendMode::Normal;
        /// A factor on the top's alpha.
        opacity: f64 = 1.0 => within(0, 1);
        /// An image of the base's size or the top's, whose grey times alpha is another factor.
        mask: OptionalImageName = None;
        /// Where a top of another size sits.
        anchor: Anchor = Anchor::TopLeft;
        /// Moves the top by x,y pixels: inward from a corner, or right and down from the centre.
        offset: Vec<f64> = vec![0.0, 0.0] => whole().counting(2..=2).within(-1e7, 1e7);
        /// Resizes the top to this share of the base's width.
        scale: Option<f64> = None => within(0.0001, 100);
    }
}

impl Blend {
    /// `image` where it is to lie on a base of this size, and transparent around that.
    fn place(&self, graph: &mut Emitter, mut image: ImageId, base: Size) -> Result<ImageId> {
        if let Some(scale) = self.scale {
            let width = (scale * f64::from(base.width)).round().max(1.0);
            image = Resize::new(width as u32).emit(graph, image)?;
        }
        let desc = graph.desc(image);
        let offset = [self.offset[0] as i32, self.offset[1] as i32];
        let [left, top] = self.anchor.place(desc.size(), base, offset);
        let seen = Rect::new(-left, -top, base.width, base.height);
        if seen == desc.size().into() {
            return Ok(image);
        }
        let covers = seen.cut_to(desc.size()) == seen;
        ensure!(
            covers || !desc.is_data(),
            Pipeline,
            "data has no alpha, so it must cover the base"
        );
        if !desc.has_coverage() {
            image = graph.converted(image, desc.with_coverage());
        }
        Ok(window(graph, image, seen))
    }

    fn check_data(&self, graph: &Emitter, base: Layout, top: ImageId) -> Result<()> {
        use BlendMode::{Add, Darken, Difference, Divide, Lighten, Multiply, Normal, Subtract};
        let is_arithmetic = [Normal, Multiply, Darken, Lighten, Difference, Add, Subtract, Divide];
        let (mode, top) = (Value::from(self.mode), graph.desc(top).layout());
        let needs_white = base.is_data() && !is_arithmetic.contains(&self.mode);
        ensure!(!needs_white, Pipeline, "`mode={mode}` needs colour, and data has no white");
        let colours = |layout: Layout| layout.channels() - usize::from(layout.has_alpha());
        let fits = top.is_grey()
            || colours(base) == colours(top) && graph.input.layout().channels() <= 4
            || graph.desc_of_all(&graph.names[&self.with.0]).layout() == graph.input.layout();
        ensure!(fits, Pipeline, "{top} cannot lie on {}", graph.input.layout());
        Ok(())
    }
}

impl Emit for Blend {
    const DATA: OnData = OnData::Bands;

    fn emit(&self, graph: &mut Emitter, base: ImageId) -> Result<ImageId> {
        let (desc, with) = (graph.desc(base), graph.named(&self.with.0)?);
        let top = self.place(graph, with, desc.size())?;
        if desc.is_data() || graph.desc(top).is_data() {
            self.check_data(graph, desc.layout(), top)?;
        }
        let mut code = Code::new(glsl!("ops/blend_modes.glsl"))
            .then(glsl!("ops/blend.glsl"))
            .flag("TOP_IS_GREY", graph.desc(top).layout().is_grey())
            .flag("MASKED", self.mask.is_some())
            .uniform("opacity", self.opacity);
        for mode in BlendMode::param().words() {
            let is_chosen = Value::from(self.mode).text() == Some(mode);
            code = code.flag(mode.to_uppercase().replace('-', "_"), is_chosen);
        }
        code = layer(layer(code, "base", base, desc), "top", top, graph.desc(top));
        if let Some(ImageName(name)) = &self.mask {
            let mut mask = graph.named(name)?;
            let [size, under, over] = [mask, base, with].map(|it| graph.desc(it).size());
            let fits = size == under || size == over;
            ensure!(
                fits,
                Pipeline,
                "the mask is {size}, but the base is {under} and the top {over}"
            );
            if size != under {
                mask = self.place(graph, mask, under)?;
            }
            code = layer(code, "mask", mask, graph.desc(mask));
        }

        // What made the stage's input fuses with it, and the other image is read from memory.
        let base_is_in_memory = graph.slot(base).role != ImageRole::Temporary;
        let input = if base_is_in_memory || top != with { top } else { base };
        let is_grey = desc.layout().is_grey() && graph.desc(top).layout().is_grey();
        Ok(graph.point_as(input, desc.with_grey(is_grey), code))
    }
}

fn layer(code: Code, name: &'static str, image: ImageId, desc: ImageDesc) -> Code {
    let constant = |fact: &str| format!("{}_{fact}", name.to_uppercase());
    code.image(name, image, ImageUse::SamePixel)
        .flag(constant("COVERS"), desc.has_coverage())
        .flag(constant("PREMULTIPLIED"), desc.alpha() == Alpha::Premultiplied)
}
