//! Any pixels in memory, served a band of rows at a time in the form that a file stores.

use std::borrow::Cow;
use std::io::{self, Write};
use std::ops::Range;

use super::samples::{copy_strided, store_floats, swap_big_endian, to_floats};
use crate::error::{Result, ensure};
use crate::pixels::{Alpha, Depth, FrameDesc, ImageDesc, Origin, Pixels, luma};

/// Converts on demand, so that writing a file never copies the whole image.
pub(super) struct Rows<'a> {
    source: Pixels<Cow<'a, [u8]>>,
    stored: ImageDesc,
}

impl<'a> Rows<'a> {
    /// `stored` has the same size, and is top-down and red first.
    pub(super) fn new<B: AsRef<[u8]>>(source: &'a Pixels<B>, stored: ImageDesc) -> Result<Self> {
        Self::of(Cow::Borrowed(source.bytes()), source.frame(), stored)
    }

    pub(super) fn owning(source: Pixels, stored: ImageDesc) -> Result<Self> {
        let frame = source.frame();
        Self::of(Cow::Owned(source.into_bytes()), frame, stored)
    }

    fn of(bytes: Cow<'a, [u8]>, frame: FrameDesc, stored: ImageDesc) -> Result<Self> {
        ensure!(frame.as_yuv().is_none(), Argument, "a YUV frame cannot be written as it is");
        Ok(Self { source: Pixels::of_frame(bytes, frame)?, stored })
    }

    pub(super) fn desc(&self) -> ImageDesc {
        self.stored
    }

    /// These rows, top first and without padding. They are borrowed if nothing has to change.
    pub(super) fn band(&self, rows: Range<u32>) -> Cow<'_, [u8]> {
        let length = self.stored.row_bytes();
        if self.source.frame() == self.stored.into() {
            let bytes = rows.start as usize * length..rows.end as usize * length;
            return Cow::Borrowed(&self.source.bytes()[bytes]);
        }
        let mut band = vec![0; rows.len() * length];
        for (y, row) in rows.zip(band.chunks_exact_mut(length)) {
            convert_row(&self.source_row(y), self.source.desc(), row, self.stored);
        }
        Cow::Owned(band)
    }

    pub(super) fn has_planar_source(&self) -> bool {
        self.source.frame().is_planar()
    }

    /// One channel of these rows of a planar source.
    pub(super) fn band_of_plane(&self, channel: usize, rows: Range<u32>) -> Vec<u8> {
        if self.source.desc() == self.stored {
            return rows.map(|y| self.plane_row(channel, y)).collect::<Vec<_>>().concat();
        }
        let (band, bytes) = (self.band(rows), self.stored.depth().bytes());
        let channels = self.stored.layout().channels();
        let mut plane = vec![0; band.len() / channels];
        copy_strided(&band[channel * bytes..], &mut plane, bytes, [channels, 1]);
        plane
    }

    /// The whole image, for an encoder that takes no less.
    pub(super) fn whole(&self) -> Cow<'_, [u8]> {
        self.band(0..self.stored.size().height)
    }

    /// Splits the rows into bands that suit a cache. All but the last are a multiple of 16 high.
    pub(super) fn bands(&self) -> impl Iterator<Item = Range<u32>> + use<> {
        const PIXELS_IN_BAND: u32 = 1 << 18;
        let size = self.stored.size();
        let step = (PIXELS_IN_BAND / size.width).max(1).next_multiple_of(16);
        (0..size.height).step_by(step as usize).map(move |top| top..size.height.min(top + step))
    }

    /// As [`band`](Self::band), with 16-bit samples high byte first.
    pub(super) fn big_endian(&self, rows: Range<u32>) -> Cow<'_, [u8]> {
        let mut band = self.band(rows);
        if self.stored.depth() == Depth::U16 {
            swap_big_endian(band.to_mut());
        }
        band
    }

    pub(super) fn write_big_endian(&self, out: &mut dyn Write) -> io::Result<()> {
        self.bands().try_for_each(|rows| out.write_all(&self.big_endian(rows)))
    }

    fn source_row(&self, y: u32) -> Cow<'_, [u8]> {
        if !self.has_planar_source() {
            return Cow::Borrowed(self.plane_row(0, y));
        }
        let desc = self.source.desc();
        let (channels, bytes) = (desc.layout().channels(), desc.depth().bytes());
        let mut row = vec![0; desc.row_bytes()];
        for channel in 0..channels {
            let to = &mut row[channel * bytes..];
            copy_strided(self.plane_row(channel, y), to, bytes, [1, channels]);
        }
        Cow::Owned(row)
    }

    fn plane_row(&self, plane: usize, y: u32) -> &[u8] {
        let (desc, plane) = (self.source.desc(), self.source.frame().plane(plane));
        let index = match desc.origin() {
            Origin::TopLeft => y,
            Origin::BottomLeft => desc.size().height - 1 - y,
        };
        let start = plane.start + u64::from(index) * plane.stride;
        &self.source.bytes()[start as usize..][..plane.row_bytes() as usize]
    }
}

