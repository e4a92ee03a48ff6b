//! GIF, still or animated.

use std::io::{BufRead, Seek, Write};
use std::ops::Range;
use std::time::Duration;

use gif::streaming_decoder::{Block, Decoded, OutputBuffer, StreamingDecoder};
use gif::{DisposalMethod, Extension, Repeat};
use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;

use super::{Encoding, damaged, unwritten};
use crate::error::Result;
use crate::io::input_file::InputFile;
use crate::io::metadata::Metadata;
use crate::io::page::{Page, Timing};
use crate::io::request::Request;
use crate::io::rows::{Rows, converted};
use crate::pixels::{Depth, ImageDesc, Layout, Pixels, Size};

const TICK: Duration = Duration::from_millis(10);

pub(super) fn decode(source: &mut InputFile, request: &Request) -> Result<()> {
    let mut survey = gif::DecodeOptions::new();
    survey.skip_frame_decoding(true);
    let mut survey = survey.read_info(&mut *source).map_err(damaged)?;
    request.admit(Size::new(survey.width().into(), survey.height().into()))?;
    let (mut count, mut may_clear) = (0, false);
    while let Some(frame) = survey.next_frame_info().map_err(damaged)? {
        request.admit(Size::new(frame.width.max(1).into(), frame.height.max(1).into()))?;
        may_clear |= matches!(frame.dispose, DisposalMethod::Background | DisposalMethod::Previous);
        count += 1;
    }
    let plays = match survey.repeat() {
        Repeat::Infinite => 0,
        Repeat::Finite(repeats) => u32::from(repeats) + 1,
    };
    let mut metadata = Metadata::default();
    metadata.icc = survey.icc_profile().map(Vec::from);
    if let Some(packet) = survey.xmp_metadata() {
        metadata.set_xmp(packet);
    }
    source.rewind().map_err(damaged)?;
    read_comments(source, &mut metadata);

    source.rewind().map_err(damaged)?;
    let wanted = request.pages(count)?;
    // The frames of an animation all have alpha, or none has.
    let mut has_alpha = may_clear && wanted.len() > 1;
    for frame in frames(GifDecoder::new(source).map_err(damaged)?, wanted) {
        let (mut pixels, delay) = frame?;
        has_alpha |= pixels.bytes().as_chunks().0.iter().any(|&[_, _, _, alpha]| alpha < u8::MAX);
        if !has_alpha {
            pixels = converted(&pixels, pixels.desc().with_layout(Layout::Rgb))?;
        }
        let timing = Some(Timing { delay, plays });
        (request.take)(Page { pixels, metadata: metadata.clone(), count, timing })?;
    }
    Ok(())
}

/// Only the crate's low-level decoder shows them. Damage is left to the other to report.
fn read_comments(source: &mut InputFile, metadata: &mut Metadata) {
    let (mut decoder, mut comment) = (StreamingDecoder::new(), Vec::new());
    while let Ok(bytes @ [_, ..]) = source.fill_buf()
        && let Ok((taken, decoded)) = decoder.update(bytes, &mut OutputBuffer::None)
    {
        source.consume(taken);
        match decoded {
            Decoded::SubBlock { ext, is_last } if ext == Extension::Comment.into() => {
                comment.extend(decoder.last_ext_sub_block());
                if is_last {
                    metadata.add_comment(&std::mem::take(&mut comment));
                }
            }
            Decoded::BlockStart(Block::Trailer) => return,
            _ => {}
        }
    }
}

/// The wanted frames with their delays, each as it is shown: on top of those before it.
fn frames<'a>(
    decoder: impl AnimationDecoder<'a>,
    wanted: Range<usize>,
) -> impl Iterator<Item = Result<(Pixels, Duration)>> {
    let mut frames = decoder.into_frames();
    (0..wanted.end).filter_map(move |index| match frames.next() {
        None => Some(Err(damaged("some of its frames are missing"))),
        Some(Err(cause)) => Some(Err(damaged(cause))),
        Some(Ok(frame)) => wanted.contains(&index).then(|| {
            let (delay, frame) = (frame.delay().into(), frame.into_buffer());
            let size = Size::new(frame.width(), frame.height());
            Ok((
                Pixels::new(frame.into_raw(), ImageDesc::new(size, Layout::Rgba, Depth::U8))?,
                delay,
            ))
        }),
    })
}

pub(super) fn encode(out: &mut dyn Write, encoding: Encoding) -> Result<()> {
    let Size { width, height } = encoding.first.rows.desc().size();
    let mut encoder =
        gif::Encoder::new(out, width as u16, height as u16, &[]).map_err(unwritten)?;
    let is_animated = encoding.count > 1;
    let repeat = match encoding.first.timing.plays {
        0 => Repeat::Infinite,
        plays => Repeat::Finite(u16::try_from(plays - 1).unwrap_or(u16::MAX)),
    };
    if is_animated {
        encoder.set_repeat(repeat).map_err(unwritten)?;
    }
    // Rounding each frame's end, and not its length, keeps the pace.
    let (mut end, mut ticks) = (Duration::ZERO, 0);
    for page in encoding.pages() {
        let page = page?;
        let mut frame = with_palette(&page.rows);
        if is_animated {
            end += page.timing.delay;
            let before = std::mem::replace(&mut ticks, end.div_duration_f64(TICK).round() as u64);
            frame.delay = u16::try_from(ticks - before).unwrap_or(u16::MAX);
            if page.rows.desc().layout().has_alpha() {
                frame.dispose = DisposalMethod::Background;
            }
        }
        encoder.write_frame(&frame).map_err(unwritten)?;
    }
    encoder.into_inner().map(drop).map_err(unwritten)
}

fn with_palette(rows: &Rows) -> gif::Frame<'static> {
    /// The palette is learnt from one pixel in this many.
    const SAMPLING: i32 = 10;
    let (width, height) = (rows.desc().size().width as u16, rows.desc().size().height as u16);
    let mut pixels = rows.whole();
    if !rows.desc().layout().has_alpha() {
        return gif::Frame::from_rgb_speed(width, height, &pixels, SAMPLING);
    }
    // A pixel is either clear or opaque, and all clear ones share one entry of the palette.
    for pixel in pixels.to_mut().as_chunks_mut::<4>().0.iter_mut().filter(|pixel| pixel[3] < 128) {
        *pixel = [0; 4];
    }
    gif::Frame::from_rgba_speed(width, height, pixels.to_mut(), SAMPLING)
}
