//! What a page's tags say of its samples: what they are, and where they lie.

use super::tag;
use crate::error::{Result, ensure, error};
use crate::io::codec::damaged;
use crate::io::ifd::{Directory, Reader};
use crate::io::samples::{Number, SampleType};
use crate::pixels::{Alpha, ImageDesc, LUMA, Layout, Size};

#[derive(PartialEq)]
pub(super) enum Model {
    WhiteIsZero,
    Grey,
    Rgb,
    /// All the reds, then the greens, then the blues, in 16 bits.
    Palette(Vec<u64>),
    Cmyk,
    YCbCr {
        luma_shares: [f32; 3],
        /// For each channel, the codes of zero and of full scale.
        ranges: [[f32; 2]; 3],
    },
    Lab,
}

impl Model {
    pub(super) fn samples(&self) -> usize {
        match self {
            Self::WhiteIsZero | Self::Grey | Self::Palette(_) => 1,
            Self::Rgb | Self::YCbCr { .. } | Self::Lab => 3,
            Self::Cmyk => 4,
        }
    }
}

#[derive(PartialEq)]
pub(super) enum Compression {
    None,
    Fax(Fax),
    Lzw,
    Deflate,
    PackBits,
    Zstandard,
    WebP,
    /// `to_rgb` is for YCbCr, which the decoder converts.
    Jpeg {
        tables: Vec<u8>,
        to_rgb: bool,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fax {
    RunLengths,
    Group3 { two_dimensional: bool },
    Group4,
}

pub(super) struct Storage {
    pub(super) size: Size,
    pub(super) model: Model,
    /// What the sample after the colour is.
    pub(super) alpha: Alpha,
    pub(super) samples: usize,
    pub(super) bits: usize,
    /// What holds a sample once it is unpacked.
    pub(super) sample: SampleType,
    pub(super) planes: usize,
    pub(super) compression: Compression,
    pub(super) predictor: u64,
    /// The bits of each stored byte are in reverse, as fax machines send them.
    pub(super) reversed: bool,
    /// The pixels that share their chroma.
    pub(super) subsampling: Size,
    /// Of a strip or a tile.
    pub(super) block: Size,
    /// Where each block starts, and its length: row by row, and then plane by plane.
    pub(super) blocks: Vec<(u64, u64)>,
}

struct Tags<'a, 'b, 'c> {
    reader: &'a mut Reader<'b, 'c>,
    directory: &'a Directory,
}

impl Storage {
    pub(super) fn read(reader: &mut Reader, directory: &Directory) -> Result<Self> {
        const UNSHARED: Size = Size::new(1, 1);
        let mut tags = Tags { reader, directory };
        let size = Size::new(tags.side(tag::WIDTH, 0)?, tags.side(tag::HEIGHT, 0)?);
        let is_flat = tags.one(tag::SLICES, 1)? <= 1;
        ensure!(is_flat, File, "a volumetric TIFF cannot be read; save its slices as pages");
        let samples = tags.one(tag::SAMPLES, 1)? as u16 as usize;
        let planes = if tags.one(tag::PLANAR, 1)? == 2 { samples } else { 1 };
        let mut compression = tags.compression()?;
        let (bits, sample) = tags.sample_type()?;
        let mut model = tags.model(bits, samples, &compression)?;
        ensure!(samples >= model.samples(), File, "it has too few samples for its colour model");
        let mut subsampling = UNSHARED;
        match (&model, &mut compression) {
            (Model::YCbCr { .. }, Compression::Jpeg { to_rgb, .. })
                if samples == 3 && planes == 1 =>
            {
                (model, *to_rgb) = (Model::Rgb, true);
            }
            (Model::YCbCr { .. }, _) => {
                subsampling = match tags.all(tag::SUBSAMPLING)?[..] {
                    [across @ 1..=4, down @ 1..=4] => Size::new(across as u32, down as u32),
                    _ => Size::new(2, 2),
                };
                ensure!(
                    subsampling == UNSHARED || (samples, planes, bits) == (3, 1, 8),
                    File,
                    "subsampled colour can be read only as three interleaved 8-bit samples"
                );
            }
            _ => {}
        }
        // Some writers leave the tag out, and mean straight alpha by one sample too many.
        let unlabelled = if samples == model.samples() + 1 { 2 } else { 0 };
        let alpha = match tags.one(tag::EXTRA_SAMPLES, unlabelled)? {
            0 => Alpha::Ignored,
            _ if samples == model.samples() => Alpha::Ignored,
            1 => Alpha::Premultiplied,
            _ => Alpha::Straight,
        };
        let predictor = match compression {
            Compression::Lzw | Compression::Deflate | Compression::Zstandard => {
                tags.one(tag::PREDICTOR, 1)?
            }
            _ => 1,
        };
        let is_jpeg = matches!(compression, Compression::Jpeg { .. });
        let reversed = tags.one(tag::FILL_ORDER, 1)? == 2 && !is_jpeg;
        let (block, blocks) = tags.blocks(size)?;
        Ok(Self {
            size,
            model,
            alpha,
            samples,
            bits,
            sample,
            planes,
            compression,
            predictor,
            reversed,
            subsampling,
            block,
            blocks,
        })
    }

