//! Our side of the benchmark, which `run.py` drives: one JSON request a line, one reply a line.

mod arrays;
mod bench;
mod embedding;
mod fft;
mod pipeline;
mod regions;

use std::io;

use serde::Deserialize;
use serde_json::{Value, json};

use bench::{Bench, Outcome};

#[derive(Deserialize)]
#[serde(tag = "task", rename_all = "snake_case")]
enum Request {
    /// Opens the device anew with these overrides, and describes it.
    Open {
        tuning: Value,
    },
    Fft(fft::Task),
    HostFrame(embedding::HostFrame),
    Pipeline(pipeline::Task),
    Frames(pipeline::Task),
    Slider(pipeline::Slider),
    Arrays(arrays::Task),
    Stream(embedding::Stream),
    Transfers(embedding::Transfers),
    Regions(regions::Task),
}

fn main() -> Outcome<()> {
    let mut bench = Bench::default();
    for line in io::stdin().lines() {
        let reply = match serde_json::from_str(&line?)? {
            Request::Open { tuning } => bench.open(&tuning),
            Request::Fft(task) => task.run(&bench),
            Request::Arrays(task) => task.run(&bench),
            Request::HostFrame(task) => task.run(),
            Request::Regions(task) => task.run(&mut bench),
            Request::Pipeline(task) => task.between_textures(&mut bench),
            Request::Frames(task) => task.between_buffers(&mut bench),
            Request::Slider(task) => task.run(&mut bench),
            Request::Stream(task) => task.run(&mut bench),
            Request::Transfers(task) => task.run(&mut bench),
        };
        println!("{}", reply.unwrap_or_else(|failure| json!({ "error": failure.to_string() })));
    }
    Ok(())
}
