//! Frames in buffer objects.

use glow::*;
use glutin::context::GlProfile;
use texelflow::{
    Alpha, Depth, FrameDesc, Gpu, ImageDesc, Layout, Options, Origin, Pixels, Size, YuvLayout,
    YuvMatrix,
};

use super::host::{Host, assert_fails, wrap};
use crate::support::Random;

const BASELINE: &str = r#"{"baseline": true}"#;

fn contents(host: &Host, buffer: Buffer, length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    unsafe {
        host.gl.bind_buffer(ARRAY_BUFFER, Some(buffer));
        host.gl.get_buffer_sub_data(ARRAY_BUFFER, 0, &mut bytes);
    }
    bytes
}

#[test]
fn all_256_levels_survive_from_buffer_to_texture_to_framebuffer() {
    let host = Host::new(GlProfile::Core);
    let (gpu, gl, size) = (host.attach(), &host.gl, Size::new(16, 16));
    let given: Vec<u8> = (0..=255).flat_map(|it: u8| [it, !it, it ^ 0x55, it ^ 0x0f]).collect();
    let (buffer, frame) = (host.buffer(&given), ImageDesc::new(size, Layout::Rgba, Depth::U8));
    for format in [RGBA8, SRGB8_ALPHA8, RGBA16F, RGBA32F] {
        let [texture, screen] = [format, RGBA8].map(|format| host.storage(format, size));
        host.unnoticed("a copy from a buffer", || {
            let pixels = gpu.wrap_pixel_buffer(buffer.0.get(), 0, frame).unwrap();
            pixels.copy_to(&wrap(&gpu, texture)).unwrap();
        });
        let mut shown = vec![0; given.len()];
        unsafe {
            for (target, texture) in [(READ_FRAMEBUFFER, texture), (DRAW_FRAMEBUFFER, screen)] {
                gl.bind_framebuffer(target, gl.create_framebuffer().ok());
                gl.framebuffer_texture(target, COLOR_ATTACHMENT0, Some(texture), 0);
            }
            gl.blit_framebuffer(0, 0, 16, 16, 0, 0, 16, 16, COLOR_BUFFER_BIT, NEAREST);
            gl.framebuffer_texture(READ_FRAMEBUFFER, COLOR_ATTACHMENT0, Some(screen), 0);
            gl.read_pixels(
                0,
                0,
                16,
                16,
                RGBA,
                UNSIGNED_BYTE,
                PixelPackData::Slice(Some(&mut shown)),
            );
        }
        assert_eq!(shown, given, "{format:#x}");
    }
}

#[test]
fn rows_at_any_offset_and_stride_go_both_ways_and_spare_other_bytes() {
    let host = Host::new(GlProfile::Core);
    let gpu = host.attach_with(&Options::default().tuning(BASELINE));
    // Layout, width, height, offset, padding. The last two are more than one storage block.
    let cases = [
        (Layout::Rgba, 5, 3, 0, 0),
        (Layout::Rgba, 5, 3, 256, 12),
        (Layout::Rgb, 3, 3, 0, 0),
        (Layout::Rgb, 4, 2, 0, 0),
        (Layout::Rgb, 1, 1, 7, 0),
        (Layout::Rgb, 133, 70, 1, 1),
        (Layout::Grey, 5, 3, 2, 3),
        (Layout::Rgba, 2051, 2050, 0, 0),
        (Layout::Rgb, 7, 41, 3, 500_000),
    ];
    for (layout, width, height, offset, padding) in cases {
        let desc = ImageDesc::new(Size::new(width, height), layout, Depth::U8);
        let (row, stride) = (desc.row_bytes(), desc.row_bytes() + padding);
        let length = offset + stride * (height as usize - 1) + row;
        let noise = Random(1).bytes(997);
        let given = noise.repeat(length.div_ceil(noise.len()))[..length].to_vec();
        let mut expected = vec![0xee; length + 5];
        let (from, to) = (host.buffer(&given), host.buffer(&expected));
        let what = format!("{desc} at {offset}, stride {stride}");
        let pixels = host.unnoticed(&what, || {
            let (frame, image) = (FrameDesc::from(desc).with_stride(stride), gpu.image(desc)?);
            gpu.wrap_pixel_buffer(from.0.get(), offset as u64, frame)?.copy_to(&image)?;
            gpu.wrap_pixel_buffer(to.0.get(), offset as u64, frame)?.copy_from(&image)?;
            image.download()
        });
        for (start, got) in (offset..).step_by(stride).zip(pixels.unwrap().rows()) {
            assert!(got == &given[start..start + row], "{what}");
            expected[start..start + row].copy_from_slice(got);
        }
        assert!(contents(&host, to, expected.len()) == expected, "{what}");
    }
}

