//! What a file holds reaches the output and is still true there, or a warning names it.

use image::ImageFormat;

use super::Desk;
use super::pages::ONE_PIXEL;
use crate::files::descriptions::xmp;
use crate::files::made::{
    Tag, contains, described_tiff, file_of, png_with, png_with_chunks, ramp, tiff, with_segment,
};
use crate::files::pages::{gif, jpeg_of_three};

const GEO_KEYS: Tag = (34735, &[0xABAB, 0xCDCD, 0xEFEF]);

fn jpeg() -> Vec<u8> {
    file_of(ramp(8, 4), ImageFormat::Jpeg)
}

fn indexed_png() -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 1, 1);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(&[200; 3][..]);
    encoder.write_header().unwrap().write_image_data(&[0]).unwrap();
    file
}

fn page(more: &[Tag]) -> Vec<u8> {
    let usual = ONE_PIXEL.into_iter().filter(|usual| more.iter().all(|it| it.0 != usual.0));
    tiff(&[1, 2], &[&usual.chain(more.iter().copied()).collect::<Vec<_>>()])
}

/// A TIFF of one pixel, with text under a tag.
fn page_with_text(more: &[Tag], tag: u16, text: &str) -> Vec<u8> {
    let mut file = described_tiff(&[1, 2], &[&ONE_PIXEL[..], more].concat(), text);
    let entry = file.windows(4).rposition(|entry| entry == [1, 14, 0, 2]).unwrap();
    file[entry..][..2].copy_from_slice(&tag.to_be_bytes());
    file
}

