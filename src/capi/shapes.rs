//! Shape recognition.

use std::mem::MaybeUninit;

use super::arguments::{answer, create, fill, given};
use super::desc::number;
use super::image::txf_image;
use super::measure::txf_rect;
use super::status::{free, txf_status};
use crate::shapes::{Kind, Search, Template};

/// What a shape is.
pub type txf_shape_kind = u32;
pub const TXF_CIRCLE: txf_shape_kind = 0;
pub const TXF_TRIANGLE: txf_shape_kind = 1;
pub const TXF_RECTANGLE: txf_shape_kind = 2;
pub const TXF_OCTAGON: txf_shape_kind = 3;
/// The outline of a template.
pub const TXF_MATCH: txf_shape_kind = 4;

const KINDS: &[(txf_shape_kind, Kind)] = &[
    (TXF_CIRCLE, Kind::Circle),
    (TXF_TRIANGLE, Kind::Triangle),
    (TXF_RECTANGLE, Kind::Rectangle),
    (TXF_OCTAGON, Kind::Octagon),
    (TXF_MATCH, Kind::Match),
];

/// An outline to look for. It keeps nothing on the GPU.
pub struct txf_template(Template);

/// A shape in a picture.
#[repr(C)]
pub struct txf_shape {
    pub kind: txf_shape_kind,
    pub bounds: txf_rect,
    pub center: [f32; 2],
    /// From 0 to 1: about the share of its outline that the picture's edges confirm.
    pub score: f32,
    /// For a match, its size over the template's. Otherwise NaN.
    pub scale: f32,
    /// For a match, how far the template is turned clockwise, in degrees. Otherwise NaN.
    pub angle: f32,
}

/// The outline in a silhouette or an edge picture.
#[unsafe(no_mangle)]
pub extern "C" fn txf_template_create(
    image: Option<&txf_image>,
    result: Option<&mut MaybeUninit<*mut txf_template>>,
) -> txf_status {
    create(result, || Ok(txf_template(Template::new(&given!(image).0)?)))
}

#[unsafe(no_mangle)]
pub extern "C" fn txf_template_free(outline: Option<Box<txf_template>>) {
    free(outline);
}

/// The matches of `like`, best first, or if that is null, the circles, triangles, rectangles and
/// octagons. A `min_size` in pixels or a `min_score` of 0 asks for the default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_image_shapes(
    image: Option<&txf_image>,
    like: Option<&txf_template>,
    min_size: u32,
    min_score: f32,
    shapes: *mut txf_shape,
    capacity: usize,
    result: Option<&mut MaybeUninit<usize>>,
) -> txf_status {
    answer(result, || {
        let search = like.map_or_else(Search::default, |it| Search::default().like(it.0.clone()));
        let search = if min_size == 0 { search } else { search.min_size(min_size) };
        let search = if min_score == 0.0 { search } else { search.min_score(min_score) };
        let found = given!(image).0.shapes(&search)?.into_iter().map(|it| txf_shape {
            kind: number(KINDS, it.kind()),
            bounds: it.bounds().into(),
            center: it.center(),
            score: it.score(),
            scale: it.scale().unwrap_or(f32::NAN),
            angle: it.angle().unwrap_or(f32::NAN),
        });
        // SAFETY: the caller vouches for the capacity.
        unsafe { fill((shapes, capacity), "shapes", found) }
    })
}
