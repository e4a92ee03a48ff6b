//! Automatic contrast, which lets a dim or deep image be seen. It changes only what is shown.

use egui::{Color32, Rect, Sense, Ui, pos2, vec2};
use texelflow::ops::Resize;
use texelflow::{
    Bindings, Depth, Gpu, Image, ImageDesc, Output, Pipeline, Plan, Result, Size, Step,
};

const BINS: usize = 128;
/// The tones are judged by a grid of at most so many pixels a side.
const SAMPLE_SIDE: u32 = 256;
/// One sample in so many may be cut off at each end, as hot pixels should be.
const ONE_IN: usize = 1000;
pub const PLAIN: [f32; 2] = [0.0, 1.0];

/// The tones of a picture, all its colours together.
pub struct Tones {
    /// What nearly all of them lie within.
    pub range: [f32; 2],
    /// What the bins span.
    span: [f32; 2],
    counts: [u32; BINS],
}

/// Takes a grid of pixels from pictures of one kind.
pub struct Sampler {
    plan: Plan,
    grid: Image,
}

impl Sampler {
    pub fn new(gpu: &Gpu, picture: ImageDesc) -> Result<Self> {
        let Size { width, height } = picture.size();
        let resize = Step::from(Resize::default())
            .set("width", width.min(SAMPLE_SIDE))
            .set("height", height.min(SAMPLE_SIDE))
            .set("filter", "nearest");
        let output = Output::default().depth(Depth::F32);
        let plan = gpu.plan(&Pipeline::new().then(resize), &[("in", picture)], output)?;
        Ok(Self { grid: gpu.image(plan.output())?, plan })
    }

    pub fn tones(&mut self, picture: &Image) -> Result<Tones> {
        self.plan.run(&Bindings::new(picture, &self.grid))?;
        let (samples, layout) =
            (self.grid.download()?.to_samples::<f32>()?, self.grid.desc().layout());
        let colours = layout.channels() - usize::from(layout.has_alpha());
        let samples = samples.chunks(layout.channels()).flat_map(|pixel| &pixel[..colours]);
        Ok(Tones::of(samples.copied().filter(|sample| sample.is_finite()).collect()))
    }
}

impl Tones {
    fn of(mut samples: Vec<f32>) -> Self {
        let Some(last) = samples.len().checked_sub(1) else {
            return Self { range: PLAIN, span: PLAIN, counts: [0; BINS] };
        };
        let mut ranked = |rank| *samples.select_nth_unstable_by(rank, f32::total_cmp).1;
        let [least, low, high, most] =
            [0, last / ONE_IN, last - last / ONE_IN, last].map(&mut ranked);
        let is_wide = |[black, white]: &[f32; 2]| (white - black).recip().is_normal();
        let flat = [least.min(0.0), most.max(1.0)];
        let range = [[low, high], [least, most], flat].into_iter().find(is_wide).unwrap_or(PLAIN);
        let margin = (range[1] - range[0]) / 4.0;
        let span =
            [least.max(range[0] - margin).min(range[0]), most.min(range[1] + margin).max(range[1])];
        let mut counts = [0; BINS];
        for sample in samples {
            counts[((share(span, sample) * BINS as f32) as usize).min(BINS - 1)] += 1;
        }
        Self { range, span, counts }
    }

    /// Whether an input with these tones would be hard to make out. A dark photo is meant to be
    /// dark, so 8 bits must be darker for that than 16, of which sensors fill 10 to 14.
    pub fn needs_contrast(&self, input: ImageDesc) -> bool {
        let dim = if input.depth() == Depth::U8 { 1.0 / 16.0 } else { 0.25 };
        input.layout().is_data() || self.range[1] <= dim
    }

    /// Draws the histogram, on a logarithmic scale, with the tones that are cut off darker.
    pub fn show(&self, ui: &mut Ui, [black, white]: [f32; 2]) {
        let (area, _) = ui.allocate_exact_size(vec2(2.0 * BINS as f32, 56.0), Sense::hover());
        ui.painter().rect_filled(area, 0.0, Color32::from_gray(12));
        let height = |count: u32| (count as f32).ln_1p();
        let tallest = height(self.counts.into_iter().max().unwrap_or(0).max(1));
        let shown = share(self.span, black)..=share(self.span, white);
        for (bin, count) in self.counts.into_iter().enumerate() {
            let (left, top) = (
                area.left() + 2.0 * bin as f32,
                area.bottom() - area.height() * height(count) / tallest,
            );
            let grey = if shown.contains(&((bin as f32 + 0.5) / BINS as f32)) { 171 } else { 80 };
            let bar = Rect::from_min_max(pos2(left, top), pos2(left + 2.0, area.bottom()));
            ui.painter().rect_filled(bar, 0.0, Color32::from_gray(grey));
        }
        ui.monospace(format!("black {black:.4}  white {white:.4}"));
    }
}

fn share([start, end]: [f32; 2], value: f32) -> f32 {
    (value - start) / (end - start)
}
