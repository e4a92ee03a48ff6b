//! Runs of pixels that fill whole words of a frame, so that an invocation moves them as vectors.

use crate::ir::{ImageSlot, Tuning};
use crate::pixels::{Origin, Rect, Size};

/// Texels up to this size leave memory idle unless an invocation handles several.
pub(super) const NARROW_TEXEL_BYTES: usize = 4;

/// What one invocation makes: so many pixels, counted through the rows of a window.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bundle {
    pub pixels: u32,
    pub window: Rect,
    pub origin: Origin,
}

impl Bundle {
    /// The fewest pixels that fill words of this image, if it is a frame that bundles suit.
    pub fn of(slot: &ImageSlot) -> Option<Self> {
        let pixels = 4 >> slot.frame()?.frame.plane(0).element_bytes.trailing_zeros().min(2);
        let bundle = Self { pixels, window: slot.window, origin: slot.desc.origin() };
        bundle.vector_bytes(slot).map(|_| bundle)
    }

    /// One that divides the rows of two frames of narrow pixels, each a whole image, top-down.
    pub fn of_rows(tuning: &Tuning, input: &ImageSlot, output: &ImageSlot) -> Option<Self> {
        let (least, window) = (Self::of(output)?, input.desc.size().into());
        let is_narrow =
            input.format.bytes() <= NARROW_TEXEL_BYTES && !input.frame()?.frame.is_planar();
        let suits = |bundle: &Self| {
            input.window.width.is_multiple_of(bundle.pixels)
                && bundle.vector_bytes(input).and(bundle.vector_bytes(output)).is_some()
        };
        let longest = tuning.vector_bytes / if input.format.channels == 1 { 1 } else { 2 };
        let lengths = (least.pixels.ilog2()..=longest.ilog2()).rev().map(|power| 1 << power);
        let mut bundles = lengths.map(|pixels| Self { pixels, window, origin: Origin::TopLeft });
        bundles.find(suits).filter(|_| is_narrow)
    }

    /// Long enough for the wider of two frames to move in the device's widest vectors. Pixels of
    /// three bytes get half as long: 48 bytes apart, neighbours' reads are slower.
    pub fn widened(self, tuning: &Tuning, frames: [&ImageSlot; 2]) -> Self {
        let element = |slot: &ImageSlot| Some(slot.frame()?.frame.plane(0).element_bytes as u32);
        let widest = frames.into_iter().filter_map(element).max().unwrap_or(1);
        let halvings = widest.trailing_zeros() + u32::from(widest == 3);
        let pixels = tuning.vector_bytes >> halvings.min(tuning.vector_bytes.ilog2());
        Self { pixels: self.pixels.max(pixels), ..self }
    }

    /// Whether no bundle goes on into the next row.
    pub fn fills_rows(self) -> bool {
        self.window.width.is_multiple_of(self.pixels)
    }

    /// The size of the vectors in which this image's share of a bundle moves, if it can.
    pub fn vector_bytes(self, slot: &ImageSlot) -> Option<u64> {
        let frame = slot.frame()?.frame;
        let suits = frame.is_packed()
            && frame.as_yuv().is_none()
            && frame.image().layout().channels() <= 4
            && (slot.window, slot.desc.origin()) == (self.window, self.origin);
        let share = u64::from(self.pixels) * frame.plane(0).element_bytes;
        let divides = |bytes: &u64| {
            share.is_multiple_of(*bytes) && frame.planes().all(|it| it.start.is_multiple_of(*bytes))
        };
        [16, 8, 4].into_iter().find(divides).filter(|_| suits)
    }
}

/// Bundles of one length in two frames, where each pixel of one is a `block` of the other.
#[derive(Clone, Copy, Debug)]
pub(super) struct Blocks {
    pub block: Size,
    pub read: Bundle,
    pub written: Bundle,
}

impl Blocks {
    /// An invocation reads at most this many pixels.
    const MOST_READ: u64 = 64;
    const BEST_READ_BYTES: u64 = 64;

    pub fn new(
        tuning: &Tuning,
        block: Size,
        input: &ImageSlot,
        output: &ImageSlot,
    ) -> Option<Self> {
        let longest = Bundle::of(output)?.widened(tuning, [input, output]);
        let Rect { width, height, .. } = longest.window;
        let are_aligned = input.window.size()
            == Size::new(width * block.width, height * block.height)
            && longest.origin == Origin::TopLeft
            && !input.frame()?.frame.is_planar();
        let of_length = |pixels| {
            let written = Bundle { pixels, ..longest };
            let read = Bundle { window: input.window, ..written };
            let fits = written.fills_rows() && u64::from(pixels) * block.area() <= Self::MOST_READ;
            let vectors = read.vector_bytes(input).and(written.vector_bytes(output));
            (are_aligned && fits && vectors.is_some()).then_some(Self { block, read, written })
        };
        let pixel_bytes = input.desc.pixel_bytes() as u64;
        let read_bytes = |it: &Self| u64::from(it.written.pixels) * block.area() * pixel_bytes;
        let lengths = (0..=longest.pixels.ilog2()).map(|halvings| longest.pixels >> halvings);
        lengths
            .filter_map(of_length)
            .min_by_key(|it| read_bytes(it).abs_diff(Self::BEST_READ_BYTES))
    }
}
