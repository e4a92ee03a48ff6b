//! Pixels up and down, in every layout, depth and stride.

use half::f16;
use texelflow::{Alpha, Depth, ErrorKind, ImageDesc, Layout, Origin, Pixels, Size};

use crate::support::{Random, gpu, tuned};

const LAYOUTS: [Layout; 6] =
    [Layout::Grey, Layout::GreyAlpha, Layout::Rgb, Layout::Bgr, Layout::Rgba, Layout::Bgra];
const PADDING: u8 = 0xa5;

/// Random pixels with `padding` bytes after each row. Floats reach outside 0..1.
fn padded(desc: ImageDesc, padding: usize) -> Pixels {
    let mut random = Random(desc.size().area());
    let stride = desc.row_bytes() + padding;
    let memory = vec![PADDING; stride * desc.size().height as usize];
    let mut pixels = Pixels::with_stride(memory, desc, stride).unwrap();
    for sample in pixels.rows_mut().flat_map(|row| row.chunks_mut(desc.depth().bytes())) {
        match desc.depth() {
            Depth::F32 => sample.copy_from_slice(&(random.unit() as f32 * 9.0 - 3.0).to_ne_bytes()),
            Depth::F16 => {
                sample.copy_from_slice(&(0x2000 | random.bits() as u16 & 0x9fff).to_ne_bytes())
            }
            _ => sample.copy_from_slice(&random.bits().to_ne_bytes()[..sample.len()]),
        }
    }
    pixels
}

fn round_trips(gpu: &texelflow::Gpu, desc: ImageDesc, padding: usize) {
    let given = padded(desc, padding);
    let mut back =
        Pixels::with_stride(vec![PADDING; given.bytes().len()], desc, given.stride()).unwrap();
    gpu.upload(&given).unwrap().download_into(&mut back).unwrap();
    assert!(back.bytes() == given.bytes(), "{desc}, padded by {padding}");
}

#[test]
fn every_layout_and_depth_round_trips_exactly_and_padding_is_untouched() {
    let gpu = gpu();
    for layout in LAYOUTS {
        for depth in [Depth::U8, Depth::U16, Depth::F16, Depth::F32] {
            for (width, height, padding) in
                [(1, 1, 0), (3, 3, 0), (5, 3, 3), (17, 1, 1), (1, 33, 7), (31, 47, 2)]
            {
                round_trips(&gpu, ImageDesc::new(Size::new(width, height), layout, depth), padding);
            }
        }
    }
}

