//! The user's own `color` functions, `pixel` functions and whole compute shaders.

use std::fs;

use tempfile::TempDir;
use texelflow::ops::Shader;
use texelflow::{Alpha, Bindings, Depth, ErrorKind, Layout, Output, Pipeline, Pixels, Size};

use crate::support::{Picture, every_path, filter, gpu, tuned};

/// The text of a step that runs `glsl`, and the folder that must outlive it.
pub fn step(glsl: impl AsRef<[u8]>) -> (String, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.glsl");
    fs::write(&path, glsl).unwrap();
    (format!("shader '{}'", path.display()), folder)
}

fn input() -> Picture {
    Picture::random(9, Size::new(31, 47), Alpha::Straight)
}

#[test]
fn a_color_function_fuses_twice_with_values_of_its_own() {
    // Its names are those of swizzles, fields, our templates and the common parameters.
    let (shader, _folder) = step(
        "#version 330 core
        #define SCALED(v) \\
            ((v) * r)
        layout(location = 0) uniform float r = sqrt(4.0);
        uniform vec3 region = vec3(0.5);
        uniform bool halo;
        struct Pair { float r; float size; };
        float size(Pair pair) { return pair.r + pair.size; }
        vec4 color(vec4 c) { return vec4(SCALED(c.rgb) + region + size(Pair(halo ? 1.0 : 0.0, 0.0)), c.a); }",
    );
    let text = format!("{shader} r=3 region=0,0.25,1 halo=true | {shader}");
    let expected = input().map(|[r, g, b, a]| [6.0 * r + 2.5, 6.0 * g + 3.0, 6.0 * b + 4.5, a]);
    let gpu = gpu();
    filter(&gpu, &text, &input()).assert_close(&expected, 1e-5, "twice");
    let report = gpu.explain(
        &text.parse().unwrap(),
        &[("in", input().to_pixels().desc())],
        Output::default(),
    );
    assert_eq!(report.unwrap().dispatches(), 1);

    // The program is shared, so a value that one run set must not stay for the next.
    filter(&gpu, &format!("{shader} r=7"), &input());
    let by_default = input().map(|[r, g, b, a]| [2.0 * r + 0.5, 2.0 * g + 0.5, 2.0 * b + 0.5, a]);
    filter(&gpu, &shader, &input()).assert_close(&by_default, 1e-5, "by default");
}

#[test]
fn a_pixel_function_reads_through_the_border() {
    let (shader, _folder) = step("vec4 pixel(ivec2 p) { return tf_load(p * 2 - tf_size()); }");
    let gpu = gpu();
    for border in ["clamp", "mirror", "wrap", "zero"] {
        let input = input();
        let expected = Picture::from_fn(input.size, input.alpha, |x, y| {
            input.at(2 * x - 31, 2 * y - 47, border)
        });
        filter(&gpu, &format!("{shader} border={border}"), &input)
            .assert_close(&expected, 0.0, border);
    }
}

#[test]
fn five_bilinear_samples_are_the_laplacian() {
    for gpu in every_path() {
        let by_samples = filter(&gpu, "shader examples/shaders/laplacian.glsl", &input());
        by_samples.assert_close(&filter(&gpu, "laplacian", &input()), 1e-3, "five samples");
    }
}

#[test]
fn a_pixel_function_reads_further_inputs_by_name() {
    let (shader, _folder) = step(
        "uniform sampler2D mask, other;
        vec4 pixel(ivec2 p) { return vec4(tf_load(p).r, tf_load(mask, p).g, texelFetch(other, p, 0).b, 1.0); }",
    );
    let pipeline =
        Pipeline::parse(&format!("dark = invert; {shader} other=dark"), &["mask"]).unwrap();
    let main = Pixels::from_samples(&[10_u8, 20, 30], Size::new(1, 1), Layout::Rgb).unwrap();
    let mask = Pixels::from_samples(&[77_u8], Size::new(1, 1), Layout::Grey).unwrap();
    let gpu = gpu();
    let job = gpu.job(&pipeline).input("in", &main);
    assert!(job.run().unwrap_err().to_string().contains("named `mask`"));
    assert_eq!(job.input("mask", &mask).run().unwrap().bytes(), [10, 77, 225]);
}

