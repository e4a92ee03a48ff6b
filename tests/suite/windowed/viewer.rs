//! `texelflow view`, driven as a user drives it.

use std::fs::{self, File};
use std::thread::sleep;
use std::time::Duration;

use texelflow::Size;

use super::desktop::{Desktop, Running, Shot, wait_for};
use crate::files::made::npy;
use crate::support::texelflow;

const SLIDER: [u8; 3] = [46, 134, 222];
const MISTAKE: [u8; 3] = [140, 24, 24];
const TINT: &str =
    "uniform float gain = 0.75;\nvec4 color(vec4 c) { return vec4(c.rgb * gain, 1.0); }";

/// No flip or shift of it looks the same.
fn input() -> Shot {
    Shot::from_fn(64, 40, |x, y| [4 * x as u8, 4 * y as u8 + 32, 8 * (x * y % 29) as u8])
}

struct Viewer {
    process: Running,
    window: String,
    desktop: Desktop,
}

impl Viewer {
    fn open(pipeline: &str, shader: &str, density: u32) -> Self {
        let desktop = Desktop::new(Size::new(640 * density, 400 * density));
        input().save(&desktop.path("in.png"));
        fs::write(desktop.path("tint.glsl"), shader).unwrap();
        fs::write(desktop.path("pipeline.txt"), pipeline).unwrap();
        Self::start(desktop, &["in.png", "-p", "@pipeline.txt"], density)
    }

    fn start(desktop: Desktop, arguments: &[&str], density: u32) -> Self {
        let mut command = texelflow();
        desktop.host(&mut command).arg("view").args(arguments);
        command.env("WINIT_X11_SCALE_FACTOR", density.to_string());
        command.stdout(File::create(desktop.path("printed")).unwrap());
        command.stderr(File::create(desktop.path("errors")).unwrap());
        let process = Running(command.spawn().unwrap());
        desktop.send("mousemove 2 300");
        Self { process, window: desktop.focus("texelflow"), desktop }
    }

    fn result_of_run(&self, pipeline: &str) -> Shot {
        let mut run = texelflow();
        self.desktop.host(&mut run).args(["run", "in.png", "-o", "run.png", "-p", pipeline]);
        assert!(run.output().unwrap().status.success(), "{pipeline}");
        Shot::open(&self.desktop.path("run.png"))
    }

    #[track_caller]
    fn wait_to_show(&self, what: &str, picture: &Shot) -> [usize; 2] {
        self.desktop.wait_to_see(what, |screen| screen.find(picture))
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.desktop.path(name)).unwrap()
    }

    /// As editors do it: a new file takes the old one's place.
    fn save(&self, name: &str, text: &str) {
        fs::write(self.desktop.path("new"), text).unwrap();
        fs::rename(self.desktop.path("new"), self.desktop.path(name)).unwrap();
    }

    /// Waits until it has slept for a third of a second on end.
    fn wait_until_idle(&self) {
        let activity = || {
            let status =
                fs::read_to_string(format!("/proc/{}/status", self.process.0.id())).unwrap();
            let lines =
                status.lines().filter(|it| it.starts_with("State") || it.contains("ctxt_switches"));
            lines.collect::<String>()
        };
        wait_for("the viewer to sleep", || {
            let before = activity();
            sleep(Duration::from_millis(333));
            (before.contains("sleeping") && activity() == before).then_some(())
        });
    }

    fn drag(&self, [x, y]: [usize; 2], [to_x, to_y]: [usize; 2]) {
        for step in [
            &*format!("mousemove {x} {y}"),
            "mousedown 1",
            &format!("mousemove {to_x} {to_y}"),
            "mouseup 1",
        ] {
            self.desktop.send(step);
            self.wait_until_idle();
        }
    }

    /// Gives all that it printed.
    fn quit(mut self) -> String {
        self.desktop.send("key q");
        assert!(wait_for("the end", || self.process.0.try_wait().unwrap()).success());
        self.read("printed")
    }
}

