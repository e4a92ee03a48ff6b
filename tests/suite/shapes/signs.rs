//! Circles, triangles, rectangles and octagons.

use texelflow::shapes::{Shape, ShapeKind, ShapeOptions};
use texelflow::{Gpu, Origin, Pixels, Size};

use super::canvas::{BLACK, Canvas, GREY, Polygon, RED, WHITE};
use crate::support::{SIZES, every_path, gpu};

const KINDS: [ShapeKind; 4] =
    [ShapeKind::Circle, ShapeKind::Triangle, ShapeKind::Rectangle, ShapeKind::Octagon];

fn found(gpu: &Gpu, canvas: &Canvas) -> Vec<Shape> {
    canvas.upload(gpu).shapes(&ShapeOptions::default()).unwrap()
}

/// One of each kind, in a row on a canvas of 320 by 90.
fn row(radius: f64, degrees: f64) -> [Polygon; 4] {
    [0, 1, 2, 3]
        .map(|at| Polygon::of(KINDS[at]).placed(radius, degrees, [40.3 + 79.0 * at as f64, 42.6]))
}

fn filled(background: [f64; 4], layers: &[(f64, [f64; 4])], degrees: f64) -> Canvas {
    let mut canvas = Canvas::new(320, 90, background);
    for &(radius, colour) in layers {
        for polygon in row(radius, degrees) {
            canvas.fill(&polygon, colour);
        }
    }
    canvas
}

#[track_caller]
fn assert_row(mut shapes: Vec<Shape>, radius: f64, degrees: f64, tolerance: f64) {
    assert!(shapes.is_sorted_by(|a, b| a.score() >= b.score()), "{shapes:?}");
    shapes.sort_by_key(|shape| shape.bounds().x);
    assert_eq!(shapes.iter().map(Shape::kind).collect::<Vec<_>>(), KINDS, "{shapes:?}");
    for (polygon, shape) in row(radius, degrees).iter().zip(&shapes) {
        polygon.assert_boxed_by(shape, tolerance);
    }
}

#[test]
fn each_kind_is_found_at_any_rotation() {
    for gpu in every_path() {
        for (radius, degrees) in [(32.0, 0.0), (20.0, 17.0), (27.0, 45.0), (32.0, 260.0)] {
            let shapes = found(&gpu, filled(GREY, &[(radius, RED)], degrees).noise(0.05));
            assert_row(shapes, radius, degrees, 1.5);
        }
    }
}

#[test]
fn the_centre_is_right_to_a_fraction_of_a_pixel() {
    let shapes = found(&gpu(), &filled(BLACK, &[(30.0, WHITE)], 10.0));
    assert_eq!(shapes.len(), 4);
    for shape in shapes {
        let [x, y] = shape.center();
        assert!((x % 79.0 - 40.3).abs() < 0.25 && (y - 42.6).abs() < 0.25, "{shape:?}");
    }
}

#[test]
fn a_rim_or_an_outline_is_listed_once_by_its_outside() {
    let gpu = gpu();
    for (inner, face) in [(19.0, WHITE), (27.0, WHITE), (31.0, GREY)] {
        assert_row(
            found(&gpu, &filled(GREY, &[(34.0, RED), (inner, face)], 20.0)),
            34.0,
            20.0,
            4.0,
        );
    }
}

#[test]
fn an_edge_picture_gives_the_shapes_of_its_photo() {
    let edges = filled(BLACK, &[(32.0, WHITE)], 12.0).edge_picture();
    assert_row(found(&gpu(), &edges), 32.0, 12.0, 4.0);
}

#[test]
fn edges_of_colour_or_alpha_alone_count_and_hidden_colour_does_not() {
    let gpu = gpu();
    let as_light_as_grey = [0.5 + 0.587 * 0.3, 0.5 - 0.299 * 0.3, 0.5, 1.0];
    assert_row(found(&gpu, &filled(GREY, &[(30.0, as_light_as_grey)], 5.0)), 30.0, 5.0, 1.5);
    assert_row(found(&gpu, &filled([0.0; 4], &[(30.0, BLACK)], 5.0)), 30.0, 5.0, 1.5);
    assert_eq!(found(&gpu, &filled([0.0; 4], &[(30.0, [1.0, 1.0, 1.0, 0.0])], 5.0)), []);
}

#[test]
fn a_bottom_up_image_is_counted_from_its_top() {
    let pixels = filled(GREY, &[(30.0, RED)], 5.0).0.to_pixels();
    let rows: Vec<&[u8]> = pixels.rows().collect();
    let bytes: Vec<u8> = rows.into_iter().rev().flatten().copied().collect();
    let flipped = Pixels::new(bytes, pixels.desc().with_origin(Origin::BottomLeft)).unwrap();
    assert_row(
        gpu().upload(&flipped).unwrap().shapes(&ShapeOptions::default()).unwrap(),
        30.0,
        5.0,
        1.5,
    );
}

