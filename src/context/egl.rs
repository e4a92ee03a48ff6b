//! A context of our own through EGL, with no surface and no display.

use std::cell::{Cell, RefCell};
use std::ffi::{CStr, c_char, c_void};
use std::mem::transmute;
use std::{env, ptr};

use glutin::api::egl::context::PossiblyCurrentContext;
use glutin::api::egl::device::Device;
use glutin::api::egl::display::Display;
use glutin::config::{Api, ConfigSurfaceTypes, ConfigTemplateBuilder};
use glutin::context::{AsRawContext, RawContext};
use glutin::prelude::*;

use super::attributes::with_best_attributes;
use super::native;
use crate::error::{Error, Result, error};
use crate::gl::{Gl, Owner, Platform};

const INSTALL: &str = "install your GPU's driver, or Mesa for software rendering \
    (Debian: apt install libegl1 libegl-mesa0 libgl1-mesa-dri)";
const EGL_DRAW: i32 = 0x3059;
const EGL_READ: i32 = 0x305A;
const EGL_PLATFORM_DEVICE: u32 = 0x313F;

thread_local! {
    /// Our contexts on this thread. One of them that is current need not be made so again.
    static OURS: RefCell<Vec<*const c_void>> = RefCell::default();
}

struct Headless {
    context: PossiblyCurrentContext,
    display: Display,
    displaced: Cell<Option<Displaced>>,
    /// A program that can reach an X server may call `glXMakeCurrent` next, which ends the process
    /// while an EGL context is current. Elsewhere ours stays current, which saves time.
    may_meet_glx: Cell<bool>,
}

/// The host's context, while ours takes its place.
enum Displaced {
    /// Its display, draw surface, read surface and context.
    Egl([*const c_void; 4]),
    Native(native::Binding),
}

/// At least one.
pub(super) fn devices() -> Result<Vec<Device>> {
    let devices = Device::query_devices().map_err(|_| no_context("found no EGL driver"))?;
    let devices: Vec<_> = devices.collect();
    if devices.is_empty() { Err(no_context("EGL lists no device")) } else { Ok(devices) }
}

/// The context of the first of [`devices`] that works, hardware first.
pub(super) fn open_best(mut devices: Vec<Device>) -> Result<Gl> {
    devices.sort_by_key(|device| device.extensions().contains("EGL_MESA_device_software"));
    open(&devices[0])
        .or_else(|failure| devices[1..].iter().find_map(|it| open(it).ok()).ok_or(failure))
}

fn no_context(cause: impl std::fmt::Display) -> Error {
    error!(Context, "no OpenGL 4.3 context: {cause}; {INSTALL}")
}

pub(super) fn open(device: &Device) -> Result<Gl> {
    initialize(device).ok_or_else(|| no_context("the device's driver does not start"))?;
    let template = ConfigTemplateBuilder::new()
        .with_api(Api::OPENGL)
        .with_surface_type(ConfigSurfaceTypes::empty())
        .build();
    // SAFETY: no native display or window is involved, and the loader is this display's.
    unsafe {
        let display = Display::with_device(device, None).map_err(no_context)?;
        let config = display.find_configs(template).map_err(no_context)?.next();
        let config = config.ok_or_else(|| no_context("the device has no desktop OpenGL"))?;
        let context = with_best_attributes(None, |it| display.create_context(&config, it))
            .map_err(|_| no_context("the driver offers only an older version"))?
            .treat_as_possibly_current();
        let platform = Headless {
            context,
            display: display.clone(),
            displaced: Cell::default(),
            may_meet_glx: Cell::new(env::var_os("DISPLAY").is_some()),
        };
        OURS.with_borrow_mut(|ours| ours.push(platform.raw()));
        Gl::new(Box::new(platform), &mut |name| display.get_proc_address(name))
    }
}

/// Starts a device's display before glutin does, which panics if a driver fails and gives no reason.
fn initialize(device: &Device) -> Option<()> {
    type Address = *const c_void;
    type Find = unsafe extern "system" fn(*const c_char) -> Address;
    type GetDisplay = unsafe extern "system" fn(u32, Address, *const i32) -> Address;
    type Initialize = unsafe extern "system" fn(Address, *mut i32, *mut i32) -> u32;
    const GET_DISPLAY: &CStr = c"eglGetPlatformDisplayEXT";
    // SAFETY: glutin has loaded this library for good, and the signatures are EGL's.
    unsafe {
        let name = if cfg!(windows) { "libEGL.dll" } else { "libEGL.so.1" };
        let library = libloading::Library::new(name).ok()?;
        let find = library.get::<Find>(b"eglGetProcAddress\0").ok()?;
        let get_display = transmute::<Address, Option<GetDisplay>>(find(GET_DISPLAY.as_ptr()))?;
        let display = get_display(EGL_PLATFORM_DEVICE, device.raw_device(), ptr::null());
        let initialize = library.get::<Initialize>(b"eglInitialize\0").ok()?;
        (initialize(display, ptr::null_mut(), ptr::null_mut()) != 0).then_some(())
    }
}

impl Headless {
    fn release(&self) {
        if self.context.is_current() {
            self.context.make_not_current_in_place().ok();
        }
    }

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
                let binding = [egl.GetCurrentDisplay(), draw, read, current];
                self.displaced.set(Some(Displaced::Egl(binding)));
            }
        }
        let mut made_current = self.context.make_current_surfaceless();
        // A thread can have a context of only one window API at a time.
        if made_current.is_err()
            && let Some(binding) = native::Binding::current()
        {
            binding.release();
            self.displaced.set(Some(Displaced::Native(binding)));
            made_current = self.context.make_current_surfaceless();
        }
        made_current.map_err(|cause| {
            self.leave();
            error!(Context, "the context cannot be made current: {cause}")
        })
    }

    fn leave(&self) {
        match self.displaced.take() {
            Some(Displaced::Egl([display, draw, read, context])) => {
                // SAFETY: these four were current together when `enter` ran, on this thread.
                unsafe { self.display.egl().MakeCurrent(display, draw, read, context) };
            }
            Some(Displaced::Native(binding)) => {
                self.release();
                binding.restore();
            }
            None if self.may_meet_glx.get() => self.release(),
            None => {}
        }
    }

    fn keep_current(&self) {
        if self.may_meet_glx.replace(false) && !self.context.is_current() && self.enter().is_ok() {
            self.leave();
        }
    }

    fn owner(&self) -> Owner {
        Owner::Engine
    }
}

impl Drop for Headless {
    fn drop(&mut self) {
        // EGL frees a context only once it is no longer current.
        self.release();
        OURS.try_with(|ours| ours.borrow_mut().retain(|&context| context != self.raw())).ok();
    }
}
