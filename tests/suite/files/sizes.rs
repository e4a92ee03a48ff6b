//! How small the lossless outputs are.

use std::io::Write;

use flate2::write::ZlibEncoder;
use image::RgbImage;
use texelflow::io::{self, FileFormat, Metadata, WriteOptions};
use texelflow::{Depth, Layout};

use super::data::as_data;
use super::made::{decode, encode, noise, pixels_of};

/// Lines of a few glyphs on white.
fn screenshot() -> RgbImage {
    let scatter =
        |number: u32| number.wrapping_mul(2_654_435_761).rotate_left(9).wrapping_mul(40_503) >> 16;
    RgbImage::from_fn(640, 360, |x, y| {
        let glyph = scatter(x / 8 + y / 16 * 100) % 30;
        let ink = scatter(glyph * 128 + x % 8 + y % 16 * 8) % 4 * 85;
        [if y % 16 < 10 { ink as u8 } else { 255 }; 3].into()
    })
}

#[test]
fn a_png_is_near_the_size_that_libvips_gives() {
    let photo = image::open(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/scene.jpg")).unwrap();
    for picture in [screenshot(), photo.crop_imm(0, 0, 640, 360).into_rgb8()] {
        // Its default: no filter, and zlib at level 6.
        let mut theirs = ZlibEncoder::new(Vec::new(), flate2::Compression::new(6));
        picture.chunks(640 * 3).for_each(|row| theirs.write_all(&[&[0], row].concat()).unwrap());
        let (ours, theirs) =
            (encode(&pixels_of(&picture), FileFormat::Png), theirs.finish().unwrap());
        assert!(ours.len() as f64 <= 1.3 * theirs.len() as f64, "{} {}", ours.len(), theirs.len());
    }
}

#[test]
fn more_compression_is_smaller_and_loses_nothing() {
    let picture = screenshot();
    for format in [FileFormat::Png, FileFormat::Tiff] {
        let lengths = [0, 1, 9].map(|level| {
            let options = WriteOptions::default().format(format).compression(level);
            let file = io::encode(&pixels_of(&picture), &Metadata::default(), &options).unwrap();
            assert!(image::load_from_memory(&file).unwrap().as_bytes() == picture.as_raw());
            assert!(decode(&file).bytes() == picture.as_raw());
            file.len()
        });
        assert!(lengths[0] > picture.len() && lengths.is_sorted_by(|a, b| a > b), "{lengths:?}");
    }
    let options = WriteOptions::default().format(FileFormat::Tiff).compression(6);
    for depth in [Depth::U16, Depth::I16, Depth::F32] {
        let data = noise(9, 7, Layout::Bands(5), depth);
        let file = io::encode(&data, &Metadata::default(), &options).unwrap();
        assert_eq!(as_data(&file).bytes(), data.bytes());
    }
}
