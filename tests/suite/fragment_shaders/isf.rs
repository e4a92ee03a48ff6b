//! ISF files of one pass.

use texelflow::io::{self, WriteOptions};
use texelflow::{Alpha, Layout, ParamKind, Pixels, Size};

use super::{Folder, SAMPLED, drawn, noise};
use crate::support::Picture;

const TYPED: &str = r#"/*{ "INPUTS": [
    { "NAME": "gain", "TYPE": "float", "DEFAULT": 2, "MIN": 0, "MAX": 4, "LABEL": "How much" },
    { "NAME": "middle", "TYPE": "float", "MIN": 1, "MAX": 5 },
    { "NAME": "on", "TYPE": "bool", "DEFAULT": 1 },
    { "NAME": "reset", "TYPE": "event" },
    { "NAME": "mode", "TYPE": "long", "VALUES": [3, 7], "LABELS": ["Few", "Very many"], "DEFAULT": 7 },
    { "NAME": "centre", "TYPE": "point2D", "DEFAULT": [10, 20] },
    { "NAME": "filter", "TYPE": "color", "DEFAULT": [0.25, 0, 0, 1] }
] }*/
void main() {
    gl_FragColor = vec4(gain * middle, float(on) + 2.0 * float(reset), mode, centre.y + filter.r);
}"#;

#[test]
fn typed_inputs_have_their_defaults_and_take_values() {
    let input = noise();
    let mut effect = Folder::with(&[("typed.fs", TYPED)]).start("shader typed.fs", &input).unwrap();
    effect.frame(0.0).assert_close(&input.map(|_| [6.0, 1.0, 7.0, 20.25]), 0.0, "defaults");
    assert!(!effect.plan.is_animated());

    let values = "gain=4 on=false reset=true mode=Few centre=1,2 filter=0.5,0,0,0";
    for (name, value) in values.split(' ').filter_map(|pair| pair.split_once('=')) {
        effect.plan.set(&format!("shader.{name}"), value).unwrap();
    }
    effect.frame(0.0).assert_close(&input.map(|_| [12.0, 2.0, 3.0, 2.5]), 0.0, values);
    effect.plan.set("shader.mode", 7).unwrap();
    assert_eq!(effect.frame(0.0).pixels[0][2], 7.0);
}

#[test]
fn inputs_are_parameters_with_ranges() {
    let folder = Folder::with(&[("typed.fs", TYPED)]);
    let pipeline = folder.pipeline("shader typed.fs").unwrap();
    let params = pipeline.steps().next().unwrap().params().unwrap();
    let (gain, mode) = (&params[1], &params[5]);
    assert_eq!((gain.name(), gain.doc(), gain.range()), ("gain", "How much", Some(0.0..=4.0)));
    assert_eq!((mode.kind(), mode.default()), (ParamKind::Integer, Some(&"Very many".into())));
    folder.assert_refused("shader typed.fs gain=5", &["from 0 to 4"]);
    folder.assert_refused("shader typed.fs mode=5", &["one of 3,7"]);
    folder.assert_refused("shader typed.fs gian=1", &["did you mean `gain`"]);
}

#[test]
fn every_way_to_read_counts_from_the_bottom_left() {
    let text = r#"/*{ "INPUTS": [{ "NAME": "inputImage", "TYPE": "image" }] }*/
        void main() {
            vec2 up = vec2(0.0, 1.0);
            gl_FragColor = vec4(
                IMG_THIS_PIXEL(inputImage).r + IMG_THIS_NORM_PIXEL(inputImage).g,
                IMG_PIXEL(inputImage, gl_FragCoord.xy + up).g,
                IMG_NORM_PIXEL(inputImage, isf_FragNormCoord - up / IMG_SIZE(inputImage)).b,
                vv_FragNormCoord.y * RENDERSIZE.y + _inputImage_imgRect.z);
        }"#;
    let input = noise();
    let expected = Picture::from_fn(input.size, input.alpha, |x, y| {
        let at = |down: i64| input.at(x, y + down, "clamp");
        [at(0)[0] + at(0)[1], at(-1)[1], at(1)[2], 5.5 - y as f64 + 18.0]
    });
    let result = Folder::with(&[("read.fs", text)]).run("shader read.fs", &input);
    result.assert_close(&expected, SAMPLED, "read.fs");
}

#[test]
fn further_images_come_by_name_and_absent_ones_are_empty() {
    let text = r#"/*{ "INPUTS": [
            { "NAME": "endImage", "TYPE": "image" }, { "NAME": "startImage", "TYPE": "image" },
            { "NAME": "wave", "TYPE": "audio", "MAX": 8 }
        ] }*/
        void main() {
            gl_FragColor = vec4(IMG_THIS_PIXEL(startImage).r, IMG_THIS_PIXEL(endImage).r,
                IMG_THIS_PIXEL(wave).r, IMG_SIZE(wave).x);
        }"#;
    let (folder, input) = (Folder::with(&[("fade.fs", text)]), noise());
    let alone = folder.run("shader fade.fs", &input);
    alone.assert_close(&input.map(|c| [c[0], 0.0, 0.5, 8.0]), SAMPLED, "alone");
    for text in ["b = invert; shader fade.fs endImage=b", "endImage = invert; shader fade.fs"] {
        let expected = input.map(|c| [c[0], 1.0 - c[0], 0.5, 8.0]);
        folder.run(text, &input).assert_close(&expected, SAMPLED, text);
    }
}

