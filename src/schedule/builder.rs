//! Collects pieces of code into one dispatch, and declares the images that they bind.

use super::Dispatch;
use super::access::accessors;
use super::bundle::Bundle;
use crate::ir::{
    Access, BufferBinding, Code, Command, ComputeShader, Graph, Groups, ImageBinding, ImageId,
    ImageSlot, ImageUse, Name, Source, Uniform, glsl,
};
use crate::pixels::Rect;
use crate::shader::{Recipe, Section};

/// What an image's accessors declare for others to use.
const ACCESSORS: [&str; 4] = ["load", "store", "size", "begin"];

pub(super) struct ShaderBuilder<'g> {
    pub graph: &'g Graph,
    /// The bundle through which a whole kernel loads its image.
    loads: Option<Bundle>,
    sections: Vec<Section>,
    uniforms: Vec<(Name, Uniform)>,
    images: Vec<ImageBinding>,
    buffers: Vec<BufferBinding>,
}

impl<'g> ShaderBuilder<'g> {
    /// `window` is the part of an image that the kernel goes over.
    pub fn new(graph: &'g Graph, window: Option<Rect>) -> Self {
        let mut uniforms = vec![("tf_time".into(), Uniform::Time)];
        let ends = window.map(|window| Uniform::Numbers(window.ends().map(f64::from).into()));
        uniforms.extend(ends.map(|ends| ("tf_window".into(), ends)));
        let mut builder = Self {
            graph,
            loads: None,
            sections: Vec::new(),
            uniforms,
            images: Vec::new(),
            buffers: Vec::new(),
        };
        builder.add("", &Code::new(glsl!("engine/prelude.glsl")));
        builder
    }

    /// The dispatch of a kernel that has its own `main`.
    pub fn whole(graph: &'g Graph, kernel: &ComputeShader, groups: Groups) -> Command<Dispatch> {
        let (window, count) = match groups {
            Groups::Local { image, pixels, .. } | Groups::Tally { image, pixels } => {
                let window = graph.slot(image).window;
                (Some(window), window.size().div_ceil(pixels).into())
            }
            _ => (None, groups),
        };
        let (mut builder, mut code) = (Self::new(graph, window), kernel.code.clone());
        if let Groups::Tally { image, .. } = groups {
            let slot = graph.slot(image);
            let is_plain =
                !code.traits.is_positioned && slot.frame().is_some_and(|it| !it.frame.is_planar());
            let bundle = Bundle::of(slot).filter(|_| is_plain);
            builder.loads = bundle.map(|it| it.widened(&graph.device.tuning, [slot; 2]));
            code = code.constant("TF_BUNDLE_PIXELS", builder.loads.map_or(0, |it| it.pixels));
        }
        if kernel.verbatim {
            builder.sections.clear();
        }
        builder.add("", &code);
        let reads = window.map(|it| it.size().area() * u64::from(code.traits.reads));
        let mut dispatch = Dispatch { reads: reads.filter(|&it| it > 0), ..builder.finish() };
        if let (true, [whole]) = (kernel.verbatim, &kernel.code.sources[..]) {
            dispatch.recipe = Recipe::Verbatim(whole.clone());
        }
        Command::Dispatch(dispatch, count)
    }

    pub fn finish(self) -> Dispatch {
        let Self { sections, uniforms, images, buffers, .. } = self;
        Dispatch { recipe: Recipe::Joined(sections), uniforms, images, buffers, reads: None }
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
                    self.accessors(&format!("{prefix}{name}_"), *id, usage.access(), self.loads);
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
    pub fn accessors(&mut self, prefix: &str, id: ImageId, access: Access, bundle: Option<Bundle>) {
        self.add(prefix, &accessors(self.graph, id, access, bundle));
    }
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
