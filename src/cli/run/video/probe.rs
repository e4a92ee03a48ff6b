//! What a video file holds, as `ffprobe` tells it.

use std::collections::HashMap;
use std::fs::File;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Map, Value};
use texelflow::{Error, Result, Size, YuvLayout, YuvMatrix};

use super::ffmpeg::{self, Complaint};
use super::pixel_format::{PixelFormat, Samples};
use crate::parse::rate;

#[derive(Deserialize)]
struct Report {
    streams: Vec<Stream>,
    format: Format,
    pixel_formats: Vec<PixelFormatFacts>,
}

#[derive(Deserialize)]
struct Format {
    start_time: Option<String>,
    duration: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct PixelFormatFacts {
    name: String,
    nb_components: u32,
    log2_chroma_w: u32,
    log2_chroma_h: u32,
    flags: HashMap<String, u8>,
    components: Vec<HashMap<String, u32>>,
}

/// What a file leaves unsaid is empty, or `None`.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Stream {
    pub index: usize,
    pub codec_type: String,
    pub codec_name: String,
    codec_tag_string: String,
    pub time_base: String,
    pub pix_fmt: String,
    pub color_space: Option<String>,
    pub color_range: Option<String>,
    pub color_primaries: Option<String>,
    pub color_transfer: Option<String>,
    pub chroma_location: Option<String>,
    pub side_data_list: Vec<Map<String, Value>>,
    start_time: Option<String>,
    duration: Option<String>,
    width: u32,
    height: u32,
    r_frame_rate: String,
    avg_frame_rate: String,
    disposition: HashMap<String, u8>,
}

impl Stream {
    /// Whether it holds time codes or chapters, which a muxer writes anew from the tags.
    pub fn is_remade(&self) -> bool {
        self.codec_type == "data" && ["tmcd", "text"].contains(&&*self.codec_tag_string)
    }

    pub fn is_cover(&self) -> bool {
        self.disposition.get("attached_pic") == Some(&1)
    }

    /// Frames in a second, where they come evenly.
    pub fn frame_rate(&self) -> f64 {
        // For uneven frames, ffprobe's first figure may be the ticks of the clock.
        let plausible = rate(&self.r_frame_rate).ok().filter(|rate| *rate < 250.0);
        plausible.or(rate(&self.avg_frame_rate).ok()).unwrap_or(25.0)
    }
}

pub struct Clip {
    pub path: PathBuf,
    /// The first video stream.
    pub video: Stream,
    pub others: Vec<Stream>,
    /// The nearest that the GPU reads.
    pub format: PixelFormat,
    /// In seconds. A recording from a broadcast may start hours after zero.
    pub start: f64,
    pub duration: Option<f64>,
}

impl Clip {
    pub fn probe(path: &Path) -> Result<Self> {
        let unreadable = |cause| Error::file(path, format_args!("cannot read: {cause}"));
        // It is read several times, and opening a pipe would wait for a writer.
        if !path.metadata().map_err(unreadable)?.is_file() {
            return Err(Error::file(path, "a video must be a file; for a stream, see --raw"));
        }
        File::open(path).map_err(unreadable)?;
        let Report { mut streams, format, pixel_formats } =
            ask(path, &["-show_streams", "-show_format", "-show_pixel_formats"])?;
        let main = streams.iter().position(|it| it.codec_type == "video" && !it.is_cover());
        let video = streams.remove(main.ok_or_else(|| Error::file(path, "it holds no video"))?);
        let facts = pixel_formats.iter().find(|facts| facts.name == video.pix_fmt);
        let facts = facts.ok_or_else(|| Error::file(path, "ffmpeg cannot decode its video"))?;
        let mut clip = Self {
            path: path.to_owned(),
            format: pixel_format(&video, facts),
            start: seconds(&format.start_time).map_or(0.0, |start| start.max(0.0)),
            duration: seconds(&format.duration),
            video,
            others: streams,
        };
        if clip.video.color_transfer.as_deref() == Some("smpte2084") {
            clip.add_side_data_of_first_frame()?;
        }
        Ok(clip)
    }

