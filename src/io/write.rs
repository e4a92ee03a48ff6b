//! From pixels to a file's bytes.

use std::cell::Cell;
use std::io::{self, BufWriter, Cursor, Seek, Write};
use std::iter;
use std::path::Path;

use super::atomic::{is_stream, write_atomically};
use super::codec::{self, Encoding, Sink, StoredPage, unwritten};
use super::file_format::FileFormat;
use super::metadata::{Destination, Metadata};
use super::options::WriteOptions;
use super::page::{Page, Timing};
use super::rows::Rows;
use crate::error::{Result, ensure, error};
use crate::pixels::{ImageDesc, Pixels};

/// Writes an image file, converting the pixels to what its format can hold.
///
/// The file is written beside its destination and renamed, so a failure or a kill never leaves
/// half a file or harms an old one.
pub fn write<B: AsRef<[u8]>>(
    path: impl AsRef<Path>,
    pixels: &Pixels<B>,
    metadata: &Metadata,
    options: &WriteOptions,
) -> Result<()> {
    let path = path.as_ref();
    to_file(path, options, |out, writer| {
        writer.one_page(out, pixels.view(), metadata).map_err(|error| error.within(path.display()))
    })
}

/// Does as [`write()`], into memory. The format is PNG unless the options name one.
pub fn encode<B: AsRef<[u8]>>(
    pixels: &Pixels<B>,
    metadata: &Metadata,
    options: &WriteOptions,
) -> Result<Vec<u8>> {
    let mut file = Cursor::new(Vec::new());
    Writer::nameless(options)?.one_page(&mut file, pixels.view(), metadata)?;
    Ok(file.into_inner())
}

/// Does as [`write()`] with all the pages that were read from a file, one at a time. An error
/// among them comes back unchanged.
pub fn write_pages(
    path: &Path,
    pages: impl Iterator<Item = Result<Page>>,
    options: &WriteOptions,
) -> Result<()> {
    to_file(path, options, |out, writer| writer.all_pages(out, pages))
}

/// Does as [`write_pages`], into a stream.
pub fn encode_pages(
    stream: &mut dyn Write,
    pages: impl Iterator<Item = Result<Page>>,
    options: &WriteOptions,
) -> Result<()> {
    spooled(stream, |out| Writer::nameless(options)?.all_pages(out, pages))
}

fn to_file(
    path: &Path,
    options: &WriteOptions,
    fill: impl FnOnce(&mut dyn Sink, Writer) -> Result<()>,
) -> Result<()> {
    let format = options.format.map_or_else(|| FileFormat::from_path(path), Ok)?;
    let writer = Writer::new(format, options, path.display().to_string())?;
    write_atomically(path, |file| match is_stream(path) {
        true => spooled(file, |out| fill(out, writer)),
        false => fill(&mut BufWriter::with_capacity(1 << 20, file), writer),
    })
}

/// Encoders seek, which a pipe cannot.
fn spooled(stream: &mut dyn Write, fill: impl FnOnce(&mut dyn Sink) -> Result<()>) -> Result<()> {
    const MOST_IN_MEMORY: usize = 1 << 28;
    let mut spool = tempfile::spooled_tempfile(MOST_IN_MEMORY);
    fill(&mut spool)?;
    let copied = spool.rewind().and_then(|()| io::copy(&mut spool, stream));
    copied.and_then(|_| stream.flush()).map_err(unwritten)
}

struct Writer {
    format: FileFormat,
    options: WriteOptions,
    /// Empty for a file in memory.
    name: String,
}

impl Writer {
    fn new(format: FileFormat, options: &WriteOptions, name: String) -> Result<Self> {
        if let Some(quality) = options.quality {
            ensure!(
                (1..=100).contains(&quality),
                Argument,
                "quality {quality} is not from 1 to 100"
            );
        }
        if let Some(level) = options.compression {
            ensure!(level <= 9, Argument, "compression {level} is not from 0 to 9");
        }
        let mut options = options.clone();
        options.warnings.get_or_insert_default();
        Ok(Self { format, options, name })
    }

