//! One GLSL expression for each pixel.

use super::declare::{Emit, Emitter, Field, FileText, OnData, Param, Step, TextFile, Value, op};
use crate::error::{Result, ensure, error};
use crate::ir::{Code, ImageId, ImageUse, Source};
use crate::pixels::{Alpha, Depth, ImageDesc, Layout};
use crate::shader::{Expression, Shape};

op! {
    /// One GLSL expression for each pixel. It fuses with the ops around it.
    ///
    /// `c` is the pixel as a `vec4` of straight colour or of bands, and the `vec2 p` is its place.
    /// The name of an input or a result is its pixel there. Any further `name=numbers` is a
    /// uniform: a `float`, a vector, or a `mat3` or `mat4` by columns. `tf_time` is the time in
    /// seconds, and `tf_luma(c.rgb)` is the grey of a colour.
    ///
    /// A `float` or a `bool` gives grey and a `vec3` colour, both with the input's alpha. A `vec4`
    /// sets alpha too, where there is some. A `vec2` gives two bands of floats, as `remap` takes.
    /// Data gives data with a band for each number, and a `bool` makes a grey mask of it.
    Expr("expr", keeps_size) {
        /// The expression, in quotes.
        glsl: FileText = FileText::from("c");
    }
}

impl Expr {
    /// Gives a value to a name in the expression.
    pub fn set(self, uniform: &str, value: impl Into<Value>) -> Step {
        Step::from(self).set(uniform, value)
    }
}

impl Emit for Expr {
    const DATA: OnData = OnData::UpToFour;

    fn file_params(file: &TextFile) -> Result<Vec<Param>> {
        let params = file.parsed(|source| {
            let expression = Expression::new(&source.text).map_err(|it| it.within("expr"))?;
            let names = expression.variables().into_iter().filter(|name| !is_given(name));
            let param =
                |name: &str| f64::param().counting(1..=16).named(name.to_owned(), "A uniform.");
            Ok(names.map(param).collect::<Vec<_>>())
        });
        params.cloned()
    }

    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let (expression, desc) = (Expression::new(&self.glsl.0)?, graph.desc(input));
        let image = pixels(graph, input, desc, "the input")?;
        let (mut code, mut head) = (Code::default(), String::new());
        let mut shapes = vec![("c", Shape::Pixel), ("p", Shape::Numbers(2))];
        for name in expression.variables().into_iter().filter(|name| !is_given(name)) {
            let numbers = graph.step.value(name).map_or(&[][..], Value::numbers);
            if numbers.is_empty() {
                let other = graph.named(name).map_err(|cause| {
                    error!(Pipeline, "`{name}` has no value, and {cause}")
                        .within(graph.step.place())
                })?;
                let other = if other == input { image } else { pixels(graph, other, desc, name)? };
                code = code.image(glsl_name(name), other, ImageUse::SamePixel);
                shapes.push((name, Shape::Pixel));
            } else {
                let (type_name, width) = uniform_type(name, numbers.len())?;
                head += &format!("uniform {type_name} {};\n", glsl_name(name));
                code = code.vector(glsl_name(name), numbers.to_vec());
                shapes.push((name, Shape::Numbers(width)));
            }
        }
        let shape = expression.shape(&|name| {
            shapes.iter().find(|it| it.0 == name).map_or(Shape::Numbers(1), |it| it.1)
        });
        let (result, open, close) = result_of(shape, graph.desc(image));
        code.traits.is_positioned = expression.variables().contains(&"p");
        let place = if code.traits.is_positioned { "vec2 p = vec2(tf_position);" } else { "" };
        let text =
            expression.renamed(|name| if is_given(name) { name.into() } else { glsl_name(name) });
        let name = format!("{}: expr", graph.step.place()).into();
        // The expression starts in the first line, so that errors count its own lines.
        let text = format!("vec4 color(vec4 c) {{ {place} return {open}({text}){close}; }}").into();
        let code = code.then(Source::generated(head)).then(Source { name, text });
        let result = graph.point_as(image, result, code);
        Ok(if desc.has_coverage() { graph.with_alpha(result, desc.alpha()) } else { result })
    }
}

/// Whether a variable means something without a value from the user.
fn is_given(name: &str) -> bool {
    ["c", "p", "true", "false", "tf_time"].contains(&name)
}

/// A user's name may be a word of GLSL, as `in` is.
fn glsl_name(name: &str) -> String {
    format!("the_{name}")
}

/// `image` as the expression is to see it, if it can stand beside the input.
fn pixels(graph: &mut Emitter, image: ImageId, input: ImageDesc, name: &str) -> Result<ImageId> {
    let (desc, size) = (graph.desc(image), input.size());
    ensure!(desc.size() == size, Pipeline, "the input is {size}, but `{name}` is {}", desc.size());
    Ok(graph.with_alpha(image, Alpha::Straight))
}

/// The GLSL type for so many numbers, and the length of its columns.
fn uniform_type(name: &str, count: usize) -> Result<(String, usize)> {
    match count {
        1 => Ok(("float".into(), 1)),
        2..=4 => Ok((format!("vec{count}"), count)),
        9 | 16 => Ok((format!("mat{}", count.isqrt()), count.isqrt())),
        _ => Err(error!(Pipeline, "`{name}` takes 1 to 4, 9 or 16 numbers, not {count}")),
    }
}

/// The image that a value of `shape` makes, and the GLSL before and after it to make a `vec4`.
fn result_of(shape: Shape, input: ImageDesc) -> (ImageDesc, &'static str, &'static str) {
    let made = |layout, depth| ImageDesc::new(input.size(), layout, depth);
    let desc = match (shape, input.is_data()) {
        (Shape::Truth, true) => made(Layout::Grey, Depth::U8),
        (Shape::Numbers(2), _) => made(Layout::Bands(2), Depth::F32),
        (Shape::Numbers(count), true) => input.with_layout(Layout::Bands(count.clamp(1, 4) as u16)),
        (Shape::Pixel, true) => input,
        (_, false) => input.with_grey(shape <= Shape::Numbers(1)),
    };
    match shape {
        Shape::Truth | Shape::Numbers(1) => (desc, "vec4(vec3(float(", ")), c.a)"),
        Shape::Numbers(2) => (desc, "vec4(vec2(", "), 0.0, 1.0)"),
        Shape::Numbers(3) => (desc, "vec4(vec3(", "), c.a)"),
        _ => (desc, "vec4(", ")"),
    }
}
