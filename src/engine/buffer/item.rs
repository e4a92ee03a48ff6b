//! The Rust types that a buffer holds.

use crate::compute::key::Kind;

/// What a [`Buffer`](super::Buffer) holds: a [`Key`], or an array of items such as `[f32; 4]`.
///
/// ```
/// # use texelflow::*;
/// # let gpu = Gpu::headless()?;
/// let places = gpu.buffer_from(&[[0.0f32, 1.0], [2.0, 3.0]])?;
/// assert_eq!(places.len()?, 2);
/// # Ok::<(), Error>(())
/// ```
pub trait Item: sealed::Item {}

/// An item that has an order: `u32`, `i32`, `f32`, `u64`, `i64` or `f64`.
///
/// ```
/// # use texelflow::*;
/// # let gpu = Gpu::headless()?;
/// let keys = gpu.buffer_from(&[3i64, -1, 2])?;
/// keys.sort()?;
/// assert_eq!(keys.download()?, [-1, 2, 3]);
/// # Ok::<(), Error>(())
/// ```
pub trait Key: Item + sealed::Key {}

/// An item that the GPU can add: `u32`, `i32` or `f32`.
///
/// ```
/// # use texelflow::*;
/// # let gpu = Gpu::headless()?;
/// assert_eq!(gpu.buffer_from(&[0.5f32, 2.0])?.sum()?, 2.5);
/// # Ok::<(), Error>(())
/// ```
pub trait Number: Key + Into<f64> {}

mod sealed {
    pub trait Item: bytemuck::Pod + Send + Sync {}

    pub trait Key {
        const KIND: super::Kind;

        fn to_key_bits(self) -> u64;
    }
}

macro_rules! keys {
    ($($type:ty: $kind:ident in $bits:ty,)*) => {$(
        impl Item for $type {}
        impl Key for $type {}
        impl sealed::Item for $type {}
        impl sealed::Key for $type {
            const KIND: Kind = Kind::$kind;

            fn to_key_bits(self) -> u64 {
                bytemuck::cast::<Self, $bits>(self).into()
            }
        }
    )*};
}

keys! {
    u32: Unsigned in u32,
    i32: Signed in u32,
    f32: Float in u32,
    u64: Unsigned in u64,
    i64: Signed in u64,
    f64: Float in u64,
}

impl Number for u32 {}
impl Number for i32 {}
impl Number for f32 {}

impl<T: Item, const N: usize> Item for [T; N] where Self: bytemuck::Pod {}
impl<T: Item, const N: usize> sealed::Item for [T; N] where Self: bytemuck::Pod {}
