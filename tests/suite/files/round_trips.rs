//! What is written is what another decoder, and ours, read back.

use texelflow::io::{self, FileFormat, Metadata, WriteOptions};
use texelflow::{Alpha, Depth, ImageDesc, Layout, Origin, Pixels, Size};

use super::made::{decode, encode, most_apart, noise, pixels_of, ramp};

const EVERY_LAYOUT: &[Layout] = &[Layout::Grey, Layout::GreyAlpha, Layout::Rgb, Layout::Rgba];

#[test]
fn lossless_formats_keep_channels_depth_and_every_sample() {
    use {Depth::*, FileFormat::*, Layout::*};
    let holds: [(FileFormat, &[Layout], &[Depth]); 6] = [
        (Png, EVERY_LAYOUT, &[U8, U16]),
        (Tiff, EVERY_LAYOUT, &[U8, U16, F32]),
        (Exr, EVERY_LAYOUT, &[F16, F32]),
        (Pnm, &[Grey, Rgb], &[U8, U16]),
        (Bmp, &[Grey, Rgb, Rgba], &[U8]),
        (WebP, &[Rgb, Rgba], &[U8]),
    ];
    for (format, layouts, depths) in holds {
        let alpha = if format == Exr { Alpha::Premultiplied } else { Alpha::Straight };
        for (&layout, &depth) in layouts.iter().flat_map(|l| depths.iter().map(move |d| (l, d))) {
            for (width, height) in [(1, 1), (3, 3), (5, 3), (31, 47)] {
                let pixels = noise(width, height, layout, depth).with_alpha(alpha);
                let back = decode(&encode(&pixels, format));
                assert_eq!(
                    (back.desc(), back.bytes()),
                    (pixels.desc(), pixels.bytes()),
                    "{format}"
                );
            }
        }
    }
}

#[test]
fn another_decoder_reads_files_of_several_bands() {
    use {Depth::*, FileFormat::*};
    for (format, depth) in [(Png, U16), (Tiff, U16), (Tiff, F32), (Ppm, U16), (Bmp, U8)] {
        let pixels = noise(1001, 280, Layout::Rgb, depth);
        let theirs = image::load_from_memory(&encode(&pixels, format)).unwrap();
        assert!(theirs.as_bytes() == pixels.bytes(), "{format} {depth:?}");
    }
}

#[test]
fn a_jpeg_joined_from_bands_is_one_picture() {
    // Ten bands, so that the eight restart markers come round again.
    let picture = ramp(16_390, 150);
    for quality in [90, 95] {
        let options = WriteOptions::default().format(FileFormat::Jpeg).quality(quality);
        let file = io::encode(&pixels_of(&picture), &Metadata::default(), &options).unwrap();
        let theirs = image::ImageReader::new(std::io::Cursor::new(&file)).with_guessed_format();
        assert!(most_apart(theirs.unwrap().decode().unwrap().as_bytes(), &picture) <= 5);
    }
}

#[test]
fn lossy_formats_come_close_and_follow_the_quality() {
    let (picture, busy) = (ramp(67, 45), noise(67, 45, Layout::Rgb, Depth::U8));
    for format in [FileFormat::Jpeg, FileFormat::WebP] {
        let at = |quality| WriteOptions::default().format(format).quality(quality);
        let file = io::encode(&pixels_of(&picture), &Metadata::default(), &at(95)).unwrap();
        assert!(most_apart(decode(&file).bytes(), &picture) <= 8, "{format}");
        let length = |quality| io::encode(&busy, &Metadata::default(), &at(quality)).unwrap().len();
        assert!(2 * length(10) < length(95), "{format}");
    }
    let grey = decode(&encode(&noise(5, 3, Layout::Grey, Depth::U16), FileFormat::Jpeg));
    assert_eq!(grey.desc(), ImageDesc::new(Size::new(5, 3), Layout::Grey, Depth::U8));
}

