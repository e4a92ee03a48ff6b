//! Orientation, profiles and EXIF data.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, GrayImage, ImageDecoder, ImageReader, RgbImage};
use moxcms::ColorProfile;
use texelflow::io::{self, FileFormat, Metadata, ReadOptions, WriteOptions};
use texelflow::{Depth, Layout, Pixels};

use super::made::{contains, decode, most_apart, noise, png_with, ramp, tiff};

const WITH_METADATA: [FileFormat; 4] =
    [FileFormat::Jpeg, FileFormat::Png, FileFormat::Tiff, FileFormat::WebP];

pub fn read(file: &[u8]) -> (Pixels, Metadata) {
    io::decode(file, &ReadOptions::default()).unwrap()
}

pub fn write((pixels, metadata): &(Pixels, Metadata), format: FileFormat) -> Vec<u8> {
    io::encode(pixels, metadata, &WriteOptions::default().format(format)).unwrap()
}

fn their_decoder(file: &[u8]) -> impl ImageDecoder {
    ImageReader::new(Cursor::new(file)).with_guessed_format().unwrap().into_decoder().unwrap()
}

#[test]
fn every_orientation_comes_upright_and_is_not_turned_twice() {
    let stored = noise(70, 131, Layout::Rgb, Depth::U8).into_bytes();
    let stored = DynamicImage::from(RgbImage::from_raw(70, 131, stored).unwrap());
    for code in 1..=8 {
        let mut upright = stored.clone();
        upright.apply_orientation(Orientation::from_exif(code).unwrap());
        let photo = read(&png_with(stored.clone(), &[], &tiff(&[], &[&[(274, &[code.into()])]])));
        assert_eq!(photo.0.desc().size().width, upright.width(), "{code}");
        assert!(photo.0.bytes() == upright.as_bytes(), "{code}");
        for format in WITH_METADATA {
            let orientation = their_decoder(&write(&photo, format)).orientation().unwrap();
            assert_eq!(orientation, Orientation::NoTransforms, "{code} {format}");
        }
    }
}

#[test]
fn a_location_is_kept_through_every_format_unless_it_is_stripped() {
    // The same in either byte order.
    const LATITUDE: [u8; 4] = [0xAB, 0xAB, 0xCD, 0xCD];
    let gps = [&[0, 1, 0, 2, 0, 3, 0, 0, 0, 2][..], &LATITUDE, &[0; 4]].concat();
    let photo = read(&png_with(ramp(8, 8), &[], &tiff(&gps, &[&[(34853, &[8])]])));
    for format in WITH_METADATA {
        let again = read(&write(&photo, format));
        assert!(contains(again.1.exif().unwrap(), LATITUDE), "{format}");
        let options = WriteOptions::default().format(format).strip(true);
        let stripped = io::encode(&photo.0, &photo.1, &options).unwrap();
        assert!(!contains(&stripped, LATITUDE), "{format}");
    }
}

#[test]
fn exif_data_loses_its_thumbnail_and_states_the_new_size() {
    let secret = b"the face before it was hidden.";
    let main: &[(u16, &[u16])] = &[(256, &[8]), (257, &[8])];
    let exif = tiff(secret, &[main, &[(513, &[8]), (514, &[secret.len() as u16])]]);
    let (_, metadata) = read(&png_with(ramp(8, 8), &[], &exif));
    let file = write(&(noise(5, 3, Layout::Rgb, Depth::U8), metadata), FileFormat::Jpeg);
    let written = their_decoder(&file).exif_metadata().unwrap().unwrap();
    assert!(written.starts_with(&tiff(&[0; 30], &[&[(256, &[5]), (257, &[3])]])));
}

#[test]
fn damaged_exif_data_does_not_cost_the_picture() {
    let exif = tiff(&[], &[&[(274, &[1]), (34665, &[8]), (34853, &[999])]]);
    for length in 1..=exif.len() {
        let photo = read(&png_with(ramp(4, 3), &[], &exif[..length]));
        assert_eq!(decode(&write(&photo, FileFormat::Tiff)).bytes(), ramp(4, 3).as_raw());
    }
}

