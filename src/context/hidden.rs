//! A context of our own on a window that is never shown, for desktops without EGL.
//!
//! The window does not come from `winit`, which gives a process one event loop: the host's.

use std::cell::Cell;
use std::num::NonZeroU32;

use glutin::config::{Api, ConfigTemplateBuilder};
use glutin::context::PossiblyCurrentContext;
use glutin::display::{Display, GetGlDisplay};
use glutin::prelude::*;
use glutin::surface::{Surface, SurfaceAttributesBuilder, WindowSurface};

use super::attributes::with_best_attributes;
use super::native;
use crate::error::{Result, error};
use crate::gl::{Gl, Owner, Platform};

struct Hidden {
    context: PossiblyCurrentContext,
    surface: Surface<WindowSurface>,
    /// What was current before ours.
    displaced: Cell<Option<native::Binding>>,
    /// Last, so that it outlives the context and the surface.
    _window: native::Window,
}

pub(super) fn open() -> Result<Gl> {
    let failure = |cause: &dyn std::fmt::Display| {
        error!(
            Context,
            "no OpenGL 4.3 context on a hidden window: {cause}; install your GPU's driver"
        )
    };
    let window = native::Window::new().map_err(|cause| failure(&cause))?;
    let (context, surface) =
        window.with_display(|display| create(display, &window)).map_err(|cause| failure(&cause))?;
    let display = context.display();
    let platform = Hidden { context, surface, displaced: Cell::default(), _window: window };
    // SAFETY: the loader is this context's display's.
    unsafe { Gl::new(Box::new(platform), &mut |name| display.get_proc_address(name)) }
}

fn create(
    display: Display,
    window: &native::Window,
) -> glutin::error::Result<(PossiblyCurrentContext, Surface<WindowSurface>)> {
    let handle = window.handle();
    let template = ConfigTemplateBuilder::new().with_api(Api::OPENGL).with_alpha_size(0);
    let template =
        template.with_depth_size(0).with_stencil_size(0).compatible_with_native_window(handle);
    let drawable = SurfaceAttributesBuilder::<WindowSurface>::new();
    let drawable = drawable.build(handle, NonZeroU32::MIN, NonZeroU32::MIN);
    // SAFETY: the handle is of a live window, which the caller keeps longer than these.
    unsafe {
        let config = display.find_configs(template.build())?.find(|config| window.suits(config));
        let config = config.ok_or(glutin::error::ErrorKind::BadConfig)?;
        let context = with_best_attributes(Some(handle), |it| display.create_context(&config, it))?;
        let surface = display.create_window_surface(&config, &drawable)?;
        Ok((context.treat_as_possibly_current(), surface))
    }
}

impl Platform for Hidden {
    fn enter(&self) -> Result<()> {
        if self.context.is_current() {
            return Ok(());
        }
        self.displaced.set(native::Binding::current());
        let made_current = self.context.make_current(&self.surface);
        made_current.map_err(|cause| error!(Context, "the context cannot be made current: {cause}"))
    }

    fn leave(&self) {
        if let Some(displaced) = self.displaced.take() {
            displaced.restore();
        }
    }

    fn owner(&self) -> Owner {
        Owner::Engine
    }
}

impl Drop for Hidden {
    fn drop(&mut self) {
        if self.context.is_current() {
            self.context.make_not_current_in_place().ok();
        }
    }
}
