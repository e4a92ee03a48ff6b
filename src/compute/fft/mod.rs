//! The Fourier transform, at any size, as NumPy scales it.
//!
//! Only the forward transform exists. The inverse is the same between conjugates.

mod axis;
mod data;
mod passes;
pub(crate) mod picture;
mod real;
mod roots;

use axis::Axis;
pub(crate) use data::Data;
use data::Lines;

use crate::error::Result;
use crate::ir::Graph;
use crate::pixels::Size;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    Forward,
    Inverse,
}

/// Signals one after another, each in rows. A 1-D signal has one row.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Signals {
    pub size: Size,
    pub count: u32,
    pub is_real: bool,
}

impl Signals {
    /// A real row's spectrum is symmetric, so only its first half is kept.
    pub fn spectrum_size(self) -> Size {
        let width = if self.is_real { self.size.width / 2 + 1 } else { self.size.width };
        Size { width, ..self.size }
    }

    fn rows(self) -> Lines {
        Lines { outer: self.count * self.size.height, length: self.size.width, inner: 1 }
    }

    /// Those of the spectrum.
    fn columns(self) -> Lines {
        Lines { outer: self.count, length: self.size.height, inner: self.spectrum_size().width }
    }
}

/// Records the transform from `source` to `target`, which must not overlap.
pub(crate) fn transform(
    graph: &mut Graph,
    signals: Signals,
    way: Way,
    source: Data,
    target: Data,
) -> Result<()> {
    let along_rows = if signals.is_real { real::transform } else { along };
    let (rows, columns) = (signals.rows(), signals.columns());
    if columns.length == 1 {
        return along_rows(graph, rows, way, source, target);
    }
    let between = Data::temporary(graph, columns);
    if way == Way::Forward {
        along_rows(graph, rows, way, source, between)?;
        along(graph, columns, way, between, target)
    } else {
        along(graph, columns, way, source, between)?;
        along_rows(graph, rows, way, between, target)
    }
}

fn along(graph: &mut Graph, lines: Lines, way: Way, source: Data, target: Data) -> Result<()> {
    let axis = Axis::new(graph, lines.length)?;
    axis.in_pieces(graph, lines, source, target, |graph, lines, source, target| {
        axis.transform(graph, lines, way, source, target);
    });
    Ok(())
}
