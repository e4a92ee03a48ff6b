//! Every op gives the same result on grey, colour and data, from textures and from buffers, whole
//! and in tiles. The yardstick is its result on float colour, which each op's own tests hold to
//! a reference.

use texelflow::{
    Bindings, Depth, ErrorKind, Gpu, ImageDesc, Layout, Origin, Output, Pipeline, Pixels, Ports,
    Result, Size, ops,
};

use crate::support::{Random, every_path, gpu, numbers, sample_steps, tuned};

/// Odd, so that neither rows nor the frame end with a whole bundle.
const SIZE: Size = Size::new(45, 31);

fn on_textures(gpu: &Gpu, pipeline: &Pipeline, input: &Pixels) -> Result<Pixels> {
    gpu.run(pipeline, &gpu.upload(input)?)?.download()
}

fn on_buffers(gpu: &Gpu, pipeline: &Pipeline, input: &Pixels) -> Result<Pixels> {
    let ports = Ports::default().input("in", input.frame()).output(Output::default().frame());
    let mut plan = gpu.plan_ports(pipeline, &ports)?;
    let (from, to) = (gpu.pixel_buffer(input.frame())?, gpu.pixel_buffer(plan.output())?);
    let mut result = Pixels::zeroed(plan.output())?;
    from.upload(input)?;
    plan.run(&Bindings::between(&from, &to))?;
    to.download_into(&mut result).map(|()| result)
}

/// The result by each route. Only the tiled one may be missing, where the op says so.
fn by_every_route(gpu: &Gpu, text: &str, input: &Pixels) -> Result<Vec<Pixels>> {
    let pipeline = text.parse()?;
    let mut results = vec![on_textures(gpu, &pipeline, input)?, on_buffers(gpu, &pipeline, input)?];
    match gpu.job(&pipeline).input("in", input).tile(20).run() {
        Ok(tiled) => results.push(tiled),
        Err(refusal) => assert!(refusal.to_string().contains("cannot be tiled"), "{refusal}"),
    }
    Ok(results)
}

fn floats(samples: impl IntoIterator<Item = f32>, layout: Layout) -> Pixels {
    let bytes = samples.into_iter().flat_map(f32::to_ne_bytes).collect();
    Pixels::new(bytes, ImageDesc::new(SIZE, layout, Depth::F32)).unwrap()
}

#[track_caller]
fn assert_near(got: &[f64], expected: &[f64], tolerance: f64, what: &str) {
    assert_eq!(got.len(), expected.len(), "{what}");
    for (at, (got, expected)) in got.iter().zip(expected).enumerate() {
        assert!(
            (got - expected).abs() <= tolerance,
            "{what}: sample {at} is {got}, not {expected}"
        );
    }
}

#[test]
fn every_op_takes_grey_and_colour_bytes_by_every_route() {
    let gpu = gpu();
    for layout in [Layout::Grey, Layout::Rgb] {
        let bytes = Random(5).bytes(SIZE.area() as usize * layout.channels());
        let as_floats = floats(bytes.iter().map(|&level| f32::from(level) / 255.0), layout);
        let input = Pixels::new(bytes, ImageDesc::new(SIZE, layout, Depth::U8)).unwrap();
        for text in sample_steps() {
            let (pipeline, what) = (text.parse().unwrap(), format!("{text} on {layout}"));
            let Ok(exact) = on_textures(&gpu, &pipeline, &as_floats) else {
                assert!(by_every_route(&gpu, &text, &input).is_err(), "{what}");
                continue;
            };
            let results = by_every_route(&gpu, &text, &input).unwrap();
            let mut expected = numbers(&exact);
            // Otsu's bins follow the depth, so there the routes can only agree with one another.
            if text.contains("otsu") {
                expected = numbers(&results[0]);
            } else if !exact.desc().layout().is_data() {
                expected.iter_mut().for_each(|it| *it = (*it * 255.0).clamp(0.0, 255.0));
            }
            results.iter().for_each(|got| assert_near(&numbers(got), &expected, 0.51, &what));
        }
    }
}

