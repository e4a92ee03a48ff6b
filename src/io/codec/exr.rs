//! OpenEXR, whose alpha is premultiplied.

use std::io::Seek;

use exr::meta::header::Header;
use exr::prelude::traits::{ReadChannels, ReadLayers, WritableImage};
use exr::prelude::{
    AnyChannel, AnyChannels, Blocks, Compression, Encoding, FlatSamples, Image, LineOrder,
    MetaData, SampleType,
};

use super::{Sink, damaged, unwritten};
use crate::error::Result;
use crate::io::input_file::InputFile;
use crate::io::metadata::Metadata;
use crate::io::page::Page;
use crate::io::request::Request;
use crate::io::rows::Rows;
use crate::io::samples::to_floats;
use crate::pixels::{Alpha, Depth, ImageDesc, Layout, Pixels, Size};

/// The names of a layout's channels, by their number.
const NAMES: [&[&str]; 4] = [&["Y"], &["Y", "A"], &["R", "G", "B"], &["R", "G", "B", "A"]];

/// Each part of a file is a page.
pub(super) fn decode(source: &mut InputFile, request: &Request) -> Result<()> {
    let headers = MetaData::read_from_buffered(&mut *source, false).map_err(damaged)?.headers;
    headers
        .iter()
        .try_for_each(|part| request.admit_bands(size_of(part), part.channels.list.len()))?;
    let wanted = request.pages(headers.len())?;
    source.rewind().map_err(damaged)?;
    let parts = exr::prelude::read().no_deep_data().largest_resolution_level().all_channels();
    let image = parts.all_layers().all_attributes().from_buffered(source).map_err(damaged)?;
    wanted.into_iter().try_for_each(|index| {
        let pixels = pixels(&headers[index], &image.layer_data[index].channel_data.list, request)?;
        (request.take)(Page {
            count: headers.len(),
            ..Page::only(pixels, metadata(&headers[index]))
        })
    })
}

fn metadata(part: &Header) -> Metadata {
    const USUAL_RED_X: f32 = 0.64;
    let (mut metadata, own) = (Metadata::default(), &part.own_attributes);
    for (keyword, text) in [("Copyright", &own.owner), (Metadata::COMMENT, &own.comments)] {
        text.iter().for_each(|text| metadata.add_text(keyword, &text.to_string()));
    }
    if part.shared_attributes.chromaticities.is_some_and(|it| (it.red.0 - USUAL_RED_X).abs() > 0.01)
    {
        metadata.lose("EXR primaries");
    }
    metadata
}

fn size_of(part: &Header) -> Size {
    Size::new(part.layer_size.0 as u32, part.layer_size.1 as u32)
}

fn pixels(part: &Header, planes: &[AnyChannel<FlatSamples>], request: &Request) -> Result<Pixels> {
    let (mut picked, count) = (picture_channels(part), planes.len());
    let others: Vec<usize> = (0..count).filter(|index| !picked.contains(index)).collect();
    let colour = Layout::of_colour(picked.len()).filter(|_| !request.options.data);
    if colour.is_none() {
        picked.extend(others);
    } else if !others.is_empty() {
        request.warn_of_dropped_bands(picked.len(), count);
    }
    let all_are = |wanted| picked.iter().all(|&c| part.channels.list[c].sample_type == wanted);
    let depth = match colour {
        None if all_are(SampleType::U32) => Depth::U32,
        _ if all_are(SampleType::F16) => Depth::F16,
        _ => Depth::F32,
    };
    let desc = ImageDesc::new(size_of(part), colour.unwrap_or(Layout::Bands(count as u16)), depth);
    let mut pixels = request.allocate(desc.with_alpha(Alpha::Premultiplied))?;
    let pixel = |at| picked.iter().map(move |&c| planes[c].sample_data.value_by_flat_index(at));
    let samples = (0..desc.size().area() as usize).flat_map(pixel);
    for (bytes, sample) in pixels.bytes_mut().chunks_mut(depth.bytes()).zip(samples) {
        match depth {
            Depth::U32 => bytes.copy_from_slice(&sample.to_u32().to_ne_bytes()),
            Depth::F16 => bytes.copy_from_slice(&sample.to_f16().to_ne_bytes()),
            _ => bytes.copy_from_slice(&sample.to_f32().to_ne_bytes()),
        }
    }
    Ok(pixels)
}

/// Which channels are the picture: colour or grey at the top level, else in the first layer that
/// has them, else whatever comes first, such as depth.
fn picture_channels(part: &Header) -> Vec<usize> {
    let names: Vec<String> = part.channels.list.iter().map(|c| c.name.to_string()).collect();
    let layers = names.iter().filter_map(|name| Some(&name[..=name.rfind('.')?]));
    let in_layer = |layer: &str| {
        let find =
            |channel: &&str| names.iter().position(|name| *name == format!("{layer}{channel}"));
        NAMES.iter().rev().find_map(|wanted| wanted.iter().map(find).collect())
    };
    // Blender's finished picture is the layer "Combined", among passes in alphabetical order.
    let combined = layers.clone().filter(|layer| layer.ends_with("Combined."));
    [""].into_iter().chain(combined).chain(layers).find_map(in_layer).unwrap_or(vec![0])
}

pub(super) fn encode(out: &mut dyn Sink, rows: &Rows) -> Result<()> {
    let (desc, size) = (rows.desc(), rows.desc().size());
    let names = NAMES[desc.layout().channels() - 1];
    let mut planes = vec![Vec::new(); names.len()];
    for band in rows.bands() {
        let values = to_floats(&rows.band(band), desc.depth());
        for (index, plane) in planes.iter_mut().enumerate() {
            plane.extend(values[index..].iter().step_by(names.len()));
        }
    }
    let channel = |(name, plane): (&&str, Vec<f32>)| match desc.depth() {
        Depth::F16 => {
            let halves = plane.into_iter().map(half::f16::from_f32).collect();
            AnyChannel::new(*name, FlatSamples::F16(halves))
        }
        _ => AnyChannel::new(*name, FlatSamples::F32(plane)),
    };
    let channels = AnyChannels::sort(names.iter().zip(planes).map(channel).collect());
    let encoding = Encoding {
        compression: Compression::RLE,
        blocks: Blocks::ScanLines,
        line_order: LineOrder::Increasing,
    };
    let size = (size.width as usize, size.height as usize);
    let image = Image::from_encoded_channels(size, encoding, channels);
    image.write().to_buffered(out).map_err(unwritten)
}
