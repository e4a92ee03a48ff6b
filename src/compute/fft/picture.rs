//! Images through the transform, two channels at a time as the parts of complex numbers.

use super::axis::Axis;
use super::data::{Change, Data, Lines, copied, runs};
use super::{Signals, Way, transform};
use crate::compute::each;
use crate::error::Result;
use crate::ir::{Access, Code, Graph, ImageId, ImageUse, glsl};
use crate::pixels::{Depth, ImageDesc, Layout};

/// The channels that become the real and the imaginary part. `None` is zero.
pub(crate) type Channels = [Option<u32>; 2];

/// The spectrum of an image's channels, in the first two channels of the result.
pub(crate) fn spectrum(graph: &mut Graph, image: ImageId, channels: Channels) -> Result<ImageId> {
    let signals = signals(graph, image);
    let (plane, spectrum) = (split(graph, image, channels), Data::temporary(graph, signals.rows()));
    transform(graph, signals, Way::Forward, plane, spectrum)?;
    Ok(join(graph, spectrum, signals))
}

/// Multiplies the spectrum along each axis by `response` of the frequency in cycles a pixel,
/// from 0 to a half. Since that is real and even, the two channels do not mix.
pub(crate) fn filtered(
    graph: &mut Graph,
    image: ImageId,
    channels: Channels,
    response: impl Fn(f64) -> f64,
) -> Result<ImageId> {
    let signals = signals(graph, image);
    let mut plane = split(graph, image, channels);
    for lines in [signals.rows(), signals.columns()] {
        let length = lines.length;
        let factor = |k: u32| response(f64::from(k.min(length - k)) / f64::from(length)) as f32;
        let factors = graph.constant(&(0..length).map(|k| [factor(k), 0.0]).collect::<Vec<_>>());
        let (axis, result) = (Axis::new(graph, length)?, Data::temporary(graph, lines));
        axis.in_pieces(graph, lines, plane, result, |graph, lines, source, target| {
            let spectrum = Data::temporary(graph, lines);
            axis.transform(graph, lines, Way::Forward, source, spectrum);
            let product = copied(graph, (spectrum, lines), length, Change::Weigh(factors));
            axis.transform(graph, lines, Way::Inverse, product, target);
        });
        plane = result;
    }
    Ok(join(graph, plane, signals))
}

fn signals(graph: &Graph, image: ImageId) -> Signals {
    Signals { size: graph.desc(image).size(), count: 1, is_real: false }
}

fn split(graph: &mut Graph, image: ImageId, channels: Channels) -> Data {
    let rows = signals(graph, image).rows();
    let plane = Data::temporary(graph, rows);
    let code = Code::new(glsl!("fft/split.glsl"))
        .vector("channels", channels.map(|channel| channel.map_or(-1.0, f64::from)))
        .image("image", image, ImageUse::Load);
    by_rows(graph, &code, plane, rows, Access::Write);
    plane
}

fn join(graph: &mut Graph, plane: Data, signals: Signals) -> ImageId {
    let image = graph.image(ImageDesc::new(signals.size, Layout::Bands(2), Depth::F32));
    let code = Code::new(glsl!("fft/join.glsl")).image("image", image, ImageUse::Store);
    by_rows(graph, &code, plane, signals.rows(), Access::Read);
    image
}

fn by_rows(graph: &mut Graph, code: &Code, plane: Data, rows: Lines, access: Access) {
    for (first, count) in runs(graph, rows.outer, rows.slab()) {
        let items = count * rows.length;
        let code = plane.skip(first * rows.slab()).bind(code.clone(), access, items.into());
        each::below(graph, code.uniform("first_row", first as u32), items);
    }
}