#[test]
fn a_frame_is_converted_to_its_image() {
    let gpu = crate::support::gpu();
    let image_desc = ImageDesc::new(Size::new(1, 2), Layout::Rgba, Depth::U8);
    let padded = image_desc.with_layout(Layout::Bgra).with_alpha(Alpha::Ignored);
    let (frame, bytes) = (padded.with_origin(Origin::BottomLeft), [1, 2, 3, 0, 4, 5, 6, 0]);
    let words = gpu.buffer_from(&bytemuck::cast::<_, [u32; 2]>(bytes)).unwrap();
    let [copied, uploaded] = [(); 2].map(|()| gpu.image(image_desc).unwrap());
    words.as_pixels(frame).unwrap().copy_to(&copied).unwrap();
    uploaded.upload(&Pixels::new(bytes, frame).unwrap()).unwrap();
    for image in [copied, uploaded] {
        assert_eq!(image.download().unwrap().bytes(), [6, 5, 4, 255, 3, 2, 1, 255]);
    }
}

fn decode(gpu: &Gpu, frame: FrameDesc, bytes: &[u8]) -> Vec<u8> {
    let (mut uploader, image) =
        (gpu.uploader(frame, 1).unwrap(), gpu.image(frame.image()).unwrap());
    uploader.next_frame().unwrap().copy_from_slice(bytes);
    uploader.submit(&image).unwrap();
    image.download().unwrap().into_bytes()
}

#[test]
fn the_standard_colour_bars_come_out_right() {
    let gpu = crate::support::gpu();
    let colours = [[255; 3], [0; 3], [255, 0, 0], [0, 255, 0], [0, 0, 255]];
    let grey = |levels: [u8; 2]| levels.map(|y| [y, 128, 128]);
    let cases = [
        (YuvMatrix::Bt601, false, grey([235, 16]), [[81, 90, 240], [145, 54, 34], [41, 240, 110]]),
        (YuvMatrix::Bt709, false, grey([235, 16]), [[63, 102, 240], [173, 42, 26], [32, 240, 118]]),
        (YuvMatrix::Bt601, true, grey([255, 0]), [[76, 85, 255], [150, 44, 21], [29, 255, 107]]),
    ];
    for (matrix, full_range, greys, primaries) in cases {
        let frame = FrameDesc::yuv(Size::new(2, 1), YuvLayout::Yuyv, matrix);
        let frame = if full_range { frame.with_full_range() } else { frame };
        for ([y, u, v], rgb) in greys.into_iter().chain(primaries).zip(colours) {
            let got = decode(&gpu, frame, &[y, u, y, v]);
            let close =
                got.iter().zip(rgb.repeat(2)).all(|(got, wanted)| got.abs_diff(wanted) <= 1);
            assert!(close, "{matrix:?} {y} {u} {v} gave {got:?}, not {rgb:?}");
        }
    }
}

