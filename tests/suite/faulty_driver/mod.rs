//! The command on a driver with faults. `driver.c` lists them.
#![cfg(target_os = "linux")]

use std::fs;
use std::process::Command;

use image::GrayImage;
use tempfile::TempDir;

use crate::support::texelflow;

/// A folder to run the command in, which holds the driver.
struct Machine(TempDir);

impl Machine {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let library = folder.path().join("driver.so");
        let mut cc = Command::new("cc");
        cc.args(["-shared", "-fPIC", "tests/suite/faulty_driver/driver.c", "-ldl", "-o"]);
        assert!(cc.arg(&library).status().unwrap().success(), "`.ci/install egl_headers`");
        let vendor =
            serde_json::json!({"file_format_version": "1.0.0", "ICD": {"library_path": library}});
        fs::write(folder.path().join("driver.json"), vendor.to_string()).unwrap();
        Self(folder)
    }

    /// The exit status, and all that it printed.
    fn run(&self, faults: &[(&str, &str)], words: &str) -> (i32, String) {
        let mut command = texelflow();
        command.current_dir(&self.0).args(words.split(' ')).envs(faults.iter().copied());
        command.env("__EGL_VENDOR_LIBRARY_FILENAMES", "driver.json").env_remove("DISPLAY");
        let ended = command.output().unwrap();
        let printed = String::from_utf8([ended.stdout, ended.stderr].concat()).unwrap();
        (ended.status.code().unwrap_or_else(|| panic!("killed: {printed}")), printed)
    }

    /// Fills `in` with a file of each width, named and coloured by its number.
    fn put_photos(&self, widths: &[u32]) {
        fs::create_dir(self.0.path().join("in")).unwrap();
        for (number, &width) in (0..).zip(widths) {
            let photo = GrayImage::from_pixel(width, 3, [10 * number + 5].into());
            photo.save(self.0.path().join(format!("in/{number}.png"))).unwrap();
        }
    }

    /// The numbers of the files in `out`, which must be inverted. It removes them.
    fn take_results(&self) -> Vec<u8> {
        let is_there = |number: &u8| {
            let result = image::open(self.0.path().join(format!("out/{number}.png")));
            let is_right = |it: GrayImage| it.iter().all(|&level| level == 250 - 10 * number);
            result.map(|it| assert!(is_right(it.into_luma8()), "{number}.png is wrong")).is_ok()
        };
        let numbers = (0..10).filter(is_there).collect();
        fs::remove_dir_all(self.0.path().join("out")).unwrap();
        numbers
    }
}

#[test]
fn a_broken_device_stops_no_other() {
    let (machine, fault) = (Machine::new(), [("BROKEN_DEVICE", "1")]);
    let (status, list) = machine.run(&fault, "info");
    assert!(status == 0 && list.starts_with("device 0: unusable"), "{list}");
    assert!(list.lines().nth(1).unwrap().contains(", OpenGL 4."), "{list}");
    assert!(!list.contains("panicked"), "{list}");

    machine.put_photos(&[5]);
    assert_eq!(machine.run(&fault, "run in -o out -p invert").0, 0);
    assert_eq!(machine.take_results(), [0]);
    let (status, message) = machine.run(&fault, "--device 0 run in -o out -p invert");
    assert!(status == 1 && message.contains("does not start"), "{message}");
}

#[test]
fn after_a_reset_nothing_is_saved() {
    let machine = Machine::new();
    machine.put_photos(&[5]);
    for fault in [("RESET_AT", "1"), ("RESET_BYTES", "15")] {
        let (status, message) = machine.run(&[fault], "run in/0.png -o out.png -p invert");
        assert!(status == 1 && message.contains("the GPU was reset"), "{message}");
        assert!(!machine.0.path().join("out.png").exists());
    }
}

#[test]
fn a_reset_in_a_batch_loses_no_file() {
    let machine = Machine::new();
    machine.put_photos(&[5; 6]);
    for dispatch in ["4", "5", "6"] {
        let (status, message) = machine.run(&[("RESET_AT", dispatch)], "run in -o out -p invert");
        assert!(status == 0 && message.contains(".png: the GPU was reset"), "{message}");
        assert_eq!(machine.take_results(), [0, 1, 2, 3, 4, 5]);
    }
}

