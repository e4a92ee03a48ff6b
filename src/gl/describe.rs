//! Asks a context what it is and what it can do.

use std::ffi::{CStr, c_char};

use glow::HasContext;

use super::Loader;
use super::raw::function;
use crate::error::{Result, ensure};
use crate::ir::{BUFFER_STORAGE, FAST_PATHS, Limits, SUBGROUPS};

const SUBGROUP_FEATURES: u32 = 0x9534;
const SUBGROUP_ARITHMETIC: u64 = 0x4;
/// Extensions, each with its parameter whose first number is the free memory in KiB.
const FREE_MEMORY: [(&str, u32); 2] =
    [("GL_NVX_gpu_memory_info", 0x9049), ("GL_ATI_meminfo", 0x87FC)];

#[derive(Clone, Debug)]
pub(crate) struct Driver {
    pub renderer: String,
    pub version: String,
    pub(super) has_direct_state_access: bool,
    /// Mesa does not in the compatibility profile.
    pub(super) tells_texture_targets: bool,
    pub(super) has_query_buffers: bool,
    /// From 4.4 on, a blit decodes sRGB only when it is asked to.
    pub(super) blits_srgb_as_stored: bool,
    pub(super) reset_status_symbol: Option<&'static CStr>,
    pub is_robust: bool,
    /// The memory that was free when it was opened, if the driver tells.
    pub free_bytes: Option<u64>,
    pub limits: Limits,
    /// Those of [`FAST_PATHS`] that it has.
    pub extensions: Vec<&'static str>,
}

impl Driver {
    /// # Safety
    /// The context must be current.
    pub(super) unsafe fn query(api: &glow::Context) -> Self {
        // SAFETY: the caller vouches for the context, and OpenGL 4.3 has all these parameters.
        unsafe {
            let number = |name| api.get_parameter_i64(name).unsigned_abs();
            let groups =
                |axis| api.get_parameter_indexed_i32(glow::MAX_COMPUTE_WORK_GROUP_COUNT, axis);
            let renderer = api.get_parameter_string(glow::RENDERER);
            let supported = |name: &&str| {
                api.supported_extensions().contains(*name)
                    // Zink may pass a fence while another thread still submits its work. Mapping
                    // a buffer for each access waits for that work by other means.
                    && (*name != BUFFER_STORAGE || !renderer.starts_with("zink"))
                    && (*name != SUBGROUPS || number(SUBGROUP_FEATURES) & SUBGROUP_ARITHMETIC != 0)
            };
            let release = (api.version().major, api.version().minor);
            let profile = number(glow::CONTEXT_PROFILE_MASK) as u32;
            let free_kib = FREE_MEMORY.iter().find(|it| supported(&it.0)).map(|&(_, parameter)| {
                let mut numbers = [0; 4];
                api.get_parameter_i32_slice(parameter, &mut numbers);
                u64::from(numbers[0].cast_unsigned())
            });
            let has_direct_state_access =
                release >= (4, 5) || supported(&"GL_ARB_direct_state_access");
            Self {
                has_direct_state_access,
                is_robust: number(glow::CONTEXT_FLAGS) as u32
                    & glow::CONTEXT_FLAG_ROBUST_ACCESS_BIT
                    != 0,
                free_bytes: free_kib.filter(|&kib| kib > 0).map(|kib| kib << 10),
                tells_texture_targets: has_direct_state_access
                    && profile == glow::CONTEXT_CORE_PROFILE_BIT,
                has_query_buffers: release >= (4, 4) || supported(&"GL_ARB_query_buffer_object"),
                blits_srgb_as_stored: release >= (4, 4),
                reset_status_symbol: if release >= (4, 5) || supported(&"GL_KHR_robustness") {
                    Some(c"glGetGraphicsResetStatus")
                } else {
                    supported(&"GL_ARB_robustness").then_some(c"glGetGraphicsResetStatusARB")
                },
                renderer: renderer.clone(),
                version: api.get_parameter_string(glow::VERSION),
                limits: Limits {
                    texture_side: number(glow::MAX_TEXTURE_SIZE) as u32,
                    groups: groups(0).min(groups(1)).unsigned_abs(),
                    shared_bytes: number(glow::MAX_COMPUTE_SHARED_MEMORY_SIZE) as u32,
                    // Drivers address a block with signed 32-bit offsets, whatever they say it holds.
                    storage_block_bytes: number(glow::MAX_SHADER_STORAGE_BLOCK_SIZE)
                        .min(i32::MAX as u64),
                    storage_alignment: number(glow::SHADER_STORAGE_BUFFER_OFFSET_ALIGNMENT),
                },
                extensions: FAST_PATHS.iter().map(|path| path.0).filter(supported).collect(),
            }
        }
    }

    pub fn is_software(&self) -> bool {
        // A virtual machine's virgl passes on its host's name in capitals.
        let renderer = self.renderer.to_lowercase();
        ["llvmpipe", "softpipe", "swiftshader", "software rasterizer", "basic render driver"]
            .iter()
            .any(|name| renderer.contains(name))
    }
}

/// Refuses a missing or old context, on which `glow` would panic.
///
/// # Safety
/// `loader` must give GL functions, or null.
pub(super) unsafe fn require_compute(loader: Loader) -> Result<()> {
    type GetString = unsafe extern "system" fn(u32) -> *const c_char;
    // SAFETY: this is the signature of glGetString, which returns null or a C string.
    let version = unsafe {
        let text = function::<GetString>(loader, c"glGetString")?(glow::VERSION);
        ensure!(!text.is_null(), Context, "no OpenGL context is current on this thread");
        CStr::from_ptr(text).to_string_lossy()
    };
    let numbers: Vec<u32> = version.split(['.', ' ']).map_while(|it| it.parse().ok()).collect();
    ensure!(
        numbers[..] >= [4, 3][..],
        Context,
        "OpenGL 4.3 is needed, but this context is {version}"
    );
    Ok(())
}
