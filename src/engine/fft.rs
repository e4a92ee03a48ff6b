//! The Fourier transform of buffers.

use std::fmt;
use std::marker::PhantomData;

use super::buffer::MOST_ITEMS;
use super::{Buffer, Gpu, Item};
use crate::compute::fft::{Data, Signals, Way, transform};
use crate::error::{Result, ensure};
use crate::exec::{Executable, Objects, Run};
use crate::pixels::Size;

/// What a signal is made of: `f32`, or `[f32; 2]` for a real and an imaginary part.
///
/// ```
/// # use texelflow::*;
/// # let gpu = Gpu::headless()?;
/// assert_eq!(gpu.fft::<f32>(8, 1)?.spectrum_len(), 5);
/// assert_eq!(gpu.fft::<[f32; 2]>(8, 1)?.spectrum_len(), 8);
/// # Ok::<(), Error>(())
/// ```
pub trait Signal: Item + sealed::Signal {}

mod sealed {
    pub trait Signal {}
    impl Signal for f32 {}
    impl Signal for [f32; 2] {}
}

impl Signal for f32 {}
impl Signal for [f32; 2] {}

/// The Fourier transform of signals of one shape, as NumPy's `fft` and `fft2` give it, or `rfft`
/// and `rfft2` if `T` is `f32`. The first run each way compiles and allocates.
///
/// ```no_run
/// let gpu = texelflow::Gpu::headless()?;
/// let mut fft = gpu.fft(4, 1)?;
/// let spectrum = gpu.buffer(fft.spectrum_len())?;
/// fft.forward(&gpu.buffer_from(&[1.0f32, 1.0, 1.0, 1.0])?, &spectrum)?;
/// assert_eq!(spectrum.download()?[0], [4.0, 0.0]);
/// # Ok::<(), texelflow::Error>(())
/// ```
pub struct Fft<T> {
    signals: Signals,
    /// For each [`Way`].
    executables: [Option<Executable>; 2],
    items: PhantomData<T>,
    /// Last, so that the context outlives the executables.
    gpu: Gpu,
}

impl Gpu {
    /// Plans for `count` signals of `length` numbers, one after another.
    pub fn fft<T: Signal>(&self, length: u32, count: u32) -> Result<Fft<T>> {
        self.fft2(Size::new(length, 1), count)
    }

    /// Plans for `count` 2-D signals, one after another and each in rows.
    pub fn fft2<T: Signal>(&self, size: Size, count: u32) -> Result<Fft<T>> {
        let total = size.area().saturating_mul(count.into());
        ensure!(total > 0, Argument, "{count} signals of {size} have no numbers to transform");
        let fits = total <= MOST_ITEMS as u64;
        ensure!(fits, Limit, "{count} signals of {size} are more than a buffer holds");
        let signals = Signals { size, count, is_real: size_of::<T>() == size_of::<f32>() };
        Ok(Fft { signals, executables: [None, None], items: PhantomData, gpu: self.clone() })
    }
}

impl<T: Signal> Fft<T> {
    /// The items of all the signals.
    pub fn signal_len(&self) -> usize {
        self.signals.size.area() as usize * self.signals.count as usize
    }

    /// The items of all the spectra. A row of `n` real numbers has `n / 2 + 1`.
    pub fn spectrum_len(&self) -> usize {
        self.signals.spectrum_size().area() as usize * self.signals.count as usize
    }

    /// Fills `spectrum`, unscaled. The two may be one buffer, at the cost of a copy.
    /// This does not wait.
    pub fn forward(&mut self, signal: &Buffer<T>, spectrum: &Buffer<[f32; 2]>) -> Result<()> {
        self.check(signal, spectrum)?;
        self.run(Way::Forward, signal, spectrum)
    }

    /// Undoes [`forward`](Self::forward), and so divides by the size of a signal.
    pub fn inverse(&mut self, spectrum: &Buffer<[f32; 2]>, signal: &Buffer<T>) -> Result<()> {
        self.check(signal, spectrum)?;
        self.run(Way::Inverse, spectrum, signal)
    }

    fn check(&self, signal: &Buffer<T>, spectrum: &Buffer<[f32; 2]>) -> Result<()> {
        for (role, gpu, given, planned) in [
            ("signal", signal.gpu(), signal.capacity(), self.signal_len()),
            ("spectrum", spectrum.gpu(), spectrum.capacity(), self.spectrum_len()),
        ] {
            ensure!(gpu.is(&self.gpu), Argument, "the {role} belongs to another engine");
            ensure!(given == planned, Argument, "the {role} has {given} items, not {planned}");
        }
        Ok(())
    }

    fn run<A: Item, B: Item>(&mut self, way: Way, from: &Buffer<A>, to: &Buffer<B>) -> Result<()> {
        if from.memory.is(&to.memory) {
            let copy = from.twin()?;
            copy.copy_from(from)?;
            return self.run(way, &copy, to);
        }
        let (runtime, gl) = (&self.gpu.runtime, self.gpu.enter()?);
        let executable = match &mut self.executables[way as usize] {
            Some(executable) => executable,
            empty => {
                let mut graph = runtime.graph("fft");
                let source = Data::new(graph.external_buffer(0, from.bytes()));
                let target = Data::new(graph.external_buffer(1, to.bytes()));
                transform(&mut graph, self.signals, way, source, target)?;
                let mut executable = Executable::default();
                executable.prepare(runtime, &gl, &graph)?;
                empty.insert(executable)
            }
        };
        let buffers = vec![(&*from.memory.object, 0), (&*to.memory.object, 0)];
        let externals = &Objects { textures: Vec::new(), buffers };
        executable.run(Run { runtime, gl: &gl, externals, time: 0.0 })
    }
}

impl<T> fmt::Debug for Fft<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Fft({} of {})", self.signals.count, self.signals.size)
    }
}
