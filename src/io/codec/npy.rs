//! NumPy's arrays: rows by columns, with or without channels, or a stack of such frames.

use std::io::Write;

use super::{Encoding, damaged, unwritten};
use crate::error::{Result, ensure, error};
use crate::io::input_file::InputFile;
use crate::io::page::Page;
use crate::io::request::Request;
use crate::io::rows::Rows;
use crate::io::samples::{Number, SampleType, copy_strided};
use crate::pixels::{FrameDesc, ImageDesc, Layout, Pixels, Size};

const MAGIC: &[u8] = b"\x93NUMPY";
const NATIVE_ORDER: char = if cfg!(target_endian = "big") { '>' } else { '<' };
const KINDS: [(char, Number); 4] =
    [('u', Number::Unsigned), ('i', Number::Signed), ('f', Number::Float), ('b', Number::Unsigned)];
const MOST_COLOUR_CHANNELS: usize = 4;

struct Header {
    sample: SampleType,
    is_boolean: bool,
    swapped: bool,
    axes: Vec<Axis>,
    data_at: u64,
}

/// In samples.
#[derive(Clone, Copy)]
struct Axis {
    length: usize,
    step: usize,
}

pub(super) fn decode(source: &mut InputFile, request: &Request) -> Result<()> {
    let header = Header::read(source)?;
    let [frames, axes @ ..] = header.roles(request)?;
    request.pages(frames.length)?.try_for_each(|index| {
        let pixels = read_frame(source, &header, index * frames.step, axes, request)?;
        (request.take)(Page { count: frames.length, ..pixels.into() })
    })
}

/// `first` is the place of its first sample.
fn read_frame(
    source: &mut InputFile,
    header: &Header,
    first: usize,
    [rows, columns, channels]: [Axis; 3],
    request: &Request,
) -> Result<Pixels> {
    let side = |axis: Axis| u32::try_from(axis.length).unwrap_or(u32::MAX);
    let size = Size::new(side(columns), side(rows));
    request.admit_bands(size, channels.length)?;
    let bands = u16::try_from(channels.length)
        .map_err(|_| error!(Limit, "{} bands are too many", channels.length))?;

    // In Fortran's order a frame is spread over the whole array.
    let bytes = header.sample.bytes;
    let reach: usize = [rows, columns, channels].iter().map(|a| (a.length - 1) * a.step).sum();
    let start = header.data_at + (first * bytes) as u64;
    let mut samples = source.read_at(start, ((reach + 1) * bytes) as u64).map_err(damaged)?;
    let row = columns.length * channels.length;
    if [rows.step, columns.step, channels.step] != [row, channels.length, 1] {
        let stored = std::mem::replace(&mut samples, vec![0; rows.length * row * bytes]);
        for (y, row) in samples.chunks_mut(row * bytes).enumerate() {
            for channel in 0..channels.length {
                let from = &stored[(y * rows.step + channel * channels.step) * bytes..];
                let to = &mut row[channel * bytes..];
                copy_strided(from, to, bytes, [columns.step, channels.length]);
            }
        }
    }
    if header.swapped {
        samples.chunks_mut(bytes).for_each(<[u8]>::reverse);
    }
    let depth = header.sample.depth();
    let colour = Layout::of_colour(channels.length);
    let colour = colour.filter(|_| depth.holds_colour() && !request.options.data);
    if header.is_boolean && colour.is_some() {
        samples.iter_mut().for_each(|truth| *truth = truth.saturating_mul(u8::MAX));
    }
    let desc = ImageDesc::new(size, colour.unwrap_or(Layout::Bands(bands)), depth);
    Pixels::new(header.sample.to_depth(samples)?, desc)
}

