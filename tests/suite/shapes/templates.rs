//! Any outline, from a template.

use texelflow::shapes::{Shape, ShapeKind, ShapeOptions, Template};
use texelflow::{ErrorKind, Gpu};

use super::canvas::{BLACK, Canvas, GREY, Polygon, RED, WHITE};
use crate::support::gpu;

/// Off the middle of its picture, which must not matter.
pub fn key_picture() -> Canvas {
    let mut canvas = Canvas::new(130, 90, BLACK);
    canvas.fill(&Polygon::key().placed(1.0, 0.0, [58.5, 49.5]), WHITE);
    canvas
}

fn like(gpu: &Gpu, template: &Canvas) -> ShapeOptions {
    ShapeOptions::default().like(Template::new(&template.upload(gpu)).unwrap())
}

fn clutter() -> Canvas {
    let mut canvas = Canvas::new(240, 220, GREY);
    canvas.fill(&Polygon::regular(3).placed(45.0, 10.0, [60.0, 60.0]), WHITE);
    canvas.fill(&Polygon::regular(48).placed(35.0, 0.0, [190.0, 160.0]), BLACK);
    canvas.noise(0.04);
    canvas
}

#[track_caller]
fn assert_key(shape: &Shape, scale: f64, degrees: f64, [x, y]: [f64; 2]) {
    let near = |found: f64, wanted: f64, tolerance: f64| (found - wanted).abs() <= tolerance;
    assert_eq!(shape.kind(), ShapeKind::Match);
    assert!(
        near(shape.scale().unwrap(), scale, 0.03) && near(shape.angle().unwrap(), degrees, 2.0),
        "{shape:?}"
    );
    assert!(near(shape.center()[0], x, 2.0) && near(shape.center()[1], y, 2.0), "{shape:?}");
    Polygon::key().placed(scale, degrees, [x, y]).assert_boxed_by(shape, 4.0);
}

#[test]
fn an_outline_is_found_turned_scaled_and_partly_hidden() {
    let gpu = gpu();
    let (silhouette, edges) =
        (like(&gpu, &key_picture()), like(&gpu, &key_picture().edge_picture()));
    for (search, scale, degrees) in
        [(&silhouette, 0.5, 200.0), (&edges, 1.1, 305.0), (&silhouette, 2.0, 48.0)]
    {
        let key = Polygon::key().placed(scale, degrees, [120.0, 110.0]);
        let cover = Polygon::regular(6).placed(22.0 * scale, 0.0, key.0[1]);
        let shapes =
            clutter().fill(&key, RED).fill(&cover, WHITE).upload(&gpu).shapes(search).unwrap();
        assert_eq!(shapes.len(), 1, "{shapes:?}");
        assert_key(&shapes[0], scale, degrees, [120.0, 110.0]);
    }
}

#[test]
fn every_copy_is_found_in_an_edge_picture() {
    let gpu = gpu();
    let copies = [(0.8, 90.0, [45.0, 70.0]), (1.2, 170.0, [160.0, 75.0])];
    let mut canvas = Canvas::new(240, 140, BLACK);
    for (scale, degrees, place) in copies {
        canvas.fill(&Polygon::key().placed(scale, degrees, place), WHITE);
    }
    let mut shapes =
        canvas.edge_picture().upload(&gpu).shapes(&like(&gpu, &key_picture())).unwrap();
    shapes.sort_by_key(|shape| shape.bounds().x);
    assert_eq!(shapes.len(), 2, "{shapes:?}");
    shapes
        .iter()
        .zip(copies)
        .for_each(|(shape, (scale, degrees, place))| assert_key(shape, scale, degrees, place));
}

#[test]
fn an_absent_outline_is_not_found() {
    let gpu = gpu();
    let search = like(&gpu, &key_picture());
    for canvas in [clutter(), Canvas::new(100, 100, WHITE), Canvas::new(1, 1, WHITE)] {
        assert_eq!(canvas.upload(&gpu).shapes(&search).unwrap(), []);
    }
}

#[test]
fn a_blank_template_is_refused() {
    let failure = Template::new(&Canvas::new(50, 50, WHITE).upload(&gpu())).unwrap_err();
    assert_eq!(failure.kind(), ErrorKind::Argument);
}
