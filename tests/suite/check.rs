//! `texelflow check`.

use texelflow::ops;

use crate::support::texelflow;

#[test]
fn every_op_is_checked_and_passes() {
    let ended = texelflow().arg("check").output().unwrap();
    let report = String::from_utf8(ended.stdout).unwrap();
    assert!(ended.status.success(), "{report}");
    let passed =
        || report.lines().filter(|row| row.starts_with("ok ")).flat_map(|row| row.split(' '));
    let names = ops::catalogue().into_iter().map(|op| op.name());
    let missing: Vec<_> = names.filter(|&name| passed().all(|word| word != name)).collect();
    assert!(missing.is_empty(), "add {missing:?} to check_answers.py, and run `make answers`");
}

#[test]
fn a_name_that_picks_no_check_is_wrong_usage() {
    assert_eq!(texelflow().args(["check", "nothing"]).output().unwrap().status.code(), Some(2));
}
