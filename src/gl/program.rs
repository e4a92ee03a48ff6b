//! Compute programs, and where their images and blocks are bound.

use std::cell::RefCell;
use std::collections::HashMap;

use glow::HasContext;

use super::Current;
use super::object::{AnyName, Object};
use super::resources::Resource;
use super::state::Piece;
use super::uniform::ActiveUniform;
use crate::error::{Error, Result};
use crate::ir::{BufferBinding, BufferUse, ImageBinding, ImageUse};

pub(crate) struct Program {
    pub(super) object: Object<glow::Program>,
    pub(super) uniforms: Vec<ActiveUniform>,
    resources: Vec<Resource>,
    pub group_size: [u32; 3],
    /// What each name was given when it was first asked for; `None` if the program lacks it.
    points: RefCell<HashMap<String, Option<(Point, u32)>>>,
}

/// A program that the driver may still be compiling.
pub(crate) struct Linking {
    shader: Object<glow::Shader>,
    program: Object<glow::Program>,
}

/// The kinds of binding point. Each is numbered from 0 in a program.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Point {
    TextureUnit,
    ImageUnit,
    StorageBlock,
    UniformBlock,
}

impl Program {
    /// The name of something that it reaches beyond these bindings. There it would find whatever
    /// the host or an earlier pass left bound.
    pub fn unbound(&self, images: &[ImageBinding], buffers: &[BufferBinding]) -> Option<&str> {
        let has_unit =
            |unit| images.iter().any(|it| matches!(it.usage, ImageUse::Unit(at, _) if at == unit));
        let is_bound = |resource: &Resource| {
            images.iter().any(|it| it.name == resource.name)
                || buffers.iter().any(|it| it.name == resource.name)
                || resource.image_units.clone().is_some_and(|mut units| units.all(has_unit))
        };
        self.resources.iter().find(|it| !is_bound(it)).map(|it| it.name.as_str())
    }
}

impl Current<'_> {
    /// Starts to compile and link. A driver with `PARALLEL_COMPILE` does it on threads of its own.
    pub fn start_program(&self, text: &str) -> Result<Linking> {
        let api = self.api();
        // SAFETY: the context is current.
        unsafe {
            let shader = self.own(api.create_shader(glow::COMPUTE_SHADER), AnyName::Shader)?;
            api.shader_source(shader.name, text);
            api.compile_shader(shader.name);
            let program = self.own(api.create_program(), AnyName::Program)?;
            api.attach_shader(program.name, shader.name);
            api.link_program(program.name);
            Ok(Linking { shader, program })
        }
    }

    /// NVIDIA's driver starts no such thread until it is asked, even for as many as it reports.
    pub fn allow_compiler_threads(&self) {
        // SAFETY: the context is current, and the parameter is one number.
        unsafe {
            let most = self.api().get_parameter_i32(glow::MAX_SHADER_COMPILER_THREADS);
            self.api().max_shader_compiler_threads(most.cast_unsigned());
        }
    }

    /// Whether finishing it would not wait. The driver must have `PARALLEL_COMPILE`.
    pub fn has_linked(&self, linking: &Linking) -> bool {
        // SAFETY: the context is current.
        unsafe { self.api().get_program_completion_status(linking.program.name) }
    }

    /// Waits for it. `explain` makes the error from the driver's log.
    pub fn finish_program(
        &self,
        linking: Linking,
        explain: impl Fn(&str) -> Error,
    ) -> Result<Program> {
        let (api, Linking { shader, program: object }) = (self.api(), linking);
        let mut group_size = [0; 3];
        // SAFETY: the context is current, and the workgroup size is three numbers.
        unsafe {
            if !api.get_program_link_status(object.name) {
                self.gl.require_alive()?;
                return Err(explain(&match api.get_shader_compile_status(shader.name) {
                    true => api.get_program_info_log(object.name),
                    false => api.get_shader_info_log(shader.name),
                }));
            }
            api.detach_shader(object.name, shader.name);
            let name = object.name.0.get();
            (self.gl.raw.get_program)(name, glow::COMPUTE_WORK_GROUP_SIZE, group_size.as_mut_ptr());
        }
        let (uniforms, group_size) =
            (self.active_uniforms(object.name), group_size.map(|it| it as u32));
        let resources = self.resources(object.name);
        self.gl.require_alive()?;
        Ok(Program { object, uniforms, resources, group_size, points: RefCell::default() })
    }

    pub fn use_program(&self, program: &Program) {
        self.save(Piece::Program);
        // SAFETY: the context is current.
        unsafe { self.api().use_program(Some(program.object.name)) }
    }

    /// The unit that an image or sampler uniform reads, or `None` if the program never uses it.
    pub fn image_unit(&self, program: &Program, name: &str, usage: ImageUse) -> Option<u32> {
        match usage {
            ImageUse::Unit(unit, _) => Some(unit),
            ImageUse::Sampler { .. } => self.binding_point(program, name, Point::TextureUnit),
            _ => self.binding_point(program, name, Point::ImageUnit),
        }
    }

    /// The binding point of a block, or `None` if the program never uses it.
    pub fn block_binding(&self, program: &Program, name: &str, usage: BufferUse) -> Option<u32> {
        match usage {
            BufferUse::Storage(_) => self.binding_point(program, name, Point::StorageBlock),
            BufferUse::Table => self.binding_point(program, name, Point::UniformBlock),
        }
    }

    fn binding_point(&self, program: &Program, name: &str, kind: Point) -> Option<u32> {
        let mut points = program.points.borrow_mut();
        if let Some(known) = points.get(name) {
            return known.map(|(_, number)| number);
        }
        let number = points.values().flatten().filter(|point| point.0 == kind).count() as u32;
        let (api, program) = (self.api(), program.object.name);
        // SAFETY: the context is current.
        let found = unsafe {
            match kind {
                Point::TextureUnit | Point::ImageUnit => api
                    .get_uniform_location(program, name)
                    .map(|it| api.program_uniform_1_i32(program, Some(&it), number as i32)),
                Point::StorageBlock => api
                    .get_shader_storage_block_index(program, name)
                    .map(|block| api.shader_storage_block_binding(program, block, number)),
                Point::UniformBlock => api
                    .get_uniform_block_index(program, name)
                    .map(|block| api.uniform_block_binding(program, block, number)),
            }
        };
        points.insert(name.to_owned(), found.map(|()| (kind, number)));
        found.map(|()| number)
    }
}
