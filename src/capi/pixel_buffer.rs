//! Frames in buffer objects.

use std::mem::MaybeUninit;

use super::arguments::{answer, create, given};
use super::desc::txf_desc;
use super::gpu::txf_gpu;
use super::image::txf_image;
use super::status::{free, guard, txf_status};
use crate::PixelBuffer;

/// A frame in a buffer object, the host's or ours. Its copies stay on the GPU and do not wait.
pub struct txf_pixel_buffer(PixelBuffer);

/// A buffer of zeros for one frame.
#[unsafe(no_mangle)]
pub extern "C" fn txf_pixel_buffer_create(
    gpu: Option<&txf_gpu>,
    desc: Option<&txf_desc>,
    result: Option<&mut MaybeUninit<*mut txf_pixel_buffer>>,
) -> txf_status {
    create(result, || Ok(txf_pixel_buffer(given!(gpu).0.pixel_buffer(given!(desc).frame()?)?)))
}

/// The frame that starts `offset` bytes into the host's buffer, which stays the host's to delete.
#[unsafe(no_mangle)]
pub extern "C" fn txf_pixel_buffer_wrap(
    gpu: Option<&txf_gpu>,
    name: u32,
    offset: u64,
    desc: Option<&txf_desc>,
    result: Option<&mut MaybeUninit<*mut txf_pixel_buffer>>,
) -> txf_status {
    create(result, || {
        Ok(txf_pixel_buffer(given!(gpu).0.wrap_pixel_buffer(
            name,
            offset,
            given!(desc).frame()?,
        )?))
    })
}

/// The name of its buffer object, for the host to use for as long as this lives.
#[unsafe(no_mangle)]
pub extern "C" fn txf_pixel_buffer_gl_buffer(
    buffer: Option<&txf_pixel_buffer>,
    result: Option<&mut MaybeUninit<u32>>,
) -> txf_status {
    answer(result, || Ok(given!(buffer).0.gl_buffer()))
}

/// Fills an image of the same size, converting to its channels, depth, alpha and origin.
#[unsafe(no_mangle)]
pub extern "C" fn txf_pixel_buffer_copy_to(
    buffer: Option<&txf_pixel_buffer>,
    image: Option<&txf_image>,
) -> txf_status {
    guard(|| Ok(given!(buffer).0.copy_to(&given!(image).0)?))
}

/// Fills the frame from an image of the same size, converting likewise.
#[unsafe(no_mangle)]
pub extern "C" fn txf_pixel_buffer_copy_from(
    buffer: Option<&txf_pixel_buffer>,
    image: Option<&txf_image>,
) -> txf_status {
    guard(|| Ok(given!(buffer).0.copy_from(&given!(image).0)?))
}

#[unsafe(no_mangle)]
pub extern "C" fn txf_pixel_buffer_free(buffer: Option<Box<txf_pixel_buffer>>) {
    free(buffer);
}
