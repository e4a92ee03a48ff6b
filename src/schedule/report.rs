//! A schedule, for people and for scripts.

use std::fmt;

use serde::Serialize;

use super::{Bands, Pass, Schedule};
use crate::error::Result;
use crate::ir::{BufferRole, Command, Device, Groups, ImageRole};
use crate::pixels::Size;

/// What a plan does: its dispatches, barriers and memory. It displays as a table.
///
/// ```
/// # use texelflow::*;
/// # let gpu = Gpu::headless()?;
/// # let image = gpu.open("assets/scene.jpg")?;
/// let pipeline = "gamma 2 | invert".parse()?;
/// let report = gpu.explain(&pipeline, &[("in", image.desc())], Output::default())?;
/// assert_eq!(report.dispatches(), 1);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Report {
    dispatches: Vec<DispatchReport>,
    textures: Vec<TextureReport>,
    working_bytes: u64,
    /// Or why the work is too large both whole and in tiles.
    is_tiled: Result<bool>,
}

#[derive(Clone, Debug, Serialize)]
struct DispatchReport {
    label: String,
    /// `None` where the shader or the GPU decides.
    groups: Option<[u32; 3]>,
    /// On a GPU that has not shown itself fast, and the estimated reads of each; 0 if unknown.
    bands: u64,
    band_reads: u64,
    barrier: Vec<&'static str>,
    reads: Vec<usize>,
    writes: Vec<usize>,
}

#[derive(Clone, Debug, Serialize)]
struct TextureReport {
    role: &'static str,
    size: [u32; 2],
    format: String,
    bytes: u64,
}

impl Report {
    pub(crate) fn new(schedule: &Schedule, device: &Device) -> Self {
        let textures: Vec<_> = schedule
            .images
            .iter()
            .map(|slot| TextureReport {
                role: match slot.role {
                    ImageRole::External(_) | ImageRole::Frame(_) => "bound",
                    ImageRole::Temporary => "temporary",
                    ImageRole::Previous(_) | ImageRole::Next(_) => "feedback",
                },
                size: [slot.window.width, slot.window.height],
                format: slot.format.to_string(),
                bytes: slot.bytes(),
            })
            .collect();
        let buffers =
            schedule.buffers.iter().filter(|it| !matches!(it.role, BufferRole::External(_)));
        let working_bytes = buffers.map(|it| it.bytes).sum::<u64>()
            + textures.iter().filter(|it| it.role != "bound").map(|it| it.bytes).sum::<u64>();
        let dispatches =
            schedule.passes.iter().filter_map(|pass| DispatchReport::new(pass, device)).collect();
        Self { dispatches, textures, working_bytes, is_tiled: Ok(false) }
    }

    pub(crate) fn with_tiling(self, is_tiled: Result<bool>) -> Self {
        Self { is_tiled, ..self }
    }

    /// How many kernels one run starts.
    pub fn dispatches(&self) -> usize {
        self.dispatches.len()
    }

    /// The GPU memory that the plan holds, without its inputs and output.
    pub fn working_bytes(&self) -> u64 {
        self.working_bytes
    }

    /// The same as a JSON object, with `dispatches`, `textures`, `working_bytes`, `tiled` and
    /// `refusal`.
    pub fn to_json(&self) -> String {
        let object = serde_json::json!({
            "dispatches": self.dispatches,
            "textures": self.textures,
            "working_bytes": self.working_bytes,
            "tiled": self.is_tiled == Ok(true),
            "refusal": self.is_tiled.as_ref().err().map(ToString::to_string),
        });
        format!("{object:#}")
    }
}

impl DispatchReport {
    fn new(pass: &Pass, device: &Device) -> Option<Self> {
        let Command::Dispatch(dispatch, groups) = &pass.command else { return None };
        let images = || dispatch.images.iter().map(|it| (it.id.0, it.usage.access()));
        let groups = if let Groups::Count(count) = groups { Some(*count) } else { None };
        let reads = dispatch.reads.unwrap_or(0);
        let bands = groups
            .and_then(|[x, y, _]| Bands::new(Size::new(x, y), reads, device.tuning.band_reads));
        Some(Self {
            label: pass.label.clone(),
            groups,
            bands: bands.map_or(1, Bands::count),
            band_reads: bands.map_or(reads, Bands::reads),
            barrier: pass.barrier.names(),
            reads: images().filter(|it| it.1.reads()).map(|it| it.0).collect(),
            writes: images().filter(|it| it.1.writes()).map(|it| it.0).collect(),
        })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let megabytes = |bytes: u64| bytes as f64 / 1e6;
        for (number, dispatch) in (1..).zip(&self.dispatches) {
            if !dispatch.barrier.is_empty() {
                writeln!(f, "  barrier: {}", dispatch.barrier.join(", "))?;
            }
            write!(f, "dispatch {number}: {}", dispatch.label)?;
            if let Some([x, y, z]) = dispatch.groups {
                write!(f, ", {x}x{y}x{z} groups")?;
            }
            if dispatch.bands > 1 {
                write!(f, " in up to {} bands", dispatch.bands)?;
            }
            writeln!(f, ", textures {:?} to {:?}", dispatch.reads, dispatch.writes)?;
        }
        for (number, TextureReport { role, size, format, bytes }) in
            self.textures.iter().enumerate()
        {
            let ([width, height], bytes) = (size, megabytes(*bytes));
            writeln!(f, "texture {number}: {width}x{height} {format}, {role}, {bytes:.1} MB")?;
        }
        write!(f, "working memory: {:.1} MB", megabytes(self.working_bytes))?;
        match &self.is_tiled {
            Ok(false) => Ok(()),
            Ok(true) => write!(f, "\non this device it runs in tiles, each with these dispatches"),
            Err(refusal) => write!(f, "\non this device it is refused: {refusal}"),
        }
    }
}
