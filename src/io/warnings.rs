//! Warnings about files, gathered so that each kind is logged once.

use std::collections::HashSet;
use std::fmt::Display;
use std::sync::{Arc, Mutex, PoisonError};

/// Gathers warnings, and logs each kind with its count of files when the last clone is dropped.
#[derive(Clone, Debug, Default)]
pub struct Warnings(Arc<Mutex<Vec<Kind>>>);

/// Warnings that differ only in their numbers.
#[derive(Debug)]
struct Kind {
    words: String,
    /// The file and the text of the one that is shown.
    example: (String, String),
    files: HashSet<String>,
}

impl Warnings {
    /// `file` is empty for a file in memory.
    pub fn add(&self, file: &str, warning: impl Display) {
        let example = (file.to_owned(), warning.to_string());
        let words = example.1.replace(char::is_numeric, "");
        let mut kinds = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        match kinds.iter_mut().find(|kind| kind.words == words) {
            Some(kind) => {
                kind.files.insert(file.into());
                // Threads finish in any order, but the message should not change.
                if example.0 < kind.example.0 {
                    kind.example = example;
                }
            }
            None => kinds.push(Kind { words, example, files: [file.into()].into() }),
        }
    }
}

impl Drop for Kind {
    fn drop(&mut self) {
        let (file, warning) = &self.example;
        match self.files.len() {
            1 if file.is_empty() => log::warn!("{warning}"),
            1 => log::warn!("{file}: {warning}"),
            count => log::warn!("{count} files, such as {file}: {warning}"),
        }
    }
}
