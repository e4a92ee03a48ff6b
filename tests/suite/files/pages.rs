//! Files of several pages or frames.

use image::codecs::gif::GifEncoder;
use image::{Delay, Frame, RgbaImage};
use texelflow::io::{self, ReadOptions};

use super::made::{Tag, decode, described_tiff, file_of, ramp, refusal, tiff, with_segment};

const GREYS: [u8; 3] = [10, 20, 30];

pub fn gif() -> Vec<u8> {
    let frame = |grey| {
        let pixel = RgbaImage::from_pixel(1, 1, [grey, grey, grey, 255].into());
        Frame::from_parts(pixel, 0, 0, Delay::from_numer_denom_ms(4 * u32::from(grey), 1))
    };
    let mut file = Vec::new();
    GifEncoder::new(&mut file).encode_frames(GREYS.map(frame)).unwrap();
    file
}

fn apng() -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 1, 1);
    encoder.set_animated(3, 0).unwrap();
    let mut writer = encoder.write_header().unwrap();
    GREYS.iter().for_each(|&grey| writer.write_image_data(&[grey]).unwrap());
    writer.finish().unwrap();
    file
}

pub fn tiff_with_a_thumbnail() -> Vec<u8> {
    let page = |kind: &'static [u16], at: &'static [u16]| -> [Tag; 7] {
        [(254, kind), (256, &[1]), (257, &[1]), (258, &[8]), (262, &[1]), (273, at), (279, &[1])]
    };
    let pages = [page(&[1], &[11]), page(&[0], &[8]), page(&[2], &[9]), page(&[0], &[10])];
    tiff(&[10, 20, 30, 99], &pages.each_ref().map(|page| &page[..]))
}

/// As ImageJ saves a large stack: with one directory.
pub fn imagej_stack() -> Vec<u8> {
    let tags: [Tag; 6] =
        [(256, &[1]), (257, &[1]), (258, &[8]), (262, &[1]), (273, &[8]), (279, &[1])];
    let description = "ImageJ=1.54f\nimages=3\nframes=3\nunit=micron\nfinterval=2.5\nmax=30.0\n";
    described_tiff(&[10, 20, 30, 0], &tags, description)
}

/// The index also lists a preview, and a picture that an editor has dropped.
pub fn jpeg_of_three() -> Vec<u8> {
    let grey = |level| image::GrayImage::from_pixel(1, 1, [level].into());
    let [first, second, third] = GREYS.map(|level| file_of(grey(level), image::ImageFormat::Jpeg));
    let index = |start: u32| {
        let later = start + second.len() as u32;
        let entries = [(3 << 16, 0), (1 << 16, later), (0, start), (0, later), (0, 1 << 20)];
        let words = entries.iter().flat_map(|&(kind, at)| [kind, 0, at, 0]);
        let words: Vec<u16> =
            words.flat_map(|word: u32| [(word >> 16) as u16, word as u16]).collect();
        with_segment(&first, 0xE2, &[b"MPF\0", &tiff(&[], &[&[(0xB002, &words)]])])
    };
    [index(index(0).len() as u32 - 10), second.clone(), third].concat()
}

#[test]
fn the_frames_of_a_deep_animation_are_blended_and_disposed_of() {
    use png::{BlendOp::Over, DisposeOp::*};
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 2, 1);
    encoder.set_color(png::ColorType::GrayscaleAlpha);
    encoder.set_depth(png::BitDepth::Sixteen);
    encoder.set_animated(4, 0).unwrap();
    let mut writer = encoder.write_header().unwrap();
    let bytes =
        |samples: &[u16]| samples.iter().flat_map(|it| it.to_be_bytes()).collect::<Vec<_>>();
    writer.write_image_data(&bytes(&[1000, 65535, 2000, 65535])).unwrap();
    writer.set_frame_dimension(1, 1).and(writer.set_blend_op(Over)).unwrap();
    for (x, dispose, pixel) in
        [(1, Previous, [7000, 13107]), (0, Background, [5, 65535]), (0, None, [9, 99])]
    {
        writer.set_frame_position(x, 0).and(writer.set_dispose_op(dispose)).unwrap();
        writer.write_image_data(&bytes(&pixel)).unwrap();
    }
    writer.finish().unwrap();
    for (page, shown) in
        [(2, [1000, 65535, 3000, 65535]), (3, [5, 65535, 2000, 65535]), (4, [9, 99, 2000, 65535])]
    {
        let (pixels, _) = io::decode(&file, &ReadOptions::default().page(page)).unwrap();
        assert_eq!(pixels.to_samples::<u16>().unwrap(), shown);
    }
}

#[test]
fn the_first_page_is_read_unless_another_is_picked() {
    let page = |number| ReadOptions::default().page(number);
    for file in [gif(), apng(), tiff_with_a_thumbnail(), imagej_stack(), jpeg_of_three()] {
        let first = decode(&file);
        assert_eq!(first.bytes()[0], GREYS[0]);
        for (number, grey) in (1..).zip(GREYS) {
            let (pixels, _) = io::decode(&file, &page(number)).unwrap();
            assert_eq!((pixels.desc(), pixels.bytes()[0]), (first.desc(), grey));
        }
        assert_eq!(refusal(&file, &page(4)), "there is no page 4: it has 3");
    }
    let single = file_of(ramp(8, 8), image::ImageFormat::Jpeg);
    assert_eq!(refusal(&single, &page(2)), "there is no page 2: it has 1");
}
