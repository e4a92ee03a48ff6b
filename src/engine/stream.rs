//! Frames up and down without a stall: rings of buffers that the CPU and the GPU both reach.

use std::fmt;

use super::recording::FrameAt;
use super::transfer::Resident;
use super::{Gpu, Image, PixelBuffer};
use crate::error::{Result, ensure};
use crate::exec::VECTOR_BYTES;
use crate::gl::{Direction, MappedBuffer};
use crate::ir::BUFFER_STORAGE;
use crate::pixels::{FrameDesc, Pixels};

const MOST_SLOTS: usize = 64;

/// Sends frames up while the GPU works on earlier ones. The caller writes each in place.
///
/// ```no_run
/// # use texelflow::{FrameDesc, Gpu, Size, YuvLayout, YuvMatrix};
/// # use std::io::Read;
/// # let (gpu, mut camera) = (Gpu::headless()?, std::io::stdin());
/// let frame = FrameDesc::yuv(Size::new(1920, 1080), YuvLayout::Nv12, YuvMatrix::Bt709);
/// let (mut uploader, image) = (gpu.uploader(frame, 3)?, gpu.image(frame.image())?);
/// while camera.read_exact(uploader.next_frame()?).is_ok() {
///     uploader.submit(&image)?;
/// }
/// # Ok::<(), texelflow::Error>(())
/// ```
pub struct Uploader {
    ring: Ring,
    is_filled: bool,
}

/// Brings frames down while the GPU works on later ones. They arrive in order.
///
/// ```
/// # use texelflow::*;
/// # let gpu = Gpu::headless()?;
/// # let image = gpu.open("assets/scene.jpg")?;
/// let mut downloader = gpu.downloader(image.desc(), 3)?;
/// downloader.submit(&image)?;
/// // Other work goes here, while the pixels come down.
/// assert_eq!(downloader.next_frame()?.desc(), image.desc());
/// # Ok::<(), Error>(())
/// ```
pub struct Downloader {
    ring: Ring,
    pending: usize,
}

struct Ring {
    /// The first is the next that the CPU gets.
    slots: Vec<MappedBuffer>,
    frame: FrameDesc,
    /// Last, so that the context outlives the slots.
    gpu: Gpu,
}

impl Gpu {
    /// An uploader with room for so many frames on their way. Three are enough for most.
    pub fn uploader(&self, frame: impl Into<FrameDesc>, slots: usize) -> Result<Uploader> {
        Ok(Uploader {
            ring: Ring::new(self, frame.into(), slots, Direction::Up)?,
            is_filled: false,
        })
    }

    /// A downloader with room for so many frames on their way.
    pub fn downloader(&self, frame: impl Into<FrameDesc>, slots: usize) -> Result<Downloader> {
        let ring = Ring::new(self, frame.into(), slots, Direction::Down)?;
        Ok(Downloader { ring, pending: 0 })
    }
}

impl Ring {
    fn new(gpu: &Gpu, frame: FrameDesc, slots: usize, direction: Direction) -> Result<Self> {
        let allowed = (1..=MOST_SLOTS).contains(&slots);
        ensure!(allowed, Argument, "a ring has 1 to {MOST_SLOTS} slots, not {slots}");
        let (bytes, gl) = (frame.bindable()?.bytes().next_multiple_of(VECTOR_BYTES), gpu.enter()?);
        let persistent = gpu.runtime.device.has(BUFFER_STORAGE);
        let slots = (0..slots).map(|_| MappedBuffer::new(&gl, bytes, direction, persistent));
        Ok(Self { slots: slots.collect::<Result<_>>()?, frame, gpu: gpu.clone() })
    }

    /// Hands a slot to the GPU, for a transfer to or from `image`.
    fn slot_for(&mut self, index: usize, image: &Image) -> Result<FrameAt<'_>> {
        let gl = image.of(&self.gpu)?.enter()?;
        let (ours, theirs) = (self.frame.image().size(), image.desc.size());
        ensure!(ours == theirs, Argument, "the image is {theirs}, but the frames are {ours}");
        Ok(FrameAt { buffer: self.slots[index].close(&gl), offset: 0, frame: self.frame })
    }

    fn first_is_idle(&self) -> Result<bool> {
        self.slots[0].is_idle(&self.gpu.enter()?)
    }
}

impl Uploader {
    /// Whether [`next_frame`](Self::next_frame) would return at once.
    pub fn is_ready(&self) -> Result<bool> {
        self.ring.first_is_idle()
    }

    /// The memory to write the whole of the next frame to. It is slow to read. This waits only
    /// if every slot is still on its way.
    pub fn next_frame(&mut self) -> Result<&mut [u8]> {
        let memory = self.ring.slots[0].open_to_write(&self.ring.gpu.enter()?)?;
        self.is_filled = true;
        Ok(&mut memory[..self.ring.frame.bytes()])
    }

