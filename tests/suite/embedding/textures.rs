//! A host's textures as inputs and outputs.

use glow::*;
use glutin::context::GlProfile;
use texelflow::{Alpha, Bindings, Depth, ImageDesc, Layout, Origin, Size};

use super::host::{Host, PROFILES, assert_fails, levels, run, wrap};
use super::state::TEXTURE_PARAMETERS;
use crate::support::Picture;

const SIZE: Size = Size::new(19, 7);

/// Each format with what it is taken for, and the error of storing a sample in it.
const FORMATS: [(u32, Layout, Depth, f32); 21] = [
    (R8, Layout::Grey, Depth::U8, 0.0),
    (RG8, Layout::GreyAlpha, Depth::U8, 0.0),
    (RGB8, Layout::Rgb, Depth::U8, 0.0),
    (RGBA8, Layout::Rgba, Depth::U8, 0.0),
    (R16, Layout::Grey, Depth::U16, 0.0),
    (RG16, Layout::GreyAlpha, Depth::U16, 0.0),
    (RGB16, Layout::Rgb, Depth::U16, 0.0),
    (RGBA16, Layout::Rgba, Depth::U16, 0.0),
    (R16F, Layout::Grey, Depth::F16, 5e-4),
    (RGB16F, Layout::Rgb, Depth::F16, 5e-4),
    (RGBA16F, Layout::Rgba, Depth::F16, 5e-4),
    (RG32F, Layout::GreyAlpha, Depth::F32, 0.0),
    (RGB32F, Layout::Rgb, Depth::F32, 0.0),
    (RGBA32F, Layout::Rgba, Depth::F32, 0.0),
    (SRGB8, Layout::Rgb, Depth::U8, 0.0),
    (SRGB8_ALPHA8, Layout::Rgba, Depth::U8, 0.0),
    (RED, Layout::Grey, Depth::U8, 0.0),
    (RGB, Layout::Rgb, Depth::U8, 0.0),
    (RGBA, Layout::Rgba, Depth::U8, 0.0),
    (RGB10_A2, Layout::Rgba, Depth::U16, 1e-3),
    (R11F_G11F_B10F, Layout::Rgb, Depth::F16, 2e-2),
];

#[track_caller]
fn assert_inverted(result: &[f32], input: &[f32], layout: Layout, tolerance: f32, what: &str) {
    let colours = if layout.is_grey() { 1 } else { 3 };
    for (at, (&got, &given)) in result.iter().zip(input).enumerate() {
        let wanted = if at % 4 < colours { 1.0 - given } else { given };
        assert!((got - wanted).abs() <= tolerance + 1e-6, "{what}: {at} is {got}, not {wanted}");
    }
}

fn can_draw_into(host: &Host, texture: Texture) -> bool {
    let gl = &host.gl;
    unsafe {
        let framebuffer = gl.create_framebuffer().unwrap();
        gl.bind_framebuffer(FRAMEBUFFER, Some(framebuffer));
        gl.framebuffer_texture(FRAMEBUFFER, COLOR_ATTACHMENT0, Some(texture), 0);
        let status = gl.check_framebuffer_status(FRAMEBUFFER);
        gl.delete_framebuffer(framebuffer);
        status == FRAMEBUFFER_COMPLETE
    }
}

#[test]
fn every_format_is_read_and_written_as_stored() {
    for profile in PROFILES {
        let host = Host::new(profile);
        let gpu = host.attach();
        let luminance = (profile == GlProfile::Compatibility).then_some(LUMINANCE);
        let luminance = luminance.map(|format| (format, Layout::Grey, Depth::U8, 0.0));
        for (format, layout, depth, tolerance) in FORMATS.into_iter().chain(luminance) {
            let what = format!("{format:#x}, {profile:?}");
            let [from, to] = [1, 2].map(|seed| host.texture(format, SIZE, &levels(seed, SIZE)));
            let given = host.read(from, SIZE);
            // OpenGL leaves it to the driver, and Zink on NVIDIA's cards cannot.
            if format == LUMINANCE && !can_draw_into(&host, to) {
                let outcome = (gpu.wrap_texture(to.0.get(), Origin::TopLeft, Alpha::Straight))
                    .and_then(|image| run(&gpu, "invert", &image, &image));
                assert_fails(outcome, "cannot draw into GL_LUMINANCE8");
                continue;
            }
            host.unnoticed(&what, || {
                let (input, output) = (wrap(&gpu, from), wrap(&gpu, to));
                assert_eq!(input.desc(), ImageDesc::new(SIZE, layout, depth), "{what}");
                run(&gpu, "invert", &input, &output).unwrap();
            });
            assert_inverted(&host.read(to, SIZE), &given, layout, tolerance, &what);
            assert_eq!(host.read(from, SIZE), given, "{what}");
        }
    }
}

#[test]
fn a_textures_own_parameters_do_not_matter_and_stay() {
    let host = Host::new(GlProfile::Core);
    let gpu = host.attach();
    for format in [RGBA8, SRGB8_ALPHA8] {
        let given = levels(3, SIZE);
        let textures = [host.texture(format, SIZE, &given), host.storage(format, SIZE)];
        let each_parameter = |visit: &dyn Fn(u32, i32)| {
            for texture in textures {
                unsafe { host.gl.bind_texture(TEXTURE_2D, Some(texture)) };
                TEXTURE_PARAMETERS.iter().for_each(|&(name, value)| visit(name, value as i32));
            }
        };
        each_parameter(&|name, value| unsafe {
            host.gl.tex_parameter_i32(TEXTURE_2D, name, value)
        });
        host.unnoticed("a run", || {
            let [mutable, immutable] = textures.map(|it| wrap(&gpu, it));
            run(&gpu, "in", &mutable, &immutable).unwrap();
            run(&gpu, "invert", &immutable, &mutable).unwrap();
        });
        each_parameter(&|name, value| unsafe {
            assert_eq!(host.gl.get_tex_parameter_i32(TEXTURE_2D, name), value);
        });
        assert_inverted(&host.read(textures[0], SIZE), &given, Layout::Rgba, 0.0, "level 0");
    }
}

