//! An ffmpeg that gives a clip's frames upright and raw, and the time of each.

use std::io::Read;
use std::path::PathBuf;
use std::process::{ChildStdout, Stdio};
use std::sync::mpsc::{self, Receiver};

use texelflow::{Error, FrameDesc, Result, Size};

use super::ffmpeg::{self, Complaint, Process};
use super::pipe;
use super::pixel_format::PixelFormat;
use super::probe::Clip;
use crate::parse::rate;

pub struct Decoder {
    pub frame: FrameDesc,
    /// The proportions of a pixel, such as 32 by 27, if the clip says.
    pub pixel_aspect: Option<Size>,
    pub frames: ChildStdout,
    pub clock: Clock,
}

/// A decoder at work on its first frame, which decides the size of them all.
pub struct StartingDecoder {
    format: PixelFormat,
    frames: ChildStdout,
    clock: Clock,
}

/// The times of the frames, and the news of any damage.
pub struct Clock {
    path: PathBuf,
    process: Process,
    lines: Receiver<String>,
    /// In seconds.
    tick: f64,
    /// In ticks, as are those below.
    start: i64,
    next: Option<i64>,
    last: i64,
}

impl StartingDecoder {
    /// Raw frames carry no times. So a second output, in the format `framecrc`, lists them on
    /// standard error, each before its frame and without a look at its pixels.
    pub fn new(clip: &Clip) -> Result<Self> {
        let (video, path) = (&clip.video, &clip.path);
        let each_frame = ["-map", &format!("0:{}", video.index), "-fps_mode", "passthrough"];
        let each_frame = [&each_frame[..], &["-enc_time_base", &video.time_base]].concat();
        let mut command = ffmpeg::command("ffmpeg");
        command.args(["-nostdin", "-xerror", "-copyts", "-i"]).arg(ffmpeg::url(path));
        command.args(&each_frame).args(["-c:v", "wrapped_avframe", "-flush_packets", "1"]);
        command.args(["-f", "framecrc", "pipe:2"]).args(&each_frame);
        let name = clip.format.samples.name();
        if video.pix_fmt.replace("yuvj", "yuv") == name {
            command.args(["-pix_fmt", &video.pix_fmt]);
        } else {
            let range = if clip.format.is_full_range == Some(false) { "tv" } else { "pc" };
            command.args(["-vf", &format!("scale=out_range={range}"), "-pix_fmt", name]);
        }
        command.args(["-threads", "1", "-f", "rawvideo", "pipe:1"]).stdout(Stdio::piped());

        let (sender, lines) = mpsc::channel();
        let mut process = Process::start(&mut command, path, move |line| {
            sender.send(line.to_owned()).ok();
            Complaint::of(line)
        })?;
        let frames = pipe::widened(process.child.stdout.take().expect("it is piped"));
        let tick =
            rate(&video.time_base).map_err(|_| Error::file(path, "its video has no clock"))?;
        let start = (clip.start / tick).round() as i64;
        let clock = Clock { path: path.clone(), process, lines, tick, start, next: None, last: -1 };
        Ok(Self { format: clip.format, frames, clock })
    }

    pub fn wait(self) -> Result<Decoder> {
        let Self { format, frames, mut clock } = self;
        let mut fact = |start: &str| {
            let line = clock.line_after(start)?;
            line.ok_or_else(|| Error::file(&clock.path, "its video has no frames"))
        };
        let size = fact("#dimensions 0: ")?.trim().parse()?;
        // An unknown aspect is 0/1, which is no size.
        let pixel_aspect = fact("#sar 0: ")?.trim().replace('/', "x").parse().ok();
        Ok(Decoder { frame: format.frame(size).unclamped(), pixel_aspect, frames, clock })
    }
}

impl Decoder {
    /// The seconds at which the next frame is shown, if there is one.
    pub fn next_time(&mut self) -> Result<Option<f64>> {
        self.clock.peek()
    }

    pub fn read_frame(&mut self, bytes: &mut Vec<u8>) -> Result<()> {
        self.clock.take()?;
        bytes.resize(self.frame.bytes(), 0);
        let read = self.frames.read_exact(bytes);
        read.or_else(|cause| self.clock.finish().and(Err(Error::file(&self.clock.path, cause))))
    }
}

impl Clock {
    fn peek(&mut self) -> Result<Option<f64>> {
        if self.next.is_none() {
            // After the stream's number come the time of decoding and then that of showing.
            let stamp =
                |line: String| line.split(',').nth(1).and_then(|it| it.trim().parse::<i64>().ok());
            let shown = self.line_after("0,")?.map(stamp);
            // Encoders refuse times that do not rise.
            self.next =
                shown.map(|it| it.unwrap_or(0).saturating_sub(self.start).max(self.last + 1));
        }
        Ok(self.next.map(|ticks| ticks as f64 * self.tick))
    }

    /// The seconds at which a frame that has been read is shown.
    pub fn take(&mut self) -> Result<f64> {
        let time = self.peek()?.ok_or_else(|| Error::file(&self.path, "a frame has no time"))?;
        self.last = self.next.take().unwrap_or(self.last);
        Ok(time)
    }

    /// Waits for the decoder's end, and fails if it met any damage.
    pub fn finish(&mut self) -> Result<()> {
        let ending = self.process.wait(&self.path)?;
        let is_sound = ending.status.success() && ending.complaints.is_empty();
        if is_sound { Ok(()) } else { Err(self.damage(&ending.cause())) }
    }

    /// The rest of the next line that starts so, or `None` if the decoder has ended well.
    fn line_after(&mut self, start: &str) -> Result<Option<String>> {
        for line in &self.lines {
            if let Some(complaint) = Complaint::of(&line) {
                return Err(self.damage(&complaint.text));
            }
            if let Some(rest) = line.strip_prefix(start) {
                return Ok(Some(rest.to_owned()));
            }
        }
        self.finish().map(|()| None)
    }

    fn damage(&self, cause: &str) -> Error {
        Error::file(&self.path, format_args!("cannot decode: {cause}"))
    }
}
