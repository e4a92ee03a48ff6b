//! One of ffmpeg's video encoders: what it takes, and how it is told a quality.

use std::path::Path;

use texelflow::{Error, Result, Size, YuvLayout, YuvMatrix};

use super::ffmpeg;
use super::pixel_format::{PixelFormat, Samples};

/// It gives x264 a CRF of 20.
const USUAL_QUALITY: u8 = 85;

/// How some encoders are told a quality.
struct Scale {
    encoders: &'static [&'static str],
    option: &'static str,
    best: f64,
    worst: f64,
    /// What quality 100 is instead, if they can lose nothing.
    lossless: &'static [&'static str],
}

const fn scale(
    encoders: &'static [&'static str],
    option: &'static str,
    best: f64,
    worst: f64,
) -> Scale {
    Scale { encoders, option, best, worst, lossless: &[] }
}

const SCALES: [Scale; 6] = [
    Scale { lossless: &["-qp:v:0", "0"], ..scale(&["libx264", "libx264rgb"], "-crf", 0.0, 51.0) },
    // Its lossless mode is among the options that `Encoder` joins.
    scale(&["libx265"], "-crf", 0.0, 51.0),
    Scale { lossless: &["-lossless", "1"], ..scale(&["libvpx-vp9"], "-crf", 0.0, 63.0) },
    scale(&["libaom-av1", "libsvtav1"], "-crf", 1.0, 63.0),
    scale(&["h264_nvenc", "hevc_nvenc", "av1_nvenc"], "-cq", 1.0, 51.0),
    scale(&["mpeg4", "mpeg2video", "mjpeg"], "-q:v:0", 1.0, 9.0),
];

pub struct Codec {
    pub name: String,
    /// Empty if it takes any.
    pixel_formats: Vec<String>,
}

impl Codec {
    /// By the name of an encoder, such as `libx264`, or of a format, such as `h264`.
    pub fn find(name: &str, output: &Path) -> Result<Self> {
        let mut command = ffmpeg::command("ffmpeg");
        let help = ffmpeg::output(command.args(["-h", &format!("encoder={name}")]), output)?;
        let help = String::from_utf8_lossy(&help.stdout);
        let words_after = |start: &str| {
            let line = help.lines().find_map(|line| line.trim().strip_prefix(start));
            line.unwrap_or_default().split_whitespace().map(str::to_owned)
        };
        let name = words_after("Encoder ").next().ok_or_else(|| {
            let advice = "give --codec one that `ffmpeg -encoders` lists";
            Error::file(
                output,
                format_args!("ffmpeg has no encoder `{}`; {advice}", name.escape_debug()),
            )
        })?;
        Ok(Self { name, pixel_formats: words_after("Supported pixel formats:").collect() })
    }

    fn takes(&self, families: &[&str]) -> bool {
        let is_wanted = |format: &String| families.iter().any(|family| format.contains(family));
        self.pixel_formats.is_empty() || self.pixel_formats.iter().any(is_wanted)
    }

    /// The frames to give it for a source like this. Between YUV and RGB, the GPU converts.
    /// With `prefers_yuv`, even RGB that it could keep becomes what every player shows.
    pub fn format_for(&self, source: PixelFormat, bits: u32, prefers_yuv: bool) -> PixelFormat {
        let keeps_rgb = !prefers_yuv && self.takes(&["rgb", "bgr", "gbr"]);
        match source.samples {
            Samples::Yuv(layout, _) if self.takes(&["yuv"]) => {
                PixelFormat { samples: Samples::Yuv(layout, bits), ..source }
            }
            Samples::Plain(layout, ..) if keeps_rgb => {
                Samples::rgb(layout.has_alpha(), bits).into()
            }
            _ if self.takes(&["yuv"]) => PixelFormat {
                samples: Samples::Yuv(YuvLayout::I420, bits.min(10)),
                matrix: Some(YuvMatrix::Bt709),
                is_full_range: Some(false),
            },
            _ => Samples::rgb(false, bits).into(),
        }
    }

    /// H.264 and HEVC have no half chroma samples, so an odd side needs chroma at full size.
    pub fn fitted(&self, format: PixelFormat, size: Size) -> Option<PixelFormat> {
        let Samples::Yuv(layout, bits) = format.samples else { return None };
        let is_odd = match layout {
            YuvLayout::I420 => (size.width | size.height) % 2 == 1,
            _ => layout == YuvLayout::I422 && size.width % 2 == 1,
        };
        let minds = ["264", "265", "hevc"].iter().any(|family| self.name.contains(family));
        (is_odd && minds)
            .then_some(PixelFormat { samples: Samples::Yuv(YuvLayout::I444, bits), ..format })
    }

    pub fn quality_options(&self, asked: Option<u8>) -> Vec<String> {
        let Some(scale) = SCALES.iter().find(|scale| scale.encoders.contains(&&*self.name)) else {
            asked.inspect(|_| log::warn!("--quality has no effect on {}", self.name));
            return Vec::new();
        };
        let quality = asked.unwrap_or(USUAL_QUALITY);
        if quality == 100 && !scale.lossless.is_empty() {
            return scale.lossless.iter().map(|&word| word.to_owned()).collect();
        }
        // As in JPEG, the useful settings lie in the top third.
        let loss = (f64::from(100 - quality) / 99.0).sqrt();
        let level = (scale.best + loss * (scale.worst - scale.best)).round();
        vec![scale.option.to_owned(), level.to_string()]
    }
}
