//! The parameters, textures and buffers of a hook file.

use super::hooks::{opaque, pass, run};
use super::{Folder, SAMPLED};

fn hex(floats: &[f32]) -> String {
    floats.iter().flat_map(|it| it.to_le_bytes()).map(|byte| format!("{byte:02x}")).collect()
}

#[track_caller]
fn colour(hooks: &str, arguments: &str) -> [f64; 3] {
    let [r, g, b, _] = run(hooks, arguments, &opaque()).pixels[0];
    [r, g, b]
}

#[test]
fn params_reach_code_and_conditions_and_shadow_ours() {
    let hooks = "//!PARAM scale\n//!DESC Gain\n//!TYPE DYNAMIC float\n//!MAXIMUM 4\n1.5\n
        //!PARAM taps\n//!TYPE DEFINE\n2\n
        //!PARAM mode\n//!TYPE ENUM int\nON\nOFF\nLOUD\n
        //!HOOK MAIN\n//!WHEN mode OFF = !
        vec4 hook() {
        #if taps > 2
            return vec4(-1.0);
        #endif
            float sized[count];
            return vec4(scale, sized.length(), mode == LOUD, 1.0);
        }
        //!PARAM count\n//!TYPE CONSTANT int\n7";
    assert_eq!(colour(hooks, ""), [1.5, 7.0, 0.0]);
    assert_eq!(colour(hooks, "scale=3 count=2 mode=LOUD"), [3.0, 2.0, 1.0]);
    assert_eq!(colour(hooks, "taps=3 mode=2"), [-1.0; 3]);
    run(hooks, "scale=3 mode=OFF", &opaque()).assert_close(&opaque(), 0.0, "skipped");
    Folder::with(&[("a.hook", hooks)])
        .assert_refused("shader a.hook scale=5", &["`scale` must be"]);
}

#[test]
fn textures_have_their_format_filter_border_and_axes() {
    let ramp = hex(&[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]);
    for (directives, data, read, expected) in [
        (
            "SIZE 2 1; FORMAT rgba16f; FILTER NEAREST",
            &*ramp,
            "texture(T, vec2(0.6))",
            [4.0, 5.0, 6.0],
        ),
        ("SIZE 2 2; FORMAT rg32f", &ramp, "texture(T, vec2(0.5, 0.75))", [5.0, 6.0, 0.0]),
        (
            "SIZE 1 2; FORMAT rgb8",
            "000000\nFF3300",
            "texelFetch(T, ivec2(0, 1), 0)",
            [1.0, 0.2, 0.0],
        ),
        ("SIZE 1 1; FORMAT rg16", "ffff3333", "texture(T, vec2(0))", [1.0, 0.2, 0.0]),
        ("SIZE 1 1; FORMAT rg16hf", "003c00c0", "texture(T, vec2(0))", [1.0, -2.0, 0.0]),
        (
            "SIZE 8; FORMAT r32f",
            &ramp,
            "texture(T, 0.25) + float(textureSize(T, 0))",
            [9.5, 8.0, 8.0],
        ),
        ("SIZE 2 2 2; FORMAT r32f", &ramp, "textureLod(T, vec3(1, 0, 0.5), 0.0)", [3.0, 0.0, 0.0]),
        (
            "SIZE 4 2; FORMAT r32f; BORDER REPEAT",
            &ramp,
            "texture(T, vec2(-3, 1.75))",
            [5.5, 0.0, 0.0],
        ),
        (
            "SIZE 8; FORMAT r32f; BORDER MIRROR; FILTER NEAREST",
            &ramp,
            "texture(T, 1.2)",
            [6.0, 0.0, 0.0],
        ),
    ] {
        let block = format!("//!TEXTURE T\n//!{}\n{data}\n", directives.replace("; ", "\n//!"));
        let found = colour(&(pass("HOOK MAIN; BIND T", read) + &block), "");
        let is_close = found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= 4.0 * SAMPLED);
        assert!(is_close, "{directives}: {found:?}");
    }
    for (rest, cause) in [
        ("r8\n0000", "a.hook:1: `T` has 2 bytes, and needs 1"),
        ("r8\n0z", "not hexadecimal"),
        ("r32u\n00000000", "a.hook:3: FORMAT needs"),
    ] {
        let hooks =
            format!("//!TEXTURE T\n//!SIZE 1\n//!FORMAT {rest}\n{}", pass("HOOK MAIN", "vec4(0)"));
        Folder::with(&[("a.hook", &hooks)]).assert_refused("shader a.hook", &[cause]);
    }
}

#[test]
fn storage_lasts_from_frame_to_frame() {
    // The pass that writes comes last, and nothing reads its own result.
    let hooks = format!(
        "//!BUFFER steps\n//!VAR float unused\n//!VAR vec2 stride\n{}\n
        //!BUFFER totals\n//!VAR float sums[2];\n//!STORAGE\n
        //!TEXTURE kept\n//!SIZE 1 1\n//!FORMAT r32f\n//!STORAGE\n{}\n
        //!PARAM PTS\n//!TYPE float\n0\n{}
        //!HOOK MAIN\n//!BIND steps\n//!BIND totals\n//!BIND kept\n//!SAVE none\n//!WIDTH 1\n//!HEIGHT 1\n//!COMPUTE 1 1
        void hook() {{
            sums[1] += stride.y;
            imageStore(kept, ivec2(0), 2.0 * imageLoad(kept, ivec2(0)));
        }}",
        hex(&[0.0, 0.0, 0.0, 5.0]),
        hex(&[3.0]),
        pass(
            "HOOK MAIN; BIND totals; BIND kept",
            "vec4(sums[1], imageLoad(kept, ivec2(0)).r, float(frame) + PTS, 1.0)"
        ),
    );
    let folder = Folder::with(&[("a.hook", &hooks)]);
    let mut effect = folder.start("shader a.hook", &opaque()).unwrap();
    for expected in [[0.0, 3.0, 0.5, 1.0], [5.0, 6.0, 1.5, 1.0], [10.0, 12.0, 2.5, 1.0]] {
        assert_eq!(effect.frame(0.5).pixels[0], expected);
    }
    // Each run of a whole image starts afresh.
    let (pipeline, pixels) = (folder.pipeline("shader a.hook").unwrap(), opaque().to_pixels());
    let job = effect.gpu.job(&pipeline).input("in", &pixels);
    assert_eq!(job.run().unwrap().bytes(), job.run().unwrap().bytes());
}

#[test]
fn joined_files_run_in_turn_however_they_were_saved() {
    let file = |gain: f32| {
        let scaled = pass(
            "HOOK MAIN; BIND HOOKED; BIND T",
            "gain * HOOKED_texOff(0) + texture(T, vec2(0)).r",
        );
        format!(
            "\u{feff}// A licence.\n\n//!PARAM gain\n//!TYPE float\n{gain}\n\n{scaled}\
            //!TEXTURE T\n//!SIZE 1 1\n//!FORMAT r8\nff"
        )
    };
    let expected = opaque().map(|[r, g, b, a]| [6.0 * r + 4.0, 6.0 * g + 4.0, 6.0 * b + 4.0, a]);
    for line_end in ["\n", "\r\n", "\r"] {
        let joined = (file(2.0) + &file(3.0)).replace('\n', line_end);
        run(&joined, "", &opaque()).assert_close(&expected, 1e-5, "joined");
    }
}
