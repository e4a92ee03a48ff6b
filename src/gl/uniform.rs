//! Plain uniforms: their types as the driver reports them, and setting them.

use std::cell::RefCell;

use bytemuck::{cast_slice, cast_slice_mut};
use glow::HasContext;

use super::{Current, Program};
use crate::ir::Uniform;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Element {
    Float,
    /// Booleans too.
    Int,
    Uint,
    Matrix,
}

pub(super) struct ActiveUniform {
    name: String,
    location: glow::UniformLocation,
    element: Element,
    components: usize,
    /// What the shader's initialiser gave it, or all the elements of an array.
    initial: Vec<u32>,
    /// What it holds now, which saves setting it again.
    current: RefCell<Vec<u32>>,
}

/// What one pass sets one uniform to.
pub(crate) enum UniformValue {
    Words(Vec<u32>),
    Clock(fn(Clock) -> f64),
}

/// What changes from run to run.
#[derive(Clone, Copy, Default)]
pub(crate) struct Clock {
    time: f32,
    delta: f32,
    frame: u32,
}

impl Clock {
    /// The clock of a run at `time`, after the run that had `last`.
    pub fn after(last: Option<Self>, time: f32) -> Self {
        last.map_or(Self { time, ..Self::default() }, |last| Self {
            time,
            delta: time - last.time,
            frame: last.frame.wrapping_add(1),
        })
    }
}

impl Program {
    /// A value for each uniform. Passes share programs, so those not given are set back to
    /// their initialisers.
    pub fn uniform_values<'a>(
        &self,
        given: impl Fn(&str) -> Option<&'a Uniform>,
    ) -> Vec<UniformValue> {
        let value = |uniform: &ActiveUniform| match given(&uniform.name) {
            None => UniformValue::Words(uniform.initial.clone()),
            Some(Uniform::Time) => UniformValue::Clock(|clock| clock.time.into()),
            Some(Uniform::TimeDelta) => UniformValue::Clock(|clock| clock.delta.into()),
            Some(Uniform::FrameIndex) => UniformValue::Clock(|clock| clock.frame.into()),
            Some(Uniform::Numbers(numbers)) => {
                let given = numbers.iter().map(|&it| uniform.element.word(it));
                let rest = uniform.initial.iter().skip(numbers.len()).copied();
                UniformValue::Words(given.chain(rest).collect())
            }
        };
        self.uniforms.iter().map(value).collect()
    }
}

impl Element {
    fn word(self, number: f64) -> u32 {
        match self {
            Self::Float | Self::Matrix => (number as f32).to_bits(),
            Self::Int => (number as i32).cast_unsigned(),
            Self::Uint => number as u32,
        }
    }
}

