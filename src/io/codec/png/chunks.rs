//! The chunks of a PNG that hold its metadata.

use std::borrow::Cow;
use std::io;

use png::chunk::{self, ChunkType};
use png::text_metadata::{ITXtChunk, TEXtChunk, ZTXtChunk};
use png::{Info, PixelDimensions, Unit};

use crate::io::input_file::InputFile;
use crate::io::metadata::resolution::{INCHES_IN_METRE, dots_per_inch};
use crate::io::metadata::{ColourTags, Metadata, iptc};

const XMP: &str = "XML:com.adobe.xmp";
/// ImageMagick's way to put any block in a text chunk, which others follow: its name, its length
/// and hexadecimal digits.
const RAW_PROFILE: &str = "Raw profile type ";

pub(super) fn metadata(info: &Info) -> Metadata {
    let mut metadata = Metadata::default();
    metadata.icc = info.icc_profile.as_deref().map(Vec::from);
    metadata.exif = info.exif_metadata.as_deref().map(Vec::from);
    metadata.dots_per_inch = (info.pixel_dims.filter(|dots| dots.unit == Unit::Meter))
        .and_then(|dots| dots_per_inch([dots.xppu, dots.yppu], INCHES_IN_METRE));
    metadata.colour_tags = ColourTags {
        gamma: info.gama_chunk.map(|gamma| gamma.into_scaled()),
        chromaticities: info.chrm_chunk.map(|all| {
            let points = [all.white, all.red, all.green, all.blue].map(<[_; 2]>::from);
            std::array::from_fn(|index| points.as_flattened()[index].into_scaled())
        }),
        srgb_intent: info.srgb.map(|intent| intent as u8),
        cicp: info.coding_independent_code_points.map(|codes| {
            let range = codes.is_video_full_range_image.into();
            [codes.color_primaries, codes.transfer_function, codes.matrix_coefficients, range]
        }),
    };
    for (keyword, text) in texts(info) {
        let Some(text) = text else {
            metadata.lose("damaged or overlong text");
            continue;
        };
        let profile = keyword.strip_prefix(RAW_PROFILE).map(str::to_lowercase);
        match (profile.as_deref(), profile.as_ref().and_then(|_| from_raw_profile(&text))) {
            (None, _) if keyword == XMP => metadata.set_xmp(text.as_bytes()),
            (None, _) => metadata.add_text(keyword, &text),
            (Some("xmp"), Some(packet)) => metadata.set_xmp(&packet),
            (Some("exif" | "app1"), Some(exif)) => metadata.exif = metadata.exif.or(Some(exif)),
            (Some("iptc" | "8bim"), Some(block)) => metadata.set_iptc(&block),
            (Some("icc" | "icm"), Some(icc)) => metadata.icc = metadata.icc.or(Some(icc)),
            _ => metadata.lose("data embedded in text"),
        }
    }
    metadata
}

/// They all come before the pixels. The crate passes over most of them without a word.
pub(super) fn note_those_never_kept(
    png: &mut InputFile,
    metadata: &mut Metadata,
) -> io::Result<()> {
    const SIGNATURE_BYTES: u64 = 8;
    const FRAMING_BYTES: u64 = 12;
    let mut at = SIGNATURE_BYTES;
    loop {
        let header = png.read_at(at, 8)?;
        let (length, name) = header.split_at(4);
        match name {
            b"IDAT" => return Ok(()),
            b"mDCV" | b"cLLI" => metadata.lose("light levels of high dynamic range"),
            b"sCAL" => metadata.lose("size of a pixel in the scene"),
            b"pCAL" => metadata.lose("calibration of values"),
            b"oFFs" => metadata.lose("offset on a page"),
            b"caBX" => metadata.lose("content credentials"),
            _ => {}
        }
        at += FRAMING_BYTES + u64::from(u32::from_be_bytes(bytemuck::pod_read_unaligned(length)));
    }
}

/// Each keyword, with its text if that can be had within a limit for them all.
fn texts<'a>(info: &'a Info) -> impl Iterator<Item = (&'a str, Option<String>)> {
    const MOST_BYTES: usize = 1 << 24;
    let limit = MOST_BYTES / (info.compressed_latin1_text.len() + info.utf8_text.len()).max(1);
    let plain =
        info.uncompressed_latin1_text.iter().map(|it| (&*it.keyword, Some(it.text.clone())));
    let compressed = info.compressed_latin1_text.iter().map(move |chunk| {
        let mut text = chunk.clone();
        (
            &*chunk.keyword,
            text.decompress_text_with_limit(limit).and_then(|()| text.get_text()).ok(),
        )
    });
    let unicode = info.utf8_text.iter().map(move |chunk| {
        let mut text = chunk.clone();
        (
            &*chunk.keyword,
            text.decompress_text_with_limit(limit).and_then(|()| text.get_text()).ok(),
        )
    });
    plain.chain(compressed).chain(unicode)
}

fn from_raw_profile(text: &str) -> Option<Vec<u8>> {
    let digits: String =
        text.trim_start().lines().skip(2).flat_map(str::split_whitespace).collect();
    hex::decode(digits).ok()
}

/// Puts into `info` what the encoder writes itself, and gives the other chunks.
pub(super) fn describe<'a>(
    info: &mut Info<'a>,
    metadata: &'a Metadata,
) -> Vec<(ChunkType, Vec<u8>)> {
    info.icc_profile = metadata.icc_profile().map(Cow::Borrowed);
    info.exif_metadata = metadata.exif().map(Cow::Borrowed);
    info.pixel_dims = metadata.dots_per_inch.map(|dots| {
        let [xppu, yppu] = dots.map(|dots| (f64::from(dots) * INCHES_IN_METRE).round() as u32);
        PixelDimensions { xppu, yppu, unit: Unit::Meter }
    });
    info.utf8_text.extend(metadata.xmp().map(|packet| ITXtChunk::new(XMP, packet)));
    for (keyword, text) in metadata.text() {
        match text.is_ascii() {
            true => info.uncompressed_latin1_text.push(TEXtChunk::new(keyword, text)),
            false => info.utf8_text.push(ITXtChunk::new(keyword, text)),
        }
    }
    if let Some(block) = metadata.iptc().map(iptc::as_resource) {
        let lines: Vec<String> = block.chunks(36).map(hex::encode).collect();
        let text = format!("\niptc\n{:8}\n{}\n", block.len(), lines.join("\n"));
        info.compressed_latin1_text.push(ZTXtChunk::new(format!("{RAW_PROFILE}iptc"), text));
    }
    let ColourTags { gamma, chromaticities, srgb_intent, cicp } = metadata.colour_tags;
    let chunks = [
        cicp.map(|codes| (chunk::cICP, codes.into())),
        srgb_intent.filter(|_| metadata.icc.is_none()).map(|intent| (chunk::sRGB, vec![intent])),
        gamma.map(|gamma| (chunk::gAMA, gamma.to_be_bytes().into())),
        chromaticities.map(|points| (chunk::cHRM, points.map(u32::to_be_bytes).concat())),
    ];
    chunks.into_iter().flatten().collect()
}
