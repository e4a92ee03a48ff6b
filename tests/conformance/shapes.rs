//! Shapes in the public photos. `score_shapes.py` measures precision and recall.

use texelflow::shapes::{Shape, ShapeKind, ShapeOptions, Template};
use texelflow::{Gpu, Layout, Pixels, Size};

use crate::{public, read};

#[test]
fn the_24_coins_are_circles_and_there_is_nothing_else() {
    let gpu = Gpu::headless().unwrap();
    let photo = gpu.open(public("photos/coins.png")).unwrap();
    let edges = gpu.run(&"blur 1 | sobel".parse().unwrap(), &photo).unwrap();
    for picture in [photo, edges] {
        let shapes = picture.shapes(&ShapeOptions::default()).unwrap();
        assert_eq!(shapes.iter().map(Shape::kind).collect::<Vec<_>>(), [ShapeKind::Circle; 24]);
        // They lie in four rows of six.
        let mut places: Vec<_> = shapes
            .iter()
            .map(|coin| coin.center())
            .map(|[x, y]| ((y - 15.0) as u32 / 72, x as u32))
            .collect();
        places.sort_unstable();
        for (row, coins) in (0..).zip(places.chunks(6)) {
            assert!(
                coins.iter().all(|coin| coin.0 == row) && coins.is_sorted_by(|a, b| a.1 + 40 < b.1),
                "{coins:?}"
            );
        }
    }
}

/// The coffee photo with the horse in its middle, less the fifth of it that lies furthest right.
fn horse_on_coffee(scale: f64, degrees: f64) -> Vec<u8> {
    let (horse, mut scene) = (read("photos/horse.png").0, read("photos/coffee.png").0.into_bytes());
    let (sin, cos) = degrees.to_radians().sin_cos();
    let is_horse = |&(x, y): &(usize, usize)| {
        let (x, y) = ((x as f64 - 300.0) / scale, (y as f64 - 200.0) / scale);
        let (u, v) = (200.0 + x * cos + y * sin, 164.0 - x * sin + y * cos);
        (0.0..400.0).contains(&u)
            && (0.0..328.0).contains(&v)
            && horse.bytes()[4 * (400 * v as usize + u as usize)] < 128
    };
    let body: Vec<_> =
        (0..600).flat_map(|x| (0..400).map(move |y| (x, y))).filter(is_horse).collect();
    for (x, y) in &body[..body.len() * 4 / 5] {
        scene[3 * (600 * y + x)..][..3].copy_from_slice(&[60, 60, 70]);
    }
    scene
}

#[test]
fn the_horse_is_found_turned_scaled_and_a_fifth_hidden() {
    let gpu = Gpu::headless().unwrap();
    let search = ShapeOptions::default()
        .like(Template::new(&gpu.open(public("photos/horse.png")).unwrap()).unwrap());
    for (scale, degrees) in [(0.55, 130.0), (1.1, 345.0)] {
        let scene = horse_on_coffee(scale, degrees);
        let scene = gpu
            .upload(&Pixels::from_samples(&scene, Size::new(600, 400), Layout::Rgb).unwrap())
            .unwrap();
        let shapes = scene.shapes(&search).unwrap();
        let [horse] = &shapes[..] else { panic!("{shapes:?}") };
        let [x, y] = horse.center();
        assert!((horse.scale().unwrap() / scale - 1.0).abs() < 0.02, "{horse:?}");
        assert!(
            (horse.angle().unwrap() - degrees).abs() < 1.0 && (x - 300.0).hypot(y - 200.0) < 8.0,
            "{horse:?}"
        );
    }
    assert_eq!(gpu.open(public("photos/coffee.png")).unwrap().shapes(&search).unwrap(), []);
}
