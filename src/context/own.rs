//! A context of our own, by whichever way works here.

use super::{egl, hidden};
use crate::error::{Error, Result, ensure};
use crate::gl::Gl;

/// The context of one of [`device_count`] devices, or else of the best that works.
pub(crate) fn headless(device: Option<usize>) -> Result<Gl> {
    match (egl::devices(), device) {
        (Ok(devices), Some(index)) => {
            let count = devices.len();
            ensure!(
                index < count,
                Argument,
                "there is no device {index}: EGL lists {count}, from 0"
            );
            egl::open(&devices[index])
        }
        (Ok(devices), None) => egl::open_best(devices).or_else(hidden_instead),
        (Err(without_egl), None | Some(0)) => hidden_instead(without_egl),
        (Err(without_egl), Some(index)) => {
            Err(without_egl.within(format_args!("only EGL can pick device {index}")))
        }
    }
}

/// The devices are EGL's. Without EGL, the hidden window is the only one.
pub(crate) fn device_count() -> Result<usize> {
    match egl::devices() {
        Ok(devices) => Ok(devices.len()),
        Err(without_egl) => hidden_instead(without_egl).map(|_| 1),
    }
}

fn hidden_instead(without_egl: Error) -> Result<Gl> {
    hidden::open().map_err(|without_window| {
        log::debug!("{without_egl}; {without_window}");
        if cfg!(windows) { without_window } else { without_egl }
    })
}