#[test]
fn a_scan_keeps_its_resolution() {
    let (mut file, dots) =
        (Vec::new(), png::PixelDimensions { xppu: 11_811, yppu: 5906, unit: png::Unit::Meter });
    let mut encoder = png::Encoder::new(&mut file, 1, 1);
    encoder.set_pixel_dims(Some(dots));
    encoder.write_header().unwrap().write_image_data(&[0]).unwrap();
    let jpeg = write(&read(&write(&read(&file), FileFormat::Tiff)), FileFormat::Jpeg);
    // In JFIF: per inch, 300 across and 150 down.
    assert_eq!(jpeg[13..18], [1, 1, 44, 0, 150]);
    let options = WriteOptions::default().strip(true);
    let (pixels, metadata) = read(&jpeg);
    assert!(contains(
        &io::encode(&pixels, &metadata, &options).unwrap(),
        b"pHYs\0\0\x2E\x23\0\0\x17\x12\x01"
    ));
}

#[test]
fn a_profile_is_kept_only_while_it_fits() {
    let icc = ColorProfile::new_adobe_rgb().encode().unwrap();
    let photo = read(&png_with(ramp(8, 8), &icc, &[]));
    let grey = (noise(8, 8, Layout::Grey, Depth::U8), photo.1.clone());
    for format in WITH_METADATA {
        let file = write(&photo, format);
        assert_eq!(read(&file).1.icc_profile(), Some(&icc[..]), "{format}");
        assert!(format == FileFormat::Png || contains(&file, &icc), "{format}");
    }
    for format in [FileFormat::Jpeg, FileFormat::Png] {
        assert_eq!(
            their_decoder(&write(&photo, format)).icc_profile().unwrap().as_ref(),
            Some(&icc)
        );
        assert_eq!(their_decoder(&write(&grey, format)).icc_profile().unwrap(), None);
    }
}

#[test]
fn a_lossy_webp_keeps_alpha_and_metadata() {
    let (icc, exif) =
        (ColorProfile::new_display_p3().encode().unwrap(), tiff(&[], &[&[(274, &[1])]]));
    let (_, metadata) = read(&png_with(ramp(8, 8), &icc, &exif));
    let options = WriteOptions::default().format(FileFormat::WebP).quality(80);
    for layout in [Layout::Rgb, Layout::Rgba] {
        let pixels = noise(9, 7, layout, Depth::U8);
        let (back, kept) = read(&io::encode(&pixels, &metadata, &options).unwrap());
        assert_eq!((back.desc(), &kept), (pixels.desc(), &metadata));
    }
}

#[test]
fn to_srgb_converts_by_the_profile_and_drops_it() {
    let convert = |image: DynamicImage, profile: ColorProfile| {
        let file = png_with(image, &profile.encode().unwrap(), &[]);
        let (pixels, metadata) = io::decode(&file, &ReadOptions::default().to_srgb(true)).unwrap();
        assert_eq!(metadata.icc_profile(), None);
        pixels
    };
    // sRGB's red is 219, 0, 0 in Adobe RGB, and half of linear light is 188.
    let red = DynamicImage::from(RgbImage::from_pixel(1, 1, [219, 0, 0].into()));
    let grey = DynamicImage::from(GrayImage::from_pixel(1, 1, [128].into()));
    let linear = || ColorProfile::new_gray_with_gamma(1.0);
    let from_adobe = convert(red.to_rgba8().into(), ColorProfile::new_adobe_rgb());
    assert!(most_apart(from_adobe.bytes(), &[255, 0, 0, 255]) <= 1);
    assert!(most_apart(convert(grey.clone(), linear()).bytes(), &[188]) <= 1);
    let deep = convert(grey.to_luma_alpha16().into(), linear()).to_samples::<u16>().unwrap();
    assert!(deep[0].abs_diff(48_277) < 16 && deep[1] == u16::MAX, "{deep:?}");
}
