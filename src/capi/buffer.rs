//! Arrays on the GPU, and the algorithms on them.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use super::arguments::{answer, create, items, room};
use super::desc::pick;
use super::gpu::txf_gpu;
use super::handle::{Local, free, handle};
use super::status::{Failure, Outcome, guard, txf_status};
use crate::{Buffer, Gpu, Item, Reduction};

/// The type of a buffer's items.
pub type txf_item = u32;
pub const TXF_ITEM_U32: txf_item = 0;
pub const TXF_ITEM_I32: txf_item = 1;
pub const TXF_ITEM_F32: txf_item = 2;
pub const TXF_ITEM_U64: txf_item = 3;
pub const TXF_ITEM_I64: txf_item = 4;
pub const TXF_ITEM_F64: txf_item = 5;
/// Two floats, such as a complex number.
pub const TXF_ITEM_VEC2: txf_item = 6;
/// Three floats with no padding.
pub const TXF_ITEM_VEC3: txf_item = 7;
pub const TXF_ITEM_VEC4: txf_item = 8;

/// What `txf_buffer_reduce` works out.
pub type txf_reduction = u32;
pub const TXF_SUM: txf_reduction = 0;
pub const TXF_MIN: txf_reduction = 1;
pub const TXF_MAX: txf_reduction = 2;

const REDUCTIONS: &[(txf_reduction, Reduction)] =
    &[(TXF_SUM, Reduction::Sum), (TXF_MIN, Reduction::Min), (TXF_MAX, Reduction::Max)];

/// An array on the GPU. Its length is its capacity, unless a count on the GPU says less, as after
/// `txf_buffer_select`. Only `txf_buffer_download` waits for the GPU.
pub struct txf_buffer(pub(super) Local<Array>);

pub(super) enum Array {
    U32(Buffer<u32>),
    I32(Buffer<i32>),
    F32(Buffer<f32>),
    U64(Buffer<u64>),
    I64(Buffer<i64>),
    F64(Buffer<f64>),
    Vec2(Buffer<[f32; 2]>),
    Vec3(Buffer<[f32; 3]>),
    Vec4(Buffer<[f32; 4]>),
}

/// Evaluates `$body` with the typed buffer of an array, whose items must be of these types. A
/// second name stands for the variant, and so makes a like array from a buffer.
macro_rules! typed {
    ($array:expr, any, $($body:tt)*) => {
        typed!($array, [U32 I32 F32 U64 I64 F64 Vec2 Vec3 Vec4], $($body)*)
    };
    ($array:expr, keys, $($body:tt)*) => { typed!($array, [U32 I32 F32 U64 I64 F64], $($body)*) };
    ($array:expr, numbers, $($body:tt)*) => { typed!($array, [U32 I32 F32], $($body)*) };
    ($array:expr, $types:tt, |$buffer:ident| $body:expr) => {
        typed!($array, $types, |$buffer, _like| $body)
    };
    ($array:expr, [$($type:ident)*], |$buffer:ident, $like:ident| $body:expr) => {
        match $array {
            $($crate::capi::buffer::Array::$type($buffer) => {
                let $like = $crate::capi::buffer::Array::$type;
                $body
            })*
            #[allow(unreachable_patterns, reason = "the types may be all that there are")]
            other => return Err(other.unsuited(&[$(stringify!($type)),*])),
        }
    };
}
pub(super) use typed;

/// The array of the type `$item` that `$make` gives.
macro_rules! of_item {
    ($item:expr, $make:expr) => {
        match $item {
            TXF_ITEM_U32 => Array::U32($make),
            TXF_ITEM_I32 => Array::I32($make),
            TXF_ITEM_F32 => Array::F32($make),
            TXF_ITEM_U64 => Array::U64($make),
            TXF_ITEM_I64 => Array::I64($make),
            TXF_ITEM_F64 => Array::F64($make),
            TXF_ITEM_VEC2 => Array::Vec2($make),
            TXF_ITEM_VEC3 => Array::Vec3($make),
            TXF_ITEM_VEC4 => Array::Vec4($make),
            other => return Err(Failure::argument(format_args!("{other} is no txf_item"))),
        }
    };
}

impl Array {
    /// The error for a call that takes only the variants that are `wanted`.
    pub fn unsuited(&self, wanted: &[&str]) -> Failure {
        let constant = |variant: &str| format!("TXF_ITEM_{}", variant.to_uppercase());
        let wanted: Vec<_> = wanted.iter().copied().map(constant).collect();
        let (wanted, given) = (wanted.join(" or "), constant(self.variant()));
        Failure::argument(format_args!("this takes a buffer of {wanted}, not of {given}"))
    }

    fn variant(&self) -> &'static str {
        match self {
            Self::U32(_) => "U32",
            Self::I32(_) => "I32",
            Self::F32(_) => "F32",
            Self::U64(_) => "U64",
            Self::I64(_) => "I64",
            Self::F64(_) => "F64",
            Self::Vec2(_) => "Vec2",
            Self::Vec3(_) => "Vec3",
            Self::Vec4(_) => "Vec4",
        }
    }
}

/// A function that gives a new buffer.
pub(super) fn create_buffer(
    result: Option<&mut MaybeUninit<*mut txf_buffer>>,
    body: impl FnOnce() -> Outcome<Array>,
) -> txf_status {
    create(result, || Ok(txf_buffer(body()?.into())))
}

