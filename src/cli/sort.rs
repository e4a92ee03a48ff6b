//! `texelflow sort`.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::num::ParseIntError;
use std::path::{self, Path, PathBuf};

use bytesize::ByteSize;
use clap::{Args, ValueEnum};
use texelflow::io::{check_writable, write_durably};
use texelflow::{Key, Options, batch};

use crate::arguments::{is_pipe, refuse_replacing};
use crate::failure::{Failure, Outcome};
use crate::messages;

#[derive(Args)]
pub struct Sort {
    /// A file of little-endian items and nothing else, or - for standard input
    input: PathBuf,

    /// The file to write, or - for standard output
    #[arg(short, long)]
    output: PathBuf,

    /// What the items are
    #[arg(long = "type", value_name = "TYPE", ignore_case = true)]
    item_type: ItemType,

    /// The bits of an item to sort by; items with equal keys keep their order [default: all]
    #[arg(long, value_name = "HEX", value_parser = hexadecimal)]
    key_mask: Option<u64>,

    /// Keep only the first item that has each key
    #[arg(long)]
    unique: bool,

    /// Leave out the items that are zero
    #[arg(long)]
    drop_zeros: bool,

    /// The memory to hold items in, such as 500MB or 4GiB
    #[arg(long, value_name = "SIZE", default_value = "1GiB")]
    memory: ByteSize,

    /// The folder for temporary files [default: the output's; for a pipe, the system's]
    #[arg(long, value_name = "FOLDER")]
    temp_dir: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum ItemType {
    U32,
    U64,
    I32,
    I64,
    F32,
    F64,
}

impl Sort {
    pub fn execute(&self, options: &Options) -> Outcome {
        match self.item_type {
            ItemType::U32 => self.sort::<u32>(options),
            ItemType::U64 => self.sort::<u64>(options),
            ItemType::I32 => self.sort::<i32>(options),
            ItemType::I64 => self.sort::<i64>(options),
            ItemType::F32 => self.sort::<f32>(options),
            ItemType::F64 => self.sort::<f64>(options),
        }
    }

    fn sort<T: Key>(&self, options: &Options) -> Outcome {
        let item_bytes = size_of::<T>() as u64;
        let all_bits = u64::MAX >> (64 - 8 * item_bytes);
        let mask = self.key_mask.unwrap_or(all_bits);
        if mask > all_bits {
            return Err(Failure::Usage(format!(
                "the key mask is wider than an item of {item_bytes} bytes"
            )));
        }
        let mut sort = batch::Sort::<T>::default()
            .key_mask(mask)
            .unique(self.unique)
            .drop_zeros(self.drop_zeros)
            .memory(self.memory.as_u64());
        if let Some(folder) = self.temp_dir.clone().or_else(|| self.output_folder()) {
            sort = sort.temp_dir(folder);
        }

        let (input, bytes) = self.open(item_bytes)?;
        let gpu = options.headless()?;
        // Each byte is read once and written once.
        let bar = messages::progress_in_bytes(bytes.map(|bytes| 2 * bytes));
        let run = |output: &mut (dyn Write + Send)| {
            sort.run(&gpu, bar.wrap_read(input), bar.wrap_write(output))
        };
        let mut stdout = Stdout { is_closed: false };
        let outcome = match is_pipe(&self.output) {
            true => run(&mut stdout),
            false => write_durably(&self.output, |file| run(file)),
        };
        bar.finish_and_clear();
        if stdout.is_closed { Err(Failure::ClosedPipe) } else { Ok(outcome.map(drop)?) }
    }

    /// The input, and its size if it has one.
    fn open(&self, item_bytes: u64) -> Outcome<(Box<dyn Read + Send>, Option<u64>)> {
        if is_pipe(&self.input) {
            return Ok((Box::new(io::stdin()), None));
        }
        let name = self.input.display();
        let unread = |cause: io::Error| Failure::Work(format!("{name}: cannot read: {cause}"));
        let file = File::open(&self.input).map_err(unread)?;
        let bytes = file.metadata().ok().filter(fs::Metadata::is_file).map(|it| it.len());
        if let Some(bytes) = bytes.filter(|bytes| bytes % item_bytes != 0) {
            let rest = bytes % item_bytes;
            return Err(Failure::Work(format!(
                "{name}: it ends {rest} bytes into an item of {item_bytes}; is --type right?"
            )));
        }
        if bytes.is_some() {
            refuse_replacing(&self.output, [&self.input])?;
        }
        Ok((Box::new(file), bytes))
    }

    /// The system's folder is often in memory, and the output's disk must have room anyway.
    fn output_folder(&self) -> Option<PathBuf> {
        let is_stream =
            is_pipe(&self.output) || fs::metadata(&self.output).is_ok_and(|it| !it.is_file());
        let output = fs::canonicalize(&self.output).or_else(|_| path::absolute(&self.output));
        // The file behind `/dev/stdout` may lie in a folder that is closed to us.
        let output = output.ok().filter(|it| !is_stream && check_writable(it).is_ok())?;
        output.parent().map(Path::to_owned)
    }
}

/// Standard output, and whether its reader has left.
struct Stdout {
    is_closed: bool,
}

impl Stdout {
    fn watch<T>(&mut self, outcome: io::Result<T>) -> io::Result<T> {
        outcome.inspect_err(|cause| self.is_closed = cause.kind() == io::ErrorKind::BrokenPipe)
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.watch(io::stdout().write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.watch(io::stdout().flush())
    }
}

fn hexadecimal(text: &str) -> Result<u64, ParseIntError> {
    u64::from_str_radix(text.to_lowercase().replace('_', "").trim_start_matches("0x"), 16)
}
