//! Runs every ISF file of a folder for a few frames, and names those that are refused.
//!
//! `cargo run --example isf_library -- FOLDER [PICTURES]` also saves each result in PICTURES.

use std::path::{Path, PathBuf};
use std::{env, fs};

use texelflow::ops::Shader;
use texelflow::{Bindings, Gpu, Image, Output, Pipeline};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = env::args_os().skip(1).map(PathBuf::from);
    let folder = arguments.next().ok_or("name a folder of ISF files")?;
    let pictures = arguments.next();
    let mut files =
        fs::read_dir(folder)?.map(|it| Ok(it?.path())).collect::<std::io::Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "fs"));
    files.sort();

    let gpu = Gpu::headless()?;
    let scene = gpu.open("assets/scene.jpg")?;
    let thumbnail = gpu.run(&"resize width=96".parse()?, &scene)?;
    let mut ran = 0;
    for file in &files {
        match (third_frame(&gpu, file, &thumbnail), pictures.as_ref().zip(file.file_name())) {
            (Err(refusal), _) => println!("{refusal}"),
            (Ok(_), None) => ran += 1,
            (Ok(frame), Some((pictures, name))) => {
                frame.save(pictures.join(name).with_extension("png"))?;
                ran += 1;
            }
        }
    }
    println!("{ran} of {} files run on {}", files.len(), gpu.info().renderer());
    Ok(())
}

fn third_frame(gpu: &Gpu, file: &Path, input: &Image) -> texelflow::Result<Image> {
    let pipeline = Pipeline::new().then(Shader::new(file));
    let mut plan = gpu.plan(&pipeline, &[("in", input.desc())], Output::default())?;
    let output = gpu.image(plan.output())?;
    for time in [0.0, 0.5, 1.0] {
        plan.run(&Bindings::new(input, &output).time(time))?;
    }
    gpu.finish()?;
    Ok(output)
}
