//! Writing YUV frames, of 8 bits and more.

use texelflow::{Alpha, Bindings, FrameDesc, Pipeline, Pixels, Ports, Size, YuvLayout, YuvMatrix};

use crate::support::{Picture, Random, every_path, gpu};

const LAYOUTS: [YuvLayout; 5] =
    [YuvLayout::Nv12, YuvLayout::I420, YuvLayout::Yuyv, YuvLayout::I422, YuvLayout::I444];

/// The samples of `picture` in limited-range BT.2020, in the order of memory and not yet rounded.
fn encoded(picture: &Picture, layout: YuvLayout, bits: u32) -> Vec<f64> {
    let (width, height) = (i64::from(picture.size.width), i64::from(picture.size.height));
    let (across, down) = match layout {
        YuvLayout::Nv12 | YuvLayout::I420 => (2, 2),
        YuvLayout::I444 => (1, 1),
        _ => (2, 1),
    };
    let pixel = |x, y| {
        let [r, g, b, _] = picture.at(x, y, "clamp").map(|it| it.clamp(0.0, 1.0));
        let luma = 0.2627 * r + 0.678 * g + 0.0593 * b;
        let [u, v] = [(b - luma) / 1.8814, (r - luma) / 1.4746].map(|it| 128.0 + 224.0 * it);
        [16.0 + 219.0 * luma, u, v].map(|level| level * f64::from(1 << (bits - 8)))
    };
    let chroma = |(x, y), k: usize| {
        let cell = (0..across * down).map(|at| pixel(x + at % across, y + at / across)[k]);
        cell.sum::<f64>() / (across * down) as f64
    };
    let grid = |across: i64, down: i64| {
        let row = move |y| (0..width).step_by(across as usize).map(move |x| (x, y));
        (0..height).step_by(down as usize).flat_map(row)
    };
    let (luma, cells) = (grid(1, 1).map(|(x, y)| pixel(x, y)[0]), grid(across, down));
    match layout {
        YuvLayout::Yuyv => cells
            .flat_map(|at @ (x, y)| {
                [pixel(x, y)[0], chroma(at, 1), pixel(x + 1, y)[0], chroma(at, 2)]
            })
            .collect(),
        YuvLayout::Nv12 => {
            luma.chain(cells.flat_map(|at| [chroma(at, 1), chroma(at, 2)])).collect()
        }
        _ => luma
            .chain(cells.clone().map(|at| chroma(at, 1)))
            .chain(cells.map(|at| chroma(at, 2)))
            .collect(),
    }
}

#[test]
fn every_layout_and_depth_matches_the_formulas() {
    let gpu = gpu();
    for size in [Size::new(1, 1), Size::new(7, 5), Size::new(34, 18)] {
        let noise = Picture::random(4, size, Alpha::Ignored);
        let picture = noise.map(|c| c.map(|sample| 1.25 * sample - 0.125));
        let image = gpu.upload(&picture.to_pixels()).unwrap();
        for (layout, bits) in LAYOUTS.into_iter().flat_map(|layout| [(layout, 8), (layout, 10)]) {
            let frame = FrameDesc::yuv(size, layout, YuvMatrix::Bt2020).with_bits(bits);
            let mut downloader = gpu.downloader(frame, 1).unwrap();
            downloader.submit(&image).unwrap();
            let pixels = downloader.next_frame().unwrap();
            let is_high = matches!(layout, YuvLayout::Nv12 | YuvLayout::Yuyv);
            let level = |sample: &[u8]| match *sample {
                [low, high] => {
                    f64::from(u16::from_le_bytes([low, high])) / if is_high { 64.0 } else { 1.0 }
                }
                _ => f64::from(sample[0]),
            };
            let rows: Vec<u8> = pixels.rows().flatten().copied().collect();
            let found: Vec<_> = rows.chunks(bits.div_ceil(8) as usize).map(level).collect();
            let expected = encoded(&picture, layout, bits);
            assert_eq!(found.len(), expected.len(), "{frame}");
            assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 0.501), "{frame}");
        }
    }
}

#[test]
fn unclamped_frames_pass_unchanged_and_keep_their_padding() {
    for gpu in every_path() {
        for (layout, bits, stride) in
            [(YuvLayout::I420, 8, 11), (YuvLayout::Nv12, 16, 20), (YuvLayout::I444, 8, 9)]
        {
            let frame = FrameDesc::yuv(Size::new(7, 5), layout, YuvMatrix::Bt709).with_bits(bits);
            let frame = frame.with_full_range().unclamped().with_stride(stride);
            let words = frame.bytes().div_ceil(4);
            let [source, old] = [1, 2].map(|seed| Random(seed).bytes(4 * words));
            let [from, to] = [&source, &old].map(|bytes| {
                gpu.buffer_from(&bytemuck::pod_collect_to_vec::<u8, u32>(bytes)).unwrap()
            });
            let ports = Ports::default().input("in", frame).output(frame);
            let mut plan = gpu.plan_ports(&Pipeline::new(), &ports).unwrap();
            let ends = [&from, &to].map(|buffer| buffer.as_pixels(frame).unwrap());
            plan.run(&Bindings::between(&ends[0], &ends[1])).unwrap();

            let mut expected = Pixels::of_frame(old, frame).unwrap();
            let source = Pixels::of_frame(source, frame).unwrap();
            expected.rows_mut().zip(source.rows()).for_each(|(to, from)| to.copy_from_slice(from));
            assert_eq!(
                bytemuck::cast_slice::<u32, u8>(&to.download().unwrap()),
                expected.bytes(),
                "{frame}"
            );
        }
    }
}

#[test]
fn tiles_of_any_size_share_no_chroma() {
    let (gpu, pixels) = (gpu(), Picture::random(2, Size::new(21, 13), Alpha::Ignored).to_pixels());
    let frame = FrameDesc::yuv(Size::new(21, 13), YuvLayout::Nv12, YuvMatrix::Bt601);
    let pipeline = "invert".parse().unwrap();
    let job = || gpu.job(&pipeline).input("in", &pixels).output(frame);
    assert_eq!(job().tile(7).run().unwrap().bytes(), job().run().unwrap().bytes());
}
