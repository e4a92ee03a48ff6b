//! Raw frames into one NumPy array, frames first.

use std::fs::File;
use std::io::{Seek, Write};
use std::path::Path;

use texelflow::{Alpha, Error, FrameDesc, ImageDesc, Layout, Output, Result, io};

use crate::run::Run;

/// What the flags ask of each frame.
pub fn frames(run: &Run) -> Output {
    let frames = run.depth.into_iter().fold(Output::default(), Output::depth);
    let frames = run.layout.into_iter().fold(frames, Output::layout);
    if run.reading.planar { frames.planar() } else { frames.frame() }
}

/// An array has red first, and no channel that means nothing.
pub fn layout_for(result: ImageDesc) -> Layout {
    match (result.layout(), result.alpha()) {
        (Layout::Bgr | Layout::Bgra | Layout::Rgba, Alpha::Ignored) => Layout::Rgb,
        (Layout::Bgra, _) => Layout::Rgba,
        (layout, _) => layout,
    }
}

/// `stream` writes the frames and counts them. The header is then written again, with that count.
pub fn write(
    path: &Path,
    frame: FrameDesc,
    stream: impl FnOnce(&mut File) -> Result<u64>,
) -> Result<u64> {
    let put_header = |file: &mut File, count| {
        let written = file.rewind().and_then(|()| file.write_all(&io::npy_header(frame, count)));
        written.map_err(|cause| Error::file(path, format_args!("cannot write: {cause}")))
    };
    io::write_atomically(path, |file| {
        put_header(file, Some(0))?;
        let count = stream(file)?;
        put_header(file, Some(count)).map(|()| count)
    })
}
