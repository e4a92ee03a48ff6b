//! What a user's shader may not do, and the forms in which its text may come.

use texelflow::{Alpha, Error, ErrorKind, Size};

use crate::support::{Picture, filter, gpu};
use crate::user_shaders::step;

fn input() -> Picture {
    Picture::random(3, Size::new(7, 5), Alpha::Straight)
}

fn refusal(glsl: &str) -> Error {
    let (shader, _folder) = step(glsl);
    let (pipeline, pixels) = (format!("invert | {shader}").parse().unwrap(), input().to_pixels());
    let error = gpu().job(&pipeline).input("in", &pixels).run().expect_err(glsl);
    assert_eq!(error.kind(), ErrorKind::Shader, "{error}");
    error
}

#[test]
fn no_kind_of_shader_reaches_what_was_not_bound_for_it() {
    let resources = [
        ("layout(std430) buffer X { float x; };", "(x += 1.0)"),
        ("layout(std140, binding = 2) uniform X { float x; };", "x"),
        ("layout(r32f, binding = 2) uniform image2D X;", "imageLoad(X, ivec2(0)).x"),
        ("layout(binding = 0) uniform atomic_uint X;", "float(atomicCounterIncrement(X))"),
        ("#define HIDDEN uniform isampler3D X\nHIDDEN;", "texelFetch(X, ivec3(0), 0).x"),
    ];
    let kinds = [
        "vec4 color(vec4 c) { return c + VALUE; }",
        "vec4 pixel(ivec2 p) { return vec4(VALUE); }",
        "void main() { gl_FragColor = vec4(VALUE); }",
    ];
    let whole = "layout(local_size_x = 1) in; layout(rgba32f, binding = 1) uniform image2D result;
        void main() { imageStore(result, ivec2(0), vec4(VALUE)); }";
    let cases = kinds.into_iter().flat_map(|kind| resources.map(|it| (it, kind)));
    // A block in a whole shader's plain text is refused as it is read.
    let hidden = ("#define HIDDEN buffer X { float x; }\nHIDDEN;", "(x += 1.0)");
    let whole_cases = [hidden, resources[2], resources[3], resources[4]].map(|it| (it, whole));
    for ((declaration, value), kind) in cases.chain(whole_cases) {
        let glsl = format!("#version 430\n{declaration}\n{}", kind.replace("VALUE", value));
        let message = refusal(&glsl).to_string();
        assert!(message.ends_with("mine.glsl: nothing is bound to `X`"), "{glsl}: {message}");
    }
}

#[test]
fn a_kernel_cannot_hide_a_block_or_reach_past_the_first_of_an_array() {
    let gpu = gpu();
    let values = gpu.buffer::<u32>(4).unwrap();
    for (glsl, name) in [
        ("#define B buffer Other { uint o; }\nB; buffer A { uint a; }; #a = o", "`Other`"),
        ("buffer A { uint a; } both[2]; #both[0].a = both[1].a", "`A[1]`"),
    ] {
        let (declarations, statement) = glsl.rsplit_once('#').unwrap();
        let glsl = format!("{declarations} void each(uint i) {{ {statement}; }}");
        let kernel = gpu.kernel("mine", &glsl).unwrap();
        let error = kernel.call().buffer("A", &values).for_range(1).unwrap_err();
        assert!(error.to_string().contains(name), "{error}");
    }
}

#[test]
fn a_loop_too_long_to_unroll_is_refused_at_its_line() {
    let nested = "for (int i = 0; i < 2000; i++) { TF_UNROLL for (int j = 0; j < 2000; j++) {} }";
    for repeated in ["for (int i = 0; i < 2000000000; i++) { c += 1.0; }", nested] {
        let glsl = format!("vec4 color(vec4 c) {{\nTF_UNROLL {repeated}\nreturn c; }}");
        let message = refusal(&glsl).to_string();
        assert!(message.contains("mine.glsl:2: ") && message.contains("at most"), "{message}");
    }
}

#[test]
fn lines_may_end_in_a_carriage_return_alone() {
    let (gpu, expected) = (gpu(), input().map(|[r, g, b, a]| [b, g, r, a]));
    for text in [
        "#version 430\n// A comment\n#define SWAP \\\n c.bgra\nvec4 color(vec4 c) { return SWAP; }",
        "// A comment\n/*{\n\"INPUTS\": [{\"NAME\": \"inputImage\", \"TYPE\": \"image\"}]\n}*/
            // Another\nvoid main() { gl_FragColor = IMG_THIS_PIXEL(inputImage).bgra; }",
    ] {
        let (shader, _folder) = step(text.replace('\n', "\r"));
        filter(&gpu, &shader, &input()).assert_close(&expected, 1e-5, text);
    }
    let error = refusal("/*\r*/\rvec4 color(vec4 c) {\r return oops; }");
    assert!(error.to_string().contains("mine.glsl:4: "), "{error}");
}
