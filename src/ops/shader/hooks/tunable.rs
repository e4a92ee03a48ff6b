//! `PARAM` blocks: the values that a user may tune.

use super::block::Block;
use crate::error::Result;
use crate::ir::{Code, Uniform};
use crate::ops::declare::{Field, Param, Step, Value};
use crate::ops::shader::uniforms::param_of_type;
use crate::shader::{is_identifier, ported_name};

/// mpv fills a parameter of this name with the frame's time.
const TIME: &str = "PTS";

/// How a pass gets the value.
#[derive(Clone, Copy)]
enum Form {
    Uniform(&'static str),
    Constant(&'static str),
    Macro,
}

pub(super) struct Tunable {
    pub param: Param,
    pub line: usize,
    form: Form,
    default: f64,
}

impl Tunable {
    pub fn parse(block: &Block) -> Result<Self> {
        block.allow("PARAM DESC TYPE MINIMUM MAXIMUM")?;
        let (name, place) = (block.first().name()?, &block.first().place);
        let written = block.required("TYPE")?;
        let has = |word| written.value.split_whitespace().any(|it| it == word);
        let (form, glsl_type) = match ["float", "int", "uint"].into_iter().find(|it| has(*it)) {
            Some(scalar) if has("CONSTANT") => (Form::Constant(scalar), scalar),
            Some(scalar) => (Form::Uniform(scalar), scalar),
            None if has("DEFINE") => (Form::Macro, "int"),
            None => return Err(written.needs("float, int, uint or DEFINE")),
        };

        let body = block.words();
        let param = if has("ENUM") {
            if let Some(word) = body.iter().find(|word| !is_identifier(word)) {
                return Err(place.mistake(format_args!("`{word}` cannot name a choice")));
            }
            let words = body.iter().map(|word| word.clone().into()).collect();
            Param { words, ..u32::param().within(0, body.len() as f64 - 1.0) }
        } else {
            let param = param_of_type(glsl_type).expect("it is a scalar type");
            let bound = |key| block.get(key).map(|it| it.numbers::<f64>(&[1], "a number"));
            let bound = |key| Ok(bound(key).transpose()?.map(|numbers| numbers[0]));
            let whole = param.range().unwrap_or(f32::MIN.into()..=f32::MAX.into());
            match (bound("MINIMUM")?, bound("MAXIMUM")?) {
                (None, None) => param,
                (least, most) => {
                    param.within(least.unwrap_or(*whole.start()), most.unwrap_or(*whole.end()))
                }
            }
        };
        let param = param.named(name, block.get("DESC").map_or("", |it| it.value).to_owned());
        let default = param.check(&body.first().map_or("0", String::as_str).into());
        let default = default.map_err(|mistake| place.mistake(mistake))?;
        let number = number_of(&param, &default).unwrap_or_default();
        let param = Param { default: Some(default), ..param };
        Ok(Self { param, line: place.line, form, default: number })
    }

    /// What `name` stands for in an expression, if it is this or one of its choices.
    pub fn value_of(&self, name: &str, step: &Step) -> Option<f64> {
        if name == self.param.name() { Some(self.value(step)) } else { choice(&self.param, name) }
    }

    fn value(&self, step: &Step) -> f64 {
        let given = step.value(self.param.name());
        given.and_then(|value| number_of(&self.param, value)).unwrap_or(self.default)
    }

    /// Adds its declaration to `header`, and its value to `code`.
    pub fn declare(&self, step: &Step, header: &mut String, code: Code) -> Code {
        for (number, word) in self.param.words().enumerate() {
            *header += &format!("#define {} {number}\n", ported_name(word));
        }
        let (name, value) = (ported_name(self.param.name()), self.value(step));
        *header += &match self.form {
            Form::Uniform(scalar) => format!("uniform {scalar} {name};\n"),
            Form::Constant(scalar) => format!("const {scalar} {name} = {scalar}({value:?});\n"),
            Form::Macro => format!("#define {name} {value}\n"),
        };
        match self.form {
            Form::Uniform(_) if name == TIME => code.clock(name, Uniform::Time),
            Form::Uniform(_) => code.uniform(name, value),
            _ => code,
        }
    }
}

fn number_of(param: &Param, value: &Value) -> Option<f64> {
    value.numbers().first().copied().or_else(|| choice(param, value.text()?))
}

fn choice(param: &Param, name: &str) -> Option<f64> {
    param.words().position(|word| word == name).map(|number| number as f64)
}
