//! Data, further outputs, layouts and tensors.

use std::fs;

use image::{ImageFormat, RgbImage};
use texelflow::io::{self, Metadata, ReadOptions, WriteOptions};
use texelflow::{Depth, Layout, Pixels, Sample, Size};

use super::Desk;
use crate::files::made::file_of;

fn complaints(messages: &str) -> Vec<&str> {
    messages.lines().filter(|line| !line.contains("no GPU was found")).collect()
}

impl Desk {
    fn put_data<S: Sample>(&self, name: &str, size: Size, samples: &[S]) {
        let bands = Layout::Bands((samples.len() as u64 / size.area()) as u16);
        let pixels = Pixels::from_samples(samples, size, bands).unwrap();
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        io::write(self.path(name), &pixels, &Metadata::default(), &WriteOptions::default())
            .unwrap();
    }

    fn data(&self, name: &str) -> Pixels {
        io::read(self.path(name), &ReadOptions::default().data(true)).unwrap().0
    }

    /// The header of an array, and its bytes.
    fn array(&self, name: &str) -> (String, Vec<u8>) {
        let mut header = fs::read(self.path(name)).unwrap();
        let samples = header.split_off(10 + usize::from(header[8]));
        (String::from_utf8_lossy(&header).into_owned(), samples)
    }

    /// Runs with a pipeline that has spaces, and expects silence.
    #[track_caller]
    fn filter(&self, words: &str, pipeline: &str) {
        let ended = self.command(words).args(["-p", pipeline]).output().unwrap();
        assert_eq!(complaints(&String::from_utf8_lossy(&ended.stderr)), [""; 0], "{words}");
        assert!(ended.status.success(), "{words}");
    }

    #[track_caller]
    fn expect_one_line(&self, words: &str, message: &str) {
        let before = self.files_in("");
        let messages = self.expect(words, 2, message).messages;
        assert_eq!(complaints(&messages).len(), 1, "{messages}");
        assert_eq!(self.files_in(""), before, "{words}");
    }
}

#[test]
fn one_photo_gives_two_sizes() {
    let desk = Desk::new();
    desk.put("photo.jpg", file_of(RgbImage::from_pixel(80, 4, [90; 3].into()), ImageFormat::Jpeg));
    let words = "photo.jpg -o large.jpg --also small=small.jpg";
    desk.filter(words, "small = resize 200; in | resize 1600");
    for (name, size) in [("large.jpg", (1600, 80)), ("small.jpg", (200, 10))] {
        assert_eq!(image::image_dimensions(desk.path(name)).unwrap(), size);
        assert_eq!(desk.grey(name), 90);
    }

    fs::remove_file(desk.path("small.jpg")).unwrap();
    desk.filter(&format!("{words} --skip-existing"), "small = invert; in | invert");
    assert_eq!([desk.grey("large.jpg"), desk.grey("small.jpg")], [90, 165]);
}

#[test]
fn bands_keep_their_numbers_and_type() {
    let desk = Desk::new();
    // As colour, the fourth band would be an alpha that hides the others.
    let bands = [-300_i16, 7, 12_000, 0, 5].repeat(12);
    desk.put_data("bands.tif", Size::new(4, 3), &bands);
    desk.filter("bands.tif --data -o smooth.tif", "blur 1");
    assert_eq!(desk.data("smooth.tif").to_samples::<i16>().unwrap(), bands);
    desk.expect_one_line("bands.tif --data -o smooth.png", "PNG cannot hold data of 5 bands");
}

#[test]
fn each_output_has_the_depth_of_its_own_result() {
    let desk = Desk::new();
    desk.put_data("counts.tif", Size::new(3, 1), &[100_u16, 300, 2100]);
    desk.filter(
        "counts.tif --data -o same.png --also mask=mask.tif --also far=far.npy",
        "mask = threshold 200; far = in | distance; in",
    );
    assert_eq!(desk.data("same.png").to_samples::<u16>().unwrap(), [100, 300, 2100]);
    assert_eq!(desk.data("mask.tif").to_samples::<u8>().unwrap(), [0, 255, 255]);
    assert_eq!(desk.data("far.npy").desc().depth(), Depth::F32);

    desk.put_data("labels.npy", Size::new(2, 1), &[3_u32, 70_000]);
    desk.filter("labels.npy -o flipped.tif", "flip");
    assert_eq!(desk.data("flipped.tif").to_samples::<u32>().unwrap(), [70_000, 3]);
    desk.expect_one_line("labels.npy -o labels.png", "choose a type with --depth");
    desk.filter("labels.npy -o labels.png --depth 16", "in");
    assert_eq!(desk.data("labels.png").to_samples::<u16>().unwrap(), [3, 65_535]);
}

