//! What the bits of an item mean, and so how items are ordered.

use crate::ir::{Code, glsl};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Unsigned,
    Signed,
    Float,
}

impl Kind {
    /// The GLSL type of a one-word item.
    pub(super) fn glsl_type(self) -> &'static str {
        match self {
            Self::Unsigned => "uint",
            Self::Signed => "int",
            Self::Float => "float",
        }
    }

    /// The GLSL function from an item's bits to what a user's code is given.
    pub(super) fn glsl_cast(self, words: u32) -> &'static str {
        match (words, self) {
            (1, Self::Float) => "uintBitsToFloat",
            (1, _) => self.glsl_type(),
            _ => "uvec2",
        }
    }
}

/// Maps items to ranks, which compare as unsigned numbers. `key.glsl` does the same.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Order {
    /// The bits that are the key.
    pub mask: u64,
    top_bit: u64,
    /// What is flipped in an item whose top bit is clear, and in one whose top bit is set.
    pub flips: [u64; 2],
}

impl Order {
    /// The order of the values `item & mask`. Floats are in IEEE 754's total order.
    pub fn new(kind: Kind, words: u32, mask: u64) -> Self {
        let top_bit = 1 << (32 * words - 1);
        let mask = mask & (top_bit | (top_bit - 1));
        let flips = match kind {
            Kind::Signed => [top_bit; 2],
            Kind::Float if mask & top_bit != 0 => [top_bit, u64::MAX],
            Kind::Unsigned | Kind::Float => [0; 2],
        };
        Self { mask, top_bit, flips }
    }

    pub fn reversed(self) -> Self {
        Self { flips: self.flips.map(|flip| !flip), ..self }
    }

    pub fn rank(self, bits: u64) -> u64 {
        (bits ^ self.flips[usize::from(bits & self.top_bit != 0)]) & self.mask
    }

    pub(super) fn code(self) -> Code {
        Code::new(glsl!("compute/key.glsl"))
            .vector("tf_key_mask", words_of(self.mask))
            .vector("tf_flips", self.flips.into_iter().flat_map(words_of))
    }
}

/// The low word and the high one.
fn words_of(bits: u64) -> [u32; 2] {
    [bits as u32, (bits >> 32) as u32]
}
