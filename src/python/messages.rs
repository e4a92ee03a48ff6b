//! Errors as Python's exceptions, and warnings through its `logging`.

use std::sync::Mutex;

use log::{Level, LevelFilter, Log, Metadata, Record};
use pyo3::exceptions::{PyMemoryError, PyOSError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::{Error, ErrorKind};

pub fn exception(error: Error) -> PyErr {
    let message = error.to_string();
    match error.kind() {
        ErrorKind::File => PyOSError::new_err(message),
        ErrorKind::OutOfMemory => PyMemoryError::new_err(message),
        ErrorKind::Context => PyRuntimeError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

/// Warnings wait here for a Python thread, so that our own threads never need the interpreter.
struct Warnings(Mutex<Vec<String>>);

static WARNINGS: Warnings = Warnings(Mutex::new(Vec::new()));

impl Log for Warnings {
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.level() <= Level::Warn
    }

    fn log(&self, record: &Record) {
        if let Ok(mut waiting) = self.0.lock() {
            waiting.push(record.args().to_string());
        }
    }

    fn flush(&self) {}
}

pub fn collect_warnings() {
    log::set_logger(&WARNINGS).ok();
    log::set_max_level(LevelFilter::Warn);
}

/// Does work without the interpreter's lock, then logs what it warned of.
pub fn released<T: Send>(py: Python, work: impl FnOnce() -> PyResult<T> + Send) -> PyResult<T> {
    let outcome = py.detach(work);
    let waiting = WARNINGS.0.lock().map(|mut all| std::mem::take(&mut *all)).unwrap_or_default();
    for warning in waiting {
        let logger = py.import("logging")?.call_method1("getLogger", ("texelflow",))?;
        logger.call_method1("warning", (warning,))?;
    }
    outcome
}
