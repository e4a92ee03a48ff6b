//! The functions that `glow` lacks, or wraps with 32-bit sizes or room for one result.

use std::ffi::{CStr, c_void};

use super::{Driver, Loader};
use crate::error::{Result, error};

macro_rules! functions {
    ($($field:ident = $symbol:literal ($($argument:ty),*) $(-> $result:ty)?;)*) => {
        pub(super) struct Raw {
            $(pub $field: unsafe extern "system" fn($($argument),*) $(-> $result)?,)*
            /// If the driver tells a texture's target through it.
            pub get_texture_parameter: Option<unsafe extern "system" fn(u32, u32, *mut i32)>,
            pub get_level_parameter: Option<unsafe extern "system" fn(u32, i32, u32, *mut i32)>,
            pub get_reset_status: Option<unsafe extern "system" fn() -> u32>,
        }

        impl Raw {
            /// # Safety
            /// `loader` must give GL functions, or null.
            pub unsafe fn load(loader: Loader, driver: &Driver) -> Result<Self> {
                // SAFETY: each signature is the one that the specification gives its symbol.
                unsafe {
                    let get_texture_parameter = function(loader, c"glGetTextureParameteriv")
                        .ok()
                        .filter(|_| driver.tells_texture_targets);
                    let get_level_parameter = function(loader, c"glGetTextureLevelParameteriv")
                        .ok()
                        .filter(|_| driver.has_direct_state_access);
                    let get_reset_status =
                        driver.reset_status_symbol.and_then(|it| function(loader, it).ok());
                    Ok(Self {
                        $($field: function(loader, $symbol)?,)*
                        get_texture_parameter,
                        get_level_parameter,
                        get_reset_status,
                    })
                }
            }
        }
    };
}

functions! {
    active_shader_program = c"glActiveShaderProgram" (u32, u32);
    bind_buffer_range = c"glBindBufferRange" (u32, u32, u32, isize, isize);
    buffer_data = c"glBufferData" (u32, isize, *const c_void, u32);
    clear_buffer_sub_data = c"glClearBufferSubData" (u32, u32, isize, isize, u32, u32, *const u32);
    copy_buffer_sub_data = c"glCopyBufferSubData" (u32, u32, isize, isize, isize);
    delete_program_pipelines = c"glDeleteProgramPipelines" (i32, *const u32);
    gen_program_pipelines = c"glGenProgramPipelines" (i32, *mut u32);
    get_buffer_parameter = c"glGetBufferParameteri64v" (u32, u32, *mut i64);
    get_object_label = c"glGetObjectLabel" (u32, u32, i32, *mut i32, *mut u8);
    get_program = c"glGetProgramiv" (u32, u32, *mut i32);
    get_program_interface = c"glGetProgramInterfaceiv" (u32, u32, u32, *mut i32);
    get_program_resource = c"glGetProgramResourceiv" (u32, u32, u32, i32, *const u32, i32, *mut i32, *mut i32);
    get_program_resource_name = c"glGetProgramResourceName" (u32, u32, u32, i32, *mut i32, *mut u8);
    get_program_stage = c"glGetProgramStageiv" (u32, u32, u32, *mut i32);
    get_uniform_subroutine = c"glGetUniformSubroutineuiv" (u32, i32, *mut u32);
    is_sampler = c"glIsSampler" (u32) -> u8;
    object_label = c"glObjectLabel" (u32, u32, i32, *const u8);
    uniform_subroutines = c"glUniformSubroutinesuiv" (u32, i32, *const u32);
}

/// # Safety
/// `F` must be the function pointer type of `symbol`.
pub(super) unsafe fn function<F: Copy>(loader: Loader, symbol: &CStr) -> Result<F> {
    let address = loader(symbol);
    if address.is_null() {
        return Err(error!(Context, "OpenGL 4.3 is needed, but the loader finds no {symbol:?}"));
    }
    // SAFETY: the address is not null, and the caller vouches for its type.
    Ok(unsafe { std::mem::transmute_copy(&address) })
}
