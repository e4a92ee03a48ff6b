//! Plans and jobs with several outputs, frames in buffers, and lists.

use texelflow::{
    Bindings, Depth, FrameDesc, ImageDesc, Layout, Origin, Output, Pipeline, Pixels, Ports, Size,
    YuvLayout, YuvMatrix,
};

use crate::support::{Random, allocations, every_path, gpu, numbers, tuned};

const PHOTO: ImageDesc = ImageDesc::new(Size::new(37, 22), Layout::Rgb, Depth::U8);

fn noise(frame: impl Into<FrameDesc>) -> Pixels {
    let frame = frame.into();
    Pixels::of_frame(Random(9).bytes(frame.bytes()), frame).unwrap()
}

#[test]
fn one_job_gives_every_named_result_whole_and_in_tiles() {
    let (gpu, photo) = (gpu(), noise(PHOTO));
    let pipeline = "soft = blur 1; mask = soft | threshold otsu; soft | resize 20".parse().unwrap();
    let alone = ["blur 1 | resize 20", "blur 1 | threshold otsu", "blur 1"]
        .map(|text| gpu.job(&text.parse().unwrap()).input("in", &photo).run().unwrap());
    let job = || {
        let named = gpu.job(&pipeline).input("in", &photo).also("mask", Output::default());
        named.also("soft", Output::default())
    };
    let with_main = || job().output(Output::default());
    for (job, first) in [(with_main(), 0), (with_main().tile(9), 0), (job(), 1)] {
        let results = job.run_all().unwrap();
        assert!(results.iter().map(Pixels::bytes).eq(alone[first..].iter().map(Pixels::bytes)));
    }
}

