//! Plans with named inputs and outputs of any kind.

use std::cell::RefCell;
use std::ffi::c_char;
use std::mem::MaybeUninit;

use serde_json::{Value as Json, json};

use super::arguments::{answer, answer_json, check_reserved, create, given, items, text};
use super::buffer::{txf_buffer, typed};
use super::desc::{TXF_PLANAR, txf_desc};
use super::gpu::txf_gpu;
use super::handle::{exclusive, handle};
use super::image::txf_image;
use super::pixel_buffer::txf_pixel_buffer;
use super::plan::txf_plan;
use super::status::{Failure, Outcome, guard, txf_status};
use crate::{Bindings, Buffer, Depth, Image, ImageDesc, Item, Layout, Output, PassTime, Pipeline};
use crate::{PixelBuffer, Plan, Port, PortDesc, Ports, Size};

/// An input or an output of a plan, with one of the things that it can be. For planning it may have
/// none: then it is an image as `desc` says, and an output without that follows the input.
#[repr(C)]
pub struct txf_port {
    /// The name of an input, or of a result. Null is "in", or the main output.
    pub name: *const c_char,
    pub image: *const txf_image,
    pub frame: *const txf_pixel_buffer,
    /// A buffer of one to four floats an item, as one row of data.
    pub row: *const txf_buffer,
    /// A counted buffer of `TXF_ITEM_VEC3`: x, y and value of the pixels that are not zero, in no
    /// order. As an input it needs `desc`, for the size of the image.
    pub list: *const txf_buffer,
    /// Read only when planning. For an output, a width of 0 leaves the size to the pipeline.
    pub desc: *const txf_desc,
    pub reserved: [u64; 4],
}

/// What a port was given.
enum Bound<'a> {
    Nothing,
    Image(&'a Image),
    Frame(&'a PixelBuffer),
    Row(PixelBuffer),
    List(&'a Buffer<[f32; 3]>),
}

struct Named<'a> {
    name: &'a str,
    bound: Bound<'a>,
    desc: Option<&'a txf_desc>,
}

impl txf_port {
    /// # Safety
    /// Its pointers must be null or valid.
    unsafe fn read<'a>(&self, main_name: &'a str) -> Outcome<Named<'a>> {
        check_reserved(&self.reserved, "txf_port")?;
        // SAFETY: the caller's promise is the same.
        let (name, desc, kinds) = unsafe {
            let name = if self.name.is_null() { main_name } else { text(self.name, "name")? };
            let (image, frame) = (self.image.as_ref(), self.frame.as_ref());
            (name, self.desc.as_ref(), (image, frame, self.row.as_ref(), self.list.as_ref()))
        };
        let bound = match kinds {
            (None, None, None, None) => Bound::Nothing,
            (image, None, None, None) => Bound::Image(handle!(image)),
            (None, frame, None, None) => Bound::Frame(handle!(frame)),
            (None, None, row, None) => {
                Bound::Row(typed!(handle!(row), [F32 Vec2 Vec3 Vec4], |it| as_row(it)?))
            }
            (None, None, None, list) => Bound::List(typed!(handle!(list), [Vec3], |it| it)),
            _ => return Err(Failure::argument("a txf_port is given more than one thing")),
        };
        Ok(Named { name, bound, desc })
    }
}

fn as_row<T: Item>(floats: &Buffer<T>) -> Outcome<PixelBuffer> {
    let (size, bands) = (Size::new(floats.capacity() as u32, 1), size_of::<T>() as u16 / 4);
    Ok(floats.as_pixels(ImageDesc::new(size, Layout::Bands(bands), Depth::F32))?)
}

impl Named<'_> {
    fn port(&self) -> Option<(&str, Port<'_>)> {
        let port = match &self.bound {
            Bound::Nothing => return None,
            Bound::Image(image) => Port::Image(image),
            Bound::Frame(frame) => Port::Frame(frame),
            Bound::Row(frame) => Port::Frame(frame),
            Bound::List(list) => Port::List(list),
        };
        Some((self.name, port))
    }

    fn input(&self) -> Outcome<PortDesc> {
        let desc = self.desc;
        Ok(match self.port().map(|it| it.1) {
            Some(Port::Image(image)) => image.desc().into(),
            Some(Port::Frame(frame)) => frame.frame().into(),
            Some(Port::List(list)) => PortDesc::List {
                size: given!(desc).frame()?.image().size(),
                capacity: list.capacity() as u32,
            },
            None => given!(desc).frame()?.image().into(),
        })
    }

    fn output(&self) -> Outcome<Output> {
        match (&self.bound, self.desc) {
            (Bound::Nothing, None) => return Ok(Output::default()),
            (Bound::List(list), None) => return Ok(Output::default().list(list.capacity() as u32)),
            _ => {}
        }
        let desc = self.input()?;
        let (output, size) = (Output::from(desc), desc.image().size());
        Ok(if size.width == 0 { output } else { output.exactly(size) })
    }
}

