//! One video file, through the pipeline, to another.

use std::fs::File;
use std::path::Path;
use std::sync::mpsc;

use texelflow::{Depth, Error, FrameDesc, Gpu, Pipeline, Result, Size, io};

use super::codec::Codec;
use super::container::Container;
use super::decoder::{Decoder, StartingDecoder};
use super::encoder::{Encoder, Encoding};
use super::filter::FrameFilter;
use super::matroska::Picture;
use super::pipe::{self, EndAware};
use super::pixel_format::PixelFormat;
use super::probe::Clip;
use super::values::Values;
use crate::arguments::is_pipe;
use crate::run::Run;

/// What the clips of one command share.
pub struct Transcoder<'a> {
    pub run: &'a Run,
    pub pipeline: &'a Pipeline,
    pub values: Values,
}

/// A clip whose decoder has been started.
pub struct Source {
    clip: Clip,
    decoder: StartingDecoder,
    codec: Codec,
    format: PixelFormat,
}

impl Transcoder<'_> {
    /// All that needs no GPU.
    pub fn open(&self, input: &Path, output: &Path, container: Container) -> Result<Source> {
        let clip = Clip::probe(input)?;
        if matches!(io::FileFormat::from_path(input), Ok(io::FileFormat::Tiff)) {
            let advice = "a GIF, PNG or WebP takes them all, with --page all";
            log::warn!("{}: a video gets only the first page of a TIFF; {advice}", input.display());
        }
        let own_bits = clip.format.samples.bits();
        let bits = self
            .run
            .depth
            .map_or(own_bits, |it| if it == Depth::U8 { 8 } else { own_bits.max(10) });
        let asked = self.run.codec.as_deref();
        let name = asked.unwrap_or(container.codecs[usize::from(bits > 8)]);
        let decoder = StartingDecoder::new(&clip)?;
        let codec = Codec::find(name, output)?;
        let format = codec.format_for(clip.format, bits, asked.is_none());
        Ok(Source { clip, decoder, codec, format })
    }

    /// `report` hears how much is done, from 0 to 1.
    pub fn write(
        &self,
        gpu: &Gpu,
        source: Source,
        output: &Path,
        container: Container,
        report: impl Fn(f64),
    ) -> Result<()> {
        let Source { clip, decoder, codec, format } = source;
        let (quality, strips) = (self.run.quality, self.run.strip);
        let encoding = Encoding { clip: &clip, output, container, codec, quality, strips, format };
        let fill = |file: &mut File| {
            let process = encoding.start(file)?;
            let Decoder { frame, pixel_aspect, frames, mut clock } = decoder.wait()?;
            let (mut filter, format) = self.filter(gpu, frame, &encoding)?;
            let turns = self.run.write_options(self.pipeline, None).is_quarter_turn();
            let pixel_aspect =
                pixel_aspect.map(|it| if turns { Size::new(it.height, it.width) } else { it });
            let picture = Picture { format, size: filter.result().image().size(), pixel_aspect };
            let (sender, times) = mpsc::channel();
            let mut encoder = Encoder::new(process, &clip, picture, times);
            let mut frames = EndAware::new(frames);
            let outcome = filter.run(&mut frames, &mut encoder, |_| {
                let time = clock.take()?;
                sender.send(time).ok();
                report(clip.duration.map_or(0.0, |duration| time / duration).min(1.0));
                Ok(time)
            });
            // A child's own words say more than a pipe that ended early.
            if encoder.has_left() {
                encoder.finish(output)?;
            }
            if frames.has_ended() {
                clock.finish()?;
            }
            outcome.and_then(|_| encoder.finish(output))
        };
        if is_pipe(output) {
            return fill(&mut pipe::standard_output().map_err(|cause| Error::file(output, cause))?);
        }
        io::write_atomically(output, fill)
    }

    /// The filter from `frame` to a format that the encoder takes, and that format.
    fn filter<'a>(
        &'a self,
        gpu: &'a Gpu,
        frame: FrameDesc,
        Encoding { codec, format, output, .. }: &Encoding,
    ) -> Result<(FrameFilter<'a>, PixelFormat)> {
        let filter_to = |format: PixelFormat| {
            let wanted = format.frame(frame.image().size()).unclamped();
            FrameFilter::new(gpu, self.run, self.pipeline, &self.values, frame, wanted)
        };
        let filter = filter_to(*format)?;
        let size = filter.result().image().size();
        let Some(fitted) = codec.fitted(*format, size) else { return Ok((filter, *format)) };
        let (output, name) = (output.display(), fitted.samples.name());
        log::warn!(
            "{output}: {size} is odd, so {} gets {name}, which some players lack",
            codec.name
        );
        Ok((filter_to(fitted)?, fitted))
    }
}