    /// The samples in one row of a block.
    pub(super) fn row_samples(&self) -> usize {
        self.block.width as usize * self.samples / self.planes
    }

    /// What so many rows of a block take when they are not compressed.
    pub(super) fn packed_bytes(&self, rows: usize) -> usize {
        match self.subsampling.area() as usize {
            1 => (self.row_samples() * self.bits).div_ceil(8) * rows,
            lumas => {
                let units = Size::new(self.block.width, rows as u32).div_ceil(self.subsampling);
                units.area() as usize * (lumas + 2)
            }
        }
    }

    /// Moves on past so many uncompressed images like this one.
    pub(super) fn skip_planes(&mut self, count: u64) {
        let skipped = self.plane_bytes().saturating_mul(count);
        self.blocks.iter_mut().for_each(|(start, _)| *start = start.saturating_add(skipped));
    }

    pub(super) fn plane_bytes(&self) -> u64 {
        let row = self.packed_bytes(1).saturating_mul(self.planes) as u64;
        row.saturating_mul(self.size.height.into())
    }

    pub(super) fn as_data(&self) -> ImageDesc {
        ImageDesc::new(self.size, Layout::Bands(self.samples as u16), self.sample.depth())
    }
}

impl Tags<'_, '_, '_> {
    fn all(&mut self, tag: u16) -> Result<Vec<u64>> {
        self.reader.numbers_of(self.directory, tag).map_err(damaged)
    }

    fn one(&mut self, tag: u16, default: u64) -> Result<u64> {
        Ok(self.all(tag)?.first().copied().unwrap_or(default))
    }

    fn side(&mut self, tag: u16, default: u32) -> Result<u32> {
        Ok(self.one(tag, default.into())?.try_into().unwrap_or(u32::MAX))
    }

    fn fractions<const N: usize>(&mut self, tag: u16) -> Result<Option<[f32; N]>> {
        let numbers = self.all(tag)?;
        let fractions =
            numbers.as_chunks().0.iter().map(|&[over, under]| over as f32 / under as f32);
        Ok(fractions.collect::<Vec<_>>().try_into().ok())
    }

    fn compression(&mut self) -> Result<Compression> {
        let name = match self.one(tag::COMPRESSION, 1)? {
            1 => return Ok(Compression::None),
            2 => return Ok(Compression::Fax(Fax::RunLengths)),
            3 => {
                let two_dimensional = self.one(tag::GROUP_3_OPTIONS, 0)? & 1 == 1;
                return Ok(Compression::Fax(Fax::Group3 { two_dimensional }));
            }
            4 => return Ok(Compression::Fax(Fax::Group4)),
            5 => return Ok(Compression::Lzw),
            7 => {
                let tables = self.all(tag::JPEG_TABLES)?.iter().map(|&byte| byte as u8).collect();
                return Ok(Compression::Jpeg { tables, to_rgb: false });
            }
            8 | 32946 => return Ok(Compression::Deflate),
            32773 => return Ok(Compression::PackBits),
            34926 | 50000 => return Ok(Compression::Zstandard),
            34927 | 50001 => return Ok(Compression::WebP),
            6 => "old-style JPEG".into(),
            32771 => "word-aligned CCITT".into(),
            32809 => "ThunderScan".into(),
            33003..=33005 | 34712 => "JPEG 2000".into(),
            34661 => "JBIG".into(),
            34676 | 34677 => "SGI LogLuv".into(),
            34887 => "LERC".into(),
            34925 => "LZMA".into(),
            50002 | 52546 => "JPEG XL".into(),
            other => format!("method {other}"),
        };
        Err(error!(File, "a TIFF compressed by {name} cannot be read; save it with Deflate or LZW"))
    }

