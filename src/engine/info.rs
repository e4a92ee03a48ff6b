//! What a [`Gpu`] says of itself.

use std::fmt;

use super::Gpu;
use crate::ir::{Device, FAST_PATHS};

/// The device in use. It displays as a list of its limits and fast paths.
///
/// ```
/// # use texelflow::*;
/// # let gpu = Gpu::headless()?;
/// let info = gpu.info();
/// println!("{}, for images of up to {} pixels a side", info.renderer(), info.max_image_side());
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct DeviceInfo {
    renderer: String,
    version: String,
    device: Device,
}

/// Counts of OpenGL objects, for this crate's own tests of leaks.
///
/// ```
/// # use texelflow::*;
/// # let gpu = Gpu::headless()?;
/// println!("{:?}", gpu.object_counts());
/// # Ok::<(), Error>(())
/// ```
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ObjectCounts {
    pub made: u64,
    pub alive: u64,
    pub programs: usize,
}

impl Gpu {
    /// The device, its limits and its fast paths.
    pub fn info(&self) -> DeviceInfo {
        let (driver, device) = (self.runtime.gl.driver.clone(), self.runtime.device.clone());
        DeviceInfo { renderer: driver.renderer, version: driver.version, device }
    }

    #[doc(hidden)]
    pub fn object_counts(&self) -> ObjectCounts {
        let (made, alive) = self.runtime.gl.object_counts();
        ObjectCounts { made, alive, programs: self.runtime.program_count() }
    }
}

impl DeviceInfo {
    /// The driver's name for the device.
    pub fn renderer(&self) -> &str {
        &self.renderer
    }

    /// The OpenGL version, mostly followed by the driver's.
    pub fn version(&self) -> &str {
        &self.version
    }

    /// Whether the CPU does the work.
    pub fn is_software(&self) -> bool {
        self.device.software
    }

    /// The most pixels on a side of an [`Image`](super::Image).
    pub fn max_image_side(&self) -> u32 {
        self.device.limits.texture_side
    }
}

impl fmt::Display for DeviceInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (limits, class) =
            (self.device.limits, if self.is_software() { "software" } else { "hardware" });
        writeln!(f, "renderer: {} ({class})", self.renderer)?;
        writeln!(f, "OpenGL: {}", self.version)?;
        writeln!(f, "largest texture: {0}x{0}", limits.texture_side)?;
        writeln!(f, "largest storage block: {} MiB", limits.storage_block_bytes >> 20)?;
        writeln!(f, "memory before tiling: {} MiB", self.device.tuning.untiled_bytes >> 20)?;
        writeln!(f, "shared memory: {} KiB", limits.shared_bytes >> 10)?;
        write!(f, "workgroups an axis: {}", limits.groups)?;
        FAST_PATHS.iter().try_for_each(|(extension, purpose)| {
            let state = if self.device.has(extension) { "yes" } else { "no" };
            write!(f, "\nfast path, {purpose} ({extension}): {state}")
        })
    }
}