#[test]
fn what_is_left_behind_is_named() {
    let mask = [&ONE_PIXEL[..], &[(254, &[4][..])]].concat();
    let mut cut_short = tiff(&[1, 2], &[&ONE_PIXEL, &ONE_PIXEL]);
    cut_short.truncate(page(&[]).len());
    let hdr = png_with_chunks(&[(b"cICP", &[9, 16, 0, 1])]);
    let desk = Desk::new();
    for (file, flags, warning) in [
        (tiff(&[1, 2], &[&ONE_PIXEL, &mask]), "", "its mask of transparency"),
        (cut_short, "", "any pages after page 1 are cut off"),
        (page(&[(34682, &[1])]), "", "private TIFF tags"),
        (page(&[(274, &[3]), GEO_KEYS]), "", "GeoTIFF location, since the geometry"),
        (page_with_text(&[(339, &[2])], 42113, "-99"), "", "no-data value"),
        (page_with_text(&[], 270, r#"{"shape": [1, 1], "axes": "YX"}"#), "", "of the stack"),
        ([jpeg(), vec![7; 5000]].concat(), "", "appended data"),
        ([jpeg(), jpeg()].concat(), "", "appended data"),
        ([jpeg(), vec![7; 5000], jpeg()].concat(), "", "appended data"),
        ([jpeg_of_three(), jpeg()].concat(), " --page all", "appended data"),
        (png_with_chunks(&[(b"sCAL", b"\x011e-6\x001e-6")]), "", "size of a pixel"),
        (png_with_chunks(&[(b"oFFs", &[1; 9]), (b"caBX", b"jumb")]), "", "content credentials"),
        (indexed_png(), " --data", "palette"),
        (page(&[(258, &[1]), (262, &[3]), (320, &[9; 6])]), " --data", "palette"),
        (page(&[(262, &[0])]), " --data", "colour model"),
        (with_segment(&jpeg(), 0xE1, &[b"FLIR\0"]), "", "thermal data"),
        (with_segment(&jpeg(), 0xEB, &[b"JP\0\x01"]), "", "content credentials"),
        (with_segment(&jpeg(), 0xE1, &[b"Exif\0\0nonsense"]), "", "damaged EXIF data"),
        (png_with_chunks(&[(b"cLLI", &[0, 0, 0, 9, 0, 0, 0, 1])]), "", "light levels"),
        (hdr, "", "tag of high dynamic range"),
        (png_with_chunks(&[(b"pHYs", b"\0\x50\0\0\0\x50\0\0\x01")]), " --format jpg", "resolution"),
        (b"P5 1 1 255 aP5 1 1 255 b".to_vec(), "", "the first of its pictures"),
    ] {
        desk.put("in", file);
        desk.expect(&format!("in -o out.tif{flags}"), 0, warning);
    }
    desk.put("in", page(&[(32997, &[6])]));
    desk.expect("in -o out.tif", 1, "a volumetric TIFF cannot be read");
}

#[test]
fn padding_and_indexed_pictures_are_no_loss() {
    let desk = Desk::new();
    for file in [[jpeg(), vec![0; 300]].concat(), jpeg_of_three(), indexed_png()] {
        desk.put("in", file);
        let messages = desk.expect("in -o out.tif --page all", 0, "").messages;
        assert!(!messages.contains("dropping"), "{messages}");
    }
}

#[test]
fn credits_and_scales_are_kept() {
    let mut commented = gif();
    commented.splice(commented.len() - 1.., *b"\x21\xFE\x03Q &\x02 A\0;");
    let mut bitmap = file_of(ramp(2, 2), ImageFormat::Bmp);
    bitmap[38..46].copy_from_slice([11_811_u32.to_le_bytes(); 2].as_flattened());
    let items = r#"<G><Item name="STATISTICS_MEAN">3</Item><Item name="NAME">nir</Item></G>"#;
    let text = |text: &[u8]| png_with_chunks(&[(b"tEXt", text)]);
    let microns = b"\0\x4C\x4B\x40\0\x4C\x4B\x40\x01";
    let desk = Desk::new();
    let cases: [(_, _, &[u8]); 7] = [
        (commented, "png", b"Comment\0Q & A"),
        (bitmap, "png", b"pHYs\0\0\x2E\x23"),
        (png_with_chunks(&[(b"pHYs", microns)]), "png", microns),
        (text(b"Copyright\0Software for all"), "png", b"Software for all"),
        (text(b"exif:Artist\0Q & A"), "png", b"Q & A"),
        (page_with_text(&[], 269, "Deed of sale"), "tif", b"Deed of sale"),
        (page_with_text(&[], 42112, items), "tif", br#"<G><Item name="NAME">nir</Item></G>"#),
    ];
    for (file, format, part) in cases {
        desk.put("in", file);
        desk.expect(&format!("in -o out --format {format}"), 0, "");
        assert!(contains(&desk.bytes("out"), part), "{}", part.escape_ascii());
    }
}

#[test]
fn a_preview_in_a_makers_note_is_erased() {
    let note = b"MAKER\xFF\xD8\xFF\xDBSECRET\xFF\xD9LENS.";
    let words: Vec<u16> = note.as_chunks().0.iter().map(|&it| u16::from_be_bytes(it)).collect();
    let desk = Desk::new();
    desk.put("in.png", png_with(ramp(8, 4), &[], &tiff(&[], &[&[(37500, &words)]])));
    desk.expect("in.png -o out.jpg", 0, "");
    let file = desk.bytes("out.jpg");
    assert!(contains(&file, "MAKER\0") && contains(&file, "\0LENS") && !contains(&file, "SECRET"));
}

#[test]
fn xmp_turns_a_photo_unless_exif_says_how() {
    let packet = xmp("t:Orientation='6'", "");
    let by_xmp =
        with_segment(&jpeg(), 0xE1, &[b"http://ns.adobe.com/xap/1.0/\0", packet.as_bytes()]);
    let by_both = with_segment(&by_xmp, 0xE1, &[b"Exif\0\0", &tiff(&[], &[&[(274, &[1])]])]);
    let desk = Desk::new();
    for (file, size) in [(by_xmp, (4, 8)), (by_both, (8, 4))] {
        desk.put("in.jpg", file);
        desk.expect("in.jpg -o out.png", 0, "");
        assert_eq!(image::image_dimensions(desk.path("out.png")).unwrap(), size);
    }
}

#[test]
fn a_stack_of_one_directory_has_the_planes_that_are_there() {
    let desk = Desk::new();
    let noted = r#"{"shape": [2, 1, 1], "truncated": true}"#;
    desk.put("two.tif", described_tiff(&[10, 20], &ONE_PIXEL, noted));
    desk.expect("two.tif -o out.png --page 2", 0, "");
    assert_eq!(desk.grey("out.png"), 20);

    let wide = [&ONE_PIXEL[1..], &[(256, &[900][..])]].concat();
    desk.put("cut.tif", described_tiff(&[7; 900], &wide, "ImageJ=1\nimages=12\n"));
    desk.expect("cut.tif -o out.png --page all", 0, "");
    assert_eq!(desk.grey("out.png"), 7);
}

#[test]
fn a_resized_micrograph_states_no_old_pixel_size() {
    let desk = Desk::new();
    let scale: [Tag; 3] = [(282, &[1234, 1]), (283, &[1234, 1]), (296, &[3])];
    desk.put("in.tif", page_with_text(&scale, 270, "ImageJ=1\nunit=cm\n"));
    for (width, is_stated) in [(1, true), (2, false)] {
        desk.expect(&format!("in.tif -o out.tif -p resize\twidth={width}"), 0, "");
        assert_eq!(contains(&desk.bytes("out.tif"), 1234_u16.to_ne_bytes()), is_stated);
    }
}
