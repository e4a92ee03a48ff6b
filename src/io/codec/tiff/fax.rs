//! The CCITT compressions that scanners and fax machines use for black and white.

use std::slice::ChunksMut;

use hayro_ccitt::{DecodeSettings, EncodingMode};

use super::storage::{Fax, Storage};
use crate::error::{Result, ensure};
use crate::io::codec::damaged;

pub(super) fn decode(stored: &[u8], kind: Fax, page: &Storage, rows: usize) -> Result<Vec<u8>> {
    ensure!(page.bits * page.samples == 1, File, "it is compressed as a fax, but not one bit deep");
    let settings = DecodeSettings {
        columns: page.block.width,
        rows: rows as u32,
        end_of_block: false,
        end_of_line: matches!(kind, Fax::Group3 { .. }),
        rows_are_byte_aligned: kind == Fax::RunLengths,
        encoding: match kind {
            Fax::Group4 => EncodingMode::Group4,
            Fax::Group3 { two_dimensional: true } => EncodingMode::Group3_2D,
            _ => EncodingMode::Group3_1D,
        },
        strict: false,
        cancel: None,
    };
    let mut packed = vec![0; page.packed_bytes(rows)];
    let mut painter =
        Painter { rows: packed.chunks_mut(page.packed_bytes(1)), width: page.block.width };
    hayro_ccitt::decode(stored, &mut painter, &settings).map_err(damaged)?;
    ensure!(painter.rows.len() == 0, File, "a strip of the fax ends early");
    Ok(packed)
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
