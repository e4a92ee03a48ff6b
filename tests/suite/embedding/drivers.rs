//! What a driver may do, acted out by functions that the loader gives in place of the real ones.

use std::cell::{Cell, RefCell};
use std::ffi::{CStr, c_void};
use std::mem::transmute;

use glow::*;
use glutin::context::GlProfile;
use texelflow::{Depth, ErrorKind, Gpu, ImageDesc, Layout, Options, Size};

use super::host::{Host, assert_fails, levels, run, wrap};

const SIZE: Size = Size::new(5, 4);

type Exists = extern "system" fn(u32) -> u8;

thread_local! {
    /// `glIsTexture` and `glIsBuffer`.
    static EXISTS: Cell<Option<[Exists; 2]>> = const { Cell::new(None) };
    static IS_LOST: Cell<bool> = const { Cell::new(false) };
    /// The host whose functions a stand-in passes calls on to.
    static HOST: RefCell<Option<Host>> = const { RefCell::new(None) };
}

fn attach(host: &Host, stand_ins: &[(&CStr, *const c_void)]) -> Gpu {
    let find = |name: &CStr| stand_ins.iter().find(|it| it.0 == name).map(|it| it.1);
    unsafe { Gpu::from_loader(|name| find(name).unwrap_or_else(|| host.address(name))) }.unwrap()
}

fn with_host<T>(call: impl FnOnce(&Host) -> T) -> T {
    HOST.with_borrow(|host| call(host.as_ref().unwrap()))
}

/// A new host, and an engine that is always given the lowest free name.
fn reusing_names() -> (Host, Gpu) {
    extern "system" fn lowest_free<const KIND: usize>(_count: i32, name: &mut u32) {
        *name = (1..u32::MAX).find(|&it| EXISTS.get().unwrap()[KIND](it) == 0).unwrap();
    }
    // Only this profile lets any free name be bound.
    let host = Host::new(GlProfile::Compatibility);
    let real = |name| unsafe { transmute::<*const c_void, Exists>(host.address(name)) };
    EXISTS.set(Some([c"glIsTexture", c"glIsBuffer"].map(real)));
    let (textures, buffers) = (lowest_free::<0> as _, lowest_free::<1> as _);
    let gpu = attach(&host, &[(c"glGenTextures", textures), (c"glGenBuffers", buffers)]);
    (host, gpu)
}

#[test]
fn a_deleted_texture_whose_name_we_are_given_is_still_deleted() {
    for in_place in [false, true] {
        let (host, gpu) = reusing_names();
        let texture = host.storage(RGBA8, SIZE);
        let image = wrap(&gpu, texture);
        unsafe { host.gl.delete_texture(texture) };
        if in_place {
            assert_fails(run(&gpu, "invert", &image, &image), "does not exist");
        } else {
            assert_fails(gpu.run(&"invert".parse().unwrap(), &image), "does not exist");
        }
        assert!(unsafe { host.gl.is_texture(texture) }, "the name was not reused");
        host.assert_no_error("a reused name");
    }
}

#[test]
fn a_deleted_buffer_whose_name_we_are_given_is_still_deleted() {
    let (host, gpu) = reusing_names();
    let theirs = host.buffer(&[0; 16]);
    let items = gpu.wrap_buffer::<u32>(theirs.0.get()).unwrap();
    unsafe { host.gl.delete_buffer(theirs) };
    let ours = gpu.buffer_from(&[1u32, 2, 3, 4]).unwrap();
    assert_eq!(ours.gl_buffer(), theirs.0.get());
    let again = gpu.wrap_buffer::<u32>(theirs.0.get()).unwrap();
    assert_eq!(again.download().unwrap(), [1, 2, 3, 4]);
    assert_fails(items.download(), "does not exist");
    assert_fails(items.sort(), "does not exist");
    host.assert_no_error("a reused name");
}

