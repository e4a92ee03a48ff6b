//! A pipeline kept for many frames, which may be arrays or images on the GPU.

use std::cell::RefCell;

use pyo3::prelude::*;

use super::device::{Device, Engine, Held};
use super::image::GpuImage;
use super::memory::Rows;
use super::output::OutputSpec;
use super::pipeline::{PyPipeline, PyValue};
use super::results::{Array, BorrowedOut, Destination, Out, borrow_all};
use crate::{Bindings, ErrorKind, Image, PixelBuffer, Pixels, Plan};
use crate::{Port, PortDesc, Ports, Result};

#[derive(FromPyObject)]
enum Operand {
    Image(Py<GpuImage>),
    Array(Rows),
}

/// An [`Operand`], borrowed for a run.
enum Input<'a> {
    Image(&'a GpuImage),
    Pixels(Pixels<&'a [u8]>),
}

impl Input<'_> {
    fn desc(&self) -> PortDesc {
        match self {
            Self::Image(image) => image.desc.into(),
            Self::Pixels(pixels) => pixels.frame().packed(pixels.desc().size()).into(),
        }
    }
}

#[derive(IntoPyObject)]
enum Made {
    Image(GpuImage),
    Array(Option<Array>),
}

/// What a plan was made for.
#[derive(PartialEq)]
struct Signature {
    inputs: Vec<(String, PortDesc)>,
    specs: Vec<OutputSpec>,
    stays_on_gpu: bool,
}

struct Kept {
    signature: Signature,
    plan: Plan,
    /// For each port that is a frame, the inputs first.
    buffers: Vec<Option<PixelBuffer>>,
}

type Slot = RefCell<Option<Kept>>;

#[pyclass(frozen, name = "Plan", module = "texelflow._native")]
pub struct PyPlan(Held);

#[pymethods]
impl PyPlan {
    #[new]
    fn new(py: Python, device: &Device) -> PyResult<Self> {
        device.call(py, |engine| Ok(Self(device.hold(engine, Slot::default()))))
    }

    #[getter]
    fn device(&self) -> Option<usize> {
        self.0.device.index
    }

    fn set(&self, py: Python, parameter: &str, value: PyValue) -> PyResult<()> {
        self.0.device.call(py, |engine| {
            let mut slot = engine.get::<Slot>(&self.0).borrow_mut();
            slot.as_mut().map_or(Ok(()), |kept| kept.plan.set(parameter, value))
        })
    }

    /// `pipeline` has the values that were set. Images lie on this plan's device. `outs` has a place
    /// for each spec, or is None for results that stay on the GPU.
    fn run(
        &self,
        py: Python,
        pipeline: &PyPipeline,
        operands: Vec<(String, Operand)>,
        specs: Vec<OutputSpec>,
        mut outs: Option<Vec<Option<Out>>>,
        time: f32,
    ) -> PyResult<Vec<Made>> {
        let inputs = operands.iter().map(|(_, operand)| match operand {
            Operand::Image(image) => Ok(Input::Image(image.get())),
            Operand::Array(rows) => rows.pixels().map(Input::Pixels),
        });
        let inputs = inputs.collect::<PyResult<Vec<_>>>()?;
        let descs = operands.iter().zip(&inputs).map(|(it, input)| (it.0.clone(), input.desc()));
        let signature = Signature { inputs: descs.collect(), specs, stays_on_gpu: outs.is_none() };
        let outs = outs.as_deref_mut().map(borrow_all).transpose()?.unwrap_or_default();
        let device = &self.0.device;
        device.call(py, |engine| {
            let mut slot = engine.get::<Slot>(&self.0).borrow_mut();
            let kept = match &mut *slot {
                Some(kept) => kept.fit(signature).map(|()| kept)?,
                empty => {
                    let plan = engine.gpu.plan_ports(&pipeline.0, &signature.ports())?;
                    empty.insert(Kept { signature, plan, buffers: Vec::new() })
                }
            };
            let outcome =
                kept.run(engine, &inputs, time).and_then(|it| Ok((it, kept.fetch(outs)?)));
            // The next run plans again, in the context that follows a reset.
            slot.take_if(|_| outcome.as_ref().is_err_and(|it| it.kind() == ErrorKind::Context));
            drop(slot);
            let (images, arrays) = outcome?;
            let images =
                images.into_iter().map(|it| Made::Image(GpuImage::new(device, engine, it)));
            Ok(images.chain(arrays.into_iter().map(Made::Array)).collect())
        })
    }
}

impl Signature {
    fn ports(&self) -> Ports {
        let ports = self.inputs.iter().fold(Ports::default(), |all, it| all.input(&it.0, it.1));
        self.specs.iter().fold(ports, |ports, spec| {
            let output = if self.stays_on_gpu { spec.image() } else { spec.frame() };
            match &spec.name {
                Some(name) => ports.also(name, output),
                None => ports.output(output),
            }
        })
    }
}

impl Kept {
    /// Feedback goes on, as long as its size stays.
    fn fit(&mut self, signature: Signature) -> Result<()> {
        if signature != self.signature {
            self.plan.switch_to(self.plan.pipeline().clone(), signature.ports())?;
            self.signature = signature;
            self.buffers.clear();
        }
        Ok(())
    }

    /// Gives the results that stay on the GPU. Others are left in the buffers.
    fn run(&mut self, engine: &Engine, inputs: &[Input], time: f32) -> Result<Vec<Image>> {
        let Self { signature, plan, buffers } = self;
        let descs = signature.inputs.iter().map(|input| &input.1).chain(plan.outputs());
        buffers.resize_with(descs.clone().count(), || None);
        for (buffer, desc) in buffers.iter_mut().zip(descs) {
            // A value that was set may have changed an output's size.
            if let PortDesc::Frame(frame) = *desc
                && buffer.as_ref().is_none_or(|buffer| buffer.frame() != frame)
            {
                *buffer = Some(engine.gpu.pixel_buffer(frame)?);
            }
        }
        let results = plan.outputs().iter().filter(|_| signature.stays_on_gpu);
        let results = results.map(|desc| engine.gpu.undefined_image(desc.image()));
        let results = results.collect::<Result<Vec<_>>>()?;

        let mut frames = buffers.iter().flatten();
        let mut read = Vec::new();
        for ((name, _), input) in signature.inputs.iter().zip(inputs) {
            let port = match input {
                Input::Image(image) => Port::from(engine.get::<Image>(&image.held)),
                Input::Pixels(pixels) => {
                    let buffer = frames.next().expect("each array has a buffer");
                    buffer.upload(pixels).map(|()| buffer.into())?
                }
            };
            read.push((name.as_str(), port));
        }
        let names = signature.specs.iter().map(|spec| spec.name.as_deref().unwrap_or(""));
        let ports = results.iter().map(Port::from).chain(frames.map(Port::from));
        plan.run(&Bindings::ports(&read, &Vec::from_iter(names.zip(ports))).time(time))?;
        Ok(results)
    }

    fn fetch(&self, outs: Vec<Option<BorrowedOut>>) -> Result<Vec<Option<Array>>> {
        let buffers = self.buffers[self.signature.inputs.len()..].iter().flatten();
        let destinations =
            buffers.clone().zip(outs).map(|(it, out)| Destination::for_frame(it.frame(), out));
        let fetch = |(buffer, mut pixels): (&PixelBuffer, _)| {
            buffer.download_into(&mut pixels).map(|()| Array::of(pixels))
        };
        buffers.zip(destinations.collect::<Result<Vec<_>>>()?).map(fetch).collect()
    }
}
