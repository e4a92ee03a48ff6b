//! XMP, IPTC data, text, and the colour chunks of a PNG.

use image::ImageFormat;
use texelflow::Size;
use texelflow::io::{self, FileFormat, ReadOptions, WriteOptions};

use super::made::{contains, decode, file_of, png_with_chunks, ramp, tiff, with_segment};
use super::metadata::{read, write};

const CREDIT: &[u8] = b"\x1C\x02\x74\0\x06Credit";

pub fn xmp(attributes: &str, elements: &str) -> String {
    format!(
        "<x:xmpmeta xmlns:x='adobe:ns:meta/'>\
         <rdf:RDF xmlns:rdf='http://www.w3.org/1999/02/22-rdf-syntax-ns#'><rdf:Description \
         xmlns:dc='http://purl.org/dc/elements/1.1/' xmlns:t='http://ns.adobe.com/tiff/1.0/' \
         xmlns:a='http://ns.adobe.com/xap/1.0/' xmlns:d='http://ns.google.com/photos/1.0/depthmap/' \
         xmlns:maker='urn:maker' {attributes}>{elements}</rdf:Description></rdf:RDF></x:xmpmeta>"
    )
}

pub fn described_jpeg() -> Vec<u8> {
    let encoded = format!("{}&#xA;", "SECRET".repeat(12)).repeat(9);
    let packet = xmp(
        &format!("t:Orientation='6' d:Data='SECRET' maker:Original='{encoded}' a:Label='a \"b\"'"),
        &format!(
            "<a:Thumbnails><rdf:Alt>SECRET</rdf:Alt></a:Thumbnails>\
             <maker:Depth>{encoded}</maker:Depth><dc:rights>\u{a9} Q &amp; A</dc:rights>"
        ),
    );
    let resources: [&[u8]; 5] = [
        b"Photoshop 3.0\0",
        b"8BIM\x04\x0C\0\0\0\0\0\x07SECRET!\0",
        b"8BIM\x04\x04\0\0\0\0\0\x18",
        b"\x1C\x02\xCA\x80\x02\0\x06SECRET",
        CREDIT,
    ];
    let jpeg = with_segment(&file_of(ramp(8, 4), ImageFormat::Jpeg), 0xED, &resources);
    let jpeg = with_segment(&jpeg, 0xFE, &[b"a remark"]);
    with_segment(&jpeg, 0xE1, &[b"http://ns.adobe.com/xap/1.0/\0", packet.as_bytes()])
}

#[test]
fn credits_are_kept_unless_stripped_and_old_pictures_never() {
    use FileFormat::*;
    let photo = read(&described_jpeg());
    for format in [Jpeg, Png, Tiff, WebP, Avif] {
        let back = write(&read(&write(&photo, format)), Jpeg);
        for part in ["<dc:rights>\u{a9} Q &amp; A<", "t:Orientation=\"1\"", "\"a &quot;b&quot;\""] {
            assert!(contains(&back, part), "{format} {part}");
        }
        assert!(!contains(&back, "SECRET"), "{format}");
        assert_eq!(contains(&back, CREDIT), matches!(format, Jpeg | Png | Tiff), "{format}");
        assert_eq!(contains(&back, "a remark"), matches!(format, Jpeg | Png), "{format}");

        let options = WriteOptions::default().format(format).strip(true);
        let stripped = io::encode(&photo.0, &photo.1, &options).unwrap();
        assert_eq!(read(&stripped).1, io::Metadata::default(), "{format}");
    }
}

#[test]
fn a_png_is_turned_by_its_text() {
    let itxt = |packet: String| format!("XML:com.adobe.xmp\0\0\0\0\0{packet}");
    let exif = [b"Exif\0\0", &tiff(&[], &[&[(274, &[6])]])[..]].concat();
    let digits: String = exif.iter().map(|byte| format!("{byte:02x}")).collect();
    for (name, content) in [
        (b"iTXt", itxt(xmp("t:Orientation='6'", ""))),
        (b"iTXt", itxt(xmp("", "<t:Orientation> 6 </t:Orientation>"))),
        (b"tEXt", format!("Raw profile type exif\0\nexif\n  {}\n{digits}\n", exif.len())),
    ] {
        let upright = read(&png_with_chunks(&[(name, content.as_bytes())]));
        assert_eq!(
            (upright.0.desc().size(), upright.0.bytes()),
            (Size::new(2, 3), &[3, 0, 4, 1, 128, 2][..])
        );
        assert_eq!(decode(&write(&upright, FileFormat::Png)).bytes(), upright.0.bytes());
    }
}

#[test]
fn a_png_keeps_its_colour_chunks_and_text_or_is_converted_by_them() {
    let primaries =
        [31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000_u32].map(u32::to_be_bytes);
    // Half of linear light is 188 in sRGB.
    let chunks: [(&[u8; 4], &[u8], u8, bool); 5] = [
        (b"gAMA", &100_000_u32.to_be_bytes(), 188, false),
        (b"cICP", &[1, 8, 0, 1], 188, false),
        (b"cHRM", primaries.as_flattened(), 128, false),
        (b"cICP", &[9, 16, 0, 1], 128, true),
        (b"tEXt", b"Copyright\0Q & A", 128, true),
    ];
    for (name, content, in_srgb, stays) in chunks {
        let (file, chunk) = (png_with_chunks(&[(name, content)]), [name, content].concat());
        assert!(contains(&write(&read(&file), FileFormat::Png), &chunk), "{chunk:?}");
        let converted = io::decode(&file, &ReadOptions::default().to_srgb(true)).unwrap();
        assert!(converted.0.bytes()[5].abs_diff(in_srgb) <= 1, "{chunk:?}");
        assert_eq!(contains(&write(&converted, FileFormat::Png), &chunk), stays, "{chunk:?}");
    }
}
