//! Objects that change or vanish, and objects that must not.

use glow::*;
use glutin::context::GlProfile;
use glutin::prelude::*;
use texelflow::{Bindings, ErrorKind, Gpu, Size};

use super::host::{Host, assert_fails, levels, run, wrap};

const SIZE: Size = Size::new(5, 4);

#[test]
fn a_texture_that_has_changed_or_gone_is_an_error() {
    let host = Host::new(GlProfile::Core);
    let (gpu, gl) = (host.attach(), &host.gl);
    let texture = host.texture(RGBA8, SIZE, &levels(1, SIZE));
    let image = wrap(&gpu, texture);
    let other = gpu.image(image.desc()).unwrap();
    let redefine = |format: u32, width| unsafe {
        let nothing = PixelUnpackData::Slice(None);
        gl.bind_texture(TEXTURE_2D, Some(texture));
        gl.tex_image_2d(TEXTURE_2D, 0, format as i32, width, 4, 0, RGBA, FLOAT, nothing);
    };
    let assert_refused = |cause| {
        assert_fails(run(&gpu, "invert", &image, &other), cause);
        assert_fails(run(&gpu, "invert", &other, &image), cause);
        assert_fails(image.download(), cause);
        assert_fails(image.upload(&other.download().unwrap()), cause);
        host.assert_no_error(cause);
    };
    redefine(RGBA8, 9);
    assert_refused("was 5x4 but is now 9x4");
    let pipeline = "invert".parse().unwrap();
    let mut plan = gpu.plan(&pipeline, &[("in", other.desc())], other.desc()).unwrap();
    assert_fails(plan.run(&Bindings::new(&wrap(&gpu, texture), &other)), "planned as 5x4");
    redefine(RGBA16F, 5);
    assert_refused("has changed its format");
    unsafe { gl.delete_texture(texture) };
    assert_refused("does not exist");
}

#[test]
fn a_context_that_is_gone_is_an_error_and_its_successor_is_left_alone() {
    let host = Host::new(GlProfile::Core);
    let gpu = host.attach();
    let image = gpu.image(wrap(&gpu, host.storage(RGBA8, SIZE)).desc()).unwrap();
    host.context.egl.make_not_current_in_place().unwrap();
    assert_eq!(image.download().unwrap_err().kind(), ErrorKind::Context);
    assert_fails(unsafe { Gpu::from_loader(|name| host.address(name)) }, "no OpenGL context");

    drop(host);
    let successor = Host::new(GlProfile::Core);
    let textures = [(); 4].map(|()| successor.storage(RGBA8, SIZE));
    assert_fails(gpu.finish(), "lost");
    let _newer = successor.attach();
    assert_fails(gpu.finish(), "lost");
    drop((gpu, image));
    assert!(textures.iter().all(|&it| unsafe { successor.gl.is_texture(it) }));
}

#[test]
fn an_old_context_and_an_empty_loader_are_named() {
    extern "system" fn old_version(_name: u32) -> *const std::ffi::c_char {
        c"4.1 Metal - 88".as_ptr()
    }
    let old = unsafe { Gpu::from_loader(|_| old_version as *const _) };
    assert_fails(old, "OpenGL 4.3 is needed, but this context is 4.1 Metal");
    assert_fails(unsafe { Gpu::from_loader(|_| std::ptr::null()) }, "finds no \"glGetString\"");
}

#[test]
fn engines_are_apart_and_go_in_any_order() {
    let host = Host::new(GlProfile::Core);
    let texture = host.texture(SRGB8_ALPHA8, SIZE, &levels(1, SIZE));
    let (first, second, headless) = (host.attach(), host.attach(), crate::support::gpu());
    let (ours, theirs) = (wrap(&first, texture), wrap(&second, texture));
    assert_fails(run(&second, "invert", &ours, &theirs), "belongs to another engine");

    let pixels = ours.download().unwrap();
    let plan = first.plan(&"invert".parse().unwrap(), &[("in", ours.desc())], ours.desc());
    host.unnoticed("dropping an engine", || drop((first, ours, plan)));
    let copy = host.unnoticed("another context", || headless.upload(&pixels)?.download());
    host.unnoticed("dropping another context", || drop(headless));
    assert_eq!(theirs.download().unwrap().bytes(), copy.unwrap().bytes());
    drop((theirs, second));
    // Only what the host made is left, and `unnoticed` made 24 textures each time.
    let exists = |name: u32| unsafe { host.gl.is_texture(NativeTexture(name.try_into().unwrap())) };
    assert!(exists(texture.0.get()));
    assert_eq!((1..200).filter(|&name| exists(name)).count(), 1 + 3 * 24);
}

#[test]
fn a_thousand_rounds_leak_nothing() {
    let host = Host::new(GlProfile::Core);
    let (gpu, mut most_alive) = (host.attach(), [0; 2]);
    for round in 0..1000 {
        let size = Size::new(1 + round % 37, 1 + round % 23);
        let texture = host.storage([RGBA8, SRGB8_ALPHA8][round as usize % 2], size);
        let image = wrap(&gpu, texture);
        run(&gpu, "invert", &image, &image).unwrap();
        gpu.run(&"invert".parse().unwrap(), &image).unwrap().gl_texture();
        unsafe { host.gl.delete_texture(texture) };
        let most = &mut most_alive[usize::from(round >= 100)];
        *most = gpu.object_counts().alive.max(*most);
    }
    assert!(most_alive[1] <= most_alive[0], "{most_alive:?}");
    host.assert_no_error("the rounds");
}
