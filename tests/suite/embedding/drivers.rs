//! What a driver may do, acted out by functions that the loader gives in place of the real ones.

use std::cell::Cell;
use std::ffi::{CStr, c_void};
use std::mem::transmute;

use glow::*;
use glutin::context::GlProfile;
use texelflow::{ErrorKind, Gpu, Size};

use super::host::{Host, assert_fails, run, wrap};

const SIZE: Size = Size::new(5, 4);

type Exists = extern "system" fn(u32) -> u8;

thread_local! {
    /// `glIsTexture` and `glIsBuffer`.
    static EXISTS: Cell<Option<[Exists; 2]>> = const { Cell::new(None) };
    static IS_LOST: Cell<bool> = const { Cell::new(false) };
}

fn attach(host: &Host, stand_ins: &[(&CStr, *const c_void)]) -> Gpu {
    let find = |name: &CStr| stand_ins.iter().find(|it| it.0 == name).map(|it| it.1);
    unsafe { Gpu::from_loader(|name| find(name).unwrap_or_else(|| host.address(name))) }.unwrap()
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
