//! Pictures of known shapes.

use std::f64::consts::TAU;

use texelflow::shapes::{Shape, ShapeKind};
use texelflow::{Alpha, Gpu, Image, Size};

use crate::support::{Picture, Random};

pub type Colour = [f64; 4];
pub const BLACK: Colour = [0.0, 0.0, 0.0, 1.0];
pub const WHITE: Colour = [1.0; 4];
pub const GREY: Colour = [0.5, 0.5, 0.5, 1.0];
pub const RED: Colour = [0.8, 0.1, 0.1, 1.0];

/// Corners, in a frame where the top left pixel's middle is at 0, 0.
#[derive(Clone, Debug)]
pub struct Polygon(pub Vec<[f64; 2]>);

impl Polygon {
    /// With a radius of 1.
    pub fn regular(corners: u32) -> Self {
        let angles =
            (0..corners).map(|corner| (f64::from(corner) + 0.5) * TAU / f64::from(corners));
        Self(angles.map(|angle| [angle.cos(), angle.sin()]).collect())
    }

    pub fn of(kind: ShapeKind) -> Self {
        Self::regular(match kind {
            ShapeKind::Triangle => 3,
            ShapeKind::Rectangle => 4,
            ShapeKind::Octagon => 8,
            _ => 48,
        })
    }

    /// A key, with no symmetry. Its box is 100 by 60, around the origin.
    pub fn key() -> Self {
        let xs = [-50, -38, -15, -5, 50, 50, 38, 38, 26, 18, 10, -5, -15, -38];
        let ys = [0, -30, -30, -9, -9, 26, 26, 7, 7, 22, 7, 9, 30, 30];
        Self(xs.into_iter().zip(ys).map(|(x, y)| [x, y].map(f64::from)).collect())
    }

    /// Scaled, turned clockwise and moved.
    pub fn placed(&self, scale: f64, degrees: f64, [x, y]: [f64; 2]) -> Self {
        let (sin, cos) = degrees.to_radians().sin_cos();
        Self(
            self.0
                .iter()
                .map(|[u, v]| [x + scale * (u * cos - v * sin), y + scale * (u * sin + v * cos)])
                .collect(),
        )
    }

    /// Left, top, right and bottom.
    pub fn bounds(&self) -> [f64; 4] {
        let extreme =
            |axis: usize, pick| self.0.iter().map(|corner| corner[axis]).reduce(pick).unwrap();
        let picks: [fn(f64, f64) -> f64; 2] = [f64::min, f64::max];
        [extreme(0, picks[0]), extreme(1, picks[0]), extreme(0, picks[1]), extreme(1, picks[1])]
    }

    /// Where the sides cross the row at `y`.
    fn crossings(&self, y: f64) -> Vec<f64> {
        let sides = self.0.iter().zip(self.0.iter().cycle().skip(1));
        let crossing = sides.filter(|(a, b)| (a[1] < y) != (b[1] < y));
        crossing.map(|(a, b)| a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1])).collect()
    }

    #[track_caller]
    pub fn assert_boxed_by(&self, shape: &Shape, tolerance: f64) {
        let found = shape.bounds();
        let (x, y) = (f64::from(found.x) - 0.5, f64::from(found.y) - 0.5);
        let found = [x, y, x + f64::from(found.width), y + f64::from(found.height)];
        let close = found.iter().zip(self.bounds()).all(|(a, b)| (a - b).abs() <= tolerance);
        assert!(close, "{shape:?} is not around {:?}", self.bounds());
    }
}

pub struct Canvas(pub Picture);

impl Canvas {
    pub fn new(width: u32, height: u32, colour: Colour) -> Self {
        Self(Picture::from_fn(Size::new(width, height), Alpha::Straight, |_, _| colour))
    }

    /// Each pixel is mixed with `colour` by how many of nine places in it lie inside.
    pub fn fill(&mut self, polygon: &Polygon, colour: Colour) -> &mut Self {
        const THIRDS: [f64; 3] = [-1.0 / 3.0, 0.0, 1.0 / 3.0];
        let [left, _, right, _] = polygon.bounds();
        for (y, row) in self.0.pixels.chunks_mut(self.0.size.width as usize).enumerate() {
            let rows = THIRDS.map(|third| polygon.crossings(y as f64 + third));
            for (x, pixel) in
                row.iter_mut().enumerate().take(right as usize + 2).skip(left as usize)
            {
                let inside = |crossings: &Vec<f64>| {
                    THIRDS
                        .iter()
                        .filter(|third| {
                            crossings.iter().filter(|&&at| at < x as f64 + *third).count() % 2 == 1
                        })
                        .count()
                };
                let share = rows.iter().map(inside).sum::<usize>() as f64 / 9.0;
                pixel.iter_mut().zip(colour).for_each(|(old, new)| *old += share * (new - *old));
            }
        }
        self
    }

    /// Adds up to `amount` to each colour, or takes it away.
    pub fn noise(&mut self, amount: f64) -> &mut Self {
        let mut random = Random(7);
        let colours = self.0.pixels.iter_mut().flat_map(|pixel| &mut pixel[..3]);
        colours.for_each(|sample| *sample += amount * (2.0 * random.unit() - 1.0));
        self
    }

    pub fn upload(&self, gpu: &Gpu) -> Image {
        gpu.upload(&self.0.to_pixels()).unwrap()
    }

    /// White lines one pixel wide, on black, where the red channel passes one half.
    pub fn edge_picture(&self) -> Self {
        let light = |x, y| self.0.at(x, y, "clamp")[0] > 0.5;
        let edge = |x, y| {
            light(x, y)
                && [(1, 0), (-1, 0), (0, 1), (0, -1)].iter().any(|(u, v)| !light(x + u, y + v))
        };
        Self(Picture::from_fn(
            self.0.size,
            Alpha::Straight,
            |x, y| if edge(x, y) { WHITE } else { BLACK },
        ))
    }
}
