//! Finds the images in folders, and gives each its output.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::{Files, Pair, real_path};
use crate::error::{Error, Result};
use crate::io::{self, FileFormat};

/// One folder's contents go straight into the output. Among several inputs it keeps its name.
pub(super) fn pair_up(inputs: &[PathBuf], folder: &Path, format: Option<FileFormat>) -> Files {
    let mut files = Files {
        folder: folder.into(),
        is_among_inputs: false,
        trees: Vec::new(),
        further: Vec::new(),
        keeps_existing: false,
        pairs: Vec::new(),
        unlisted: Vec::new(),
        options: Default::default(),
        read: Default::default(),
        write: Default::default(),
    };
    for input in inputs {
        let real = real_path(input);
        let named = folder.join(input.file_name().or(real.file_name()).unwrap_or_default());
        if input.is_dir() {
            files.add_tree(input, if inputs.len() == 1 { folder } else { &named }, format);
        } else {
            files.pairs.push(Pair::new(input.clone(), named, format));
        }
    }
    files
}

impl Files {
    fn add_tree(&mut self, root: &Path, mirror: &Path, format: Option<FileFormat>) {
        let outputs = real_path(&self.folder);
        self.is_among_inputs |= outputs.starts_with(real_path(root));
        self.trees.push(real_path(root));
        // A link in the tree may lead there too.
        let holds_outputs = |folder: &Path| {
            let is_it = real_path(folder) == outputs;
            self.is_among_inputs |= is_it;
            is_it
        };
        for image in images_under(root, format, holds_outputs) {
            match image {
                Ok(path) => {
                    let output = mirror.join(path.strip_prefix(root).unwrap_or(root));
                    self.pairs.push(Pair::new(path, output, format));
                }
                Err(failure) => self.unlisted.push(failure),
            }
        }
    }
}

/// The files among `inputs`, and in place of each folder the images in its tree, by name. What
/// cannot be listed, and a folder with no images, is an error in its place.
pub fn list_images(inputs: &[impl AsRef<Path>]) -> Vec<Result<PathBuf>> {
    let list = |input: &Path| {
        if input.is_dir() { images_under(input, None, |_| false) } else { vec![Ok(input.into())] }
    };
    inputs.iter().map(AsRef::as_ref).flat_map(list).collect()
}

fn images_under(
    root: &Path,
    format: Option<FileFormat>,
    mut leaves_out: impl FnMut(&Path) -> bool,
) -> Vec<Result<PathBuf>> {
    let is_wanted = |entry: &DirEntry| {
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        entry.depth() == 0 || !(is_hidden || entry.file_type().is_dir() && leaves_out(entry.path()))
    };
    let (mut images, mut others) = (Vec::new(), 0);
    let tree = WalkDir::new(root).follow_links(true).sort_by_file_name();
    for entry in tree.into_iter().filter_entry(is_wanted) {
        match entry {
            Ok(entry) if !entry.file_type().is_file() => {}
            Ok(entry) if !may_be_image(entry.path(), format) => others += 1,
            Ok(entry) => images.push(Ok(entry.into_path())),
            // A link back up the tree leads only to files that are listed already.
            Err(cause) => images.extend(cause.io_error().map(|io| {
                Err(Error::file(cause.path().unwrap_or(root), format_args!("cannot read: {io}")))
            })),
        }
    }
    if images.is_empty() {
        images.push(Err(Error::file(root, "there are no images in this folder")));
    } else if others > 0 {
        log::warn!("{}: files that are not images are left out: {others}", root.display());
    }
    images
}

/// A damaged or unreadable image has to fail by name; it must not pass for a stray file.
/// Arrays often lie beside images, so they count only in a run that writes arrays.
fn may_be_image(path: &Path, output: Option<FileFormat>) -> bool {
    match FileFormat::from_path(path) {
        Ok(FileFormat::Npy) => output == Some(FileFormat::Npy),
        Ok(_) => true,
        Err(_) => io::is_image(path).unwrap_or(true),
    }
}

/// PNG stands in for Netpbm, whose PAM has an alpha that we do not write.
fn format_by_content(path: &Path) -> FileFormat {
    io::format_of(path).filter(|&format| format != FileFormat::Pnm).unwrap_or(FileFormat::Png)
}

impl Pair {
    /// An extension that names no format, as in `scan.001`, is part of the name and stays.
    fn new(input: PathBuf, mut output: PathBuf, wanted: Option<FileFormat>) -> Self {
        let named = FileFormat::from_path(&output).ok();
        let format = wanted.or(named).unwrap_or_else(|| format_by_content(&input));
        match (named, wanted) {
            (None, _) => output.add_extension(format.extension()),
            (Some(_), Some(_)) => output.set_extension(format.extension()),
            (Some(_), None) => false,
        };
        Self { input, output, format }
    }
}
