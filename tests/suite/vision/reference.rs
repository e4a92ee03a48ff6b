//! Grey pictures, and the plainest ways to the right answers.

use texelflow::{Depth, Gpu, ImageDesc, Layout, Pixels, Size};

use crate::support::Random;

#[derive(Clone, Debug, PartialEq)]
pub struct Grey {
    pub size: Size,
    pub levels: Vec<u8>,
}

pub type Place = (i32, i32);

impl Grey {
    pub fn from_fn(size: Size, mut level: impl FnMut(i32, i32) -> u8) -> Self {
        Self { size, levels: places(size).map(|(x, y)| level(x, y)).collect() }
    }

    pub fn noise(seed: u64, size: Size) -> Self {
        Self { size, levels: Random(seed).bytes(size.area() as usize) }
    }

    pub fn holds(&self, (x, y): Place) -> bool {
        (0..self.size.width as i32).contains(&x) && (0..self.size.height as i32).contains(&y)
    }

    pub fn index(&self, (x, y): Place) -> usize {
        let (width, height) = (self.size.width as i32, self.size.height as i32);
        (y.clamp(0, height - 1) * width + x.clamp(0, width - 1)) as usize
    }

    pub fn at(&self, place: Place) -> u8 {
        self.levels[self.index(place)]
    }

    pub fn turned(&self) -> Self {
        let Size { width, height } = self.size;
        Self::from_fn(Size::new(height, width), |x, y| self.at((y, height as i32 - 1 - x)))
    }

    pub fn lit(&self) -> usize {
        self.levels.iter().filter(|&&level| level > 0).count()
    }

    pub fn to_pixels(&self) -> Pixels {
        Pixels::new(self.levels.clone(), ImageDesc::new(self.size, Layout::Grey, Depth::U8))
            .unwrap()
    }

    pub fn through(&self, gpu: &Gpu, text: &str) -> Self {
        let result = gpu.job(&text.parse().unwrap()).input("in", &self.to_pixels()).run().unwrap();
        Self { size: result.desc().size(), levels: result.bytes().to_vec() }
    }
}

pub fn places(size: Size) -> impl Iterator<Item = Place> {
    (0..size.height as i32).flat_map(move |y| (0..size.width as i32).map(move |x| (x, y)))
}

/// The 8-connected components of the pixels above 0, each starting with its first pixel.
pub fn components(mask: &Grey) -> Vec<Vec<Place>> {
    let mut left = mask.levels.clone();
    let mut take = |place| mask.holds(place) && std::mem::take(&mut left[mask.index(place)]) > 0;
    let flood = |first: Place| {
        let (mut found, mut next) = (take(first).then(|| vec![first])?, 0);
        while let Some(&(x, y)) = found.get(next) {
            let around = (0..9).map(|at| (x + at % 3 - 1, y + at / 3 - 1));
            found.extend(around.filter(|&place| take(place)));
            next += 1;
        }
        Some(found)
    };
    places(mask.size).filter_map(flood).collect()
}

/// Canny with the L1 norm, and OpenCV's rules for ties.
pub fn canny(image: &Grey, low: i32, high: i32) -> Grey {
    let gradient = |(x, y): Place| {
        let at = |dx, dy| i32::from(image.at((x + dx, y + dy)));
        let gx = at(1, -1) + 2 * at(1, 0) + at(1, 1) - at(-1, -1) - 2 * at(-1, 0) - at(-1, 1);
        let gy = at(-1, 1) + 2 * at(0, 1) + at(1, 1) - at(-1, -1) - 2 * at(0, -1) - at(1, -1);
        (gx, gy)
    };
    let gradients: Vec<_> = places(image.size).map(gradient).collect();
    let strength = |place| {
        let (gx, gy) = gradients[image.index(place)];
        if image.holds(place) { gx.abs() + gy.abs() } else { 0 }
    };
    let ridges = Grey::from_fn(image.size, |x, y| {
        let (gx, gy) = gradients[image.index((x, y))];
        let ((dx, dy), tie) = match f64::from(gy.abs()).atan2(gx.abs().into()).to_degrees() {
            ..22.5 => ((1, 0), 1),
            67.5.. => ((0, 1), 1),
            _ => (((gx * gy).signum(), 1), 0),
        };
        let rival = strength((x - dx, y - dy)).max(strength((x + dx, y + dy)) - tie);
        (strength((x, y)) > low.max(rival)).into()
    });
    let mut edges = Grey::from_fn(image.size, |_, _| 0);
    let is_strong = |ridge: &Vec<Place>| ridge.iter().any(|&place| strength(place) > high);
    for place in components(&ridges).into_iter().filter(is_strong).flatten() {
        edges.levels[image.index(place)] = 255;
    }
    edges
}

/// One faint band that winds from the centre outward. Only its outer end is bright.
pub fn spiral(side: u32) -> Grey {
    const PITCH: f64 = 12.0;
    let centre = f64::from(side) / 2.0;
    let turns = (centre / PITCH).floor() - 1.0;
    Grey::from_fn(Size::new(side, side), |x, y| {
        let (x, y) = (f64::from(x) - centre, f64::from(y) - centre);
        let angle = y.atan2(x) / std::f64::consts::TAU;
        let ring = x.hypot(y) / PITCH - angle;
        let along = ring.floor() + angle;
        let cover = ((0.25 - (ring.fract() - 0.5).abs()) * PITCH / 2.0 + 0.5).clamp(0.0, 1.0);
        let brightness = 30.0 + 170.0 * ((along - turns + 0.1) * 10.0).clamp(0.0, 1.0);
        if (1.0..turns).contains(&along) { (cover * brightness) as u8 } else { 0 }
    })
}