#[test]
fn every_op_takes_each_band_of_data_as_grey_or_refuses_it_by_name() {
    const BANDS: usize = 6;
    let (gpu, mut random) = (gpu(), Random(6));
    let samples: Vec<f32> =
        (0..SIZE.area() as usize * BANDS).map(|_| random.unit() as f32).collect();
    let input = floats(samples.iter().copied(), Layout::Bands(BANDS as u16));
    for (op, text) in ops::catalogue().into_iter().zip(sample_steps()) {
        // These look at all bands together, or need a white, with the sample's arguments.
        let text = match op.name() {
            "blend" => "blend in mode=multiply opacity=0.8",
            "levels" => "levels 0.1 white=0.8",
            "solid" => "solid 7 region=3,3,20,9",
            "threshold" => "threshold 0.3 mode=excess",
            _ => &text,
        };
        if !op.to_string().contains("It takes data too.") {
            let refusal = by_every_route(&gpu, text, &input).unwrap_err();
            assert_eq!(refusal.kind(), ErrorKind::Pipeline);
            assert!(refusal.to_string().starts_with(op.name()), "{refusal}");
            continue;
        }
        let results = by_every_route(&gpu, text, &input).unwrap();
        for band in 0..BANDS {
            let grey = floats(samples.iter().copied().skip(band).step_by(BANDS), Layout::Grey);
            let expected = numbers(&on_textures(&gpu, &text.parse().unwrap(), &grey).unwrap());
            for result in &results {
                let got: Vec<_> = numbers(result).into_iter().skip(band).step_by(BANDS).collect();
                assert_near(&got, &expected, 1e-5, &format!("{text}, band {band}"));
            }
        }
    }
}

#[test]
fn constant_data_comes_through_a_blur_unchanged() {
    let field = floats([2.0, -1.0].repeat(SIZE.area() as usize), Layout::Bands(2));
    let bands = [700_u16, 65_535, 3, 0].repeat(SIZE.area() as usize);
    let bands = Pixels::from_samples(&bands, SIZE, Layout::Bands(4)).unwrap();
    let bands = Pixels::new(bands.bytes().to_vec(), bands.desc()).unwrap();
    for gpu in every_path() {
        for (input, tolerance) in [(&field, 1e-6), (&bands, 0.0)] {
            for result in by_every_route(&gpu, "blur 2", input).unwrap() {
                assert_eq!(result.desc(), input.desc());
                assert_near(&numbers(&result), &numbers(input), tolerance, "blur 2");
            }
        }
    }
}

#[test]
fn labels_up_to_two_to_the_24_are_moved_exactly() {
    let (width, height) = (SIZE.width as i32, SIZE.height as i32);
    let label = |x: i32, y: i32| ((1 << 24) - y * width - x) * if y % 2 == 0 { 1 } else { -1 };
    let grid = |columns: i32, rows: i32, at: &dyn Fn(i32, i32) -> i32| -> Vec<i32> {
        (0..columns * rows).map(|index| at(index % columns, index / columns)).collect()
    };
    let bytes = grid(width, height, &label).into_iter().flat_map(i32::to_ne_bytes).collect();
    let input = Pixels::new(bytes, ImageDesc::new(SIZE, Layout::Bands(1), Depth::I32)).unwrap();
    for gpu in every_path() {
        for (text, expected) in [
            ("flip", grid(width, height, &|x, y| label(width - 1 - x, y))),
            ("crop 0,2,30,9", grid(30, 9, &|x, y| label(x, y + 2))),
            (
                "resize scale=3 filter=nearest",
                grid(3 * width, 3 * height, &|x, y| label(x / 3, y / 3)),
            ),
        ] {
            for result in by_every_route(&gpu, text, &input).unwrap() {
                assert!(result.to_samples::<i32>().unwrap() == expected, "{text}");
            }
        }
    }
}

