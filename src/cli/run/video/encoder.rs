//! An ffmpeg that encodes our frames, and joins them with the rest of the clip that they are from.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::process::{ChildStdin, Command, Stdio};
use std::sync::mpsc::Receiver;

use texelflow::{Error, Result};

use super::codec::Codec;
use super::container::Container;
use super::ffmpeg::{self, Complaint, Process};
use super::light_levels::LightLevels;
use super::matroska::{self, Picture};
use super::pipe;
use super::pixel_format::PixelFormat;
use super::probe::{Clip, Stream};

/// Its standard output, as a file in which it can seek. Ours may have no name yet.
const DESTINATION: &str = if cfg!(windows) { "fd:" } else { "file:/dev/stdout" };

/// How a clip is to be written. It holds nothing that only a frame or a plan can tell, so that
/// ffmpeg starts up while those are made.
pub struct Encoding<'a> {
    pub clip: &'a Clip,
    pub output: &'a Path,
    pub container: Container,
    pub codec: Codec,
    pub quality: Option<u8>,
    pub strips: bool,
    /// That of the frames, but that an odd size may yet get full chroma.
    pub format: PixelFormat,
}

/// Takes the bytes of frames. The time of each must have been sent before its first byte.
pub struct Encoder {
    process: Process,
    pipe: Option<ChildStdin>,
    times: Receiver<f64>,
    /// What has yet to be written before the next byte of a frame.
    header: Vec<u8>,
    frame_bytes: usize,
    written: usize,
}

impl Encoding<'_> {
    /// The child, which waits for an [`Encoder`] to describe the frames.
    pub fn start(&self, file: &File) -> Result<Process> {
        let clip = self.clip;
        let mut command = ffmpeg::command("ffmpeg");
        command.args(["-nostdin", "-y", "-copyts"]);
        // It opens inputs in turn, so the one that is there already comes first.
        command
            .args(["-itsoffset", &format!("-{}", clip.start), "-i"])
            .arg(ffmpeg::url(&clip.path));
        command.args(["-probesize", "32", "-f", "matroska", "-i", "pipe:0"]);
        self.add_streams(&mut command)?;
        self.add_picture(&mut command);
        if self.container.is_quicktime() {
            command.args(["-movflags", "+faststart"]);
        }
        let file = file.try_clone().map_err(|cause| Error::file(self.output, cause))?;
        command.args(["-f", self.container.muxer, DESTINATION]).stdin(Stdio::piped()).stdout(file);
        #[cfg(target_os = "linux")]
        ffmpeg::end_with_this_thread(&mut command);
        Process::start(&mut command, self.output, Complaint::of)
    }

    /// The picture first, and then the clip's other streams, each with its tags.
    fn add_streams(&self, command: &mut Command) -> Result<()> {
        let passengers = self.container.passengers(self.clip)?;
        let video = (&self.clip.video, &*self.codec.name);
        for (place, (stream, codec)) in [video].into_iter().chain(passengers).enumerate() {
            let source = if place == 0 { "1:0".to_owned() } else { format!("0:{}", stream.index) };
            command.args(["-map", &source, &format!("-c:{place}"), codec]);
            command.args([format!("-map_metadata:s:{place}"), format!("0:s:{}", stream.index)]);
        }
        let tags = if self.strips { "-1" } else { "0:g" };
        command.args(["-map_metadata:g", tags, "-map_chapters", "0"]);
        Ok(())
    }

    fn add_picture(&self, command: &mut Command) {
        let video = &self.clip.video;
        let filters = format!("setparams={}", self.colour_tags().join(":"));
        command.args(["-filter:v:0", &filters]).args(self.codec.quality_options(self.quality));
        match self.container.has_times {
            true => {
                command.args(["-fps_mode", "passthrough", "-enc_time_base:v:0", &video.time_base])
            }
            false => command.args(["-fps_mode", "cfr", "-strict", "unofficial"]),
        };
        if let Some(end) = self.clip.end_of_uneven_frames().filter(|_| self.container.has_times) {
            // No later frame says how long the last one lasts. ffprobe rounded its end to a microsecond.
            let end = end + 0.5e-6;
            let length =
                format!("if(eq(NEXT_PTS,NOPTS),max(floor({end}/TB)-PTS,DURATION),DURATION)");
            let filter = format!("setts=pts=PTS:dts=DTS:duration={}", length.replace(',', "\\,"));
            command.args(["-bsf:v:0", &filter]);
        }
        if self.format.is_full_range == Some(true) && self.container.states_range() {
            // Later versions would convert to limited range for a codec that cannot state its own.
            command.args(["-color_range:v:0", "pc"]);
        }
        if self.codec.name == "libx265" {
            let lossless = format!("lossless={}", u8::from(self.quality == Some(100)));
            let options: Vec<_> = LightLevels::of(video).x265_options().chain([lossless]).collect();
            command.args(["-x265-params", &options.join(":")]);
            // Apple's players know it by no other tag.
            command.args(
                self.container.is_quicktime().then_some(["-tag:v:0", "hvc1"]).into_iter().flatten(),
            );
        }
    }

    /// The clip's own, unless the GPU converts between YUV and RGB.
    fn colour_tags(&self) -> Vec<String> {
        let Stream { color_space, color_range, color_primaries, color_transfer, .. } =
            &self.clip.video;
        let was_yuv = self.clip.format.samples.is_yuv();
        let (space, range) = match self.format.matrix {
            None => (Some("gbr"), Some("pc")),
            Some(_) if !was_yuv => (Some("bt709"), Some("tv")),
            // `auto` takes the matrix from the header of the frames.
            Some(_) => (color_space.as_deref().or(Some("auto")), color_range.as_deref()),
        };
        let tags = [
            ("colorspace", space),
            ("range", range),
            ("color_primaries", color_primaries.as_deref()),
            ("color_trc", color_transfer.as_deref()),
        ];
        let tag = |(key, value): (_, Option<&str>)| {
            format!("{key}={}", value.filter(|it| *it != "reserved").unwrap_or("unknown"))
        };
        tags.map(tag).into()
    }
}

