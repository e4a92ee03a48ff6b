//! `Gpu::headless` on a desktop that has GLX and no EGL.

use std::process::Command;

use texelflow::Size;

use super::desktop::{Desktop, Shot};
use crate::support::texelflow;

fn invert_without_egl(desktop: &Desktop) -> Command {
    let mut command = texelflow();
    desktop.host(&mut command).env("__EGL_VENDOR_LIBRARY_FILENAMES", "none.json");
    command.args(["run", "in.png", "-o", "out.png", "-p", "invert"]);
    command
}

#[test]
fn without_egl_a_hidden_window_gives_the_context() {
    let desktop = Desktop::new(Size::new(64, 64));
    let input = Shot::from_fn(33, 17, |x, y| [7 * x as u8, 15 * y as u8, 1]);
    input.save(&desktop.path("in.png"));

    let mut without_display = invert_without_egl(&desktop);
    without_display.env_remove("DISPLAY");
    let mut too_old = invert_without_egl(&desktop);
    too_old.env("__GLX_VENDOR_LIBRARY_NAME", "mesa").env("MESA_GL_VERSION_OVERRIDE", "3.3");
    for mut command in [without_display, too_old] {
        let output = command.output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(1), "{message}");
        assert!(message.starts_with("error: no OpenGL 4.3 context"), "{message}");
    }

    let output = invert_without_egl(&desktop).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let expected = Shot::from_fn(33, 17, |x, y| input.at(x, y).map(|level| 255 - level));
    assert!(Shot::open(&desktop.path("out.png")) == expected);
}

#[test]
fn without_egl_the_hidden_window_is_device_0() {
    let desktop = Desktop::new(Size::new(64, 64));
    let info = |device| {
        let mut command = texelflow();
        desktop.host(&mut command).env("__EGL_VENDOR_LIBRARY_FILENAMES", "none.json");
        command.args(["--device", device, "info"]).output().unwrap()
    };
    let first = info("0");
    let list = String::from_utf8(first.stdout).unwrap();
    assert!(first.status.success() && list.starts_with("device 0: "), "{list}");
    assert!(!list.contains("unusable") && !list.contains("device 1"), "{list}");
    assert!(!info("1").status.success());
}
