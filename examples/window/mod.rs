//! What the windowed examples share: a window that shows an image, drawn anew for each frame.
#![allow(dead_code, reason = "each example reads another part of a frame")]

#[path = "../../src/viewer/gl_window.rs"]
mod gl_window;

use std::num::NonZeroU32;
use std::time::Instant;

use egui_glow::glow::{self, HasContext};
use gl_window::GlWindow;
use texelflow::{Alpha, Depth, Gpu, Image, ImageDesc, Layout, Options, Origin, Size};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::{Key, NamedKey};
use winit::window::WindowId;

pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

pub struct Frame {
    /// As large as the window, which then shows it.
    pub image: Image,
    /// In seconds.
    pub time: f32,
    /// From 0, 0 at the top left to 1, 1, while the pointer is in the window.
    pub pointer: Option<[f64; 2]>,
    pub is_pressed: bool,
}

/// Runs until the window is closed or Escape is pressed. `start` gets the engine and the
/// description of a frame, and gives the function that draws one.
pub fn show<Draw>(title: &str, start: impl FnOnce(&Gpu, ImageDesc) -> Result<Draw>) -> Result
where
    Draw: FnMut(&Frame) -> Result,
{
    let mut handler = Handler { title, start: Some(start), running: None, outcome: Ok(()) };
    EventLoop::new().map_err(|_| "there is no display")?.run_app(&mut handler)?;
    handler.outcome
}

struct Handler<'a, Start, Draw> {
    title: &'a str,
    start: Option<Start>,
    running: Option<Running<Draw>>,
    outcome: Result,
}

struct Running<Draw> {
    draw: Draw,
    frame: Frame,
    started: Instant,
    gpu: Gpu,
    gl: glow::Context,
    /// Last, so that the context outlives what is in it.
    window: GlWindow,
}

impl<Draw: FnMut(&Frame) -> Result> Running<Draw> {
    fn open(
        events: &ActiveEventLoop,
        title: &str,
        start: impl FnOnce(&Gpu, ImageDesc) -> Result<Draw>,
    ) -> Result<Self> {
        let (window, gl, gpu) = GlWindow::open(events, title, &Options::default())?;
        let desc = ImageDesc::new(
            window.begin_frame().unwrap_or(Size::new(1, 1)),
            Layout::Rgba,
            Depth::U8,
        );
        let image = gpu.image(desc.with_alpha(Alpha::Ignored).with_origin(Origin::BottomLeft))?;
        let draw = start(&gpu, image.desc())?;
        let frame = Frame { image, time: 0.0, pointer: None, is_pressed: false };
        Ok(Self { draw, frame, started: Instant::now(), gpu, gl, window })
    }

    #[allow(unsafe_code)]
    fn redraw(&mut self) -> Result {
        let Some(size) = self.window.begin_frame() else { return Ok(()) };
        if size != self.frame.image.desc().size() {
            self.frame.image = self.gpu.image(self.frame.image.desc().with_size(size))?;
        }
        self.frame.time = self.started.elapsed().as_secs_f32();
        (self.draw)(&self.frame)?;

        let texture = NonZeroU32::new(self.frame.image.gl_texture()).map(glow::NativeTexture);
        let (gl, from, x, y) =
            (&self.gl, glow::READ_FRAMEBUFFER, size.width as i32, size.height as i32);
        // SAFETY: the window's context is current.
        unsafe {
            let framebuffer = gl.create_framebuffer()?;
            gl.bind_framebuffer(from, Some(framebuffer));
            gl.framebuffer_texture_2d(from, glow::COLOR_ATTACHMENT0, glow::TEXTURE_2D, texture, 0);
            gl.blit_framebuffer(0, 0, x, y, 0, 0, x, y, glow::COLOR_BUFFER_BIT, glow::NEAREST);
            gl.delete_framebuffer(framebuffer);
        }
        self.window.window.request_redraw();
        self.window.show_frame()
    }

    /// Gives whether to go on.
    fn take(&mut self, event: WindowEvent) -> Result<bool> {
        match event {
            WindowEvent::CloseRequested => return Ok(false),
            WindowEvent::KeyboardInput { event, .. } => {
                return Ok(event.logical_key != Key::Named(NamedKey::Escape));
            }
            WindowEvent::RedrawRequested => self.redraw()?,
            WindowEvent::CursorMoved { position, .. } => {
                let size = self.frame.image.desc().size();
                self.frame.pointer =
                    Some([position.x / f64::from(size.width), position.y / f64::from(size.height)]);
            }
            WindowEvent::CursorLeft { .. } => self.frame.pointer = None,
            WindowEvent::MouseInput { state, .. } => self.frame.is_pressed = state.is_pressed(),
            _ => self.window.window.request_redraw(),
        }
        Ok(true)
    }
}

impl<Start, Draw> ApplicationHandler for Handler<'_, Start, Draw>
where
    Start: FnOnce(&Gpu, ImageDesc) -> Result<Draw>,
    Draw: FnMut(&Frame) -> Result,
{
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if let Some(start) = self.start.take() {
            self.outcome =
                Running::open(events, self.title, start).map(|it| self.running = Some(it));
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match self.running.as_mut().map(|running| running.take(event)) {
            None | Some(Ok(true)) => {}
            Some(last) => (self.running, self.outcome) = (None, last.map(drop)),
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if self.running.is_none() {
            events.exit();
        }
    }
}
