//! The answers that need no GPU.

use texelflow::io::{self, FileFormat, ReadOptions, WriteOptions};
use texelflow::{Depth, Layout, Size};

use crate::{all_in, differences, public, read};

#[test]
fn every_file_loads_and_survives_a_lossless_copy() {
    for name in ["png", "formats", "orientation", "photos", "truth"].into_iter().flat_map(all_in) {
        let (pixels, metadata) = read(&name);
        let floats = matches!(pixels.desc().depth(), Depth::F16 | Depth::F32);
        let format = if floats { FileFormat::Exr } else { FileFormat::Png };
        let file = io::encode(&pixels, &metadata, &WriteOptions::default().format(format)).unwrap();
        let (copy, kept) = io::decode(&file, &ReadOptions::default()).unwrap();
        assert!(copy.desc() == pixels.desc() && copy.bytes() == pixels.bytes(), "{name}");
        assert!(floats || kept.icc_profile() == metadata.icc_profile(), "{name}");
    }
}

#[test]
fn depth_and_channels_are_those_of_the_file() {
    for (name, layout, depth) in [
        ("png/basn0g16.png", Layout::Grey, Depth::U16),
        ("png/basi4a08.png", Layout::GreyAlpha, Depth::U8),
        ("png/basn3p04.png", Layout::Rgb, Depth::U8),
        ("formats/jpeg_cmyk.jpg", Layout::Rgb, Depth::U8),
        ("formats/jpeg_grey.jpg", Layout::Grey, Depth::U8),
        ("formats/pnm_grey16.pgm", Layout::Grey, Depth::U16),
        ("formats/tiff_grey_f32.tiff", Layout::Grey, Depth::F32),
        ("formats/tiff_palette.tiff", Layout::Rgb, Depth::U8),
        ("formats/tiff_rgb16.tiff", Layout::Rgb, Depth::U16),
        ("formats/webp_alpha.webp", Layout::Rgba, Depth::U8),
    ] {
        let desc = read(name).0.desc();
        assert_eq!((desc.layout(), desc.depth()), (layout, depth), "{name}");
    }
}

#[test]
fn every_orientation_comes_upright() {
    let cut = |code: u32| {
        let (pixels, _) = read(&format!("orientation/orientation_{code}.jpg"));
        assert_eq!(pixels.desc().size(), Size::new(50, 70));
        let grey =
            |pixel: &[u8]| pixel.iter().map(|&s| usize::from(s)).sum::<usize>() / pixel.len();
        pixels
            .bytes()
            .chunks(pixels.desc().pixel_bytes())
            .map(|p| grey(p) >= 128)
            .collect::<Vec<_>>()
    };
    (1..=8).for_each(|code| assert!(cut(code) == cut(0), "orientation {code}"));

    let [turned, plain] =
        ["hopper_orientation_6", "hopper"].map(|name| read(&format!("orientation/{name}.webp")).0);
    let total: usize = differences(&turned, &plain).map(usize::from).sum();
    assert!(total <= 3 * plain.bytes().len());
}

#[test]
fn profiles_are_those_that_another_decoder_finds() {
    use image::ImageDecoder;
    for name in ["formats/jpeg_icc_adobe_rgb.jpg", "formats/jpeg_icc_rgb_to_gbr.jpg"] {
        let mut theirs = image::ImageReader::open(public(name)).unwrap().into_decoder().unwrap();
        assert_eq!(read(name).1.icc_profile().unwrap(), theirs.icc_profile().unwrap().unwrap());
    }
}

#[test]
fn floats_keep_their_range() {
    let extreme = |name, pick: fn(f32, f32) -> f32| {
        read(name).0.to_samples::<f32>().unwrap().into_iter().reduce(pick).unwrap()
    };
    assert!((extreme("formats/exr_overexposed.exr", f32::max) - 3.44).abs() < 0.02);
    assert!((extreme("formats/hdr_overexposed.hdr", f32::max) - 3.44).abs() < 0.02);
    assert!((extreme("formats/tiff_rgb_f32.tiff", f32::min) + 0.25).abs() < 0.01);
}