#[test]
fn a_bottom_up_texture_has_its_top_in_its_last_row() {
    let host = Host::new(GlProfile::Core);
    let (gpu, size) = (host.attach(), Size::new(1, 3));
    let texture = host.texture(RGBA8, size, &[0.0; 12]);
    let image = gpu.wrap_texture(texture.0.get(), Origin::BottomLeft, Alpha::Ignored).unwrap();
    run(&gpu, "invert region=0,0,1,1", &image, &image).unwrap();
    assert_eq!(host.read(texture, size), [[0.0; 4], [0.0; 4], [1.0, 1.0, 1.0, 0.0]].concat());
    assert_eq!(image.download().unwrap().bytes(), [[255, 255, 255, 0], [0; 4], [0; 4]].concat());
}

#[test]
fn one_texture_may_be_input_and_output() {
    let host = Host::new(GlProfile::Core);
    let (gpu, size) = (host.attach(), Size::new(301, 207));
    // A blit makes and deletes two framebuffers, and a stand-in takes three blits here.
    for (format, framebuffers) in [(RGBA8, 0), (SRGB8_ALPHA8, 6)] {
        let [both, apart] = [(); 2].map(|()| host.texture(format, size, &levels(4, size)));
        let (input, output, apart) = (wrap(&gpu, both), wrap(&gpu, both), wrap(&gpu, apart));
        let blur = "blur 1".parse().unwrap();
        let twice = gpu.run(&blur, &gpu.run(&blur, &apart).unwrap()).unwrap();

        let mut plan = gpu.plan(&blur, &[("in", input.desc())], output.desc()).unwrap();
        plan.run(&Bindings::new(&input, &output)).unwrap();
        let mut counts = gpu.object_counts();
        counts.made += framebuffers;
        plan.run(&Bindings::new(&input, &output)).unwrap();
        assert_eq!(gpu.object_counts(), counts);
        plan.run(&Bindings::new(&apart, &apart)).unwrap();
        plan.run(&Bindings::new(&apart, &apart)).unwrap();
        for image in [&output, &apart] {
            assert!(image.download().unwrap().bytes() == twice.download().unwrap().bytes());
        }
    }
}

#[test]
fn the_host_can_read_and_alter_an_image_of_ours() {
    let host = Host::new(GlProfile::Core);
    let (gpu, picture) = (host.attach(), Picture::random(5, SIZE, Alpha::Straight));
    let image = gpu.upload(&picture.to_pixels()).unwrap();
    let texture = NativeTexture(image.gl_texture().try_into().unwrap());
    let samples: Vec<f32> = picture.to_pixels().to_samples().unwrap();
    assert_eq!(host.read(texture, SIZE), samples);

    unsafe { host.gl.tex_parameter_i32(TEXTURE_2D, TEXTURE_SWIZZLE_R, ZERO as i32) };
    assert_eq!(image.download().unwrap().to_samples::<f32>().unwrap(), samples);
    // Still bound, it is deleted rather than used again.
    let desc = image.desc();
    drop(image);
    let next = gpu.image(desc.with_size(Size::new(2, 2))).unwrap();
    let bound = unsafe { host.gl.get_parameter_texture(TEXTURE_BINDING_2D) };
    assert_eq!(bound, None, "after making {next:?}");
    host.assert_no_error("dropping a bound image");
}

#[test]
fn textures_that_hold_no_image_are_refused_by_name() {
    let host = Host::new(GlProfile::Core);
    let (gpu, gl) = (host.attach(), &host.gl);
    let [empty, cube] = [TEXTURE_2D, TEXTURE_CUBE_MAP].map(|target| unsafe {
        let texture = gl.create_texture().unwrap();
        gl.bind_texture(target, Some(texture));
        texture.0.get()
    });
    let of = |format| host.storage(format, Size::new(4, 4)).0.get();
    let cases = [
        (0, "not the name of a texture"),
        (9999, "texture 9999 does not exist"),
        (empty, "has no pixels"),
        (cube, "not a GL_TEXTURE_2D"),
        (of(RGBA8UI), "GL_RGBA8UI is an integer format"),
        (of(R32I), "GL_R32I is an integer format"),
        (of(RGB10_A2UI), "GL_RGB10_A2UI is an integer format"),
        (of(STENCIL_INDEX8), "GL_STENCIL_INDEX8 holds no colour"),
        (of(COMPRESSED_RED_RGTC1), "is compressed as RGTC; draw it into"),
    ];
    for (name, cause) in cases {
        let wrap = || gpu.wrap_texture(name, Origin::TopLeft, Alpha::Straight);
        assert_fails(host.unnoticed(cause, wrap), cause);
    }
}

#[test]
fn the_old_formats_without_red_are_refused_by_name() {
    let host = Host::new(GlProfile::Compatibility);
    let gpu = host.attach();
    for (format, name) in
        [(0x803c, "GL_ALPHA8"), (0x8045, "GL_LUMINANCE_ALPHA"), (0x804b, "GL_INTENSITY8")]
    {
        let texture = host.storage(format, SIZE).0.get();
        let wrap = || gpu.wrap_texture(texture, Origin::TopLeft, Alpha::Straight);
        assert_fails(host.unnoticed(name, wrap), &format!("{name} holds no colour"));
    }
}