impl Header {
    fn read(source: &mut InputFile) -> Result<Self> {
        let mut read = |start, count| source.read_at(start, count).map_err(damaged);
        let text_at = if read(6, 1)? == [1] { 10 } else { 12 };
        let length = read(8, text_at - 8)?.iter().rfold(0, |sum, &byte| sum << 8 | u64::from(byte));
        let mut text = String::from_utf8_lossy(&read(text_at, length)?).replace('"', "'");
        text.retain(|letter| !letter.is_whitespace());
        let between = |before: &str, after: char| {
            text.split_once(before).and_then(|(_, rest)| rest.split(after).next())
        };

        let name = between("'descr':'", '\'').unwrap_or("records");
        let (order, rest) = name.split_at_checked(1).unwrap_or_default();
        let sample = KINDS.iter().find_map(|&(letter, number)| {
            let bytes: usize = rest.strip_prefix(letter)?.parse().ok()?;
            let least = if number == Number::Float { 2 } else { 1 };
            (bytes.is_power_of_two() && (least..=8).contains(&bytes))
                .then_some(SampleType { number, bytes })
        });
        let sample = sample.ok_or_else(|| {
            error!(File, "an array of `{name}` cannot be read; save integers, floats or booleans")
        })?;

        let shape = between("'shape':(", ')').ok_or_else(|| damaged("its header has no shape"))?;
        let lengths = shape.split_terminator(',').map(|n| n.trim_end_matches('L').parse());
        let lengths: Vec<usize> = lengths.collect::<Result<_, _>>().map_err(damaged)?;
        ensure!(!lengths.contains(&0), File, "the array is empty");
        let mut axes: Vec<Axis> = lengths.iter().map(|&length| Axis { length, step: 1 }).collect();
        let mut fastest_first: Vec<&mut Axis> = axes.iter_mut().collect();
        if !text.contains("'fortran_order':True") {
            fastest_first.reverse();
        }
        let count = fastest_first.into_iter().fold(1_usize, |step, axis| {
            axis.step = step;
            step.saturating_mul(axis.length)
        });
        let data_at = text_at + length;
        source.require(data_at, count.saturating_mul(sample.bytes) as u64).map_err(damaged)?;
        let swapped = matches!(order, "<" | ">") && !order.starts_with(NATIVE_ORDER);
        Ok(Self { sample, is_boolean: rest.starts_with('b'), swapped, axes, data_at })
    }

    /// The axes of frames, rows, columns and channels.
    fn roles(&self, request: &Request) -> Result<[Axis; 4]> {
        const ONE: Axis = Axis { length: 1, step: 1 };
        let [frames, first, second, last] = match self.axes[..] {
            [rows, columns] => return Ok([ONE, rows, columns, ONE]),
            [first, second, last] => [ONE, first, second, last],
            [frames, first, second, last] => [frames, first, second, last],
            _ => return Err(error!(File, "an image has 2 to 4 axes, not {}", self.axes.len())),
        };
        let is_few = |axis: Axis| axis.length <= MOST_COLOUR_CHANNELS;
        let channels_first = match (is_few(first), is_few(last)) {
            (false, true) => false,
            (true, false) if self.sample.depth().holds_colour() && !request.options.data => true,
            _ => request.options.planar,
        };
        if !channels_first && is_few(first) && !is_few(last) {
            request.warn("its last axis is taken for the bands; --planar takes the first");
        }
        Ok(if channels_first {
            [frames, second, last, first]
        } else {
            [frames, first, second, last]
        })
    }
}

/// What comes before the samples of a frame, or of a stack of so many. Its length is the same for
/// any number, so it can be written again when that is known.
pub fn header(frame: FrameDesc, frames: Option<u64>) -> Vec<u8> {
    const TEXT_BYTES: usize = 128 - MAGIC.len() - 4;
    let (image, Size { width, height }) = (frame.image(), frame.image().size());
    let SampleType { number, bytes } = SampleType::of(image.depth());
    let kind = KINDS.iter().find(|(_, known)| *known == number).map_or('u', |kind| kind.0);
    let order = if bytes == 1 { '|' } else { NATIVE_ORDER };
    let shape = match image.layout().channels() {
        channels if frame.is_planar() => format!("{channels}, {height}, {width}"),
        1 if frames.is_none() => format!("{height}, {width}"),
        channels => format!("{height}, {width}, {channels}"),
    };
    let frames = frames.map(|count| format!("{count}, ")).unwrap_or_default();
    let text = format!(
        "{{'descr': '{order}{kind}{bytes}', 'fortran_order': False, 'shape': ({frames}{shape}), }}"
    );
    let text = format!("{text:0$}\n", TEXT_BYTES - 1);
    [MAGIC, &[1, 0, TEXT_BYTES as u8, 0], text.as_bytes()].concat()
}

/// Planar pixels are written with their channels first.
pub(super) fn encode(out: &mut dyn Write, encoding: Encoding) -> Result<()> {
    let (desc, is_planar) = (encoding.first.rows.desc(), encoding.first.rows.has_planar_source());
    let frame = if is_planar { FrameDesc::planar(desc) } else { desc.into() };
    let frames = Some(encoding.count as u64).filter(|&count| count > 1);
    out.write_all(&header(frame, frames)).map_err(unwritten)?;
    let mut write = |rows: Rows| match is_planar {
        true => (0..desc.layout().channels()).try_for_each(|plane| {
            rows.bands().try_for_each(|band| out.write_all(&rows.band_of_plane(plane, band)))
        }),
        false => rows.bands().try_for_each(|band| out.write_all(&rows.band(band))),
    };
    encoding.pages().try_for_each(|page| write(page?.rows).map_err(unwritten))
}
