//! Finds the images in folders, and gives each its output.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::{Files, Pair, real_path};
use crate::error::{Error, Result};
use crate::io::{self, FileFormat};

/// Which files a batch takes from folders, and what it makes of them.
#[derive(Clone, Copy)]
pub(super) enum Kind<'a> {
    /// With the format to write, unless each keeps its own.
    Images(Option<FileFormat>),
    Videos {
        is_video: fn(&Path) -> bool,
        extension: &'a dyn Fn(&Path) -> &'static str,
    },
}

impl Kind<'_> {
    fn takes(self, path: &Path) -> bool {
        match self {
            Self::Images(format) => may_be_image(path, format),
            Self::Videos { is_video, .. } => is_video(path),
        }
    }

    fn plural(self) -> &'static str {
        if matches!(self, Self::Images(_)) { "images" } else { "videos" }
    }

    fn pair(self, input: PathBuf, output: PathBuf) -> Pair {
        match self {
            Self::Images(format) => Pair::new(input, output, format),
            Self::Videos { extension, .. } => {
                let wanted = extension(&input);
                let is_named = output.extension().is_some_and(|it| it.eq_ignore_ascii_case(wanted));
                let output = if is_named { output } else { output.with_extension(wanted) };
                // Only a run reads the format, and videos have none here.
                Pair { input, output, format: FileFormat::Png }
            }
        }
    }
}

/// One folder's contents go straight into the output. Among several inputs it keeps its name.
pub(super) fn pair_up(inputs: &[PathBuf], folder: &Path, kind: Kind) -> Files {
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
            files.add_tree(input, if inputs.len() == 1 { folder } else { &named }, kind);
        } else {
            files.pairs.push(kind.pair(input.clone(), named));
        }
    }
    files.shorten_heic_names();
    files
}

/// HEIC is read but not written.
fn is_named_heic(path: &Path) -> bool {
    let is_it = |name| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(name));
    ["heic", "heif", "hif"].into_iter().any(is_it)
}

impl Files {
    /// `a.heic.jpg` becomes `a.jpg`, unless that is taken: phones export both side by side.
    fn shorten_heic_names(&mut self) {
        let folded = |path: &Path| path.as_os_str().to_ascii_lowercase();
        let paths = self.pairs.iter().flat_map(|pair| [&pair.input, &pair.output]);
        let mut taken: HashSet<_> = paths.map(|path| folded(path)).collect();
        for pair in self.pairs.iter_mut().filter(|pair| is_named_heic(&pair.input)) {
            let short = pair.output.with_extension("").with_extension(pair.format.extension());
            if taken.insert(folded(&short)) {
                pair.output = short;
            }
        }
    }

    fn add_tree(&mut self, root: &Path, mirror: &Path, kind: Kind) {
        let outputs = real_path(&self.folder);
        self.is_among_inputs |= outputs.starts_with(real_path(root));
        self.trees.push(real_path(root));
        // A link in the tree may lead there too.
        let holds_outputs = |folder: &Path| {
            let is_it = real_path(folder) == outputs;
            self.is_among_inputs |= is_it;
            is_it
        };
        for image in files_under(root, kind, holds_outputs) {
            match image {
                Ok(path) => {
                    let output = mirror.join(path.strip_prefix(root).unwrap_or(root));
                    self.pairs.push(kind.pair(path, output));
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
        if input.is_dir() {
            files_under(input, Kind::Images(None), |_| false)
        } else {
            vec![Ok(input.into())]
        }
    };
    inputs.iter().map(AsRef::as_ref).flat_map(list).collect()
}

fn files_under(
    root: &Path,
    kind: Kind,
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
            Ok(entry) if !kind.takes(entry.path()) => others += 1,
            Ok(entry) => images.push(Ok(entry.into_path())),
            // A link back up the tree leads only to files that are listed already.
            Err(cause) => images.extend(cause.io_error().map(|io| {
                Err(Error::file(cause.path().unwrap_or(root), format_args!("cannot read: {io}")))
            })),
        }
    }
    let plural = kind.plural();
    if images.is_empty() {
        images.push(Err(Error::file(root, format_args!("there are no {plural} in this folder"))));
    } else if others > 0 {
        log::warn!("{}: files that are not {plural} are left out: {others}", root.display());
    }
    images
}

/// A damaged or unreadable image has to fail by name; it must not pass for a stray file.
/// Arrays often lie beside images, so they count only in a run that writes arrays.
fn may_be_image(path: &Path, output: Option<FileFormat>) -> bool {
    match FileFormat::from_path(path) {
        Ok(FileFormat::Npy) => output == Some(FileFormat::Npy),
        Ok(_) => true,
        Err(_) => is_named_heic(path) || io::is_image(path).unwrap_or(true),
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
