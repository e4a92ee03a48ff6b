//! The system's libheif, loaded when the first file needs it, so that building needs nothing.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::ptr;
use std::sync::OnceLock;

use libloading::Library;

use crate::error::{Result, error};

/// Any of libheif's objects.
pub(super) type Object = *mut c_void;

#[repr(C)]
pub(super) struct Status {
    pub code: c_int,
    pub subcode: c_int,
    pub message: *const c_char,
}

/// The start of `heif_color_profile_nclx`.
#[repr(C)]
pub(super) struct Nclx {
    version: u8,
    pub primaries: c_int,
    pub curve: c_int,
    pub matrix: c_int,
    pub full_range: u8,
}

/// The start of `heif_encoding_options`.
#[repr(C)]
pub(super) struct EncodingOptions {
    flags: [u8; 3],
    pub saves_both_profiles: u8,
    pub nclx: *mut Nclx,
    pub omits_nclx: u8,
}

#[repr(C)]
pub(super) struct Writer {
    pub version: c_int,
    pub write: unsafe extern "C" fn(Object, *const u8, usize, *mut Vec<u8>) -> Status,
}

pub(super) const RGB: c_int = 1;
pub(super) const AS_STORED: c_int = 99;
pub(super) const MONOCHROME: c_int = 0;
pub(super) const LUMA: c_int = 0;
pub(super) const INTERLEAVED: c_int = 10;
pub(super) const HEVC: c_int = 1;
pub(super) const AV1: c_int = 4;

/// libheif's name for interleaved RGB, with deep samples in the machine's byte order.
pub(super) fn chroma(has_alpha: bool, is_deep: bool) -> c_int {
    let deep = if cfg!(target_endian = "big") { 12 } else { 14 };
    c_int::from(has_alpha) + if is_deep { deep } else { 10 }
}

macro_rules! functions {
    ($($name:ident($($argument:ty),*) $(-> $result:ty)?;)*) => {
        /// Each function has its name in `heif.h`, less `heif_`.
        pub(super) struct Heif {
            $(pub $name: unsafe extern "C" fn($($argument),*) $(-> $result)?,)*
            _library: Library,
        }

        impl Heif {
            /// `library` must be libheif.
            unsafe fn bind(library: Library) -> Option<Self> {
                // SAFETY: the types are those of `heif.h`, and the library is kept with them.
                unsafe {
                    $(let $name = *library.get(concat!("heif_", stringify!($name)).as_bytes()).ok()?;)*
                    Some(Self { $($name,)* _library: library })
                }
            }
        }
    };
}

functions! {
    init(*const c_void) -> Status;
    have_decoder_for_format(c_int) -> c_int;
    context_alloc() -> Object;
    context_free(Object);
    context_read_from_memory_without_copy(Object, *const u8, usize, *const c_void) -> Status;
    context_get_number_of_top_level_images(Object) -> c_int;
    context_get_list_of_top_level_image_IDs(Object, *mut u32, c_int) -> c_int;
    context_get_primary_image_ID(Object, *mut u32) -> Status;
    context_get_image_handle(Object, u32, *mut Object) -> Status;
    image_handle_release(Object);
    image_handle_get_width(Object) -> c_int;
    image_handle_get_height(Object) -> c_int;
    image_handle_has_alpha_channel(Object) -> c_int;
    image_handle_is_premultiplied_alpha(Object) -> c_int;
    image_handle_get_luma_bits_per_pixel(Object) -> c_int;
    image_handle_get_number_of_auxiliary_images(Object, c_int) -> c_int;
    image_handle_get_list_of_metadata_block_IDs(Object, *const c_char, *mut u32, c_int) -> c_int;
    image_handle_get_metadata_size(Object, u32) -> usize;
    image_handle_get_metadata(Object, u32, *mut u8) -> Status;
    image_handle_get_raw_color_profile_size(Object) -> usize;
    image_handle_get_raw_color_profile(Object, *mut u8) -> Status;
    image_handle_get_nclx_color_profile(Object, *mut *mut Nclx) -> Status;
    nclx_color_profile_alloc() -> *mut Nclx;
    nclx_color_profile_free(*mut Nclx);
    decode_image(Object, *mut Object, c_int, c_int, *const c_void) -> Status;
    image_release(Object);
    image_get_chroma_format(Object) -> c_int;
    image_get_nclx_color_profile(Object, *mut *mut Nclx) -> Status;
    image_get_width(Object, c_int) -> c_int;
    image_get_height(Object, c_int) -> c_int;
    image_get_bits_per_pixel_range(Object, c_int) -> c_int;
    image_get_plane(Object, c_int, *mut c_int) -> *mut u8;
    image_create(c_int, c_int, c_int, c_int, *mut Object) -> Status;
    image_add_plane(Object, c_int, c_int, c_int, c_int) -> Status;
    image_set_raw_color_profile(Object, *const c_char, *const u8, usize) -> Status;
    image_set_nclx_color_profile(Object, *const Nclx) -> Status;
    context_get_encoder_for_format(Object, c_int, *mut Object) -> Status;
    encoder_release(Object);
    encoder_set_lossy_quality(Object, c_int) -> Status;
    encoder_set_parameter(Object, *const c_char, *const c_char) -> Status;
    encoding_options_alloc() -> *mut EncodingOptions;
    encoding_options_free(*mut EncodingOptions);
    context_encode_image(Object, Object, Object, *const EncodingOptions, *mut Object) -> Status;
    context_add_exif_metadata(Object, Object, *const u8, c_int) -> Status;
    context_add_XMP_metadata(Object, Object, *const u8, c_int) -> Status;
    context_write(Object, *const Writer, *mut Vec<u8>) -> Status;
}

pub(super) fn heif() -> Result<&'static Heif> {
    const NAMES: &[&str] =
        if cfg!(windows) { &["heif.dll", "libheif.dll"] } else { &["libheif.so.1"] };
    static LOADED: OnceLock<Option<Heif>> = OnceLock::new();
    // SAFETY: a library of this name is libheif, which may start its plugins with no options.
    let load = |name: &&str| unsafe {
        Heif::bind(Library::new(*name).ok()?).inspect(|heif| _ = (heif.init)(ptr::null()))
    };
    LOADED.get_or_init(|| NAMES.iter().find_map(load)).as_ref().ok_or_else(|| {
        error!(
            File,
            "HEIC and AVIF need libheif 1.13 or later; install libheif1 (Debian, Ubuntu) or libheif"
        )
    })
}

impl Status {
    /// The error is libheif's message.
    pub fn check(self) -> Result<(), String> {
        // SAFETY: an error has a message, which lasts as long as the object that gave it.
        let message = || unsafe { CStr::from_ptr(self.message) }.to_string_lossy().trim().into();
        if self.code == 0 { Ok(()) } else { Err(message()) }
    }
}

/// An object of libheif's, with the function that frees it.
pub(super) struct Owned<T = c_void>(pub *mut T, pub unsafe extern "C" fn(*mut T));

impl<T> Owned<T> {
    /// What `make` puts into its argument.
    pub fn new(
        free: unsafe extern "C" fn(*mut T),
        make: impl FnOnce(*mut *mut T) -> Status,
    ) -> Result<Self, String> {
        let mut object = ptr::null_mut();
        make(&raw mut object).check().map(|()| Self(object, free))
    }
}

impl<T> Drop for Owned<T> {
    fn drop(&mut self) {
        // SAFETY: the object is ours, and this is its function.
        unsafe { self.1(self.0) }
    }
}
