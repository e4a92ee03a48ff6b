//! The predictors, which store a row as differences so that it compresses better.

use crate::io::samples::copy_strided;

/// Replaces each sample at `$places` by `$operation` of it and the one a pixel to its left.
macro_rules! with_left {
    ($row:ident, $bytes:ident, $channels:ident, $places:expr, $operation:ident) => {
        match $bytes {
            1 => with_left!(u8: $row, $channels, $places, $operation),
            2 => with_left!(u16: $row, $channels, $places, $operation),
            4 => with_left!(u32: $row, $channels, $places, $operation),
            _ => with_left!(u64: $row, $channels, $places, $operation),
        }
    };
    ($type:ty: $row:ident, $channels:ident, $places:expr, $operation:ident) => {{
        let (places, samples) = ($places, $row.as_chunks_mut().0);
        for at in places {
            let [left, here] = [at - $channels, at].map(|at| <$type>::from_ne_bytes(samples[at]));
            samples[at] = here.$operation(left).to_ne_bytes();
        }
    }};
}

pub(super) fn subtract(row: &mut [u8], bytes: usize, channels: usize) {
    with_left!(row, bytes, channels, (channels..row.len() / bytes).rev(), wrapping_sub);
}

/// Undoes [`subtract`].
pub(super) fn accumulate(row: &mut [u8], bytes: usize, channels: usize) {
    with_left!(row, bytes, channels, channels..row.len() / bytes, wrapping_add);
}

/// The predictor for floats puts all their highest bytes first, and then takes differences.
pub(super) fn join_floats(row: &mut [u8], bytes: usize, channels: usize) {
    accumulate(row, 1, channels);
    let apart = row.to_vec();
    for (rank, plane) in apart.chunks(apart.len() / bytes).enumerate() {
        let at = if cfg!(target_endian = "big") { rank } else { bytes - 1 - rank };
        copy_strided(plane, &mut row[at..], 1, [1, bytes]);
    }
}
