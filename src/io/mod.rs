//! Image files to pixels and back. Nothing here needs a GPU.
//!
//! ```no_run
//! use texelflow::io::{self, ReadOptions, WriteOptions};
//!
//! let (pixels, metadata) = io::read("photo.jpg", &ReadOptions::default())?;
//! io::write("photo.png", &pixels, &metadata, &WriteOptions::default())?;
//! # Ok::<(), texelflow::Error>(())
//! ```

mod atomic;
mod codec;
mod colour;
mod file_format;
mod ifd;
mod input_file;
mod metadata;
mod options;
mod orient;
mod page;
mod parallel;
mod read;
mod request;
mod rows;
mod samples;
mod warnings;
mod write;

pub use file_format::FileFormat;
pub use metadata::Metadata;
pub use options::{ReadOptions, WriteOptions};
pub use read::{decode, read};
pub use write::{encode, write};

pub(crate) use options::Movement;

// For the `texelflow` command, and no promise to others.
#[doc(hidden)]
pub use {
    atomic::{check_writable, write_atomically, write_durably},
    codec::npy_header,
    page::Page,
    read::{Pages, decode_pages, is_image, read_pages},
    warnings::Warnings,
    write::{encode_pages, write_pages},
};

// For batches of files, which need a context of our own.
#[cfg(feature = "headless")]
pub(crate) use {
    parallel::{cores, work_alone},
    read::{format_of, read_with_room},
};
