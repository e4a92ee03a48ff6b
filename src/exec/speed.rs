//! How much work one submission may hold on this device, with no risk from a watchdog.

use super::{Objects, Runtime};
use crate::error::Result;
use crate::gl::Current;
use crate::ir::{Access, Code, GROUP_SIDE, GROUP_SIZE, ImageUse, TexelFormat, glsl};
use crate::pixels::{Depth, ImageDesc, Layout, Size};

/// An eighth of the shortest watchdog's patience, since reads differ in what they cost.
const BAND_SECONDS: f64 = 0.25;
/// Each invocation of the trial reads a square of this side, and its workgroups make one too.
const SIDE: u32 = 32;

impl Runtime {
    /// The most reads in a band: what suits a slow GPU, unless this one has shown itself faster.
    pub(super) fn band_reads(&self) -> u64 {
        self.device.tuning.band_reads.max(self.proven_reads.get().unwrap_or(0))
    }

    /// Times the device, once, if a dispatch of so many `reads` would otherwise be cut. It does not
    /// time the dispatch's own first band, which may be a far cheaper part of the picture.
    pub(super) fn prove_speed_for(&self, gl: &Current, reads: u64) -> Result<()> {
        let is_known = self.proven_reads.get().is_some() || !self.device.tuning.proves_speed;
        if is_known || reads <= self.band_reads() {
            return Ok(());
        }
        let mut graph = self.graph("speed");
        let size = Size::new(SIDE + GROUP_SIDE, SIDE + GROUP_SIDE);
        let image =
            graph.scratch(ImageDesc::new(size, Layout::Rgba, Depth::F32), TexelFormat::RGBA32F);
        graph.clear(image);
        let code = Code::new(glsl!("engine/speed.glsl"))
            .uniform("side", SIDE)
            .image("image", image, ImageUse::Load)
            .storage("Result", graph.external_buffer(0, 16), Access::Write);
        graph.dispatch(code, Size::new(SIDE, SIDE));
        let result = self.buffer(gl, 16)?;
        let objects = Objects { textures: Vec::new(), buffers: vec![(&result, 0)] };

        // The first run compiles.
        self.run_once(gl, &graph, &objects)?;
        let start = gl.timestamp()?;
        self.run_once(gl, &graph, &objects)?;
        let seconds = gl.elapsed(&start, &gl.timestamp()?).as_secs_f64();
        let reads = f64::from(SIDE.pow(4) * GROUP_SIZE) * BAND_SECONDS / seconds;
        // A driver with no clock proves nothing.
        self.proven_reads.set(Some(if reads.is_finite() { reads as u64 } else { 0 }));
        log::debug!("a band may have {:.1e} reads", self.band_reads());
        Ok(())
    }
}
