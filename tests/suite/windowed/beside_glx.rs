//! `Gpu::headless` on the thread of a program's own GLX window.
#![allow(unsafe_code, clippy::undocumented_unsafe_blocks)]

use std::mem::transmute;
use std::process::Command;
use std::{env, ptr};

use texelflow::{Gpu, Options, Size};
use x11_dl::glx::{self, Glx};
use x11_dl::xlib::Xlib;

use super::desktop::Desktop;
use crate::support::gpu;

/// A process reads its display from the environment, so the test runs again in one of its own.
const ORDER: &str = "TEXELFLOW_TEST_ORDER";

#[test]
fn a_headless_engine_and_a_glx_window_share_a_thread_in_either_order() {
    if let Ok(order) = env::var(ORDER) {
        return take_turns(order == "engine first");
    }
    let desktop = Desktop::new(Size::new(64, 64));
    for order in ["engine first", "window first"] {
        let mut again = Command::new(env::current_exe().unwrap());
        desktop.host(&mut again).env(ORDER, order).arg("beside_glx::");
        let ended = again.output().unwrap();
        let printed = String::from_utf8([ended.stdout, ended.stderr].concat()).unwrap();
        assert!(ended.status.success() && printed.contains("1 passed"), "{order}: {printed}");
    }
}

fn take_turns(is_engine_first: bool) {
    let sort = |gpu: &Gpu| {
        let numbers = gpu.buffer_from(&[3u32, 1, 2]).unwrap();
        numbers.sort().unwrap();
        assert_eq!(numbers.download().unwrap(), [1, 2, 3]);
    };
    let early = is_engine_first.then(gpu).inspect(sort);
    let (xlib, glx) = (Xlib::open().unwrap(), Glx::open().unwrap());
    unsafe {
        let display = (xlib.XOpenDisplay)(ptr::null());
        let root = (xlib.XDefaultRootWindow)(display);
        let window = (xlib.XCreateSimpleWindow)(display, root, 0, 0, 8, 8, 0, 0, 0);
        let mut wanted = [glx::GLX_RGBA, glx::GLX_DOUBLEBUFFER, 0];
        let visual = (glx.glXChooseVisual)(display, 0, wanted.as_mut_ptr());
        assert!(!visual.is_null(), "the display offers no GLX visual");
        let context = (glx.glXCreateContext)(display, visual, ptr::null_mut(), 1);
        let bound = || ((glx.glXGetCurrentContext)(), (glx.glXGetCurrentDrawable)());

        assert_eq!((glx.glXMakeCurrent)(display, window, context), 1);
        let engine = early.unwrap_or_else(gpu);
        sort(&engine);
        assert_eq!(bound(), (context, window));

        (glx.glXMakeCurrent)(display, 0, ptr::null_mut());
        sort(&engine);
        assert_eq!((glx.glXMakeCurrent)(display, window, context), 1);
        drop(engine);
        assert_eq!(bound(), (context, window));
        (glx.glXMakeCurrent)(display, 0, ptr::null_mut());

        // Whoever asks for it, or for the name of an object, goes on to use the context.
        let get_string = (glx.glXGetProcAddress)(c"glGetString".as_ptr().cast());
        let get_string: extern "C" fn(u32) -> *const u8 = transmute(get_string.unwrap());
        let has_context = || !get_string(glow::VERSION).is_null();
        let numbers = gpu().buffer::<u32>(1).unwrap();
        assert!(!has_context());
        numbers.gl_buffer();
        assert!(has_context());
        drop(numbers);
        assert!(!has_context());
        sort(
            &Options::default()
                .keep_current(true)
                .headless()
                .inspect(|_| assert!(has_context()))
                .unwrap(),
        );
    }
}
