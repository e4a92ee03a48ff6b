//! Whole host programs, in Rust, C, C++ and CUDA. `make host-test` installs the C library under
//! `TEXELFLOW_PREFIX`, and runs these.

#[path = "../../examples/bloom/main.rs"]
#[allow(dead_code, reason = "its `main`")]
mod bloom;
mod game;
mod gstreamer;
#[path = "../../examples/tensor.rs"]
#[allow(dead_code, clippy::duplicate_mod, reason = "its `main`, and bloom's scene")]
mod tensor;

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Deserializer, Value, json};
use tempfile::TempDir;
use texelflow::{Depth, Gpu, ImageDesc, Layout, Pixels};

/// Not set for cargo itself, which would rebuild every crate that asks `pkg-config`.
const PATHS: &str = r#"export PKG_CONFIG_PATH="$TEXELFLOW_PREFIX/lib/pkgconfig" \
    LD_LIBRARY_PATH="$TEXELFLOW_PREFIX/lib:$LD_LIBRARY_PATH""#;
const FLAGS: &str = "$(pkg-config --cflags --libs texelflow)";
const UNDER_XVFB: &str = "xvfb-run -a";
const STRICT: &str = "-Wall -Wextra -Wpedantic -Werror";

/// Runs a shell command in which `$TO` is a new folder, and gives that folder.
#[track_caller]
fn shell(command: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    let script = format!("{PATHS}; {command}");
    let status = Command::new("sh").args(["-c", &script]).env("TO", folder.path()).status();
    assert!(status.unwrap().success(), "{command}");
    folder
}

/// The command that builds an example into `$TO`, through the CMake package.
fn cmake(example: &str) -> String {
    let options = format!("-DCMAKE_PREFIX_PATH=\"$TEXELFLOW_PREFIX\" -DCMAKE_C_FLAGS='{STRICT}'");
    format!(
        "cmake -S examples/{example} -B $TO {options} >/dev/null && cmake --build $TO >/dev/null"
    )
}

/// How many lines of a host's source use the C interface.
fn lines_of_ours(path: &str) -> usize {
    let source = fs::read_to_string(path).unwrap().to_lowercase();
    source.lines().filter(|line| line.contains("txf_")).count()
}

/// The 8-bit colour at each place of `out.png`, which must be of this size.
fn picture(folder: &Path, width: usize, height: usize) -> impl Fn(usize, usize) -> [u8; 3] + use<> {
    let image = Gpu::headless().unwrap().open(folder.join("out.png")).unwrap();
    let size = image.desc().size();
    assert_eq!((size.width as usize, size.height as usize), (width, height));
    let mut rgb = Pixels::zeroed(ImageDesc::new(size, Layout::Rgb, Depth::U8)).unwrap();
    image.download_into(&mut rgb).unwrap();
    move |x, y| rgb.bytes().as_chunks().0[y * width + x]
}

/// The lamp spans columns 128 to 191 and rows 72 to 107. It exceeds white by 5, 2 and 0.5.
fn assert_blooms(folder: &Path) {
    let at = picture(folder, 640, 360);
    let weight = |offset: i32| (-f64::from(offset * offset) / (2.0 * 8.0 * 8.0)).exp();
    let share = |from: i32, to: i32| {
        (from..=to).map(weight).sum::<f64>() / (-99..=99).map(weight).sum::<f64>()
    };
    for (x, y) in [(200, 90), (160, 58), (120, 115), (160, 270), (639, 0)] {
        let glow = share(128 - x, 191 - x) * share(72 - y, 107 - y);
        let got = at(x as usize, y as usize);
        for (level, excess) in got.into_iter().zip([5.0, 2.0, 0.5]) {
            let wanted = 255.0 * f64::min(0.2 + glow * excess, 1.0);
            // The kernel is cut off at three sigma, which costs up to 0.14% of the excess.
            assert!((f64::from(level) - wanted).abs() < 2.5, "({x}, {y}) is {got:?}: {wanted}");
        }
    }
    assert_eq!(at(160, 90), [255; 3]);
}

#[test]
fn a_rust_host_blooms() {
    let folder = TempDir::new().unwrap();
    bloom::render(&folder.path().join("out.png")).unwrap();
    assert_blooms(folder.path());
}

#[test]
fn a_box_in_a_hosts_tensor_maps_back_to_its_frame() {
    let frames = tensor::render().unwrap();
    assert_eq!(frames.len(), 3);
    for (size, edges) in frames {
        // The lamp spans 20% to 30% of each side. A pixel of the tensor covers up to two.
        let [width, height] = [size.width, size.height].map(f64::from);
        let lamp = [0.2 * width, 0.2 * height, 0.3 * width, 0.3 * height];
        let is_near = edges.iter().zip(lamp).all(|(edge, wanted)| (edge - wanted).abs() <= 1.0);
        assert!(is_near, "{size}: {edges:?}");
    }
}

