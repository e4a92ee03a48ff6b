//! AVIF through libheif. `tests/python/test_files.py` compares it with another library.

use moxcms::ColorProfile;
use texelflow::io::{FileFormat, ReadOptions};
use texelflow::{Depth, Layout, Pixels, Size};

use super::made::{
    contains, decode, encode, most_apart, png_with, png_with_chunks, ramp, refusal, tiff,
};
use super::metadata::{read, write};

#[test]
fn an_avif_keeps_its_size_alpha_and_colour_space() {
    let icc = ColorProfile::new_display_p3().encode().unwrap();
    let mut picture = image::DynamicImage::from(ramp(67, 45)).into_rgba8();
    picture.pixels_mut().for_each(|pixel| pixel[3] = 255 - pixel[1] / 2);
    let photo = read(&png_with(picture, &icc, &tiff(&[], &[&[(274, &[6])]])));
    let (pixels, metadata) = read(&write(&photo, FileFormat::Avif));
    assert_eq!((pixels.desc(), &metadata), (photo.0.desc(), &photo.1));
    assert!(most_apart(pixels.bytes(), photo.0.bytes()) <= 12);

    let codes = [9, 16, 0, 1];
    let avif = write(&read(&png_with_chunks(&[(b"cICP", &codes)])), FileFormat::Avif);
    assert!(contains(&write(&read(&avif), FileFormat::Png), [*b"cICP", codes].concat()));
    assert_eq!(refusal(&avif[..avif.len() - 9], &ReadOptions::default()), "the file is truncated");
}

#[test]
fn a_deep_avif_is_finer_than_eight_bits() {
    let grey = Pixels::from_samples(&[30_200_u16; 256], Size::new(16, 16), Layout::Grey).unwrap();
    let back = decode(&encode(&grey, FileFormat::Avif));
    assert_eq!(back.desc().depth(), Depth::U16);
    assert!(back.to_samples::<u16>().unwrap().iter().all(|sample| sample.abs_diff(30_200) <= 40));
}