    /// Sends that frame to an image of the same size, converting to its channels, depth, alpha
    /// and origin. This does not wait, and the image is ready for whatever comes next.
    pub fn submit(&mut self, image: &Image) -> Result<()> {
        let gpu = image.of(&self.ring.gpu)?.clone();
        let gl = gpu.enter()?;
        let slot = self.slot_for(image)?;
        if slot.frame == slot.frame.image().into() {
            gpu.copy(Resident::Frame(slot), Resident::Image(image))?;
        } else {
            // Its words would be read several times each, across the bus.
            let buffer = &*gpu.runtime.buffer(&gl, slot.buffer.bytes)?;
            gl.copy_buffer(slot.buffer, 0..slot.buffer.bytes, buffer, 0);
            gpu.copy(Resident::Frame(FrameAt { buffer, ..slot }), Resident::Image(image))?;
        }
        self.advance()
    }

    /// Sends that frame as it is to a buffer that was made for it.
    pub(crate) fn submit_bytes(&mut self, to: &PixelBuffer) -> Result<()> {
        let (gpu, to) = (self.ring.gpu.clone(), to.place());
        let gl = gpu.enter()?;
        gl.copy_buffer(self.ring.slots[0].close(&gl), 0..to.frame.least_bytes(), to.buffer, 0);
        self.advance()
    }

    pub(super) fn slot_for(&mut self, image: &Image) -> Result<FrameAt<'_>> {
        ensure!(self.is_filled, Argument, "no frame has been written since the last was sent");
        self.ring.slot_for(0, image)
    }

    /// Moves on, once the commands that read the slot are issued.
    pub(super) fn advance(&mut self) -> Result<()> {
        self.ring.slots[0].mark_busy(&self.ring.gpu.enter()?)?;
        self.is_filled = false;
        self.ring.slots.rotate_left(1);
        Ok(())
    }
}

impl Downloader {
    /// Starts to bring down what an image of the frame's size holds now. This does not wait,
    /// and the image may be written again at once. It is an error if the ring is full.
    pub fn submit(&mut self, image: &Image) -> Result<()> {
        let gpu = image.of(&self.ring.gpu)?.clone();
        let _gl = gpu.enter()?;
        gpu.copy(Resident::Image(image), Resident::Frame(self.slot_for(image)?))?;
        self.advance()
    }

    /// The same, into a ring with room, for the bytes of a buffer that was made for its frame.
    pub(crate) fn submit_bytes(&mut self, from: &PixelBuffer) -> Result<()> {
        let (gpu, from) = (self.ring.gpu.clone(), from.place());
        let gl = gpu.enter()?;
        let slot = self.ring.slots[self.pending].close(&gl);
        gl.copy_buffer(from.buffer, 0..from.frame.least_bytes(), slot, 0);
        self.advance()
    }

    pub(super) fn slot_for(&mut self, image: &Image) -> Result<FrameAt<'_>> {
        ensure!(!self.is_full(), Limit, "every slot holds a frame: take the oldest first");
        self.ring.slot_for(self.pending, image)
    }

    /// Moves on, once the commands that write the slot are issued.
    pub(super) fn advance(&mut self) -> Result<()> {
        self.ring.slots[self.pending].mark_busy(&self.ring.gpu.enter()?)?;
        self.pending += 1;
        Ok(())
    }

    /// How many frames were submitted and not yet taken.
    pub fn pending(&self) -> usize {
        self.pending
    }

    /// Whether a frame must be taken before another is submitted.
    pub fn is_full(&self) -> bool {
        self.pending == self.ring.slots.len()
    }

    /// Whether [`next_frame`](Self::next_frame) would give a frame at once.
    pub fn is_ready(&self) -> Result<bool> {
        Ok(self.pending > 0 && self.ring.first_is_idle()?)
    }

    /// Takes the oldest frame, where it lies, and waits for it if need be.
    pub fn next_frame(&mut self) -> Result<Pixels<&[u8]>> {
        ensure!(self.pending > 0, Argument, "no frame is on its way down");
        let Ring { slots, frame, gpu } = &mut self.ring;
        let gl = gpu.enter()?;
        slots.rotate_left(1);
        self.pending -= 1;
        let memory = slots.last_mut().expect("a ring has a slot").open_to_read(&gl)?;
        Pixels::of_frame(&memory[..frame.bytes()], *frame)
    }
}

impl fmt::Debug for Uploader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Uploader({})", self.ring.frame)
    }
}

impl fmt::Debug for Downloader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Downloader({}, {} pending)", self.ring.frame, self.pending)
    }
}
