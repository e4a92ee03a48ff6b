//! Files in mpv's hook format: stages, sizes and offsets.

use texelflow::{Alpha, Size};

use super::{Folder, SAMPLED};
use crate::support::{Picture, texelflow};

pub fn opaque() -> Picture {
    Picture::random(6, Size::new(19, 7), Alpha::Straight).map(|[r, g, b, _]| [r, g, b, 1.0])
}

#[track_caller]
pub fn run(hooks: &str, arguments: &str, input: &Picture) -> Picture {
    Folder::with(&[("a.hook", hooks)]).run(&format!("shader a.hook {arguments}"), input)
}

/// A pass with these directives, which are parted by `;`, that returns `value`.
pub fn pass(directives: &str, value: &str) -> String {
    let lines: String = directives.split("; ").map(|line| format!("//!{line}\n")).collect();
    format!("{lines}\nvec4 hook() {{ return {value}; }}\n")
}

/// `input` where `place` says, between pixels whose centres are whole numbers.
fn bilinear(input: &Picture, size: Size, place: impl Fn(f64, f64) -> [f64; 2]) -> Picture {
    Picture::from_fn(size, input.alpha, |x, y| {
        let [x, y] = place(x as f64, y as f64);
        let weighted = |dx: f64, dy: f64| {
            let (column, row) = (x.floor() + dx, y.floor() + dy);
            let weight = (1.0 - (x - column).abs()) * (1.0 - (y - row).abs());
            input.at(column as i64, row as i64, "clamp").map(|sample| sample * weight)
        };
        let corners =
            [weighted(0.0, 0.0), weighted(1.0, 0.0), weighted(0.0, 1.0), weighted(1.0, 1.0)];
        [0, 1, 2, 3].map(|channel| corners.iter().map(|corner| corner[channel]).sum())
    })
}

#[test]
fn stages_run_in_the_players_order_and_passes_in_the_files() {
    let step = |(stage, digit)| {
        pass(&format!("HOOK {stage}; BIND HOOKED"), &format!("10.0 * HOOKED_texOff(0) + {digit}.0"))
    };
    let hooks = [
        ("OUTPUT", 7),
        ("MAIN", 3),
        ("PREKERNEL", 5),
        ("MAIN", 4),
        ("SCALED", 6),
        ("NATIVE", 2),
        ("RGB", 1),
    ];
    let black = opaque().map(|_| [0.0, 0.0, 0.0, 1.0]);
    assert_eq!(run(&hooks.map(step).concat(), "", &black).pixels[0][0], 1_234_567.0);
}

#[test]
fn a_pass_reads_what_others_saved_from_the_top_left() {
    let hooks = [
        pass("HOOK MAIN; BIND MAIN; SAVE near; COMPONENTS 2", "MAIN_texOff(vec2(1, -2)).bgra"),
        pass("HOOK MAIN; BIND gone", "vec4(9.0)"),
        pass("HOOK MAIN; WHEN gone.w 0 >", "vec4(9.0)"),
        pass(
            "HOOK MAIN; BIND HOOKED; BIND near",
            "vec4(near_tex(near_pos).r + near_texOff(0).b, MAIN_texOff(vec2(0.5, 0)).g, \
             gl_FragCoord.y + HOOKED_pos.y * HOOKED_size.y, 0.0)",
        ),
    ];
    let input = opaque();
    let expected = Picture::from_fn(input.size, input.alpha, |x, y| {
        let between = input.at(x, y, "clamp")[1].midpoint(input.at(x + 1, y, "clamp")[1]);
        [input.at(x + 1, y - 2, "clamp")[2], between, 2.0 * y as f64 + 1.0, 1.0]
    });
    run(&hooks.concat(), "", &input).assert_close(&expected, SAMPLED, "saved");
}

const DOUBLES: &str = "HOOK MAIN; BIND HOOKED; WIDTH HOOKED.w 2 *; HEIGHT 2 MAIN.height *; \
    WHEN OUTPUT.w MAIN.w / 1.2 >";
const NEAREST: &str = "texelFetch(HOOKED_raw, ivec2(gl_FragCoord.xy) / 2, 0)";

