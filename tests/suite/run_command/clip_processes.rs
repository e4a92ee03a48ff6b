//! What a video takes while it is made, and what is left when it cannot be finished.

use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use super::Desk;

impl Desk {
    /// The command lines of the processes that work in this folder.
    fn processes(&self) -> Vec<String> {
        let here = fs::canonicalize(self.0.path()).unwrap();
        let all = fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path());
        let ours =
            all.filter(|process| fs::read_link(process.join("cwd")).is_ok_and(|it| it == here));
        ours.filter_map(|process| fs::read_to_string(process.join("cmdline")).ok()).collect()
    }

    #[track_caller]
    fn assert_untouched(&self) {
        assert_eq!(self.files_in("out"), ["old.mp4"]);
        assert_eq!(fs::read(self.path("out/old.mp4")).unwrap(), b"old");
        assert_eq!(self.processes(), [""; 0]);
    }

    /// Runs with an `ffmpeg` whose encoder starts with these lines of shell.
    fn messages_with_encoder(&self, lines: &str) -> String {
        let path = env::var("PATH").unwrap();
        let script = format!(
            "#!/bin/sh\nPATH='{path}'\ncase \"$*\" in *pipe:0*) {lines};; esac\nexec ffmpeg \"$@\""
        );
        self.put("bin/ffmpeg", script);
        fs::set_permissions(self.path("bin/ffmpeg"), fs::Permissions::from_mode(0o755)).unwrap();
        let mut command = self.command("in.mkv -o out/old.mp4");
        let ended =
            command.env("PATH", format!("{}:{path}", self.path("bin").display())).output().unwrap();
        assert_eq!(ended.status.code(), Some(1));
        String::from_utf8(ended.stderr).unwrap()
    }
}

fn desk_with_a_clip(frames: u32) -> Desk {
    let desk = Desk::new();
    desk.put_clip("in.mkv", frames, "-s 160x120 -pix_fmt yuv420p -preset ultrafast");
    desk.put("out/old.mp4", "old");
    desk
}

#[test]
fn a_damaged_clip_is_named() {
    let desk = desk_with_a_clip(60);
    desk.tool("ffmpeg", "-i in.mkv -c copy -movflags faststart in.mp4");
    for name in ["in.mkv", "in.mp4"] {
        let whole = fs::read(desk.path(name)).unwrap();
        desk.put(name, &whole[..whole.len() * 4 / 5]);
        desk.expect(&format!("{name} -o out/old.mp4"), 1, &format!("{name}: cannot decode: "));
    }
    desk.put("empty.mp4", "");
    desk.expect("empty.mp4 -o out/old.mp4", 1, "empty.mp4: it is damaged, or no video");
    desk.tool("ffmpeg", "-f lavfi -i sine=duration=0.1 sound.mp4");
    desk.expect("sound.mp4 -o out/old.mp4", 1, "sound.mp4: it holds no video");
    desk.assert_untouched();
}

#[test]
fn an_encoder_that_fails_leaves_the_old_file() {
    let desk = desk_with_a_clip(60);
    let died = desk.messages_with_encoder("head -c 50000; kill -9 $$");
    assert!(died.contains("old.mp4: cannot encode: ffmpeg ended with signal: 9"), "{died}");
    // To the encoder, a limit on the size of files is a disk that fills up.
    let full = desk.messages_with_encoder("trap '' XFSZ; ulimit -f 4");
    assert!(full.contains("old.mp4: cannot encode: ") && full.contains("too large"), "{full}");
    desk.expect("in.mkv -o out/old.mp4 --codec bogus", 1, "no encoder `bogus`");
    desk.expect(
        "in.mkv -o out/old.mp4 --codec huffyuv",
        1,
        "cannot encode: Could not find tag for codec",
    );
    desk.expect("in.mkv -o out/new.png", 2, "a video is written as one of mp4");
    desk.assert_untouched();
}

#[test]
fn a_kill_leaves_no_file_and_no_process() {
    let desk = desk_with_a_clip(2000);
    let wait_for = |what: &str, holds: &dyn Fn(Vec<String>) -> bool| {
        let start = Instant::now();
        while !holds(desk.processes()) {
            assert!(start.elapsed() < Duration::from_secs(60), "{what} never came");
            thread::sleep(Duration::from_millis(5));
        }
    };
    let mut child = desk.command("in.mkv -o out/old.mp4").stderr(Stdio::null()).spawn().unwrap();
    wait_for("the encoder", &|all| all.iter().any(|it| it.contains("pipe:0")));
    child.kill().unwrap();
    assert!(!child.wait().unwrap().success());
    wait_for("the children's end", &|all| all.is_empty());
    desk.assert_untouched();
}

#[test]
fn without_ffmpeg_it_says_what_to_install() {
    let desk = Desk::new();
    desk.put("in.mp4", "");
    let ended =
        desk.command("in.mp4 -o out.mp4").env("PATH", desk.path("nowhere")).output().unwrap();
    let message = String::from_utf8(ended.stderr).unwrap();
    assert!(ended.status.code() == Some(1) && message.contains("install ffmpeg"), "{message}");
}

#[test]
fn memory_does_not_grow_with_the_frames() {
    // Processes that run at once do not share NVIDIA's cache, and compiling takes memory.
    let cache = tempfile::tempdir().unwrap();
    let peak_kib = |frames| {
        let desk = desk_with_a_clip(frames);
        let mut command = desk.command("in.mkv -o new.y4m");
        command.env("__GL_SHADER_DISK_CACHE_PATH", cache.path());
        let mut child = command.stderr(Stdio::null()).spawn().unwrap();
        let (status, mut peak) = (format!("/proc/{}/status", child.id()), 0);
        while child.try_wait().unwrap().is_none() {
            let facts = fs::read_to_string(&status).unwrap_or_default();
            let kib = facts.split_once("VmHWM:").and_then(|it| it.1.split_whitespace().next());
            peak = kib.map_or(peak, |it| it.parse::<u32>().unwrap());
            thread::sleep(Duration::from_millis(2));
        }
        assert!(child.wait().unwrap().success());
        peak
    };
    // The first run leaves its programs in the driver's cache. The further frames are 25 MiB.
    let [_, few, many] = [1, 100, 1000].map(peak_kib);
    assert!(many < few + (12 << 10), "{few} KiB, and then {many}");
}