#[test]
fn a_mask_gives_alpha_to_a_picture_without_any() {
    let text = r#"/*{ "INPUTS": [{ "NAME": "inputImage", "TYPE": "image" }] }*/
        void main() { gl_FragColor = IMG_THIS_PIXEL(inputImage) * vec4(1.0, 1.0, 1.0, 0.25); }"#;
    let input = Picture::random(2, Size::new(3, 2), Alpha::Ignored);
    let result = Folder::with(&[("mask.fs", text)]).run("shader mask.fs", &input);
    assert_eq!(result.alpha, Alpha::Straight);
    result.assert_close(&input.map(|[r, g, b, _]| [r, g, b, 0.25]), SAMPLED, "mask.fs");
}

#[test]
fn an_imported_image_lies_upright_and_is_among_the_files() {
    let text = r#"/*{ "IMPORTED": { "stamp": { "PATH": "stamp.png" } } }*/
        void main() { gl_FragColor = IMG_PIXEL(stamp, gl_FragCoord.xy); }"#;
    let folder = Folder::with(&[("stamp.fs", text)]);
    folder.assert_refused("shader stamp.fs", &["stamp.png", "no such file"]);

    let (path, size) = (folder.0.path().join("stamp.png"), Size::new(3, 2));
    let samples: Vec<u8> = (0..18).map(|at| at * 14).collect();
    let stamp = Pixels::from_samples(&samples, size, Layout::Rgb).unwrap();
    io::write(&path, &stamp, &Default::default(), &WriteOptions::default()).unwrap();
    let expected = Picture::from_pixels(&Pixels::new(samples.clone(), stamp.desc()).unwrap());
    let result = folder.run("shader stamp.fs", &Picture::random(1, size, Alpha::Straight));
    result.assert_close(&expected, SAMPLED, "stamp.fs");
    assert_eq!(folder.pipeline("shader stamp.fs").unwrap().files()[1], path);
}

#[test]
fn time_frames_and_the_date_advance() {
    let text =
        "/*{}*/ void main() { gl_FragColor = vec4(TIME, TIMEDELTA, FRAMEINDEX, DATE.x + DATE.w); }";
    let folder = Folder::with(&[("clock.fs", text)]);
    let mut effect = folder.start("shader clock.fs DATE=2000,1,1,60", &noise()).unwrap();
    assert_eq!(effect.frame(2.0).pixels[0], [2.0, 0.0, 0.0, 2062.0]);
    assert_eq!(effect.frame(2.5).pixels[0], [2.5, 0.5, 1.0, 2062.5]);
    effect.plan.set("0.DATE", [2001.0, 1.0, 1.0, 0.0]).unwrap();
    assert_eq!(effect.frame(4.0).pixels[0], [4.0, 1.5, 2.0, 2005.0]);
}

#[test]
fn a_vertex_shader_runs_at_the_corners_and_its_varyings_are_blended() {
    let fragment = r#"/*{ "INPUTS": [{ "NAME": "shift", "TYPE": "float", "DEFAULT": 3 }] }*/
        #if __VERSION__ <= 120
        varying vec2 moved[2];
        #else
        in vec2 moved[2];
        #endif
        varying float squared;
        const float scale = 10.0;
        void main() { gl_FragColor = vec4(moved[0].x, moved[1].y, squared * RENDERSIZE.x, scale); }"#;
    let vertex = "out vec2 moved[2];
        varying float squared;
        const float scale = 2.0;
        void main() {
            isf_vertShaderInit();
            gl_Position = ftransform();
            moved[0] = isf_FragNormCoord * RENDERSIZE + shift;
            moved[1] = isf_FragNormCoord * RENDERSIZE * scale;
            squared = isf_FragNormCoord.x * isf_FragNormCoord.x;
        }";
    let (folder, input) = (Folder::with(&[("a.fs", fragment), ("a.vs", vertex)]), noise());
    let expected = drawn(&input, |x, y| [x + 3.5, 2.0 * y + 1.0, x + 0.5, 10.0]);
    folder.run("shader a.fs", &input).assert_close(&expected, 1e-4, "a.vs");
}

#[test]
fn mistakes_name_the_file_and_the_line() {
    let plain = "/*{}*/\nvarying vec2 uv;\nvoid main() { gl_FragColor.xy = uv; }";
    let input = |json: &str| format!("/*{{\n\"INPUTS\": [\n{json}\n]}}*/ void main() {{}}");
    let folder = Folder::with(&[
        ("typo.fs", "/*{\n\n}*/\nvoid main() {\ngl_FragColor = oops;\n}"),
        ("json.fs", "// An effect\n/*{\n\"INPUTS\": [,]\n}*/ void main() {}"),
        ("type.fs", &input(r#"{ "NAME": "sky", "TYPE": "cube" }"#)),
        ("name.fs", &input(r#"{ "NAME": "a; float b", "TYPE": "float" }"#)),
        ("lone.fs", plain),
        ("moves.fs", plain),
        ("moves.vs", "void main() {\n\ngl_Position.x += 1.0;\n}"),
        ("wrong.fs", plain),
        ("wrong.vs", "varying vec2 uv;\nvoid main() { uv = oops; }"),
    ]);
    folder.assert_refused("shader typo.fs", &["typo.fs:5:", "oops"]);
    folder.assert_refused("shader json.fs", &["json.fs:3:", "ISF header"]);
    folder.assert_refused("shader type.fs", &["type.fs:3:", "`cube`"]);
    folder.assert_refused("shader name.fs", &["name.fs:3:", "cannot name"]);
    folder.assert_refused("shader lone.fs", &["lone.fs:2:", "lone.vs"]);
    folder.assert_refused("shader moves.fs", &["moves.vs:3:", "moves geometry"]);
    folder.assert_refused("shader wrong.fs", &["wrong.vs:2:", "oops"]);
}
