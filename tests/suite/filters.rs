//! What the filters promise besides their pixels, which `tests/python` holds against other libraries.

use std::fs;

use texelflow::{Alpha, Error, ErrorKind, Output, Pipeline, Size};

use crate::support::{Picture, every_path, filter, gpu};

const CUBE: &str = "assets/warm.cube";

fn picture() -> Picture {
    Picture::random(1, Size::new(61, 43), Alpha::Straight)
}

#[track_caller]
fn assert_refused(outcome: Result<impl Sized, Error>, kind: ErrorKind, cause: &str) {
    let error = outcome.err().unwrap_or_else(|| panic!("no error says: {cause}"));
    assert!(error.kind() == kind && error.to_string().contains(cause), "{error:?}");
}

#[test]
fn stencils_and_blocks_agree_on_both_classes_of_device() {
    let [usual, other] = every_path();
    for text in ["box 13 border=mirror", "erode 2 shape=disk", "resize 77 height=50 filter=linear"]
    {
        filter(&usual, text, &picture()).assert_close(
            &filter(&other, text, &picture()),
            1e-5,
            text,
        );
    }
}

#[test]
fn a_slider_compiles_nothing() {
    let (gpu, desc) = (gpu(), picture().to_pixels().desc());
    for (text, path, values) in [
        ("resize 30", "resize.width", ["7", "200"]),
        ("rotate 10", "rotate.degrees", ["-33", "100"]),
        ("crop 1,1,9,9", "crop.region", ["5,0,20,3", "0,0,61,43"]),
        // First, or it would find the kernels of the next.
        ("big = resize 200; in | blend big offset=-5,-5", "blend.offset", ["-9,-2", "500,0"]),
        ("blend in offset=1,1", "blend.offset", ["-9,2", "500,0"]),
        ("box 200", "box.radius", ["333", "4000"]),
        ("clahe tiles=7", "clahe.tiles", ["8", "16"]),
        ("julia", "julia.c", ["0,1", "0.3,0.5"]),
    ] {
        let pipeline = text.parse().unwrap();
        let mut plan = gpu.plan(&pipeline, &[("in", desc)], Output::default()).unwrap();
        let before = gpu.object_counts().programs;
        values.iter().for_each(|&value| plan.set(path, value).unwrap());
        assert_eq!(gpu.object_counts().programs, before, "{path}");
    }
}

#[test]
fn arguments_that_do_not_go_together_are_refused_with_the_cause() {
    use ErrorKind::{Limit, Pipeline as Mistake};
    let (gpu, desc) = (gpu(), picture().to_pixels().desc());
    for (text, kind, cause) in [
        ("resize", Mistake, "give `width`"),
        ("resize 9 scale=2", Mistake, "only one of"),
        ("resize 9 color=1", Mistake, "only for `fit=pad`"),
        ("resize like=nothing", Mistake, "`nothing`"),
        ("resize scale=1000 | resize scale=1000", Limit, "pixels a side"),
        ("crop 61,0,5,5", Mistake, "no pixel of the 61x43 image"),
        ("warp 1,0,0,0,1,0,0", Mistake, "9 or 6 numbers"),
        ("warp 0.1,0.2,0.3,0.4,0.5,0.6,0.7,0.8,0.9", Mistake, "no inverse"),
        ("m = resize 5; blend in mask=m", Mistake, "the mask is 5x4"),
        ("bilateral 90", Limit, "give a `radius`"),
        ("color-matrix 1,0,0,0,1,0,0,0,1,0", Mistake, "9 or 20 numbers"),
        ("solid 1,1", Mistake, "1, 3 or 4 numbers"),
    ] {
        let report = gpu.explain(&text.parse().unwrap(), &[("in", desc)], Output::default());
        assert_refused(report, kind, cause);
    }
}

