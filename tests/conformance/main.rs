//! Public test images and their known answers: `make conformance IMAGES=DIR`.

mod files;
mod pipelines;
mod shapes;

use std::path::PathBuf;

use texelflow::Pixels;
use texelflow::io::{self, Metadata, ReadOptions};

/// A path in the folder of public images.
fn public(name: &str) -> PathBuf {
    let folder = std::env::var_os("TEXELFLOW_IMAGES").filter(|folder| !folder.is_empty());
    PathBuf::from(folder.expect("the images are not named: run `make conformance IMAGES=DIR`"))
        .join(name)
}

/// The names of the files in one of its folders.
fn all_in(folder: &str) -> Vec<String> {
    let entries = std::fs::read_dir(public(folder)).expect("a folder of the images is missing");
    let names: Vec<_> =
        entries.map(|e| format!("{folder}/{}", e.unwrap().file_name().display())).collect();
    assert!(!names.is_empty(), "{folder} is empty");
    names
}

fn read(name: &str) -> (Pixels, Metadata) {
    io::read(public(name), &ReadOptions::default()).unwrap()
}

/// How far apart each pair of 8-bit samples is.
fn differences<'a>(ours: &'a Pixels, theirs: &'a Pixels) -> impl Iterator<Item = u8> + 'a {
    assert_eq!(ours.desc(), theirs.desc());
    ours.bytes().iter().zip(theirs.bytes()).map(|(a, b)| a.abs_diff(*b))
}
