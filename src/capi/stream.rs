//! Frames up and down without a stall.

use std::cell::RefCell;
use std::ffi::c_void;
use std::mem::MaybeUninit;

use super::arguments::{answer, create, given};
use super::desc::txf_desc;
use super::gpu::txf_gpu;
use super::handle::{Local, exclusive, free, handle};
use super::image::txf_image;
use super::status::{guard, txf_status};
use crate::{Downloader, Uploader};

/// Sends frames up while the GPU works on earlier ones.
pub struct txf_uploader(pub(super) Local<RefCell<Uploader>>);

/// Brings frames down while the GPU works on later ones. They arrive in order.
pub struct txf_downloader(pub(super) Local<RefCell<Downloader>>);

/// An uploader with room for `slots` frames on their way. Three are enough for most.
#[unsafe(no_mangle)]
pub extern "C" fn txf_uploader_create(
    gpu: Option<&txf_gpu>,
    desc: Option<&txf_desc>,
    slots: usize,
    result: Option<&mut MaybeUninit<*mut txf_uploader>>,
) -> txf_status {
    create(result, || {
        Ok(txf_uploader(RefCell::new(handle!(gpu).uploader(given!(desc).frame()?, slots)?).into()))
    })
}

/// Whether `txf_uploader_next_frame` would return at once.
#[unsafe(no_mangle)]
pub extern "C" fn txf_uploader_is_ready(
    uploader: Option<&txf_uploader>,
    result: Option<&mut MaybeUninit<bool>>,
) -> txf_status {
    answer(result, || Ok(handle!(uploader).borrow().is_ready()?))
}

/// The memory to write the whole of the next frame to, until it is submitted. This waits only
/// if every slot is still on its way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_uploader_next_frame(
    uploader: *mut txf_uploader,
    bytes: Option<&mut MaybeUninit<*mut c_void>>,
    length: Option<&mut MaybeUninit<usize>>,
) -> txf_status {
    guard(|| {
        let (bytes, length) = (given!(bytes), given!(length));
        let mut ring = exclusive!(uploader);
        let memory = ring.next_frame()?;
        length.write(memory.len());
        bytes.write(memory.as_mut_ptr().cast());
        Ok(())
    })
}

/// Sends that frame to an image of the same size, and does not wait.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_uploader_submit(
    uploader: *mut txf_uploader,
    image: Option<&txf_image>,
) -> txf_status {
    guard(|| Ok(exclusive!(uploader).submit(handle!(image))?))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_uploader_free(uploader: *mut txf_uploader) {
    free!(uploader);
}

/// A downloader with room for `slots` frames on their way.
#[unsafe(no_mangle)]
pub extern "C" fn txf_downloader_create(
    gpu: Option<&txf_gpu>,
    desc: Option<&txf_desc>,
    slots: usize,
    result: Option<&mut MaybeUninit<*mut txf_downloader>>,
) -> txf_status {
    create(result, || {
        Ok(txf_downloader(
            RefCell::new(handle!(gpu).downloader(given!(desc).frame()?, slots)?).into(),
        ))
    })
}

/// Starts to bring down what the image holds now, and does not wait. If every slot holds a
/// frame, it gives `TXF_ERROR_LIMIT`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_downloader_submit(
    downloader: *mut txf_downloader,
    image: Option<&txf_image>,
) -> txf_status {
    guard(|| Ok(exclusive!(downloader).submit(handle!(image))?))
}

/// Whether `txf_downloader_next_frame` would give a frame at once.
#[unsafe(no_mangle)]
pub extern "C" fn txf_downloader_is_ready(
    downloader: Option<&txf_downloader>,
    result: Option<&mut MaybeUninit<bool>>,
) -> txf_status {
    answer(result, || Ok(handle!(downloader).borrow().is_ready()?))
}

/// Takes the oldest frame, and waits for it if need be. The memory lasts until the next
/// frame is submitted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_downloader_next_frame(
    downloader: *mut txf_downloader,
    bytes: Option<&mut MaybeUninit<*const c_void>>,
    length: Option<&mut MaybeUninit<usize>>,
) -> txf_status {
    guard(|| {
        let (bytes, length) = (given!(bytes), given!(length));
        let mut ring = exclusive!(downloader);
        let memory = ring.next_frame()?.into_bytes();
        length.write(memory.len());
        bytes.write(memory.as_ptr().cast());
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_downloader_free(downloader: *mut txf_downloader) {
    free!(downloader);
}