/// # Safety
/// `start` must be null or point to `count` items.
unsafe fn filled<T: Item>(gpu: &Gpu, start: *const c_void, count: usize) -> Outcome<Buffer<T>> {
    if start.is_null() {
        return Ok(gpu.buffer(count)?);
    }
    // SAFETY: the caller's promise is the same.
    Ok(gpu.buffer_from(unsafe { items(start.cast(), count, "items") }?)?)
}

/// A buffer with a copy of `count` items, or with zeros if `items` is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_buffer_create(
    gpu: Option<&txf_gpu>,
    item: txf_item,
    items: *const c_void,
    count: usize,
    result: Option<&mut MaybeUninit<*mut txf_buffer>>,
) -> txf_status {
    // SAFETY: the caller vouches for the array.
    create_buffer(result, || unsafe { Ok(of_item!(item, filled(handle!(gpu), items, count)?)) })
}

/// As many whole items as the host's buffer object holds. That stays the host's to delete.
#[unsafe(no_mangle)]
pub extern "C" fn txf_buffer_wrap(
    gpu: Option<&txf_gpu>,
    name: u32,
    item: txf_item,
    result: Option<&mut MaybeUninit<*mut txf_buffer>>,
) -> txf_status {
    create_buffer(result, || Ok(of_item!(item, handle!(gpu).wrap_buffer(name)?)))
}

/// The name of its buffer object, for the host to use for as long as this lives.
#[unsafe(no_mangle)]
pub extern "C" fn txf_buffer_gl_buffer(
    buffer: Option<&txf_buffer>,
    result: Option<&mut MaybeUninit<u32>>,
) -> txf_status {
    answer(result, || Ok(typed!(handle!(buffer), any, |it| it.gl_buffer())))
}

/// Replaces the first `count` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_buffer_upload(
    buffer: Option<&txf_buffer>,
    items: *const c_void,
    count: usize,
) -> txf_status {
    // SAFETY: the caller vouches for the array.
    guard(|| unsafe {
        typed!(handle!(buffer), any, |it| Ok(it.upload(self::items(
            items.cast(),
            count,
            "items"
        )?)?))
    })
}

/// Its items. This waits for the GPU.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_buffer_download(
    buffer: Option<&txf_buffer>,
    items: *mut c_void,
    capacity: usize,
    result: Option<&mut MaybeUninit<usize>>,
) -> txf_status {
    // SAFETY: the caller vouches for the capacity.
    answer(result, || unsafe {
        typed!(handle!(buffer), any, |it| {
            it.download_into(room(items.cast(), capacity, "items")?)?;
            Ok(it.len()?)
        })
    })
}

/// The same memory, as long as the first `TXF_ITEM_U32` of `count` says whenever it is used.
#[unsafe(no_mangle)]
pub extern "C" fn txf_buffer_counted_by(
    buffer: Option<&txf_buffer>,
    count: Option<&txf_buffer>,
    result: Option<&mut MaybeUninit<*mut txf_buffer>>,
) -> txf_status {
    create_buffer(result, || {
        let count = typed!(handle!(count), [U32], |it| it);
        Ok(typed!(handle!(buffer), any, |it, like| like(it.counted_by(count)?)))
    })
}

/// A copy of its length, as a buffer of one `TXF_ITEM_U32`.
#[unsafe(no_mangle)]
pub extern "C" fn txf_buffer_count(
    buffer: Option<&txf_buffer>,
    result: Option<&mut MaybeUninit<*mut txf_buffer>>,
) -> txf_status {
    create_buffer(result, || Ok(Array::U32(typed!(handle!(buffer), any, |it| it.count()?))))
}

/// Sorts single numbers in place, upwards and stably. The numbers of `payload`, which may be null
/// and otherwise has the same capacity, move in the same way.
#[unsafe(no_mangle)]
pub extern "C" fn txf_buffer_sort(
    keys: Option<&txf_buffer>,
    payload: Option<&txf_buffer>,
) -> txf_status {
    guard(|| {
        Ok(typed!(handle!(keys), keys, |keys| match payload {
            Some(_) => typed!(handle!(payload), keys, |payload| keys.sort_with(payload)),
            None => keys.sort(),
        })?)
    })
}

/// For 4-byte items: at each position, the sum of those before it, or up to and including it.
#[unsafe(no_mangle)]
pub extern "C" fn txf_buffer_scan(
    buffer: Option<&txf_buffer>,
    inclusive: bool,
    result: Option<&mut MaybeUninit<*mut txf_buffer>>,
) -> txf_status {
    create_buffer(result, || {
        Ok(typed!(handle!(buffer), numbers, |it, like| {
            like(if inclusive { it.inclusive_scan()? } else { it.exclusive_scan()? })
        }))
    })
}

/// For 4-byte items: their sum, their least or their greatest, as a buffer of one item.
#[unsafe(no_mangle)]
pub extern "C" fn txf_buffer_reduce(
    buffer: Option<&txf_buffer>,
    reduction: txf_reduction,
    result: Option<&mut MaybeUninit<*mut txf_buffer>>,
) -> txf_status {
    create_buffer(result, || {
        let reduction = pick(REDUCTIONS, reduction, "txf_reduction")?;
        Ok(typed!(handle!(buffer), numbers, |it, like| like(it.reduce(reduction)?)))
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_buffer_free(buffer: *mut txf_buffer) {
    free!(buffer);
}
