//! Each core op against its naive reference, alone and in chains.

mod reference;

use proptest::prelude::*;
use texelflow::{Alpha, Gpu, Size};

use crate::support::{Picture, SIZES, every_path, filter, seeded};
use reference::Op;

const CLOSE: f64 = 1e-5;
const BORDERS: [&str; 4] = ["clamp", "mirror", "wrap", "zero"];
const ALPHAS: [Alpha; 3] = [Alpha::Ignored, Alpha::Straight, Alpha::Premultiplied];

fn check(gpu: &Gpu, op: &Op, border: &str, alpha: Alpha) {
    for size in SIZES {
        let (text, input) = (op.text(border), Picture::random(size.area(), size, alpha));
        filter(gpu, &text, &input).assert_close(&op.apply(&input, border), CLOSE, &text);
    }
}

/// The pipeline of these ops with their borders, and what their references make of `input`.
fn chained(steps: &[(Op, &str)], input: &Picture) -> (String, Picture) {
    let texts: Vec<_> = steps.iter().map(|(op, border)| op.text(border)).collect();
    let expected = steps.iter().fold(input.clone(), |image, (op, border)| op.apply(&image, border));
    (texts.join(" | "), expected)
}

/// Every border, with the kinds of alpha taking turns.
fn check_borders(ops: &[Op]) {
    let mut alphas = ALPHAS.into_iter().cycle();
    for gpu in every_path() {
        for op in ops {
            for border in BORDERS {
                check(&gpu, op, border, alphas.next().unwrap());
            }
        }
    }
}

#[test]
fn per_pixel_ops_match() {
    use Op::*;
    let ops = [
        Invert,
        Grayscale,
        Brightness(-0.3),
        Contrast(1.7),
        Saturation(2.0),
        Gamma(2.2),
        Clamp,
        Linear,
        Srgb,
    ];
    for (gpu, alphas) in every_path().iter().zip([&ALPHAS[..], &ALPHAS[..1]]) {
        for op in &ops {
            alphas.iter().for_each(|&alpha| check(gpu, op, "clamp", alpha));
        }
    }
}

#[test]
fn blur_matches_in_small_tiles_and_in_flat_ones() {
    check_borders(&[
        Op::Blur { sigma: 0.6, radius: None },
        Op::Blur { sigma: 9.0, radius: Some(14) },
    ]);
}

#[test]
fn blur_matches_when_it_reaches_far_past_the_image() {
    check_borders(&[Op::Blur { sigma: 30.0, radius: None }]);
}

#[test]
fn the_most_weights_in_uniforms_match_and_so_do_the_fewest_in_a_table() {
    for gpu in every_path() {
        for radius in [31, 32] {
            check(&gpu, &Op::Blur { sigma: 20.0, radius: Some(radius) }, "wrap", Alpha::Ignored);
        }
    }
}

#[test]
fn passes_that_share_a_program_keep_their_own_weights() {
    let blurs = [1.0, 9.0, 2.0, 5.0].map(|sigma| (Op::Blur { sigma, radius: Some(12) }, "wrap"));
    let input = Picture::random(1, SIZES[4], Alpha::Ignored);
    let (text, expected) = chained(&blurs, &input);
    for gpu in every_path() {
        filter(&gpu, &text, &input).assert_close(&expected, CLOSE, &text);
    }
}

#[test]
fn more_weights_than_a_table_has_vectors_are_packed() {
    let (gpu, input) = (crate::support::gpu(), Picture::random(1, SIZES[4], Alpha::Ignored));
    let kernel = (0..33 * 33).map(|at| f64::from(at % 7) / 4000.0).collect();
    for op in [Op::Blur { sigma: 400.0, radius: Some(1024) }, Op::Convolve { kernel, width: 33 }] {
        let expected = op.apply(&input, "wrap");
        filter(&gpu, &op.text("wrap"), &input).assert_close(&expected, CLOSE, "many weights");
    }
}

#[test]
fn sobel_matches() {
    check_borders(&[Op::Sobel { direction: "both", signed: false }]);
    // One class of device has blocks that are rows, and the other has columns.
    for gpu in every_path() {
        for (direction, signed) in [("x", false), ("x", true), ("y", false), ("y", true)] {
            check(&gpu, &Op::Sobel { direction, signed }, "clamp", Alpha::Straight);
        }
    }
}

#[test]
fn laplacian_matches() {
    check_borders(&[Op::Laplacian(3), Op::Laplacian(5)]);
}

#[test]
fn convolve_matches_and_is_not_flipped() {
    let ramp = |width: i64, height: i64| {
        let count = (width * height) as f64;
        let kernel =
            (0..width * height).map(|at| (at as f64 - count / 3.0) / (count * count)).collect();
        Op::Convolve { kernel, width }
    };
    check_borders(&[ramp(5, 3)]);
    for gpu in every_path() {
        for op in [ramp(1, 1), ramp(7, 1), ramp(1, 5), ramp(13, 13)] {
            check(&gpu, &op, "mirror", Alpha::Ignored);
        }
    }
}

#[test]
fn mosaic_matches_at_any_block_size() {
    for gpu in every_path() {
        for (size, alpha) in [1, 2, 5, 48, 512].into_iter().zip(ALPHAS.into_iter().cycle()) {
            for mode in ["mean", "corner"] {
                check(&gpu, &Op::Mosaic { size, mode }, "clamp", alpha);
            }
        }
    }
}

/// Ops that do not amplify rounding without bound, as `gamma` does near zero.
fn any_step() -> impl Strategy<Value = (Op, &'static str)> {
    let op = prop_oneof![
        Just(Op::Invert),
        (0.5..1.5).prop_map(Op::Contrast),
        (0.0..1.5).prop_map(Op::Saturation),
        (0.4..2.0, 1..4_i64).prop_map(|(sigma, radius)| Op::Blur { sigma, radius: Some(radius) }),
        Just(Op::Sobel { direction: "both", signed: false }),
        Just(Op::Laplacian(3)),
        (2..9_i64).prop_map(|size| Op::Mosaic { size, mode: "mean" }),
    ];
    (op, prop::sample::select(&BORDERS[..]))
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn fused_chains_match_their_ops_in_turn(
        steps in prop::collection::vec(any_step(), 2..5),
        (width, height) in (1..150_u32, 1..80_u32),
        alpha in prop::sample::select(&ALPHAS[..]),
        seed: u64,
    ) {
        let input = Picture::random(seed, Size::new(width, height), alpha);
        let (text, expected) = chained(&steps, &input);
        let largest = expected.pixels.iter().flatten().fold(1.0, |most, it| it.abs().max(most));
        for gpu in every_path() {
            filter(&gpu, &text, &input).assert_close(&expected, CLOSE * largest, &text);
        }
    }
}

#[test]
fn the_six_op_chain_is_right_at_every_border() {
    let blur = Op::Blur { sigma: 0.667, radius: Some(2) };
    let sobel = Op::Sobel { direction: "both", signed: false };
    let chain = [Op::Contrast(1.2), Op::Saturation(1.3), Op::Gamma(1.25), blur, sobel, Op::Invert];
    for gpu in every_path() {
        for border in BORDERS {
            let steps = chain.clone().map(|op| (op, border));
            for size in SIZES {
                // Away from zero, where `gamma` would amplify rounding.
                let input =
                    Picture::random(6, size, Alpha::Ignored).map(|c| c.map(|it| 0.25 + it / 2.0));
                let (text, expected) = chained(&steps, &input);
                filter(&gpu, &text, &input).assert_close(&expected, CLOSE, &text);
            }
        }
    }
}
