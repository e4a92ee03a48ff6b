//! One image: the flags about files, and pipes.

use std::fs;

use image::{ImageFormat, RgbImage};
use moxcms::ColorProfile;
use texelflow::io::{self, ReadOptions};
use texelflow::{Depth, Size};

use super::Desk;
use crate::files::made::{decode, file_of, png_with, ramp, tiff};

#[test]
fn a_photo_comes_out_upright_with_its_metadata_unless_told_otherwise() {
    let (desk, icc) = (Desk::new(), ColorProfile::new_adobe_rgb().encode().unwrap());
    let red = RgbImage::from_pixel(4, 2, [219, 0, 0].into());
    desk.put("in.png", png_with(red, &icc, &tiff(&[], &[&[(274, &[6])]])));
    let read = |name| io::read(desk.path(name), &ReadOptions::default()).unwrap();

    desk.expect("in.png -o kept.jpg -p blur", 0, "");
    let (pixels, metadata) = read("kept.jpg");
    assert_eq!((pixels.desc().size(), metadata.icc_profile()), (Size::new(2, 4), Some(&icc[..])));
    assert!(metadata.exif().is_some());

    desk.expect("in.png -o plain.png --to-srgb --strip", 0, "");
    let (pixels, metadata) = read("plain.png");
    assert_eq!((pixels.bytes()[0], metadata), (255, Default::default()));
}

#[test]
fn format_quality_and_depth_shape_the_output() {
    let desk = Desk::new();
    desk.put("in.png", file_of(ramp(64, 64), ImageFormat::Png));
    desk.expect("in.png -o low --format jpg --quality 5", 0, "");
    desk.expect("in.png -o high.jpg --quality 99", 0, "");
    let [low, high] = ["low", "high.jpg"].map(|name| fs::read(desk.path(name)).unwrap());
    assert!(low.starts_with(&[0xFF, 0xD8]) && low.len() < high.len());
    desk.expect("in.png -o deep.png --depth 32", 0, "PNG cannot hold that depth");
    assert_eq!(decode(&fs::read(desk.path("deep.png")).unwrap()).desc().depth(), Depth::U16);
}

#[test]
fn several_pages_bring_a_warning_unless_one_is_picked() {
    let desk = Desk::new();
    desk.put("in.tif", crate::files::pages::tiff_with_a_thumbnail());
    desk.expect("in.tif -o first.png", 0, "warning: in.tif: using the first of 3 pages");
    assert!(!desk.expect("in.tif -o last.png --page 3", 0, "").messages.contains("pages"));
    assert_eq!([desk.grey("first.png"), desk.grey("last.png")], [10, 30]);
}

#[test]
fn pipes_carry_a_file() {
    let desk = Desk::new();
    desk.put_grey("stdin", 10);
    let ended = desk.expect("- -o - -p invert", 0, "");
    let inverted = image::load_from_memory_with_format(&ended.output, ImageFormat::Png).unwrap();
    assert_eq!(inverted.as_bytes(), [245; 45]);
    assert!(desk.expect("- -o - --format bmp", 0, "").output.starts_with(b"BM"));
    desk.put("stdin", "");
    desk.expect("- -o out.png", 1, "standard input: the file is empty");
}

#[test]
fn mistakes_are_refused_and_write_nothing() {
    let desk = Desk::new();
    desk.put_grey("in.png", 10);
    desk.expect("in.png -o ./in.png -p invert", 2, "would replace this input");
    desk.expect("in.png -o out.png --max-pixels 14", 1, "raise it with --max-pixels");
    desk.expect("in.png -o out.png --quality 0", 2, "--quality");
    desk.expect("in.png -o none/out.png", 1, "its folder does not exist");
    desk.expect("in.png -o out", 2, "end a folder with /");
    desk.expect("--size 2x2 -o out/", 2, "this image has no name");
    desk.expect("photos -o out", 1, "photos: there is no such file");
    assert_eq!((desk.files_in(""), desk.grey("in.png")), (vec!["in.png".to_owned()], 10));
}
