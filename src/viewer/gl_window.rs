//! A window with an OpenGL 4.3 context. The windowed examples use this file too.
#![allow(unsafe_code)]

use std::error::Error;

use egui_glow::glow;
use glutin::config::ConfigTemplateBuilder;
use glutin::context::{
    ContextApi, ContextAttributesBuilder, GlProfile, PossiblyCurrentContext, Version,
};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{Surface, SwapInterval, WindowSurface};
use glutin_winit::{DisplayBuilder, GlWindow as _};
use raw_window_handle::HasWindowHandle;
use texelflow::{Gpu, Options, Size};
use winit::dpi::LogicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

const USUAL_SIZE: LogicalSize<f64> = LogicalSize::new(1280.0, 800.0);

/// Its context stays current on this thread. Drop it after all that uses the context.
pub struct GlWindow {
    context: PossiblyCurrentContext,
    surface: Surface<WindowSurface>,
    pub window: Window,
}

impl GlWindow {
    /// The window, its OpenGL functions, and an engine on its context.
    pub fn open(
        events: &ActiveEventLoop,
        title: &str,
        options: &Options,
    ) -> Result<(Self, glow::Context, Gpu), Box<dyn Error>> {
        let monitor = events.primary_monitor().or_else(|| events.available_monitors().next());
        let room = monitor.map_or(USUAL_SIZE, |it| it.size().to_logical(it.scale_factor()));
        let size =
            LogicalSize::new(USUAL_SIZE.width.min(room.width), USUAL_SIZE.height.min(room.height));
        let attributes = Window::default_attributes().with_title(title).with_inner_size(size);
        let builder = DisplayBuilder::new().with_window_attributes(Some(attributes));
        let (window, config) = builder.build(events, ConfigTemplateBuilder::new(), |configs| {
            let plainest = configs.min_by_key(|it| (it.num_samples(), it.supports_transparency()));
            plainest.expect("a display that was found has a configuration")
        })?;
        let (window, display) = (window.ok_or("no window was made")?, config.display());
        let attributes = ContextAttributesBuilder::new()
            .with_context_api(ContextApi::OpenGl(Some(Version::new(4, 3))))
            .with_profile(GlProfile::Core)
            .build(Some(window.window_handle()?.as_raw()));
        let drawable = window.build_surface_attributes(Default::default())?;

        // SAFETY: the window outlives the surface and the context, which stays current until
        // it is dropped, after its users. The loader is its display's.
        unsafe {
            let context = display.create_context(&config, &attributes);
            let context = context.map_err(|_| "this display's driver offers no OpenGL 4.3")?;
            let surface = display.create_window_surface(&config, &drawable)?;
            let context = context.make_current(&surface)?;
            // Some drivers cannot wait for the screen, and then just draw more often.
            surface
                .set_swap_interval(&context, SwapInterval::Wait(std::num::NonZero::<u32>::MIN))
                .ok();
            let gl =
                glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name));
            let gpu = options.from_loader(|name| display.get_proc_address(name))?;
            Ok((Self { context, surface, window }, gl, gpu))
        }
    }

    /// Fits the surface to the window, and gives its pixels. `None` while it is minimised.
    pub fn begin_frame(&self) -> Option<Size> {
        self.window.resize_surface(&self.surface, &self.context);
        let size = self.window.inner_size();
        let is_minimised =
            size.width == 0 || size.height == 0 || self.window.is_minimized() == Some(true);
        (!is_minimised).then(|| Size::new(size.width, size.height))
    }

    pub fn show_frame(&self) -> Result<(), Box<dyn Error>> {
        self.window.pre_present_notify();
        Ok(self.surface.swap_buffers(&self.context)?)
    }
}
