//! Runs of samples: their types in files, and conversions between those.

use std::ops::Range;

use half::f16;

use crate::error::{Result, error};
use crate::pixels::Depth;

/// Numbered as in TIFF.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Number {
    Unsigned = 1,
    Signed,
    Float,
}

/// A sample of 1, 2, 4 or 8 bytes, in the machine's order.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct SampleType {
    pub(super) number: Number,
    pub(super) bytes: usize,
}

impl SampleType {
    pub(super) fn of(depth: Depth) -> Self {
        let number = match depth.range() {
            None => Number::Float,
            Some([0, _]) => Number::Unsigned,
            Some(_) => Number::Signed,
        };
        Self { number, bytes: depth.bytes() }
    }

    /// The depth that is nearest.
    pub(super) fn depth(self) -> Depth {
        match (self.number, self.bytes) {
            (Number::Unsigned, 1) => Depth::U8,
            (Number::Unsigned, 2) => Depth::U16,
            (Number::Unsigned, _) => Depth::U32,
            (Number::Signed, ..=2) => Depth::I16,
            (Number::Signed, _) => Depth::I32,
            (Number::Float, 2) => Depth::F16,
            (Number::Float, _) => Depth::F32,
        }
    }

    /// The same numbers at that depth. Doubles are rounded, and an integer must fit.
    pub(super) fn to_depth(self, samples: Vec<u8>) -> Result<Vec<u8>> {
        fn narrow(samples: &[u8], each: impl Fn([u8; 8]) -> Option<[u8; 4]>) -> Result<Vec<u8>> {
            let narrowed: Option<Vec<_>> = samples.as_chunks().0.iter().map(|&s| each(s)).collect();
            let too_large = || error!(File, "it holds an integer that does not fit in 32 bits");
            narrowed.map(Vec::into_flattened).ok_or_else(too_large)
        }
        match (self.number, self.bytes) {
            (Number::Signed, 1) => {
                Ok(samples.iter().flat_map(|&byte| i16::from(byte as i8).to_ne_bytes()).collect())
            }
            (Number::Signed, 8) => {
                narrow(&samples, |s| i64::from_ne_bytes(s).try_into().ok().map(i32::to_ne_bytes))
            }
            (Number::Unsigned, 8) => {
                narrow(&samples, |s| u64::from_ne_bytes(s).try_into().ok().map(u32::to_ne_bytes))
            }
            (Number::Float, 8) => {
                narrow(&samples, |s| Some((f64::from_ne_bytes(s) as f32).to_ne_bytes()))
            }
            _ => Ok(samples),
        }
    }
}

/// Gives each of `count` samples of `bits` bits, packed high bit first, one byte or two.
pub(super) fn unpack_bits(packed: &[u8], bits: usize, count: usize, out: &mut Vec<u8>) {
    for first in (0..count * bits).step_by(bits) {
        let byte = |offset| packed.get(first / 8 + offset).copied().unwrap_or(0);
        let sample = u32::from_be_bytes([0, 1, 2, 3].map(byte)) << (first % 8) >> (32 - bits);
        if bits <= 8 { out.push(sample as u8) } else { out.extend((sample as u16).to_ne_bytes()) }
    }
}

/// Copies samples of `bytes` bytes that are `steps[0]` apart to places that are `steps[1]` apart.
pub(super) fn copy_strided(from: &[u8], to: &mut [u8], bytes: usize, steps: [usize; 2]) {
    fn copy<const N: usize>(from: &[u8], to: &mut [u8], [from_step, to_step]: [usize; 2]) {
        let from = from.as_chunks::<N>().0.iter().step_by(from_step);
        to.as_chunks_mut().0.iter_mut().step_by(to_step).zip(from).for_each(|(to, &s)| *to = s);
    }
    match bytes {
        _ if steps == [1, 1] => {
            let length = from.len().min(to.len());
            to[..length].copy_from_slice(&from[..length]);
        }
        1 => copy::<1>(from, to, steps),
        2 => copy::<2>(from, to, steps),
        4 => copy::<4>(from, to, steps),
        _ => copy::<8>(from, to, steps),
    }
}

/// Changes 16-bit samples between high byte first and the machine's order.
pub(super) fn swap_big_endian(bytes: &mut [u8]) {
    for sample in bytes.as_chunks_mut().0 {
        *sample = u16::from_be_bytes(*sample).to_ne_bytes();
    }
}

/// Maps `range`, in which the white of the depth is 1, to the whole of the depth.
pub(super) fn stretch(samples: &mut [u8], depth: Depth, range: Range<f32>) {
    let mut values = to_floats(samples, depth);
    values.iter_mut().for_each(|value| *value = (*value - range.start) / (range.end - range.start));
    store_floats(&values, depth, samples);
}

/// Samples as floats, with integers mapped to 0..1.
pub(super) fn to_floats(bytes: &[u8], depth: Depth) -> Vec<f32> {
    fn each<const N: usize>(bytes: &[u8], load: impl Fn([u8; N]) -> f32) -> Vec<f32> {
        bytes.as_chunks().0.iter().map(|&sample| load(sample)).collect()
    }
    match depth {
        Depth::U8 => each(bytes, |[byte]| f32::from(byte) / 255.0),
        Depth::U16 => each(bytes, |sample| f32::from(u16::from_ne_bytes(sample)) / 65535.0),
        Depth::F16 => each(bytes, |sample| f16::from_ne_bytes(sample).to_f32()),
        Depth::F32 => each(bytes, f32::from_ne_bytes),
        Depth::I16 => each(bytes, |sample| i16::from_ne_bytes(sample).into()),
        Depth::I32 => each(bytes, |sample| i32::from_ne_bytes(sample) as f32),
        Depth::U32 => each(bytes, |sample| u32::from_ne_bytes(sample) as f32),
    }
}

/// The reverse of [`to_floats`]. Integers clamp and round to nearest.
pub(super) fn store_floats(values: &[f32], depth: Depth, bytes: &mut [u8]) {
    fn each<const N: usize>(values: &[f32], bytes: &mut [u8], store: impl Fn(f32) -> [u8; N]) {
        let samples = bytes.as_chunks_mut().0.iter_mut();
        samples.zip(values).for_each(|(sample, &value)| *sample = store(value));
    }
    match depth {
        Depth::U8 => each(values, bytes, |value| [(value * 255.0 + 0.5) as u8]),
        Depth::U16 => each(values, bytes, |value| ((value * 65535.0 + 0.5) as u16).to_ne_bytes()),
        Depth::F16 => each(values, bytes, |value| f16::from_f32(value).to_ne_bytes()),
        Depth::F32 => each(values, bytes, f32::to_ne_bytes),
        Depth::I16 => each(values, bytes, |value| (value.round() as i16).to_ne_bytes()),
        Depth::I32 => each(values, bytes, |value| (value.round() as i32).to_ne_bytes()),
        Depth::U32 => each(values, bytes, |value| (value.round() as u32).to_ne_bytes()),
    }
}
