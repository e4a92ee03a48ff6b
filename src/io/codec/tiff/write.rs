//! Writes plain strips, which every reader takes and no codec slows down.

use std::io::Write;

use super::tag;
use crate::error::Result;
use crate::io::codec::unwritten;
use crate::io::ifd::{self, Field, LONG, LONG8, SHORT, UNDEFINED};
use crate::io::rows::Rows;
use crate::io::samples::SampleType;
use crate::io::{Metadata, exif};

pub(in crate::io::codec) fn encode(
    out: &mut dyn Write,
    rows: &Rows,
    metadata: &Metadata,
) -> Result<()> {
    let pixel_bytes = rows.desc().row_bytes() as u64 * u64::from(rows.desc().size().height);
    let header =
        |start, big_tiff| ifd::serialize(&fields(rows, metadata, start, big_tiff), big_tiff);
    let big_tiff = header(0, false).len() as u64 + pixel_bytes > u32::MAX.into();
    let start = header(0, big_tiff).len() as u64;
    out.write_all(&header(start, big_tiff)).map_err(unwritten)?;
    rows.bands().try_for_each(|band| out.write_all(&rows.band(band))).map_err(unwritten)
}

/// The tags for pixels that begin at `start`, a band to a strip.
fn fields(rows: &Rows, metadata: &Metadata, start: u64, big_tiff: bool) -> Vec<Field> {
    let (desc, layout) = (rows.desc(), rows.desc().layout());
    let (row, long) = (desc.row_bytes() as u64, if big_tiff { LONG8 } else { LONG });
    let each_sample = |value| vec![value; layout.channels()];
    // More programs open three bands that are called RGB.
    let colours = if layout.channels() - usize::from(layout.has_alpha()) == 3 { 3 } else { 1 };
    let extras = vec![if layout.has_alpha() { 2 } else { 0 }; layout.channels() - colours];
    let mut fields = vec![
        Field::new(tag::WIDTH, LONG, [desc.size().width.into()]),
        Field::new(tag::HEIGHT, LONG, [desc.size().height.into()]),
        Field::new(tag::BITS, SHORT, each_sample(8 * desc.depth().bytes() as u64)),
        Field::new(tag::COMPRESSION, SHORT, [1]),
        Field::new(tag::PHOTOMETRIC, SHORT, [if colours == 1 { 1 } else { 2 }]),
        Field::new(
            tag::STRIP_OFFSETS,
            long,
            rows.bands().map(|band| start + u64::from(band.start) * row),
        ),
        Field::new(tag::SAMPLES, SHORT, [layout.channels() as u64]),
        Field::new(tag::ROWS_IN_STRIP, LONG, rows.bands().take(1).map(|band| band.end.into())),
        Field::new(tag::STRIP_LENGTHS, long, rows.bands().map(|band| band.len() as u64 * row)),
        Field::new(tag::PLANAR, SHORT, [1]),
        Field::new(
            tag::SAMPLE_FORMAT,
            SHORT,
            each_sample(SampleType::of(desc.depth()).number as u64),
        ),
    ];
    fields.extend((!extras.is_empty()).then(|| Field::new(tag::EXTRA_SAMPLES, SHORT, extras)));
    let profile =
        |icc: &[u8]| Field::new(tag::ICC_PROFILE, UNDEFINED, icc.iter().map(|&byte| byte.into()));
    fields.extend(metadata.icc_profile().map(profile));
    fields.extend(exif::to_tiff(metadata.exif(), metadata.dots_per_inch));
    fields
}
