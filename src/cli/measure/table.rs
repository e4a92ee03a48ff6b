//! Prints rows as they come, as one JSON array or as CSV.

use std::io::{self, BufWriter, Stdout, Write};
use std::path::Path;

use clap::ValueEnum;
use serde_json::Value;

use crate::failure::Outcome;

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Json,
    Csv,
}

/// A CSV column, and the JSON pointer to its cell in a row.
pub struct Column {
    title: String,
    pointer: String,
}

impl Column {
    pub fn new(title: impl Into<String>, pointer: String) -> Self {
        Self { title: title.into(), pointer }
    }
}

/// It prints nothing before its first row, so a command that fails at once leaves no fragment.
pub struct Table {
    format: Format,
    columns: Vec<Column>,
    out: BufWriter<Stdout>,
    is_started: bool,
}

impl Table {
    pub fn new(format: Format, columns: Vec<Column>) -> Self {
        Self { format, columns, out: BufWriter::new(io::stdout()), is_started: false }
    }

    /// A path as this table's rows are to hold it.
    pub fn file_name(&self, path: &Path) -> String {
        let mut name = String::new();
        for chunk in path.as_os_str().as_encoded_bytes().utf8_chunks() {
            name += chunk.valid();
            // With their values, so that names which differ only in such bytes stay apart.
            name.extend(chunk.invalid().iter().map(|byte| format!("\u{fffd}{byte:02X}")));
        }
        let is_formula = name != "-" && name.trim_start().starts_with(['=', '+', '-', '@']);
        match self.format {
            Format::Csv if is_formula => format!("./{name}"),
            _ => name,
        }
    }

    /// Replaces the columns, unless a row has been printed.
    pub fn choose_columns(&mut self, columns: impl FnOnce() -> Vec<Column>) {
        if !self.is_started {
            self.columns = columns();
        }
    }

    pub fn print(&mut self, rows: impl IntoIterator<Item = Value>) -> Outcome {
        for row in rows {
            match self.format {
                Format::Json => {
                    write!(self.out, "{}\n  {row}", if self.is_started { "," } else { "[" })?
                }
                Format::Csv => {
                    self.titles()?;
                    let cells = self.columns.iter().map(|it| cell(row.pointer(&it.pointer)));
                    self.out.write_all(&csv_line(cells)?)?;
                }
            }
            self.is_started = true;
        }
        Ok(self.out.flush()?)
    }

    pub fn finish(mut self) -> Outcome {
        match self.format {
            Format::Json => writeln!(self.out, "{}]", if self.is_started { "\n" } else { "[" })?,
            Format::Csv => self.titles()?,
        }
        Ok(self.out.flush()?)
    }

    fn titles(&mut self) -> io::Result<()> {
        if self.is_started {
            return Ok(());
        }
        self.out.write_all(&csv_line(self.columns.iter().map(|column| &column.title))?)
    }
}

fn cell(value: Option<&Value>) -> String {
    match value {
        None | Some(Value::Null) => String::new(),
        Some(Value::String(text)) => text.clone(),
        Some(number) => number.to_string(),
    }
}

fn csv_line(cells: impl Iterator<Item = impl AsRef<[u8]>>) -> io::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(cells)?;
    writer.into_inner().map_err(csv::IntoInnerError::into_error)
}
