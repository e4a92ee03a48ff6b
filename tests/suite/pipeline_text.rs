//! The text form of pipelines.

use std::fs;

use proptest::prelude::*;
use texelflow::ops::{Blur, Border, Convolve, Invert, Mosaic, Shader, Sobel};
use texelflow::{ErrorKind, Pipeline, Rect};

use crate::support::seeded;

fn parse(text: &str) -> Pipeline {
    text.parse().unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

#[test]
fn every_way_of_typing_a_pipeline_gives_the_same_one() {
    let typed = Pipeline::new().then(Blur::new(1.4)).then(Sobel::default()).then(Invert);
    for text in [
        "blur sigma=1.4 | sobel | invert",
        "blur 1.4|sobel|invert;",
        "in | blur sigma = '1.4' | sobel direction=\"both\" | invert",
        "\u{feff}# edges\r\nblur 1.4 |\r\n  sobel # strong ones\r\n\r\n  | invert\r\n",
        "\tblur\u{a0}+1.40e0 border=clamp\r| sobel\r| invert",
    ] {
        assert_eq!(parse(text), typed, "{text:?}");
    }
    let lists = Pipeline::new().then(Convolve::new(&[1.0, -2.0, 0.5]).width(3));
    assert_eq!(parse("convolve 1, -2, # so far\n .5 width=3"), lists);
}

#[test]
fn named_results_are_the_same_typed_and_as_text() {
    let typed = Pipeline::new()
        .then(Blur::new(8.0).border(Border::Mirror).id("wide"))
        .named("soft")
        .then(Invert)
        .named("dark")
        .start_from("in")
        .then(Mosaic::new(8).region(&[Rect::new(-5, 1, 20, 15)]));
    let text = "soft = blur sigma=8 border=mirror id=wide; dark = soft | invert; mosaic size=8 region=-5,1,20,15";
    assert_eq!((typed.to_string().as_str(), &typed), (text, &parse(text)));
}

#[test]
fn a_users_name_shadows_an_op() {
    let shadowed = Pipeline::new().then(Invert).named("sobel").start_from("sobel").then(Invert);
    assert_eq!(parse("sobel = invert; sobel | invert"), shadowed);
    let both = parse("sobel = invert; in | sobel");
    assert_eq!(parse(&both.to_string()), both);
    assert_eq!(Pipeline::parse("blur | invert", &["blur"]).unwrap().steps().count(), 1);
}

#[test]
fn each_mistake_is_pointed_at() {
    for (text, expected) in [
        ("blur | sobl", "pipeline:1:8: unknown op `sobl`; did you mean `sobel`?"),
        ("glow = blur\nglwo | invert", "pipeline:2:1: unknown name `glwo`; did you mean `glow`?"),
        ("blur sgima=2", "pipeline:1:6: blur has no parameter `sgima`; did you mean `sigma`?"),
        ("blur 1001", "pipeline:1:6: blur: `sigma` must be a number from 0 to 1000, not `1001`"),
        ("blur 1,4", "must be a number from 0 to 1000, not `1,4`"),
        ("brightness nan", "must be finite"),
        ("blur radius=2.5", "must be a whole number"),
        ("blur border=miror", "not `miror`; did you mean `mirror`?"),
        ("blur 1 sigma=2", "`sigma` is given twice"),
        ("blur sigma= radius=2", "`sigma` has no value"),
        ("blur 2 sobel", "is a `|` missing?"),
        ("lut My Looks/warm.cube", "quote a value that has spaces"),
        ("blur | | sobel", "pipeline:1:6: an op is missing here"),
        ("blur |", "an op is missing here"),
        ("blur sigma='2", "pipeline:1:12: this quote is not closed"),
        ("invert region=1,2,3", "x,y,width,height"),
        ("invert region=1,2,-3,4", "x,y,width,height"),
        ("in = blur", "cannot name a result"),
        ("a = blur; invert | a", "`a` is an image"),
        ("blur id=x | invert id=x", "two steps have the id `x`"),
        ("shader amount=1", "shader needs `path`"),
        (" # nothing\n", "there is no op"),
        (&["invert"; 1001].join("|"), "at most 1000 ops"),
        (&format!("invert region={}", ["1,1,1,1"; 257].join(",")), "up to 256"),
    ] {
        let error = text.parse::<Pipeline>().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Pipeline, "{error}");
        assert!(error.to_string().contains(expected), "{text:.40}: {error}");
    }
}

#[test]
fn paths_in_a_file_are_relative_to_it_and_print_as_text() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("it's \"a\" #1; a|b=c");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("same.glsl"), "vec4 color(vec4 c) { return c; }").unwrap();
    fs::write(folder.join("chain.txt"), "\u{feff}shader same.glsl\r\n").unwrap();
    let pipeline = Pipeline::open(folder.join("chain.txt"), &[]).unwrap();
    assert_eq!(pipeline, Pipeline::new().then(Shader::new(folder.join("same.glsl"))));
    assert_eq!(parse(&pipeline.to_string()), pipeline);
}

#[test]
fn a_step_is_set_by_its_id_or_by_a_unique_op() {
    let mut pipeline = parse("blur 1 id=first | blur 2 | contrast 2");
    pipeline.set("first.sigma", 1.4_f32).unwrap();
    pipeline.set("contrast.amount", "3").unwrap();
    for (path, cause) in
        [("blur.sigma", "`id=`"), ("frist.sigma", "`first`"), ("first", "step.parameter")]
    {
        assert!(pipeline.set(path, 2).unwrap_err().to_string().contains(cause), "{path}");
    }
    assert_eq!(pipeline.to_string(), "blur sigma=1.4 id=first | blur sigma=2 | contrast amount=3");
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_text_is_refused_in_one_line_or_prints_back(
        words in prop::collection::vec(prop::sample::select(&[
            "blur", "invert", "convolve", "in", "a", "é", "id", "sigma", "region", "2", "1e-9", "1,",
            " ", " ", "|", "|", ";", "=", "\n", "#", "\"", "'", ",",
        ][..]), 0..9),
    ) {
        match words.concat().parse::<Pipeline>() {
            Ok(pipeline) => prop_assert_eq!(parse(&pipeline.to_string()), pipeline),
            Err(error) => prop_assert!(!error.to_string().contains('\n'), "{}", error),
        }
    }
}

#[test]
fn a_pipeline_is_cut_short_and_set_by_the_index_of_a_step() {
    let mut pipeline: Pipeline = "soft = blur | invert; soft | blur | gamma".parse().unwrap();
    pipeline.set("2.sigma", 3).unwrap();
    assert_eq!(pipeline.through(0).to_string(), "soft = blur");
    assert_eq!(pipeline.through(2).to_string(), "soft = blur | invert; soft | blur sigma=3");
    assert_eq!(pipeline.through(4), pipeline);
    assert!(pipeline.set("4.sigma", 3).is_err());
}

#[test]
fn aliases_are_limited_as_ops_are() {
    let aliases = |count| (0..count).map(|it| format!("a{it} = in\n")).collect::<String>();
    assert!(aliases(2000).parse::<Pipeline>().is_ok());
    let error = aliases(200_000).parse::<Pipeline>().unwrap_err();
    assert!(error.to_string().contains("at most 10000 statements"), "{error}");
}

#[test]
fn a_mistake_has_its_place_whatever_ends_the_lines() {
    for end in ["\n", "\r\n", "\r"] {
        let error = format!("invert |{end}{end}  sobl").parse::<Pipeline>().unwrap_err();
        assert!(error.to_string().starts_with("pipeline:3:3: "), "{error}");
    }
}