impl Current<'_> {
    pub(super) fn active_uniforms(&self, program: glow::Program) -> Vec<ActiveUniform> {
        let api = self.api();
        // SAFETY: the context is current, and `words` has room for one value of the type.
        let describe = |index| unsafe {
            let found = api.get_active_uniform(program, index)?;
            let (element, components) = shape_of(found.utype)?;
            let location = api.get_uniform_location(program, &found.name)?;
            let array_name = found.name.strip_suffix("[0]");
            let name = array_name.unwrap_or(&found.name).to_owned();
            let mut initial = vec![0; components * found.size as usize];
            for (index, words) in initial.chunks_mut(components).enumerate() {
                let at = match index {
                    0 => Some(location),
                    _ => api.get_uniform_location(program, &format!("{name}[{index}]")),
                };
                let Some(at) = &at else { continue };
                match element {
                    Element::Int => api.get_uniform_i32(program, at, cast_slice_mut(words)),
                    Element::Uint => api.get_uniform_u32(program, at, words),
                    _ => api.get_uniform_f32(program, at, cast_slice_mut(words)),
                }
            }
            let current = RefCell::new(initial.clone());
            Some(ActiveUniform { name, location, element, components, initial, current })
        };
        // SAFETY: the context is current.
        (0..unsafe { api.get_active_uniforms(program) }).filter_map(describe).collect()
    }

    /// `program` must be in use, and `values` must come from its [`Program::uniform_values`].
    pub fn set_uniforms(&self, program: &Program, values: &[UniformValue], clock: Clock) {
        for (uniform, value) in program.uniforms.iter().zip(values) {
            let words = match value {
                UniformValue::Words(words) => words,
                UniformValue::Clock(read) => &[uniform.element.word(read(clock))][..],
            };
            self.update_uniform(uniform, words);
        }
    }

    /// Says where the next dispatch of `program`, which must be in use, lies in a larger one.
    pub fn set_band(&self, program: &Program, first_group: [u32; 3]) {
        if let Some(uniform) = program.uniforms.iter().find(|it| it.name == "tf_band") {
            self.update_uniform(uniform, &first_group);
        }
    }

    fn update_uniform(&self, uniform: &ActiveUniform, words: &[u32]) {
        let mut current = uniform.current.borrow_mut();
        if *current != words {
            words.clone_into(&mut current);
            self.set_uniform(uniform, words);
        }
    }

    fn set_uniform(&self, uniform: &ActiveUniform, words: &[u32]) {
        let (api, at) = (self.api(), Some(&uniform.location));
        let (floats, ints) = (cast_slice(words), cast_slice(words));
        // SAFETY: the context is current, and `glow` takes each count from its slice.
        unsafe {
            match (uniform.element, uniform.components) {
                (Element::Float, 1) => api.uniform_1_f32_slice(at, floats),
                (Element::Float, 2) => api.uniform_2_f32_slice(at, floats),
                (Element::Float, 3) => api.uniform_3_f32_slice(at, floats),
                (Element::Float, _) => api.uniform_4_f32_slice(at, floats),
                (Element::Int, 1) => api.uniform_1_i32_slice(at, ints),
                (Element::Int, 2) => api.uniform_2_i32_slice(at, ints),
                (Element::Int, 3) => api.uniform_3_i32_slice(at, ints),
                (Element::Int, _) => api.uniform_4_i32_slice(at, ints),
                (Element::Uint, 1) => api.uniform_1_u32_slice(at, words),
                (Element::Uint, 2) => api.uniform_2_u32_slice(at, words),
                (Element::Uint, 3) => api.uniform_3_u32_slice(at, words),
                (Element::Uint, _) => api.uniform_4_u32_slice(at, words),
                (Element::Matrix, 4) => api.uniform_matrix_2_f32_slice(at, false, floats),
                (Element::Matrix, 9) => api.uniform_matrix_3_f32_slice(at, false, floats),
                (Element::Matrix, _) => api.uniform_matrix_4_f32_slice(at, false, floats),
            }
        }
    }
}

/// `None` for samplers, images and the types that no parameter has.
fn shape_of(gl_type: u32) -> Option<(Element, usize)> {
    use glow::*;
    let vectors = [
        (Element::Float, [FLOAT, FLOAT_VEC2, FLOAT_VEC3, FLOAT_VEC4]),
        (Element::Int, [INT, INT_VEC2, INT_VEC3, INT_VEC4]),
        (Element::Int, [BOOL, BOOL_VEC2, BOOL_VEC3, BOOL_VEC4]),
        (Element::Uint, [UNSIGNED_INT, UNSIGNED_INT_VEC2, UNSIGNED_INT_VEC3, UNSIGNED_INT_VEC4]),
    ];
    match gl_type {
        FLOAT_MAT2 => Some((Element::Matrix, 4)),
        FLOAT_MAT3 => Some((Element::Matrix, 9)),
        FLOAT_MAT4 => Some((Element::Matrix, 16)),
        _ => vectors.iter().find_map(|(element, types)| {
            Some((*element, types.iter().position(|&it| it == gl_type)? + 1))
        }),
    }
}