fn doubled(input: &Picture) -> Picture {
    Picture::from_fn(Size::new(38, 14), input.alpha, |x, y| input.at(x / 2, y / 2, "clamp"))
}

#[test]
fn the_output_has_the_size_asked_for_and_what_is_left_is_bilinear() {
    let (hooks, input) = (pass(DOUBLES, NEAREST), opaque());
    run(&hooks, "", &input).assert_close(&input, 0.0, "skipped");
    for size in ["scale=2", "width=38", "height=14"] {
        run(&hooks, size, &input).assert_close(&doubled(&input), 0.0, size);
    }
    let place = |x: f64, y: f64| [(x + 0.5) * 38.0 / 50.0 - 0.5, (y + 0.5) * 14.0 / 9.0 - 0.5];
    let expected = bilinear(&doubled(&input), Size::new(50, 9), place);
    run(&hooks, "width=50 height=9", &input).assert_close(&expected, 1e-5, "left over");
}

#[test]
fn offsets_add_up_and_are_taken_back() {
    let input = opaque();
    let shifts = pass("HOOK MAIN; BIND HOOKED; OFFSET 1 -0.25", "HOOKED_texOff(0)");
    let hooks = shifts.clone() + &pass(DOUBLES, NEAREST);
    let place = |x: f64, y: f64| [(x + 0.5) / 2.0 + 1.5, (y + 0.5) / 2.0 - 1.0];
    let expected = bilinear(&doubled(&input), Size::new(76, 28), place);
    run(&hooks, "scale=4", &input).assert_close(&expected, 1e-5, "by the scaler");

    let whole = bilinear(&input, input.size, |x, y| [x + 1.0, y]);
    run(&shifts, "", &input).assert_close(&whole, 1e-5, "by whole pixels, with no scaling");

    let hooks = shifts + &pass("HOOK MAIN; BIND HOOKED; OFFSET ALIGN", "HOOKED_texOff(0)");
    let expected = bilinear(&input, input.size, |x, y| [x + 1.0, y - 0.25]);
    run(&hooks, "", &input).assert_close(&expected, SAMPLED, "by a pass");
}

#[test]
fn a_compute_pass_has_its_own_workgroups() {
    let hooks = "//!HOOK MAIN\n//!BIND HOOKED\n//!WIDTH OUTPUT.w\n//!HEIGHT OUTPUT.h\n//!COMPUTE 8 6 4 3
        #extension GL_ARB_gpu_shader5 : enable
        shared vec4 tile[12];
        void hook() {
            ivec2 corner = 2 * ivec2(gl_GlobalInvocationID);
            tile[11u - gl_LocalInvocationIndex] = HOOKED_tex(HOOKED_map(vec2(corner) + 0.5));
            barrier();
            for (int i = 0; i < 4; i++) {
                imageStore(out_image, corner + ivec2(i % 2, i / 2), tile[11u - gl_LocalInvocationIndex]);
            }
        }";
    run(hooks, "scale=2", &opaque()).assert_close(&doubled(&opaque()), SAMPLED, "compute");
}

#[test]
fn luma_and_chroma_are_split_from_colour_and_joined_again() {
    let input = opaque();
    let luma = |[r, g, b, _]: [f64; 4]| 0.2126 * r + 0.7152 * g + 0.0722 * b;
    let brighter = input.map(|c| [c[0] + luma(c), c[1] + luma(c), c[2] + luma(c), 1.0]);
    let twice = pass("HOOK LUMA; BIND HOOKED", "2.0 * HOOKED_texOff(0)");
    run(&twice, "", &input).assert_close(&brighter, 1e-5, "luma");

    // One pass that hooks both runs once.
    let either = pass("HOOK LUMA; HOOK RGB; BIND HOOKED", "2.0 * HOOKED_texOff(0)");
    let all = input.map(|[r, g, b, a]| [2.0 * r, 2.0 * g, 2.0 * b, a]);
    run(&either, "", &input).assert_close(&all, 0.0, "colour");
    let grey = pass("HOOK CHROMA", "vec4(128.0 / 255.0)");
    let expected = input.map(|c| [2.0 * luma(c), 2.0 * luma(c), 2.0 * luma(c), 1.0]);
    run(&(either + &grey), "", &input).assert_close(&expected, 1e-5, "both planes");

    let smooth = bilinear(&input, Size::new(38, 14), |x, y| [x / 2.0 - 0.25, y / 2.0 - 0.25]);
    let sharp = doubled(&input);
    let expected = Picture::from_fn(sharp.size, input.alpha, |x, y| {
        let [sharp, smooth] = [&sharp, &smooth].map(|picture| picture.at(x, y, "clamp"));
        let [r, g, b, _] = smooth.map(|sample| sample + luma(sharp) - luma(smooth));
        [r, g, b, 1.0]
    });
    let prescaler = pass(&DOUBLES.replace("MAIN", "LUMA"), NEAREST);
    run(&prescaler, "scale=2", &input).assert_close(&expected, 1e-5, "chroma follows luma");
}

