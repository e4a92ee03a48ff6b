//! Images straight from files and to them.

use std::path::Path;

use super::{Gpu, Image};
use crate::error::Result;
use crate::io::{self, ReadOptions, WriteOptions};

impl Gpu {
    /// Reads an image file. [`io::read`] has the options.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Image> {
        let (pixels, metadata) = io::read(path, &ReadOptions::default())?;
        Ok(Image { metadata, ..self.upload(&pixels)? })
    }
}

impl Image {
    /// Writes the format that the extension names, with the profile and the EXIF data of the
    /// file that the image came from. [`io::write`] has the options.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        io::write(path, &self.download()?, &self.metadata, &WriteOptions::default())
    }

    pub(crate) fn with_metadata_of(self, source: &Self) -> Self {
        Self { metadata: source.metadata.clone(), ..self }
    }
}
