//! Errors and warnings on standard error, one line each.

use std::io::{self, Write};

use log::{Level, LevelFilter, Log, Metadata, Record};

struct Messages;

pub fn install() {
    log::set_logger(&Messages).ok();
    log::set_max_level(LevelFilter::Warn);
}

impl Log for Messages {
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.target().starts_with("texelflow")
    }

    fn log(&self, record: &Record) {
        if self.enabled(record.metadata()) {
            let level = if record.level() == Level::Error { "error" } else { "warning" };
            writeln!(io::stderr(), "{level}: {}", record.args()).ok();
        }
    }

    fn flush(&self) {}
}
