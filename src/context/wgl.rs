//! Windows: a hidden window, and the thread's WGL context.

use std::num::NonZeroIsize;
use std::ptr::{null, null_mut};

use glutin::config::Config;
use glutin::display::{Display, DisplayApiPreference};
use glutin::error::Result;
use raw_window_handle::{RawWindowHandle, Win32WindowHandle, WindowsDisplayHandle};
use windows_sys::Win32::Graphics::Gdi::HDC;
use windows_sys::Win32::Graphics::OpenGL::{
    HGLRC, wglGetCurrentContext, wglGetCurrentDC, wglMakeCurrent,
};
use windows_sys::Win32::System::LibraryLoader::GetModuleHandleW;
use windows_sys::Win32::UI::WindowsAndMessaging::{
    CS_OWNDC, CreateWindowExW, DefWindowProcW, DestroyWindow, RegisterClassW, WNDCLASSW,
    WS_CLIPCHILDREN, WS_CLIPSIBLINGS,
};

pub(super) struct Window(Win32WindowHandle);

impl Window {
    pub fn new() -> std::result::Result<Self, &'static str> {
        let (name, style) = (windows_sys::w!("texelflow"), WS_CLIPCHILDREN | WS_CLIPSIBLINGS);
        // SAFETY: the name is static, and a class may hold zeros in all that is not set here.
        let (window, instance) = unsafe {
            let instance = GetModuleHandleW(null());
            // This fails from the second window on, and the class is there all the same.
            RegisterClassW(&WNDCLASSW {
                style: CS_OWNDC,
                lpfnWndProc: Some(DefWindowProcW),
                hInstance: instance,
                lpszClassName: name,
                ..std::mem::zeroed()
            });
            (
                CreateWindowExW(
                    0,
                    name,
                    name,
                    style,
                    0,
                    0,
                    1,
                    1,
                    null_mut(),
                    null_mut(),
                    instance,
                    null(),
                ),
                instance,
            )
        };
        let mut handle = Win32WindowHandle::new(
            NonZeroIsize::new(window as isize).ok_or("no window can be made")?,
        );
        handle.hinstance = NonZeroIsize::new(instance as isize);
        Ok(Self(handle))
    }

    pub fn handle(&self) -> RawWindowHandle {
        self.0.into()
    }

    /// A window takes the pixel format that it is given.
    pub fn suits(&self, _: &Config) -> bool {
        true
    }

    pub fn with_display<T>(&self, create: impl FnOnce(Display) -> Result<T>) -> Result<T> {
        let preference = DisplayApiPreference::Wgl(Some(self.handle()));
        // glutin finds WGL's extensions in a context of its own, and leaves none current.
        let displaced = Binding::current();
        // SAFETY: the handle is of a live window.
        let display = unsafe { Display::new(WindowsDisplayHandle::new().into(), preference) };
        displaced.into_iter().for_each(Binding::restore);
        display.and_then(create)
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        // SAFETY: this thread made the window, and nothing that uses it is left.
        unsafe { DestroyWindow(self.0.hwnd.get() as _) };
    }
}

/// A context, with the device context that it is current on.
pub(super) struct Binding(HDC, HGLRC);

impl Binding {
    pub fn current() -> Option<Self> {
        // SAFETY: these calls only read this thread's WGL state.
        let current = unsafe { Self(wglGetCurrentDC(), wglGetCurrentContext()) };
        (!current.1.is_null()).then_some(current)
    }

    /// Leaves the thread with no WGL context.
    pub fn release(&self) {
        // SAFETY: null handles are how WGL is asked for that.
        unsafe { wglMakeCurrent(null_mut(), null_mut()) };
    }

    pub fn restore(self) {
        // SAFETY: these two were current together, on this thread.
        unsafe { wglMakeCurrent(self.0, self.1) };
    }
}