#[test]
fn time_and_the_previous_frame_advance_with_each_run() {
    let (shader, _folder) = step(
        "uniform float gain = 1.0, tf_time;
        vec4 pixel(ivec2 p) { return tf_previous(p) + gain * tf_time; }",
    );
    let gpu = gpu();
    let output = Output::default().size(Size::new(3, 2)).depth(Depth::F32).layout(Layout::Rgb);
    let mut plan =
        gpu.plan(&format!("{shader} | brightness 1").parse().unwrap(), &[], output).unwrap();
    let image = gpu.image(plan.output()).unwrap();
    for (time, gain, expected) in [(1.0, 1.0, 2.0), (2.0, 1.0, 4.0), (4.0, 10.0, 44.0)] {
        plan.set("shader.gain", gain).unwrap();
        plan.run(&Bindings::to(&image).time(time)).unwrap();
        assert_eq!(image.download().unwrap().to_samples::<f32>().unwrap(), [expected; 18]);
    }
}

#[test]
fn a_whole_compute_shader_runs_unchanged() {
    for local_size in
        ["local_size_x = 1, local_size_y = 1", "local_size_x = SIDE, local_size_y = 7"]
    {
        let (shader, _folder) = step(format!(
            "#version 430
            #define SIDE 24
            layout({local_size}) in;
            layout(rgba32f, binding = 0) uniform image2D source;
            layout(rgba32f, binding = 1) uniform image2D target;
            layout(rgba32f, binding = 2) uniform image2D unused;
            layout(location = 5) uniform float gain = 2.0;
            void main() {{
                ivec2 p = ivec2(gl_GlobalInvocationID.xy);
                imageStore(target, p, imageLoad(source, p) * vec4(gain, gain, gain, 1.0));
            }}"
        ));
        let expected = input().map(|[r, g, b, a]| [6.0 - 6.0 * r, 6.0 - 6.0 * g, 6.0 - 6.0 * b, a]);
        let text = format!("invert | {shader} gain=3 | {shader}");
        filter(&gpu(), &text, &input()).assert_close(&expected, 1e-5, local_size);
    }
}

#[test]
fn a_whole_shader_leaves_zeros_where_it_does_not_write() {
    let (shader, _folder) = step(
        "#version 430
        layout(local_size_x = 8, local_size_y = 8) in;
        layout(rgba32f, binding = 1) uniform image2D target;
        void main() { imageStore(target, ivec2(gl_GlobalInvocationID.xy) + ivec2(1, 0), vec4(1)); }",
    );
    let gpu = gpu();
    // This leaves the picture in the pool's textures.
    filter(&gpu, "blur 1 border=wrap | blur 1 border=wrap", &input());
    let expected = Picture::from_fn(input().size, Alpha::Straight, |x, _| [x.min(1) as f64; 4]);
    filter(&gpu, &shader, &input()).assert_close(&expected, 0.0, "all but the first column");
}

