//! From a file's bytes to upright pixels.

use std::cell::{Cell, RefCell};
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread;

use super::colour::{self, Space};
use super::input_file::{InputFile, Stream};
use super::metadata::Metadata;
use super::options::ReadOptions;
use super::page::Page;
use super::request::{MakeRoom, Request, Take};
use super::{codec, orient};
use crate::error::{Error, ErrorKind, Result, ensure, error};
use crate::pixels::{Layout, Pixels};

/// Reads an image file, going by its content, and turns it upright.
pub fn read(path: impl AsRef<Path>, options: &ReadOptions) -> Result<(Pixels, Metadata)> {
    read_with_room(path.as_ref(), options, &|_| Vec::new())
}

/// Does as [`read`], and calls `make_room` with the size before it allocates the pixels.
/// They may go into the buffer that it gives.
pub(crate) fn read_with_room(
    path: &Path,
    options: &ReadOptions,
    make_room: MakeRoom,
) -> Result<(Pixels, Metadata)> {
    one_page(options, |options, take| load_file(path, options, make_room, take))
}

/// Does as [`read`], with a file that is in memory.
pub fn decode(bytes: &[u8], options: &ReadOptions) -> Result<(Pixels, Metadata)> {
    one_page(options, |options, take| load_bytes(bytes, options, take))
}

/// The pages that the options pick. Each is decoded while the one before it is in use.
pub fn read_pages(path: PathBuf, options: ReadOptions) -> Pages {
    ahead(move |take| load_file(&path, &options, &|_| Vec::new(), take))
}

/// Does as [`read_pages`], with a file that is in memory. Errors start with `name`.
pub fn decode_pages(bytes: Vec<u8>, name: &'static str, options: ReadOptions) -> Pages {
    ahead(move |take| load_bytes(&bytes, &options, take).map_err(|error| error.within(name)))
}

/// At least one item. An error is the last.
pub type Pages = mpsc::IntoIter<Result<Page>>;

/// Decoders hand over their pages, so it takes a thread to fetch them one by one.
fn ahead(load: impl FnOnce(Take) -> Result<()> + Send + 'static) -> Pages {
    let (sender, pages) = mpsc::sync_channel(0);
    thread::spawn(move || {
        let take = |page| sender.send(Ok(page)).map_err(|_| error!(Argument, "nobody is reading"));
        if let Err(error) = load(&take) {
            sender.send(Err(error)).ok();
        }
    });
    pages.into_iter()
}

fn one_page(
    options: &ReadOptions,
    load: impl FnOnce(&ReadOptions, Take) -> Result<()>,
) -> Result<(Pixels, Metadata)> {
    let found = RefCell::new(Err(codec::damaged("it has no picture")));
    load(&options.clone().all_pages(false), &|page| {
        *found.borrow_mut() = Ok((page.pixels, page.metadata));
        Ok(())
    })?;
    found.into_inner()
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

fn load_file(path: &Path, options: &ReadOptions, make_room: MakeRoom, take: Take) -> Result<()> {
    let refuse = |cause: io::Error| match cause.kind() {
        io::ErrorKind::NotFound => Error::file(path, "there is no such file"),
        io::ErrorKind::IsADirectory => Error::file(path, "it is a folder, not an image file"),
        _ => Error::file(path, format_args!("cannot read: {cause}")),
    };
    let mut file = File::open(path).map_err(refuse)?;
    let found = file.metadata().map_err(refuse)?;
    let request = Request::new(options, path.display().to_string(), make_room, take);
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

fn load_bytes(bytes: &[u8], options: &ReadOptions, take: Take) -> Result<()> {
    let request = Request::new(options, String::new(), &|_| Vec::new(), take);
    load(&mut Cursor::new(bytes), bytes.len() as u64, request)
}

fn load(stream: &mut dyn Stream, length: u64, request: Request) -> Result<()> {
    ensure!(length > 0, File, "the file is empty");
    let options = request.options;
    ensure!(!(options.data && options.to_srgb), Argument, "data has no colours to convert to sRGB");
    let mut source = InputFile::new(stream, length);
    let is_decoded = Cell::new(false);
    let take =
        |page| finish(page, &request).and_then(request.take).inspect_err(|_| is_decoded.set(true));
    let for_codec = Request { take: &take, ..request.clone() };
    // One bad file must not end a batch, or a host.
    let decoded = catch_unwind(AssertUnwindSafe(|| codec::decode(&mut source, &for_codec)))
        .map_err(|_| codec::damaged("its decoder gave up"))?;
    match decoded {
        Err(error) if error.kind() == ErrorKind::File && source.ran_out() && !is_decoded.get() => {
            Err(codec::truncated())
        }
        other => other,
    }
}

/// From a page as it is stored to one as it was asked for.
fn finish(page: Page, request: &Request) -> Result<Page> {
    let (Page { mut pixels, mut metadata, count, timing }, options) = (page, request.options);
    let count = request.pages(count)?.len();
    if options.data {
        let bands = Layout::Bands(pixels.desc().layout().channels() as u16);
        let desc = pixels.desc().with_layout(bands);
        pixels = Pixels::new(pixels.into_bytes(), desc)?;
    }
    pixels = orient::upright(pixels, metadata.make_upright())?;

    let fits = |icc: &Vec<u8>| options.data || Space::fits(icc, pixels.desc().layout());
    if let Some(unfit) = metadata.icc.take_if(|icc| !fits(icc)) {
        let is_cmyk = Space::of_profile(&unfit) == Some(Space::Cmyk);
        if is_cmyk && !options.to_srgb {
            request.warn("CMYK became RGB without its profile; --to-srgb applies it");
        } else if !is_cmyk && !colour::is_srgb(&unfit) {
            request.warn("dropping its ICC profile, which is not one for such pixels");
        }
    }
    if options.to_srgb {
        match metadata.colour_tags.profile(pixels.desc().layout(), metadata.icc_profile())? {
            Ok(Some(profile)) => {
                pixels = colour::to_srgb(pixels, &profile)?;
                metadata.mark_as_srgb();
            }
            Ok(None) => {}
            Err(kind) => request.warn(format_args!("--to-srgb cannot convert {kind}, so it stays")),
        }
    }
    Ok(Page { pixels, metadata, count, timing })
}
