//! The device, the inputs and the stopwatch that every task shares.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::{Value, json};
use texelflow::{
    Alpha, Depth, FrameDesc, Gpu, Image, ImageDesc, Layout, Options, Pixels, Size, YuvLayout,
    YuvMatrix,
};

pub type Outcome<T = Value> = Result<T, Box<dyn std::error::Error>>;

const WARM_UP: Duration = Duration::from_millis(150);
const BATCHES: usize = 5;

/// A NumPy array in a file of raw samples.
#[derive(Clone, Deserialize, PartialEq, Eq, Hash)]
pub struct Array {
    pub path: PathBuf,
    /// Rows, columns, channels.
    shape: [u32; 3],
    dtype: String,
    /// Whether it is a frame of NV12, whose last third of rows is chroma.
    #[serde(default)]
    is_nv12: bool,
}

#[derive(Default)]
pub struct Bench {
    gpu: Option<Gpu>,
    pixels: HashMap<Array, Rc<Pixels>>,
    images: HashMap<Array, Rc<Image>>,
}

impl Bench {
    pub fn open(&mut self, tuning: &Value) -> Outcome {
        self.images.clear();
        let info =
            self.gpu.insert(Options::default().tuning(&tuning.to_string()).headless()?).info();
        Ok(json!({ "renderer": info.renderer(), "version": info.version() }))
    }

    pub fn gpu(&self) -> Outcome<Gpu> {
        Ok(self.gpu.clone().ok_or("no device is open")?)
    }

    /// Two channels are data, and so is a fourth, as they are to the peers.
    pub fn pixels(&mut self, array: &Array) -> Outcome<Rc<Pixels>> {
        if !self.pixels.contains_key(array) {
            let [height, width, channels] = array.shape;
            let layout =
                [Layout::Grey, Layout::Bands(2), Layout::Rgb, Layout::Rgba][channels as usize - 1];
            let depth = if array.dtype == "uint8" { Depth::U8 } else { Depth::F32 };
            let desc =
                ImageDesc::new(Size::new(width, height), layout, depth).with_alpha(Alpha::Ignored);
            let nv12 =
                FrameDesc::yuv(Size::new(width, height / 3 * 2), YuvLayout::Nv12, YuvMatrix::Bt601);
            let frame = if array.is_nv12 { nv12 } else { desc.into() };
            let pixels = Pixels::of_frame(fs::read(&array.path)?, frame)?;
            self.pixels.insert(array.clone(), Rc::new(pixels));
        }
        Ok(Rc::clone(&self.pixels[array]))
    }

    pub fn image(&mut self, array: &Array) -> Outcome<Rc<Image>> {
        if !self.images.contains_key(array) {
            let image = self.gpu()?.upload(&*self.pixels(array)?)?;
            self.images.insert(array.clone(), Rc::new(image));
        }
        Ok(Rc::clone(&self.images[array]))
    }
}

/// Milliseconds for one call of `work`: the median of five batches, after a warm-up.
/// `harness.py` times the peers in the same way.
pub fn time(gpu: &Gpu, mut work: impl FnMut() -> texelflow::Result<()>) -> Outcome<f64> {
    let mut batch = |calls: u32| -> Outcome<Duration> {
        let start = Instant::now();
        (0..calls).try_for_each(|_| work())?;
        gpu.finish()?;
        Ok(start.elapsed())
    };
    batch(1)?;
    let (mut calls, mut spent) = (0, Duration::ZERO);
    while spent < WARM_UP {
        spent += batch(1)?;
        calls += 1;
    }
    let calls = (calls / 10).max(1);
    let mut batches = (0..BATCHES).map(|_| batch(calls)).collect::<Outcome<Vec<_>>>()?;
    batches.sort();
    Ok(batches[BATCHES / 2].as_secs_f64() * 1e3 / f64::from(calls))
}
