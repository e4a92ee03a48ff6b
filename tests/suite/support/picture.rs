//! Pictures in `f64`, for naive references.

use texelflow::{Alpha, Depth, Layout, Pixels, Size};

/// SplitMix64.
pub struct Random(pub u64);

impl Random {
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ (z >> 31)
    }

    /// From 0 to 1, and exact as an `f32`.
    pub fn unit(&mut self) -> f64 {
        (self.bits() >> 40) as f64 / f64::from(1 << 24)
    }

    pub fn bytes(&mut self, count: usize) -> Vec<u8> {
        (0..count).map(|_| self.bits() as u8).collect()
    }
}

#[derive(Clone, Debug)]
pub struct Picture {
    pub size: Size,
    pub alpha: Alpha,
    pub pixels: Vec<[f64; 4]>,
}

impl Picture {
    pub fn from_fn(size: Size, alpha: Alpha, mut pixel: impl FnMut(i64, i64) -> [f64; 4]) -> Self {
        let width = i64::from(size.width);
        let pixels = (0..size.area() as i64).map(|at| pixel(at % width, at / width)).collect();
        Self { size, alpha, pixels }
    }

    /// Noise. Its alpha stays well above 0, where dividing by it would amplify rounding.
    pub fn random(seed: u64, size: Size, alpha: Alpha) -> Self {
        let mut random = Random(seed);
        Self::from_fn(size, alpha, |_, _| {
            let a = 0.25 + 0.75 * random.unit();
            let scale = if alpha == Alpha::Premultiplied { a } else { 1.0 };
            let [r, g, b] = [(); 3].map(|()| random.unit() * scale);
            [r, g, b, a].map(|sample| f64::from(sample as f32))
        })
    }

    pub fn map(&self, change: impl Fn([f64; 4]) -> [f64; 4]) -> Self {
        Self { pixels: self.pixels.iter().copied().map(change).collect(), ..*self }
    }

    /// The pixel at any place, with `border` as pipeline text names it.
    pub fn at(&self, x: i64, y: i64, border: &str) -> [f64; 4] {
        let inside = |mut at: i64, length: i64| match border {
            "clamp" => Some(at.clamp(0, length - 1)),
            "wrap" => Some(at.rem_euclid(length)),
            "zero" => (0..length).contains(&at).then_some(at),
            "mirror" if length == 1 => Some(0),
            "mirror" => {
                while !(0..length).contains(&at) {
                    at = if at < 0 { -at } else { 2 * (length - 1) - at };
                }
                Some(at)
            }
            other => panic!("no border is called {other}"),
        };
        let (width, height) = (i64::from(self.size.width), i64::from(self.size.height));
        match (inside(x, width), inside(y, height)) {
            (Some(x), Some(y)) => self.pixels[(y * width + x) as usize],
            _ => [0.0, 0.0, 0.0, if self.alpha == Alpha::Ignored { 1.0 } else { 0.0 }],
        }
    }

    pub fn to_pixels(&self) -> Pixels {
        let bytes =
            self.pixels.iter().flatten().flat_map(|&it| (it as f32).to_ne_bytes()).collect();
        let desc = texelflow::ImageDesc::new(self.size, Layout::Rgba, Depth::F32);
        Pixels::new(bytes, desc.with_alpha(self.alpha)).unwrap()
    }

    pub fn from_pixels(pixels: &Pixels) -> Self {
        let desc = pixels.desc();
        let samples: Vec<f64> = match desc.depth() {
            Depth::U8 => {
                pixels.to_samples::<u8>().unwrap().iter().map(|&it| f64::from(it) / 255.0).collect()
            }
            Depth::U16 => pixels
                .to_samples::<u16>()
                .unwrap()
                .iter()
                .map(|&it| f64::from(it) / 65535.0)
                .collect(),
            _ => pixels.to_samples::<f32>().unwrap().into_iter().map(f64::from).collect(),
        };
        let rgba = |c: &[f64]| match desc.layout() {
            Layout::Grey | Layout::Bands(1) => [c[0], c[0], c[0], 1.0],
            Layout::Bands(2) => [c[0], c[1], 0.0, 1.0],
            Layout::GreyAlpha => [c[0], c[0], c[0], c[1]],
            Layout::Rgb | Layout::Bands(3) => [c[0], c[1], c[2], 1.0],
            Layout::Bgr => [c[2], c[1], c[0], 1.0],
            Layout::Bgra => [c[2], c[1], c[0], c[3]],
            _ => [c[0], c[1], c[2], c[3]],
        };
        let pixels = samples.chunks(desc.layout().channels()).map(rgba).collect();
        Self { size: desc.size(), alpha: desc.alpha(), pixels }
    }

    #[track_caller]
    pub fn assert_close(&self, expected: &Self, tolerance: f64, what: &str) {
        assert_eq!(self.size, expected.size, "{what}");
        for (index, (got, wanted)) in self.pixels.iter().zip(&expected.pixels).enumerate() {
            let (x, y) = (index as u32 % self.size.width, index as u32 / self.size.width);
            let close = got.iter().zip(wanted).all(|(a, b)| (a - b).abs() <= tolerance);
            assert!(
                close,
                "{what}, {} {:?}: ({x}, {y}) is {got:?}, not {wanted:?}",
                self.size, self.alpha
            );
        }
    }
}
