//! A context of our own, by whichever way works here.

use glutin::context::{ContextApi, ContextAttributesBuilder, GlProfile, Version};

use super::{egl, hidden};
use crate::error::Result;
use crate::gl::Gl;

/// Through EGL, or else on a hidden window. Only EGL can pick a device.
pub(crate) fn headless(device: Option<usize>) -> Result<Gl> {
    match egl::headless(device) {
        Err(without_egl) if device.is_none() => hidden::open().map_err(|without_window| {
            log::debug!("{without_egl}; {without_window}");
            if cfg!(windows) { without_window } else { without_egl }
        }),
        outcome => outcome,
    }
}

pub(super) fn attributes() -> ContextAttributesBuilder {
    ContextAttributesBuilder::new()
        .with_context_api(ContextApi::OpenGl(Some(Version::new(4, 3))))
        .with_profile(GlProfile::Core)
}
