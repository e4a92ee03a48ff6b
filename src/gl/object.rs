//! Ownership of GL objects. What is dropped is deleted when its context is next current.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::{Rc, Weak};

use glow::HasContext;

use super::Current;
use super::state::Piece;
use crate::error::{Result, error};

/// The name of an object of any kind.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum AnyName {
    Texture(glow::Texture),
    Buffer(glow::Buffer),
    Sampler(glow::Sampler),
    Framebuffer(glow::Framebuffer),
    Shader(glow::Shader),
    Program(glow::Program),
    Query(glow::Query),
    Fence(glow::Fence),
}

#[derive(Default)]
pub(super) struct Registry {
    dropped: RefCell<Vec<AnyName>>,
    /// The borrowed names, each with what keeps its [`Loan`]s good.
    loans: RefCell<HashMap<AnyName, Rc<()>>>,
    made: Cell<u64>,
    deleted: Cell<u64>,
}

impl Registry {
    pub fn counts(&self) -> (u64, u64) {
        (self.made.get(), self.made.get() - self.deleted.get())
    }
}

/// A name that we have from a host. Drivers reuse names, so that one exists proves little.
pub(super) struct Loan(Weak<()>);

impl Loan {
    /// Whether the driver has since given the name to an object of ours: the host's is deleted.
    pub fn has_ended(&self) -> bool {
        self.0.strong_count() == 0
    }
}

/// A texture or a buffer.
pub(crate) trait Storage {
    fn bytes(&self) -> u64;

    /// Whether a host knows its name: it is the host's, or we gave the name out.
    fn is_shared(&self) -> bool;
}

/// An object that we own, or one of the host's.
pub(super) struct Object<Name: Copy> {
    pub name: Name,
    kind: fn(Name) -> AnyName,
    /// Where it goes when dropped, if it is ours.
    registry: Option<Rc<Registry>>,
}

impl<Name: Copy> Object<Name> {
    pub fn borrowed(name: Name, kind: fn(Name) -> AnyName) -> Self {
        Self { name, kind, registry: None }
    }
}

impl<Name: Copy> Drop for Object<Name> {
    fn drop(&mut self) {
        if let Some(registry) = &self.registry {
            registry.dropped.borrow_mut().push((self.kind)(self.name));
        }
    }
}

pub(super) fn made_once<T>(cell: &OnceCell<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    cell.get().map_or_else(|| make().map(|made| cell.get_or_init(|| made)), Ok)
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
        registry.loans.borrow_mut().remove(&kind(name));
        Ok(Object { name, kind, registry: Some(registry) })
    }

    pub(super) fn loan(&self, name: AnyName) -> Loan {
        let mut loans = self.gl.registry.loans.borrow_mut();
        loans.retain(|_, keeper| Rc::weak_count(keeper) > 0);
        Loan(Rc::downgrade(loans.entry(name).or_default()))
    }

    pub fn delete_dropped(&self) {
        let (api, registry) = (self.api(), &self.gl.registry);
        for name in registry.dropped.borrow_mut().drain(..) {
            registry.deleted.update(|count| count + 1);
            // SAFETY: the context is current, and nothing else holds the name.
            unsafe {
                match name {
                    AnyName::Texture(name) => {
                        self.gl.saved.forget(name.0, Piece::is_of_textures);
                        api.delete_texture(name);
                    }
                    AnyName::Buffer(name) => {
                        self.gl.saved.forget(name.0, Piece::is_of_buffers);
                        api.delete_buffer(name);
                    }
                    AnyName::Framebuffer(name) => api.delete_framebuffer(name),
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
