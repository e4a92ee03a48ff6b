//! Post-processing fragment shaders.

use super::{Folder, SAMPLED, drawn, noise};
use crate::support::Picture;

#[test]
fn an_old_shader_gets_its_input_its_coordinate_and_its_texel() {
    let text = "\u{feff}#version 110\r
        #ifdef GL_ES\r
        #extension GL_OES_standard_derivatives : require\r
        precision mediump float;\r
        #endif\r
        uniform sampler2D texture;\r
        uniform vec2 texel;\r
        uniform float smooth = 1.0;\r
        varying vec2 coord;\r
        void main() {\r
            vec4 sample = texture2D(texture, coord + texel * vec2(2.0, 1.0));\r
            vec4 pixel = texture2D(texture, gl_TexCoord[0].st);\r
            gl_FragColor = smooth * (sample - pixel);\r
        }";
    let input = noise();
    let expected = Picture::from_fn(input.size, input.alpha, |x, y| {
        let (above, here) = (input.at(x + 2, y - 1, "clamp"), input.at(x, y, "clamp"));
        std::array::from_fn(|channel| 0.5 * (above[channel] - here[channel]))
    });
    let result = Folder::with(&[("edge.frag", text)]).run("shader edge.frag smooth=0.5", &input);
    result.assert_close(&expected, SAMPLED, "edge.frag");
}

#[test]
fn a_newer_shader_has_in_and_out_further_samplers_and_the_time() {
    let text = "#version 330 core
        layout(location = 0) in vec2 uv;
        layout(location = 0) out vec4 result;
        uniform sampler2D first, second;
        uniform vec2 resolution;
        uniform float time;
        vec2 place = uv * resolution;
        void main() { result = vec4(place, texture(second, uv).r + texture(first, uv).r, time); }";
    let (folder, input) = (Folder::with(&[("new.frag", text)]), noise());
    let mut effect = folder.start("other = invert; shader new.frag second=other", &input).unwrap();
    let expected = drawn(&input, |x, y| [x + 0.5, y + 0.5, 1.0, 2.5]);
    effect.frame(2.5).assert_close(&expected, SAMPLED, "new.frag");
    assert!(effect.plan.is_animated());
}

#[test]
fn discard_leaves_transparent_black_and_ends_loops() {
    let text = "float until_discarded() { while (true) { if (gl_FragCoord.y < 9.0) discard; } return 0.0; }
        void main() {
            gl_FragColor = vec4(1.0);
            if (gl_FragCoord.x < 3.0) discard; else gl_FragColor.r = 0.5;
            if (gl_FragCoord.y < 2.0) gl_FragColor.g = until_discarded();
        }";
    let input = noise();
    let expected =
        drawn(&input, |x, y| if x < 3.0 || y < 2.0 { [0.0; 4] } else { [0.5, 1.0, 1.0, 1.0] });
    let result = Folder::with(&[("cut.frag", text)]).run("shader cut.frag", &input);
    result.assert_close(&expected, 0.0, "cut.frag");
}

#[test]
fn derivatives_are_differences_within_each_two_by_two_block() {
    let text = "float runs = 0.0;
        void main() {
            runs += 1.0;
            vec2 p = floor(gl_FragCoord.xy);
            gl_FragColor = vec4(dFdx(p.x * p.x), dFdy(p * p).y, fwidth(3.0 * p.x - 2.0 * p.y), runs);
        }";
    let input = noise();
    let step_of_square = |at: f64| 2.0 * (at - at % 2.0) + 1.0;
    let expected = drawn(&input, |x, y| [step_of_square(x), step_of_square(y), 5.0, 1.0]);
    let result = Folder::with(&[("slope.frag", text)]).run("shader slope.frag", &input);
    result.assert_close(&expected, 0.0, "slope.frag");
}

#[test]
fn a_function_may_overload_a_built_in() {
    let text = "float sign(vec2 a, vec2 b) { return sign(a.x - b.x); }
        void main() { gl_FragColor = vec4(sign(gl_FragCoord.xy, vec2(4.0, 0.0))); }";
    let input = noise();
    let expected = drawn(&input, |x, _| [(x - 3.5).signum(); 4]);
    let result = Folder::with(&[("side.frag", text)]).run("shader side.frag", &input);
    result.assert_close(&expected, 0.0, "side.frag");
}

#[test]
fn mistakes_name_the_file_and_the_line() {
    let folder = Folder::with(&[
        ("typo.frag", "/* two\nlines */ varying vec2 uv;\nvoid main() {\ngl_FragColor = oops;\n}"),
        (
            "two.frag",
            "varying vec2 uv;\nvarying vec2 left;\nvoid main() { gl_FragColor.xy = left; }",
        ),
        ("cube.frag", "uniform samplerCube sky;\nvoid main() { gl_FragColor = vec4(1.0); }"),
        ("idle.frag", "void main() {}"),
        ("open.frag", "varying vec2 uv;\nvoid main() { gl_FragColor = vec4(uv, (0.0"),
    ]);
    folder.assert_refused("shader typo.frag", &["typo.frag:4:", "oops"]);
    folder.assert_refused("shader two.frag", &["two.frag:2:", "`left` needs a vertex shader"]);
    folder.assert_refused("shader cube.frag", &["cube.frag:1:", "sampler2D"]);
    folder.assert_refused("shader idle.frag", &["idle.frag:", "gl_FragColor"]);
    folder.assert_refused("shader open.frag", &["open.frag:2:"]);
}
