//! X11: a hidden window, and the thread's GLX context.

use std::ffi::{c_int, c_ulong};
use std::ptr::{self, NonNull};
use std::sync::{LazyLock, Mutex};

use glutin::config::Config;
use glutin::display::{Display, DisplayApiPreference};
use glutin::error::Result;
use glutin::platform::x11::X11GlConfigExt;
use raw_window_handle::{RawWindowHandle, XlibDisplayHandle, XlibWindowHandle};
use x11_dl::glx::{GLXContext, Glx};
use x11_dl::xlib::{self, Xlib};

/// A window on a connection of its own, and gone with it.
pub(super) struct Window {
    xlib: Xlib,
    connection: NonNull<xlib::Display>,
    screen: c_int,
    id: c_ulong,
    visual: c_ulong,
}

impl Window {
    pub fn new() -> std::result::Result<Self, &'static str> {
        let xlib = Xlib::open().map_err(|_| "there is no Xlib")?;
        // SAFETY: each call gets the connection that was just opened, and what belongs to it.
        unsafe {
            let connection =
                NonNull::new((xlib.XOpenDisplay)(ptr::null())).ok_or("there is no display")?;
            let raw = connection.as_ptr();
            let (screen, root) = ((xlib.XDefaultScreen)(raw), (xlib.XDefaultRootWindow)(raw));
            let id = (xlib.XCreateSimpleWindow)(raw, root, 0, 0, 1, 1, 0, 0, 0);
            let visual = (xlib.XVisualIDFromVisual)((xlib.XDefaultVisual)(raw, screen));
            Ok(Self { xlib, connection, screen, id, visual })
        }
    }

    pub fn handle(&self) -> RawWindowHandle {
        XlibWindowHandle::new(self.id).into()
    }

    pub fn suits(&self, config: &Config) -> bool {
        config.x11_visual().is_some_and(|visual| visual.visual_id() == self.visual)
    }

    /// Xlib ends the process at an error, such as asking for too new a context. While `create`
    /// runs, errors show only in what it is given back.
    pub fn with_display<T>(&self, create: impl FnOnce(Display) -> Result<T>) -> Result<T> {
        static HANDLER_IS_OURS: Mutex<()> = Mutex::new(());
        extern "C" fn ignore(_: *mut xlib::Display, _: *mut xlib::XErrorEvent) -> c_int {
            0
        }
        let _alone = HANDLER_IS_OURS.lock();
        let handle = XlibDisplayHandle::new(Some(self.connection.cast()), self.screen);
        // SAFETY: the connection is open, and the handler that was there is put back.
        unsafe {
            let earlier = (self.xlib.XSetErrorHandler)(Some(ignore));
            let created = Display::new(handle.into(), DisplayApiPreference::Glx(Box::new(drop)))
                .and_then(create);
            (self.xlib.XSync)(self.connection.as_ptr(), xlib::False);
            (self.xlib.XSetErrorHandler)(earlier);
            created
        }
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        // SAFETY: the connection is open, and nothing that uses it is left.
        unsafe { (self.xlib.XCloseDisplay)(self.connection.as_ptr()) };
    }
}

/// A context, with the display and the drawables that it is current on.
pub(super) struct Binding {
    glx: &'static Glx,
    display: *mut xlib::Display,
    drawables: [c_ulong; 2],
    context: GLXContext,
}

impl Binding {
    pub fn current() -> Option<Self> {
        static GLX: LazyLock<Option<Glx>> = LazyLock::new(|| Glx::open().ok());
        let glx = GLX.as_ref()?;
        // SAFETY: these calls only read this thread's GLX state.
        unsafe {
            let drawables = [(glx.glXGetCurrentDrawable)(), (glx.glXGetCurrentReadDrawable)()];
            let (display, context) = ((glx.glXGetCurrentDisplay)(), (glx.glXGetCurrentContext)());
            (!context.is_null()).then_some(Self { glx, display, drawables, context })
        }
    }

    /// Leaves the thread with no GLX context.
    pub fn release(&self) {
        // SAFETY: the display is that of the current context.
        unsafe { (self.glx.glXMakeContextCurrent)(self.display, 0, 0, ptr::null_mut()) };
    }

    pub fn restore(self) {
        let [draw, read] = self.drawables;
        // SAFETY: these four were current together, on this thread.
        unsafe { (self.glx.glXMakeContextCurrent)(self.display, draw, read, self.context) };
    }
}
