//! What a page's tags say of its samples.

use super::tag;
use crate::error::{Result, ensure, error};
use crate::io::codec::damaged;
use crate::io::ifd::{Directory, Reader};
use crate::io::samples::Number;
use crate::pixels::{Alpha, Size};

#[derive(PartialEq)]
pub(super) enum Model {
    WhiteIsZero,
    Grey,
    Rgb,
    /// All the reds, then the greens, then the blues, in 16 bits.
    Palette(Vec<u64>),
    Cmyk,
    YCbCr,
    Lab,
}

impl Model {
    pub(super) fn samples(&self) -> usize {
        match self {
            Self::WhiteIsZero | Self::Grey | Self::Palette(_) => 1,
            Self::Rgb | Self::YCbCr | Self::Lab => 3,
            Self::Cmyk => 4,
        }
    }
}

pub(super) struct Page {
    pub(super) size: Size,
    pub(super) model: Model,
    /// What the sample after the colour is.
    pub(super) alpha: Alpha,
    pub(super) samples: usize,
    pub(super) bits: usize,
    pub(super) number: Number,
    pub(super) planar: bool,
    pub(super) compression: u64,
    /// The bits of each stored byte are in reverse, as fax machines send them.
    pub(super) reversed: bool,
}

impl Page {
    pub(super) fn read(reader: &mut Reader, directory: &Directory) -> Result<Self> {
        const JPEG: u64 = 7;
        let mut all = |tag| reader.numbers_of(directory, tag).map_err(damaged);
        let (palette, subsampling) = (all(tag::PALETTE)?, all(tag::SUBSAMPLING)?);
        let mut one = |tag, default| Ok(all(tag)?.first().copied().unwrap_or(default));
        let (bits, compression) = (one(tag::BITS, 1)? as usize, one(tag::COMPRESSION, 1)?);
        let number = match (one(tag::SAMPLE_FORMAT, 1)?, bits) {
            (1 | 4, 1 | 2 | 4 | 8 | 16 | 32) => Number::Unsigned,
            (2, 8 | 16 | 32) => Number::Signed,
            (3, 16 | 32 | 64) => Number::Float,
            _ => return Err(error!(File, "TIFF samples of this {bits}-bit type cannot be read")),
        };
        let model = match one(tag::PHOTOMETRIC, 1)? {
            0 => Model::WhiteIsZero,
            1 => Model::Grey,
            2 => Model::Rgb,
            3 if bits <= 16 && palette.len() == 3 << bits => Model::Palette(palette),
            5 => Model::Cmyk,
            6 if compression == JPEG || subsampling == [1, 1] => Model::YCbCr,
            8 => Model::Lab,
            6 => return Err(error!(File, "a TIFF with subsampled colour must be JPEG-compressed")),
            other => return Err(error!(File, "TIFF colour model {other} cannot be read")),
        };
        let samples = one(tag::SAMPLES, 1)? as u16 as usize;
        ensure!(samples >= model.samples(), File, "it has too few samples for its colour model");
        // Some writers leave the tag out, and mean straight alpha by one sample too many.
        let unlabelled = if samples == model.samples() + 1 { 2 } else { 0 };
        let alpha = match one(tag::EXTRA_SAMPLES, unlabelled)? {
            1 if samples > model.samples() => Alpha::Premultiplied,
            2 if samples > model.samples() => Alpha::Straight,
            _ => Alpha::Ignored,
        };
        let size = Size::new(one(tag::WIDTH, 0)? as u32, one(tag::HEIGHT, 0)? as u32);
        let planar = samples > 1 && one(tag::PLANAR, 1)? == 2;
        let reversed = one(tag::FILL_ORDER, 1)? == 2 && compression != JPEG;
        Ok(Self { size, model, alpha, samples, bits, number, planar, compression, reversed })
    }

    pub(super) fn planes(&self) -> usize {
        if self.planar { self.samples } else { 1 }
    }

    /// The bytes in one row of one plane.
    pub(super) fn row_bytes(&self) -> usize {
        (self.size.width as usize * self.bits * self.samples / self.planes()).div_ceil(8)
    }
}
