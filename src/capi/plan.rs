//! Pipelines, run once or planned.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use super::arguments::{answer, create, fill, given, items, text};
use super::desc::txf_desc;
use super::gpu::txf_gpu;
use super::image::txf_image;
use super::status::{Outcome, free, guard, txf_status};
use super::stream::{txf_downloader, txf_uploader};
use crate::{Bindings, Image, Output, Pipeline, Plan, Size, Value};

/// A pipeline with its kernels compiled and its working memory allocated.
pub struct txf_plan(Plan);

/// An image under the name that a pipeline knows it by. The main one is "in".
#[repr(C)]
pub struct txf_input {
    pub name: *const c_char,
    pub image: *const txf_image,
}

/// # Safety
/// `inputs` must be null or point to `count` inputs, whose pointers are null or valid.
unsafe fn named<'a>(inputs: *const txf_input, count: usize) -> Outcome<Vec<(&'a str, &'a Image)>> {
    // SAFETY: the caller's promise is the same.
    unsafe {
        let read = |input: &txf_input| {
            let image = input.image.as_ref();
            Ok((text(input.name, "name")?, &given!(image).0))
        };
        items(inputs, count, "inputs")?.iter().map(read).collect()
    }
}

/// Spells any text, such as a shader, as one value of pipeline text. `result` is the size that
/// `quoted` needs, with its final zero; what is written is a string only if that fits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_quote(
    value: *const c_char,
    quoted: *mut c_char,
    capacity: usize,
    result: Option<&mut MaybeUninit<usize>>,
) -> txf_status {
    // SAFETY: the caller vouches for the string and the room.
    answer(result, || unsafe {
        let spelt = format!("{}\0", Value::from(text(value, "value")?));
        fill((quoted.cast(), capacity), "quoted", spelt.bytes())
    })
}

/// Runs pipeline text once. The result has the input's depth.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_run(
    gpu: Option<&txf_gpu>,
    pipeline: *const c_char,
    input: Option<&txf_image>,
    result: Option<&mut MaybeUninit<*mut txf_image>>,
) -> txf_status {
    create(result, || {
        // SAFETY: the caller vouches for the string.
        let pipeline = unsafe { text(pipeline, "pipeline") }?.parse()?;
        Ok(txf_image(given!(gpu).0.run(&pipeline, &given!(input).0)?))
    })
}

/// Plans pipeline text for images like these, and keeps none of them. If `output` is null, the
/// output follows the input, and `txf_plan_output` describes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_plan_create(
    gpu: Option<&txf_gpu>,
    pipeline: *const c_char,
    inputs: *const txf_input,
    count: usize,
    output: Option<&txf_image>,
    result: Option<&mut MaybeUninit<*mut txf_plan>>,
) -> txf_status {
    create(result, || {
        // SAFETY: the caller vouches for the string and the array.
        let (pipeline, inputs) = unsafe { (text(pipeline, "pipeline")?, named(inputs, count)?) };
        let names: Vec<_> = inputs.iter().map(|input| input.0).collect();
        let descs: Vec<_> = inputs.iter().map(|(name, image)| (*name, image.desc())).collect();
        let output = output.map_or_else(Output::default, |image| image.0.desc().into());
        Ok(txf_plan(given!(gpu).0.plan(&Pipeline::parse(pipeline, &names)?, &descs, output)?))
    })
}

/// What the output image must be.
#[unsafe(no_mangle)]
pub extern "C" fn txf_plan_output(
    plan: Option<&txf_plan>,
    result: Option<&mut MaybeUninit<txf_desc>>,
) -> txf_status {
    answer(result, || Ok(given!(plan).0.output().into()))
}

/// Changes a parameter, such as "blur.sigma", to a value as pipeline text spells it, unquoted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_plan_set_text(
    plan: Option<&mut txf_plan>,
    parameter: *const c_char,
    value: *const c_char,
) -> txf_status {
    // SAFETY: the caller vouches for the strings.
    guard(|| unsafe {
        Ok(given!(plan).0.set(text(parameter, "parameter")?, text(value, "value")?)?)
    })
}

/// Changes a parameter to one number or several. A rectangle is four.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_plan_set_numbers(
    plan: Option<&mut txf_plan>,
    parameter: *const c_char,
    numbers: *const f64,
    count: usize,
) -> txf_status {
    // SAFETY: the caller vouches for the string and the array.
    guard(|| unsafe {
        Ok(given!(plan).0.set(text(parameter, "parameter")?, items(numbers, count, "numbers")?)?)
    })
}

/// Gives "in", and each input that was as large, a new size. Parameters stay.
#[unsafe(no_mangle)]
pub extern "C" fn txf_plan_resize(
    plan: Option<&mut txf_plan>,
    width: u32,
    height: u32,
) -> txf_status {
    guard(|| Ok(given!(plan).0.resize(Size::new(width, height))?))
}

/// Sends the work to the GPU, and does not wait. An input may be the output too. Shaders read
/// `seconds` as `tf_time`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_plan_run(
    plan: Option<&mut txf_plan>,
    inputs: *const txf_input,
    count: usize,
    output: Option<&txf_image>,
    seconds: f32,
) -> txf_status {
    guard(|| {
        // SAFETY: the caller vouches for the array.
        let inputs = unsafe { named(inputs, count) }?;
        Ok(given!(plan).0.run(&Bindings::to(&given!(output).0).inputs(&inputs).time(seconds))?)
    })
}

/// As `txf_downloader_submit` of the output, `txf_plan_run`, and `txf_uploader_submit` to "in", but
/// the frames cross the bus while the kernels work. Either ring may be null. With an uploader,
/// "in" cannot be the output.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_plan_run_overlapped(
    plan: Option<&mut txf_plan>,
    inputs: *const txf_input,
    count: usize,
    output: Option<&txf_image>,
    seconds: f32,
    downloader: Option<&mut txf_downloader>,
    uploader: Option<&mut txf_uploader>,
) -> txf_status {
    guard(|| {
        // SAFETY: the caller vouches for the array.
        let inputs = unsafe { named(inputs, count) }?;
        let bindings = Bindings::to(&given!(output).0).inputs(&inputs).time(seconds);
        let (down, up) = (downloader.map(|it| &mut it.0), uploader.map(|it| &mut it.0));
        Ok(given!(plan).0.run_overlapped(&bindings, down, up)?)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn txf_plan_free(plan: Option<Box<txf_plan>>) {
    free(plan);
}
