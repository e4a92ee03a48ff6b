//! `texelflow._native`, the module under the Python package in `src/python/texelflow`.
//!
//! The Python side owns the signatures and NumPy. This side owns the threads and the borrows.

mod device;
mod files;
mod image;
mod memory;
mod messages;
mod numbers;
mod pipeline;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use super::*;
    #[pymodule_export]
    use super::{device::Device, image::GpuImage, pipeline::PyPipeline};
    #[pymodule_export]
    use super::{files::list_files, files::run_file, numbers::fft};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn init(_module: &Bound<'_, PyModule>) -> PyResult<()> {
        messages::collect_warnings();
        device::close_at_exit();
        Ok(())
    }
}