    fn sample_type(&mut self) -> Result<(usize, SampleType)> {
        let all = self.all(tag::BITS)?;
        let bits = all.first().map_or(1, |&bits| bits as usize);
        let is_even = all.iter().take(self.one(tag::SAMPLES, 1)? as usize).all(|&it| it == all[0]);
        ensure!(is_even, File, "a TIFF whose samples differ in their bits cannot be read");
        let number = match (self.one(tag::SAMPLE_FORMAT, 1)?, bits) {
            (1 | 4, 1..=16 | 32 | 64) => Number::Unsigned,
            (2, 8 | 16 | 32 | 64) => Number::Signed,
            (3, 16 | 32 | 64) => Number::Float,
            (5 | 6, _) => return Err(error!(File, "a TIFF of complex numbers cannot be read")),
            _ => return Err(error!(File, "TIFF samples of this {bits}-bit type cannot be read")),
        };
        Ok((bits, SampleType { number, bytes: bits.div_ceil(8) }))
    }

    fn model(&mut self, bits: usize, samples: usize, compression: &Compression) -> Result<Model> {
        let unstated = match compression {
            Compression::Fax(_) => 0,
            _ if samples < 3 => 1,
            _ => 2,
        };
        Ok(match self.one(tag::PHOTOMETRIC, unstated)? {
            0 => Model::WhiteIsZero,
            1 | 4 => Model::Grey,
            6 if samples == 1 => Model::Grey,
            2 => Model::Rgb,
            3 => {
                let palette = self.all(tag::PALETTE)?;
                ensure!(bits <= 16 && palette.len() == 3 << bits, File, "its palette is damaged");
                Model::Palette(palette)
            }
            5 => Model::Cmyk,
            6 => {
                let ranges = self.fractions::<6>(tag::BLACK_AND_WHITE)?.filter(|_| bits == 8);
                let ranges = ranges.unwrap_or([0.0, 255.0, 128.0, 255.0, 128.0, 255.0]);
                Model::YCbCr {
                    luma_shares: self
                        .fractions(tag::LUMA_SHARES)?
                        .unwrap_or(LUMA.map(|it| it as f32)),
                    ranges: [0, 2, 4].map(|at| [ranges[at], ranges[at + 1]]),
                }
            }
            8 => Model::Lab,
            32803 | 34892 => return Err(error!(File, "camera raw files cannot be read")),
            other => return Err(error!(File, "TIFF colour model {other} cannot be read")),
        })
    }

    fn blocks(&mut self, size: Size) -> Result<(Size, Vec<(u64, u64)>)> {
        let block = match self.directory.find(tag::TILE_WIDTH) {
            Some(_) => Size::new(self.side(tag::TILE_WIDTH, 0)?, self.side(tag::TILE_HEIGHT, 0)?),
            None => match self.side(tag::ROWS_IN_STRIP, 0)? {
                0 => size,
                rows => Size::new(size.width, rows.min(size.height)),
            },
        };
        // Early writers list their tiles under the tags for strips.
        let (offsets, lengths) = match self.directory.find(tag::TILE_OFFSETS) {
            Some(_) => (self.all(tag::TILE_OFFSETS)?, self.all(tag::TILE_LENGTHS)?),
            None => (self.all(tag::STRIP_OFFSETS)?, self.all(tag::STRIP_LENGTHS)?),
        };
        let end = self.reader.source.length();
        let place = |(index, &start): (usize, &u64)| {
            (start, lengths.get(index).copied().unwrap_or(end.saturating_sub(start)))
        };
        Ok((block, offsets.iter().enumerate().map(place).collect()))
    }
}