#[test]
fn a_reset_during_a_download_is_an_error() {
    extern "system" fn wait(_fence: usize, _flags: u32, _patience: u64) -> u32 {
        IS_LOST.set(true);
        ALREADY_SIGNALED
    }
    extern "system" fn read(_target: u32, _offset: isize, _length: isize, _data: usize) {
        IS_LOST.set(true);
    }
    extern "system" fn is_sampler(_name: u32) -> u8 {
        u8::from(!IS_LOST.get())
    }
    let host = Host::new(GlProfile::Core);
    let stand_ins = [
        (c"glClientWaitSync", wait as _),
        (c"glGetBufferSubData", read as _),
        (c"glIsSampler", is_sampler as _),
    ];
    let gpu = attach(&host, &stand_ins);
    let (image, items) = (wrap(&gpu, host.storage(RGBA8, SIZE)), gpu.buffer::<u32>(4).unwrap());
    assert_eq!(image.download().unwrap_err().kind(), ErrorKind::Context);
    IS_LOST.set(false);
    assert_eq!(items.download().unwrap_err().kind(), ErrorKind::Context);
}

#[test]
fn srgb_is_read_as_stored_where_a_blit_always_decodes_it() {
    extern "system" fn version_4_3(name: u32) -> *const i8 {
        type GetString = extern "system" fn(u32) -> *const i8;
        let real = with_host(|host| host.address(c"glGetString"));
        let real = unsafe { transmute::<*const c_void, GetString>(real) };
        if name == VERSION { c"4.3".as_ptr().cast() } else { real(name) }
    }
    extern "system" fn decoding_blit(_: i32, _: i32, x: i32, y: i32) {
        with_host(|Host { gl, .. }| unsafe {
            gl.enable(FRAMEBUFFER_SRGB);
            gl.blit_framebuffer(0, 0, x, y, 0, 0, x, y, COLOR_BUFFER_BIT, NEAREST);
            gl.disable(FRAMEBUFFER_SRGB);
        });
    }
    HOST.set(Some(Host::new(GlProfile::Core)));
    with_host(|host| {
        let stand_ins =
            [(c"glGetString", version_4_3 as _), (c"glBlitFramebuffer", decoding_blit as _)];
        let (gpu, given) = (attach(host, &stand_ins), levels(1, SIZE));
        for (format, channels) in [(SRGB8_ALPHA8, 4), (SRGB8, 3)] {
            let read = wrap(&gpu, host.texture(format, SIZE, &given)).download().unwrap();
            let stored = given.chunks(4).flat_map(|pixel| &pixel[..channels]);
            let stored: Vec<_> = stored.map(|level| (255.0 * level).round() as u8).collect();
            assert_eq!(read.bytes(), stored);
        }
        host.assert_no_error("the copy");
    });
    HOST.take();
}

#[test]
fn an_uploaders_memory_can_be_read_and_cannot_be_wrapped() {
    for tuning in ["{}", r#"{"baseline": true}"#] {
        let host = Host::new(GlProfile::Core);
        let (gpu, other) = (host.attach_with(&Options::default().tuning(tuning)), host.attach());
        let frame = ImageDesc::new(SIZE, Layout::Rgba, Depth::U8);
        let (mut uploader, _downloader) =
            (gpu.uploader(frame, 1).unwrap(), gpu.downloader(frame, 1).unwrap());
        assert_eq!(uploader.next_frame().unwrap(), [0; 80]);

        let buffers = (1..99).map(|name| NativeBuffer(name.try_into().unwrap()));
        let buffers: Vec<_> = buffers.filter(|&it| unsafe { host.gl.is_buffer(it) }).collect();
        assert_eq!(buffers.len(), 2);
        let access = unsafe {
            host.gl.bind_buffer(ARRAY_BUFFER, Some(buffers[0]));
            host.gl.get_buffer_parameter_i32(ARRAY_BUFFER, BUFFER_ACCESS_FLAGS) as u32
        };
        assert_eq!(access & (MAP_READ_BIT | MAP_INVALIDATE_BUFFER_BIT), MAP_READ_BIT);
        for (engine, name) in [&gpu, &other].into_iter().zip(buffers.iter().map(|it| it.0.get())) {
            assert_fails(engine.wrap_buffer::<u32>(name), "the engine's own");
            assert_fails(engine.wrap_pixel_buffer(name, 0, frame), "the engine's own");
        }
    }
}