#[test]
fn alpha_goes_around_the_passes() {
    let input = Picture::random(2, Size::new(19, 7), Alpha::Straight);
    let alpha = bilinear(&input, Size::new(38, 14), |x, y| [x / 2.0 - 0.25, y / 2.0 - 0.25]);
    let expected = Picture::from_fn(alpha.size, input.alpha, |x, y| {
        [1.0, 1.0, 1.0, alpha.at(x, y, "clamp")[3]]
    });
    let hooks = pass(DOUBLES, "vec4(HOOKED_texOff(0).aaa, 0.0)");
    run(&hooks, "scale=2", &input).assert_close(&expected, 1e-5, "alpha");
}

#[test]
fn a_mistake_names_its_line() {
    for (directives, value, cause) in [
        ("HOOK LINEAR", "vec4(0)", "a.hook:2: there is no LINEAR stage"),
        ("HOOK MAIN; WIDTHS 2", "vec4(0)", "a.hook:3: unknown directive `WIDTHS`"),
        ("HOOK MAIN; WHEN 1 +", "vec4(0)", "a.hook:3: WHEN needs one value"),
        ("HOOK MAIN; BIND a;b", "vec4(0)", "a.hook:3: BIND needs a name"),
        ("HOOK MAIN; COMPUTE 0 8", "vec4(0)", "a.hook:3: COMPUTE needs two or four sides"),
        ("HOOK MAIN; WIDTH 1 0 /", "vec4(0)", "a.hook:2: this pass would be infx6"),
        ("HOOK OUTPUT; WIDTH 3", "vec4(0)", "may not resize or move the OUTPUT stage"),
        ("HOOK MAIN; BIND HOOKED", "missing", "a.hook:5: "),
        ("HOOK MAIN; COMPUTE 8 8", "missing", "a.hook:5: "),
    ] {
        let hooks = format!("// A licence.\n{}", pass(directives, value));
        Folder::with(&[("a.hook", &hooks)]).assert_refused("shader a.hook", &[cause]);
    }
    let plain = "vec4 color(vec4 c) { return c; }";
    let folder = Folder::with(&[("a.hook", &pass(DOUBLES, NEAREST)), ("b.glsl", plain)]);
    folder.assert_refused("shader a.hook scale=2 width=9", &["not both"]);
    folder.assert_refused("shader a.hook scale=2 region=0,0,1,1", &["`region`"]);
    folder.assert_refused("shader b.glsl scale=2", &["no parameter `scale`"]);
}

#[test]
fn a_warning_says_why_every_pass_is_skipped() {
    let folder = Folder::with(&[("a.hook", &pass(DOUBLES, NEAREST))]);
    for (pipeline, is_idle) in [("shader a.hook", true), ("shader a.hook scale=2", false)] {
        let arguments = ["run", "--size", "4x3", "-o", "out.png", "-p", pipeline];
        let output = texelflow().current_dir(folder.0.path()).args(arguments).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        let reason = "every pass is skipped: a.hook:5: `OUTPUT.w MAIN.w / 1.2 >` is false";
        assert!(output.status.success() && said.contains(reason) == is_idle, "{said}");
    }
}