    /// The seconds at which the last of uneven frames ends, where the file's length tells.
    pub fn end_of_uneven_frames(&self) -> Option<f64> {
        let end_of = |it: &Stream| Some(seconds(&it.start_time)? + seconds(&it.duration)?);
        let ends_last =
            |end: &f64| self.others.iter().all(|it| end_of(it).is_some_and(|it| it < end - 0.001));
        let is_uneven = self.video.r_frame_rate != self.video.avg_frame_rate;
        self.duration.filter(|_| is_uneven && self.start == 0.0).filter(ends_last)
    }

    /// HEVC states the light levels of HDR in its frames, and not in the container.
    fn add_side_data_of_first_frame(&mut self) -> Result<()> {
        #[derive(Deserialize)]
        struct Frames {
            frames: Vec<Frame>,
        }
        #[derive(Deserialize)]
        struct Frame {
            #[serde(default)]
            side_data_list: Vec<Map<String, Value>>,
        }
        let index = self.video.index.to_string();
        let first = ["-select_streams", &index, "-read_intervals", "%+#1", "-show_frames"];
        let Frames { frames } = ask(&self.path, &first)?;
        self.video.side_data_list.extend(frames.into_iter().flat_map(|it| it.side_data_list));
        Ok(())
    }
}

fn seconds(text: &Option<String>) -> Option<f64> {
    text.as_ref()?.parse().ok()
}

fn ask<T: serde::de::DeserializeOwned>(path: &Path, questions: &[&str]) -> Result<T> {
    let mut command = ffmpeg::command("ffprobe");
    let answer =
        ffmpeg::output(command.args(["-of", "json"]).args(questions).arg(ffmpeg::url(path)), path)?;
    if !answer.status.success() {
        let complaint = String::from_utf8_lossy(&answer.stderr).lines().find_map(Complaint::of);
        let cause = complaint.map_or_else(|| answer.status.to_string(), |it| it.text);
        return Err(Error::file(path, format_args!("it is damaged, or no video: {cause}")));
    }
    serde_json::from_str(&String::from_utf8_lossy(&answer.stdout)).map_err(|cause| {
        Error::file(path, format_args!("ffprobe's answer is not understood: {cause}"))
    })
}

/// What players take a video to be if it does not say.
pub fn usual_matrix(size: Size) -> YuvMatrix {
    if size.width >= 1280 || size.height > 576 { YuvMatrix::Bt709 } else { YuvMatrix::Bt601 }
}

fn pixel_format(video: &Stream, facts: &PixelFormatFacts) -> PixelFormat {
    let has = |flag| facts.flags.get(flag) == Some(&1);
    let bits = facts.components.iter().filter_map(|it| it.get("bit_depth").copied()).max();
    let bits = [8, 10, 12].into_iter().find(|most| bits.unwrap_or(8) <= *most).unwrap_or(16);
    if has("rgb") || has("alpha") || facts.nb_components < 3 {
        return Samples::rgb(has("alpha"), bits).into();
    }
    let layout = match (facts.log2_chroma_w, facts.log2_chroma_h) {
        (0, _) => YuvLayout::I444,
        (_, 0) => YuvLayout::I422,
        _ => YuvLayout::I420,
    };
    let matrix = match video.color_space.as_deref() {
        Some("bt709" | "smpte240m") => YuvMatrix::Bt709,
        Some("bt470bg" | "smpte170m" | "fcc") => YuvMatrix::Bt601,
        Some("bt2020nc" | "bt2020c") => YuvMatrix::Bt2020,
        _ => usual_matrix(Size::new(video.width, video.height)),
    };
    let is_full_range =
        video.color_range.as_deref() == Some("pc") || facts.name.starts_with("yuvj");
    let samples = Samples::Yuv(layout, bits);
    PixelFormat { samples, matrix: Some(matrix), is_full_range: Some(is_full_range) }
}