/// A copy of the pixels in another form, as [`Rows::new`] takes it.
pub(super) fn converted(pixels: &Pixels, desc: ImageDesc) -> Result<Pixels> {
    Pixels::new(Rows::new(pixels, desc)?.whole().into_owned(), desc)
}

fn convert_row(source: &[u8], from: ImageDesc, row: &mut [u8], to: ImageDesc) {
    let keeps_values = from.depth() == to.depth()
        && from.alpha() == to.alpha()
        && (from.layout().is_grey() || !to.layout().is_grey());
    if from.is_data() || keeps_values && from.layout() == to.layout() {
        return row.copy_from_slice(source);
    }
    match to.depth().bytes() {
        1 if keeps_values => shuffle::<1>(source, from, row, to),
        2 if keeps_values => shuffle::<2>(source, from, row, to),
        4 if keeps_values => shuffle::<4>(source, from, row, to),
        _ => recompute(source, from, row, to),
    }
}

/// Where red, green, blue and alpha are in a pixel.
fn channel_order(desc: ImageDesc) -> [usize; 4] {
    match desc.layout() {
        layout if layout.is_grey() => [0, 0, 0, 1],
        layout if layout.is_blue_first() => [2, 1, 0, 3],
        _ => [0, 1, 2, 3],
    }
}

/// Moves samples of `N` bytes between channels, bit for bit.
fn shuffle<const N: usize>(source: &[u8], from: ImageDesc, row: &mut [u8], to: ImageDesc) {
    let order = channel_order(from);
    let source = source.as_chunks::<N>().0.chunks_exact(from.layout().channels());
    let row = row.as_chunks_mut::<N>().0.chunks_exact_mut(to.layout().channels());
    let order = if to.layout().is_grey() { &order[2..] } else { &order[..] };
    for (before, after) in source.zip(row) {
        after.iter_mut().zip(order).for_each(|(sample, &channel)| *sample = before[channel]);
    }
}

/// Goes through floats, for a change of depth, of alpha, or from colour to grey.
fn recompute(source: &[u8], from: ImageDesc, row: &mut [u8], to: ImageDesc) {
    let [r, g, b, a] = channel_order(from);
    let mut values = Vec::with_capacity(to.size().width as usize * to.layout().channels());
    for pixel in to_floats(source, from.depth()).chunks_exact(from.layout().channels()) {
        let alpha = if from.has_coverage() { pixel[a] } else { 1.0 };
        let colour = [pixel[r], pixel[g], pixel[b]].map(|value| {
            match (from.alpha(), to.alpha()) {
                (Alpha::Premultiplied, Alpha::Straight) if alpha > 0.0 => value / alpha,
                (Alpha::Straight, Alpha::Premultiplied) => value * alpha,
                // Without alpha, the image is laid over white.
                (Alpha::Premultiplied, Alpha::Ignored) => value + (1.0 - alpha),
                (Alpha::Straight, Alpha::Ignored) => value * alpha + (1.0 - alpha),
                _ => value,
            }
        });
        match (from.layout().is_grey(), to.layout().is_grey()) {
            (true, true) => values.push(colour[0]),
            (false, true) => values.push(luma(colour.map(f64::from)) as f32),
            (_, false) => values.extend(colour),
        }
        if to.layout().has_alpha() {
            values.push(alpha);
        }
    }
    store_floats(&values, to.depth(), row);
}
