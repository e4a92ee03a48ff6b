//! What a plan dispatches and allocates, and changing it between runs.

use serde_json::{Value, json};
use texelflow::{
    Alpha, Bindings, Depth, ErrorKind, Gpu, ImageDesc, Layout, Output, Pipeline, Pixels, Rect, Size,
};

use crate::support::{Picture, Random, allocations, every_path, filter, gpu, tuned};

const SIX_OPS: &str =
    "contrast 1.2 | saturation 1.3 | gamma 1.25 | blur sigma=0.667 radius=2 | sobel | invert";
const FRAME: ImageDesc = ImageDesc::new(Size::new(1920, 1080), Layout::Rgba, Depth::U8);

fn explain(gpu: &Gpu, text: &str) -> Value {
    let report = gpu.explain(&text.parse().unwrap(), &[("in", FRAME)], Output::default()).unwrap();
    serde_json::from_str(&report.to_json()).unwrap()
}

fn dispatches(gpu: &Gpu, text: &str) -> usize {
    explain(gpu, text)["dispatches"].as_array().unwrap().len()
}

#[test]
fn per_pixel_ops_and_stencils_fuse() {
    let twenty = ["invert", "gamma 1.1", "contrast 1.1", "saturation 0.9", "brightness 0.01"]
        .repeat(4)
        .join("|");
    for gpu in every_path() {
        assert_eq!(dispatches(&gpu, &twenty), 1);
        assert_eq!(
            dispatches(&gpu, "gamma 2 | invert region=0,0,9,9 | sobel | invert"),
            1 + usize::from(gpu.info().is_software())
        );
        assert_eq!(dispatches(&gpu, "unused = blur 50; invert"), 1);
        assert!(dispatches(&gpu, SIX_OPS) <= 3);
    }
    assert_eq!(dispatches(&tuned(r#"{"class": "hardware"}"#), SIX_OPS), 1);
}

#[test]
fn a_long_chain_takes_two_temporaries_with_a_barrier_before_each_later_pass() {
    let report = explain(&tuned(r#"{"class": "hardware"}"#), &["blur 16"; 4].join("|"));
    assert_eq!(report["working_bytes"].as_u64().unwrap() / (1920 * 1080 * 16), 2);
    let passes = report["dispatches"].as_array().unwrap();
    assert_eq!((passes.len(), &passes[0]["barrier"]), (8, &json!([])));
    assert!(
        passes[1..].iter().all(|pass| pass["barrier"] == json!(["image access", "texture fetch"]))
    );
}

#[test]
fn a_thousand_ops_run() {
    let input = Picture::random(1, Size::new(5, 4), Alpha::Straight);
    filter(&gpu(), &["invert"; 1000].join("|"), &input).assert_close(
        &input,
        0.0,
        "inverted 1,000 times",
    );
}

#[test]
fn running_again_allocates_and_compiles_nothing() {
    let gpu = gpu();
    let input =
        gpu.upload(&Picture::random(1, Size::new(40, 30), Alpha::Straight).to_pixels()).unwrap();
    // The blur's weights are uniforms, and the kernel's are too many for that.
    let kernel = |weight: i32| vec![weight.to_string(); 49].join(",");
    let text = format!("blur 1 | convolve {} | contrast 2 | mosaic 4 region=0,0,9,9", kernel(0));
    let pipeline = text.parse().unwrap();
    let mut plan = gpu.plan(&pipeline, &[("in", input.desc())], Output::default()).unwrap();
    let output = gpu.image(plan.output()).unwrap();
    plan.run(&Bindings::new(&input, &output)).unwrap();

    let before = (gpu.object_counts(), allocations());
    (0..10).for_each(|frame| plan.run(&Bindings::new(&input, &output).time(frame as f32)).unwrap());
    assert_eq!((gpu.object_counts(), allocations()), before);

    let mut slide = |frame: i32| {
        plan.set("contrast.amount", frame).unwrap();
        plan.set("convolve.kernel", kernel(frame).as_str()).unwrap();
        plan.set("blur.sigma", 0.7 + f64::from(frame) / 100.0).unwrap();
        plan.set("mosaic.region", &vec![Rect::new(frame, 3, 9, 9); frame as usize][..]).unwrap();
    };
    slide(1);
    let made = gpu.object_counts().made;
    (2..20).for_each(slide);
    assert_eq!(gpu.object_counts().made, made);
}

#[test]
fn values_and_sizes_change_and_a_failed_change_changes_nothing() {
    let gpu = gpu();
    let desc = Picture::random(1, Size::new(9, 9), Alpha::Ignored).to_pixels().desc();
    let mut plan =
        gpu.plan(&"blur 1 | brightness".parse().unwrap(), &[("in", desc)], desc).unwrap();
    plan.set("blur.sigma", 0.6).unwrap();
    plan.set("brightness.amount", 0.25).unwrap();
    plan.resize(Size::new(31, 7)).unwrap();
    assert_eq!(plan.set("blur.sigma", f64::NAN).unwrap_err().kind(), ErrorKind::Pipeline);
    assert_eq!(plan.resize(Size::new(0, 7)).unwrap_err().kind(), ErrorKind::Argument);

    let picture = Picture::random(2, Size::new(31, 7), Alpha::Ignored);
    let (input, output) =
        (gpu.upload(&picture.to_pixels()).unwrap(), gpu.image(plan.output()).unwrap());
    plan.run(&Bindings::new(&input, &output)).unwrap();
    let expected = filter(&gpu, "blur 0.6 | brightness 0.25", &picture);
    Picture::from_pixels(&output.download().unwrap()).assert_close(
        &expected,
        0.0,
        "after the changes",
    );
}

#[test]
fn bindings_that_do_not_fit_the_plan_are_refused() {
    let gpu = gpu();
    let desc = FRAME.with_size(Size::new(8, 8));
    let mut plan = gpu.plan(&Pipeline::new(), &[("in", desc)], desc).unwrap();
    let (right, wrong) =
        (gpu.image(desc).unwrap(), gpu.image(desc.with_depth(Depth::F32)).unwrap());
    for (bindings, cause) in [
        (Bindings::to(&right), "`in` is not bound"),
        (Bindings::new(&wrong, &right), "planned as 8x8 Rgba U8"),
        (Bindings::new(&right, &wrong), "the output"),
    ] {
        let error = plan.run(&bindings).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_hundred_frames_inverted_twice_each_come_back_at_once() {
    let (gpu, invert) = (gpu(), "invert".parse().unwrap());
    let mut random = Random(100);
    for _ in 0..100 {
        let bytes = random.bytes(67 * 41 * 4);
        let frame = gpu
            .upload(&Pixels::from_samples(&bytes, Size::new(67, 41), Layout::Rgba).unwrap())
            .unwrap();
        let twice = gpu.run(&invert, &gpu.run(&invert, &frame).unwrap()).unwrap();
        assert!(twice.download().unwrap().bytes() == bytes);
    }
}

#[test]
fn objects_level_off_over_a_thousand_sizes() {
    let (gpu, blur) = (gpu(), "blur 5".parse().unwrap());
    let alive: Vec<u64> = (0..1000)
        .map(|round| {
            let desc = FRAME.with_size(Size::new(1 + round % 40, 1 + round / 40));
            gpu.run(&blur, &gpu.upload(&Pixels::zeroed(desc).unwrap()).unwrap()).unwrap();
            gpu.object_counts().alive
        })
        .collect();
    assert!(alive[100..].iter().max() <= alive[..100].iter().max(), "{alive:?}");
}

#[test]
fn two_engines_share_a_thread_and_outlive_each_other() {
    let input = Picture::random(1, Size::new(5, 4), Alpha::Straight);
    let (first, second) = (gpu(), gpu());
    let [of_first, of_second] =
        [&first, &second].map(|gpu| gpu.upload(&input.to_pixels()).unwrap());
    assert!(
        second.run(&Pipeline::new(), &of_first).unwrap_err().to_string().contains("another engine")
    );
    drop(first);
    Picture::from_pixels(&of_first.download().unwrap()).assert_close(
        &input,
        0.0,
        "after its engine",
    );
    drop(of_first);
    Picture::from_pixels(&of_second.download().unwrap()).assert_close(
        &input,
        0.0,
        "after the other",
    );
}

#[test]
fn a_new_radius_runs_at_once_in_a_general_kernel_and_later_in_its_own() {
    let picture = Picture::random(3, Size::new(40, 30), Alpha::Straight);
    for baseline in [false, true] {
        let gpu = tuned(&format!(r#"{{"class": "hardware", "baseline": {baseline}}}"#));
        let input = gpu.upload(&picture.to_pixels()).unwrap();
        let pipeline = "blur 0.5 | dilate 2 | invert".parse().unwrap();
        let mut plan = gpu.plan(&pipeline, &[("in", input.desc())], Output::default()).unwrap();
        let output = gpu.image(plan.output()).unwrap();
        let run = |plan: &mut texelflow::Plan| {
            plan.run(&Bindings::new(&input, &output)).unwrap();
            Picture::from_pixels(&output.download().unwrap())
        };
        run(&mut plan);
        let programs = gpu.object_counts().programs;
        for (sigma, radius) in [(3.0, 5), (20.0, 60), (1.0, 3)] {
            plan.set("blur.sigma", sigma).unwrap();
            plan.set("dilate.radius", radius).unwrap();
            let general = run(&mut plan);
            let expected = filter(&crate::support::gpu(), &plan.pipeline().to_string(), &picture);
            general.assert_close(&expected, 1e-5, "in the general kernels");
        }
        assert_eq!(gpu.object_counts().programs, programs);

        let general = run(&mut plan);
        while gpu.object_counts().programs < programs + plan.report().dispatches() {
            run(&mut plan);
        }
        run(&mut plan).assert_close(&general, 1e-5, "in its own kernels");
    }
}
