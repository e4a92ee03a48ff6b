//! Image filters and parallel algorithms as OpenGL 4.3 compute shaders: inside your own GL
//! application, or headless.
//!
//! ```no_run
//! use texelflow::ops::{Blur, Invert, Sobel};
//! use texelflow::{Gpu, Pipeline};
//!
//! let gpu = Gpu::headless()?;
//! let edges = Pipeline::new().then(Blur::new(1.4)).then(Sobel::default()).then(Invert);
//! gpu.run(&edges, &gpu.open("photo.jpg")?)?.save("edges.png")?;
//! # Ok::<(), texelflow::Error>(())
//! ```
//!
//! For every frame of an application, make a [`Plan`] once and run it.

pub mod batch;
#[cfg(any(feature = "capi", all(test, feature = "cli")))]
mod capi;
mod compute;
mod context;
mod engine;
mod error;
mod exec;
mod gl;
#[cfg(feature = "codecs")]
pub mod io;
mod ir;
pub mod ops;
mod pipeline;
mod pixels;
#[cfg(feature = "python")]
mod python;
mod schedule;
mod shader;
pub mod shapes;

pub use engine::measure;
pub use engine::{Bindings, DeviceInfo, Gpu, Image, Job, ObjectCounts, Options, Output, Plan};
pub use engine::{Buffer, Call, Item, Kernel, Key, Number, Queues, Reduction};
pub use engine::{Controls, Port, PortDesc, Ports};
pub use engine::{Downloader, PixelBuffer, Uploader};
pub use engine::{Fft, Signal};
pub use error::{Error, ErrorKind, Result};
pub use exec::PassTime;
pub use ops::declare::{OpInfo, Param, ParamKind, Step, Value};
pub use pipeline::Pipeline;
pub use pixels::{Alpha, Depth, ImageDesc, Layout, Origin, Pixels, Rect, Sample, Size};
pub use pixels::{FrameDesc, YuvLayout, YuvMatrix};
pub use schedule::Report;

/// Has `cargo test` compile the Rust in the manual.
#[cfg(all(doctest, feature = "codecs", feature = "headless"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/compute.md")]
#[doc = include_str!("../docs/embedding.md")]
#[doc = include_str!("../docs/fft.md")]
#[doc = include_str!("../docs/files.md")]
#[doc = include_str!("../docs/measure.md")]
#[doc = include_str!("../docs/shapes.md")]
struct Manual;
