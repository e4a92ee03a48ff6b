//! Images: ours, the host's, and those of files and memory.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;

use super::arguments::{answer, create, given, items, room, text};
use super::desc::{alpha_of, origin_of, txf_alpha, txf_desc, txf_origin};
use super::gpu::txf_gpu;
use super::handle::{Local, free, handle};
use super::status::{guard, txf_status};
use crate::{Image, Pixels};

/// A texture, and what its pixels mean.
pub struct txf_image(pub(super) Local<Image>);

/// An image of zeros. For a YUV description it is RGB of that depth.
#[unsafe(no_mangle)]
pub extern "C" fn txf_image_create(
    gpu: Option<&txf_gpu>,
    desc: Option<&txf_desc>,
    result: Option<&mut MaybeUninit<*mut txf_image>>,
) -> txf_status {
    create(result, || Ok(txf_image(handle!(gpu).image(given!(desc).frame()?.image())?.into())))
}

/// Level 0 of the host's `GL_TEXTURE_2D`, which stays the host's to delete. Wrap it again once
/// its size or its format has changed. A depth texture is one band of float data, and a
/// `GL_TEXTURE_2D_MULTISAMPLE` is resolved whenever it is read. Neither can be written.
#[unsafe(no_mangle)]
pub extern "C" fn txf_image_wrap(
    gpu: Option<&txf_gpu>,
    texture: u32,
    origin: txf_origin,
    alpha: txf_alpha,
    result: Option<&mut MaybeUninit<*mut txf_image>>,
) -> txf_status {
    create(result, || {
        Ok(txf_image(
            handle!(gpu).wrap_texture(texture, origin_of(origin)?, alpha_of(alpha)?)?.into(),
        ))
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
    create(result, || Ok(txf_image(handle!(gpu).open(unsafe { text(path, "path") }?)?.into())))
}

/// Writes a file of the format that the extension names.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_image_save(
    image: Option<&txf_image>,
    path: *const c_char,
) -> txf_status {
    // SAFETY: the caller vouches for the string.
    guard(|| Ok(handle!(image).save(unsafe { text(path, "path") }?)?))
}

#[unsafe(no_mangle)]
pub extern "C" fn txf_image_desc(
    image: Option<&txf_image>,
    result: Option<&mut MaybeUninit<txf_desc>>,
) -> txf_status {
    answer(result, || Ok(handle!(image).desc().into()))
}

/// The name of its `GL_TEXTURE_2D`, for the host to use for as long as the image lives.
#[unsafe(no_mangle)]
pub extern "C" fn txf_image_gl_texture(
    image: Option<&txf_image>,
    result: Option<&mut MaybeUninit<u32>>,
) -> txf_status {
    answer(result, || Ok(handle!(image).gl_texture()))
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
        let frame = given!(desc).frame()?;
        // SAFETY: the caller vouches for the length.
        let bytes = unsafe { items(bytes.cast::<u8>(), length, "bytes") }?;
        Ok(handle!(image).upload(&Pixels::of_frame(bytes, frame)?)?)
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
        let frame = given!(desc).frame()?;
        // SAFETY: the caller vouches for the length.
        let bytes = unsafe { room(bytes.cast::<u8>(), length, "bytes") }?;
        Ok(handle!(image).download_into(&mut Pixels::of_frame(bytes, frame)?)?)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_image_free(image: *mut txf_image) {
    free!(image);
}
