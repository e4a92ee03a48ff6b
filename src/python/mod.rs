//! `texelflow._native`, the module under the Python package in `src/python/texelflow`.
//!
//! The Python side owns the signatures and NumPy. This side owns the threads and the borrows.

mod device;
mod files;
mod fork;
mod image;
mod measure;
mod memory;
mod messages;
mod numbers;
mod output;
mod pipeline;
mod plan;
mod results;

#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;

    use super::{device, messages};
    #[pymodule_export]
    use super::{
        device::Device,
        files::{list_files, run_file},
        image::GpuImage,
        measure::{corners, histogram, regions, shapes, stats},
        numbers::{fft, sort},
        output::OutputSpec,
        pipeline::{PyPipeline, quote},
        plan::PyPlan,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn init(_module: &Bound<'_, PyModule>) -> PyResult<()> {
        messages::collect_warnings();
        device::close_at_exit();
        Ok(())
    }
}
