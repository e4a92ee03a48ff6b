//! Shape recognition.

use std::mem::MaybeUninit;

use super::arguments::{answer, check_reserved, create, fill};
use super::desc::number;
use super::handle::handle;
use super::image::txf_image;
use super::measure::txf_rect;
use super::status::{Outcome, free, txf_status};
use crate::shapes::{ShapeKind, ShapeOptions, Template};

/// What a shape is.
pub type txf_shape_kind = u32;
pub const TXF_CIRCLE: txf_shape_kind = 0;
pub const TXF_TRIANGLE: txf_shape_kind = 1;
pub const TXF_RECTANGLE: txf_shape_kind = 2;
pub const TXF_OCTAGON: txf_shape_kind = 3;
/// The outline of a template.
pub const TXF_MATCH: txf_shape_kind = 4;

const KINDS: &[(txf_shape_kind, ShapeKind)] = &[
    (TXF_CIRCLE, ShapeKind::Circle),
    (TXF_TRIANGLE, ShapeKind::Triangle),
    (TXF_RECTANGLE, ShapeKind::Rectangle),
    (TXF_OCTAGON, ShapeKind::Octagon),
    (TXF_MATCH, ShapeKind::Match),
];

/// An outline to look for. It keeps nothing on the GPU.
pub struct txf_template(Template);

/// A shape in a picture.
#[repr(C)]
pub struct txf_shape {
    pub kind: txf_shape_kind,
    pub bounds: txf_rect,
    pub center: [f64; 2],
    /// From 0 to 1: about the share of its outline that the picture's edges confirm.
    pub score: f64,
    /// For a match, its size over the template's. Otherwise NaN.
    pub scale: f64,
    /// For a match, how far the template is turned clockwise, in degrees. Otherwise NaN.
    pub angle: f64,
    pub reserved: [u64; 4],
}

/// Choices for `txf_image_shapes`. A field left at zero has its default.
#[repr(C)]
pub struct txf_shape_options {
    /// The outline to look for, instead of circles, triangles, rectangles and octagons.
    pub like: *const txf_template,
    /// Leaves out shapes that are less than so many pixels both wide and high.
    pub min_size: u32,
    /// Leaves out shapes that score less, from 0 to 1.
    pub min_score: f64,
    pub reserved: [u64; 4],
}

impl txf_shape_options {
    /// # Safety
    /// `like` must be null or valid.
    unsafe fn read(&self) -> Outcome<ShapeOptions> {
        check_reserved(&self.reserved, "txf_shape_options")?;
        let mut options = ShapeOptions::default();
        // SAFETY: the caller's promise is the same.
        if let Some(template) = unsafe { self.like.as_ref() } {
            options = options.like(template.0.clone());
        }
        if self.min_size != 0 {
            options = options.min_size(self.min_size);
        }
        if self.min_score != 0.0 {
            options = options.min_score(self.min_score);
        }
        Ok(options)
    }
}

/// The outline in a silhouette or an edge picture.
#[unsafe(no_mangle)]
pub extern "C" fn txf_template_create(
    image: Option<&txf_image>,
    result: Option<&mut MaybeUninit<*mut txf_template>>,
) -> txf_status {
    create(result, || Ok(txf_template(Template::new(handle!(image))?)))
}

#[unsafe(no_mangle)]
pub extern "C" fn txf_template_free(outline: Option<Box<txf_template>>) {
    free(outline);
}

/// The shapes in a photo or an edge picture, best first. `options` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_image_shapes(
    image: Option<&txf_image>,
    options: Option<&txf_shape_options>,
    shapes: *mut txf_shape,
    capacity: usize,
    result: Option<&mut MaybeUninit<usize>>,
) -> txf_status {
    answer(result, || {
        // SAFETY: the caller vouches for the handle in the options.
        let options = options.map(|it| unsafe { it.read() }).transpose()?.unwrap_or_default();
        let found = handle!(image).shapes(&options)?.into_iter().map(|it| txf_shape {
            kind: number(KINDS, it.kind()),
            bounds: it.bounds().into(),
            center: it.center(),
            score: it.score(),
            scale: it.scale().unwrap_or(f64::NAN),
            angle: it.angle().unwrap_or(f64::NAN),
            reserved: [0; 4],
        });
        // SAFETY: the caller vouches for the capacity.
        unsafe { fill((shapes, capacity), "shapes", found) }
    })
}
