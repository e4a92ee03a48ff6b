//! Frames up and down without a stall.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use super::arguments::{answer, create, given};
use super::desc::txf_desc;
use super::gpu::txf_gpu;
use super::image::txf_image;
use super::status::{free, guard, txf_status};
use crate::{Downloader, Uploader};

/// Sends frames up while the GPU works on earlier ones.
pub struct txf_uploader(pub(super) Uploader);

/// Brings frames down while the GPU works on later ones. They arrive in order.
pub struct txf_downloader(pub(super) Downloader);

/// An uploader with room for `slots` frames on their way. Three are enough for most.
#[unsafe(no_mangle)]
pub extern "C" fn txf_uploader_create(
    gpu: Option<&txf_gpu>,
    desc: Option<&txf_desc>,
    slots: usize,
    result: Option<&mut MaybeUninit<*mut txf_uploader>>,
) -> txf_status {
    create(result, || Ok(txf_uploader(given!(gpu).0.uploader(given!(desc).frame()?, slots)?)))
}

/// Whether `txf_uploader_next_frame` would return at once.
#[unsafe(no_mangle)]
pub extern "C" fn txf_uploader_is_ready(
    uploader: Option<&txf_uploader>,
    result: Option<&mut MaybeUninit<bool>>,
) -> txf_status {
    answer(result, || Ok(given!(uploader).0.is_ready()?))
}

/// The memory to write the whole of the next frame to, until it is submitted. This waits only
/// if every slot is still on its way.
#[unsafe(no_mangle)]
pub extern "C" fn txf_uploader_next_frame(
    uploader: Option<&mut txf_uploader>,
    bytes: Option<&mut MaybeUninit<*mut c_void>>,
    length: Option<&mut MaybeUninit<usize>>,
) -> txf_status {
    guard(|| {
        let (bytes, length) = (given!(bytes), given!(length));
        let memory = given!(uploader).0.next_frame()?;
        length.write(memory.len());
        bytes.write(memory.as_mut_ptr().cast());
        Ok(())
    })
}

/// Sends that frame to an image of the same size, and does not wait.
#[unsafe(no_mangle)]
pub extern "C" fn txf_uploader_submit(
    uploader: Option<&mut txf_uploader>,
    image: Option<&txf_image>,
) -> txf_status {
    guard(|| Ok(given!(uploader).0.submit(&given!(image).0)?))
}

#[unsafe(no_mangle)]
pub extern "C" fn txf_uploader_free(uploader: Option<Box<txf_uploader>>) {
    free(uploader);
}

/// A downloader with room for `slots` frames on their way.
#[unsafe(no_mangle)]
pub extern "C" fn txf_downloader_create(
    gpu: Option<&txf_gpu>,
    desc: Option<&txf_desc>,
    slots: usize,
    result: Option<&mut MaybeUninit<*mut txf_downloader>>,
) -> txf_status {
    create(result, || Ok(txf_downloader(given!(gpu).0.downloader(given!(desc).frame()?, slots)?)))
}

/// Starts to bring down what the image holds now, and does not wait. If every slot holds a
/// frame, it gives `TXF_ERROR_LIMIT`.
#[unsafe(no_mangle)]
pub extern "C" fn txf_downloader_submit(
    downloader: Option<&mut txf_downloader>,
    image: Option<&txf_image>,
) -> txf_status {
    guard(|| Ok(given!(downloader).0.submit(&given!(image).0)?))
}

/// Whether `txf_downloader_next_frame` would give a frame at once.
#[unsafe(no_mangle)]
pub extern "C" fn txf_downloader_is_ready(
    downloader: Option<&txf_downloader>,
    result: Option<&mut MaybeUninit<bool>>,
) -> txf_status {
    answer(result, || Ok(given!(downloader).0.is_ready()?))
}

/// Takes the oldest frame, and waits for it if need be. The memory lasts until the next
/// frame is submitted.
#[unsafe(no_mangle)]
pub extern "C" fn txf_downloader_next_frame(
    downloader: Option<&mut txf_downloader>,
    bytes: Option<&mut MaybeUninit<*const c_void>>,
    length: Option<&mut MaybeUninit<usize>>,
) -> txf_status {
    guard(|| {
        let (bytes, length) = (given!(bytes), given!(length));
        let memory = given!(downloader).0.next_frame()?.into_bytes();
        length.write(memory.len());
        bytes.write(memory.as_ptr().cast());
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn txf_downloader_free(downloader: Option<Box<txf_downloader>>) {
    free(downloader);
}
