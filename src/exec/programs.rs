//! Compiles each recipe once.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use crate::error::Result;
use crate::gl::{Current, Program};
use crate::shader::Recipe;

/// Bounds a long life of edited shaders. A plan keeps its own programs alive.
const MOST_PROGRAMS: usize = 256;

#[derive(Default)]
pub(super) struct ProgramCache {
    /// Each program with the tick at which it was last asked for.
    programs: RefCell<HashMap<Recipe, (Rc<Program>, u64)>>,
    ticks: Cell<u64>,
}

impl ProgramCache {
    pub fn count(&self) -> usize {
        self.programs.borrow().len()
    }

    pub fn get(&self, gl: &Current, recipe: &Recipe) -> Result<Rc<Program>> {
        let mut programs = self.programs.borrow_mut();
        let now = self.ticks.replace(self.ticks.get() + 1);
        if let Some((program, last_use)) = programs.get_mut(recipe) {
            *last_use = now;
            return Ok(Rc::clone(program));
        }
        let shader = recipe.assemble();
        log::trace!("compiling\n{}", shader.text);
        let program = Rc::new(gl.compile(&shader.text, |log| shader.explain(log))?);
        if programs.len() >= MOST_PROGRAMS {
            let oldest = programs.values().map(|entry| entry.1).min();
            programs.retain(|_, entry| Some(entry.1) != oldest);
        }
        programs.insert(recipe.clone(), (Rc::clone(&program), now));
        Ok(program)
    }
}
