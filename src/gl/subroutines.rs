//! A host's choice of subroutines, which OpenGL forgets whenever a program is put to use.

use std::cell::RefCell;

use super::Current;

const STAGES: [u32; 6] = [
    glow::VERTEX_SHADER,
    glow::TESS_CONTROL_SHADER,
    glow::TESS_EVALUATION_SHADER,
    glow::GEOMETRY_SHADER,
    glow::FRAGMENT_SHADER,
    glow::COMPUTE_SHADER,
];

/// Each stage that has subroutine uniforms, with the choice at each of its locations.
#[derive(Default)]
pub(super) struct Subroutines(RefCell<Vec<(u32, Vec<u32>)>>);

impl Subroutines {
    /// `program` must be in use.
    pub fn save(&self, gl: &Current, program: glow::Program) {
        let raw = &gl.gl.raw;
        for stage in STAGES {
            let count = |parameter| {
                let mut count = 0;
                // SAFETY: the context is current, and a stage's parameters are one number each.
                unsafe {
                    (raw.get_program_stage)(program.0.get(), stage, parameter, &raw mut count)
                };
                count
            };
            let choice = |location| {
                let mut index = 0;
                // SAFETY: the context is current, and a location holds one number.
                unsafe { (raw.get_uniform_subroutine)(stage, location, &raw mut index) };
                index
            };
            // To Mesa it is an error to ask for the locations of a stage that the program lacks.
            if count(glow::ACTIVE_SUBROUTINE_UNIFORMS) > 0 {
                let locations = 0..count(glow::ACTIVE_SUBROUTINE_UNIFORM_LOCATIONS);
                self.0.borrow_mut().push((stage, locations.map(choice).collect()));
            }
        }
    }

    /// The program must be in use again.
    pub fn put_back(&self, gl: &Current) {
        for (stage, choices) in self.0.take() {
            // SAFETY: the context is current, and the driver reads as many choices as there are.
            unsafe {
                (gl.gl.raw.uniform_subroutines)(stage, choices.len() as i32, choices.as_ptr())
            }
        }
    }
}
