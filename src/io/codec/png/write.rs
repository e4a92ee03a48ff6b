//! Writes PNG. How to compress it is found by trial on a few of its rows: photos gain little from
//! a slow search for repeats, while screenshots and masks shrink tenfold, and quickly.

use std::io::Write;
use std::time::Duration;

use png::{BitDepth, ColorType, DeflateCompression, Filter, Info};

use super::chunks;
use crate::error::Result;
use crate::io::codec::{Encoding, unwritten};
use crate::io::rows::Rows;
use crate::pixels::Depth;

type Method = (DeflateCompression, Filter);

pub(in crate::io::codec) fn encode(out: &mut dyn Write, encoding: Encoding) -> Result<()> {
    let (first, is_animated) = (&encoding.first, encoding.count > 1);
    let (mut info, metadata) = (header(&first.rows), first.metadata.clone());
    let chunks = chunks::describe(&mut info, &metadata);
    let mut encoder = png::Encoder::with_info(out, info).map_err(unwritten)?;
    if is_animated {
        encoder.set_animated(encoding.count as u32, first.timing.plays).map_err(unwritten)?;
    }
    let (compression, filter) = best_method(&first.rows, encoding.compression)?;
    encoder.set_deflate_compression(compression);
    encoder.set_filter(filter);
    let mut writer = encoder.write_header().map_err(unwritten)?;
    chunks
        .iter()
        .try_for_each(|(name, data)| writer.write_chunk(*name, data))
        .map_err(unwritten)?;
    if is_animated {
        for page in encoding.pages() {
            let page = page?;
            let (ticks, in_second) = as_fraction(page.timing.delay);
            writer.set_frame_delay(ticks, in_second).map_err(unwritten)?;
            let whole = page.rows.big_endian(0..page.rows.desc().size().height);
            writer.write_image_data(&whole).map_err(unwritten)?;
        }
    } else {
        let mut stream = writer.stream_writer_with_size(1 << 18).map_err(unwritten)?;
        first.rows.write_big_endian(&mut stream).map_err(unwritten)?;
        stream.finish().map_err(unwritten)?;
    }
    writer.finish().map_err(unwritten)
}

fn header(rows: &Rows) -> Info<'static> {
    use ColorType::{Grayscale, GrayscaleAlpha, Rgb, Rgba};
    let desc = rows.desc();
    let mut info = Info::with_size(desc.size().width, desc.size().height);
    info.color_type = [Grayscale, GrayscaleAlpha, Rgb, Rgba][desc.layout().channels() - 1];
    info.bit_depth = if desc.depth() == Depth::U16 { BitDepth::Sixteen } else { BitDepth::Eight };
    info
}

/// The first method that comes near the smallest. They are listed fastest first.
fn best_method(rows: &Rows, level: Option<u8>) -> Result<Method> {
    const USUAL_LEVEL: u8 = 6;
    const FASTEST: Method = (DeflateCompression::FdeflateUltraFast, Filter::Adaptive);
    let at = |level| {
        [Filter::NoFilter, Filter::Adaptive].map(|it| (DeflateCompression::Level(level), it))
    };
    let (methods, nearness) = match level {
        Some(0) => return Ok((DeflateCompression::NoCompression, Filter::NoFilter)),
        Some(level) => (at(level).to_vec(), 1.0),
        None => ([&[FASTEST][..], &at(USUAL_LEVEL)].concat(), 1.2),
    };
    let (sample, mut info) = (sample(rows), header(rows));
    info.height = (sample.len() / rows.desc().row_bytes()) as u32;
    let trial = |&(compression, filter): &Method| {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::with_info(&mut file, info.clone())?;
        encoder.set_deflate_compression(compression);
        encoder.set_filter(filter);
        encoder.write_header()?.write_image_data(&sample)?;
        Ok(file.len() as f64)
    };
    let sizes: Result<Vec<_>, png::EncodingError> = methods.iter().map(trial).collect();
    let sizes = sizes.map_err(unwritten)?;
    let is_near = |size: &f64| sizes.iter().all(|other| *size <= other * nearness);
    Ok(methods[sizes.iter().position(is_near).unwrap_or(0)])
}

/// Runs of rows from all over the image.
fn sample(rows: &Rows) -> Vec<u8> {
    const RUNS: u32 = 8;
    const BYTES_IN_RUN: usize = 1 << 15;
    let height = rows.desc().size().height;
    let step = height.div_ceil(RUNS);
    let length = (BYTES_IN_RUN / rows.desc().row_bytes()).max(4).min(step as usize) as u32;
    let tops = (0..height).step_by(step as usize).map(|top| height.min(top + (step - length) / 2));
    tops.map(|top| rows.big_endian(top..height.min(top + length))).collect::<Vec<_>>().concat()
}

/// In the finest ticks of which 16 bits hold enough.
fn as_fraction(delay: Duration) -> (u16, u16) {
    let ticks = |in_second: u16| (delay.as_secs_f64() * f64::from(in_second)).round();
    let fits = |&in_second: &u16| ticks(in_second) <= u16::MAX.into();
    let in_second = [60_000, 1000, 100].into_iter().find(fits).unwrap_or(1);
    (ticks(in_second) as u16, in_second)
}