#[test]
fn it_shows_what_run_gives_while_sliders_move_and_files_are_edited() {
    let viewer = Viewer::open("shader tint.glsl | invert", TINT, 1);
    let desktop = &viewer.desktop;
    let first = viewer.result_of_run("shader tint.glsl | invert");
    assert_eq!(first.at(1, 0), [255 - 3, 255 - 24, 255], "the top left is the input's");
    viewer.wait_to_show("the result", &first);

    let [x, y] = desktop.wait_to_see("a slider", |screen| screen.find_colour(SLIDER));
    viewer.drag([x + 20, y], [x + 44, y]);
    desktop.send("key p");
    let text =
        wait_for("the text", || viewer.read("printed").strip_suffix('\n').map(str::to_owned));
    let tuned = viewer.result_of_run(&text);
    assert!(text.contains("gain=") && tuned != first, "{text}");
    viewer.wait_to_show("the tuned result", &tuned);

    viewer.save("tint.glsl", &TINT.replace("c.rgb", "oops"));
    desktop
        .wait_to_see("the mistake", |screen| screen.find_colour(MISTAKE).and(screen.find(&tuned)));
    assert!(viewer.read("errors").contains("tint.glsl:2:"), "{}", viewer.read("errors"));

    viewer.save("tint.glsl", &TINT.replace("c.rgb", "c.gbr"));
    let mended = viewer.result_of_run(&text);
    desktop.wait_to_see("the mended shader, with its tuned value", |screen| {
        screen.find(&mended).filter(|_| screen.find_colour(MISTAKE).is_none())
    });

    let shorter = text.replace(" | invert", "");
    desktop.send("key bracketleft");
    let halfway = viewer.result_of_run(&shorter);
    viewer.wait_to_show("the first step's result", &halfway);
    desktop.send("key bracketright");
    viewer.wait_to_show("the output again", &mended);

    desktop.send("key s");
    wait_for("the saved picture", || desktop.path("view-1.png").exists().then_some(()));
    assert!(Shot::open(&desktop.path("view-1.png")) == mended);

    fs::write(desktop.path("pipeline.txt"), "shader tint.glsl").unwrap();
    viewer.wait_to_show("the edited pipeline", &halfway);
    assert_eq!(viewer.quit(), format!("{text}\n{shorter}\n"));
}

#[test]
fn the_picture_splits_zooms_pans_and_survives_the_window_changing() {
    let viewer = Viewer::open("invert", "", 1);
    let (desktop, window, before) = (&viewer.desktop, &viewer.window, input());
    let after = Shot::from_fn(64, 40, |x, y| before.at(x, y).map(|level| 255 - level));
    viewer.wait_until_idle();
    let [x, y] = viewer.wait_to_show("the result", &after);

    desktop.send("key b");
    desktop.wait_to_see("the input on the left and the result on the right", |screen| {
        let is_at = |picture: &Shot, left| {
            screen.part([x + left, y], 28, 40) == picture.part([left, 0], 28, 40)
        };
        (is_at(&before, 0) && is_at(&after, 36)).then_some(())
    });
    desktop.send("key b");

    // Neither the cursor's place nor the picture changes here, so only the value can.
    let status = || {
        viewer.wait_until_idle();
        desktop.screenshot().part([0, 380], 330, 20)
    };
    let outside = status();
    desktop.send(&format!("mousemove {} {}", x + 5, y + 5));
    let inverted = wait_for("the cursor's value", || Some(status()).filter(|it| *it != outside));
    viewer.save("pipeline.txt", "in");
    viewer.wait_to_show("the input", &before);
    assert!(status() != inverted);

    viewer.drag([x, y], [x + 30, y - 20]);
    desktop.wait_to_see("the moved picture", |screen| {
        screen.find(&before).filter(|&at| at == [x + 30, y - 20])
    });
    desktop.send("key plus");
    viewer.wait_to_show("200%", &Shot::from_fn(128, 80, |x, y| before.at(x / 2, y / 2)));
    desktop.send("key 1 click 4");
    viewer.wait_until_idle();
    assert_eq!(desktop.screenshot().find(&before), None, "the wheel zooms");
    desktop.send("key f");
    assert_eq!(viewer.wait_to_show("the fitted picture", &before), [x, y]);

    desktop.send(&format!("windowsize {window} 1 1"));
    viewer.wait_until_idle();
    desktop.send(&format!("windowsize {window} 560 300"));
    desktop.wait_to_see("it in the new middle", |screen| {
        screen.find(&before).filter(|at| at[1] == y - 50)
    });
    desktop.send(&format!("windowunmap --sync {window}"));
    desktop.wait_to_see("no window", |screen| screen.find(&before).is_none().then_some(()));
    desktop.send(&format!("windowmap --sync {window}"));
    viewer.wait_to_show("the window again", &before);
}