#[test]
fn a_photo_becomes_a_tensor_and_back() {
    let desk = Desk::new();
    desk.put("in.png", file_of(RgbImage::from_pixel(6, 5, [255, 0, 51].into()), ImageFormat::Png));
    desk.filter("in.png -o tensor.npy --planar --depth half --layout rgba", "in");
    let (header, samples) = desk.array("tensor.npy");
    assert!(header.contains("f2'") && header.contains("(4, 5, 6)"), "{header}");
    let planes = [0x3c00_u16, 0, 0x3266, 0x3c00].map(|half| half.to_ne_bytes().repeat(30));
    assert_eq!(samples, planes.concat());

    desk.filter("tensor.npy --planar -o grey.npy --layout grey --depth 8", "in");
    let (header, samples) = desk.array("grey.npy");
    assert!(header.contains("(1, 5, 6)"), "{header}");
    assert_eq!(samples, [82; 30]);
    desk.expect_one_line("in.png -o out.png --planar", "--planar is for .npy");
}

#[test]
fn a_batch_fills_a_folder_for_each_output_and_resumes() {
    let desk = Desk::new();
    desk.put_grey("photos/a.png", 10);
    desk.put_grey("photos/old/b.png", 20);
    let words = "photos -o same --also negative=photos/negatives";
    desk.filter(words, "negative = invert; in");
    assert_eq!(desk.files_in("same"), ["a.png", "old/b.png"]);
    assert_eq!([desk.grey("same/old/b.png"), desk.grey("photos/negatives/old/b.png")], [20, 235]);
    desk.expect_one_line(&format!("{words} -p negative=invert"), "keep it with --skip-existing");

    fs::remove_file(desk.path("same/a.png")).unwrap();
    desk.filter(&format!("{words} --skip-existing"), "negative = in; in | invert");
    assert_eq!(desk.files_in("same"), ["a.png", "old/b.png"]);
    let greys = ["same/a.png", "same/old/b.png", "photos/negatives/a.png"].map(|it| desk.grey(it));
    assert_eq!(greys, [245, 20, 245]);
}

#[test]
fn mistakes_get_one_line_and_no_file() {
    let desk = Desk::new();
    ["a", "b", "c"].iter().for_each(|name| desk.put_grey(&format!("in/{name}.png"), 10));
    for (run, other, same, input) in [
        ("in/a.png -o out.png", "other.png", "in/../out.png", "in/a.png"),
        ("in -o out", "other", "./out", "in"),
    ] {
        for (also, message) in [
            (format!("smal={other}"), "no result is named `smal`"),
            (format!("small={other} --also small=x{other}"), "two outputs are named `small`"),
            (format!("small={same}"), "two outputs would share this file"),
            (format!("small={input}"), "would replace this input"),
        ] {
            desk.expect_one_line(&format!("{run} -p small=flip --also {also}"), message);
        }
        desk.expect_one_line(&format!("{run} --data -p flip|invert"), "needs colour");
    }
    desk.expect_one_line("in -o out --also in=x.png", "name a folder");
    desk.expect_one_line("in/a.png -o out.png --also in=x/", "name a file");
}

#[test]
fn one_file_of_data_does_not_end_a_batch_of_colour() {
    let desk = Desk::new();
    desk.put_data("a.npy", Size::new(2, 1), &[3_i32, -4]);
    desk.put_grey("b.png", 10);
    desk.expect("a.npy b.png -o out -p invert", 1, "1 of 2 files failed");
    assert_eq!(desk.grey("out/b.png"), 245);
}
