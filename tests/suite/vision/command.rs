//! `texelflow measure`.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::texelflow;

/// A 2x2 square of grey 204 and one white pixel, and a black picture.
fn folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    let write = |name, rows| fs::write(folder.path().join(name), format!("P2 5 2 255\n{rows}\n"));
    write("a, \"b\".pgm", "204 204 0 0 0 204 204 0 0 255").unwrap();
    write("black.pgm", "0 0 0 0 0 0 0 0 0 0").unwrap();
    folder
}

/// The exit status, standard output and standard error.
fn measure(folder: &TempDir, arguments: &[&str]) -> (i32, String, String) {
    let output = texelflow().current_dir(folder).arg("measure").args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn a_folder_gives_a_row_for_each_file_and_a_bad_one_stops_no_other() {
    let folder = folder();
    fs::write(folder.path().join("bad.png"), "no picture").unwrap();
    let (status, rows, errors) = measure(&folder, &["stats", ".", "-p", "brightness 2"]);
    assert!(status == 1 && errors.contains("bad.png"), "{errors}");
    let rows: Vec<Value> = serde_json::from_str(&rows).unwrap();
    let found: Vec<_> = rows.iter().map(|row| json!([row["file"], row["max"]])).collect();
    assert_eq!(found, [json!(["./a, \"b\".pgm", 3.0]), json!(["./black.pgm", 2.0])]);
}

#[test]
fn csv_quotes_names_and_has_the_means_of_the_original() {
    let arguments = ["regions", ".", "-p", "threshold", "--min-area", "2", "--format", "csv"];
    let (status, table, _) = measure(&folder(), &arguments);
    let [titles, row] = table.lines().collect::<Vec<_>>()[..] else { panic!("{table}") };
    assert!(titles.starts_with("file,region,area,x,y,width,height,center_x,center_y,mean,"));
    assert!(
        status == 0 && row.starts_with(r#""./a, ""b"".pgm",1,4,0,0,2,2,0.5,0.5,0.8000"#),
        "{row}"
    );

    let (_, table, _) = measure(&folder(), &["histogram", "black.pgm", "--format", "csv"]);
    assert_eq!(table.lines().nth(1).unwrap(), format!("black.pgm,grey,10{}", ",0".repeat(255)));
}

#[test]
fn no_regions_is_an_empty_array_and_a_new_size_has_no_means() {
    assert_eq!(measure(&folder(), &["regions", "black.pgm"]).1, "[]\n");
    let (_, rows, errors) = measure(&folder(), &["regions", ".", "-p", "crop 0,0,3,2"]);
    let [row] = &serde_json::from_str::<Vec<Value>>(&rows).unwrap()[..] else { panic!("{rows}") };
    assert!(row["area"] == 4 && row["mean"].is_null() && errors.contains("no means"), "{row}");
}

#[test]
fn wrong_usage_and_a_missing_file_print_no_rows() {
    for (arguments, expected) in [
        (&["stats", "black.pgm", "--min-area", "3"][..], 2),
        (&["stats", "black.pgm", "-p", "bulr"], 2),
        (&["stats", "missing.png"], 1),
    ] {
        let (status, rows, _) = measure(&folder(), arguments);
        assert_eq!((status, &*rows), (expected, ""), "{arguments:?}");
    }
}

#[test]
fn a_pipeline_that_does_not_fit_one_file_names_it_and_goes_on() {
    let folder = folder();
    fs::write(folder.path().join("b.pgm"), "P2 1 1 255 0\n").unwrap();
    let (status, rows, errors) = measure(&folder, &["stats", ".", "-p", "crop 2,0,2,2"]);
    assert!(status == 1 && errors.contains("./b.pgm: crop"), "{errors}");
    assert_eq!(serde_json::from_str::<Vec<Value>>(&rows).unwrap().len(), 2);
}

#[test]
fn a_pipeline_can_shrink_a_file_that_no_texture_holds() {
    let folder = folder();
    let wide = [&b"P5 70000 10 255\n"[..], &vec![255; 700_000]].concat();
    fs::write(folder.path().join("wide.pgm"), wide).unwrap();
    let (_, rows, errors) = measure(&folder, &["regions", "wide.pgm", "-p", "resize scale=0.1"]);
    assert!(rows.contains(r#""area":7000,"#), "{errors}");

    let shapes = texelflow().current_dir(&folder).args(["shapes", "wide.pgm"]).output().unwrap();
    assert!(String::from_utf8_lossy(&shapes.stderr).contains("error: wide.pgm: "));
}

#[test]
#[cfg(unix)]
fn a_file_name_stays_text_and_stays_apart_from_others() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    let folder = folder();
    let names: [&[u8]; 6] = [b"=1+1", b"@a", b"-b", b"+c", b"caf\xe9", b"caf\xe8"];
    let names = names.map(OsStr::from_bytes);
    for name in names {
        fs::copy(folder.path().join("black.pgm"), folder.path().join(name)).unwrap();
    }
    let mut command = texelflow();
    command.current_dir(&folder).args(["measure", "stats", "--format", "csv", "--"]).args(names);
    let table = String::from_utf8(command.output().unwrap().stdout).unwrap();
    let mut found: Vec<_> = table.lines().skip(1).flat_map(|row| row.split(',').next()).collect();
    found.sort_unstable();
    assert_eq!(found, ["./+c", "./-b", "./=1+1", "./@a", "caf\u{fffd}E8", "caf\u{fffd}E9"]);
}