#[test]
fn data_comes_back_in_its_own_type_rounded_and_saturated() {
    let gpu = gpu();
    let samples = [-5e9, -40_000.0, -1.5, -0.4, 0.5, 1.5, 254.6, 70_000.0, 5e9];
    let input = floats(samples.into_iter().cycle().take(SIZE.area() as usize), Layout::Bands(1));
    for (depth, least, greatest) in [
        (Depth::U8, 0.0, 255.0),
        (Depth::U16, 0.0, 65_535.0),
        (Depth::I16, -32_768.0, 32_767.0),
        (Depth::U32, 0.0, u32::MAX.into()),
        (Depth::I32, i32::MIN.into(), i32::MAX.into()),
    ] {
        let expected = samples.map(|it| f64::from(it).round_ties_even().clamp(least, greatest));
        let copy = Pipeline::new();
        let job = gpu.job(&copy).input("in", &input).output(Output::default().depth(depth));
        assert_eq!(numbers(&job.run().unwrap())[..samples.len()], expected, "{depth:?}");
        let image = gpu.image(input.desc().with_depth(depth)).unwrap();
        image.upload(&input).unwrap();
        assert_eq!(numbers(&image.download().unwrap())[..samples.len()], expected, "{depth:?}");
    }
}

#[test]
fn levels_and_histograms_of_data_are_in_its_own_numbers() {
    let (gpu, mut random) = (gpu(), Random(8));
    let count = |at: u64| (if at % 45 < 20 { -900 } else { 2000 }) + (random.bits() % 101) as i16;
    let counts: Vec<i16> = (0..SIZE.area()).map(count).collect();
    let input = Pixels::from_samples(&counts, SIZE, Layout::Bands(1)).unwrap();
    let input = Pixels::new(input.bytes().to_vec(), input.desc()).unwrap();
    let each = |change: &dyn Fn(f64) -> f64| counts.iter().map(|&it| change(it.into())).collect();
    let mask = |level: f64| each(&|count| if count > level { 255.0 } else { 0.0 });
    let cases: [(_, _, Vec<f64>); 4] = [
        ("threshold 2050", Depth::U8, mask(2050.0)),
        ("threshold otsu", Depth::U8, mask(0.0)),
        ("levels auto=true", Depth::F32, each(&|count| (count + 900.0) / 3000.0)),
        ("levels -1000 white=3000", Depth::F32, each(&|count| (count + 1000.0) / 4000.0)),
    ];
    for (text, depth, expected) in cases {
        for result in by_every_route(&gpu, text, &input).unwrap() {
            assert_eq!(result.desc(), ImageDesc::new(SIZE, Layout::Grey, depth), "{text}");
            assert_near(&numbers(&result), &expected, 1e-6, text);
        }
    }
    let image = gpu.upload(&input).unwrap();
    assert_eq!(image.histogram(3).unwrap(), [[20 * 31, 0, 25 * 31]]);
    let stats = image.stats().unwrap()[0];
    assert_eq!([stats.min(), stats.max()], [-900.0, 2100.0]);
    for op in ["invert", "gamma", "canny"] {
        let refusal = gpu.run(&op.parse().unwrap(), &image).unwrap_err().to_string();
        assert!(refusal.starts_with(op) && refusal.contains("needs colour"), "{refusal}");
    }
}

#[test]
fn grey_takes_a_quarter_of_the_temporary_memory_of_colour() {
    let (gpu, pipeline) = (gpu(), "blur 30 | sobel".parse().unwrap());
    let size = Size::new(1920, 1080);
    let [grey, colour] = [Layout::Grey, Layout::Rgb].map(|layout| {
        let inputs = [("in", ImageDesc::new(size, layout, Depth::U8))];
        gpu.explain(&pipeline, &inputs, Output::default()).unwrap().working_bytes()
    });
    assert_eq!(4 * grey, colour);
}