#[test]
fn every_yuv_layout_finds_its_samples() {
    let host = Host::new(GlProfile::Core);
    let gpu = host.attach_with(&Options::default().tuning(BASELINE));
    for layout in [YuvLayout::Nv12, YuvLayout::I420, YuvLayout::Yuyv] {
        for (width, height, padding) in [(1, 1, 0), (6, 4, 0), (31, 47, 0), (18, 45, 400_000)] {
            let tight = FrameDesc::yuv(Size::new(width, height), layout, YuvMatrix::Bt601);
            let (width, height) = (width as usize, height as usize);
            let row = if layout == YuvLayout::Yuyv { width.div_ceil(2) * 4 } else { width };
            let (stride, frame) = (row + padding, tight.with_stride(row + padding));
            let (luma, half) = (stride * height, stride.div_ceil(2));
            let chroma = if layout == YuvLayout::Yuyv { 0 } else { half * height.div_ceil(2) };
            let mut bytes = Random(2).bytes(997).repeat((luma + 2 * chroma).div_ceil(997));
            bytes.truncate(luma + 2 * chroma);
            let places = |x: usize, y: usize| match layout {
                YuvLayout::Yuyv => [2 * x, x / 2 * 4 + 1, x / 2 * 4 + 3].map(|at| y * stride + at),
                YuvLayout::Nv12 => {
                    let u = luma + (y / 2 * half + x / 2) * 2;
                    [y * stride + x, u, u + 1]
                }
                _ => {
                    let u = luma + y / 2 * half + x / 2;
                    [y * stride + x, u, u + chroma]
                }
            };
            let rgb = host.unnoticed("a YUV frame", || decode(&gpu, frame, &bytes));
            for (at, got) in rgb.chunks(3).enumerate() {
                let [y, u, v] = places(at % width, at / width).map(|it| f64::from(bytes[it]));
                let (y, u, v) = (1.16438 * (y - 16.0), u - 128.0, v - 128.0);
                let wanted = [y + 1.59603 * v, y - 0.39176 * u - 0.81297 * v, y + 2.01723 * u];
                let error = |i: usize| (f64::from(got[i]) - wanted[i].clamp(0.0, 255.0)).abs();
                assert!(
                    (0..3).all(|i| error(i) < 0.51),
                    "{frame}: {at} is {got:?}, not {wanted:?}"
                );
            }
        }
    }
}

#[test]
fn a_buffer_that_cannot_hold_its_frame_is_an_error() {
    let host = Host::new(GlProfile::Compatibility);
    let (gpu, gl) = (host.attach(), &host.gl);
    let desc = ImageDesc::new(Size::new(3, 3), Layout::Rgb, Depth::U8);
    let (buffer, image) = (host.buffer(&[0; 27]), gpu.image(desc).unwrap());
    let wrap = |offset, frame: FrameDesc| gpu.wrap_pixel_buffer(buffer.0.get(), offset, frame);
    assert_fails(wrap(1, desc.into()), "takes 27 bytes, but the buffer has 26");
    assert_fails(wrap(u64::MAX, desc.into()), "the buffer has 0");
    assert_fails(wrap(0, FrameDesc::from(desc).with_stride(8)), "a row takes 9");
    assert_fails(wrap(0, FrameDesc::from(desc).with_stride(usize::MAX)), "at most");
    let yuv = FrameDesc::yuv(Size::new(2, 2), YuvLayout::I420, YuvMatrix::Bt709);
    assert_fails(wrap(0, yuv.with_bits(7)), "8 to 16 bits");
    assert_fails(wrap(0, yuv.with_bits(10).with_stride(5)), "an even stride");

    let pixels = wrap(0, desc.into()).unwrap();
    let wider = gpu.image(desc.with_size(Size::new(4, 3))).unwrap();
    assert_fails(pixels.copy_to(&wider), "the image is 4x3, but the pixels are 3x3");
    assert_fails(pixels.copy_to(&host.attach().image(desc).unwrap()), "another engine");
    unsafe {
        gl.map_buffer_range(ARRAY_BUFFER, 0, 27, MAP_READ_BIT);
        assert_fails(pixels.copy_to(&image), "is mapped");
        gl.buffer_data_size(ARRAY_BUFFER, 20, DYNAMIC_DRAW);
        assert_fails(pixels.copy_from(&image), "had 27 bytes but now has 20");
        gl.delete_buffer(buffer);
        assert_fails(pixels.copy_to(&image), "does not exist");
    }
    host.assert_no_error("the refusals");
}
