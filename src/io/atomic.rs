//! Writing a file so that it is either whole or not there.

use std::fs::{self, File};
use std::path::{self, Path, PathBuf};
use std::{io, iter};

use tempfile::{NamedTempFile, TempPath};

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
///
/// A device, a pipe or an open descriptor such as `/dev/stdout` is written directly.
pub fn write_atomically<T>(path: &Path, fill: impl FnOnce(&mut File) -> Result<T>) -> Result<T> {
    let refuse = |cause| unwritable(path, &cause);
    if is_stream(path) {
        // The shell has emptied a file behind a descriptor already, if that was asked for.
        let stream = File::options().write(true).append(path.is_file()).open(path);
        return fill(&mut stream.map_err(refuse)?);
    }
    let mut draft = Draft::beside(path).map_err(refuse)?;
    let filled = fill(&mut draft.file)?;
    draft.publish().map_err(refuse)?;
    Ok(filled)
}

/// As [`write_atomically`], but waits for the disk before the file takes its name, so that a power
/// cut cannot tear it either. That is too slow for many small files.
pub fn write_durably<T>(path: &Path, fill: impl FnOnce(&mut File) -> Result<T>) -> Result<T> {
    write_atomically(path, |file| {
        let filled = fill(file)?;
        if !is_stream(path) {
            file.sync_data().map_err(|cause| unwritable(path, &cause))?;
        }
        Ok(filled)
    })
}

/// Whether this is a device, a pipe or an open descriptor, which a rename would destroy.
pub(super) fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|it| if it.is_file() { is_descriptor(path) } else { !it.is_dir() })
}

/// Whether `path`, or a link on the way to its file, lies in the folder of our open descriptors.
fn is_descriptor(path: &Path) -> bool {
    let Ok(descriptors) = fs::canonicalize("/dev/fd") else { return false };
    let follow = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    iter::successors(path::absolute(path).ok(), follow)
        .any(|step| fs::canonicalize(folder_of(&step)).is_ok_and(|folder| folder == descriptors))
}

fn unwritable(path: &Path, cause: &io::Error) -> Error {
    match cause.kind() {
        io::ErrorKind::NotFound => Error::file(path, "cannot write: its folder does not exist"),
        kind => Error::file(path, format_args!("cannot write: {kind}")),
    }
}

/// A file that is being written. It goes away unless it is published.
struct Draft {
    file: File,
    /// Its hidden name, on a file system where it cannot do without one.
    name: Option<TempPath>,
    destination: PathBuf,
}

impl Draft {
    fn beside(path: &Path) -> io::Result<Self> {
        // A symbolic link stays a link: the file that it names is replaced.
        let destination = fs::canonicalize(path).or_else(|_| path::absolute(path))?;
        let old = match fs::metadata(&destination) {
            Ok(old) if old.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
            Ok(old) => Some(old),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => None,
            Err(cause) => return Err(cause),
        };
        let (file, name) = match nameless::create(folder_of(&destination)) {
            Ok(file) => (file, None),
            Err(_) => {
                let (file, name) = hidden_beside(&destination, |name| File::create_new(name))?;
                (file, Some(name))
            }
        };
        if let Some(old) = old {
            file.set_permissions(old.permissions())?;
        }
        Ok(Self { file, name, destination })
    }

    fn publish(self) -> io::Result<()> {
        let link = |name: &Path| nameless::link(&self.file, name);
        let name = match self.name {
            Some(name) => name,
            // A link replaces nothing, so an old file takes a rename as well.
            None if link(&self.destination).is_ok() => return Ok(()),
            None => hidden_beside(&self.destination, link)?.1,
        };
        Ok(name.persist(&self.destination)?)
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

fn hidden_beside<T>(
    path: &Path,
    create: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<(T, TempPath)> {
    let made =
        tempfile::Builder::new().prefix(".").suffix(".part").make_in(folder_of(path), create);
    made.map(NamedTempFile::into_parts)
}

/// Files that have no name until they are whole, so that even `kill -9` leaves nothing behind.
#[cfg(target_os = "linux")]
mod nameless {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    use super::{File, Path, fs, io};

    pub(super) fn create(folder: &Path) -> io::Result<File> {
        let flags = OFlags::TMPFILE | OFlags::RDWR | OFlags::CLOEXEC;
        let file = rustix::fs::open(folder, flags, Mode::from_raw_mode(0o666))?.into();
        fs::metadata(handle(&file)).map(|_| file)
    }

    pub(super) fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(CWD, handle(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn handle(file: &File) -> String {
        format!("/proc/self/fd/{}", file.as_raw_fd())
    }
}

#[cfg(not(target_os = "linux"))]
mod nameless {
    use super::{File, Path, io};

    pub(super) fn create(_: &Path) -> io::Result<File> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub(super) fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
