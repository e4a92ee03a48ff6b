//! Alpha, regions and ranges: the rules that hold across ops, at the values where tools go wrong.

use texelflow::{Alpha, Gpu, Layout, Pixels, Size};

use crate::support::{Picture, Random, every_path, filter, gpu};

fn bytes(gpu: &Gpu, text: &str, samples: &[u8], size: Size, layout: Layout) -> Vec<u8> {
    let input = Pixels::from_samples(samples, size, layout).unwrap();
    gpu.job(&text.parse().unwrap()).input("in", &input).run().unwrap().into_bytes()
}

#[test]
fn white_stays_white_under_any_blur() {
    let (gpu, white) = (gpu(), [255; 31 * 47]);
    for sigma in [0.0, 0.5, 3.0, 10.0, 250.0, 1000.0] {
        assert_eq!(
            bytes(&gpu, &format!("blur {sigma}"), &white, Size::new(31, 47), Layout::Grey),
            white,
            "{sigma}"
        );
    }
}

#[test]
fn hidden_colour_never_bleeds() {
    let (gpu, size) = (gpu(), Size::new(2, 1));
    let red_and_hidden_white = [255, 0, 0, 255, 255, 255, 255, 0];
    for text in ["mosaic 2", "resize 1", "warp 1,0,-0.5,0,1,0", "box 999"] {
        let mean = bytes(&gpu, text, &red_and_hidden_white, size, Layout::Rgba);
        assert!(matches!(mean[..4], [255, 0, 0, 127 | 128]), "{text}: {mean:?}");
    }
    assert_eq!(bytes(&gpu, "blur 1", &red_and_hidden_white, size, Layout::Rgba)[4..7], [255, 0, 0]);
    assert_eq!(bytes(&gpu, "blur 1", &[9, 9, 9, 0, 9, 9, 9, 0], size, Layout::Rgba), [0; 8]);
}

#[test]
fn an_ignored_alpha_of_zero_keeps_its_colours_in_a_jpeg() {
    let (gpu, folder) = (gpu(), tempfile::tempdir().unwrap());
    let samples = [200_u8, 100, 50, 0].repeat(256);
    let frame = Pixels::from_samples(&samples, Size::new(16, 16), Layout::Rgba)
        .unwrap()
        .with_alpha(Alpha::Ignored);
    let path = folder.path().join("frame.jpg");
    gpu.run(&"blur 1".parse().unwrap(), &gpu.upload(&frame).unwrap()).unwrap().save(&path).unwrap();
    let saved = gpu.open(&path).unwrap().download().unwrap();
    assert!(
        saved
            .bytes()
            .iter()
            .zip([200, 100, 50].iter().cycle())
            .all(|(got, it)| got.abs_diff(*it) <= 2)
    );
}

#[test]
fn one_block_as_large_as_the_image_is_its_mean() {
    let halves: Vec<u8> = (0..512 * 512).map(|at| if at % 512 < 256 { 0 } else { 255 }).collect();
    let mean = bytes(&gpu(), "mosaic size=512", &halves, Size::new(512, 512), Layout::Grey);
    assert!(mean.iter().all(|level| matches!(level, 127 | 128)));
}

#[test]
fn a_chequerboard_halved_in_linear_light_keeps_its_brightness() {
    let board: Vec<u8> = (0..32 * 32).map(|at| 255 * ((at + at / 32) % 2) as u8).collect();
    let text = "linear | resize scale=0.5 | srgb | crop 3,3,10,10";
    assert_eq!(bytes(&gpu(), text, &board, Size::new(32, 32), Layout::Grey), [188; 100]);
}

#[test]
fn a_strong_edge_saturates_and_reaches_the_borders() {
    let edges = bytes(&gpu(), "sobel", &[0, 0, 255, 255].repeat(3), Size::new(4, 3), Layout::Grey);
    assert_eq!(edges, [0, 255, 255, 0].repeat(3));
}

#[test]
fn nothing_is_clamped_between_passes() {
    let (gpu, levels) = (gpu(), (0..=255).collect::<Vec<u8>>());
    let run = |text| bytes(&gpu, text, &levels, Size::new(16, 16), Layout::Grey);
    assert_eq!(run("brightness 3 | mosaic 1 | brightness -3"), levels);
    assert_eq!(run("brightness 3 | clamp | brightness -1"), [0; 256]);
}

#[test]
fn invert_is_exact_at_sixteen_bits() {
    let levels: Vec<u16> = (0..=u16::MAX).collect();
    let input = Pixels::from_samples(&levels, Size::new(256, 256), Layout::Grey).unwrap();
    let result = gpu().job(&"invert".parse().unwrap()).input("in", &input).run().unwrap();
    assert!(result.to_samples::<u16>().unwrap().iter().eq(levels.iter().rev()));
}

#[test]
fn a_region_changes_only_its_rectangles() {
    let input = Picture::random(4, Size::new(61, 43), Alpha::Straight);
    let mut random = Random(5);
    let mut number = |least: i64, span: u64| least + (random.bits() % span) as i64;
    let many: Vec<[i64; 4]> =
        (0..256).map(|_| [number(-5, 70), number(-5, 50), number(0, 4), number(0, 4)]).collect();
    for gpu in every_path() {
        for (before, op) in [("invert", "contrast 2"), ("in", "blur 1"), ("invert", "mosaic 8")] {
            let (original, changed) =
                (filter(&gpu, before, &input), filter(&gpu, &format!("{before}|{op}"), &input));
            for rects in [&[[50, -3, 999, 20]][..], &[[99, 99, 5, 5]], &many] {
                let numbers: Vec<_> = rects.iter().flatten().map(i64::to_string).collect();
                let expected = Picture::from_fn(input.size, input.alpha, |x, y| {
                    let inside = rects
                        .iter()
                        .any(|&[l, t, w, h]| (l..l + w).contains(&x) && (t..t + h).contains(&y));
                    if inside { &changed } else { &original }.at(x, y, "clamp")
                });
                let text = format!("{before} | {op} region={}", numbers.join(","));
                filter(&gpu, &text, &input).assert_close(&expected, 1e-6, op);
            }
        }
    }
}
