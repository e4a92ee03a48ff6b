//! Colour by a lookup table.

mod cube;

use super::declare::{Emit, Emitter, File, Param, TextFile, op};
use crate::error::Result;
use crate::ir::{Code, ImageId, glsl};
use crate::pixels::Alpha;

op! {
    /// Looks colour up in a `.cube` file. Alpha is kept.
    ///
    /// A 1D table is interpolated linearly, and a 3D one tetrahedrally. A file with both, as
    /// DaVinci Resolve writes them, applies the 1D one first. Colour is clamped to each domain.
    /// A table for video levels gets 0 as 64 of 1023 and 1 as 940, and is converted back.
    Lut("lut", keeps_size) {
        /// The file.
        path: File = File::default();
    }
}

impl Emit for Lut {
    /// It declares none, but a fault in it is found here, before any work.
    fn file_params(file: &TextFile) -> Result<Vec<Param>> {
        file.parsed(cube::parse).map(|_| Vec::new())
    }

    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let mut codes = Vec::new();
        for table in graph.file()?.parsed(cube::parse)? {
            let [start, end] = table.domain;
            let cells_per_unit = |at: usize| f64::from(table.side - 1) / (end[at] - start[at]);
            let code = Code::new(glsl!("ops/lut.glsl"))
                .flag("CUBE", table.dimensions == 3)
                .uniform("side", table.side)
                .vector("domain_start", start)
                .vector("cells_per_unit", [0, 1, 2].map(cells_per_unit));
            codes.push(code.lookup("Table", graph, &table.entries)?);
        }
        Ok(graph.under_alpha(Alpha::Straight, input, |graph, image| {
            let desc = graph.desc(image).with_grey(false);
            codes.into_iter().fold(image, |image, code| graph.point_as(image, desc, code))
        }))
    }
}