#[test]
fn a_whole_shader_that_cannot_work_with_our_bindings_is_refused() {
    for (declarations, cause) in [
        ("layout(rgba32f) uniform image2D a, b;", "`binding = 1`"),
        ("layout(rgba32f, binding = 1) readonly uniform image2D a;", "`binding = 1`"),
        ("layout(rgba8, binding = 1) uniform image2D a;", "mine.glsl:2: the format of `a`"),
        ("buffer Counts { uint n; };", "no buffer to bind to `Counts`"),
    ] {
        let (shader, _folder) =
            step(format!("layout(local_size_x = 1) in;\n{declarations} void main() {{}}"));
        let error = shader.parse::<Pipeline>().unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn global_variables_start_afresh_for_each_pixel() {
    let (shader, _folder) = step("float calls = 0.0; vec4 color(vec4 c) { return vec4(++calls); }");
    let ones = input().map(|_| [1.0; 4]);
    filter(&gpu(), &format!("{shader} | convolve 1"), &input())
        .assert_close(&ones, 0.0, "one call");
}

#[test]
fn long_loops_run_to_their_end_in_a_chain() {
    let (shader, _folder) = step(
        "uniform int turns = 40000;
        vec4 color(vec4 c) { for (int i = 0; i < turns; i++) c.r += 1.0; return c; }",
    );
    let black = Picture::from_fn(Size::new(2, 2), Alpha::Ignored, |_, _| [0.0; 4]);
    assert_eq!(filter(&gpu(), &format!("{shader} | {shader}"), &black).pixels[0][0], 80_000.0);
}

#[test]
fn feedback_is_not_tiled() {
    let (shader, _folder) = step("vec4 pixel(ivec2 p) { return tf_previous(p) + 0.25; }");
    let (gpu, pixels) = (gpu(), input().to_pixels());
    let pipeline = format!("{shader} | resize scale=3").parse().unwrap();
    let error = gpu.job(&pipeline).input("in", &pixels).tile(64).run().unwrap_err();
    assert!(error.to_string().starts_with("shader cannot be tiled"), "{error}");
}

#[test]
fn a_compile_error_names_the_users_file_and_line() {
    let gpu = gpu();
    for (glsl, line) in [
        ("/* two\r\nlines */\r\nvec4 color(vec4 c) {\r\n\r\n  return c * missing;\r\n}", 5),
        ("uniform float a;\nvec4 pixel(ivec2 p) {\n  return missing(p);\n}", 3),
        (
            "#version 430\nlayout(binding = 1) writeonly uniform image2D a;\nlayout(local_size_x = 1) in;\nvoid main() { missing = 1; }",
            4,
        ),
    ] {
        let (shader, _folder) = step(glsl);
        let pipeline = format!("blur 1 | {shader} | invert").parse().unwrap();
        let error = gpu.plan(&pipeline, &[], Output::default().size(Size::new(4, 4))).unwrap_err();
        let message = error.to_string();
        assert_eq!(error.kind(), ErrorKind::Shader);
        assert!(
            message.contains(&format!("mine.glsl:{line}: ")) && message.contains("missing"),
            "{message}"
        );
        assert!(!message.contains('\n') && !message.contains("tf_"), "{message}");
    }
}

#[test]
fn a_shader_may_be_saved_as_editors_save_it() {
    let text = "\u{feff}// été\r\nvec4 color(vec4 c) {\r\n\treturn c.bgra;\r\n} // end";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = b"// \xe9t\xe9\nvec4 color(vec4 c) { return c.bgra; }";
    let gpu = gpu();
    for saved in [text.as_bytes(), &utf16, latin1] {
        let (shader, _folder) = step(saved);
        filter(&gpu, &shader, &input()).assert_close(
            &input().map(|[r, g, b, a]| [b, g, r, a]),
            0.0,
            "as saved",
        );
    }
}

#[test]
fn a_file_that_is_no_shader_says_what_one_is() {
    let (shader, _folder) = step("float helper() { return 1.0; }");
    assert!(shader.parse::<Pipeline>().unwrap_err().to_string().contains("`vec4 color(vec4 c)`"));
    assert_eq!("shader nowhere.glsl".parse::<Pipeline>().unwrap_err().kind(), ErrorKind::File);
}

#[test]
fn a_shader_from_a_string_prints_as_text_that_parses_back() {
    let glsl = "\u{feff}// \"a\" | it's; b = 1,\r\n#define SWAP bgra\nuniform float gain = 1.0;
        vec4 color(vec4 c) { return gain * c.SWAP; }";
    let mut pipeline = Pipeline::new().then(Shader::from_glsl(glsl).set("gain", 2.0));
    let text = pipeline.to_string();
    assert_eq!(text.parse::<Pipeline>().unwrap(), pipeline);
    assert!(pipeline.files().is_empty());
    let expected = input().map(|[r, g, b, a]| [b, g, r, a].map(|it| 2.0 * it));
    filter(&gpu(), &text, &input()).assert_close(&expected, 0.0, "from a string");

    pipeline.set("shader.glsl", glsl.replace("c.SWAP", "missing")).unwrap();
    let error = gpu().plan(&pipeline, &[], Output::default().size(Size::new(1, 1))).unwrap_err();
    assert!(error.to_string().contains("<glsl>:4: "), "{error}");
}

#[test]
fn a_file_and_a_string_exclude_each_other_unless_glsl_is_a_uniform() {
    let (shader, _folder) = step("vec4 color(vec4 c) { return c; }");
    let error = format!("{shader} glsl=x").parse::<Pipeline>().unwrap_err();
    assert!(error.to_string().contains("`path` or `glsl`, not both"), "{error}");

    let glsl = "uniform float glsl = 3.0; vec4 color(vec4 c) { return vec4(glsl); }";
    let (shader, _folder) = step(glsl);
    assert_eq!(filter(&gpu(), &format!("{shader} glsl=2"), &input()).pixels[0][0], 2.0);
    assert_eq!(filter(&gpu(), &format!("shader glsl='{glsl}'"), &input()).pixels[0][0], 3.0);
}

#[test]
fn a_stencil_fuses_with_built_in_ops_and_tiles() {
    let input = Picture::random(3, Size::new(83, 61), Alpha::Straight);
    // The kernel takes the pixel to the right.
    let text = "convolve 0,0,1 width=3 | shader examples/shaders/range.glsl halo=1 gain=2 \
        border=mirror | invert";
    let shifted = Picture::from_fn(input.size, input.alpha, |x, y| {
        let [r, g, b, _] = input.at(x + 1, y, "clamp");
        [r, g, b, input.at(x, y, "clamp")[3]]
    });
    let expected = Picture::from_fn(input.size, input.alpha, |x, y| {
        let disk = [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)]
            .map(|(dx, dy)| shifted.at(x + dx, y + dy, "mirror"));
        let extreme = |at: usize, pick: fn(f64, f64) -> f64| {
            disk.iter().map(|pixel| pixel[at]).reduce(pick).unwrap()
        };
        let [r, g, b] =
            [0, 1, 2].map(|at| 1.0 - 2.0 * (extreme(at, f64::max) - extreme(at, f64::min)));
        [r, g, b, disk[0][3]]
    });
    let (pipeline, pixels): (Pipeline, _) = (text.parse().unwrap(), input.to_pixels());
    // In software it fuses with `invert`, but not with the other stencil.
    for (class, dispatches) in [("hardware", 1), ("software", 2)] {
        let gpu = tuned(&format!(r#"{{"class": "{class}"}}"#));
        let report = gpu.explain(&pipeline, &[("in", pixels.desc())], Output::default());
        assert_eq!(report.unwrap().dispatches(), dispatches);
        filter(&gpu, text, &input).assert_close(&expected, 1e-5, "fused");
        let tiled = gpu.job(&pipeline).input("in", &pixels).tile(27).run().unwrap();
        Picture::from_pixels(&tiled).assert_close(&expected, 1e-5, "tiled");
    }
}

#[test]
fn a_stencil_sees_its_whole_window_up_to_the_largest_radius() {
    let step = "shader glsl='struct State { vec3 sum; }; State begin() { return State(vec3(0)); }
        void add(inout State s, vec4 c, int dx, int dy) { s.sum += vec3(c.r, dx > 0, dy == tf_halo); }
        vec4 end(State s) { return vec4(s.sum, 1); }'";
    let (gpu, white) = (gpu(), Pixels::from_samples(&[1_f32], Size::new(1, 1), Layout::Grey));
    let white = white.unwrap();
    let run = |halo: &str| {
        let pipeline = format!("{step} {halo}").parse().unwrap();
        gpu.job(&pipeline).input("in", &white).run().map(|it| it.to_samples::<f32>().unwrap())
    };
    assert_eq!(run("halo=0").unwrap(), [1.0, 0.0, 1.0]);
    assert_eq!(run("halo=31").unwrap(), [63.0 * 63.0, 63.0 * 31.0, 63.0]);
    assert!(run("").unwrap_err().to_string().contains("needs `halo`"));
    assert!(run("halo=32").unwrap_err().to_string().contains("at most 31"));
}
