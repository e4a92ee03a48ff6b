//! The CCITT compressions that scanners and fax machines use for black and white.

use std::slice::ChunksMut;

use hayro_ccitt::{DecodeSettings, EncodingMode};

use super::page::Page;
use super::tag;
use crate::error::{Result, ensure};
use crate::io::codec::damaged;
use crate::io::ifd::{Directory, Reader};

const RUN_LENGTHS: u64 = 2;
const GROUP_3: u64 = 3;
const GROUP_4: u64 = 4;
pub(super) const COMPRESSIONS: [u64; 3] = [RUN_LENGTHS, GROUP_3, GROUP_4];

pub(super) fn unpack(
    reader: &mut Reader,
    directory: &Directory,
    page: &Page,
    strips: &[(u64, u64)],
    samples: &mut [u8],
) -> Result<()> {
    ensure!(page.bits * page.samples == 1, File, "it is compressed as a fax, but not one bit deep");
    let mut first = |tag| reader.numbers_of(directory, tag).map(|all| all.first().copied());
    let two_dimensional = first(tag::GROUP_3_OPTIONS).map_err(damaged)?.unwrap_or(0) & 1 == 1;
    let height = u64::from(page.size.height);
    let strip_rows = first(tag::ROWS_IN_STRIP).map_err(damaged)?.unwrap_or(height).clamp(1, height);
    let encoding = match page.compression {
        GROUP_4 => EncodingMode::Group4,
        GROUP_3 if two_dimensional => EncodingMode::Group3_2D,
        _ => EncodingMode::Group3_1D,
    };
    let bands = samples.chunks_mut(strip_rows as usize * page.row_bytes());
    ensure!(strips.len() >= bands.len(), File, "some of its strips are missing");
    for (&(start, length), band) in strips.iter().zip(bands) {
        let mut strip = reader.source.read_at(start, length).map_err(damaged)?;
        if page.reversed {
            reverse_bits(&mut strip);
        }
        let mut painter =
            Painter { rows: band.chunks_mut(page.row_bytes()), width: page.size.width };
        let settings = DecodeSettings {
            columns: page.size.width,
            rows: painter.rows.len() as u32,
            end_of_block: false,
            end_of_line: page.compression == GROUP_3,
            rows_are_byte_aligned: page.compression == RUN_LENGTHS,
            encoding,
            strict: false,
            cancel: None,
        };
        hayro_ccitt::decode(&strip, &mut painter, &settings).map_err(damaged)?;
        ensure!(painter.rows.len() == 0, File, "a strip of the fax ends early");
    }
    Ok(())
}

pub(super) fn reverse_bits(bytes: &mut [u8]) {
    bytes.iter_mut().for_each(|byte| *byte = byte.reverse_bits());
}

/// Sets the bits of each row's black runs.
struct Painter<'a> {
    rows: ChunksMut<'a, u8>,
    width: u32,
}

impl hayro_ccitt::Decoder for Painter<'_> {
    fn push_row(&mut self, changes: &[u32]) {
        let Some(row) = self.rows.next() else { return };
        for run in changes.chunks(2) {
            for x in run[0]..run.get(1).map_or(self.width, |&end| end.min(self.width)) {
                row[x as usize / 8] |= 0x80 >> (x % 8);
            }
        }
    }
}