#[test]
fn a_cube_file_reads_the_same_however_it_was_saved() {
    let (gpu, folder) = (gpu(), tempfile::tempdir().unwrap());
    let (clean, path) = (fs::read_to_string(CUBE).unwrap(), folder.path().join("my look.CUBE"));
    let expected = filter(&gpu, &format!("lut {CUBE}"), &picture());
    let saved = [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into_bytes(),
        format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        [b"# \xa9 in Latin-1\n\n", clean.trim_end().as_bytes()].concat(),
        clean.replace('\n', "\r").into_bytes(),
        clean.replace(' ', "\t").replace('\n', "  # a remark\n\n ").into_bytes(),
        clean.replace('.', ",").to_lowercase().into_bytes(),
        clean.replace("0.200", "+2.0E-1").replace("0.030", ".03").into_bytes(),
    ];
    for (index, bytes) in saved.iter().enumerate() {
        fs::write(&path, bytes).unwrap();
        let result = filter(&gpu, &format!("lut \"{}\"", path.display()), &picture());
        result.assert_close(&expected, 0.0, &format!("form {index}"));
    }
}

#[test]
fn a_cube_file_may_take_or_give_video_levels() {
    let (gpu, folder) = (gpu(), tempfile::tempdir().unwrap());
    let (path, black, span) = (folder.path().join("video.cube"), 64.0 / 1023.0, 876.0 / 1023.0);
    let greys = [0.0_f32, 0.25, 1.0];
    let input = texelflow::Pixels::from_samples(
        &greys,
        texelflow::Size::new(3, 1),
        texelflow::Layout::Grey,
    )
    .unwrap();
    for (flags, expected) in [
        ("LUT_IN_VIDEO_RANGE", greys.map(|grey| black + grey * span)),
        ("LUT_OUT_VIDEO_RANGE", greys.map(|grey| (grey - black) / span)),
        ("LUT_IN_VIDEO_RANGE\nLUT_OUT_VIDEO_RANGE", greys),
    ] {
        fs::write(&path, format!("LUT_1D_SIZE 2\n{flags}\n0 0 0\n1 1 1")).unwrap();
        let pipeline = Pipeline::new().then(texelflow::ops::Lut::new(&path));
        let result =
            gpu.job(&pipeline).input("in", &input).run().unwrap().to_samples::<f32>().unwrap();
        for (pixel, expected) in result.chunks(result.len() / 3).zip(expected) {
            assert!((pixel[0] - expected).abs() < 1e-5, "{flags}: {result:?}");
        }
    }
}

#[test]
fn a_damaged_cube_file_is_refused_with_the_cause() {
    let (gpu, folder) = (gpu(), tempfile::tempdir().unwrap());
    let (desc, path) = (picture().to_pixels().desc(), folder.path().join("look.cube"));
    for (text, cause) in [
        ("", "no LUT_3D_SIZE or LUT_1D_SIZE"),
        ("LUT_3D_SIZE 2\n0 0 0", "calls for 8 rows, but it has 1"),
        ("LUT_1D_SIZE 2\n0 0 0\n1 1 1\n1 1 1", "calls for 2 rows, but it has 3"),
        ("LUT_3D_SIZE 4000", "look.cube:1: the size must be"),
        ("LUT_1D_SIZE 2\nLUT_1D_SIZE 2", "look.cube:2: the size is given twice"),
        ("LUT_1D_SIZE 2\r\n0 0 0\r\n1 1", "look.cube:3: expected 3 spaced numbers, not `1 1`"),
        ("LUT_1D_SIZE 2\n0 nan 0\n1 1 1", "look.cube:2: expected 3"),
        ("LUT_1D_SIZE 2\nDOMAIN_MAX 1 0 1\n0 0 0\n1 1 1", "domain must end above"),
        ("LUT_1D_SIZE 2\nDOMAIN_MAXIMUM 2 2 2", "`DOMAIN_MAXIMUM` is no keyword"),
    ] {
        fs::write(&path, text).unwrap();
        let pipeline = Pipeline::new().then(texelflow::ops::Lut::new(&path));
        let report = gpu.explain(&pipeline, &[("in", desc)], Output::default());
        assert_refused(report, ErrorKind::File, cause);
    }
}
