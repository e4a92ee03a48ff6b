//! Whichever decoder takes a JPEG, it is read as by libjpeg-turbo.

use libjpeg_turbo_rs::{Decoder, Encoder, PixelFormat, Subsampling};
use texelflow::io::{self, ReadOptions};
use texelflow::{Depth, Layout};

use super::made::{decode, noise, refusal};

fn photo(width: u32, height: u32, subsampling: Subsampling, quality: u8, restart: u16) -> Vec<u8> {
    let pixels = noise(width, height, Layout::Rgb, Depth::U8);
    let encoder = Encoder::new(pixels.bytes(), width as usize, height as usize, PixelFormat::Rgb);
    encoder.subsampling(subsampling).quality(quality).restart_blocks(restart).encode().unwrap()
}

#[test]
fn a_file_that_lacks_only_its_end_marker_is_read() {
    let pixels = noise(40, 36, Layout::Rgb, Depth::U8);
    for progressive in [false, true] {
        let encoder = Encoder::new(pixels.bytes(), 40, 36, PixelFormat::Rgb);
        let file = encoder.progressive(progressive).encode().unwrap();
        for missing in [1, 2] {
            assert!(decode(&file[..file.len() - missing]).bytes() == decode(&file).bytes());
        }
    }
}

#[test]
fn every_subsampling_gives_libjpeg_turbos_pixels_at_any_size_and_quality() {
    use Subsampling::*;
    for subsampling in [S444, S422, S420, S440, S411] {
        for (width, height) in [(1, 1), (2, 9), (4, 2), (5, 17), (16, 16), (34, 18), (67, 45)] {
            for (quality, restart) in [(5, 0), (75, 1), (90, 0), (100, 3)] {
                let file = photo(width, height, subsampling, quality, restart);
                assert!(
                    decode(&file).bytes() == Decoder::decode(&file).unwrap().data,
                    "{subsampling:?} {width}x{height} at {quality}"
                );
            }
        }
    }
}

#[test]
fn a_scan_that_is_cut_short_is_refused_though_the_file_has_its_end() {
    for restart in [0, 2] {
        let file = photo(40, 36, Subsampling::S420, 75, restart);
        let (body, end) = file.split_at(file.len() - 2);
        for length in body.len() - 400..body.len() {
            let message = refusal(&[&body[..length], end].concat(), &ReadOptions::default());
            assert_eq!(message, "the file is truncated", "{restart} {length}");
        }
    }
}

#[test]
fn a_damaged_scan_is_read_or_refused_as_by_libjpeg_turbo() {
    for restart in [0, 2] {
        let whole = photo(40, 36, Subsampling::S420, 75, restart);
        for at in whole.len() - 400..whole.len() - 2 {
            let mut file = whole.clone();
            file[at] ^= 0x10;
            let ours = io::decode(&file, &ReadOptions::default());
            assert_eq!(ours.is_ok(), Decoder::decode(&file).is_ok(), "{restart} {at}");
        }
    }
}
