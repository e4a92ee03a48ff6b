//! The host cannot tell that we ran.

use std::mem::transmute;
use std::sync::{Arc, Mutex};

use glow::*;
use glutin::context::GlProfile;
use texelflow::{Bindings, Depth, Options, Output, Size};

use super::host::{Host, levels, run, wrap};
use crate::support::sample_steps;

const SIZE: Size = Size::new(31, 47);

/// What each op should give is for its own tests to say. Here it must give the same in any state.
#[test]
fn every_op_works_in_any_state_and_leaves_it_alone() {
    let host = Host::new(GlProfile::Compatibility);
    let calm = host.attach();
    let source = host.texture(RGBA32F, SIZE, &levels(1, SIZE));
    let input = wrap(&calm, source);
    // A region is a uniform block.
    for step in sample_steps().into_iter().chain(["invert region=1,1,5,5".to_owned()]) {
        let plan = || {
            let output = Output::default().layout(texelflow::Layout::Rgba).depth(Depth::F32);
            calm.plan(&step.parse().unwrap(), &[("in", input.desc())], output).unwrap()
        };
        let (size, blank) = (plan().output().size(), |size| levels(2, size));
        let [first, second] = [(); 2].map(|()| host.texture(RGBA32F, size, &blank(size)));
        let run_into = |texture: Texture| {
            let mut plan = plan();
            let (origin, alpha) = (plan.output().origin(), plan.output().alpha());
            let output = calm.wrap_texture(texture.0.get(), origin, alpha).unwrap();
            plan.run(&Bindings::new(&input, &output)).unwrap();
        };
        run_into(first);
        host.unnoticed(&step, || run_into(second));
        let [expected, result] = [first, second].map(|it| host.read(it, size));
        assert!(result == expected && result != blank(size), "{step}");
    }
}

#[test]
fn buffers_and_measurements_work_in_any_state() {
    let host = Host::new(GlProfile::Core);
    let (gpu, texture) = (host.attach(), host.texture(R8, Size::new(1, 2), &[1.0; 8]));
    let outcome = host.unnoticed("buffers and measurements", || {
        let keys = gpu.buffer_from(&[3u32, 0, 1, 3])?.nonzero()?;
        keys.sort()?;
        let zeros = gpu.buffer::<u32>(3)?.download()?;
        Ok::<_, texelflow::Error>((keys.download()?, zeros, wrap(&gpu, texture).histogram(2)?))
    });
    assert_eq!(outcome.unwrap(), (vec![1, 3, 3], vec![0; 3], vec![vec![0, 2]]));
}

