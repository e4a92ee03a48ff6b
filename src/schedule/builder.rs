//! Collects pieces of code into one dispatch, and declares the images that they bind.

use super::Dispatch;
use crate::ir::{
    Access, BufferBinding, Code, ComputeShader, Graph, ImageBinding, ImageId, ImageSlot, ImageUse,
    Name, Source, Uniform, glsl,
};
use crate::pixels::{Layout, Origin};
use crate::shader::{Recipe, Section};

/// What `load.glsl` and `store.glsl` declare for others to use.
const ACCESSORS: [&str; 4] = ["load", "store", "size", "window"];

pub(super) struct ShaderBuilder<'g> {
    pub graph: &'g Graph,
    sections: Vec<Section>,
    uniforms: Vec<(Name, Uniform)>,
    images: Vec<ImageBinding>,
    buffers: Vec<BufferBinding>,
}

impl<'g> ShaderBuilder<'g> {
    pub fn new(graph: &'g Graph) -> Self {
        let uniforms = vec![("tf_time".into(), Uniform::Time)];
        let mut builder =
            Self { graph, sections: Vec::new(), uniforms, images: Vec::new(), buffers: Vec::new() };
        builder.add("", &Code::new(glsl!("engine/prelude.glsl")));
        builder
    }

    /// The dispatch of a kernel that has its own `main`.
    pub fn whole(graph: &'g Graph, kernel: &ComputeShader) -> Dispatch {
        let mut builder = Self::new(graph);
        if kernel.verbatim {
            builder.sections.clear();
        }
        builder.add("", &kernel.code);
        let mut dispatch = builder.finish();
        if let (true, [whole]) = (kernel.verbatim, &kernel.code.sources[..]) {
            dispatch.recipe = Recipe::Verbatim(whole.clone());
        }
        dispatch
    }

    pub fn finish(self) -> Dispatch {
        let Self { sections, uniforms, images, buffers, .. } = self;
        Dispatch { recipe: Recipe::Joined(sections), uniforms, images, buffers }
    }

    /// Adds a line that only calls or declares things, and so has no file.
    pub fn glue(&mut self, text: String) {
        self.add("", &Code::new(Source::generated(text)));
    }

    /// Adds code, with `prefix` before every name that it declares or binds.
    pub fn add(&mut self, prefix: &str, code: &Code) {
        let scoped = |name: &str| Name::from(format!("{prefix}{name}"));
        let mut substitutions = code.constants.clone();
        for ImageBinding { name, id, usage } in &code.images {
            let mut expose = |name: String| {
                substitutions.push((name.clone().into(), scoped(&name).into_owned()));
            };
            match *usage {
                ImageUse::Load | ImageUse::Store => {
                    self.accessors(&format!("{prefix}{name}_"), *id, usage.access());
                    ACCESSORS.iter().for_each(|accessor| expose(format!("{name}_{accessor}")));
                }
                ImageUse::SamePixel => {
                    self.glue(format!("vec4 {prefix}{name};"));
                    expose(name.to_string());
                }
                ImageUse::Texels(access) => {
                    self.glue(image_declaration(&scoped(name), self.graph.slot(*id), access));
                    self.images.push(ImageBinding { name: scoped(name), id: *id, usage: *usage });
                    expose(name.to_string());
                }
                ImageUse::Declared(_) | ImageUse::Sampler { .. } | ImageUse::Unit(..) => {
                    self.images.push(ImageBinding { name: scoped(name), id: *id, usage: *usage });
                }
            }
        }
        self.uniforms.extend(code.uniforms.iter().map(|(name, it)| (scoped(name), it.clone())));
        let buffers = code.buffers.iter();
        self.buffers.extend(buffers.map(|it| BufferBinding { name: scoped(&it.name), ..*it }));
        let sources = code.sources.clone();
        self.sections.push(Section { sources, prefix: prefix.to_owned(), substitutions });
    }

    /// Declares `{prefix}load` or `{prefix}store`, and `{prefix}size`.
    pub fn accessors(&mut self, prefix: &str, id: ImageId, access: Access) {
        let slot = self.graph.slot(id);
        let (size, window) = (slot.desc.size(), slot.window);
        let [right, bottom] = window.last();
        let (row_step, top_row) = match slot.desc.origin() {
            Origin::TopLeft => ("1", -window.y),
            Origin::BottomLeft => ("(-1)", bottom),
        };
        let fetch = self.graph.device.tuning.fetch;
        let (code, usage) = if access == Access::Read {
            let code = Code::new(glsl!("engine/load.glsl"))
                .flag("FETCH", fetch)
                .constant("CHANNELS", loaded_channels(slot));
            (
                code,
                if fetch { ImageUse::Sampler { linear: false } } else { ImageUse::Texels(access) },
            )
        } else {
            let code = Code::new(glsl!("engine/store.glsl"))
                .constant("FULL_SCALE", slot.format.full_scale().unwrap_or(0))
                .constant("CHANNELS", stored_channels(slot))
                .vector("window", [window.x, window.y, right, bottom]);
            (code, ImageUse::Texels(access))
        };
        let code = code
            .constant("FORMAT", slot.format)
            .constant("ROW_STEP", row_step)
            .vector("frame", [size.width as i32, size.height as i32, -window.x, top_row]);
        self.add(prefix, &code);
        self.images.push(ImageBinding { name: format!("{prefix}texels").into(), id, usage });
    }
}

/// A colour `c` with what its layout lacks made up. The compiler then drops the work on
/// channels that are constant or equal.
pub(super) fn normalised(layout: Layout) -> &'static str {
    match (layout.is_grey(), layout.has_alpha()) {
        (true, false) => "vec4(c.rrr, 1.0)",
        (true, true) => "c.rrra",
        (false, false) => "vec4(c.rgb, 1.0)",
        (false, true) => "c",
    }
}

fn loaded_channels(slot: &ImageSlot) -> &'static str {
    if slot.format.channels == 2 { "c.rrrg" } else { normalised(slot.desc.layout()) }
}

fn stored_channels(slot: &ImageSlot) -> &'static str {
    if slot.format.channels == 2 { "c.raaa" } else { normalised(slot.desc.layout()) }
}

fn image_declaration(name: &str, slot: &ImageSlot, access: Access) -> String {
    let qualifier = match access {
        Access::Read => "readonly",
        Access::Write => "writeonly",
        Access::ReadWrite => "coherent",
    };
    format!(
        "layout({}) {qualifier} uniform {}image2D {name};",
        slot.format,
        slot.format.type_prefix()
    )
}
