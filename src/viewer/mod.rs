//! `texelflow view`: a window with live controls. It is a host like any other, on the public API
//! and with its own `glow`.

mod app;
mod canvas;
mod contrast;
mod controls;
mod event_loop;
mod export;
mod gl_window;
mod panel;
mod preview;
mod screen;
mod watch;

use std::path::PathBuf;

use clap::Args;
use texelflow::{Options, Size};
use winit::event_loop::EventLoop;

use crate::arguments::{PipelineArgs, ReadArgs};
use crate::failure::{Failure, Outcome};

#[derive(Args)]
#[command(after_help = panel::KEYS)]
pub struct View {
    /// The image to filter
    input: Option<PathBuf>,

    #[command(flatten)]
    pipeline: PipelineArgs,

    /// The size to work at, when there is no input [default: 1280x720]
    #[arg(long, value_name = "WxH", conflicts_with = "input")]
    size: Option<Size>,

    /// The file that saving writes [default: view-1.png, or the next free number]
    #[arg(short, long)]
    output: Option<PathBuf>,

    #[command(flatten)]
    reading: ReadArgs,
}

impl View {
    pub fn execute(&self, options: &Options) -> Outcome {
        let events = EventLoop::with_user_event().build().map_err(|cause| {
            log::debug!("{cause}");
            let advice = "`texelflow run` writes the result to a file, and needs none";
            Failure::Work(format!("there is no display to open a window on; {advice}"))
        })?;
        let pipeline = self.pipeline.pipeline()?;
        let (main, metadata) =
            self.input.as_ref().map(|it| self.reading.read(it)).transpose()?.unzip();
        let mut inputs: Vec<_> = main.into_iter().map(|pixels| ("in", pixels)).collect();
        inputs.extend(self.pipeline.read_inputs(&self.reading.for_every_file())?);
        let export = export::Export::new(self, &pipeline, metadata.unwrap_or_default())?;
        event_loop::run(events, app::Start { view: self, options, pipeline, inputs, export })
    }
}
