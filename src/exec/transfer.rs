//! Pixels and bytes up and down, a band at a time, so that the CPU copies one band while the GPU
//! converts or moves another.

use std::ops::Range;

use super::{BUS_COPY_UNIT, BusCopy, Runtime, Slices};
use crate::compute::packing::{pack, packed_bytes, unpack};
use crate::error::{Result, ensure};
use crate::gl::{Buffer, Current, Direction, MappedBuffer, Texture};
use crate::ir::{BUFFER_STORAGE, Barrier};
use crate::pixels::{ImageDesc, Origin, Pixels};

/// Small enough for the least storage block, and for the least dispatch, that 4.3 guarantees.
const BAND_BYTES: usize = 4 << 20;
/// A kernel brings down this many bytes sooner than a card can turn to its copy engine and back.
const MOST_CARRIED_BYTES: u64 = 256 << 10;
/// Room for the last bundle of a band to be whole.
const SLACK_BYTES: usize = 16;

/// Two buffers for each direction, made on first use.
#[derive(Default)]
pub(super) struct Staging([Option<[MappedBuffer; 2]>; 2]);

impl Staging {
    fn pair(
        &mut self,
        runtime: &Runtime,
        gl: &Current,
        way: Direction,
    ) -> Result<&mut [MappedBuffer; 2]> {
        let persistent = runtime.device.has(BUFFER_STORAGE);
        let create = || MappedBuffer::new(gl, BAND_BYTES + SLACK_BYTES, way, persistent);
        Ok(match &mut self.0[way as usize] {
            Some(pair) => pair,
            empty => empty.insert([create()?, create()?]),
        })
    }
}

impl Runtime {
    /// Fills `texture`, which `stored` describes, converting as it asks.
    pub fn upload(
        &self,
        gl: &Current,
        pixels: &Pixels<impl AsRef<[u8]>>,
        texture: &Texture,
        stored: ImageDesc,
    ) -> Result<()> {
        let (desc, stored) = (pixels.desc(), seen_from(pixels.desc(), stored)?);
        let mut staging = self.staging.borrow_mut();
        let pair = staging.pair(self, gl, Direction::Up)?;
        let mut rows = pixels.rows();
        for band in bands(desc) {
            pair.swap(0, 1);
            pair[0].write(gl, |memory| {
                let room = memory.chunks_exact_mut(desc.row_bytes()).take(band.len());
                room.zip(&mut rows).for_each(|(to, row)| to.copy_from_slice(row));
            })?;
            let mut graph = self.graph("upload");
            let buffer = graph.external_buffer(0, packed_bytes(desc, band.len() as u32));
            let image = graph.external_image(0, stored);
            unpack(&mut graph, buffer, desc, image, band);
            self.run_once(gl, graph, &Slices(&[texture], &[&pair[0].buffer]))?;
            pair[0].mark_busy(gl)?;
        }
        Ok(())
    }

    /// Fills `pixels` from `texture`, which `stored` describes, converting as they ask.
    pub fn download(
        &self,
        gl: &Current,
        texture: &Texture,
        stored: ImageDesc,
        pixels: &mut Pixels<impl AsRef<[u8]> + AsMut<[u8]>>,
    ) -> Result<()> {
        let (desc, stored) = (pixels.desc(), seen_from(pixels.desc(), stored)?);
        let start = |band: Range<u32>, staged: &Buffer| {
            let mut graph = self.graph("download");
            let buffer = graph.external_buffer(0, packed_bytes(desc, band.len() as u32));
            let image = graph.external_image(0, stored);
            pack(&mut graph, image, band, buffer, desc);
            self.run_once(gl, graph, &Slices(&[texture], &[staged]))
        };
        let mut rows = pixels.rows_mut();
        self.read_ahead(gl, bands(desc), start, |band, memory| {
            let ready = memory.chunks_exact(desc.row_bytes()).take(band.len());
            ready.zip(&mut rows).for_each(|(row, to)| to.copy_from_slice(row));
        })
    }

