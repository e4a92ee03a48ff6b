//! From strips or tiles to rows of samples.

use std::sync::{Mutex, PoisonError};

use super::decompress::decompress;
use super::predictor::{accumulate, join_floats};
use super::storage::{Compression, Storage};
use crate::error::{Result, ensure, error};
use crate::io::codec::damaged;
use crate::io::ifd::Reader;
use crate::io::parallel::map_in_order;
use crate::io::samples::{copy_strided, unpack_bits};
use crate::pixels::Size;

/// Where GDAL says that a block is, if it holds nothing.
const SPARSE: (u64, u64) = (0, 0);

/// A page's samples, interleaved, each in whole bytes and in the machine's order.
pub(super) fn samples(reader: &mut Reader, page: &Storage, max_pixels: u64) -> Result<Vec<u8>> {
    const ROOMY_TILE: u64 = 1 << 20;
    let (size, block, bytes) = (page.size, page.block, page.sample.bytes);
    let load = block.area().saturating_mul(page.samples.div_ceil(4) as u64);
    let is_sane = (1..=max_pixels.max(ROOMY_TILE)).contains(&load);
    ensure!(is_sane, File, "its tiles cannot be {block}, as its header says");
    let grid = size.div_ceil(block);
    let (across, down) = (grid.width as usize, grid.height as usize);
    let is_whole = page.blocks.len() as u64 >= grid.area() * page.planes as u64;
    ensure!(is_whole, File, "some of its strips or tiles are missing");

    let row = size.width as usize * page.samples * bytes;
    let mut all = bytemuck::try_zeroed_vec(row * size.height as usize)
        .map_err(|()| error!(OutOfMemory, "out of memory for {size} pixels"))?;
    let swapped = reader.is_big_endian() != cfg!(target_endian = "big");
    let source = Mutex::new(&mut *reader.source);
    // `rows` start `skipped` rows into the blocks of row `y` of the grid.
    let fill = |(y, skipped, rows): (usize, usize, &mut [u8])| {
        for (plane, x) in (0..page.planes).flat_map(|plane| (0..across).map(move |x| (plane, x))) {
            let (height, mut place) =
                (rows.len() / row, page.blocks[(plane * down + y) * across + x]);
            if place == SPARSE {
                continue;
            }
            if page.compression == Compression::None {
                let start = place.0.saturating_add(page.packed_bytes(skipped) as u64);
                place = (start, page.packed_bytes(height) as u64);
            }
            let stored =
                source.lock().unwrap_or_else(PoisonError::into_inner).read_at(place.0, place.1);
            let samples = block_samples(stored.map_err(damaged)?, page, height, swapped)?;
            let left = (x * block.width as usize * page.samples + plane) * bytes;
            for (from, to) in samples.chunks(page.row_samples() * bytes).zip(rows.chunks_mut(row)) {
                copy_strided(from, &mut to[left..], bytes, [1, page.planes]);
            }
        }
        Ok(())
    };
    // One plain strip may be the whole image, so it is read in parts. Any subsampling divides them.
    const ROWS_IN_PART: usize = 96;
    let part =
        if page.compression == Compression::None { ROWS_IN_PART } else { size.height as usize };
    let bands = all.chunks_mut(row.saturating_mul(block.height as usize)).enumerate();
    let parts = bands.flat_map(|(y, band)| {
        band.chunks_mut(row * part).enumerate().map(move |(index, rows)| (y, index * part, rows))
    });
    map_in_order(parts, fill, Ok)?;
    Ok(all)
}

fn block_samples(stored: Vec<u8>, page: &Storage, rows: usize, swapped: bool) -> Result<Vec<u8>> {
    let mut packed = decompress(stored, page, rows)?;
    let (bytes, channels) = (page.sample.bytes, page.samples / page.planes);
    let is_unpacked = page.bits == 8 * bytes;
    if page.subsampling.area() > 1 && page.predictor == 1 {
        return Ok(share_chroma(
            &packed,
            page.subsampling,
            Size::new(page.block.width, rows as u32),
        ));
    }
    if swapped && is_unpacked && page.predictor != 3 {
        packed.chunks_exact_mut(bytes).for_each(<[u8]>::reverse);
    }
    let packed_rows = packed.chunks_mut(page.packed_bytes(1));
    match page.predictor {
        0 | 1 if is_unpacked => {}
        0 | 1 => {
            let mut samples = Vec::with_capacity(page.row_samples() * bytes * rows);
            packed_rows
                .for_each(|row| unpack_bits(row, page.bits, page.row_samples(), &mut samples));
            return Ok(samples);
        }
        2 if is_unpacked && page.subsampling.area() == 1 => {
            packed_rows.for_each(|row| accumulate(row, bytes, channels));
        }
        3 if is_unpacked => packed_rows.for_each(|row| join_floats(row, bytes, channels)),
        other => return Err(error!(File, "TIFF predictor {other} cannot be read on such samples")),
    }
    Ok(packed)
}

/// Each unit holds the lumas of its pixels, and then the two chromas that they share.
fn share_chroma(units: &[u8], unit: Size, size: Size) -> Vec<u8> {
    let (lumas, across) = (unit.area() as usize, size.div_ceil(unit).width as usize);
    let pixel = |x: u32, y: u32| {
        let index = (y / unit.height) as usize * across + (x / unit.width) as usize;
        let samples = &units[index * (lumas + 2)..];
        let luma = samples[(y % unit.height * unit.width + x % unit.width) as usize];
        [luma, samples[lumas], samples[lumas + 1]]
    };
    (0..size.height).flat_map(|y| (0..size.width).flat_map(move |x| pixel(x, y))).collect()
}