#[test]
fn a_c_host_blooms_with_the_static_library() {
    let flags = "$(pkg-config --static --cflags --libs texelflow)";
    let build = format!("cc -std=c99 {STRICT} examples/c/bloom.c {flags} -lEGL -lOpenGL -o $TO/a");
    assert_blooms(shell(&format!("{build} && LD_LIBRARY_PATH= $TO/a $TO/out.png")).path());
}

#[test]
fn both_libraries_export_what_the_header_declares_and_no_more() {
    let names = |command: &str| {
        let folder = shell(&format!("cd $TEXELFLOW_PREFIX && {command} | sort -u >$TO/names"));
        fs::read_to_string(folder.path().join("names")).unwrap()
    };
    let declared = names(r"cc -E include/texelflow.h | grep -oP 'txf_\w+(?=\()'");
    assert!(declared.contains("txf_run\n"), "{declared}");
    assert_eq!(names("nm -gj --defined-only lib/libtexelflow.a | grep -v -e : -e '^$'"), declared);
    assert_eq!(names("nm -Dj --defined-only lib/libtexelflow.so"), declared);
}

#[test]
fn cpp_takes_any_loader_with_no_cast() {
    shell(&format!(
        "c++ -std=c++11 {STRICT} -fsyntax-only tests/hosts/loaders.cpp $(pkg-config --cflags texelflow)"
    ));
}

/// Runs a C program of `tests/hosts`, and gives what it prints.
#[track_caller]
fn passes(name: &str) -> String {
    let libraries = "-lEGL -lOpenGL -lm -pthread";
    let build = format!("cc -std=c99 {STRICT} tests/hosts/{name}.c {FLAGS} {libraries} -o $TO/a");
    let folder = shell(&format!("{build} && $TO/a >$TO/printed"));
    fs::read_to_string(folder.path().join("printed")).unwrap()
}

#[test]
fn images_plans_and_streams_work_and_refuse_what_is_wrong() {
    passes("interface");
}

#[test]
fn data_and_ports_of_each_kind_work() {
    passes("ports");
}

#[test]
fn buffers_kernels_and_transforms_work() {
    passes("compute");
}

#[test]
fn a_second_thread_sets_values_and_learns_of_them() {
    let printed = passes("controls");
    let texts = Deserializer::from_str(&printed).into_iter::<Value>().map(Result::unwrap);
    let [version, passes, steps, ops] = &texts.collect::<Vec<_>>()[..] else { panic!("{printed}") };
    let named = |all: &Value, name: &str| {
        all.as_array().unwrap().iter().find(|it| it["name"] == name).expect(name).clone()
    };
    assert_eq!(version, env!("CARGO_PKG_VERSION"));
    assert!(passes[0]["label"].as_str().unwrap().contains("shader"), "{passes}");
    assert!(passes[0]["milliseconds"].as_f64().unwrap() > 0.0, "{passes}");
    let param = |step, name| named(&named(steps, step)["params"], name);
    let gain = param("shader", "gain");
    assert_eq!(
        [&gain["type"], &gain["default"], &gain["value"]],
        [&json!("number"), &json!(1.0), &json!(5.0)]
    );
    assert_eq!(param("shader", "level")["value"], 8.0);
    assert_eq!(param("resize", "width")["value"], 3.0);
    assert_eq!(named(&named(ops, "blur")["params"], "sigma")["range"], json!([0.0, 1000.0]));
}

#[test]
fn an_opencv_matrix_and_a_rectangle_of_it_are_filtered() {
    // Debian's package of the core module has no pkg-config file.
    let opencv = "-isystem /usr/include/opencv4 -lopencv_core";
    let build = format!("c++ {STRICT} examples/c/opencv.cpp {FLAGS} {opencv} -o $TO/a");
    let at = picture(shell(&format!("{build} && $TO/a $TO/out.png")).path(), 255, 200);
    for (x, y) in (0..200).flat_map(|y| (0..255).map(move |x| (x, y))) {
        let is_hidden = (30..135).contains(&x) && (45..105).contains(&y);
        let [red, green] = [x, y].map(|it| if is_hidden { it / 15 * 15 + 7 } else { it });
        assert_eq!(at(x, y), [red as u8, green as u8, 40].map(|level| !level), "({x}, {y})");
    }
}

#[test]
#[ignore = "needs nvcc and an NVIDIA card"]
fn frames_from_cuda_are_filtered() {
    let build = format!("nvcc examples/c/cuda.cu {FLAGS} -o $TO/a");
    let at = picture(shell(&format!("{build} && $TO/a invert $TO/out.png")).path(), 1920, 1080);
    for (x, y) in (0..1080).flat_map(|y| (0..1920).map(move |x| (x, y))) {
        assert_eq!(at(x, y), [x + 9, y, x ^ y].map(|level| !(level as u8)), "({x}, {y})");
    }
}
