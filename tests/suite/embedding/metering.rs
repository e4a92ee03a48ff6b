//! Statistics and histograms that stay on the GPU.

use texelflow::{Depth, ImageDesc, Layout, Pixels, Size};

use super::host::assert_fails;
use crate::support::{Random, every_path, gpu};

#[test]
fn stats_and_histograms_of_any_range_go_to_buffers() {
    let cases = [(Layout::Bgr, Size::new(530, 290)), (Layout::Bands(5), Size::new(7, 3))];
    for gpu in every_path() {
        for (layout, size) in cases {
            let (channels, desc) = (layout.channels(), ImageDesc::new(size, layout, Depth::F32));
            let levels = Random(1).bytes(channels * size.area() as usize).into_iter().enumerate();
            let mut samples: Vec<f32> = levels
                .map(|(at, level)| f32::from(level) / 16.0 - (at % channels) as f32)
                .collect();
            samples[1] = f32::NAN;
            let pixels = Pixels::of_frame(bytemuck::cast_slice::<_, u8>(&samples), desc.into());
            let image = gpu.upload(&pixels.unwrap()).unwrap();
            let stats = gpu.buffer(channels).unwrap();
            let counts = gpu.buffer_from(&vec![9; 6 * channels]).unwrap();
            image.stats_into(&stats).unwrap();
            image.histogram_into(-1.0..=11.0, &counts).unwrap();

            let (stats, counts) = (stats.download().unwrap(), counts.download().unwrap());
            for channel in 0..channels {
                let all = samples.iter().skip(channel).step_by(channels).map(|&it| f64::from(it));
                let all: Vec<f64> = all.filter(|it| it.is_finite()).collect();
                let mean_of = |term: &dyn Fn(f64) -> f64| {
                    all.iter().copied().map(term).sum::<f64>() / all.len() as f64
                };
                let mean = mean_of(&|it| it);
                let [least, greatest] =
                    [f64::min, f64::max].map(|pick| all.iter().copied().fold(mean, pick));
                let wanted = [least, greatest, mean, mean_of(&|it| (it - mean).powi(2)).sqrt()];
                for (got, wanted) in stats[channel].into_iter().zip(wanted) {
                    assert!(
                        (f64::from(got) - wanted).abs() < 1e-6,
                        "{layout}: {got}, not {wanted}"
                    );
                }
                let mut wanted = [0; 6];
                for sample in all.iter().filter(|it| (-1.0..=11.0).contains(*it)) {
                    wanted[(((sample + 1.0) / 2.0) as usize).min(5)] += 1;
                }
                assert_eq!(counts[6 * channel..][..6], wanted, "{layout}, channel {channel}");
            }
        }
    }
}

#[test]
fn buffers_and_ranges_that_do_not_fit_are_refused() {
    let gpu = gpu();
    let image = gpu.image(ImageDesc::new(Size::new(2, 2), Layout::Rgb, Depth::U8)).unwrap();
    let counts = |length| gpu.buffer(length).unwrap();
    assert_fails(image.stats_into(&gpu.buffer(2).unwrap()), "3 channels need as many items");
    assert_fails(image.histogram_into(0.0..=1.0, &counts(7)), "each of 3 channels");
    assert_fails(image.histogram_into(1.0..=1.0, &counts(6)), "a finite range");
    assert_fails(image.histogram_into(0.0..=f32::INFINITY, &counts(6)), "a finite range");
}