    /// Writes `bytes` at the start of `buffer`. A driver that sees the CPU touch a buffer itself
    /// may move it to slower memory, so even a few bytes are staged.
    pub fn upload_bytes(&self, gl: &Current, bytes: &[u8], buffer: &Buffer) -> Result<()> {
        gl.acquire_buffer(buffer)?;
        let mut staging = self.staging.borrow_mut();
        let pair = staging.pair(self, gl, Direction::Up)?;
        for (offset, band) in (0..).step_by(BAND_BYTES).zip(bytes.chunks(BAND_BYTES)) {
            pair.swap(0, 1);
            pair[0].write(gl, |memory| memory[..band.len()].copy_from_slice(band))?;
            gl.copy_buffer(&pair[0].buffer, 0..band.len() as u64, buffer, offset);
            pair[0].mark_busy(gl)?;
        }
        Ok(())
    }

    /// Fills `bytes` from the start of `buffer`.
    pub fn download_bytes(&self, gl: &Current, buffer: &Buffer, bytes: &mut [u8]) -> Result<()> {
        gl.acquire_buffer(buffer)?;
        let end = bytes.len();
        let bands = (0..end).step_by(BAND_BYTES).map(|first| first..end.min(first + BAND_BYTES));
        let whole = end.next_multiple_of(BUS_COPY_UNIT) as u64;
        let is_carried = whole <= MOST_CARRIED_BYTES.min(buffer.bytes);
        let start = |band: Range<usize>, to: &Buffer| {
            if is_carried {
                let all = BusCopy { from: buffer, to, bytes: whole, direction: Direction::Down };
                all.start(self, gl, 0..whole)?;
                gl.barrier(Barrier::ALL);
            } else {
                gl.copy_buffer(buffer, band.start as u64..band.end as u64, to, 0);
            }
            Ok(())
        };
        self.read_ahead(gl, bands, start, |band, memory| {
            bytes[band.clone()].copy_from_slice(&memory[..band.len()]);
        })
    }

    /// `start` has the GPU stage a band, and `take` gets its memory once the next is under way.
    fn read_ahead<Band>(
        &self,
        gl: &Current,
        bands: impl Iterator<Item = Band> + Clone,
        start: impl Fn(Band, &Buffer) -> Result<()>,
        mut take: impl FnMut(Band, &[u8]),
    ) -> Result<()> {
        let mut staging = self.staging.borrow_mut();
        let pair = staging.pair(self, gl, Direction::Down)?;
        let mut ahead = bands.clone();
        let mut start_next = |staged: &mut MappedBuffer| {
            let Some(band) = ahead.next() else { return Ok(()) };
            start(band, &staged.buffer)?;
            staged.mark_busy(gl)
        };
        start_next(&mut pair[0])?;
        for band in bands {
            start_next(&mut pair[1])?;
            pair[0].read(gl, |memory| take(band, memory))?;
            pair.swap(0, 1);
        }
        Ok(())
    }
}

/// `stored` with the origin that puts its rows in the order that `pixels` have in memory.
pub(super) fn seen_from(pixels: ImageDesc, stored: ImageDesc) -> Result<ImageDesc> {
    let (ours, theirs) = (stored.size(), pixels.size());
    ensure!(ours == theirs, Argument, "the image is {ours}, but the pixels are {theirs}");
    let same_order = stored.origin() == pixels.origin();
    Ok(stored.with_origin(if same_order { Origin::TopLeft } else { Origin::BottomLeft }))
}

fn bands(desc: ImageDesc) -> impl Iterator<Item = Range<u32>> + Clone {
    let (height, rows) = (desc.size().height, BAND_BYTES / desc.row_bytes());
    (0..height).step_by(rows).map(move |first| first..height.min(first + rows as u32))
}