#[test]
fn a_reset_loses_no_measurement_and_no_clip() {
    let machine = Machine::new();
    machine.put_photos(&[5; 3]);
    let (_, sound) = machine.run(&[], "measure stats in --format csv");
    let (status, printed) = machine.run(&[("RESET_AT", "2")], "measure stats in --format csv");
    assert!(status == 0 && printed.contains("0.png: the GPU was reset"), "{printed}");
    assert!(printed.lines().take(4).eq(sound.lines().take(4)), "{printed}");

    fs::create_dir(machine.0.path().join("clips")).unwrap();
    let frames = |luma| [&b"FRAME\n"[..], &[luma; 4], &[128; 8]].concat().repeat(3);
    for name in ["a", "b"] {
        let clip = [b"YUV4MPEG2 W2 H2 F10:1 C444\n".to_vec(), frames(16)].concat();
        fs::write(machine.0.path().join(format!("clips/{name}.y4m")), clip).unwrap();
    }
    let (status, message) = machine.run(&[("RESET_AT", "2")], "run clips -o out -p invert");
    assert!(status == 0 && message.contains("a.y4m: ") && message.contains("reset"), "{message}");
    for name in ["a", "b"] {
        let clip = fs::read(machine.0.path().join(format!("out/{name}.y4m"))).unwrap();
        assert_eq!(clip.splitn(2, |&byte| byte == b'\n').nth(1).unwrap(), frames(235), "{name}");
    }
}

#[test]
fn a_file_that_always_resets_the_gpu_is_named_and_loses_no_other() {
    let machine = Machine::new();
    machine.put_photos(&[5, 5, 77, 5, 5]);
    let (status, message) = machine.run(&[("RESET_BYTES", "231")], "run in -o out -p invert");
    assert!(status == 1 && message.contains("error: in/2.png: the GPU was reset"), "{message}");
    assert_eq!(message.matches(".png").count(), message.matches("2.png").count(), "{message}");
    assert_eq!(machine.take_results(), [0, 1, 3, 4]);
}

#[test]
fn software_behind_a_virtual_machine_is_known_as_software() {
    let machine = Machine::new();
    for (name, class) in [("virgl (LLVMPIPE (LLVM 15))", "software"), ("virgl (NV137)", "hardware")]
    {
        let (_, list) = machine.run(&[("RENDERER", name)], "info");
        assert!(list.contains(&format!("renderer: {name} ({class})")), "{list}");
    }
}

#[test]
fn no_mapping_outlasts_its_use_on_zink_whose_fences_may_pass_early() {
    let machine = Machine::new();
    for (name, answer) in [("zink Vulkan 1.4(NV137)", "no"), ("NV137", "yes")] {
        let (_, list) = machine.run(&[("RENDERER", name)], "info");
        assert!(list.contains(&format!("(GL_ARB_buffer_storage): {answer}")), "{list}");
    }
}

#[test]
fn check_fails_when_a_kernel_is_miscompiled() {
    let machine = Machine::new();
    assert_eq!(machine.run(&[], "check linear").0, 0);
    // The exponent of sRGB becomes 2.7.
    let (status, report) = machine.run(&[("SPOILT", "2.4")], "check linear");
    let verdicts = report.lines().filter(|row| row.contains("linear"));
    let verdicts: Vec<_> = verdicts.flat_map(|row| row.split(' ').next()).collect();
    assert!(status == 1 && verdicts == ["WRONG", "ok", "ok"], "{report}");
}

#[test]
fn tiling_follows_the_free_memory() {
    let machine = Machine::new();
    // The first needs under half a gigabyte, and the second about nine.
    for (gibibytes, size, is_tiled) in [
        (1, "3000x3000", true),
        (4, "3000x3000", false),
        (24, "15000x15000", true),
        (80, "15000x15000", false),
    ] {
        let kib = (gibibytes << 20).to_string();
        let card = [("RENDERER", "card"), ("FREE_KIB", &kib)];
        let (_, plan) =
            machine.run(&card, &format!("plan --size {size} -p blur|blur|flip|sobel|median"));
        assert_eq!(plan.contains("in tiles"), is_tiled, "{gibibytes} GiB: {plan}");
    }
}

#[test]
fn bands_are_flushed_unless_the_device_shows_itself_fast() {
    let machine = Machine::new();
    let flushes = |proves_speed: bool| {
        let tuning = format!(r#"{{"band_reads": 20000, "proves_speed": {proves_speed}}}"#);
        let faults = [("COUNT_FLUSHES", "1"), ("TEXELFLOW_TUNING", &tuning)];
        let (status, printed) = machine.run(&faults, "run --size 64x64 -o out.png -p julia");
        assert_eq!(status, 0, "{printed}");
        printed.matches("flush").count()
    };
    // Each of the 16 workgroups is then a band.
    assert!(flushes(false) >= flushes(true) + 16);
}
