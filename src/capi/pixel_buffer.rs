//! Frames in buffer objects, and in the textures of their planes.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use super::arguments::{answer, create, given, items, room};
use super::desc::txf_desc;
use super::gpu::txf_gpu;
use super::handle::{Local, free, handle};
use super::image::txf_image;
use super::status::{guard, txf_status};
use crate::{PixelBuffer, Pixels};

/// A frame in a buffer object, the host's or ours, or in a texture for each plane. Its copies stay on
/// the GPU and do not wait.
pub struct txf_pixel_buffer(pub(super) Local<PixelBuffer>);

/// A buffer of zeros for one frame.
#[unsafe(no_mangle)]
pub extern "C" fn txf_pixel_buffer_create(
    gpu: Option<&txf_gpu>,
    desc: Option<&txf_desc>,
    result: Option<&mut MaybeUninit<*mut txf_pixel_buffer>>,
) -> txf_status {
    create(result, || {
        Ok(txf_pixel_buffer(handle!(gpu).pixel_buffer(given!(desc).frame()?)?.into()))
    })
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
        Ok(txf_pixel_buffer(
            handle!(gpu).wrap_pixel_buffer(name, offset, given!(desc).frame()?)?.into(),
        ))
    })
}

/// The frame whose planes are the host's textures, as video decoders hand one over: for `TXF_NV12` a
/// `GL_R8` and a `GL_RG8` of half the size. Each use copies them to or from a buffer, on the GPU.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_pixel_buffer_wrap_planes(
    gpu: Option<&txf_gpu>,
    textures: *const u32,
    count: usize,
    desc: Option<&txf_desc>,
    result: Option<&mut MaybeUninit<*mut txf_pixel_buffer>>,
) -> txf_status {
    create(result, || {
        // SAFETY: the caller vouches for the array.
        let textures = unsafe { items(textures, count, "textures") }?;
        Ok(txf_pixel_buffer(handle!(gpu).wrap_planes(textures, given!(desc).frame()?)?.into()))
    })
}

/// The name of its buffer object, for the host to use for as long as this lives.
#[unsafe(no_mangle)]
pub extern "C" fn txf_pixel_buffer_gl_buffer(
    buffer: Option<&txf_pixel_buffer>,
    result: Option<&mut MaybeUninit<u32>>,
) -> txf_status {
    answer(result, || Ok(handle!(buffer).gl_buffer()))
}

/// Fills an image of the same size, converting to its channels, depth, alpha and origin.
#[unsafe(no_mangle)]
pub extern "C" fn txf_pixel_buffer_copy_to(
    buffer: Option<&txf_pixel_buffer>,
    image: Option<&txf_image>,
) -> txf_status {
    guard(|| Ok(handle!(buffer).copy_to(handle!(image))?))
}

/// Fills the frame from an image of the same size, converting likewise.
#[unsafe(no_mangle)]
pub extern "C" fn txf_pixel_buffer_copy_from(
    buffer: Option<&txf_pixel_buffer>,
    image: Option<&txf_image>,
) -> txf_status {
    guard(|| Ok(handle!(buffer).copy_from(handle!(image))?))
}

/// As `txf_image_upload`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_pixel_buffer_upload(
    buffer: Option<&txf_pixel_buffer>,
    desc: Option<&txf_desc>,
    bytes: *const c_void,
    length: usize,
) -> txf_status {
    guard(|| {
        // SAFETY: the caller vouches for the length.
        let bytes = unsafe { items(bytes.cast::<u8>(), length, "bytes") }?;
        Ok(handle!(buffer).upload(&Pixels::of_frame(bytes, given!(desc).frame()?)?)?)
    })
}

/// As `txf_image_download`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_pixel_buffer_download(
    buffer: Option<&txf_pixel_buffer>,
    desc: Option<&txf_desc>,
    bytes: *mut c_void,
    length: usize,
) -> txf_status {
    guard(|| {
        // SAFETY: the caller vouches for the length.
        let bytes = unsafe { room(bytes.cast::<u8>(), length, "bytes") }?;
        Ok(handle!(buffer).download_into(&mut Pixels::of_frame(bytes, given!(desc).frame()?)?)?)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_pixel_buffer_free(buffer: *mut txf_pixel_buffer) {
    free!(buffer);
}
