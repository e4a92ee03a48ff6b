//! The core ops, written naively from their definitions.

use texelflow::Alpha;

use crate::support::Picture;

#[derive(Clone, Debug)]
pub enum Op {
    Invert,
    Grayscale,
    Brightness(f64),
    Contrast(f64),
    Saturation(f64),
    Gamma(f64),
    Clamp,
    Linear,
    Srgb,
    Blur { sigma: f64, radius: Option<i64> },
    Sobel { direction: &'static str, signed: bool },
    Laplacian(i64),
    Convolve { kernel: Vec<f64>, width: i64 },
    Mosaic { size: i64, mode: &'static str },
}

impl Op {
    pub fn text(&self, border: &str) -> String {
        match self {
            Self::Brightness(it) | Self::Contrast(it) | Self::Saturation(it) | Self::Gamma(it) => {
                let name = format!("{self:?}").to_lowercase();
                format!("{} {it}", name.split('(').next().unwrap())
            }
            Self::Blur { sigma, radius } => {
                let radius = radius.map_or(String::new(), |it| format!("radius={it}"));
                format!("blur {sigma} {radius} border={border}")
            }
            Self::Sobel { direction, signed } => {
                format!("sobel {direction} signed={signed} border={border}")
            }
            Self::Laplacian(size) => format!("laplacian {size} border={border}"),
            Self::Convolve { kernel, width } => {
                let weights: Vec<_> = kernel.iter().map(f64::to_string).collect();
                format!("convolve {} width={width} border={border}", weights.join(","))
            }
            Self::Mosaic { size, mode } => format!("mosaic {size} mode={mode}"),
            _ => format!("{self:?}").to_lowercase(),
        }
    }

    pub fn apply(&self, input: &Picture, border: &str) -> Picture {
        match *self {
            Self::Blur { sigma, radius } => weighted(input, |image| {
                let radius = radius.unwrap_or((3.0 * sigma).ceil() as i64);
                let bell = |at: i64| (-(at * at) as f64 / (2.0 * sigma * sigma)).exp();
                let total: f64 = (-radius..=radius).map(bell).sum();
                let weights: Vec<f64> = (-radius..=radius).map(|at| bell(at) / total).collect();
                let rows = correlate(image, &weights, 2 * radius + 1, border);
                correlate(&rows, &weights, 1, border)
            }),
            Self::Mosaic { size, mode: "corner" } => {
                Picture::from_fn(input.size, input.alpha, |x, y| {
                    input.at(x - x % size, y - y % size, "clamp")
                })
            }
            Self::Mosaic { size, .. } => weighted(input, |image| block_means(image, size)),
            _ => on_straight(input, |image| self.colours(image, border)),
        }
    }

    /// The result's alpha does not count.
    fn colours(&self, image: &Picture, border: &str) -> Picture {
        let each = |change: &dyn Fn(f64, f64) -> f64| {
            image
                .map(|c| c.map(|sample| change(sample, 0.299 * c[0] + 0.587 * c[1] + 0.114 * c[2])))
        };
        match *self {
            Self::Invert => each(&|v, _| 1.0 - v),
            Self::Grayscale => each(&|_, grey| grey),
            Self::Brightness(amount) => each(&|v, _| v + amount),
            Self::Contrast(amount) => each(&|v, _| (v - 0.5) * amount + 0.5),
            Self::Saturation(amount) => each(&|v, grey| grey + (v - grey) * amount),
            Self::Gamma(value) => each(&|v, _| v.max(0.0).powf(1.0 / value)),
            Self::Clamp => each(&|v, _| v.clamp(0.0, 1.0)),
            Self::Linear => {
                each(&|v, _| if v <= 0.04045 { v / 12.92 } else { ((v + 0.055) / 1.055).powf(2.4) })
            }
            Self::Srgb => each(&|v, _| {
                if v <= 0.003_130_8 { v * 12.92 } else { 1.055 * v.powf(1.0 / 2.4) - 0.055 }
            }),
            Self::Sobel { direction, signed } => {
                let gx = correlate(image, &[-1., 0., 1., -2., 0., 2., -1., 0., 1.], 3, border);
                let gy = correlate(image, &[-1., -2., -1., 0., 0., 0., 1., 2., 1.], 3, border);
                zip(&gx, &gy, |_, gx, gy| match (direction, signed) {
                    ("both", _) => gx.hypot(gy),
                    ("x", true) => gx,
                    ("x", false) => gx.abs(),
                    (_, true) => gy,
                    (_, false) => gy.abs(),
                })
            }
            Self::Laplacian(3) => {
                correlate(image, &[0., -1., 0., -1., 4., -1., 0., -1., 0.], 3, border)
            }
            Self::Laplacian(_) => {
                let (off_axis, on_axis) = ([-0.5, -0.5, 0., -0.5, -0.5], [0., 0., 8., 0., 0.]);
                correlate(
                    image,
                    &[off_axis, off_axis, on_axis, off_axis, off_axis].concat(),
                    5,
                    border,
                )
            }
            Self::Convolve { ref kernel, width } => correlate(image, kernel, width, border),
            Self::Blur { .. } | Self::Mosaic { .. } => unreachable!(),
        }
    }
}

fn zip(a: &Picture, b: &Picture, both: impl Fn(usize, f64, f64) -> f64) -> Picture {
    let pixels =
        a.pixels.iter().zip(&b.pixels).map(|(a, b)| [0, 1, 2, 3].map(|k| both(k, a[k], b[k])));
    Picture { pixels: pixels.collect(), ..*a }
}

fn correlate(image: &Picture, kernel: &[f64], width: i64, border: &str) -> Picture {
    let height = kernel.len() as i64 / width;
    Picture::from_fn(image.size, image.alpha, |x, y| {
        let mut sum = [0.0; 4];
        for (index, weight) in (0..).zip(kernel) {
            let tap =
                image.at(x + index % width - width / 2, y + index / width - height / 2, border);
            (0..4).for_each(|k| sum[k] += weight * tap[k]);
        }
        sum
    })
}

fn block_means(image: &Picture, size: i64) -> Picture {
    let mut sums = std::collections::HashMap::<_, ([f64; 4], f64)>::new();
    let width = i64::from(image.size.width);
    for (at, pixel) in (0..).zip(&image.pixels) {
        let (sum, count) = sums.entry((at % width / size, at / width / size)).or_default();
        (0..4).for_each(|k| sum[k] += pixel[k]);
        *count += 1.0;
    }
    Picture::from_fn(image.size, image.alpha, |x, y| {
        let (sum, count) = sums[&(x / size, y / size)];
        sum.map(|it| it / count)
    })
}

fn times_alpha(image: &Picture) -> Picture {
    image.map(|[r, g, b, a]| [r * a, g * a, b * a, a])
}

fn over_alpha(image: &Picture) -> Picture {
    image.map(|[r, g, b, a]| if a < 1e-6 { [0.0, 0.0, 0.0, a] } else { [r / a, g / a, b / a, a] })
}

fn weighted(input: &Picture, work: impl Fn(&Picture) -> Picture) -> Picture {
    if input.alpha == Alpha::Straight {
        over_alpha(&work(&times_alpha(input)))
    } else {
        work(input)
    }
}

fn on_straight(input: &Picture, work: impl Fn(&Picture) -> Picture) -> Picture {
    let keep_alpha =
        |colours: Picture| zip(&colours, input, |k, new, old| if k == 3 { old } else { new });
    if input.alpha == Alpha::Premultiplied {
        times_alpha(&keep_alpha(work(&over_alpha(input))))
    } else {
        keep_alpha(work(input))
    }
}
