//! From a file's bytes to upright pixels.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use super::codec::{self, Decoded};
use super::colour::{self, Space};
use super::input_file::{InputFile, Stream};
use super::request::Request;
use super::{Metadata, ReadOptions, exif, orient};
use crate::error::{Error, ErrorKind, Result, ensure};
use crate::pixels::{Layout, Pixels, Size};

/// Reads an image file, going by its content, and turns it upright.
pub fn read(path: impl AsRef<Path>, options: &ReadOptions) -> Result<(Pixels, Metadata)> {
    read_with_room(path.as_ref(), options, &|_| Vec::new())
}

/// Does as [`read`], and calls `make_room` with the size before it allocates the pixels.
/// They may go into the buffer that it gives.
pub(crate) fn read_with_room(
    path: &Path,
    options: &ReadOptions,
    make_room: &dyn Fn(Size) -> Vec<u8>,
) -> Result<(Pixels, Metadata)> {
    let request = &Request { options, make_room, prefix: &format!("{}: ", path.display()) };
    let refuse = |cause: io::Error| match cause.kind() {
        io::ErrorKind::NotFound => Error::file(path, "there is no such file"),
        io::ErrorKind::IsADirectory => Error::file(path, "it is a folder, not an image file"),
        _ => Error::file(path, format_args!("cannot read: {cause}")),
    };
    let mut file = File::open(path).map_err(refuse)?;
    let found = file.metadata().map_err(refuse)?;
    let result = if found.is_file() {
        load(&mut BufReader::with_capacity(1 << 16, file), found.len(), request)
    } else {
        // Decoders seek, which a pipe cannot.
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).map_err(refuse)?;
        load(&mut Cursor::new(&bytes), bytes.len() as u64, request)
    };
    result.map_err(|error| error.within(path.display()))
}

/// Does as [`read`], with a file that is in memory.
pub fn decode(bytes: &[u8], options: &ReadOptions) -> Result<(Pixels, Metadata)> {
    let request = &Request { options, make_room: &|_| Vec::new(), prefix: "" };
    load(&mut Cursor::new(bytes), bytes.len() as u64, request)
}

/// Whether a file starts as an image does, even one of a format that cannot be read.
pub fn is_image(path: &Path) -> io::Result<bool> {
    Ok(codec::is_image(&signature(path)?))
}

/// The format of a file's content. A pipe has none, since to look would take bytes from it.
#[cfg(feature = "headless")]
pub(crate) fn format_of(path: &Path) -> Option<super::FileFormat> {
    let start = path.is_file().then(|| signature(path))?.ok()?;
    codec::recognise(&start).map(|(format, _)| format)
}

fn signature(path: &Path) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    File::open(path)?.take(codec::SIGNATURE_BYTES).read_to_end(&mut start)?;
    Ok(start)
}

fn load(stream: &mut dyn Stream, length: u64, request: &Request) -> Result<(Pixels, Metadata)> {
    ensure!(length > 0, File, "the file is empty");
    let options = request.options;
    ensure!(!(options.data && options.to_srgb), Argument, "data has no colours to convert to sRGB");
    let mut source = InputFile::new(stream, length);
    // One bad file must not end a batch, or a host.
    let decoded = catch_unwind(AssertUnwindSafe(|| codec::decode(&mut source, request)))
        .unwrap_or_else(|_| Err(codec::damaged("its decoder gave up")));
    let Decoded { mut pixels, mut metadata, pages } = match decoded {
        Err(error) if error.kind() == ErrorKind::File && source.ran_out() => {
            Err(codec::truncated())
        }
        other => other,
    }?;
    request.page_index(pages)?;
    if options.data {
        let bands = Layout::Bands(pixels.desc().layout().channels() as u16);
        let desc = pixels.desc().with_layout(bands);
        pixels = Pixels::new(pixels.into_bytes(), desc)?;
        metadata.icc = None;
    }
    if pages > 1 && options.page.is_none() {
        request
            .warn(format_args!("using the first of {pages} pages or frames; --page picks another"));
    }
    if let Some((exif, orientation)) = metadata.exif.take().and_then(|e| exif::make_upright(&e)) {
        pixels = orient::upright(pixels, orientation)?;
        metadata.dots_per_inch = metadata.dots_per_inch.or_else(|| exif::dots_per_inch(&exif));
        if let (5..=8, Some(dots)) = (orientation, &mut metadata.dots_per_inch) {
            dots.reverse();
        }
        metadata.exif = Some(exif);
    }
    let Some(icc) = metadata.icc.take() else { return Ok((pixels, metadata)) };
    let space = Space::of_profile(&icc);
    let fits = Space::fits(&icc, pixels.desc().layout());
    if fits && options.to_srgb {
        pixels = colour::to_srgb(pixels, &icc)?;
        metadata.exif = metadata.exif.map(exif::with_srgb);
    } else if fits {
        metadata.icc = Some(icc);
    } else if space == Some(Space::Cmyk) && !options.to_srgb {
        request.warn("CMYK became RGB without its profile; --to-srgb applies it");
    }
    Ok((pixels, metadata))
}
