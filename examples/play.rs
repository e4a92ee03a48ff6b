//! Shows raw RGBA frames from standard input, such as those of the CUDA example:
//!
//! `./cuda "blur 2 | sobel" - | cargo run --release --example play 1920x1080`

mod window;

use std::io::{self, Read};
use std::sync::mpsc;
use std::{env, thread};

use texelflow::{Alpha, Bindings, Depth, ImageDesc, Layout, Pipeline, Pixels};

const FIT: &str = "fitted = video | resize like=in fit=inside filter=linear
    in | blend with=fitted anchor=center";

fn main() -> window::Result {
    let size = env::args().nth(1).ok_or("give the size of a frame, as WxH")?.parse()?;
    let video = ImageDesc::new(size, Layout::Rgba, Depth::U8).with_alpha(Alpha::Ignored);

    // On a thread of its own, so that the window answers while no frame comes.
    let (sender, frames) = mpsc::sync_channel(1);
    let mut pixels = Pixels::zeroed(video)?;
    thread::spawn(move || {
        while io::stdin().read_exact(pixels.bytes_mut()).is_ok()
            && sender.send(pixels.clone()).is_ok()
        {}
    });

    window::show("Frames", |gpu, desc| {
        let (image, fit) = (gpu.image(video)?, Pipeline::parse(FIT, &["video"])?);
        let (gpu, mut plan) = (gpu.clone(), gpu.plan(&fit, &[("video", video)], desc)?);

        Ok(move |frame: &window::Frame| {
            if plan.output() != frame.image.desc() {
                plan = gpu.plan(&fit, &[("video", video)], frame.image.desc())?;
            }
            if let Ok(pixels) = frames.try_recv() {
                image.upload(&pixels)?;
            }
            Ok(plan.run(&Bindings::to(&frame.image).inputs(&[("video", &image)]))?)
        })
    })
}
