//! Measurements through the Rust API.

use texelflow::measure::{Region, RegionOptions};
use texelflow::{Depth, ErrorKind, Gpu, Image, ImageDesc, Layout, Origin, Pixels, Rect, Size};

use super::reference::{Grey, Place, components, spiral};
use crate::support::{Random, SIZES, gpu, tuned};

fn floats(gpu: &Gpu, samples: &[f32], size: Size, layout: Layout) -> Image {
    gpu.upload(&Pixels::from_samples(samples, size, layout).unwrap()).unwrap()
}

fn assert_describes(region: &Region, pixels: &[Place], value: impl Fn(Place) -> f64) {
    let (xs, ys) = (pixels.iter().map(|it| it.0), pixels.iter().map(|it| it.1));
    let (left, top) = (xs.clone().min().unwrap(), pixels[0].1);
    let (width, height) = (xs.max().unwrap() - left + 1, ys.max().unwrap() - top + 1);
    assert_eq!(region.bounds(), Rect::new(left, top, width as u32, height as u32));
    assert_eq!(region.area(), pixels.len() as u64);

    let area = pixels.len() as f64;
    let mean = |of: &dyn Fn(Place) -> f64| pixels.iter().map(|&it| of(it)).sum::<f64>() / area;
    let [cx, cy] = [mean(&|it| it.0.into()), mean(&|it| it.1.into())];
    assert_eq!(region.center(), [cx, cy]);
    assert!((region.mean() - mean(&value)).abs() < 1e-6, "{region:?}");

    // The fourth of Hu's moments holds all four of the third order.
    let offset = |(x, y): Place| (f64::from(x) - cx, f64::from(y) - cy);
    let square = |place| offset(place).0.powi(2) + offset(place).1.powi(2);
    let skew = mean(&|it| offset(it).0 * square(it)).hypot(mean(&|it| offset(it).1 * square(it)));
    let hu = region.hu();
    assert!((hu[0] - mean(&square) / area).abs() < 1e-9, "{region:?}");
    assert!((hu[3].sqrt() - skew / area.powf(1.5)).abs() < 1e-9, "{region:?}");
}

fn check_regions(gpu: &Gpu, mask: &Grey, min_area: usize) -> usize {
    let mut random = Random(5);
    let values: Vec<f32> = mask.levels.iter().map(|_| random.unit() as f32 * 5.0 - 3.0).collect();
    let original = floats(gpu, &values, mask.size, Layout::Grey);
    let options = RegionOptions::default().original(&original).min_area(min_area as u64);
    let regions = gpu.upload(&mask.to_pixels()).unwrap().regions(&options).unwrap();
    let mut expected = components(mask);
    expected.retain(|pixels| pixels.len() >= min_area);
    assert_eq!(regions.len(), expected.len(), "{}", mask.size);
    for (region, pixels) in regions.iter().zip(&expected) {
        assert_describes(region, pixels, |place| values[mask.index(place)].into());
    }
    regions.len()
}

#[test]
fn regions_equal_a_flood_fill() {
    let gpu = gpu();
    for size in SIZES.into_iter().chain([Size::new(509, 311)]) {
        // At 104 of 256 the regions are about to join up, and are at their most tangled.
        for (share, min_area) in [(0, 0), (104, 0), (104, 12), (250, 1), (256, 2)] {
            let noise = Grey::noise(3, size);
            let mask = Grey::from_fn(size, |x, y| (u32::from(noise.at((x, y))) < share).into());
            check_regions(&gpu, &mask, min_area);
        }
    }
    assert_eq!(check_regions(&gpu, &spiral(401), 0), 1);
}

#[test]
fn more_regions_than_a_storage_block_holds_all_come_back() {
    let dots = Grey::from_fn(Size::new(640, 600), |x, y| (x % 2 + y % 2 == 0).into());
    for gpu in [gpu(), tuned(r#"{"baseline": true}"#)] {
        assert_eq!(check_regions(&gpu, &dots, 0), 96_000);
    }
}

#[test]
fn regions_of_a_bottom_up_image_count_from_the_top() {
    let desc = ImageDesc::new(Size::new(2, 3), Layout::Grey, Depth::U8);
    let pixels = Pixels::new(vec![0, 51, 0, 0, 0, 0], desc.with_origin(Origin::BottomLeft));
    let image = gpu().upload(&pixels.unwrap()).unwrap();
    let [region] = &image.regions(&RegionOptions::default()).unwrap()[..] else { panic!() };
    assert_describes(region, &[(1, 2)], |_| 0.2);
}

#[test]
fn channels_come_in_the_layouts_order_without_what_is_not_finite() {
    let nan = f32::NAN;
    let samples = [-2.0, 0.3, nan, 4.0, 0.3, nan, f32::INFINITY, 0.3, nan];
    let image = floats(&gpu(), &samples, Size::new(3, 1), Layout::Bgr);
    let stats = image.stats().unwrap();
    let numbers =
        |at: usize| [stats[at].min(), stats[at].max(), stats[at].mean(), stats[at].deviation()];
    assert_eq!(numbers(0), [-2.0, 4.0, 1.0, 3.0]);
    assert_eq!(numbers(1), [0.3, 0.3, 0.3, 0.0f32].map(f64::from));
    assert!(numbers(2).iter().all(|it| it.is_nan()));
    assert_eq!(image.histogram(4).unwrap(), [[1, 0, 0, 1], [0, 3, 0, 0], [0; 4]]);
}

#[test]
fn a_histogram_can_have_a_bin_for_every_16_bit_level() {
    let (size, mut random) = (Size::new(300, 211), Random(4));
    let samples: Vec<u16> = (0..2 * size.area()).map(|_| random.bits() as u16).collect();
    let mut expected = vec![vec![0; 65_536]; 2];
    for (at, &sample) in samples.iter().enumerate() {
        expected[at % 2][usize::from(sample)] += 1;
    }
    let pixels = Pixels::from_samples(&samples, size, Layout::GreyAlpha).unwrap();
    assert!(gpu().upload(&pixels).unwrap().histogram(65_536).unwrap() == expected);
}

#[test]
fn arguments_that_do_not_fit_are_refused() {
    let (ours, theirs) = (gpu(), gpu());
    let blank = |gpu: &Gpu, side| gpu.upload(&Grey::noise(1, Size::new(side, side)).to_pixels());
    let image = blank(&ours, 4).unwrap();
    for original in [blank(&ours, 5).unwrap(), blank(&theirs, 4).unwrap()] {
        let refusal = image.regions(&RegionOptions::default().original(&original)).unwrap_err();
        assert_eq!(refusal.kind(), ErrorKind::Argument);
    }
    for bins in [0, 65_537] {
        assert_eq!(image.histogram(bins).unwrap_err().kind(), ErrorKind::Argument);
    }
}
