//! The images that an ISF file reads before any pass has run.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::Isf;
use super::header::{Input, InputType, numbers};
use crate::error::{Error, Result};
use crate::ir::{Graph, ImageId};
use crate::ops::declare::{Emitter, Value};
use crate::ops::shader::raster::{filled, texture_desc};
use crate::pixels::{Pixels, Size};

/// The width of an audio input that does not ask for one.
const AUDIO_SAMPLES: f64 = 256.0;

fn texture(graph: &mut Graph, image: ImageId) -> ImageId {
    let desc = graph.desc(image);
    graph.converted(image, texture_desc(desc.size(), desc.depth()))
}

pub(super) struct Import {
    pub name: String,
    pub path: PathBuf,
    pixels: OnceLock<Result<Pixels>>,
}

impl Import {
    pub fn new(name: String, path: PathBuf) -> Self {
        Self { name, path, pixels: OnceLock::new() }
    }

    fn image(&self, graph: &mut Graph) -> Result<ImageId> {
        let pixels = self.pixels.get_or_init(|| read(&self.path)).as_ref().map_err(Error::clone)?;
        let buffer = graph.constant(&pixels.rows().collect::<Vec<_>>().concat());
        let image = graph.frame(buffer.id, pixels.frame().packed(pixels.desc().size()))[0];
        Ok(texture(graph, image))
    }
}

#[cfg(feature = "codecs")]
fn read(path: &Path) -> Result<Pixels> {
    Ok(crate::io::read(path, &Default::default())?.0)
}

#[cfg(not(feature = "codecs"))]
fn read(path: &Path) -> Result<Pixels> {
    Err(Error::file(path, "this build reads no image files"))
}

impl Isf {
    /// Each image input and import, by name.
    pub(super) fn images(
        &self,
        graph: &mut Emitter,
        input: ImageId,
    ) -> Result<Vec<(&str, ImageId)>> {
        let mut images = Vec::new();
        for wanted in self.header.inputs.iter().filter(|input| input.is_image()) {
            let name = wanted.name.as_str();
            let source = match graph.step.value(name).and_then(Value::text) {
                Some(given) if wanted.is_settable() => Some(graph.named(given)?),
                _ if Some(name) == self.main_image() => Some(input),
                _ => graph.named(name).ok(),
            };
            let image = match source {
                Some(source) => texture(graph, source),
                None => absent(graph, wanted),
            };
            images.push((name, image));
        }
        for import in &self.imports {
            images.push((&import.name, import.image(graph)?));
        }
        Ok(images)
    }

    /// The input that takes the result so far: a filter's, a transition's, or else the first.
    fn main_image(&self) -> Option<&str> {
        let images = self.header.inputs.iter().filter(|input| input.r#type == InputType::Image);
        let names = images.map(|input| input.name.as_str());
        names.min_by_key(|&name| (name != "inputImage", name != "startImage"))
    }
}

/// Transparent black, or silence.
fn absent(graph: &mut Graph, input: &Input) -> ImageId {
    let samples = numbers(&input.max).first().map_or(AUDIO_SAMPLES, |count| count.max(1.0)) as u32;
    match input.r#type {
        InputType::Audio => filled(graph, Size::new(samples, 1), 0.5),
        InputType::AudioFFT => filled(graph, Size::new(samples, 1), 0.0),
        _ => filled(graph, Size::new(1, 1), 0.0),
    }
}