impl Encoder {
    pub fn new(mut process: Process, clip: &Clip, picture: Picture, times: Receiver<f64>) -> Self {
        let pipe = process.child.stdin.take().map(pipe::widened);
        let header = matroska::header(picture, &clip.video);
        let frame_bytes = picture.format.frame(picture.size).bytes();
        Self { process, pipe, times, header, frame_bytes, written: 0 }
    }

    /// Whether it has stopped taking frames.
    pub fn has_left(&self) -> bool {
        self.pipe.is_none()
    }

    /// Waits for the file to be whole.
    pub fn finish(&mut self, output: &Path) -> Result<()> {
        let took_all = self.pipe.take().is_some();
        let ending = self.process.wait(output)?;
        // Before version 6, ffmpeg ends well although the disk had no room for the last of a file.
        let has_complained = ending.complaints.iter().any(|complaint| complaint.is_general);
        if took_all && ending.status.success() && !has_complained {
            return Ok(());
        }
        Err(Error::file(output, format_args!("cannot encode: {}", ending.cause())))
    }
}

impl Write for Encoder {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.written == 0 {
            let time = self.times.try_recv().map_err(io::Error::other)?;
            self.header.extend(matroska::frame_header(time, self.frame_bytes));
        }
        let bytes = &bytes[..bytes.len().min(self.frame_bytes - self.written)];
        let mut pipe = self.pipe.take().ok_or(io::ErrorKind::BrokenPipe)?;
        pipe.write_all(&std::mem::take(&mut self.header)).and_then(|()| pipe.write_all(bytes))?;
        self.pipe = Some(pipe);
        self.written = (self.written + bytes.len()) % self.frame_bytes;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
