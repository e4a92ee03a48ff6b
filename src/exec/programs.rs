//! Compiles each recipe once: at once, or while other kernels run.

use std::rc::Rc;

use super::Runtime;
use crate::error::Result;
use crate::gl::{Current, Linking, Program};
use crate::ir::{Command, PARALLEL_COMPILE};
use crate::schedule::Schedule;
use crate::shader::Recipe;

impl Runtime {
    pub(super) fn program(&self, gl: &Current, recipe: &Recipe) -> Result<Rc<Program>> {
        self.programs.get_or_make(recipe, || {
            let started = self.compiling.borrow_mut().take_if(|it| it.0 == *recipe);
            let linking = started.map_or_else(|| start(gl, recipe), |it| Ok(it.1))?;
            gl.finish_program(linking, |log| recipe.assemble().explain(log))
        })
    }

    /// The first of a schedule's programs that would have to be compiled.
    pub(super) fn missing_program<'a>(&self, schedule: &'a Schedule) -> Option<&'a Recipe> {
        schedule.passes.iter().find_map(|pass| match &pass.command {
            Command::Dispatch(it, _) => Some(&it.recipe).filter(|it| !self.programs.holds(it)),
            _ => None,
        })
    }

    /// Brings `recipe` a step nearer to being compiled. It waits only on a driver that cannot
    /// compile in the background. One is compiled at a time, since abandoning one would wait too.
    pub(super) fn compile_soon(&self, gl: &Current, recipe: &Recipe) -> Result<()> {
        let in_progress = self.compiling.borrow().as_ref().map(|(recipe, linking)| {
            (!self.device.has(PARALLEL_COMPILE) || gl.has_linked(linking)).then(|| recipe.clone())
        });
        match in_progress {
            Some(Some(linked)) => drop(self.program(gl, &linked)?),
            Some(None) => {}
            None => {
                if self.device.has(PARALLEL_COMPILE) && !self.has_compiler_threads.replace(true) {
                    gl.allow_compiler_threads();
                }
                *self.compiling.borrow_mut() = Some((recipe.clone(), start(gl, recipe)?));
            }
        }
        Ok(())
    }
}

fn start(gl: &Current, recipe: &Recipe) -> Result<Linking> {
    let text = recipe.assemble().text;
    log::trace!("compiling\n{text}");
    gl.start_program(&text)
}