#[test]
fn hdr_keeps_values_above_one_and_gif_a_few_colours() {
    let bright = Pixels::from_samples(&[4.0_f32, 0.5, 2.0], Size::new(1, 1), Layout::Rgb).unwrap();
    assert_eq!(decode(&encode(&bright, FileFormat::Hdr)).bytes(), bright.bytes());
    let few = noise(9, 7, Layout::Rgb, Depth::U8);
    assert_eq!(decode(&encode(&few, FileFormat::Gif)).bytes(), few.bytes());
}

#[test]
fn padded_bottom_up_blue_first_rows_are_written_upright() {
    let desc = ImageDesc::new(Size::new(2, 2), Layout::Bgr, Depth::U8);
    let bytes = [9, 8, 7, 12, 11, 10, 99, 99, 3, 2, 1, 6, 5, 4];
    let pixels = Pixels::with_stride(bytes, desc.with_origin(Origin::BottomLeft), 8).unwrap();
    assert_eq!(decode(&encode(&pixels, FileFormat::Png)).bytes(), Vec::from_iter(1..=12));
}

#[test]
fn alpha_becomes_what_the_format_holds() {
    let stored = |pixel: [u8; 4], alpha, format| {
        let pixels = Pixels::from_samples(&pixel, Size::new(1, 1), Layout::Rgba).unwrap();
        decode(&encode(&pixels.with_alpha(alpha), format))
    };
    let (half_red, png, ppm) = ([102, 0, 0, 102], FileFormat::Png, FileFormat::Ppm);
    assert_eq!(stored(half_red, Alpha::Premultiplied, png).bytes(), [255, 0, 0, 102]);
    assert_eq!(stored(half_red, Alpha::Premultiplied, ppm).bytes(), [255, 153, 153]);
    assert_eq!(stored([255, 0, 0, 102], Alpha::Straight, ppm).bytes(), [255, 153, 153]);
    assert_eq!(stored([10, 20, 30, 0], Alpha::Ignored, png).bytes(), [10, 20, 30]);
    assert_eq!(stored([10, 20, 30, 0], Alpha::Straight, FileFormat::Jpeg).bytes(), [255; 3]);
    let exr = stored([255, 0, 0, 102], Alpha::Straight, FileFormat::Exr);
    assert_eq!(exr.to_samples::<f32>().unwrap(), [0.4, 0.0, 0.0, 0.4]);
}

#[test]
fn only_the_low_bits_of_a_pngs_transparent_grey_count() {
    for key in [2, 0xFE] {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 4, 1);
        encoder.set_depth(png::BitDepth::Two);
        encoder.set_trns(vec![0, key]);
        encoder.write_header().unwrap().write_image_data(&[0b00_01_10_11]).unwrap();
        assert_eq!(decode(&file).bytes(), [0, 255, 85, 255, 170, 0, 255, 255]);
    }
}

#[test]
fn floats_clamp_and_round_to_nearest() {
    let floats = [-0.25_f32, 0.499, 0.5, 3.0, f32::NAN];
    let pixels = Pixels::from_samples(&floats, Size::new(5, 1), Layout::Grey).unwrap();
    assert_eq!(decode(&encode(&pixels, FileFormat::Bmp)).bytes(), [0, 127, 128, 255, 0]);
    let deep = decode(&encode(&pixels, FileFormat::Png));
    assert_eq!(deep.to_samples::<u16>().unwrap(), [0, 32702, 32768, 65535, 0]);
}

#[test]
fn a_45_megapixel_16_bit_tiff_loads() {
    let desc = ImageDesc::new(Size::new(8256, 5504), Layout::Rgb, Depth::U16);
    let mut pixels = Pixels::zeroed(desc).unwrap();
    pixels.rows_mut().enumerate().for_each(|(y, row)| row[y] = 200);
    let back = decode(&encode(&pixels, FileFormat::Tiff));
    assert!(back.desc() == desc && back.bytes() == pixels.bytes());
}
