//! Writing a file so that it is either whole or not there.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::error::{Error, Result};

/// Refuses a destination that cannot be written, so that no work is wasted on it.
pub fn check_writable(path: &Path) -> Result<()> {
    if !is_stream(path) {
        Draft::beside(path).map_err(|cause| unwritable(path, &cause))?;
    }
    Ok(())
}

/// Lets `fill` write a file beside `path`, which then takes its place. After a failure or a kill,
/// whatever was at `path` is unharmed. Errors from `fill` come back unchanged.
pub(crate) fn write_atomically<T>(
    path: &Path,
    fill: impl FnOnce(&mut File) -> Result<T>,
) -> Result<T> {
    let refuse = |cause| unwritable(path, &cause);
    if is_stream(path) {
        return fill(&mut File::create(path).map_err(refuse)?);
    }
    let mut draft = Draft::beside(path).map_err(refuse)?;
    let filled = fill(draft.file.as_file_mut())?;
    draft.publish().map_err(refuse)?;
    Ok(filled)
}

/// Whether this is a device or a pipe, which a rename would destroy.
fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

fn unwritable(path: &Path, cause: &io::Error) -> Error {
    match cause.kind() {
        io::ErrorKind::NotFound => Error::file(path, "cannot write: its folder does not exist"),
        kind => Error::file(path, format_args!("cannot write: {kind}")),
    }
}

struct Draft {
    file: NamedTempFile,
    destination: PathBuf,
}

impl Draft {
    fn beside(path: &Path) -> io::Result<Self> {
        // A symbolic link stays a link: the file that it names is replaced.
        let destination = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let old = fs::metadata(&destination).ok();
        if old.as_ref().is_some_and(fs::Metadata::is_dir) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        let folder = destination.parent().ok_or(io::ErrorKind::IsADirectory)?;
        let create = |name: &Path| File::create_new(name);
        let file = tempfile::Builder::new().prefix(".").suffix(".part").make_in(folder, create)?;
        if let Some(old) = old {
            file.as_file().set_permissions(old.permissions())?;
        }
        Ok(Self { file, destination })
    }

    fn publish(self) -> io::Result<()> {
        self.file.persist(&self.destination)?;
        Ok(())
    }
}
