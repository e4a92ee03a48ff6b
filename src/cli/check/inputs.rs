//! What the checks work on. `tests/python/check_answers.py` makes the same.

use texelflow::{Depth, ImageDesc, Layout, Pixels, Result, Size};

/// Several workgroups each way, the last of them partly filled.
pub const SIZE: Size = Size::new(131, 67);

/// MurmurHash3's finaliser.
pub fn hash(bits: u32) -> u32 {
    let bits = (bits ^ (bits >> 16)).wrapping_mul(0x85eb_ca6b);
    let bits = (bits ^ (bits >> 13)).wrapping_mul(0xc2b2_ae35);
    bits ^ (bits >> 16)
}

/// Noisy blocks, at 8 bits. The grey one is the red of the other.
pub fn picture(grey: bool) -> Result<Pixels> {
    let sample = |index: u32| {
        let (channel, x, y) = (index % 3, index / 3 % SIZE.width, index / 3 / SIZE.width);
        (10 + 50 * ((x / 13 + y / 9 * (channel + 1)) % 5) + hash(index) % 32) as u8
    };
    let layout = if grey { Layout::Grey } else { Layout::Rgb };
    let indices = (0..3 * SIZE.area() as u32).step_by(3 / layout.channels());
    Pixels::new(indices.map(sample).collect(), ImageDesc::new(SIZE, layout, Depth::U8))
}

/// Enough for many workgroups, and few enough that an `f64` holds their sum exactly.
pub fn numbers() -> Vec<u32> {
    (0..100_003).map(hash).collect()
}
