//! Ownership of GL objects. What is dropped is deleted when its context is next current.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use glow::HasContext;

use super::Current;
use crate::error::{Result, error};

/// The name of an object of any kind.
pub(super) enum AnyName {
    Texture(glow::Texture),
    Buffer(glow::Buffer),
    Sampler(glow::Sampler),
    Shader(glow::Shader),
    Program(glow::Program),
    Query(glow::Query),
    Fence(glow::Fence),
}

#[derive(Default)]
pub(super) struct Registry {
    dropped: RefCell<Vec<AnyName>>,
    made: Cell<u64>,
    deleted: Cell<u64>,
}

impl Registry {
    pub fn counts(&self) -> (u64, u64) {
        (self.made.get(), self.made.get() - self.deleted.get())
    }
}

/// An object that we own.
pub(super) struct Object<Name: Copy> {
    pub name: Name,
    kind: fn(Name) -> AnyName,
    registry: Rc<Registry>,
}

impl<Name: Copy> Drop for Object<Name> {
    fn drop(&mut self) {
        self.registry.dropped.borrow_mut().push((self.kind)(self.name));
    }
}

impl Current<'_> {
    /// Takes ownership of what one of `glow`'s `create_` functions returned.
    pub(super) fn own<Name: Copy>(
        &self,
        created: Result<Name, String>,
        kind: fn(Name) -> AnyName,
    ) -> Result<Object<Name>> {
        let name = created.map_err(|cause| error!(Context, "no usable OpenGL context: {cause}"))?;
        let registry = Rc::clone(&self.gl.registry);
        registry.made.update(|count| count + 1);
        Ok(Object { name, kind, registry })
    }

    pub fn delete_dropped(&self) {
        let (api, registry) = (self.api(), &self.gl.registry);
        for name in registry.dropped.borrow_mut().drain(..) {
            registry.deleted.update(|count| count + 1);
            // SAFETY: the context is current, and nothing else holds the name.
            unsafe {
                match name {
                    AnyName::Texture(name) => api.delete_texture(name),
                    AnyName::Buffer(name) => api.delete_buffer(name),
                    AnyName::Sampler(name) => api.delete_sampler(name),
                    AnyName::Shader(name) => api.delete_shader(name),
                    AnyName::Program(name) => api.delete_program(name),
                    AnyName::Query(name) => api.delete_query(name),
                    AnyName::Fence(name) => api.delete_sync(name),
                }
            }
        }
    }
}
