//! A context of our own through EGL, with no surface and no display.

use std::cell::{Cell, RefCell};
use std::ffi::c_void;
use std::ptr;

use glutin::api::egl::context::PossiblyCurrentContext;
use glutin::api::egl::device::Device;
use glutin::api::egl::display::Display;
use glutin::config::{Api, ConfigSurfaceTypes, ConfigTemplateBuilder};
use glutin::context::{AsRawContext, RawContext};
use glutin::prelude::*;

use super::own::attributes;
use crate::error::{Error, Result, error};
use crate::gl::{Gl, Owner, Platform};

const INSTALL: &str = "install your GPU's driver, or Mesa for software rendering \
    (Debian: apt install libegl1 libegl-mesa0 libgl1-mesa-dri)";
const EGL_DRAW: i32 = 0x3059;
const EGL_READ: i32 = 0x305A;

thread_local! {
    /// Our contexts on this thread. One of them that is current need not be made so again.
    static OURS: RefCell<Vec<*const c_void>> = RefCell::default();
}

struct Headless {
    context: PossiblyCurrentContext,
    display: Display,
    /// A host's display, draw surface, read surface and context, while ours displaces it.
    displaced: Cell<Option<[*const c_void; 4]>>,
}

/// The context of the device at `index`, or else of the first that works, hardware first.
pub(super) fn headless(index: Option<usize>) -> Result<Gl> {
    let mut devices = devices()?;
    if let Some(index) = index {
        let count = devices.len();
        let missing = || error!(Argument, "there is no device {index}: EGL lists {count}, from 0");
        return open(devices.get(index).ok_or_else(missing)?);
    }
    devices.sort_by_key(|device| device.extensions().contains("EGL_MESA_device_software"));
    let mut first_failure = None;
    for device in &devices {
        match open(device) {
            Ok(gl) => return Ok(gl),
            Err(failure) => first_failure.get_or_insert(failure),
        };
    }
    Err(first_failure.unwrap_or_else(|| no_context("EGL lists no device")))
}

pub(crate) fn device_count() -> Result<usize> {
    Ok(devices()?.len())
}

fn devices() -> Result<Vec<Device>> {
    let devices = Device::query_devices().map_err(|_| no_context("found no EGL driver"))?;
    Ok(devices.collect())
}

fn no_context(cause: impl std::fmt::Display) -> Error {
    error!(Context, "no OpenGL 4.3 context: {cause}; {INSTALL}")
}

fn open(device: &Device) -> Result<Gl> {
    let template = ConfigTemplateBuilder::new()
        .with_api(Api::OPENGL)
        .with_surface_type(ConfigSurfaceTypes::empty())
        .build();
    let attributes = attributes().build(None);
    // SAFETY: no native display or window is involved, and the loader is this display's.
    unsafe {
        let display = Display::with_device(device, None).map_err(no_context)?;
        let config = display.find_configs(template).map_err(no_context)?.next();
        let config = config.ok_or_else(|| no_context("the device has no desktop OpenGL"))?;
        let context = display
            .create_context(&config, &attributes)
            .map_err(|_| no_context("the driver offers only an older version"))?
            .treat_as_possibly_current();
        let platform = Headless { context, display: display.clone(), displaced: Cell::default() };
        OURS.with_borrow_mut(|ours| ours.push(platform.raw()));
        Gl::new(Box::new(platform), &mut |name| display.get_proc_address(name))
    }
}

impl Headless {
    fn raw(&self) -> *const c_void {
        #[allow(unreachable_patterns, reason = "other variants come with glutin's features")]
        match self.context.raw_context() {
            RawContext::Egl(context) => context,
            _ => ptr::null(),
        }
    }
}

impl Platform for Headless {
    fn enter(&self) -> Result<()> {
        let egl = self.display.egl();
        // SAFETY: these calls only read this thread's EGL state.
        unsafe {
            let current = egl.GetCurrentContext();
            if current == self.raw() {
                return Ok(());
            }
            let is_ours = OURS.try_with(|ours| ours.borrow().contains(&current)).unwrap_or(true);
            if !current.is_null() && !is_ours {
                let (draw, read) =
                    (egl.GetCurrentSurface(EGL_DRAW), egl.GetCurrentSurface(EGL_READ));
                self.displaced.set(Some([egl.GetCurrentDisplay(), draw, read, current]));
            }
        }
        let made_current = self.context.make_current_surfaceless();
        made_current.map_err(|cause| error!(Context, "the context cannot be made current: {cause}"))
    }

    fn leave(&self) {
        if let Some([display, draw, read, context]) = self.displaced.take() {
            // SAFETY: these four were current together when `enter` ran, on this thread.
            unsafe { self.display.egl().MakeCurrent(display, draw, read, context) };
        }
    }

    fn owner(&self) -> Owner {
        Owner::Engine
    }
}

impl Drop for Headless {
    fn drop(&mut self) {
        // EGL frees a context only once it is no longer current.
        if self.context.is_current() {
            self.context.make_not_current_in_place().ok();
        }
        OURS.try_with(|ours| ours.borrow_mut().retain(|&context| context != self.raw())).ok();
    }
}