    fn nameless(options: &WriteOptions) -> Result<Self> {
        Self::new(options.format.unwrap_or(FileFormat::Png), options, String::new())
    }

    fn one_page(
        &self,
        out: &mut dyn Sink,
        pixels: Pixels<&[u8]>,
        metadata: &Metadata,
    ) -> Result<()> {
        let rows = Rows::new(&pixels, self.format.stored(pixels.desc())?)?;
        self.store(out, self.stored(rows, metadata, None, 1), &mut iter::empty(), 1)
    }

    fn all_pages(
        &self,
        out: &mut dyn Sink,
        pages: impl Iterator<Item = Result<Page>>,
    ) -> Result<()> {
        let is_theirs = Cell::new(false);
        let mut pages = pages.inspect(|page| is_theirs.set(page.is_err()));
        let store_all = || {
            let first = pages.next().ok_or_else(|| error!(Argument, "there are no pages"))??;
            let (format, count) = (self.format, first.count);
            ensure!(
                count == 1 || format.holds_pages(),
                Argument,
                "{format} holds one page, not {count}; write TIFF, PNG, GIF, WebP or .npy"
            );
            if count > 1 && first.timing.is_some() && !format.holds_timing() {
                self.warn("the frames' timing is dropped; GIF, PNG and WebP keep it");
            }
            let model = format.stored(first.pixels.desc())?;
            let prepare = |page: Page| {
                let stored = self.like(model, format.stored(page.pixels.desc())?)?;
                let rows = Rows::owning(page.pixels, stored)?;
                Ok(self.stored(rows, &page.metadata, page.timing, count))
            };
            self.store(out, prepare(first)?, &mut pages.map(|page| prepare(page?)), count)
        };
        let is_ours = || !(is_theirs.get() || self.name.is_empty());
        store_all().map_err(|error| if is_ours() { error.within(&self.name) } else { error })
    }

    /// Only the pages of a TIFF may differ from the first. Elsewhere they may gain colour, alpha
    /// or bits to match it, but lose none.
    fn like(&self, first: ImageDesc, page: ImageDesc) -> Result<ImageDesc> {
        if self.format == FileFormat::Tiff {
            return Ok(page);
        }
        let (has, needs) = (first.layout(), page.layout());
        let widens = !(has.is_data() || needs.is_data())
            && first.size() == page.size()
            && first.depth().bytes() >= page.depth().bytes()
            && has.has_alpha() >= needs.has_alpha()
            && has.is_grey() <= needs.is_grey();
        ensure!(
            first == page || widens,
            Argument,
            "the pages differ ({first}, and then {page}), which only TIFF allows"
        );
        Ok(first)
    }

    fn stored<'a>(
        &self,
        rows: Rows<'a>,
        metadata: &Metadata,
        timing: Option<Timing>,
        pages: usize,
    ) -> StoredPage<'a> {
        let (format, image) = (self.format, rows.desc());
        let WriteOptions { strip, movement, .. } = self.options;
        let warn = &|warning: &str| self.warn(warning);
        let metadata = Destination { format, image, pages, strip, movement, warn }.fit(metadata);
        StoredPage { rows, metadata, timing: timing.unwrap_or_default() }
    }

    fn store<'a>(
        &self,
        out: &mut dyn Sink,
        first: StoredPage<'a>,
        rest: &mut dyn Iterator<Item = Result<StoredPage<'a>>>,
        count: usize,
    ) -> Result<()> {
        let WriteOptions { quality, compression, .. } = self.options;
        codec::encode(out, self.format, Encoding { first, rest, count, quality, compression })?;
        out.flush().map_err(unwritten)
    }

    fn warn(&self, warning: &str) {
        self.options.warnings.iter().for_each(|warnings| warnings.add(&self.name, warning));
    }
}
