//! Pipelines, run once or planned.

use std::cell::RefCell;
use std::ffi::c_char;
use std::mem::MaybeUninit;

use super::arguments::{answer, create, fill, items, text};
use super::desc::txf_desc;
use super::gpu::txf_gpu;
use super::handle::{Local, exclusive, free, handle};
use super::image::txf_image;
use super::status::{Outcome, guard, txf_status};
use super::stream::{txf_downloader, txf_uploader};
use crate::{Bindings, Image, ImageDesc, Output, Pipeline, Plan, Size, Value};

/// A pipeline with its kernels compiled and its working memory allocated.
pub struct txf_plan(pub(super) Local<RefCell<Plan>>);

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
            Ok((text(input.name, "name")?, handle!(image)))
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
        Ok(txf_image(handle!(gpu).run(&pipeline, handle!(input))?.into()))
    })
}

/// Plans pipeline text for images like these, and keeps none of them. If `output` is null, the
/// output follows the input, and `txf_plan_output` describes it. Its size is always the pipeline's.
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
        let like = if output.is_some() { Some(handle!(output).desc()) } else { None };
        let wishes = like.map_or_else(Output::default, Output::from);
        let plan = handle!(gpu).plan(&Pipeline::parse(pipeline, &names)?, &descs, wishes)?;
        let made = plan.output().size();
        if let Some(size) = like.map(ImageDesc::size).filter(|&size| size != made) {
            log::warn!(
                "the output is {size}, but the pipeline gives {made}, so a run will refuse it"
            );
        }
        Ok(txf_plan(RefCell::new(plan).into()))
    })
}

/// What the output image must be.
#[unsafe(no_mangle)]
pub extern "C" fn txf_plan_output(
    plan: Option<&txf_plan>,
    result: Option<&mut MaybeUninit<txf_desc>>,
) -> txf_status {
    answer(result, || Ok(handle!(plan).borrow().outputs()[0].into()))
}

/// Changes a parameter, such as "blur.sigma", to a value as pipeline text spells it, unquoted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_plan_set_text(
    plan: *mut txf_plan,
    parameter: *const c_char,
    value: *const c_char,
) -> txf_status {
    // SAFETY: the caller vouches for the strings.
    unsafe { set(plan, parameter, text(value, "value")) }
}

/// Changes a parameter to one number or several. A rectangle is four.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_plan_set_numbers(
    plan: *mut txf_plan,
    parameter: *const c_char,
    numbers: *const f64,
    count: usize,
) -> txf_status {
    // SAFETY: the caller vouches for the string and the array.
    unsafe { set(plan, parameter, items(numbers, count, "numbers")) }
}

/// # Safety
/// `plan` and `parameter` must be null or valid.
unsafe fn set(
    plan: *mut txf_plan,
    parameter: *const c_char,
    value: Outcome<impl Into<Value>>,
) -> txf_status {
    guard(|| {
        // SAFETY: the caller's promise is the same.
        let parameter = unsafe { text(parameter, "parameter") }?;
        Ok(exclusive!(plan).set(parameter, value?)?)
    })
}

/// Gives "in", and each input that was as large, a new size. Parameters stay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_plan_resize(
    plan: *mut txf_plan,
    width: u32,
    height: u32,
) -> txf_status {
    guard(|| Ok(exclusive!(plan).resize(Size::new(width, height))?))
}

/// Likewise for one input alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_plan_resize_input(
    plan: *mut txf_plan,
    name: *const c_char,
    width: u32,
    height: u32,
) -> txf_status {
    guard(|| {
        // SAFETY: the caller vouches for the string.
        let name = unsafe { text(name, "name") }?;
        Ok(exclusive!(plan).resize_input(name, Size::new(width, height))?)
    })
}

/// Sends the work to the GPU, and does not wait. An input may be the output too. Shaders read
/// `seconds` as `tf_time`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_plan_run(
    plan: *mut txf_plan,
    inputs: *const txf_input,
    count: usize,
    output: Option<&txf_image>,
    seconds: f32,
) -> txf_status {
    guard(|| {
        // SAFETY: the caller vouches for the array.
        let inputs = unsafe { named(inputs, count) }?;
        Ok(exclusive!(plan).run(&Bindings::to(handle!(output)).inputs(&inputs).time(seconds))?)
    })
}

/// As `txf_downloader_submit` of the output, `txf_plan_run`, and `txf_uploader_submit` to "in", but
/// the frames cross the bus while the kernels work. Either ring may be null. With an uploader,
/// "in" cannot be the output.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_plan_run_overlapped(
    plan: *mut txf_plan,
    inputs: *const txf_input,
    count: usize,
    output: Option<&txf_image>,
    seconds: f32,
    downloader: *mut txf_downloader,
    uploader: *mut txf_uploader,
) -> txf_status {
    guard(|| {
        // SAFETY: the caller vouches for the array.
        let inputs = unsafe { named(inputs, count) }?;
        let bindings = Bindings::to(handle!(output)).inputs(&inputs).time(seconds);
        let mut down = if downloader.is_null() { None } else { Some(exclusive!(downloader)) };
        let mut up = if uploader.is_null() { None } else { Some(exclusive!(uploader)) };
        Ok(exclusive!(plan).run_overlapped(&bindings, down.as_deref_mut(), up.as_deref_mut())?)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_plan_free(plan: *mut txf_plan) {
    free!(plan);
}