#[test]
fn attaching_profiling_and_dropping_leave_no_trace() {
    let host = Host::new(GlProfile::Core);
    let texture = host.texture(RGBA32F, SIZE, &levels(1, SIZE));
    // Hardware's path reads through samplers, and times passes by queries.
    for class in ["hardware", "software"] {
        host.unnoticed(class, || {
            let gpu =
                host.attach_with(&Options::default().tuning(&format!(r#"{{"class": "{class}"}}"#)));
            let (image, pipeline) = (wrap(&gpu, texture), "invert".parse().unwrap());
            let mut plan = gpu.plan(&pipeline, &[("in", image.desc())], image.desc()).unwrap();
            let times = plan.profile(&Bindings::new(&image, &image)).unwrap();
            assert!((1..5_000_000_000).contains(&times[0].duration().as_nanos()), "{times:?}");
            plan.resize(Size::new(5, 5)).unwrap();
            gpu.image(plan.output()).unwrap();
            gpu.finish().unwrap();
        });
    }
}

#[test]
fn the_hosts_own_error_is_still_there_afterwards() {
    let host = Host::new(GlProfile::Core);
    let texture = host.texture(RGBA8, SIZE, &levels(1, SIZE));
    unsafe { host.gl.enable(0xdead) };
    let gpu = host.attach();
    let image = wrap(&gpu, texture);
    run(&gpu, "invert", &image, &image).unwrap();
    image.download().unwrap();
    assert_eq!(unsafe { host.gl.get_error() }, INVALID_ENUM);
}

#[test]
fn the_hosts_choice_of_subroutines_stays() {
    let host = Host::new(GlProfile::Core);
    let gpu = host.attach();
    let image = wrap(&gpu, host.storage(RGBA8, SIZE));
    let choose: extern "system" fn(u32, i32, &[u32; 2]) =
        unsafe { transmute(host.address(c"glUniformSubroutinesuiv")) };
    let ask: extern "system" fn(u32, i32, &mut u32) =
        unsafe { transmute(host.address(c"glGetUniformSubroutineuiv")) };
    unsafe { host.gl.use_program(Some(host.program(include_str!("choose.comp")))) };
    for choices in [[0, 1], [1, 0]] {
        choose(COMPUTE_SHADER, 2, &choices);
        host.unnoticed("subroutines", || run(&gpu, "invert", &image, &image)).unwrap();
        let mut found = [u32::MAX; 2];
        (0..).zip(&mut found).for_each(|(location, it)| ask(COMPUTE_SHADER, location, it));
        assert_eq!(found, choices);
    }
}

/// In a context that shares our textures, their names would be those of the host's framebuffers.
#[test]
fn no_framebuffer_is_kept_between_calls() {
    let host = Host::new(GlProfile::Core);
    let gpu = host.attach();
    let image = wrap(&gpu, host.storage(SRGB8_ALPHA8, SIZE));
    run(&gpu, "invert", &image, &image).unwrap();
    let mut names = (1..100).map(|name: u32| NativeFramebuffer(name.try_into().unwrap()));
    assert!(!names.any(|name| unsafe { host.gl.is_framebuffer(name) }));
}

#[test]
fn the_hosts_own_image_stores_are_seen_without_a_barrier() {
    let host = Host::new(GlProfile::Core);
    let (gpu, gl, size) = (host.attach(), &host.gl, Size::new(512, 512));
    let texture = host.storage(RGBA8, size);
    let (image, paint) = (wrap(&gpu, texture), host.program(include_str!("paint.comp")));
    for level in 1..10 {
        unsafe {
            gl.use_program(Some(paint));
            gl.uniform_1_f32(Some(&NativeUniformLocation(0)), f32::from(level) / 255.0);
            gl.bind_image_texture(0, Some(texture), 0, false, 0, WRITE_ONLY, RGBA8);
            gl.dispatch_compute(size.width / 16, size.height / 16, 1);
        }
        assert!(image.download().unwrap().bytes().iter().all(|&it| it == level));
    }
}

#[test]
fn a_host_that_opts_out_gets_its_pixels_but_not_its_bindings() {
    let host = Host::new(GlProfile::Core);
    let gpu = host.attach_with(&Options::default().restore_bindings(false));
    let texture = host.texture(RGBA8, SIZE, &vec![1.0; 4 * SIZE.area() as usize]);
    let (image, before) = (wrap(&gpu, texture), host.snapshot());
    run(&gpu, "invert", &image, &image).unwrap();
    assert_ne!(host.snapshot(), before);
    assert!(host.read(texture, SIZE).chunks(4).all(|pixel| pixel == [0.0, 0.0, 0.0, 1.0]));
    let filter = unsafe { host.gl.get_tex_parameter_i32(TEXTURE_2D, TEXTURE_MIN_FILTER) };
    assert_eq!(filter as u32, NEAREST_MIPMAP_LINEAR);
}

#[test]
fn changing_values_tells_the_debug_callback_nothing() {
    let mut host = Host::new(GlProfile::Core);
    let heard = Arc::new(Mutex::new(Vec::new()));
    let listener = Arc::clone(&heard);
    unsafe {
        host.gl.enable(DEBUG_OUTPUT);
        host.gl.enable(DEBUG_OUTPUT_SYNCHRONOUS);
        host.gl.debug_message_control(DONT_CARE, DONT_CARE, DONT_CARE, &[], false);
        host.gl.debug_message_control(DONT_CARE, DEBUG_TYPE_PERFORMANCE, DONT_CARE, &[], true);
        host.gl.debug_message_callback(move |_, _, _, _, text| {
            listener.lock().unwrap().push(text.to_owned())
        });
    }
    let gpu = host.attach();
    let image = wrap(&gpu, host.storage(RGBA8, SIZE));
    let pipeline = "blur 2 | invert region=1,1,5,5".parse().unwrap();
    let mut plan = gpu.plan(&pipeline, &[("in", image.desc())], image.desc()).unwrap();
    for step in 0..20 {
        plan.set("blur.sigma", 2.0 - 0.01 * f64::from(step)).unwrap();
        plan.set("invert.region", format!("{step},1,5,5").as_str()).unwrap();
        plan.run(&Bindings::new(&image, &image)).unwrap();
    }
    gpu.finish().unwrap();
    assert_eq!(*heard.lock().unwrap(), [""; 0]);
}
