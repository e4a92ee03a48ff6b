//! Images: ours, the host's, and those of files and memory.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;
use std::slice;

use super::arguments::{answer, create, given, items, non_null, text};
use super::desc::{alpha_of, origin_of, txf_alpha, txf_desc, txf_origin};
use super::gpu::txf_gpu;
use super::status::{free, guard, txf_status};
use crate::{Image, Pixels};

/// A texture, and what its pixels mean.
pub struct txf_image(pub(super) Image);

/// An image of zeros. For a YUV description it is RGB of that depth.
#[unsafe(no_mangle)]
pub extern "C" fn txf_image_create(
    gpu: Option<&txf_gpu>,
    desc: Option<&txf_desc>,
    result: Option<&mut MaybeUninit<*mut txf_image>>,
) -> txf_status {
    create(result, || Ok(txf_image(given!(gpu).0.image(given!(desc).frame()?.image())?)))
}

/// Level 0 of the host's `GL_TEXTURE_2D`, which stays the host's to delete. Wrap it again once
/// its size or its format has changed.
#[unsafe(no_mangle)]
pub extern "C" fn txf_image_wrap(
    gpu: Option<&txf_gpu>,
    texture: u32,
    origin: txf_origin,
    alpha: txf_alpha,
    result: Option<&mut MaybeUninit<*mut txf_image>>,
) -> txf_status {
    create(result, || {
        Ok(txf_image(given!(gpu).0.wrap_texture(texture, origin_of(origin)?, alpha_of(alpha)?)?))
    })
}

/// Reads an image file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_image_open(
    gpu: Option<&txf_gpu>,
    path: *const c_char,
    result: Option<&mut MaybeUninit<*mut txf_image>>,
) -> txf_status {
    // SAFETY: the caller vouches for the string.
    create(result, || Ok(txf_image(given!(gpu).0.open(unsafe { text(path, "path") }?)?)))
}

/// Writes a file of the format that the extension names.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_image_save(
    image: Option<&txf_image>,
    path: *const c_char,
) -> txf_status {
    // SAFETY: the caller vouches for the string.
    guard(|| Ok(given!(image).0.save(unsafe { text(path, "path") }?)?))
}

#[unsafe(no_mangle)]
pub extern "C" fn txf_image_desc(
    image: Option<&txf_image>,
    result: Option<&mut MaybeUninit<txf_desc>>,
) -> txf_status {
    answer(result, || Ok(given!(image).0.desc().into()))
}

/// The name of its `GL_TEXTURE_2D`, for the host to use for as long as the image lives.
#[unsafe(no_mangle)]
pub extern "C" fn txf_image_gl_texture(
    image: Option<&txf_image>,
    result: Option<&mut MaybeUninit<u32>>,
) -> txf_status {
    answer(result, || Ok(given!(image).0.gl_texture()))
}

/// Replaces the pixels with those in `length` bytes, which `desc` describes and which are as
/// wide and as high.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_image_upload(
    image: Option<&txf_image>,
    desc: Option<&txf_desc>,
    bytes: *const c_void,
    length: usize,
) -> txf_status {
    guard(|| {
        let (desc, stride) = given!(desc).rows()?;
        // SAFETY: the caller vouches for the length.
        let bytes = unsafe { items(bytes.cast::<u8>(), length, "bytes") }?;
        Ok(given!(image).0.upload(&Pixels::with_stride(bytes, desc, stride)?)?)
    })
}

/// Fills `length` bytes as `desc` describes, and leaves their padding alone. It waits for the GPU.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_image_download(
    image: Option<&txf_image>,
    desc: Option<&txf_desc>,
    bytes: *mut c_void,
    length: usize,
) -> txf_status {
    guard(|| {
        let (desc, stride) = given!(desc).rows()?;
        non_null(bytes, "bytes")?;
        // SAFETY: the caller vouches for the length, and nothing reads the bytes.
        let bytes = unsafe { slice::from_raw_parts_mut(bytes.cast::<u8>(), length) };
        Ok(given!(image).0.download_into(&mut Pixels::with_stride(bytes, desc, stride)?)?)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn txf_image_free(image: Option<Box<txf_image>>) {
    free(image);
}
