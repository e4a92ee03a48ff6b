//! Notices that a file was saved.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

/// It watches folders, since many editors save by putting a new file in the old one's place.
pub struct Watch {
    watcher: notify::Result<RecommendedWatcher>,
    files: HashSet<PathBuf>,
}

impl Watch {
    /// `changed` is called on another thread, for any file of a watched folder.
    pub fn new(changed: impl Fn(PathBuf) + Send + 'static) -> Self {
        let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let writes = event.into_iter().filter(|event| !event.kind.is_access());
            writes.flat_map(|event| event.paths).for_each(&changed);
        });
        Self { watcher, files: HashSet::new() }
    }

    pub fn add<'a>(&mut self, files: impl Iterator<Item = &'a PathBuf>) {
        // Through links, so that the folder is the one in which the file really changes.
        let resolve =
            |file: &PathBuf| file.canonicalize().or_else(|_| std::path::absolute(file)).ok();
        for file in files.filter_map(resolve).filter(|file| self.files.insert(file.clone())) {
            let folder = file.parent().unwrap_or(&file);
            let watched = match &mut self.watcher {
                Ok(watcher) => {
                    watcher.watch(folder, RecursiveMode::NonRecursive).map_err(|it| it.to_string())
                }
                Err(cause) => Err(cause.to_string()),
            };
            if let Err(cause) = watched {
                log::warn!("{} will not be reloaded: {cause}", file.display());
            }
        }
    }

    pub fn has(&self, file: &Path) -> bool {
        self.files.contains(file)
    }
}
