//! The GLFW example, against the same scene and effects worked out here.

use std::f64::consts::PI;
use std::fs;

use super::{UNDER_XVFB, cmake, lines_of_ours, shell};

const WIDTH: i32 = 320;
const HEIGHT: i32 = 180;
const PARTICLES: i32 = 1024;

type Colour = [f64; 3];

fn mix(from: Colour, to: Colour, share: f64) -> Colour {
    [0, 1, 2].map(|k| from[k] + share * (to[k] - from[k]))
}

/// The colour in unit daylight, and the depth, with `y` upwards. The rod points at the camera.
fn scene(x: i32, y: i32, is_reversed: bool) -> (Colour, f64) {
    let (wall, lamp) = ([0.2; 3], [24.0, 12.0, 6.0]);
    match (x.clamp(0, WIDTH - 1), y.clamp(0, HEIGHT - 1)) {
        (30..90, 80..150) => ([0.9, 0.5, 0.1], 0.2),
        (120..180, 80..150) => ([0.1, 0.6, 0.9], 0.6),
        // The lamp covers half of this column's samples.
        (240, 110..130) => (mix(wall, lamp, 0.5), 0.95),
        (241..260, 110..130) => (lamp, 0.95),
        (152..168, 28..44) => {
            // The nearest are drawn last, and hide all that lies behind a dozen of them.
            let slots = (0..12).rev().map(|it| if is_reversed { PARTICLES - 1 - it } else { it });
            let hue = |slot: i32| [0, 1, 2].map(|k| f64::from(u8::from(slot % 3 == k)));
            (slots.fold(wall, |behind, slot| mix(behind, hue(slot), 0.5)), 1.0)
        }
        _ => (wall, 1.0),
    }
}

fn square(radius: i32) -> impl Iterator<Item = (i32, i32)> {
    (-radius..=radius).flat_map(move |dy| (-radius..=radius).map(move |dx| (dx, dy)))
}

/// One channel of the window, in levels.
fn expected(channel: usize, is_reversed: bool) -> impl Fn(i32, i32) -> f64 {
    let places = || (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| (x, y)));
    let green: f64 = places().map(|(x, y)| scene(x, y, is_reversed).0[1]).sum();
    let gain = 0.18 * f64::from(WIDTH * HEIGHT) / green;
    let in_focus = |(x, y)| {
        let radius = (5.0 * (scene(x, y, is_reversed).1 - 0.2)).round() as i32;
        let samples = square(radius).map(|(dx, dy)| scene(x + dx, y + dy, is_reversed).0[channel]);
        gain * samples.sum::<f64>() / f64::from(2 * radius + 1).powi(2)
    };
    let lit: Vec<f64> = places().map(in_focus).collect();
    move |x, y| {
        let at =
            |x: i32, y: i32| lit[(y.clamp(0, HEIGHT - 1) * WIDTH + x.clamp(0, WIDTH - 1)) as usize];
        let weight = |(dx, dy): (i32, i32)| (-f64::from(dx * dx + dy * dy) / 72.0).exp();
        let excess = square(18).map(|it| weight(it) * (at(x + it.0, y + it.1) - 1.0).max(0.0));
        let light = at(x, y) + excess.sum::<f64>() / square(18).map(weight).sum::<f64>();
        255.0 * (1.055 * (light / (1.0 + light)).powf(1.0 / 2.4) - 0.055)
    }
}

/// Half a turn later the particles lie the other way round, and the day is 64 times as bright.
#[test]
fn a_glfw_game_gets_sorted_particles_depth_of_field_exposure_and_bloom() {
    assert!(lines_of_ours("examples/glfw/main.c") <= 20);
    let run = format!("{UNDER_XVFB} $TO/game 0 $TO/false.ppm {PI} $TO/true.ppm");
    let folder = shell(&format!("{} && LD_LIBRARY_PATH= {run}", cmake("glfw")));
    for is_reversed in [false, true] {
        let file = fs::read(folder.path().join(format!("{is_reversed}.ppm"))).unwrap();
        let levels = file.strip_prefix(b"P6 320 180 255\n").unwrap();
        for channel in 0..3 {
            let expected = expected(channel, is_reversed);
            // Across the cards and the lamp, and up through the particles and a card.
            for (x, y) in (0..WIDTH).map(|x| (x, 120)).chain((0..HEIGHT).map(|y| (160, y))) {
                let got = levels[3 * ((HEIGHT - 1 - y) * WIDTH + x) as usize + channel];
                let wanted = expected(x, y);
                let what = format!("({x}, {y}), channel {channel}, reversed: {is_reversed}");
                assert!((f64::from(got) - wanted).abs() < 1.0, "{what} is {got}, not {wanted}");
            }
        }
    }
}
