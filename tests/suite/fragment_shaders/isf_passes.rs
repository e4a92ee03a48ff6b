//! ISF files of several passes, and their targets.

use texelflow::{Alpha, Size};

use super::{Folder, SAMPLED, drawn, noise};
use crate::support::Picture;

#[test]
fn a_pass_reads_earlier_targets_and_only_float_ones_keep_everything() {
    let text = r#"/*{
            "INPUTS": [{ "NAME": "inputImage", "TYPE": "image" }],
            "PASSES": [{ "TARGET": "narrow" }, { "TARGET": "wide", "FLOAT": true }, {}]
        }*/
        void main() {
            vec4 given = IMG_THIS_PIXEL(inputImage);
            if (PASSINDEX < 2) gl_FragColor = vec4(-3.0, 0.101, given.b, 1.0);
            else gl_FragColor = vec4(IMG_THIS_PIXEL(narrow).rg * 255.0, IMG_THIS_PIXEL(wide).rb);
        }"#;
    let input = noise();
    let result = Folder::with(&[("two.fs", text)]).run("shader two.fs", &input);
    result.assert_close(&input.map(|c| [0.0, 26.0, -3.0, c[2]]), SAMPLED, "two.fs");
}

#[test]
fn size_expressions_follow_the_output_and_the_inputs() {
    let text = r#"/*{
            "INPUTS": [{ "NAME": "share", "TYPE": "float", "DEFAULT": 0.5 }],
            "PASSES": [
                { "TARGET": "small", "FLOAT": 1, "WIDTH": "max(floor($WIDTH * $share), 2.0)", "HEIGHT": "$HEIGHT/4.0" },
                { "TARGET": "line", "HEIGHT": 1 }, {}
            ]
        }*/
        void main() {
            if (PASSINDEX == 0) gl_FragColor = RENDERSIZE.xyxy;
            else gl_FragColor = vec4(IMG_THIS_PIXEL(small).xy, IMG_SIZE(line));
        }"#;
    let input = noise();
    let mut effect = Folder::with(&[("size.fs", text)]).start("shader size.fs", &input).unwrap();
    effect.frame(0.0).assert_close(&input.map(|_| [9.0, 1.0, 18.0, 1.0]), 1e-5, "a half");
    effect.plan.set("shader.share", 0.0).unwrap();
    effect.frame(0.0).assert_close(&input.map(|_| [2.0, 1.0, 18.0, 1.0]), 1e-5, "none");
}

#[test]
fn a_small_last_pass_is_stretched_over_the_output() {
    let text = r#"/*{ "PASSES": [{ "TARGET": "small", "WIDTH": "1", "HEIGHT": "$HEIGHT / 2" }] }*/
        void main() { gl_FragColor = vec4(gl_FragCoord.y); }"#;
    let input = noise();
    let expected = drawn(&input, |_, y| [((y + 0.5) / 2.0).clamp(0.5, 2.5); 4]);
    let result = Folder::with(&[("last.fs", text)]).run("shader last.fs", &input);
    result.assert_close(&expected, 1e-5, "last.fs");
}

#[test]
fn a_persistent_target_starts_empty_survives_a_new_value_and_restarts_at_a_new_size() {
    let second = r#""PASSES": [{ "TARGET": "sum", "PERSISTENT": true, "FLOAT": true }, {}]"#;
    let first = r#""PERSISTENT_BUFFERS": { "sum": { "FLOAT": true } }, "PASSES": [{ "TARGET": "sum" }, {}]"#;
    for passes in [second, first] {
        let text = format!(
            r#"/*{{ "INPUTS": [{{ "NAME": "gain", "TYPE": "float", "DEFAULT": 1 }}], {passes} }}*/
            void main() {{
                gl_FragColor = vec4(IMG_THIS_PIXEL(sum).xyz, FRAMEINDEX);
                if (PASSINDEX == 0) gl_FragColor.xyz += gain * vec3(gl_FragCoord.xy, 1.0);
            }}"#
        );
        let expect = |like: &Picture, total: f64, frame: f64| {
            drawn(like, |x, y| [total * (x + 0.5), total * (y + 0.5), total, frame])
        };
        let input = noise();
        let mut effect = Folder::with(&[("sum.fs", &text)]).start("shader sum.fs", &input).unwrap();
        effect.frame(0.0).assert_close(&expect(&input, 1.0, 0.0), SAMPLED, "first");
        effect.frame(0.0).assert_close(&expect(&input, 2.0, 1.0), SAMPLED, "second");
        effect.plan.set("shader.gain", 3).unwrap();
        effect.frame(0.0).assert_close(&expect(&input, 5.0, 2.0), SAMPLED, "third");

        let input = Picture::random(1, Size::new(4, 8), Alpha::Straight);
        effect.plan.resize(input.size).unwrap();
        effect.input = effect.gpu.upload(&input.to_pixels()).unwrap();
        effect.frame(0.0).assert_close(&expect(&input, 3.0, 0.0), SAMPLED, "resized");
    }
}

#[test]
fn two_passes_may_draw_into_one_persistent_target() {
    let text = r#"/*{ "PASSES": [
            { "TARGET": "count", "PERSISTENT": true, "FLOAT": true }, { "TARGET": "count", "FLOAT": true }
        ] }*/
        void main() { gl_FragColor = IMG_THIS_PIXEL(count) + 1.0; }"#;
    let input = noise();
    let mut effect = Folder::with(&[("count.fs", text)]).start("shader count.fs", &input).unwrap();
    for total in [2.0, 4.0] {
        effect.frame(0.0).assert_close(&input.map(|_| [total; 4]), 1e-5, "count.fs");
    }
}

#[test]
fn a_bad_size_is_refused_at_its_line() {
    let cases = [("$WIDHT / 2", "`WIDHT` is not known"), ("2 *", "arithmetic"), ("1 / 0", "inf")];
    for (expression, cause) in cases {
        let text =
            format!("/*{{ \"PASSES\": [\n{{ \"WIDTH\": \"{expression}\" }}] }}*/ void main() {{}}");
        Folder::with(&[("size.fs", &text)])
            .assert_refused("shader size.fs", &["size.fs:2:", cause]);
    }
}
