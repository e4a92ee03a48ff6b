//! Ops on an image's spectrum.

use super::declare::{Emit, Emitter, OnData, op};
use crate::compute::fft::picture::{filtered, spectrum};
use crate::error::Result;
use crate::ir::{Border, Code, ImageId, ImageUse, Reach, glsl};
use crate::pixels::{Alpha, Depth, Layout};

op! {
    /// The Fourier spectrum of the luma, in grey, with the zero frequency at the centre.
    ///
    /// It is `log1p(abs(fftshift(fft2(luma)))) / log1p(width * height)` in NumPy, which lies in
    /// 0 to 1. An image with alpha is first laid over white.
    Spectrum("spectrum", keeps_size) {}
}

op! {
    /// Keeps low frequencies, with colour weighted by alpha.
    ///
    /// The spectrum is multiplied by `exp(-f² / (2 cutoff²))`, so the image wraps at its edges.
    /// It takes the same time at any cutoff.
    Lowpass("lowpass", keeps_size) {
        /// The standard deviation of the response, in cycles a pixel.
        cutoff: f64 = 0.1 => within(0.000_001, 1000);
    }
}

op! {
    /// Keeps high frequencies: the colour less its `lowpass`. Alpha stays.
    ///
    /// The result is centred on zero. To see it in 8 bits, follow it with `brightness 0.5`.
    Highpass("highpass", keeps_size) {
        /// As for `lowpass`.
        cutoff: f64 = 0.1 => within(0.000_001, 1000);
    }
}

impl Emit for Spectrum {
    const DATA: OnData = OnData::Grey;

    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let desc = graph.desc(input);
        let grey = if desc.is_data() {
            desc.with_depth(Depth::F32)
        } else {
            desc.with_layout(Layout::Grey)
        };
        let luma = graph.converted(input, grey);
        let complex = spectrum(graph, luma, [Some(0), None])?;
        let code = Code::new(glsl!("ops/spectrum.glsl"));
        Ok(graph.gather(Some(complex), grey, Reach::Anywhere, Border::Wrap, code))
    }
}

impl Emit for Lowpass {
    const DATA: OnData = OnData::Bands;

    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let weighted = graph.with_alpha(input, Alpha::Premultiplied);
        let desc = graph.desc(weighted);
        let response = |frequency: f64| (-0.5 * (frequency / self.cutoff).powi(2)).exp();
        let (is_grey, channels) = (desc.layout().is_grey(), desc.layout().channels());
        let last = (desc.layout().has_alpha() || channels == 4).then_some(3);

        let second = if is_grey { last } else { Some(1) };
        let first = filtered(graph, weighted, [Some(0), second], response)?;
        let mut code = Code::new(glsl!("ops/lowpass.glsl"))
            .flag("GREY", is_grey)
            .constant("CHANNELS", channels);
        if channels > 2 {
            let rest = filtered(graph, weighted, [Some(2), last], response)?;
            code = code.image("rest", rest, ImageUse::SamePixel);
        }
        let result = graph.point_as(first, desc, code);
        let alpha = graph.desc(input).alpha();
        Ok(graph.with_alpha(result, alpha))
    }
}

impl Emit for Highpass {
    const DATA: OnData = OnData::Bands;

    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let low = Lowpass::new(self.cutoff).emit(graph, input)?;
        let low = graph.with_alpha(low, Alpha::Straight);
        let code = Code::new(glsl!("ops/highpass.glsl")).image("low", low, ImageUse::SamePixel);
        Ok(graph.color(input, code))
    }
}
