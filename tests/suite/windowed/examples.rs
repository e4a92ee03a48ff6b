//! The windowed examples.

use std::io::Write;
use std::process::{Command, Stdio};

use texelflow::Size;

use super::desktop::{Desktop, Running, Shot, wait_for};

/// Through Cargo, so that it is built even when only the suite was asked for.
fn example(desktop: &Desktop, words: &str) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    desktop.host(&mut cargo).current_dir(env!("CARGO_MANIFEST_DIR"));
    cargo.args(["run", "--quiet", "--example"]).args(words.split(' ')).stdin(Stdio::piped());
    cargo
}

struct Demo {
    process: Running,
    desktop: Desktop,
}

impl Demo {
    fn start(words: &str, title: &str) -> Self {
        let desktop = Desktop::new(Size::new(160, 120));
        let process = Running(example(&desktop, words).spawn().unwrap());
        desktop.focus(title);
        Self { process, desktop }
    }

    /// Waits for a picture of many colours, and then for another one.
    fn wait_to_move(&self) {
        let is_rich = |screen: &Shot| {
            screen.pixels.iter().collect::<std::collections::HashSet<_>>().len() > 30
        };
        let first = self.desktop.wait_to_see("a picture", |it| is_rich(it).then(|| it.clone()));
        self.desktop.wait_to_see("another", |it| (is_rich(it) && *it != first).then_some(()));
    }

    fn escape(mut self) {
        self.desktop.send("key Escape");
        assert!(wait_for("the end", || self.process.0.try_wait().unwrap()).success());
    }
}

#[test]
fn the_julia_set_follows_the_pointer() {
    let demo = Demo::start("julia", "Julia");
    // Here the constant is 0, whose set is the unit disc: the same in a mirror, unlike most.
    let is_symmetric = |screen: &Shot| {
        let mirrored = |x: usize, y| screen.at(x, y) == screen.at(159 - x, y);
        (0..160 * 120).filter(|at| mirrored(at % 160, at / 160)).count() > 19_000
    };
    demo.desktop.send("mousemove 50 20");
    demo.desktop.wait_to_see("a slanted set", |it| (!is_symmetric(it)).then_some(()));
    demo.desktop.send("mousemove 120 60");
    demo.desktop.wait_to_see("a disc", |it| {
        (is_symmetric(it) && it.at(80, 60) != it.at(80, 0)).then_some(())
    });
    demo.escape();
}

#[test]
fn the_reaction_spreads_from_where_the_pointer_draws() {
    let demo = Demo::start("reaction", "Reaction");
    demo.wait_to_move();
    demo.desktop.send("mousemove 140 15 mousedown 1");
    let sand = [255, 224, 158];
    demo.desktop.wait_to_see("the brush", |it| {
        (it.part([136, 11], 8, 8).pixels == [sand; 64]).then_some(())
    });
    demo.escape();
}

#[test]
fn the_galaxy_turns() {
    let demo = Demo::start("galaxy", "Galaxy");
    demo.wait_to_move();
    demo.escape();
}

#[test]
fn piped_frames_are_shown_upright_whatever_their_alpha() {
    let mut demo = Demo::start("play 160x100", "Frames");
    for blue in [1, 2] {
        let frame = Shot::from_fn(160, 100, |x, y| [x as u8, y as u8, blue]);
        let bytes: Vec<_> = frame.pixels.iter().flat_map(|&[r, g, b]| [r, g, b, 0]).collect();
        demo.process.0.stdin.as_ref().unwrap().write_all(&bytes).unwrap();
        assert_eq!(demo.desktop.wait_to_see("the frame", |screen| screen.find(&frame)), [0, 10]);
    }
    demo.process.0.stdin = None;
    demo.escape();
}
