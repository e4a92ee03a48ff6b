//! Files as data, and NumPy's arrays.

use texelflow::io::{self, FileFormat, Metadata, ReadOptions, WriteOptions};
use texelflow::{Depth, FrameDesc, ImageDesc, Layout, Pixels, Size};

use super::made::{Tag, decode, encode, noise, npy, refusal, tiff};

pub fn as_data(file: &[u8]) -> Pixels {
    io::decode(file, &ReadOptions::default().data(true)).unwrap().0
}

fn band_file(bands: u16, depth: Depth, format: FileFormat) -> Result<(Pixels, Vec<u8>), String> {
    let desc = ImageDesc::new(Size::new(7, 6), Layout::Bands(bands), depth);
    let bytes = noise(7 * depth.bytes() as u32, 6, Layout::Bands(bands), Depth::U8).into_bytes();
    let pixels = Pixels::new(bytes.iter().map(|byte| byte & 0xBF).collect(), desc).unwrap();
    let file = io::encode(&pixels, &Metadata::default(), &WriteOptions::default().format(format));
    Ok((pixels, file.map_err(|error| error.to_string())?))
}

#[test]
fn data_comes_back_exactly_or_is_refused() {
    use {Depth::*, FileFormat::*};
    let holds = |format, bands, depth| match format {
        Tiff | Npy => true,
        Png => bands <= 4 && matches!(depth, U8 | U16),
        Exr => bands <= 4 && matches!(depth, F16 | F32),
        Pnm => matches!((bands, depth), (1 | 3, U8 | U16)),
        _ => false,
    };
    for format in [Tiff, Npy, Png, Exr, Pnm, Gif, Hdr] {
        for depth in [U8, U16, I16, I32, U32, F16, F32] {
            for bands in 1..=5 {
                let case = format!("{format} {bands} {depth:?}");
                let written = band_file(bands, depth, format);
                assert_eq!(written.is_ok(), holds(format, bands, depth), "{case}");
                if let Ok((pixels, file)) = written {
                    let back = as_data(&file);
                    assert_eq!(
                        (back.desc(), back.bytes()),
                        (pixels.desc(), pixels.bytes()),
                        "{case}"
                    );
                }
            }
        }
    }
    let message = band_file(5, U8, Png).unwrap_err();
    assert_eq!(message, "PNG cannot hold data of 5 bands; write TIFF or .npy");
}

#[test]
fn stored_numbers_are_not_scaled_or_looked_up() {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 3, 2);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(png::BitDepth::Two);
    encoder.set_palette(&[200; 12][..]);
    encoder.write_header().unwrap().write_image_data(&[0b0001_1000, 0b1100_0100]).unwrap();
    assert_eq!(as_data(&file).bytes(), [0, 1, 2, 3, 0, 1]);
    assert_eq!(as_data(b"P2 3 1 1023 1 512 1022 ").to_samples::<u16>().unwrap(), [1, 512, 1022]);
}

#[test]
fn planes_of_signed_bands_are_turned_upright() {
    let tags: &[Tag] = &[
        (256, &[2]),
        (257, &[1]),
        (258, &[8; 5]),
        (262, &[1]),
        (273, &[8, 10, 12, 14, 16]),
        (274, &[8]),
        (277, &[5]),
        (279, &[2; 5]),
        (284, &[2]),
        (339, &[2; 5]),
    ];
    let pixels = as_data(&tiff(&[1, 255, 2, 254, 3, 253, 4, 252, 5, 251], &[tags]));
    assert_eq!(pixels.desc(), ImageDesc::new(Size::new(1, 2), Layout::Bands(5), Depth::I16));
    assert_eq!(pixels.to_samples::<i16>().unwrap(), [-1, -2, -3, -4, -5, 1, 2, 3, 4, 5]);
}

#[test]
fn an_array_is_read_in_any_order_and_type() {
    let counting: Vec<u8> = (0..30).collect();
    let plain = decode(&npy("|u1", false, "5, 2, 3", &counting));
    assert_eq!((plain.desc().layout(), plain.bytes()), (Layout::Rgb, &counting[..]));
    assert_eq!(decode(&npy("|u1", true, "2, 3", &counting[..6])).bytes(), [0, 2, 4, 1, 3, 5]);
    let tensor = decode(&npy("|u1", false, "3, 2, 5", &counting));
    assert_eq!(
        (tensor.desc().size(), &tensor.bytes()[..4]),
        (Size::new(5, 2), &[0, 10, 20, 1][..])
    );
    let second_planar = ReadOptions::default().planar(true).page(2);
    let (frame, _) =
        io::decode(&npy("|u1", false, "2, 2, 1, 2", &counting), &second_planar).unwrap();
    assert_eq!(frame.bytes(), [4, 6, 5, 7]);

    let one = |kind, bytes: &[u8]| decode(&npy(kind, false, "1, 1", bytes));
    assert_eq!(one(">f8", &0.25_f64.to_be_bytes()).to_samples::<f32>().unwrap(), [0.25]);
    assert_eq!(one("<i8", &(-7_i64).to_le_bytes()).to_samples::<i32>().unwrap(), [-7]);
    assert_eq!(one("|b1", &[1]).bytes(), [255]);
    for (kind, shape, cause) in [
        ("<i8", "1, 1", "does not fit in 32 bits"),
        ("<c8", "1, 1", "an array of `<c8` cannot be read"),
        ("|u1", "8,", "2 to 4 axes, not 1"),
        ("|u1", "3, 3", "truncated"),
    ] {
        let message = refusal(&npy(kind, false, shape, &[1; 8]), &ReadOptions::default());
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn planar_pixels_are_channels_first_in_an_array_and_interleaved_elsewhere() {
    let planes = [1, 2, 3, 4, 5, 6];
    for (layout, first, interleaved) in [
        (Layout::Rgb, planes, [1, 3, 5, 2, 4, 6]),
        (Layout::Bgr, [5, 6, 3, 4, 1, 2], [5, 3, 1, 6, 4, 2]),
    ] {
        let frame = FrameDesc::planar(ImageDesc::new(Size::new(2, 1), layout, Depth::U8));
        let pixels = Pixels::of_frame(planes, frame).unwrap();
        assert_eq!(encode(&pixels, FileFormat::Npy), npy("|u1", false, "3, 1, 2", &first));
        assert_eq!(decode(&encode(&pixels, FileFormat::Png)).bytes(), interleaved);
    }
}
