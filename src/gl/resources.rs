//! The blocks, images and samplers that a linked program reaches, as its driver reports them.
//! No macro can hide one from this list, as it can from a reading of the text.

use std::ops::Range;
use std::ptr;

use glow::HasContext;

use super::Current;

pub(super) struct Resource {
    /// Without the `[0]` of an array of one.
    pub name: String,
    /// Of an image or an array of them, the units that the shader's own text gives it.
    pub image_units: Option<Range<u32>>,
}

impl Current<'_> {
    pub(super) fn resources(&self, program: glow::Program) -> Vec<Resource> {
        let (raw, number) = (&self.gl.raw, program.0.get());
        let interfaces = [glow::SHADER_STORAGE_BLOCK, glow::UNIFORM_BLOCK, glow::UNIFORM];
        let all = interfaces.into_iter().flat_map(|interface| {
            let mut count = 0;
            // SAFETY: the context is current, and the count is one number.
            unsafe {
                (raw.get_program_interface)(number, interface, glow::ACTIVE_RESOURCES, &mut count);
            }
            (0..count as u32).map(move |index| (interface, index))
        });
        all.filter_map(|(interface, index)| self.resource(program, interface, index)).collect()
    }

    fn resource(&self, program: glow::Program, interface: u32, index: u32) -> Option<Resource> {
        let (raw, number) = (&self.gl.raw, program.0.get());
        let property = |property: u32| {
            let (get, no_length, mut value) = (raw.get_program_resource, ptr::null_mut(), 0);
            // SAFETY: the context is current, and each property that we ask for is one number.
            unsafe { get(number, interface, index, 1, &property, 1, no_length, &mut value) };
            value as u32
        };
        let uniform_type = (interface == glow::UNIFORM).then(|| property(glow::TYPE));
        if !uniform_type.is_none_or(is_opaque) || property(glow::REFERENCED_BY_COMPUTE_SHADER) == 0
        {
            return None;
        }
        let count = if uniform_type.is_some() { property(glow::ARRAY_SIZE) } else { 1 };
        let (mut name, mut length) = (vec![0; property(glow::NAME_LENGTH) as usize], 0);
        // SAFETY: the context is current, and the driver writes no more than it has room for.
        unsafe {
            let (get, room) = (raw.get_program_resource_name, name.len() as i32);
            get(number, interface, index, room, &mut length, name.as_mut_ptr());
        }
        let name = String::from_utf8_lossy(&name[..length as usize]);
        let image_units = uniform_type.filter(|&it| is_image(it)).and_then(|_| {
            let mut first = [0];
            // SAFETY: the context is current, and an image uniform holds one number.
            unsafe {
                let location = self.api().get_uniform_location(program, &name)?;
                self.api().get_uniform_i32(program, &location, &mut first);
            }
            Some(first[0] as u32..first[0] as u32 + count)
        });
        let name = name.strip_suffix("[0]").filter(|_| count == 1).unwrap_or(&name).to_owned();
        Some(Resource { name, image_units })
    }
}

fn is_image(uniform_type: u32) -> bool {
    matches!(uniform_type, glow::IMAGE_1D..=glow::UNSIGNED_INT_IMAGE_2D_MULTISAMPLE_ARRAY)
}

/// Whether a uniform of this type stands for something that is bound.
fn is_opaque(uniform_type: u32) -> bool {
    use glow::*;
    is_image(uniform_type)
        || matches!(
            uniform_type,
            SAMPLER_1D..=SAMPLER_2D_RECT_SHADOW
                | SAMPLER_1D_ARRAY..=SAMPLER_CUBE_SHADOW
                | INT_SAMPLER_1D..=UNSIGNED_INT_SAMPLER_BUFFER
                | SAMPLER_CUBE_MAP_ARRAY..=UNSIGNED_INT_SAMPLER_CUBE_MAP_ARRAY
                | SAMPLER_2D_MULTISAMPLE..=UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE_ARRAY
                | UNSIGNED_INT_ATOMIC_COUNTER
        )
}
