//! What leaves the viewer: the picture as a file, and the pipeline as text.

use std::io::Write;
use std::path::PathBuf;

use texelflow::io::{self, FileFormat, Metadata, WriteOptions};
use texelflow::{Depth, Image, Pipeline, Pixels, Result};

use super::View;
use super::preview::Preview;
use crate::failure::Outcome;

pub struct Export {
    path: Option<PathBuf>,
    /// The input's.
    metadata: Metadata,
    last_printed: Option<Pipeline>,
}

impl Export {
    /// Refuses a file that could not be saved now, before any tuning is spent.
    pub fn new(view: &View, pipeline: &Pipeline, metadata: Metadata) -> Outcome<Self> {
        if let Some(path) = &view.output {
            view.pipeline.check_picture(pipeline, path, &view.input)?;
        }
        Ok(Self { path: view.output.clone(), metadata, last_printed: None })
    }

    /// Saves as `texelflow run` would, and gives the path.
    pub fn save(&self, preview: &Preview) -> Result<PathBuf> {
        let (image, result) = (preview.result(), preview.natural_result()?);
        let extension = if result.layout().is_data() { "tif" } else { "png" };
        let numbered =
            (1..u32::MAX).map(|number| PathBuf::from(format!("view-{number}.{extension}")));
        let path = self
            .path
            .clone()
            .or_else(|| numbered.into_iter().find(|it| !it.exists()))
            .unwrap_or_default();
        let input = preview.input().map(Image::desc);
        let asked = input.is_none().then_some(Depth::U8).filter(|_| !result.layout().is_data());
        let depth = FileFormat::from_path(&path)?.depth_for(result, input, asked)?;
        let options = WriteOptions::default().after(&preview.shown_pipeline(), None);
        let mut pixels = Pixels::zeroed(image.desc().with_depth(depth))?;
        image.download_into(&mut pixels)?;
        io::write(&path, &pixels, &self.metadata, &options)?;
        Ok(path)
    }

    pub fn print(&mut self, pipeline: &Pipeline) -> Outcome {
        self.last_printed = Some(pipeline.clone());
        Ok(writeln!(std::io::stdout(), "{pipeline}")?)
    }

    pub fn print_if_new(&mut self, pipeline: &Pipeline) -> Outcome {
        if self.last_printed.as_ref() == Some(pipeline) { Ok(()) } else { self.print(pipeline) }
    }
}
