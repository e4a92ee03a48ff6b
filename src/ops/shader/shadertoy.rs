//! Shadertoy's single pass: a function `mainImage`, and the uniforms that the site declares.

use super::{raster, uniforms};
use crate::error::Result;
use crate::ir::{Code, ImageId, ImageUse, Source, Uniform, glsl};
use crate::ops::declare::{Emitter, Field, Param, ParamKind, Value};
use crate::pixels::{Alpha, Origin, Size};
use crate::shader::{Declaration, Ported, ported_name, with_initialised_output};

pub(super) const ENTRY: &str = "mainImage";
const CHANNELS: [&str; 4] = ["iChannel0", "iChannel1", "iChannel2", "iChannel3"];
const MOUSE: &str = "iMouse";

/// Besides the channels, by type and name.
const UNIFORMS: [(&str, &str); 6] = [
    ("vec3[4]", "iChannelResolution"),
    ("vec3", "iResolution"),
    ("float", "iTime"),
    ("float", "iTimeDelta"),
    ("int", "iFrame"),
    ("vec4", MOUSE),
];

pub(super) struct Shadertoy {
    code: Code,
    /// The uniforms that a file has added to the site's.
    own: Vec<Param>,
}

impl Shadertoy {
    pub fn new(source: &Source, declared: &[Declaration]) -> Self {
        let given = || UNIFORMS.into_iter().chain(CHANNELS.map(|name| ("sampler2D", name)));
        // A file that was made to run elsewhere declares some itself.
        let missing = given().filter(|(_, name)| declared.iter().all(|it| it.name != *name));
        let header = missing.map(|(glsl_type, name)| format!("uniform {glsl_type} {name};\n"));
        let before = vec![Source::generated(header.collect())];
        let ported = Ported::fragment(&with_initialised_output(source, ENTRY));
        let main = glsl!("ops/fragment/shadertoy.glsl");
        let code = raster::code(before, &ported, main, Origin::BottomLeft)
            .clock("iTime", Uniform::Time)
            .clock("iTimeDelta", Uniform::TimeDelta)
            .clock("iFrame", Uniform::FrameIndex);
        let mut own = uniforms::params(declared);
        own.retain(|param| given().all(|(_, name)| name != param.name()));
        Self { code, own }
    }

    pub fn params(&self) -> Vec<Param> {
        let doc = "Where the pointer is and where it was pressed, in pixels from the bottom left.";
        let mouse = Param::for_field(MOUSE, doc, &vec![0.0; 4]).counting(2..=4);
        let channel =
            |name| Param::of_kind(ParamKind::Name).named(name, "An input or an earlier result.");
        self.own.iter().cloned().chain([mouse]).chain(CHANNELS.map(channel)).collect()
    }

    pub fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let desc = graph.desc(input).with_grey(false);
        let mut mouse = graph.step.value(MOUSE).map(Vec::from_value).unwrap_or_default();
        mouse.resize(4, 0.0);
        let code = self.code.clone().vector(MOUSE, mouse);
        let code = code.vector("iResolution", [desc.size().width, desc.size().height, 1]);
        let mut code = uniforms::bind(graph, &self.own, code, Origin::BottomLeft, ported_name)?;
        let mut sizes = Vec::new();
        for name in CHANNELS {
            let image = match graph.step.value(name).and_then(Value::text) {
                Some(given) => graph.named(given)?,
                None if name == CHANNELS[0] => input,
                None => match graph.named(name).ok() {
                    Some(image) => image,
                    None => raster::filled(graph, Size::new(1, 1), 0.0),
                },
            };
            let Size { width, height } = graph.desc(image).size();
            sizes.extend([width, height, 1]);
            let image = graph.with_alpha(image, Alpha::Straight);
            let image = graph.plain(image, Origin::BottomLeft);
            code = code.image(name, image, ImageUse::Sampler { linear: true });
        }
        Ok(raster::draw(graph, desc, code.vector("iChannelResolution", sizes)))
    }
}
