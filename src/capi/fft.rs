//! The Fourier transform of buffers.

use std::cell::RefCell;
use std::mem::MaybeUninit;

use super::arguments::create;
use super::buffer::{TXF_ITEM_F32, TXF_ITEM_VEC2, txf_buffer, txf_item, typed};
use super::gpu::txf_gpu;
use super::handle::{Local, exclusive, free, handle};
use super::status::{Failure, guard, txf_status};
use crate::{Fft, Size};

/// The Fourier transform of signals of one shape, as NumPy's `fft2` or `rfft2` gives it.
pub struct txf_fft(Local<RefCell<Transform>>);

enum Transform {
    Real(Fft<f32>),
    Complex(Fft<[f32; 2]>),
}

/// Plans for `count` signals of `TXF_ITEM_F32` or of complex `TXF_ITEM_VEC2`, one after another and
/// each in rows. A spectrum is complex, and a row of `width` real numbers gives `width / 2 + 1`.
#[unsafe(no_mangle)]
pub extern "C" fn txf_fft_create(
    gpu: Option<&txf_gpu>,
    item: txf_item,
    width: u32,
    height: u32,
    count: u32,
    result: Option<&mut MaybeUninit<*mut txf_fft>>,
) -> txf_status {
    create(result, || {
        let (gpu, size) = (handle!(gpu), Size::new(width, height));
        let transform = match item {
            TXF_ITEM_F32 => Transform::Real(gpu.fft2(size, count)?),
            TXF_ITEM_VEC2 => Transform::Complex(gpu.fft2(size, count)?),
            _ => return Err(Failure::argument("a signal is of TXF_ITEM_F32 or TXF_ITEM_VEC2")),
        };
        Ok(txf_fft(RefCell::new(transform).into()))
    })
}

/// Fills `spectrum`, unscaled. It does not wait.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_fft_forward(
    fft: *mut txf_fft,
    signal: Option<&txf_buffer>,
    spectrum: Option<&txf_buffer>,
) -> txf_status {
    guard(|| {
        let (signal, spectrum) = (handle!(signal), typed!(handle!(spectrum), [Vec2], |it| it));
        Ok(match &mut *exclusive!(fft) {
            Transform::Real(fft) => fft.forward(typed!(signal, [F32], |it| it), spectrum),
            Transform::Complex(fft) => fft.forward(typed!(signal, [Vec2], |it| it), spectrum),
        }?)
    })
}

/// Undoes `txf_fft_forward`, and so divides by the size of a signal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_fft_inverse(
    fft: *mut txf_fft,
    spectrum: Option<&txf_buffer>,
    signal: Option<&txf_buffer>,
) -> txf_status {
    guard(|| {
        let (spectrum, signal) = (typed!(handle!(spectrum), [Vec2], |it| it), handle!(signal));
        Ok(match &mut *exclusive!(fft) {
            Transform::Real(fft) => fft.inverse(spectrum, typed!(signal, [F32], |it| it)),
            Transform::Complex(fft) => fft.inverse(spectrum, typed!(signal, [Vec2], |it| it)),
        }?)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_fft_free(fft: *mut txf_fft) {
    free!(fft);
}
