//! Errors and warnings on standard error, one line each.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::OnceLock;

use indicatif::{ProgressBar, ProgressStyle};
use log::{Level, LevelFilter, Log, Metadata, Record};

struct Messages;

static PROGRESS: OnceLock<ProgressBar> = OnceLock::new();

pub fn install() {
    log::set_logger(&Messages).ok();
    log::set_max_level(LevelFilter::Warn);
}

/// Starts the command's progress bar, which shows only on a terminal.
pub fn progress(steps: u64) -> &'static ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left");
    let bar = || style.into_iter().fold(ProgressBar::new(steps), ProgressBar::with_style);
    PROGRESS.get_or_init(bar)
}

/// Prints a line above the progress bar, if there is one.
pub fn print(line: impl Display) {
    let write = || writeln!(io::stderr(), "{line}").ok();
    PROGRESS.get().map_or_else(write, |bar| bar.suspend(write));
}

impl Log for Messages {
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.target().starts_with("texelflow")
    }

    fn log(&self, record: &Record) {
        if self.enabled(record.metadata()) {
            let level = if record.level() == Level::Error { "error" } else { "warning" };
            print(format_args!("{level}: {}", record.args()));
        }
    }

    fn flush(&self) {}
}