#[test]
fn outputs_that_are_unknown_doubled_or_in_one_place_are_refused() {
    let (gpu, pipeline) = (gpu(), "soft = blur 1; soft | invert".parse().unwrap());
    let ports = |name| Ports::default().input("in", PHOTO).output(PHOTO).also(name, PHOTO);
    for (ports, cause) in [
        (
            ports("sofr"),
            "no result is named `sofr`, so it cannot be an output; did you mean `soft`?",
        ),
        (ports("soft").also("soft", PHOTO), "two outputs are named `soft`"),
        (
            ports("soft").output(PHOTO.with_layout(Layout::Bands(5))),
            "RGB cannot become 5 bands of data",
        ),
    ] {
        assert_eq!(gpu.plan_ports(&pipeline, &ports).unwrap_err().to_string(), cause);
    }
    let mut plan = gpu.plan_ports(&pipeline, &ports("soft")).unwrap();
    let [input, output] = [(); 2].map(|()| gpu.image(PHOTO).unwrap());
    let (frame, main) = (gpu.pixel_buffer(PHOTO).unwrap(), Bindings::new(&input, &output));
    for (bindings, cause) in [
        (main, "the output `soft` is not bound"),
        (main.also(&[("soft", (&output).into())]), "another output is bound to the same memory"),
        (main.also(&[("soft", (&frame).into())]), "soft: planned as 37x22 Rgb U8, but is a frame"),
    ] {
        let error = plan.run(&bindings).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn frames_of_every_packing_are_read_and_written_where_they_lie() {
    let deep = PHOTO.with_depth(Depth::U16);
    let frames = [
        PHOTO.into(),
        PHOTO.with_layout(Layout::Bgra).with_origin(Origin::BottomLeft).into(),
        PHOTO.with_layout(Layout::GreyAlpha).into(),
        FrameDesc::from(deep).with_stride(227),
        FrameDesc::planar(PHOTO),
        FrameDesc::planar(deep),
        FrameDesc::planar(deep.with_layout(Layout::Bands(7))).with_stride(77),
        deep.with_layout(Layout::Bands(5)).with_depth(Depth::I16).into(),
    ];
    for (gpu, frame) in every_path().iter().flat_map(|gpu| frames.map(|frame| (gpu, frame))) {
        // Frames that follow one another in one buffer, with bytes between and after them.
        let (given, length) = (noise(frame), frame.bytes());
        let mut bytes = [given.bytes(), &[7; 3], &vec![0xa5; length], &[7; 20]].concat();
        bytes.truncate(bytes.len() / 4 * 4);
        let words: Vec<u32> =
            bytes.as_chunks().0.iter().map(|&it| u32::from_ne_bytes(it)).collect();
        let buffer = gpu.buffer_from(&words).unwrap();
        let [from, to] = [0, length + 3]
            .map(|offset| gpu.wrap_pixel_buffer(buffer.gl_buffer(), offset as u64, frame).unwrap());
        let ports = Ports::default().input("in", frame).output(frame);
        let mut plan = gpu.plan_ports(&"flip".parse().unwrap(), &ports).unwrap();
        plan.run(&Bindings::between(&from, &to)).unwrap();

        let element = given.rows().next().unwrap().len() / 37;
        let mut expected = Pixels::of_frame(&mut bytes[length + 3..], frame).unwrap();
        for (flipped, row) in expected.rows_mut().zip(given.rows()) {
            flipped.copy_from_slice(&row.rchunks(element).collect::<Vec<_>>().concat());
        }
        let after = buffer.download().unwrap().into_iter().flat_map(u32::to_ne_bytes);
        assert!(after.eq(bytes), "{frame}");
    }
}

#[test]
fn per_pixel_ops_from_a_frame_to_a_frame_are_one_dispatch_with_no_temporary() {
    let gpu = tuned(r#"{"class": "hardware"}"#);
    let size = Size::new(36, 22);
    let (photo, tensor) = (PHOTO.with_size(size), Output::default().depth(Depth::F16).planar());
    let video = FrameDesc::yuv(size, YuvLayout::Nv12, YuvMatrix::Bt709);
    for (frame, output) in [(photo.into(), Output::default().frame()), (video, tensor)] {
        let ports = Ports::default().input("in", frame).output(output);
        let mut plan = gpu.plan_ports(&"gamma 2 | invert".parse().unwrap(), &ports).unwrap();
        assert_eq!((plan.report().dispatches(), plan.report().working_bytes()), (1, 0));
        let texelflow::PortDesc::Frame(result) = plan.outputs()[0] else { panic!("not a frame") };
        let [from, to] = [frame, result].map(|frame| gpu.pixel_buffer(frame).unwrap());
        plan.run(&Bindings::between(&from, &to)).unwrap();
        let before = (gpu.object_counts(), allocations());
        plan.run(&Bindings::between(&from, &to)).unwrap();
        assert_eq!((gpu.object_counts(), allocations()), before);
    }
}

#[test]
fn a_frame_may_be_its_own_output() {
    let (gpu, photo) = (gpu(), noise(PHOTO));
    let ports = Ports::default().input("in", photo.frame()).output(photo.frame());
    let mut plan = gpu.plan_ports(&"flip y".parse().unwrap(), &ports).unwrap();
    let (frame, mut result) = (gpu.pixel_buffer(PHOTO).unwrap(), Pixels::zeroed(PHOTO).unwrap());
    frame.upload(&photo).unwrap();
    plan.run(&Bindings::between(&frame, &frame)).unwrap();
    frame.download_into(&mut result).unwrap();
    assert!(result.rows().eq(photo.bytes().rchunks(PHOTO.row_bytes())));
}

#[test]
fn a_planar_result_holds_each_channel_in_turn_and_yuv_tiles_at_odd_places() {
    let (gpu, photo, copy) = (gpu(), noise(PHOTO), Pipeline::new());
    let planar = Output::default().depth(Depth::F32).planar();
    let tensor = gpu.job(&copy).input("in", &photo).output(planar).tile(16).run().unwrap();
    let expected = (0..3).flat_map(|channel| photo.bytes().iter().skip(channel).step_by(3));
    assert!(numbers(&tensor).iter().map(|it| (it * 255.0).round() as u8).eq(expected.copied()));

    for layout in [YuvLayout::Nv12, YuvLayout::I420, YuvLayout::Yuyv] {
        let video = noise(FrameDesc::yuv(PHOTO.size(), layout, YuvMatrix::Bt601));
        let job = || gpu.job(&copy).input("in", &video).output(PHOTO);
        assert!(job().tile(7).run().unwrap().bytes() == job().run().unwrap().bytes(), "{layout:?}");
    }
}

#[test]
fn a_frame_beyond_the_largest_block_goes_in_strips() {
    let gpu = tuned(r#"{"baseline": true, "untiled_bytes": 1000000000}"#);
    let desc = ImageDesc::new(Size::new(1201, 1203), Layout::Bands(3), Depth::U32);
    let samples: Vec<u32> = (0..3 * 1201 * 1203).collect();
    let frame = FrameDesc::planar(desc.with_origin(Origin::BottomLeft));
    let input = Pixels::of_frame(bytemuck::cast_slice::<_, u8>(&samples), frame).unwrap();
    let result = gpu.job(&"flip y".parse().unwrap()).input("in", &input).run().unwrap();
    let expected = (0..3 * 1201 * 1203).map(|at| at % 3 * 1201 * 1203 + at / 3);
    assert!(result.to_samples::<u32>().unwrap().into_iter().eq(expected));
}

#[test]
fn a_list_of_pixels_goes_from_one_plan_to_the_next_without_a_wait() {
    let gpu = gpu();
    let grey = noise(PHOTO.with_layout(Layout::Bands(1)));
    let listing = "threshold 250 mode=excess".parse().unwrap();
    let mut find = gpu.plan(&listing, &[("in", grey.desc())], Output::default().list(64)).unwrap();
    let ports = Ports::default().input("in", find.outputs()[0]).output(grey.desc());
    let mut draw = gpu.plan_ports(&Pipeline::new(), &ports).unwrap();

    let list = gpu.buffer(64).unwrap().counted_by(&gpu.buffer(1).unwrap()).unwrap();
    let (image, drawn) = (gpu.upload(&grey).unwrap(), gpu.image(grey.desc()).unwrap());
    find.run(&Bindings::between(&image, &list)).unwrap();
    draw.run(&Bindings::between(&list, &drawn)).unwrap();

    let excess: Vec<u8> = grey.bytes().iter().map(|level| level.saturating_sub(250)).collect();
    assert_eq!(drawn.download().unwrap().bytes(), excess);
    let mut points = list.download().unwrap();
    points.sort_by_key(|&[x, y, _]| (y as u32, x as u32));
    let expected = (0..).zip(excess).filter(|it| it.1 > 0);
    let expected =
        expected.map(|(at, level): (u16, _)| [at % 37, at / 37, level.into()].map(f32::from));
    assert_eq!(points, expected.collect::<Vec<_>>());
}