/// The inputs and the outputs of a call, each as an array and its length.
type Arrays = [(*const txf_port, usize); 2];

/// # Safety
/// Each array must be null or as long as it is said to be, and its pointers null or valid.
unsafe fn read<'a>([inputs, outputs]: Arrays) -> Outcome<[Vec<Named<'a>>; 2]> {
    // SAFETY: the caller's promise is the same.
    let each = |(start, count), parameter, main_name| unsafe {
        let ports: &[txf_port] = items(start, count, parameter)?;
        ports.iter().map(|port| port.read(main_name)).collect::<Outcome<_>>()
    };
    Ok([each(inputs, "inputs", "in")?, each(outputs, "outputs", "")?])
}

/// # Safety
/// As for [`read`], and `plan` must be null or valid.
unsafe fn run<T>(
    plan: *mut txf_plan,
    arrays: Arrays,
    seconds: f32,
    way: fn(&mut Plan, &Bindings) -> crate::Result<T>,
) -> Outcome<T> {
    // SAFETY: the caller's promise is the same.
    let named = unsafe { read(arrays) }?;
    let [inputs, outputs] =
        named.each_ref().map(|all| all.iter().filter_map(Named::port).collect::<Vec<_>>());
    let mut plan = exclusive!(plan);
    Ok(way(&mut plan, &Bindings::ports(&inputs, &outputs).time(seconds))?)
}

/// Plans pipeline text for inputs and outputs like these, and keeps none of them. A result that does
/// not fit its output is refused, here and when a value is set, until the plan is resized.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_plan_create_ports(
    gpu: Option<&txf_gpu>,
    pipeline: *const c_char,
    inputs: *const txf_port,
    input_count: usize,
    outputs: *const txf_port,
    output_count: usize,
    result: Option<&mut MaybeUninit<*mut txf_plan>>,
) -> txf_status {
    create(result, || {
        let arrays = [(inputs, input_count), (outputs, output_count)];
        // SAFETY: the caller vouches for the string and the arrays.
        let (pipeline, [inputs, outputs]) = unsafe { (text(pipeline, "pipeline")?, read(arrays)?) };
        let mut ports = Ports::default();
        for input in &inputs {
            ports = ports.input(input.name, input.input()?);
        }
        for output in &outputs {
            ports = match output.name {
                "" => ports.output(output.output()?),
                name => ports.also(name, output.output()?),
            };
        }
        let names: Vec<_> = inputs.iter().map(|input| input.name).collect();
        let plan = handle!(gpu).plan_ports(&Pipeline::parse(pipeline, &names)?, &ports)?;
        Ok(txf_plan(RefCell::new(plan).into()))
    })
}

/// As `txf_plan_output`, for the output of this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_plan_output_named(
    plan: Option<&txf_plan>,
    name: *const c_char,
    result: Option<&mut MaybeUninit<txf_desc>>,
) -> txf_status {
    answer(result, || {
        // SAFETY: the caller vouches for the string.
        Ok(handle!(plan).borrow().output_named(unsafe { text(name, "name") }?)?.into())
    })
}

impl From<PortDesc> for txf_desc {
    fn from(port: PortDesc) -> Self {
        let mut desc = Self::from(port.image());
        if matches!(port, PortDesc::Frame(frame) if frame.is_planar()) {
            desc.layout += TXF_PLANAR;
        }
        desc
    }
}

/// As `txf_plan_run`, for inputs and outputs of any kind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_plan_run_ports(
    plan: *mut txf_plan,
    inputs: *const txf_port,
    input_count: usize,
    outputs: *const txf_port,
    output_count: usize,
    seconds: f32,
) -> txf_status {
    let arrays = [(inputs, input_count), (outputs, output_count)];
    // SAFETY: the caller vouches for the plan and the arrays.
    guard(|| unsafe { run(plan, arrays, seconds, Plan::run) })
}

/// Runs likewise, and waits. The result is a JSON array with each pass's `label` and the GPU's time
/// for it, in `milliseconds`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_plan_profile(
    plan: *mut txf_plan,
    inputs: *const txf_port,
    input_count: usize,
    outputs: *const txf_port,
    output_count: usize,
    seconds: f32,
    result: Option<&mut MaybeUninit<*const c_char>>,
) -> txf_status {
    answer_json(result, || {
        let arrays = [(inputs, input_count), (outputs, output_count)];
        // SAFETY: the caller vouches for the plan and the arrays.
        let passes = unsafe { run(plan, arrays, seconds, Plan::profile) }?;
        let entry = |pass: &PassTime| {
            let milliseconds = 1e3 * pass.duration().as_secs_f64();
            json!({ "label": pass.label(), "milliseconds": milliseconds })
        };
        Ok(Json::from_iter(passes.iter().map(entry)).to_string())
    })
}
