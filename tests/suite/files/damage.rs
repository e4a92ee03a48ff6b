//! Damaged files give an error or a picture: never a panic, or an allocation beyond the limit.

use proptest::prelude::*;
use proptest::sample::Index;
use texelflow::io::{self, FileFormat, Metadata, ReadOptions, WriteOptions};
use texelflow::ops::Rotate;
use texelflow::{Depth, ImageDesc, Layout, Output, Pipeline, Size};

use super::descriptions::{described_jpeg, xmp};
use super::made::{Tag, encode, noise, npy, png_with, png_with_chunks, ramp, tiff};
use super::pages::{imagej_stack, tiff_with_a_thumbnail};
use crate::support::{gpu, largest_allocation, seeded};

const MAX_PIXELS: u64 = 1 << 12;
/// A tile may have a megapixel whatever the limit, of four samples of eight bytes.
const MOST_BYTES: usize = 32 << 20;

type Damage = Vec<(Index, u8)>;

/// A few bytes change, often to the values that sizes and counts trip over.
fn damage() -> impl Strategy<Value = Damage> {
    let byte = prop_oneof![any::<u8>(), 0..8_u8, b'0'..=b'9', Just(0xFF)];
    prop::collection::vec((any::<Index>(), byte), 1..5)
}

fn damaged(file: &[u8], damage: &Damage) -> Vec<u8> {
    let mut file = file.to_vec();
    damage.iter().for_each(|(at, byte)| *at.get_mut(&mut file) = *byte);
    file
}

fn read_and_write(file: &[u8]) {
    largest_allocation();
    let options = ReadOptions::default().max_pixels(MAX_PIXELS);
    for options in [options.clone().page(2), options.clone().data(true), options] {
        match io::decode(file, &options) {
            // That is what a panic becomes.
            Err(error) => assert!(!error.to_string().contains("gave up")),
            Ok((pixels, metadata)) => {
                let options = WriteOptions::default().format(FileFormat::Tiff);
                io::encode(&pixels, &metadata, &options).unwrap();
                let turned = options.after(&Pipeline::new().then(Rotate::default()), None);
                io::encode(&pixels, &metadata, &turned).unwrap();
            }
        }
    }
    assert!(largest_allocation() <= MOST_BYTES);
}

#[test]
fn tiff_directories_and_arrays() {
    let page = |tags: &[Tag]| {
        let data: Vec<u8> = (0..64).collect();
        tiff(&data, &[&[tags, &[(256, &[3]), (257, &[2])]].concat()])
    };
    let deflate = WriteOptions::default().format(FileFormat::Tiff).compression(1);
    let files = [
        tiff_with_a_thumbnail(),
        imagej_stack(),
        encode(&noise(2, 2, Layout::Bands(5), Depth::I16), FileFormat::Tiff),
        io::encode(&noise(2, 2, Layout::Rgba, Depth::U16), &Metadata::default(), &deflate).unwrap(),
        page(&[
            (258, &[8; 3]),
            (259, &[1]),
            (262, &[6]),
            (273, &[8]),
            (277, &[3]),
            (278, &[2]),
            (530, &[2, 2]),
        ]),
        page(&[
            (258, &[12]),
            (277, &[2]),
            (284, &[2]),
            (322, &[4]),
            (323, &[2]),
            (324, &[8, 20]),
            (339, &[1]),
        ]),
        page(&[
            (258, &[1]),
            (259, &[32773]),
            (262, &[3]),
            (273, &[8]),
            (279, &[9]),
            (320, &[9; 6]),
        ]),
        page(&[(258, &[32]), (259, &[5]), (273, &[8]), (279, &[64]), (317, &[3]), (339, &[3])]),
        page(&[(259, &[4]), (273, &[8]), (274, &[6]), (279, &[64]), (34735, &[1, 1, 0, 0])]),
        npy("<f8", false, "2, 2, 1, 3", &[0; 96]),
        npy(">i2", true, "3, 2, 5", &[0; 60]),
    ];
    proptest!(seeded(1500), |(damage in damage())| {
        files.iter().for_each(|file| read_and_write(&damaged(file, &damage)));
    });
}

#[test]
fn exif_xmp_and_iptc() {
    let gps = [0, 1, 0, 2, 0, 3, 0, 0, 0, 2, 1, 2, 3, 4, 0, 0, 0, 0];
    let main: &[Tag] = &[(274, &[6]), (282, &[3, 1]), (283, &[5, 1]), (34665, &[8]), (34853, &[8])];
    let exif = tiff(&gps, &[main, &[(513, &[8]), (514, &[4])]]);
    let packet = xmp(
        "t:Orientation='6'",
        "<a:Thumbnails>\u{e9}</a:Thumbnails><t:Orientation>3</t:Orientation>",
    );
    let jpeg = described_jpeg();
    let start = jpeg.windows(9).position(|it| it == b"Photoshop").unwrap();
    proptest!(seeded(500), |(damage in damage())| {
        read_and_write(&png_with(ramp(3, 2), &[], &damaged(&exif, &damage)));
        let text = [b"XML:com.adobe.xmp\0", &damaged(packet.as_bytes(), &damage)[..]].concat();
        read_and_write(&png_with_chunks(&[(b"tEXt", &text)]));
        let resources = damaged(&jpeg[start..][..70], &damage);
        read_and_write(&[&jpeg[..start], &resources, &jpeg[start + 70..]].concat());
    });
}

#[test]
fn cube_files() {
    let (gpu, folder) = (gpu(), tempfile::tempdir().unwrap());
    let path = folder.path().join("look.cube");
    let text =
        format!("LUT_1D_SIZE 2    \nLUT_3D_SIZE 2  \nDOMAIN_MAX 1 1 1\n{}", "0 .5 1\n".repeat(10));
    let desc = ImageDesc::new(Size::new(2, 2), Layout::Rgb, Depth::U8);
    proptest!(seeded(300), |(damage in damage())| {
        std::fs::write(&path, damaged(text.as_bytes(), &damage)).unwrap();
        largest_allocation();
        let pipeline = Pipeline::new().then(texelflow::ops::Lut::new(&path));
        if let Err(error) = gpu.explain(&pipeline, &[("in", desc)], Output::default()) {
            assert!(error.to_string().contains("look.cube"), "{error}");
        }
        assert!(largest_allocation() <= 1 << 20);
    });
}
