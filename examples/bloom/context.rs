//! The application's own OpenGL context. It has no window, so that it runs anywhere.

use std::ffi::{CStr, c_void};

use glutin::api::egl::{context::PossiblyCurrentContext, device::Device, display::Display};
use glutin::config::{Api, ConfigSurfaceTypes, ConfigTemplateBuilder};
use glutin::context::{ContextApi, ContextAttributesBuilder, GlProfile, Version};
use glutin::prelude::*;

/// Current from when it is made until it is dropped.
pub struct Context {
    pub egl: PossiblyCurrentContext,
    display: Display,
}

impl Context {
    pub fn new(profile: GlProfile) -> Result<Self, Box<dyn std::error::Error>> {
        let mut devices: Vec<_> = Device::query_devices()?.collect();
        devices.sort_by_key(|device| device.extensions().contains("EGL_MESA_device_software"));
        let template = ConfigTemplateBuilder::new()
            .with_surface_type(ConfigSurfaceTypes::empty())
            .with_api(Api::OPENGL);
        let attributes = ContextAttributesBuilder::new()
            .with_profile(profile)
            .with_context_api(ContextApi::OpenGl(Some(Version::new(4, 3))))
            .build(None);
        // SAFETY: no native display or window is involved.
        let open = |device| unsafe {
            let display = Display::with_device(device, None).ok()?;
            let config = display.find_configs(template.clone().build()).ok()?.next()?;
            let egl = display.create_context(&config, &attributes).ok()?;
            Some(Self { egl: egl.make_current_surfaceless().ok()?, display })
        };
        Ok(devices.iter().find_map(open).ok_or("no device has OpenGL 4.3")?)
    }

    pub fn address(&self, function: &CStr) -> *const c_void {
        self.display.get_proc_address(function)
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        self.egl.make_not_current_in_place().ok();
    }
}
