//! Images straight from files and to them.

use std::path::Path;

use super::{Gpu, Image};
use crate::error::Result;
use crate::io::{self, Movement, ReadOptions, WriteOptions};
use crate::ops::declare::Step;
use crate::pipeline::Pipeline;

impl Gpu {
    /// Reads an image file. [`io::read`] has the options.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Image> {
        let (pixels, metadata) = io::read(path, &ReadOptions::default())?;
        Ok(Image { metadata, ..self.upload(&pixels)? })
    }
}

impl Image {
    /// Writes the format that the extension names, with the metadata of the
    /// file that the image came from. [`io::write`] has the options.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        io::write(path, &self.download()?, &self.metadata, &WriteOptions::default())
    }

    pub(crate) fn with_metadata_of(self, source: &Self) -> Self {
        Self { metadata: source.metadata.clone(), ..self }
    }
}

impl WriteOptions {
    /// Says that the pixels are the output of this pipeline, or its result of that name. Their
    /// resolution then turns with them, and a calibration is dropped if they have moved. Without
    /// this, only a change of size is noticed.
    #[must_use]
    pub fn after(mut self, pipeline: &Pipeline, result: Option<&str>) -> Self {
        const MOVING_AT_ONE_SIZE: [&str; 3] = ["flip", "undistort", "warp"];
        let degrees_of = |step: &Step| {
            let usual = step.op().params().first()?.default();
            step.value("degrees").or(usual)?.numbers().first().copied()
        };
        let (mut degrees, mut has_moved) = (0.0_f64, false);
        for step in pipeline.steps_behind(result) {
            let op = step.op();
            has_moved |= !op.keeps_size() || MOVING_AT_ONE_SIZE.contains(&op.name());
            if op.name() == "rotate" {
                degrees += degrees_of(step).unwrap_or_default();
            }
        }
        self.movement = match has_moved {
            true if (45.0..135.0).contains(&degrees.rem_euclid(180.0)) => Movement::QuarterTurn,
            true => Movement::Other,
            false => Movement::None,
        };
        self
    }

    /// For the command, which turns a video's pixel aspect as the resolution is turned.
    #[doc(hidden)]
    pub fn is_quarter_turn(&self) -> bool {
        self.movement == Movement::QuarterTurn
    }
}
