//! Raw video: a stream of frames with nothing between them.

use std::io::{self, Read, Write};
use std::panic::resume_unwind;
use std::thread;

use super::reading::fill;
use crate::engine::{Bindings, Downloader, Gpu, Image, PixelBuffer};
use crate::error::{Result, ensure, error};
use crate::pixels::{FrameDesc, ImageDesc};

/// A stream of raw frames through a filter.
///
/// Frames are read into memory that the GPU reaches, and written from it, and each is read while
/// the one before is filtered and written.
///
/// ```no_run
/// # use texelflow::*;
/// # let gpu = Gpu::headless()?;
/// let desc = ImageDesc::new(Size::new(640, 480), Layout::Rgb, Depth::U8);
/// let mut plan = gpu.plan(&"sobel".parse()?, &[("in", desc)], desc)?;
/// let (input, output) = (std::io::stdin(), std::io::stdout());
/// batch::Frames::new(desc, desc).run(&gpu, input, output, |_, frame| plan.run(&frame))?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "frames are not filtered until this is run"]
pub struct Frames {
    frame: FrameDesc,
    result: FrameDesc,
    is_in_buffers: bool,
}

/// What the filter reads, and what it writes.
enum Ends {
    Images(Box<Image>, Box<Image>),
    Buffers([PixelBuffer; 2]),
}

impl Frames {
    /// For frames that come in as `frame`, and go out as `result`.
    pub fn new(frame: impl Into<FrameDesc>, result: ImageDesc) -> Self {
        Self { frame: frame.into(), result: result.into(), is_in_buffers: false }
    }

    /// The same for a filter from frame to frame: a plan whose two main ports are these.
    /// Neither is rounded to an image on the way, and both may be YUV.
    pub fn in_buffers(frame: FrameDesc, result: FrameDesc) -> Self {
        Self { frame, result, is_in_buffers: true }
    }

    /// Passes every frame of `input` through `filter` to `output`, and says how many there were.
    ///
    /// `filter` gets a frame's number, and bindings from its image to the image to fill. It is an
    /// error if the input ends inside a frame, and none if whoever reads the output stops early.
    pub fn run(
        &self,
        gpu: &Gpu,
        mut input: impl Read + Send,
        mut output: impl Write,
        mut filter: impl FnMut(u64, Bindings) -> Result<()>,
    ) -> Result<u64> {
        let Self { frame, result, is_in_buffers } = *self;
        let ends = match is_in_buffers {
            true => Ends::Buffers([gpu.pixel_buffer(frame)?, gpu.pixel_buffer(result)?]),
            false => {
                Ends::Images(gpu.image(frame.image())?.into(), gpu.image(result.image())?.into())
            }
        };
        let (mut uploader, mut downloader) = (gpu.uploader(frame, 2)?, gpu.downloader(result, 1)?);
        let mut count = 0;
        loop {
            let room = uploader.next_frame()?;
            let (filled, is_wanted) = thread::scope(|scope| {
                let reading = scope.spawn(|| fill(room, &mut input));
                let is_wanted = deliver(&mut downloader, &mut output);
                (reading.join().unwrap_or_else(|panic| resume_unwind(panic)), is_wanted)
            });
            let filled = filled.map_err(|cause| error!(File, "cannot read the frames: {cause}"))?;
            if !is_wanted? || filled == 0 {
                return Ok(count);
            }
            ensure!(
                filled == frame.bytes(),
                File,
                "the input ends {filled} bytes into frame {}; are its frames {frame}?",
                count + 1
            );
            match &ends {
                Ends::Images(before, after) => {
                    uploader.submit(before)?;
                    filter(count, Bindings::new(before, after))?;
                    downloader.submit(after)?;
                }
                Ends::Buffers([before, after]) => {
                    uploader.submit_bytes(before)?;
                    filter(count, Bindings::between(before, after))?;
                    downloader.submit_bytes(after)?;
                }
            }
            count += 1;
        }
    }
}

/// Writes the frame that is on its way down, if any, and says whether more are wanted.
fn deliver(downloader: &mut Downloader, mut output: impl Write) -> Result<bool> {
    if downloader.pending() == 0 {
        return Ok(true);
    }
    match output.write_all(downloader.next_frame()?.bytes()).and_then(|()| output.flush()) {
        Ok(()) => Ok(true),
        Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(false),
        Err(cause) => Err(error!(File, "cannot write the frames: {cause}")),
    }
}
