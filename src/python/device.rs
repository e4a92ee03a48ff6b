//! A thread for each device. A [`Gpu`] stays on one thread, and Python calls from any.
#![allow(unsafe_code)]

use std::any::Any;
use std::collections::{BTreeMap, HashMap};
use std::mem;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Sender};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use super::fork::{claim_driver, is_forked, refuse_if_forked, skip_exit_handlers};
use super::messages::{exception, released};
use crate::{Error, ErrorKind, Gpu, Options, Result};

/// What lives on a device's thread.
pub struct Engine {
    /// The objects that Python holds, by the keys of their [`Held`] handles.
    objects: HashMap<u64, Box<dyn Any>>,
    next_key: u64,
    options: Options,
    pub gpu: Gpu,
}

type Task<'a> = Box<dyn FnOnce(&mut Engine) + Send + 'a>;

/// Sends tasks to a device's thread, and `None` to end it.
#[pyclass(frozen, module = "texelflow._native")]
#[derive(Clone)]
pub struct Device {
    #[pyo3(get)]
    pub index: Option<usize>,
    tasks: Sender<Option<Task<'static>>>,
}

type Running = (Device, JoinHandle<()>);

static OPEN: Mutex<BTreeMap<Option<usize>, Running>> = Mutex::new(BTreeMap::new());

fn failed() -> PyErr {
    PyRuntimeError::new_err("texelflow failed inside; please report what it printed")
}

#[pymethods]
impl Device {
    /// The device at `index`, or the best one. Each is opened once.
    #[new]
    fn open(py: Python, index: Option<usize>) -> PyResult<Self> {
        claim_driver()?;
        released(py, || {
            let mut open = OPEN.lock().unwrap_or_else(PoisonError::into_inner);
            if let Some((device, _)) = open.get(&index) {
                return Ok(device.clone());
            }
            let (device, thread) = start(index)?;
            open.insert(index, (device.clone(), thread));
            Ok(device)
        })
    }

    /// The index and the name of each device that gives a context, and whether it is software.
    #[staticmethod]
    fn available(py: Python) -> PyResult<Vec<(usize, String, bool)>> {
        claim_driver()?;
        let devices = released(py, || Gpu::devices().map_err(exception))?;
        let usable = (0..).zip(devices).filter_map(|(index, device)| Some((index, device.ok()?)));
        Ok(usable.map(|(index, it)| (index, it.renderer().to_owned(), it.is_software())).collect())
    }
}

fn start(index: Option<usize>) -> PyResult<Running> {
    let options = index.into_iter().fold(Options::default().keep_current(true), Options::device);
    let (tasks, queue) = mpsc::channel::<Option<Task>>();
    let (report, opened) = mpsc::channel();
    let thread = thread::Builder::new().name("texelflow".into()).spawn(move || {
        let gpu = options.headless();
        report.send(gpu.as_ref().map(drop).map_err(Clone::clone)).ok();
        let Ok(gpu) = gpu else { return };
        let mut engine = Engine { objects: HashMap::new(), next_key: 0, options, gpu };
        while let Ok(Some(task)) = queue.recv() {
            catch_unwind(AssertUnwindSafe(|| task(&mut engine))).ok();
        }
    })?;
    opened.recv().map_err(|_| failed())?.map_err(exception)?;
    Ok((Device { index, tasks }, thread))
}

impl Device {
    /// Does work on the device's thread, and waits for it without the interpreter's lock.
    pub fn call<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&mut Engine) -> Result<T> + Send,
    ) -> PyResult<T> {
        refuse_if_forked()?;
        released(py, || {
            let (reply, outcome) = mpsc::channel();
            // A tuple drops in order: `work` is gone before `reply` lets us return.
            let parts = (work, reply);
            let task: Task = Box::new(move |engine| {
                let (work, reply) = { parts };
                reply.send(work(engine).inspect_err(|error| engine.recover_from(error))).ok();
            });
            // SAFETY: only the lifetime changes. `recv` returns once `work` has been run or
            // dropped, so nothing that it borrows is used after this call.
            let task = unsafe { mem::transmute::<Task<'_>, Task<'static>>(task) };
            self.tasks.send(Some(task)).ok();
            outcome.recv().map_err(|_| failed())?.map_err(exception)
        })
    }

    /// Keeps an object on this device's thread for as long as its handle lives.
    pub fn hold(&self, engine: &mut Engine, object: impl Any) -> Held {
        engine.next_key += 1;
        engine.objects.insert(engine.next_key, Box::new(object));
        Held { device: self.clone(), key: engine.next_key }
    }
}

/// The handle of an object on a device's thread. It may be dropped on any thread.
pub struct Held {
    pub device: Device,
    key: u64,
}

impl Engine {
    /// After a reset of the GPU, later calls get a new context.
    fn recover_from(&mut self, error: &Error) {
        if error.kind() == ErrorKind::Context
            && self.gpu.finish().is_err()
            && let Ok(gpu) = self.options.headless()
        {
            self.gpu = gpu;
        }
    }

    /// The object behind a handle, which must be of this device and this type.
    pub fn get<T: Any>(&self, held: &Held) -> &T {
        self.objects[&held.key].downcast_ref().expect("a handle keeps its type")
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        let key = self.key;
        if !is_forked() {
            self.device.tasks.send(Some(Box::new(move |it| drop(it.objects.remove(&key))))).ok();
        }
    }
}

/// Ends the threads after the last Python code, and before the driver's own exit handlers pull
/// it from under work that a daemon thread has started.
pub fn close_at_exit() {
    extern "C" fn close() {
        if is_forked() {
            return skip_exit_handlers();
        }
        let open = mem::take(&mut *OPEN.lock().unwrap_or_else(PoisonError::into_inner));
        for (device, thread) in open.into_values() {
            device.tasks.send(None).ok();
            thread.join().ok();
        }
    }
    // SAFETY: the module is being imported, and `close` calls nothing of Python's.
    unsafe { pyo3::ffi::Py_AtExit(Some(close)) };
}
