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
    /// `explain` makes the error from the driver's log.
    pub fn compile(&self, text: &str, explain: impl Fn(&str) -> Error) -> Result<Program> {
        let program = self.link(text, explain);
        self.gl.require_alive().and(program)
    }

    fn link(&self, text: &str, explain: impl Fn(&str) -> Error) -> Result<Program> {
        let api = self.api();
        let mut group_size = [0; 3];
        // SAFETY: the context is current, and the workgroup size is three numbers.
        let object = unsafe {
            let shader = self.own(api.create_shader(glow::COMPUTE_SHADER), AnyName::Shader)?;
            api.shader_source(shader.name, text);
            api.compile_shader(shader.name);
            if !api.get_shader_compile_status(shader.name) {
                return Err(explain(&api.get_shader_info_log(shader.name)));
            }
            let program = self.own(api.create_program(), AnyName::Program)?;
            api.attach_shader(program.name, shader.name);
            api.link_program(program.name);
            api.detach_shader(program.name, shader.name);
            if !api.get_program_link_status(program.name) {
                return Err(explain(&api.get_program_info_log(program.name)));
            }
            let name = program.name.0.get();
            (self.gl.raw.get_program)(name, glow::COMPUTE_WORK_GROUP_SIZE, group_size.as_mut_ptr());
            program
        };
        let (uniforms, group_size) =
            (self.active_uniforms(object.name), group_size.map(|it| it as u32));
        let resources = self.resources(object.name);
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
