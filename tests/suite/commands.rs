//! `texelflow plan`, `ops` and `info`, and a machine without OpenGL 4.3.

use std::process::Command;

use serde_json::Value;

use crate::support::texelflow;

fn printed(arguments: &[&str]) -> String {
    let output = texelflow().args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn refusal(command: &mut Command, status: i32) -> String {
    let output = command.output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), message.lines().count()), (Some(status), 1), "{message}");
    message
}

#[test]
fn plan_lists_dispatches_at_any_size() {
    let arguments = ["plan", "-p", "invert | blur 16 | gamma 2", "--size", "30000x30000"];
    assert!(printed(&arguments).contains("dispatch 2: blur + gamma"));
    let report: Value =
        serde_json::from_str(&printed(&[&arguments[..], &["--json"]].concat())).unwrap();
    assert_eq!(report["dispatches"].as_array().unwrap().len(), 2);
}

#[test]
fn plan_says_when_run_would_tile_or_refuse() {
    for (pipeline, size, tiled, refused) in [
        ("blur 2", "640x480", false, false),
        ("blur 2", "70000x100", true, false),
        ("canny", "70000x100", false, true),
    ] {
        let text = printed(&["plan", "-p", pipeline, "--size", size]);
        assert_eq!([text.contains("runs in tiles"), text.contains("refused")], [tiled, refused]);
        let json = printed(&["plan", "-p", pipeline, "--size", size, "--json"]);
        let report: Value = serde_json::from_str(&json).unwrap();
        assert_eq!(report["tiled"], tiled);
        assert_eq!(report["refusal"].as_str().is_some_and(|it| it.contains("canny")), refused);
    }
}

#[test]
fn ops_lists_and_describes() {
    assert_eq!(printed(&["ops"]).lines().count(), texelflow::ops::catalogue().len());
    assert!(printed(&["ops", "blur"]).contains("`sigma=1`: a number from 0 to 1000"));
    let blur: Value = serde_json::from_str(&printed(&["ops", "blur", "--json"])).unwrap();
    assert_eq!(blur["params"][0]["range"][1], 1000.0);
    assert!(refusal(texelflow().args(["ops", "blurr"]), 2).contains("did you mean `blur`?"));
}

#[test]
fn info_names_the_device_and_says_when_it_is_software() {
    let info = crate::support::gpu().info();
    let output = texelflow().arg("info").output().unwrap();
    assert!(String::from_utf8(output.stdout).unwrap().contains(info.renderer()));
    let warnings = String::from_utf8(output.stderr).unwrap();
    assert_eq!(warnings.matches("in software").count(), usize::from(info.is_software()));
    assert!(refusal(texelflow().args(["info", "--device", "99"]), 2).contains("no device 99"));
}

#[test]
fn a_wrong_flag_is_one_line_and_an_unused_result_is_a_warning() {
    assert!(refusal(texelflow().args(["plan", "--depth", "12"]), 2).contains("8, 16 or 32"));
    assert!(refusal(texelflow().args(["plan", "-p", "blur 'a\nb'=1"]), 2).contains("no parameter"));
    assert!(printed(&["--help"]).contains("Usage"));
    let warnings = texelflow().args(["plan", "-p", "blur 2\ninvert"]).output().unwrap().stderr;
    assert!(String::from_utf8(warnings).unwrap().contains("`blur` is not used"));
}

#[test]
fn a_machine_without_opengl_is_told_what_to_install() {
    let mut command = texelflow();
    command.arg("info").env("__EGL_VENDOR_LIBRARY_FILENAMES", "");
    let message = refusal(command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY"), 1);
    assert!(message.contains("OpenGL 4.3") && message.contains("install"), "{message}");
}

#[test]
fn completions_and_the_manual_page_name_every_flag_of_run() {
    let printed = |words: &[&str]| {
        let ended = crate::support::texelflow().args(words).output().unwrap();
        assert!(ended.status.success(), "{words:?}");
        String::from_utf8(ended.stdout).unwrap().replace("\\-", "-")
    };
    let help = printed(&["help", "run"]);
    let flags = help.lines().filter(|line| line.trim_start().starts_with('-'));
    let flags: Vec<_> =
        flags.filter_map(|line| line.split(' ').find(|it| it.starts_with("--"))).collect();
    assert!(flags.contains(&"--also"), "{flags:?}");
    for words in [&["completions", "bash"][..], &["completions", "zsh"], &["manual"]] {
        let text = printed(words);
        assert!(flags.iter().all(|flag| text.contains(flag)), "{words:?}");
    }
}
