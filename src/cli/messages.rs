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
    // A decoder's panic is caught and becomes an error of its file; any other is a fault of ours.
    std::panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(ToString::to_string).unwrap_or_default();
        log::error!("internal fault at {place}: {}", panic.payload_as_str().unwrap_or_default());
    }));
}

/// Starts the command's progress bar, which shows only on a terminal.
pub fn progress(steps: u64) -> &'static ProgressBar {
    start_bar(steps, "{wide_bar} {pos}/{len}, {eta} left")
}

/// The same for steps that mean nothing to the user.
pub fn progress_in_percent(steps: u64) -> &'static ProgressBar {
    start_bar(steps, "{wide_bar} {percent}%, {eta} left")
}

/// The same for a stream, whose length may not be known.
pub fn progress_in_bytes(total: Option<u64>) -> &'static ProgressBar {
    match total {
        Some(total) => progress_in_percent(total),
        None => start_bar(u64::MAX, "{bytes} read and written, {bytes_per_sec}"),
    }
}

fn start_bar(steps: u64, template: &str) -> &'static ProgressBar {
    let style = ProgressStyle::with_template(template);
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
