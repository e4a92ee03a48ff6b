//! Files of several pages or frames.

use image::codecs::gif::GifEncoder;
use image::{Frame, RgbaImage};
use texelflow::io::{self, ReadOptions};

use super::made::{Tag, decode, file_of, ramp, refusal, tiff};

const GREYS: [u8; 3] = [10, 20, 30];

fn gif() -> Vec<u8> {
    let frame = |grey| Frame::new(RgbaImage::from_pixel(1, 1, [grey, grey, grey, 255].into()));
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

#[test]
fn the_first_page_is_read_unless_another_is_picked() {
    let page = |number| ReadOptions::default().page(number);
    for file in [gif(), apng(), tiff_with_a_thumbnail()] {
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
