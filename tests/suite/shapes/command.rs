//! `texelflow shapes`.

use std::process::Output;

use serde_json::{Value, json};
use tempfile::TempDir;
use texelflow::io::{self, ReadOptions};
use texelflow::{Depth, Layout, Pixels};

use super::canvas::{BLACK, Canvas, Polygon, WHITE};
use super::templates::key_picture;
use crate::support::{Picture, gpu, texelflow};

/// A folder with three grey pictures.
fn pictures() -> TempDir {
    let (folder, gpu) = (tempfile::tempdir().unwrap(), gpu());
    let mut square = Canvas::new(100, 80, WHITE);
    square.fill(&Polygon(vec![[19.5, 9.5], [69.5, 9.5], [69.5, 49.5], [19.5, 49.5]]), BLACK);
    for (name, canvas) in
        [("box.png", square), ("key.png", key_picture()), ("blank.png", Canvas::new(64, 48, WHITE))]
    {
        let image = canvas.upload(&gpu);
        let mut grey =
            Pixels::zeroed(image.desc().with_layout(Layout::Grey).with_depth(Depth::U8)).unwrap();
        image.download_into(&mut grey).unwrap();
        io::write(folder.path().join(name), &grey, &Default::default(), &Default::default())
            .unwrap();
    }
    folder
}

fn shapes(folder: &TempDir, arguments: &[&str]) -> Output {
    texelflow().current_dir(folder).arg("shapes").args(arguments).output().unwrap()
}

#[track_caller]
fn printed(folder: &TempDir, arguments: &[&str]) -> Value {
    let output = shapes(folder, arguments);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn it_prints_json() {
    let folder = pictures();
    let rectangle =
        json!({"kind": "rectangle", "box": [20, 10, 50, 40], "center": [44.5, 29.5], "score": 1.0});
    assert_eq!(printed(&folder, &["box.png"]), json!([rectangle]));
    assert_eq!(printed(&folder, &["box.png", "--min-size", "51"]), json!([]));
    assert_eq!(shapes(&folder, &["blank.png"]).stdout, b"[]\n");

    let found = &printed(&folder, &["key.png", "--like", "key.png"])[0];
    let [scale, angle] = ["scale", "angle"].map(|key| found[key].as_f64().unwrap());
    assert_eq!(found["kind"], "match");
    assert!((scale - 1.0).abs() < 0.005 && angle.min(360.0 - angle) < 0.5, "{found}");
}

#[test]
fn it_looks_at_the_result_of_a_pipeline() {
    let folder = pictures();
    assert_eq!(printed(&folder, &["box.png", "-p", "contrast 0"]), json!([]));
    assert_eq!(printed(&folder, &["box.png", "-p", "sobel"])[0]["kind"], "rectangle");
}

#[test]
fn it_draws_in_colour_on_the_outline_alone() {
    let folder = pictures();
    printed(&folder, &["box.png", "--draw", "marked.png"]);
    let (marked, _) = io::read(folder.path().join("marked.png"), &ReadOptions::default()).unwrap();
    let marked = Picture::from_pixels(&marked);
    let cyan = [0.0, 1.0, 1.0, 1.0];
    for (x, y, colour) in [(20, 30, cyan), (45, 49, cyan), (45, 30, BLACK), (10, 30, WHITE)] {
        assert_eq!(marked.at(x, y, "clamp"), colour, "at {x}, {y}");
    }
}

#[test]
fn a_mistake_is_named_and_prints_no_json() {
    let folder = pictures();
    let mistakes: [(&[&str], i32, &str); 5] = [
        (&["missing.png"], 1, "missing.png"),
        (&["box.png", "--like", "blank.png"], 1, "blank.png: the template shows no outline"),
        (&["box.png", "--min-score", "80"], 2, "from 0 to 1"),
        (&["box.png", "--draw", "./box.png"], 2, "would replace"),
        (&["box.png", "--like", "key.png", "--draw", "key.png"], 2, "would replace"),
    ];
    for (arguments, status, cause) in mistakes {
        let output = shapes(&folder, arguments);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(status) && message.contains(cause),
            "{arguments:?}: {message}"
        );
        assert!(output.stdout.is_empty());
    }
}
