//! YUV as one texture for each plane.

use glow::*;
use texelflow::{Bindings, FrameDesc, Pixels, Ports, Size, YuvLayout, YuvMatrix};

use super::host::{Host, PROFILES, assert_fails, levels};

const SIZE: Size = Size::new(19, 7);
const HALF: Size = Size::new(10, 4);

/// A texture's format, channels and size.
type Plane = (u32, usize, Size);

/// The samples of the textures, one plane after another, as the bytes of a frame.
fn bytes_of(host: &Host, textures: &[Texture], planes: &[Plane]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for (&texture, &(format, channels, size)) in textures.iter().zip(planes) {
        for &sample in host.read(texture, size).chunks(4).flat_map(|it| &it[..channels]) {
            match format {
                R16 | RG16 => bytes.extend(((65535.0 * sample).round() as u16).to_le_bytes()),
                _ => bytes.push((255.0 * sample).round() as u8),
            }
        }
    }
    bytes
}

fn rows(pixels: &Pixels) -> Vec<u8> {
    pixels.rows().flatten().copied().collect()
}

#[test]
fn planes_give_and_take_what_the_same_frame_in_memory_does() {
    let host = Host::new(PROFILES[1]);
    let (gpu, invert) = (host.attach(), "invert".parse().unwrap());
    let cases: [(_, _, &[Plane]); 4] = [
        (YuvLayout::Nv12, 8, &[(R8, 1, SIZE), (RG8, 2, HALF)]),
        (YuvLayout::Nv12, 10, &[(R16, 1, SIZE), (RG16, 2, HALF)]),
        (YuvLayout::I420, 8, &[(R8, 1, SIZE), (R8, 1, HALF), (R8, 1, HALF)]),
        (YuvLayout::Yuyv, 8, &[(RGBA8, 4, Size::new(10, 7))]),
    ];
    for (layout, bits, planes) in cases {
        let frame = FrameDesc::yuv(SIZE, layout, YuvMatrix::Bt709).with_bits(bits);
        let [from, to, copy] = [1, 2, 3].map(|seed| {
            planes
                .iter()
                .map(|it| host.texture(it.0, it.2, &levels(seed, it.2)))
                .collect::<Vec<_>>()
        });
        let given = Pixels::of_frame(bytes_of(&host, &from, planes), frame).unwrap();
        let job = |pipeline| gpu.job(pipeline).input("in", &given).output(frame).run().unwrap();

        let (image, downloaded) = host.unnoticed(&frame.to_string(), || {
            let [from, to, copy] = [&from, &to, &copy].map(|textures| {
                let names: Vec<_> = textures.iter().map(|it| it.0.get()).collect();
                gpu.wrap_planes(&names, frame).unwrap()
            });
            let ports = Ports::default().input("in", frame).output(frame);
            gpu.plan_ports(&invert, &ports).unwrap().run(&Bindings::between(&from, &to)).unwrap();
            copy.upload(&given).unwrap();
            let image = gpu.image(frame.image()).unwrap();
            copy.copy_to(&image).unwrap();
            let mut downloaded = Pixels::of_frame(vec![0; frame.bytes()], frame).unwrap();
            from.download_into(&mut downloaded).unwrap();
            (image, downloaded)
        });
        assert_eq!(bytes_of(&host, &to, planes), rows(&job(&invert)), "{frame}");
        assert_eq!(bytes_of(&host, &copy, planes), given.bytes(), "{frame}");
        assert_eq!(downloaded.bytes(), given.bytes(), "{frame}");
        let direct = gpu.upload(&given).unwrap().download().unwrap();
        assert_eq!(image.download().unwrap().bytes(), direct.bytes(), "{frame}");
    }
}

#[test]
fn textures_that_are_not_the_planes_are_refused() {
    let host = Host::new(PROFILES[0]);
    let (gpu, frame) = (host.attach(), FrameDesc::yuv(SIZE, YuvLayout::Nv12, YuvMatrix::Bt601));
    let [luma, wide] = [(R8, SIZE), (R16, HALF)].map(|it| host.storage(it.0, it.1).0.get());
    assert_fails(gpu.wrap_planes(&[luma], frame), "needs 2 textures, not 1");
    assert_fails(gpu.wrap_planes(&[luma, luma], frame), "is 10x4 with 2 of U8");
    assert_fails(gpu.wrap_planes(&[luma, wide], frame), "is 10x4 with 2 of U8");
}
