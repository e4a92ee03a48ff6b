//! Pixels and files for the tests, made without the code under test.

use std::io::Cursor;

use image::{DynamicImage, ImageEncoder, ImageFormat, RgbImage};
use texelflow::io::{self, FileFormat, Metadata, ReadOptions, WriteOptions};
use texelflow::{Depth, ImageDesc, Layout, Pixels, Size};

/// Pixels whose neighbouring samples differ. Floats stay within 0..1.
pub fn noise(width: u32, height: u32, layout: Layout, depth: Depth) -> Pixels {
    let desc = ImageDesc::new(Size::new(width, height), layout, depth);
    let sample = |index: u32| {
        let random = (index.wrapping_mul(2_654_435_761) >> 16) as u16;
        match depth {
            Depth::F32 => (f32::from(random) / 65535.0).to_ne_bytes().to_vec(),
            Depth::F16 => (random % 0x3C00).to_ne_bytes().to_vec(),
            _ => random.to_ne_bytes()[..depth.bytes()].to_vec(),
        }
    };
    let count = width * height * layout.channels() as u32;
    Pixels::new((1..=count).flat_map(sample).collect(), desc).unwrap()
}

/// A smooth picture, which lossy formats keep well.
pub fn ramp(width: u32, height: u32) -> RgbImage {
    let level = |at: u32, of: u32| (at * 255 / of) as u8;
    RgbImage::from_fn(width, height, |x, y| [level(x, width), level(y, height), 90].into())
}

pub fn pixels_of(image: &RgbImage) -> Pixels<&[u8]> {
    Pixels::from_samples(image, Size::new(image.width(), image.height()), Layout::Rgb).unwrap()
}

pub fn file_of(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// A PNG with a profile and EXIF data, each unless it is empty.
pub fn png_with(image: impl Into<DynamicImage>, icc: &[u8], exif: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = image::codecs::png::PngEncoder::new(&mut file);
    encoder.set_icc_profile(icc.to_vec()).unwrap();
    encoder.set_exif_metadata(exif.to_vec()).unwrap();
    image.into().write_with_encoder(encoder).unwrap();
    file
}

pub fn encode<B: AsRef<[u8]>>(pixels: &Pixels<B>, format: FileFormat) -> Vec<u8> {
    io::encode(pixels, &Metadata::default(), &WriteOptions::default().format(format)).unwrap()
}

pub fn decode(file: &[u8]) -> Pixels {
    io::decode(file, &ReadOptions::default()).unwrap().0
}

pub fn refusal(file: &[u8], options: &ReadOptions) -> String {
    io::decode(file, options).unwrap_err().to_string()
}

pub fn most_apart(ours: &[u8], theirs: &[u8]) -> u8 {
    assert_eq!(ours.len(), theirs.len());
    ours.iter().zip(theirs).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}

/// A tag and its 16-bit values.
pub type Tag<'a> = (u16, &'a [u16]);

/// A big-endian TIFF: `data` at offset 8, then a chain of directories.
pub fn tiff(data: &[u8], directories: &[&[Tag]]) -> Vec<u8> {
    let mut file = [b"MM\0*", &(8 + data.len() as u32).to_be_bytes(), data].concat();
    for (index, tags) in directories.iter().enumerate() {
        let mut tags = tags.to_vec();
        tags.sort();
        let (spill_at, mut spill) = (file.len() + 6 + 12 * tags.len(), Vec::new());
        file.extend((tags.len() as u16).to_be_bytes());
        for (tag, values) in tags {
            let mut bytes: Vec<u8> = values.iter().flat_map(|value| value.to_be_bytes()).collect();
            if bytes.len() > 4 {
                let at = (spill_at + spill.len()) as u32;
                spill.append(&mut bytes);
                bytes.extend(at.to_be_bytes());
            }
            bytes.resize(4, 0);
            file.extend([tag, 3, 0, values.len() as u16].iter().flat_map(|n| n.to_be_bytes()));
            file.extend(bytes);
        }
        let next = if index + 1 < directories.len() { spill_at + spill.len() } else { 0 };
        file.extend((next as u32).to_be_bytes());
        file.extend(spill);
    }
    file
}

/// An array as `numpy.save` writes it.
pub fn npy(kind: &str, fortran: bool, shape: &str, data: &[u8]) -> Vec<u8> {
    let order = if fortran { "True" } else { "False" };
    let text = format!("{{'descr': '{kind}', 'fortran_order': {order}, 'shape': ({shape}), }}");
    [b"\x93NUMPY\x01\0\x76\0", format!("{text:117}\n").as_bytes(), data].concat()
}

pub fn contains(file: &[u8], part: impl AsRef<[u8]>) -> bool {
    file.windows(part.as_ref().len()).any(|window| window == part.as_ref())
}

/// Puts a segment at the start of a JPEG.
pub fn with_segment(jpeg: &[u8], marker: u8, parts: &[&[u8]]) -> Vec<u8> {
    let content = parts.concat();
    let length = (content.len() as u16 + 2).to_be_bytes();
    [&jpeg[..2], &[0xFF, marker], &length, &content, &jpeg[2..]].concat()
}

/// A grey PNG, 3 by 2 and counting from 0, with further chunks.
pub fn png_with_chunks(chunks: &[(&[u8; 4], &[u8])]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut writer = png::Encoder::new(&mut file, 3, 2).write_header().unwrap();
    for (name, content) in chunks {
        writer.write_chunk(png::chunk::ChunkType(**name), content).unwrap();
    }
    writer.write_image_data(&[0, 1, 2, 3, 4, 128]).unwrap();
    writer.finish().unwrap();
    file
}

/// A TIFF whose one directory has a description as well.
pub fn described_tiff(data: &[u8], tags: &[Tag], description: &str) -> Vec<u8> {
    let padded = format!("{description}\0\0");
    let words: Vec<u16> =
        padded.as_bytes().as_chunks().0.iter().map(|&it| u16::from_be_bytes(it)).collect();
    let mut file = tiff(data, &[&[tags, &[(270, &words)]].concat()]);
    let entry = file.windows(4).rposition(|entry| entry == [1, 14, 0, 3]).unwrap();
    file[entry + 3] = 2;
    file[entry + 4..][..4].copy_from_slice(&(2 * words.len() as u32).to_be_bytes());
    file
}
