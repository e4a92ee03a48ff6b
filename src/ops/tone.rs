//! Ops that change each pixel's colour by a formula, and keep its alpha.

use super::declare::{Emit, Emitter, OnData, op};
use crate::error::Result;
use crate::ir::{Code, ImageId, glsl};

/// Implements an op that is one GLSL file, whose uniforms are the op's parameters.
macro_rules! formula {
    ($Op:ident, $file:literal $(, $uniform:ident)*) => {
        impl Emit for $Op {
            fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
                let code = Code::new(glsl!($file))$(.uniform(stringify!($uniform), self.$uniform))*;
                Ok(graph.color(input, code))
            }
        }
    };
}

op! {
    /// The negative: `1 - rgb`.
    Invert("invert", keeps_size) {}
}
formula!(Invert, "ops/invert.glsl");

op! {
    /// Grey, as `0.299 r + 0.587 g + 0.114 b`.
    ///
    /// Unlike `cvtColor` it keeps the channels. An output with a grey layout has only one.
    Grayscale("grayscale", keeps_size) {}
}

impl Emit for Grayscale {
    const DATA: OnData = OnData::Grey;

    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let is_grey = graph.desc(input).layout().is_grey();
        Ok(if is_grey { input } else { graph.color(input, Code::new(glsl!("ops/grayscale.glsl"))) })
    }
}

op! {
    /// Lighter or darker: `rgb + amount`.
    Brightness("brightness", keeps_size) {
        /// What is added, where 1 is white.
        amount: f64 = 0.0;
    }
}

impl Emit for Brightness {
    const DATA: OnData = OnData::Bands;

    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        Ok(graph
            .color(input, Code::new(glsl!("ops/brightness.glsl")).uniform("amount", self.amount)))
    }
}

op! {
    /// Away from mid-grey or toward it: `(rgb - 0.5) * amount + 0.5`.
    Contrast("contrast", keeps_size) {
        /// The factor. 1 changes nothing.
        amount: f64 = 1.0;
    }
}
formula!(Contrast, "ops/contrast.glsl", amount);

op! {
    /// More colour or less: `grey + (rgb - grey) * amount`.
    Saturation("saturation", keeps_size) {
        /// The factor. 0 gives grey.
        amount: f64 = 1.0;
    }
}
formula!(Saturation, "ops/saturation.glsl", amount);

op! {
    /// A power curve: `max(rgb, 0) ^ (1 / value)`.
    Gamma("gamma", keeps_size) {
        /// Above 1 lightens.
        value: f64 = 1.0 => within(0.001, 1000);
    }
}

impl Emit for Gamma {
    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let code = Code::new(glsl!("ops/gamma.glsl")).uniform("exponent", self.value.recip());
        Ok(graph.color(input, code))
    }
}

op! {
    /// Limits colour to 0..1, which nothing else does before the output.
    Clamp("clamp", keeps_size) {}
}
formula!(Clamp, "ops/clamp.glsl");

op! {
    /// Undoes the sRGB curve, so that the ops after it work in linear light.
    Linear("linear", keeps_size) {}
}
formula!(Linear, "ops/linear.glsl");

op! {
    /// Applies the sRGB curve to linear light.
    Srgb("srgb", keeps_size) {}
}
formula!(Srgb, "ops/srgb.glsl");
