//! Writes strips, plain unless compression is asked for. All the pixels come first and then all
//! the directories, since ImageJ takes the planes of a stack to follow one another.

use std::io::{SeekFrom, Write};
use std::ops::Range;
use std::rc::Rc;

use flate2::write::ZlibEncoder;

use super::{predictor, tag};
use crate::error::Result;
use crate::io::codec::{Encoding, Sink, unwritten};
use crate::io::ifd::{self, BYTE, Field, LONG, LONG8, SHORT, UNDEFINED};
use crate::io::metadata::{Metadata, exif};
use crate::io::parallel::map_in_order;
use crate::io::rows::Rows;
use crate::io::samples::{Number, SampleType};
use crate::pixels::ImageDesc;

/// Room for the header of a BigTIFF.
const HEADER_BYTES: usize = 16;

struct Written {
    desc: ImageDesc,
    rows_in_strip: u32,
    strips: Vec<Range<u64>>,
    /// Shared with the page before, if it is the same.
    metadata: Rc<Metadata>,
}

pub(in crate::io::codec) fn encode(out: &mut dyn Sink, encoding: Encoding) -> Result<()> {
    let level = encoding.compression.filter(|&level| level > 0);
    out.write_all(&[0; HEADER_BYTES]).map_err(unwritten)?;
    let (mut pages, mut end) = (Vec::<Written>::new(), HEADER_BYTES as u64);
    for page in encoding.pages() {
        let (page, mut strips) = (page?, Vec::new());
        let mut append = |strip: &[u8]| {
            strips.push(end..end + strip.len() as u64);
            end += strip.len() as u64;
            out.write_all(strip).map_err(unwritten)
        };
        let rows = &page.rows;
        match level {
            None => rows.bands().try_for_each(|band| append(&rows.band(band))),
            Some(level) => {
                map_in_order(rows.bands(), |band| deflate(rows, band, level), |it| append(&it))
            }
        }?;
        let same = pages.last().map(|last| &last.metadata).filter(|last| ***last == page.metadata);
        let metadata = same.cloned().unwrap_or_else(|| Rc::new(page.metadata));
        let rows_in_strip = rows.bands().next().map_or(1, |band| band.end);
        pages.push(Written { desc: rows.desc(), rows_in_strip, strips, metadata });
    }

    let first = end.next_multiple_of(8);
    out.write_all(&vec![0; (first - end) as usize]).map_err(unwritten)?;
    let directory = |index: usize, start, big_tiff| {
        let fields = pages[index].fields(index == 0, level.is_some(), big_tiff);
        ifd::directory(&fields, start, index + 1 < pages.len(), big_tiff)
    };
    let classic_bytes = (0..pages.len()).map(|index| directory(index, 0, false).len() as u64);
    let big_tiff = first + classic_bytes.sum::<u64>() > u32::MAX.into();
    let mut start = first;
    for index in 0..pages.len() {
        let directory = directory(index, start, big_tiff);
        start += directory.len() as u64;
        out.write_all(&directory).map_err(unwritten)?;
    }
    let header = ifd::header(first, big_tiff);
    out.seek(SeekFrom::Start(0)).and_then(|_| out.write_all(&header)).map_err(unwritten)
}

/// Integers compress better as their differences from the pixel to the left.
fn takes_differences(desc: ImageDesc) -> bool {
    SampleType::of(desc.depth()).number != Number::Float
}

fn deflate(rows: &Rows, band: Range<u32>, level: u8) -> Result<Vec<u8>> {
    let (desc, mut band) = (rows.desc(), rows.band(band));
    if takes_differences(desc) {
        let (bytes, channels) = (desc.depth().bytes(), desc.layout().channels());
        let each_row = band.to_mut().chunks_mut(desc.row_bytes());
        each_row.for_each(|row| predictor::subtract(row, bytes, channels));
    }
    let mut encoder = ZlibEncoder::new(Vec::new(), flate2::Compression::new(level.into()));
    encoder.write_all(&band).and_then(|()| encoder.finish()).map_err(unwritten)
}

impl Written {
    fn fields(&self, is_first: bool, is_compressed: bool, big_tiff: bool) -> Vec<Field> {
        let Self { desc, rows_in_strip, strips, metadata } = self;
        let (layout, long) = (desc.layout(), if big_tiff { LONG8 } else { LONG });
        let each_sample = |value| vec![value; layout.channels()];
        // More programs open three bands that are called RGB.
        let colours = if layout.channels() - usize::from(layout.has_alpha()) == 3 { 3 } else { 1 };
        let extras = vec![if layout.has_alpha() { 2 } else { 0 }; layout.channels() - colours];
        let mut fields = vec![
            Field::new(tag::WIDTH, LONG, [desc.size().width.into()]),
            Field::new(tag::HEIGHT, LONG, [desc.size().height.into()]),
            Field::new(tag::BITS, SHORT, each_sample(8 * desc.depth().bytes() as u64)),
            Field::new(tag::COMPRESSION, SHORT, [if is_compressed { 8 } else { 1 }]),
            Field::new(tag::PHOTOMETRIC, SHORT, [if colours == 1 { 1 } else { 2 }]),
            Field::new(tag::STRIP_OFFSETS, long, strips.iter().map(|strip| strip.start)),
            Field::new(tag::SAMPLES, SHORT, [layout.channels() as u64]),
            Field::new(tag::ROWS_IN_STRIP, LONG, [u64::from(*rows_in_strip)]),
            Field::new(tag::STRIP_LENGTHS, long, strips.iter().map(|it| it.end - it.start)),
            Field::new(tag::PLANAR, SHORT, [1]),
            Field::new(
                tag::SAMPLE_FORMAT,
                SHORT,
                each_sample(SampleType::of(desc.depth()).number as u64),
            ),
        ];
        fields.extend((!extras.is_empty()).then(|| Field::new(tag::EXTRA_SAMPLES, SHORT, extras)));
        if is_compressed && takes_differences(*desc) {
            fields.push(Field::new(tag::PREDICTOR, SHORT, [2]));
        }
        let blocks = [
            (tag::ICC_PROFILE, UNDEFINED, metadata.icc_profile()),
            (tag::XMP, BYTE, metadata.xmp().map(str::as_bytes)),
            (tag::IPTC, UNDEFINED, metadata.iptc()),
        ];
        fields.extend(
            blocks.iter().filter_map(|&(tag, kind, it)| Some(Field::bytes(tag, kind, it?))),
        );
        let mut calibration = metadata.calibration.fields();
        calibration.retain(|field| is_first || field.tag != exif::DESCRIPTION);
        fields.extend(calibration);
        let mut described = exif::to_tiff(metadata.exif(), metadata.dots_per_inch);
        described.retain(|field| fields.iter().all(|known| known.tag != field.tag));
        [fields, described].concat()
    }
}