#[test]
fn a_large_blurred_shape_is_found_at_a_coarser_level() {
    let gpu = gpu();
    let octagon = Polygon::regular(8).placed(150.0, 9.0, [200.0, 195.0]);
    let sharp = Canvas::new(400, 390, GREY).fill(&octagon, [0.7, 0.7, 0.7, 1.0]).upload(&gpu);
    let shapes = gpu
        .run(&"blur 11".parse().unwrap(), &sharp)
        .unwrap()
        .shapes(&ShapeOptions::default())
        .unwrap();
    assert_eq!(shapes.iter().map(Shape::kind).collect::<Vec<_>>(), [ShapeKind::Octagon]);
    octagon.assert_boxed_by(&shapes[0], 4.0);
}

#[test]
fn other_outlines_are_not_listed() {
    let star = Polygon::regular(10).0.into_iter().zip([1.0, 0.45].into_iter().cycle());
    let star = Polygon(star.map(|([x, y], radius)| [x * radius, y * radius]).collect());
    let oval = Polygon(Polygon::regular(48).0.iter().map(|[x, y]| [*x, y * 0.5]).collect());
    let mut canvas = Canvas::new(320, 90, WHITE);
    for (polygon, x) in [Polygon::regular(5), Polygon::regular(6), star, oval]
        .iter()
        .zip([40.0, 120.0, 200.0, 280.0])
    {
        canvas.fill(&polygon.placed(33.0, 14.0, [x, 45.0]), BLACK);
    }
    assert_eq!(found(&gpu(), &canvas), []);
}

#[test]
fn a_shape_inside_another_and_the_cells_of_a_grid_are_all_listed() {
    let gpu = gpu();
    let mut nested = Canvas::new(130, 130, WHITE);
    nested.fill(&Polygon::regular(4).placed(70.0, 0.0, [65.0, 65.0]), RED);
    nested.fill(&Polygon::regular(48).placed(30.0, 0.0, [65.0, 65.0]), WHITE);
    assert_eq!(found(&gpu, &nested).len(), 2);

    let mut board = Canvas::new(130, 130, GREY);
    for cell in 0..9 {
        let middle = [cell % 3, cell / 3].map(|at| 34.5 + 30.0 * f64::from(at));
        board.fill(
            &Polygon::regular(4).placed(30.0 / 2f64.sqrt(), 0.0, middle),
            [BLACK, WHITE][cell as usize % 2],
        );
    }
    let mut sizes: Vec<_> = found(&gpu, &board).iter().map(|it| it.bounds().size()).collect();
    sizes.sort_by_key(|size| size.area());
    assert_eq!(sizes, [&[Size::new(30, 30); 9][..], &[Size::new(90, 90)]].concat());
}

#[test]
fn a_blank_or_meaningless_picture_has_no_shapes() {
    let gpu = gpu();
    for Size { width, height } in SIZES {
        for colour in [BLACK, WHITE, [f64::NAN; 4], [f64::INFINITY; 4]] {
            assert_eq!(found(&gpu, &Canvas::new(width, height, colour)), []);
        }
        assert_eq!(found(&gpu, Canvas::new(width, height, GREY).noise(0.5)), []);
    }
}

#[test]
fn every_run_gives_the_same_result() {
    let gpu = gpu();
    let image = filled(GREY, &[(30.0, RED)], 33.0).noise(0.2).upload(&gpu);
    let [first, second] =
        [(); 2].map(|()| image.shapes(&ShapeOptions::default().min_score(0.4)).unwrap());
    assert!(first.len() >= 4);
    assert_eq!(first, second);
}

#[test]
fn the_least_size_and_score_leave_shapes_out() {
    let mut canvas = Canvas::new(200, 100, WHITE);
    canvas.fill(&Polygon::regular(48).placed(15.0, 0.0, [40.5, 50.0]), BLACK);
    canvas.fill(&Polygon::regular(48).placed(35.0, 0.0, [130.5, 50.0]), BLACK);
    canvas.fill(&Polygon::regular(5).placed(14.0, 0.0, [165.0, 50.0]), BLACK);
    let image = canvas.upload(&gpu());
    let widths = |search| -> Vec<u32> {
        image.shapes(&search).unwrap().iter().map(|it| it.bounds().width).collect()
    };
    assert_eq!(widths(ShapeOptions::default()), [30, 70]);
    assert_eq!(widths(ShapeOptions::default().min_size(31)), [70]);
    assert_eq!(widths(ShapeOptions::default().min_score(0.95)), [30]);
}
