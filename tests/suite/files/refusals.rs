//! Bad files and destinations: one line that names the cause, and no harm done.

use std::fs;
use std::path::Path;

use image::ImageFormat;
use texelflow::io::{self, FileFormat, Metadata, ReadOptions, WriteOptions};
use texelflow::{Depth, ErrorKind, Layout, Pixels};

use super::made::{decode, encode, file_of, noise, ramp, refusal};

fn a_file_of_every_format() -> impl Iterator<Item = (FileFormat, Vec<u8>)> {
    use FileFormat::*;
    let pixels = noise(19, 17, Layout::Rgb, Depth::U8);
    [Png, Jpeg, Tiff, WebP, Bmp, Gif, Exr, Hdr, Ppm].map(|f| (f, encode(&pixels, f))).into_iter()
}

fn write(path: &Path, pixels: &Pixels) -> Result<(), String> {
    io::write(path, pixels, &Metadata::default(), &WriteOptions::default())
        .map_err(|e| e.to_string())
}

#[test]
fn reading_names_the_file_and_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let cases: [(&str, Option<&[u8]>, &str); 5] = [
        ("missing.png", None, "there is no such file"),
        ("", None, "it is a folder"),
        ("empty.png", Some(b""), "the file is empty"),
        ("page.jpg", Some(b"<html>Not found</html>"), "not an image"),
        ("phone.jpg", Some(b"\0\0\0\x0CJXL \r\n\x87\n"), "JPEG XL files cannot be read"),
    ];
    for (name, content, cause) in cases {
        let path = folder.path().join(name);
        content.inspect(|bytes| fs::write(&path, bytes).unwrap());
        let message = io::read(&path, &ReadOptions::default()).unwrap_err().to_string();
        assert!(message.starts_with(&format!("{}: {cause}", path.display())), "{message}");
    }
}

#[test]
fn the_content_decides_and_trailing_data_is_ignored() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("misnamed.txt");
    for (format, file) in a_file_of_every_format() {
        fs::write(&path, [&file[..], b"a phone's video"].concat()).unwrap();
        let (pixels, _) = io::read(&path, &ReadOptions::default()).unwrap();
        assert_eq!(pixels.bytes(), decode(&file).bytes(), "{format}");
    }
}

#[test]
fn a_file_cut_anywhere_is_truncated_unless_no_pixel_is_missing() {
    let picture = ramp(40, 30);
    let progressive =
        libjpeg_turbo_rs::Encoder::new(&picture, 40, 30, libjpeg_turbo_rs::PixelFormat::Rgb);
    let others = [
        (FileFormat::Jpeg, progressive.progressive(true).encode().unwrap()),
        (FileFormat::Jpeg, file_of(image::imageops::grayscale(&picture), ImageFormat::Jpeg)),
        (FileFormat::Tiff, file_of(picture.clone(), ImageFormat::Tiff)),
    ];
    for (format, file) in a_file_of_every_format().chain(others) {
        let whole = decode(&file);
        for length in 16..file.len() {
            match io::decode(&file[..length], &ReadOptions::default()) {
                Ok((pixels, _)) => assert!(pixels.bytes() == whole.bytes(), "{format} {length}"),
                Err(error) => {
                    assert_eq!(error.to_string(), "the file is truncated", "{format} {length}")
                }
            }
        }
    }
}

#[test]
fn a_jpeg_that_ends_in_zeros_is_truncated_whatever_its_thumbnail_holds() {
    let plain = encode(&noise(64, 64, Layout::Rgb, Depth::U8), FileFormat::Jpeg);
    let segment_with_an_end = [0xFF, 0xE5, 0, 6, 0xFF, 0xD8, 0xFF, 0xD9];
    let mut file = [&plain[..2], &segment_with_an_end, &plain[2..], &[0; 99]].concat();
    assert_eq!(decode(&file).bytes(), decode(&plain).bytes());
    file[plain.len() / 2..].fill(0);
    assert_eq!(refusal(&file, &ReadOptions::default()), "the file is truncated");
}

#[test]
fn a_header_over_the_limit_is_refused_with_the_way_to_raise_it() {
    for (format, file) in a_file_of_every_format() {
        let error = io::decode(&file, &ReadOptions::default().max_pixels(322)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit, "{format}");
        assert!(io::decode(&file, &ReadOptions::default().max_pixels(323)).is_ok(), "{format}");
    }
    assert_eq!(
        refusal(b"P6 30000 20000 255\n", &ReadOptions::default()),
        "30000x20000 is 600000000 pixels, over the limit of 500000000; raise it with --max-pixels"
    );
}

#[test]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("wide.webp");
    fs::write(&path, "old").unwrap();
    let message = write(&path, &noise(16_384, 1, Layout::Grey, Depth::U8)).unwrap_err();
    assert!(message.contains("wide.webp: 16384x1 is too large for WebP"), "{message}");
    io::check_writable(&folder.path().join("new.png")).unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_bad_destination_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let refused = |name| io::check_writable(&folder.path().join(name)).unwrap_err().to_string();
    assert!(refused("none/out.png").ends_with("out.png: cannot write: its folder does not exist"));
    assert!(refused("").ends_with("cannot write: is a directory"));
    let message = FileFormat::from_path("out.jgp").unwrap_err().to_string();
    assert!(message.starts_with("out.jgp: ") && message.ends_with("did you mean `jpg`?"));
}

#[cfg(unix)]
#[test]
fn outputs_have_ordinary_permissions_and_follow_links() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let [plain, new, link] = ["plain", "new.png", "link.png"].map(|name| folder.path().join(name));
    let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    fs::write(&plain, "").unwrap();
    write(&new, &noise(1, 1, Layout::Grey, Depth::U8)).unwrap();
    assert_eq!(mode(&new), mode(&plain));

    fs::set_permissions(&new, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&new, &link).unwrap();
    write(&link, &noise(2, 1, Layout::Grey, Depth::U8)).unwrap();
    assert!(link.is_symlink());
    assert_eq!((mode(&new), decode(&fs::read(&new).unwrap()).bytes().len()), (0o640, 2));
}
