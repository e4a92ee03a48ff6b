//! The formats of video files, and the streams besides the picture that each can hold.

use std::path::Path;
use std::process::Stdio;

use texelflow::{Result, io};

use super::ffmpeg;
use super::probe::{Clip, Stream};

#[derive(Clone, Copy)]
pub struct Container {
    pub extension: &'static str,
    pub muxer: &'static str,
    /// The encoders for 8 bits and for more, unless another is asked for.
    pub codecs: [&'static str; 2],
    /// Whether each frame has a time of its own.
    pub has_times: bool,
    /// The encoder for subtitles that it cannot hold as they are.
    subtitles: &'static str,
}

const fn container(
    extension: &'static str,
    muxer: &'static str,
    subtitles: &'static str,
) -> Container {
    Container { extension, muxer, codecs: ["libx264", "libx265"], has_times: true, subtitles }
}

const WRITTEN: [Container; 9] = [
    container("mp4", "mp4", "mov_text"),
    container("m4v", "mp4", "mov_text"),
    container("mov", "mov", "mov_text"),
    container("mkv", "matroska", "ass"),
    container("nut", "nut", "ass"),
    container("ts", "mpegts", "dvbsub"),
    Container { codecs: ["libvpx-vp9"; 2], ..container("webm", "webm", "webvtt") },
    Container { codecs: ["mpeg4"; 2], has_times: false, ..container("avi", "avi", "xsub") },
    Container {
        codecs: ["wrapped_avframe"; 2],
        has_times: false,
        ..container("y4m", "yuv4mpegpipe", "copy")
    },
];
const ONLY_READ: [&str; 10] =
    ["3gp", "flv", "m2ts", "mpeg", "mpg", "mts", "mxf", "ogv", "vob", "wmv"];

/// By its extension, unless it is an image under a wrong name.
pub fn is_video(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    let mut known = WRITTEN.iter().map(|it| it.extension).chain(ONLY_READ);
    known.any(|it| extension.eq_ignore_ascii_case(it))
        && !(path.is_file() && io::is_image(path).unwrap_or(false))
}

impl Container {
    /// For a video whose own format we do not write.
    pub const USUAL: Self = WRITTEN[0];

    pub fn from_extension(extension: &str) -> Option<Self> {
        let extension = extension.trim_start_matches('.');
        WRITTEN.into_iter().find(|it| it.extension.eq_ignore_ascii_case(extension))
    }

    pub fn from_path(path: &Path) -> Option<Self> {
        Self::from_extension(path.extension()?.to_str()?)
    }

    pub fn extensions() -> String {
        WRITTEN.map(|it| it.extension).join(", ")
    }

    pub fn is_quicktime(self) -> bool {
        ["mp4", "mov"].contains(&self.muxer)
    }

    /// Whether it says that YUV has the full range, whatever the codec.
    pub fn states_range(self) -> bool {
        ["matroska", "webm"].contains(&self.muxer)
    }

    /// The clip's other streams that go into this format, each with its encoder or `copy`.
    pub fn passengers(self, clip: &Clip) -> Result<Vec<(&Stream, &'static str)>> {
        let is_same = Self::from_path(&clip.path).is_some_and(|own| own.muxer == self.muxer);
        let (path, mut kept) = (clip.path.display(), Vec::new());
        for stream in clip.others.iter().filter(|stream| !stream.is_remade()) {
            let other_way = match &*stream.codec_type {
                "audio" if self.muxer == "webm" => Some("libopus"),
                "audio" => Some("aac"),
                "subtitle" => Some(self.subtitles),
                _ => None,
            };
            let name = format!("{} {}", stream.codec_name, stream.codec_type);
            let refusal = format!("{path}: {} cannot hold its {}", self.extension, name.trim());
            if stream.codec_type == "video" {
                let what = if stream.is_cover() { "cover picture" } else { "further video stream" };
                log::warn!("{path}: its {what} is left out, since it would stay unfiltered");
            } else if stream.codec_type == "data" {
                log::warn!("{path}: its data stream {} is left out", stream.index);
            } else if is_same || self.takes(clip, stream, "copy")? {
                kept.push((stream, "copy"));
            } else if let Some(codec) = other_way
                && self.takes(clip, stream, codec)?
            {
                log::warn!("{refusal} stream as it is, so that is encoded by {codec}");
                kept.push((stream, codec));
            } else {
                log::warn!("{refusal} stream, so that is left out");
            }
        }
        Ok(kept)
    }

    /// Only the muxer knows, so it writes the header of a file with that stream.
    fn takes(self, clip: &Clip, stream: &Stream, codec: &str) -> Result<bool> {
        if stream.codec_type == "attachment" {
            return Ok(self.muxer == "matroska");
        }
        // That muxer takes any other kind too, as data that no player shows.
        if self.muxer == "mpegts" && stream.codec_type == "subtitle" {
            return Ok(codec == "copy" && stream.codec_name.starts_with("dvb_"));
        }
        let mut command = ffmpeg::command("ffmpeg");
        command.arg("-i").arg(ffmpeg::url(&clip.path));
        command.args(["-map", &format!("0:{}", stream.index), "-c", codec]);
        command.args(["-t", "0", "-f", self.muxer]);
        if self.is_quicktime() {
            command.args(["-movflags", "frag_keyframe"]);
        }
        Ok(ffmpeg::output(command.arg("pipe:1").stdout(Stdio::null()), &clip.path)?
            .status
            .success())
    }
}
