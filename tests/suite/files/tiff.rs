//! The ways in which scanners and editors lay out a TIFF, each built here byte by byte.

use texelflow::io::ReadOptions;
use texelflow::{Alpha, Depth, Layout, Pixels};

use super::made::{Tag, decode, most_apart, refusal, tiff};

/// One row of `width` pixels in one strip.
fn row(width: u16, photometric: u16, bits: &[u16], data: &[u8], more: &[Tag]) -> Pixels {
    let usual: [Tag; 7] = [
        (256, &[width]),
        (257, &[1]),
        (258, bits),
        (262, &[photometric]),
        (273, &[8]),
        (277, &[bits.len() as u16]),
        (279, &[data.len() as u16]),
    ];
    decode(&tiff(data, &[&[&usual, more].concat()]))
}

#[test]
fn few_bits_and_white_as_zero() {
    assert_eq!(row(3, 1, &[1], &[0b1010_0000], &[]).bytes(), [255, 0, 255]);
    assert_eq!(row(3, 0, &[1], &[0b1010_0000], &[]).bytes(), [0, 255, 0]);
    assert_eq!(row(3, 1, &[1], &[0b0000_0011], &[(266, &[2])]).bytes(), [255, 255, 0]);
    assert_eq!(row(3, 1, &[4], &[0x1F, 0x80], &[]).bytes(), [17, 255, 136]);
    assert_eq!(row(1, 0, &[16], &[0, 5], &[]).to_samples::<u16>().unwrap(), [65530]);
}

#[test]
fn fax_compressions() {
    // Two white pixels, three black and three white are 0111, 10 and 1000 in the tables of T.4.
    let runs = [0b0111_1010, 0];
    let group_3 = [0, 0b0001_0111, 0b1010_0000];
    let group_4 = [0b0010_1111, 0b0100_0000, 0b0000_0100, 0, 0b0100_0000];
    for (compression, data) in [(2, &runs[..]), (3, &group_3), (4, &group_4)] {
        let pixels = row(8, 0, &[1], data, &[(259, &[compression])]);
        assert_eq!(pixels.bytes(), [255, 255, 0, 0, 0, 255, 255, 255], "{compression}");
    }
}

#[test]
fn colour_models_become_rgb() {
    let palette: Tag = (320, &[0xFFFF, 0, 0x8000, 0, 0, 0x4040]);
    assert_eq!(row(2, 3, &[1], &[0b1000_0000], &[palette]).bytes(), [0, 0, 64, 255, 128, 0]);
    assert_eq!(row(1, 5, &[8; 4], &[255, 0, 51, 51], &[]).bytes(), [0, 204, 163]);
    let ycbcr = row(1, 6, &[8; 3], &[76, 85, 255], &[(530, &[1, 1])]);
    assert!(most_apart(ycbcr.bytes(), &[255, 0, 0]) <= 1);
    // Under D50, sRGB's 51, 102, 204 is L 44, a 11, b -59.
    let lab = row(1, 8, &[8; 3], &[112, 11, -59_i8 as u8], &[]);
    assert!(most_apart(lab.bytes(), &[51, 102, 204]) <= 2, "{:?}", lab.bytes());
}

#[test]
fn an_extra_sample_is_what_its_tag_says() {
    let with = |more: &[Tag]| row(1, 2, &[8; 4], &[1, 2, 3, 4], more);
    assert_eq!(with(&[(338, &[0])]).bytes(), [1, 2, 3]);
    assert_eq!(with(&[(338, &[1])]).desc().alpha(), Alpha::Premultiplied);
    assert_eq!(with(&[(338, &[2])]).desc().alpha(), Alpha::Straight);
    assert_eq!(with(&[]).desc().alpha(), Alpha::Straight);
}

