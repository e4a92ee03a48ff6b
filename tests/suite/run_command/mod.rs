//! `texelflow run`, as a user types it.

mod batches;
#[cfg(target_os = "linux")]
mod clip_processes;
mod clips;
mod data_and_outputs;
mod losses;
mod one_image;
mod pages;
mod video;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use image::{ImageFormat, RgbImage};
use tempfile::TempDir;

use crate::files::made::file_of;
use crate::support::texelflow;

/// A folder to run the command in.
struct Desk(TempDir);

struct Ended {
    status: i32,
    output: Vec<u8>,
    messages: String,
}

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn put(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    /// Puts a PNG of one grey, whatever the name says.
    fn put_grey(&self, name: &str, grey: u8) {
        self.put(name, file_of(RgbImage::from_pixel(5, 3, [grey; 3].into()), ImageFormat::Png));
    }

    /// The first sample of a file, which must be in the format that its name says.
    fn grey(&self, name: &str) -> u8 {
        image::open(self.path(name)).unwrap().to_rgb8().as_raw()[0]
    }

    /// Every file under a folder, hidden ones too.
    fn files_in(&self, folder: &str) -> Vec<String> {
        let root = self.path(folder);
        let name = |path: &Path| path.strip_prefix(&root).unwrap().to_str().unwrap().to_owned();
        let tree = walkdir::WalkDir::new(&root).sort_by_file_name().into_iter().flatten();
        tree.filter(|entry| entry.file_type().is_file()).map(|entry| name(entry.path())).collect()
    }

    /// `words` follow `texelflow run`, split at spaces. A file named `stdin` is standard input.
    fn command(&self, words: &str) -> Command {
        let mut command = texelflow();
        command.current_dir(self.0.path()).arg("run").args(words.split(' '));
        fs::File::open(self.path("stdin")).map(|file| command.stdin(file)).ok();
        command
    }

    fn run(&self, words: &str) -> Ended {
        let ended = self.command(words).output().unwrap();
        let messages = String::from_utf8(ended.stderr).unwrap();
        Ended { status: ended.status.code().unwrap(), output: ended.stdout, messages }
    }

    #[track_caller]
    fn expect(&self, words: &str, status: i32, message: &str) -> Ended {
        let ended = self.run(words);
        let as_expected = ended.status == status && ended.messages.contains(message);
        assert!(as_expected, "`{words}` ended with {}: {}", ended.status, ended.messages);
        ended
    }
}
