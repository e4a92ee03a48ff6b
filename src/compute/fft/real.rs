//! Between rows of real numbers and the first halves of their spectra.

use super::Way;
use super::axis::Axis;
use super::data::{Change, Data, Lines, block_items, can_bind, copy, ends, runs};
use super::roots::Roots;
use crate::compute::each;
use crate::error::{Result, ensure};
use crate::ir::{Graph, glsl};

/// Rows of an even length are transformed as half as many complex numbers, and others as they are.
pub(super) fn transform(
    graph: &mut Graph,
    rows: Lines,
    way: Way,
    source: Data,
    target: Data,
) -> Result<()> {
    let (length, kept, most) = (rows.length, rows.length / 2 + 1, block_items(graph));
    ensure!(
        can_bind(graph, kept.into()),
        Limit,
        "a line of {length} real numbers is too long to transform here: this device takes {most}"
    );
    let paired = length.is_multiple_of(2).then(|| Roots::new(graph, length));
    let worked = if paired.is_some() { length / 2 } else { length };
    let axis = Axis::new(graph, worked)?;
    let (signal, spectrum) = if way == Way::Forward { (source, target) } else { (target, source) };
    let signal = if paired.is_some() { signal } else { signal.real() };

    for (first, outer) in runs(graph, rows.outer, axis.padded.max(kept).into()) {
        let lines = Lines { outer, length: worked, inner: 1 };
        let signal = signal.skip(first * u64::from(worked));
        let half = (spectrum.skip(first * u64::from(kept)), lines.with_length(kept));
        let whole = Data::temporary(graph, lines);
        match (way, paired) {
            (Way::Forward, Some(roots)) => {
                axis.transform(graph, lines, way, signal, whole);
                untangle(graph, roots, (whole, lines), half);
            }
            (Way::Inverse, Some(roots)) => {
                untangle(graph, roots, (half.0.conjugate(), half.1), (whole.conjugate(), lines));
                axis.transform(graph, lines, way, whole, signal);
            }
            (Way::Forward, None) => {
                axis.transform(graph, lines, way, signal, whole);
                copy(graph, (whole, lines), half, Change::Resize);
            }
            (Way::Inverse, None) => {
                copy(graph, half, (whole, lines), Change::Mirror);
                axis.transform(graph, lines, way, whole, signal);
            }
        }
    }
    Ok(())
}

fn untangle(graph: &mut Graph, roots: Roots, from: (Data, Lines), to: (Data, Lines)) {
    let code = (roots.bind(ends((from.0, from.1.items()), (to.0, to.1.items()))))
        .then(glsl!("fft/untangle.glsl"))
        .uniform("source_length", from.1.length)
        .uniform("target_length", to.1.length);
    each::below(graph, code, to.1.items() as u32);
}