#[test]
fn an_image_of_several_bands_round_trips_with_either_kind_of_mapping() {
    let desc = ImageDesc::new(Size::new(1501, 2003), Layout::Bgr, Depth::U8);
    let given =
        Pixels::new((0..1501 * 2003 * 3_u32).map(|at| (at % 251) as u8).collect::<Vec<_>>(), desc)
            .unwrap();
    for gpu in [gpu(), tuned(r#"{"baseline": true}"#)] {
        assert!(gpu.upload(&given).unwrap().download().unwrap().bytes() == given.bytes());
    }
}

#[test]
fn a_download_converts_to_what_it_is_given() {
    let gpu = gpu();
    let size = Size::new(1, 2);
    let rgba =
        Pixels::from_samples(&[200_u8, 100, 0, 255, 0, 0, 255, 51], size, Layout::Rgba).unwrap();
    let image = gpu.upload(&rgba).unwrap();
    let down = |desc: ImageDesc| {
        let mut pixels = Pixels::zeroed(desc).unwrap();
        image.download_into(&mut pixels).unwrap();
        pixels
    };
    let bytes = |layout| ImageDesc::new(size, layout, Depth::U8);
    assert_eq!(down(bytes(Layout::Bgra)).bytes(), [0, 100, 200, 255, 255, 0, 0, 51]);
    assert_eq!(down(bytes(Layout::Rgb)).bytes(), [200, 100, 0, 204, 204, 255]);
    assert_eq!(down(bytes(Layout::GreyAlpha)).bytes()[2..], [29, 51]);
    assert_eq!(
        down(bytes(Layout::Rgba).with_alpha(Alpha::Premultiplied)).bytes()[4..],
        [0, 0, 51, 51]
    );
    assert_eq!(
        down(bytes(Layout::Rgba).with_origin(Origin::BottomLeft)).bytes()[..4],
        [0, 0, 255, 51]
    );
    let deep = down(bytes(Layout::Rgba).with_depth(Depth::U16)).to_samples::<u16>().unwrap();
    assert_eq!(deep[..2], [200 * 257, 100 * 257]);
}

#[test]
fn integer_outputs_clamp_and_round_to_nearest() {
    let levels = (0..255).flat_map(|level| [0.49, 0.51].map(|part| (level as f32 + part) / 255.0));
    let samples: Vec<f32> = levels.chain([-3.0, 7.0]).collect();
    let expected: Vec<u8> = (0..255).flat_map(|level| [level, level + 1]).chain([0, 255]).collect();
    let (gpu, copy) = (gpu(), texelflow::Pipeline::new());
    let input = Pixels::from_samples(&samples, Size::new(512, 1), Layout::Grey).unwrap();
    let job =
        gpu.job(&copy).input("in", &input).output(texelflow::Output::default().depth(Depth::U8));
    assert_eq!(job.run().unwrap().bytes(), expected);
}

#[test]
fn a_new_image_is_zero_even_where_it_reuses_a_texture() {
    let gpu = gpu();
    let desc = ImageDesc::new(Size::new(19, 21), Layout::Rgba, Depth::U8);
    drop(gpu.upload(&padded(desc, 0)).unwrap());
    assert!(gpu.image(desc).unwrap().download().unwrap().bytes().iter().all(|&it| it == 0));
}

#[test]
fn memory_that_does_not_hold_the_pixels_is_refused() {
    let desc = ImageDesc::new(Size::new(4, 3), Layout::Rgb, Depth::U8);
    for (refused, cause) in [
        (Pixels::new(vec![0; 35], desc), "take 36 bytes, but got 35"),
        (Pixels::with_stride(vec![0; 99], desc, 11), "a row takes 12"),
        (Pixels::with_stride(vec![0; 99], desc, usize::MAX), "but got 99"),
        (Pixels::zeroed(desc.with_size(Size::new(0, 3))), "no pixels"),
    ] {
        let error = refused.unwrap_err();
        assert!(
            error.kind() == ErrorKind::Argument && error.to_string().contains(cause),
            "{error}"
        );
    }
    let vast = desc.with_size(Size::new(u32::MAX, u32::MAX));
    assert_eq!(Pixels::zeroed(vast).unwrap_err().kind(), ErrorKind::OutOfMemory);
    assert_eq!(gpu().image(vast).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn halves_are_rounded_to_nearest_even() {
    let every_few = (0..0x7c00).step_by(7).chain([0x3ff, 0x7bff]).map(f16::from_bits);
    let around_a_tie = |low: f16| {
        let high = f16::from_bits(low.to_bits() + 1).to_f32().min(65_536.0);
        let tie = (low.to_f32() + high) / 2.0;
        [tie.next_down(), tie, tie.next_up(), -tie]
    };
    let mut floats: Vec<_> = every_few.flat_map(around_a_tie).collect();
    floats.extend([-0.0, 1e30, f32::INFINITY, f32::NEG_INFINITY]);
    let expected: Vec<_> = floats.iter().flat_map(|&it| f16::from_f32(it).to_ne_bytes()).collect();
    let size = Size::new(floats.len() as u32 / 4, 1);
    let pixels = Pixels::from_samples(&floats, size, Layout::Rgba).unwrap();
    let desc = ImageDesc::new(size, Layout::Rgba, Depth::F16);
    let gpu = gpu();

    let mut in_memory = Pixels::zeroed(desc).unwrap();
    gpu.upload(&pixels).unwrap().download_into(&mut in_memory).unwrap();
    assert!(in_memory.bytes() == expected, "packed into a frame");
    let image = gpu.image(desc).unwrap();
    image.upload(&pixels).unwrap();
    assert!(image.download().unwrap().bytes() == expected, "stored in a texture");
}