#[test]
fn on_a_dense_screen_it_starts_broken_is_mended_and_animates_until_paused() {
    let viewer = Viewer::open("shader tint.glsl", &TINT.replace("c.rgb", "oops"), 2);
    let desktop = &viewer.desktop;
    desktop.wait_to_see("the mistake", |screen| screen.find_colour(MISTAKE));
    viewer.wait_until_idle();
    let [x, y] = viewer.wait_to_show("the input, pixel for pixel", &input());
    assert!((300..400).contains(&(x + 32)), "the controls take twice the pixels: {x}");

    viewer.save(
        "tint.glsl",
        "vec4 color(vec4 c) { return vec4(1.0, 0.0, fract(tf_time / 9.0), 1.0); }",
    );
    let blue =
        |screen: &Shot| Some(screen.at(x, y)).filter(|it| it[..2] == [255, 0]).map(|it| it[2]);
    let first = desktop.wait_to_see("the animation", blue);
    desktop.wait_to_see("a later frame", |screen| blue(screen).filter(|&level| level != first));
    desktop.send("key space");
    viewer.wait_until_idle();
    desktop.send("key r");
    desktop.wait_to_see("time 0", |screen| blue(screen).filter(|&level| level == 0));
}

#[test]
fn a_dim_image_and_data_get_contrast_which_saving_leaves_out() {
    const BAR: [u8; 3] = [171; 3];
    // Three levels of a 12-bit sensor, and one hot pixel.
    let third = |x: usize, y: usize| (x / 8 + y / 5) % 3;
    let level =
        |at: usize| if at == 0 { u16::MAX } else { [100, 900, 4100][third(at % 64, at / 64)] };
    let stretched =
        Shot::from_fn(64, 40, |x, y| [if x + y == 0 { 255 } else { [0, 51, 255][third(x, y)] }; 3]);
    let plain =
        Shot::from_fn(64, 40, |x, y| [((u32::from(level(64 * y + x)) + 128) / 257) as u8; 3]);
    for (bands, shape) in [(1, "40, 64"), (2, "40, 64, 2"), (5, "40, 64, 5")] {
        let desktop = Desktop::new(Size::new(640, 400));
        let samples = (0..64 * 40 * bands).flat_map(|at| level(at / bands).to_le_bytes());
        let file = npy("<u2", false, shape, &samples.collect::<Vec<_>>());
        fs::write(desktop.path("in.npy"), &file).unwrap();
        let arguments = ["in.npy", "-o", "out.npy", "--data"];
        let viewer = Viewer::start(desktop, &arguments[..if bands == 1 { 3 } else { 4 }], 1);
        viewer.wait_to_show("the stretched picture", &stretched);
        viewer
            .desktop
            .wait_to_see("the histogram", |screen| screen.find(&Shot::from_fn(1, 40, |_, _| BAR)));
        viewer.desktop.send("key s");
        assert!(wait_for("the file", || fs::read(viewer.desktop.path("out.npy")).ok()) == file);
        if bands == 1 {
            viewer.desktop.send("key c");
            viewer.wait_to_show("the picture as it is", &plain);
        }
    }
}

#[test]
fn with_no_display_it_points_to_run() {
    let mut view = texelflow();
    let output =
        view.arg("view").env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!((output.status.code(), message.lines().count()), (Some(1), 1), "{message}");
    assert!(message.contains("no display") && message.contains("texelflow run"), "{message}");
}
