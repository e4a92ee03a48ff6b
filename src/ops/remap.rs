//! Ops that move pixels along curves: by a map, or by a model of a lens.

use super::declare::{Emit, Emitter, OnData, OptionalImageName, OptionalNumbers, choice, op};
use super::sample::Mapping;
use crate::error::{Result, ensure};
use crate::ir::{Border, Code, ImageId, Reach, glsl};
use crate::pixels::Layout;

op! {
    /// Reads each pixel from the place that a map gives: bilinear, with colour weighted by alpha.
    ///
    /// It is `cv2.remap`, or `scipy.ndimage.map_coordinates` with `order=1` and the mode
    /// `grid-constant`. The result has the map's size. `flow` makes a relative map, and `expr` can
    /// make either kind. It cannot be tiled.
    Remap("remap", changes_size) {
        /// An input or an earlier result of two bands, x and y. Without one, nothing moves.
        map: OptionalImageName = None;
        /// Whether the map holds steps from each pixel, and not places.
        relative: bool = false;
        /// What lies beyond the edge.
        border: Border = Border::Zero;
        /// A colour to lie beyond the edge instead: grey, r,g,b or r,g,b,a.
        color: OptionalNumbers = None => colour();
    }
}

impl Emit for Remap {
    const DATA: OnData = OnData::Bands;

    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let Some(name) = &self.map else {
            graph.warn("it has no map, so nothing moves; write `remap map=NAME`");
            return Ok(input);
        };
        let map = graph.named(&name.0)?;
        let desc = graph.desc(map);
        // Two floats in a file or a texture are read as grey and alpha, unless as data.
        let is_in_colour = desc.layout() == Layout::GreyAlpha && desc.full_scale().is_none();
        let is_map = is_in_colour || desc.layout() == Layout::Bands(2);
        let wanted = "a map must be floats or data of two bands, x and y";
        ensure!(is_map, Pipeline, "{wanted}, but `{}` is {desc}", name.0);
        let code = Code::new(glsl!("ops/float_bits.glsl"))
            .then(glsl!("sample/map.glsl"))
            .flag("IS_GREY_AND_ALPHA", is_in_colour)
            .flag("RELATIVE", self.relative)
            .image_within("map", map, Reach::halo(0));
        let mapping = Mapping { code, size: desc.size(), reach: Reach::Anywhere, is_whole: false };
        mapping.sample(graph, input, self.border, self.color.as_deref())
    }
}

choice! {
    /// The lens that [`Undistort`] assumes.
    LensModel {
        /// OpenCV's usual model, with radial and tangential terms.
        Pinhole = "pinhole",
        /// That of `cv2.fisheye`.
        Fisheye = "fisheye",
    }
}

op! {
    /// Straightens what a lens has bent: bilinear, with colour weighted by alpha.
    ///
    /// It is `cv2.undistort`, or `cv2.fisheye.undistortImage` with the same camera for the result.
    /// Each place is worked out as it is needed, so there is no map in memory. It cannot be tiled.
    Undistort("undistort", keeps_size) {
        /// fx,fy,cx,cy in pixels. Unless given, the longer side twice and the image's centre.
        camera: OptionalNumbers = None => counting(4..=4).within(-1e7, 1e7);
        /// k1,k2,p1,p2,k3,k4,k5,k6, or for a fisheye k1,k2,k3,k4. Those left out are 0.
        distortion: Vec<f64> = vec![0.0] => counting(1..=8);
        /// The kind of lens.
        model: LensModel = LensModel::Pinhole;
        /// What lies beyond the edge.
        border: Border = Border::Zero;
        /// A colour to lie beyond the edge instead: grey, r,g,b or r,g,b,a.
        color: OptionalNumbers = None => colour();
    }
}

impl Emit for Undistort {
    const DATA: OnData = OnData::Bands;

    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let size = graph.desc(input).size();
        let [width, height] = [size.width, size.height].map(f64::from);
        let usual = [width.max(height), width.max(height), width / 2.0 - 0.5, height / 2.0 - 0.5];
        let (focal, centre) = self.camera.as_deref().unwrap_or(&usual).split_at(2);
        let has_focus = focal.iter().all(|length| length.abs() > 1e-6);
        ensure!(has_focus, Pipeline, "`camera` is fx,fy,cx,cy, and neither fx nor fy can be 0");

        let term = |index: usize| self.distortion.get(index).copied().unwrap_or(0.0);
        let is_fisheye = self.model == LensModel::Fisheye;
        let fits = !is_fisheye || (4..8).all(|index| term(index) == 0.0);
        ensure!(fits, Pipeline, "a fisheye's `distortion` has four numbers, k1,k2,k3,k4");
        let code = Code::new(glsl!("sample/lens.glsl"))
            .flag("FISHEYE", is_fisheye)
            .vector("focal", focal.to_vec())
            .vector("per_focal", focal.iter().map(|it| it.recip()))
            .vector("centre", centre.to_vec())
            .vector("radial", if is_fisheye { [0, 1, 2, 3] } else { [0, 1, 4, 8] }.map(term))
            .vector("divisor", [5, 6, 7].map(term))
            .vector("tangential", [2, 3].map(term));
        let mapping = Mapping { code, size, reach: Reach::Anywhere, is_whole: false };
        mapping.sample(graph, input, self.border, self.color.as_deref())
    }
}