#[test]
fn small_stencils_between_frames_are_one_dispatch_and_match_textures_at_every_border() {
    let gpu = tuned(r#"{"class": "hardware"}"#);
    for (text, layout, width) in [
        ("dilate 1", Layout::Grey, 48),
        ("invert | blur radius=2 border=mirror | blend in mode=screen", Layout::Rgb, 20),
        ("laplacian border=wrap", Layout::Bgr, 4),
        ("sobel border=zero | gamma 2", Layout::Rgba, 7),
        ("median 1 border=mirror", Layout::GreyAlpha, 6),
        ("convolve 1,2,-1 width=1 border=zero", Layout::Bands(1), 12),
    ] {
        let desc = ImageDesc::new(Size::new(width, 11), layout, Depth::U8);
        let input = Pixels::new(Random(4).bytes(11 * desc.row_bytes()), desc).unwrap();
        let pipeline = text.parse().unwrap();
        let ports = Ports::default().input("in", input.frame()).output(input.frame());
        assert_eq!(gpu.plan_ports(&pipeline, &ports).unwrap().report().dispatches(), 1, "{text}");
        let [textures, buffers] = [on_textures, on_buffers].map(|run| run(&gpu, &pipeline, &input));
        assert_near(&numbers(&buffers.unwrap()), &numbers(&textures.unwrap()), 1.0, text);
    }
}

#[test]
fn fused_stencils_read_a_frame_where_it_lies_only_if_the_first_reads_columns() {
    let gpu = tuned(r#"{"class": "hardware"}"#);
    let desc = ImageDesc::new(Size::new(640, 480), Layout::Grey, Depth::U8);
    let frame = Pixels::new(vec![0; 640 * 480], desc).unwrap().frame();
    let ports = Ports::default().input("in", frame).output(frame);
    for (text, dispatches) in [
        ("blur radius=2 | sobel", 1),
        ("open 2", 1),
        ("dilate 4 shape=disk", 2),
        ("invert | sobel | invert | blur radius=2", 2),
        ("sobel | blur 10", 2),
        ("sobel | blur 1 border=wrap", 3),
    ] {
        let plan = gpu.plan_ports(&text.parse().unwrap(), &ports).unwrap();
        assert_eq!(plan.report().dispatches(), dispatches, "{text}");
    }
}

#[test]
fn a_sampler_tints_no_grey() {
    let desc = ImageDesc::new(Size::new(267, 200), Layout::Rgb, Depth::U8);
    let greys = Random(1).bytes(267 * 200).into_iter().flat_map(|level| [level; 3]);
    let input = Pixels::new(greys.collect::<Vec<_>>(), desc).unwrap();
    let pipeline = "warp 0.8,0.3,-2.4,-0.3,0.9,3.1".parse().unwrap();
    let result = on_buffers(&tuned(r#"{"class": "hardware"}"#), &pipeline, &input).unwrap();
    assert!(result.bytes().chunks(3).all(|pixel| pixel == [pixel[0]; 3]));
}

#[test]
fn samplers_between_frames_are_one_dispatch_and_match_floats_at_every_edge() {
    let gpu = tuned(r#"{"class": "hardware"}"#);
    let turned = "warp 0.8,0.3,-2.4,-0.3,0.9,3.1";
    for (layout, size, origin) in [
        (Layout::Rgb, Size::new(131, 37), Origin::TopLeft),
        (Layout::Bgr, Size::new(68, 9), Origin::BottomLeft),
        (Layout::Grey, Size::new(70, 35), Origin::TopLeft),
        (Layout::Bands(2), Size::new(7, 5), Origin::BottomLeft),
        (Layout::Bands(4), Size::new(9, 4), Origin::TopLeft),
        (Layout::Rgb, Size::new(1, 1), Origin::TopLeft),
    ] {
        let desc = ImageDesc::new(size, layout, Depth::U8).with_origin(origin);
        let bytes = Random(4).bytes(size.height as usize * desc.row_bytes());
        let input = Pixels::new(bytes, desc).unwrap();
        let scale = if layout.is_data() { 1.0 } else { 255.0 };
        for rest in ["border=clamp", "border=zero", "border=mirror", "color=1", "| invert"] {
            let text = format!("{turned} {rest}");
            let Ok(mut exact) = gpu.plan(
                &text.parse().unwrap(),
                &[("in", desc)],
                Output::default().depth(Depth::F32),
            ) else {
                assert!(layout.is_data() && rest == "| invert");
                continue;
            };
            let floats = gpu.image(exact.output()).unwrap();
            exact.run(&Bindings::new(&gpu.upload(&input).unwrap(), &floats)).unwrap();
            let expected = numbers(&floats.download().unwrap()).into_iter().map(|it| it * scale);

            let ports = Ports::default().input("in", input.frame()).output(input.frame());
            let plan = gpu.plan_ports(exact.pipeline(), &ports).unwrap();
            assert_eq!(plan.report().dispatches(), 1, "{text}");
            let got = numbers(&on_buffers(&gpu, exact.pipeline(), &input).unwrap());
            assert_near(&got, &expected.collect::<Vec<_>>(), 0.51, &format!("{text} on {desc}"));
        }
    }
}