#[test]
fn wide_and_signed_samples_become_floats() {
    let double = row(1, 1, &[64], &(-0.25_f64).to_be_bytes(), &[(339, &[3])]);
    assert_eq!((double.desc().layout(), double.desc().depth()), (Layout::Grey, Depth::F32));
    assert_eq!(double.to_samples::<f32>().unwrap(), [-0.25]);
    let signed = row(1, 1, &[16], &(-i16::MAX).to_be_bytes(), &[(339, &[2])]);
    assert_eq!(signed.to_samples::<f32>().unwrap(), [-1.0]);
}

#[test]
fn planes_of_tiles_that_overhang_the_image() {
    let tiles: Vec<u8> =
        (0..3).flat_map(|plane| (0..=255).map(move |at: u8| at / 4 + 64 * plane)).collect();
    let tags: &[Tag] = &[
        (256, &[1]),
        (257, &[2]),
        (258, &[8; 3]),
        (262, &[2]),
        (277, &[3]),
        (284, &[2]),
        (322, &[16]),
        (323, &[16]),
        (324, &[8, 264, 520]),
        (325, &[256; 3]),
    ];
    assert_eq!(decode(&tiff(&tiles, &[tags])).bytes(), [0, 64, 128, 4, 68, 132]);
}

#[test]
fn the_orientation_tag_is_applied() {
    let turned = row(2, 1, &[8], &[1, 2], &[(274, &[8])]);
    assert_eq!((turned.desc().size().height, turned.bytes()), (2, &[2, 1][..]));
}

#[test]
fn packed_samples_reach_full_scale() {
    let samples = |bits, data: &[u8]| row(2, 1, &[bits], data, &[]).to_samples::<u16>().unwrap();
    assert_eq!(samples(10, &[0xFF, 0xD5, 0x50, 0]), [65535, 21845]);
    assert_eq!(samples(12, &[0x55, 0x5F, 0xFF, 0]), [21845, 65535]);
    assert_eq!(samples(14, &[0x00, 0x07, 0xFF, 0xF0]), [4, 65535]);
}

#[test]
fn subsampled_colour_at_video_levels() {
    let (shared, levels): (Tag, Tag) =
        ((530, &[2, 1]), (532, &[16, 1, 235, 1, 128, 1, 240, 1, 128, 1, 240, 1]));
    // Black and white share no colour, and BT.601's red is 81, 90, 240, of which libtiff makes 253.
    let pixels = row(3, 6, &[8; 3], &[16, 235, 128, 128, 81, 0, 90, 240], &[shared, levels]);
    assert!(
        most_apart(pixels.bytes(), &[0, 0, 0, 255, 255, 255, 253, 0, 0]) <= 1,
        "{:?}",
        pixels.bytes()
    );
}

#[test]
fn zstandard_and_predictors() {
    // A frame of one raw block.
    let zstandard = |data: &[u8], bits, more: &[Tag]| {
        let length = data.len() as u8;
        let frame =
            [&[0x28, 0xB5, 0x2F, 0xFD, 0x20, length, length << 3 | 1, 0, 0], data, &[0]].concat();
        row(2, 1, &[bits], &frame, &[more, &[(259, &[50000])]].concat())
    };
    let differences = zstandard(&[1, 0, 0xFF, 0xFF], 16, &[(317, &[2])]);
    assert_eq!(differences.to_samples::<u16>().unwrap(), [256, 255]);
    let floats = zstandard(&[0x3F, 1, 0x40, 0x80, 0, 0, 0, 0], 32, &[(317, &[3]), (339, &[3])]);
    assert_eq!(floats.to_samples::<f32>().unwrap(), [1.0, 2.0]);
}

#[test]
fn a_page_without_a_colour_model_is_grey_and_a_refusal_names_the_compression() {
    let file = |compression| {
        let tags: [Tag; 5] =
            [(256, &[2]), (257, &[1]), (258, &[8]), (259, &[compression]), (273, &[8])];
        tiff(&[7, 9], &[&tags])
    };
    assert_eq!(decode(&file(1)).bytes(), [7, 9]);
    for (compression, name) in [(6, "by old-style JPEG"), (34925, "by LZMA")] {
        assert!(refusal(&file(compression), &ReadOptions::default()).contains(name));
    }
}
