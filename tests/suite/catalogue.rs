//! What holds for every op. A new op gets these tests by being in the catalogue.

use std::{env, fs};

use texelflow::{Alpha, ErrorKind, ParamKind, Pipeline, Size, ops};

use crate::support::{Picture, filter_into, gpu, sample_steps};

#[test]
fn the_reference_page_is_current() {
    const PATH: &str = "docs/ops.md";
    let page = fs::read_to_string(PATH).unwrap();
    let introduction = page.split("\n## ").next().unwrap();
    let sections: Vec<_> = ops::catalogue().iter().map(ToString::to_string).collect();
    let current = format!("{introduction}\n{}", sections.join("\n"));
    if env::var_os("TEXELFLOW_REWRITE").is_some() {
        fs::write(PATH, current).unwrap();
    } else {
        assert!(page == current, "{PATH} is out of date: run `make reference`");
    }
}

#[test]
fn every_op_is_in_the_gallery() {
    let page = fs::read_to_string("docs/gallery.md").unwrap();
    for name in ops::catalogue().iter().map(|op| op.name()) {
        let picture = format!("gallery/{name}.jpg");
        let row = page.lines().find_map(|row| row.split_once(&format!("({picture}) | `")));
        let text = row.unwrap_or_else(|| panic!("docs/gallery.md has no row for {picture}")).1;
        assert!(text.split([' ', '`']).any(|word| word == name), "{text} does not use {name}");
        assert!(fs::exists(format!("docs/{picture}")).unwrap(), "run `make gallery`");
    }
}

#[test]
fn every_op_and_parameter_is_documented() {
    for op in ops::catalogue() {
        assert!(
            op.doc().lines().next().unwrap().ends_with('.'),
            "{} has no summary line",
            op.name()
        );
        for param in op.params() {
            assert!(!param.doc().is_empty(), "{} {}", op.name(), param.name());
        }
    }
}

#[test]
fn every_op_prints_as_text_that_parses_back() {
    for text in sample_steps() {
        let pipeline: Pipeline = text.parse().unwrap();
        assert_eq!(pipeline.to_string().parse::<Pipeline>().unwrap(), pipeline, "{text}");
    }
}

#[test]
fn every_default_is_valid_and_every_bad_value_is_refused_by_name() {
    for (op, text) in ops::catalogue().into_iter().zip(sample_steps()) {
        for param in op.params() {
            let mut pipeline: Pipeline = text.parse().unwrap();
            let path = format!("{}.{}", op.name(), param.name());
            if let Some(default) = param.default() {
                pipeline.set(&path, default.clone()).unwrap();
            }
            let mut bad: Vec<String> = match param.kind() {
                ParamKind::Path | ParamKind::Text => vec![String::new()],
                ParamKind::Name => vec!["no spaces".into()],
                _ => ["nan", "inf", "-inf", "1e39", "bogus"].map(String::from).into(),
            };
            bad.extend(
                param
                    .range()
                    .iter()
                    .flat_map(|it| [it.start() - 1.0, it.end() + 1.0])
                    .map(|it| it.to_string()),
            );
            for value in bad {
                let repeated = vec![value; *param.count().start()].join(",");
                let error = pipeline.set(&path, repeated.as_str()).unwrap_err();
                assert_eq!(error.kind(), ErrorKind::Pipeline);
                assert!(error.to_string().contains(param.name()), "{path}={repeated}: {error}");
            }
        }
    }
}

#[test]
fn every_op_writes_every_pixel_at_any_size() {
    let gpu = gpu();
    for text in sample_steps() {
        for size in [Size::new(1, 1), Size::new(17, 1), Size::new(1, 33), Size::new(31, 47)] {
            let input = Picture::random(1, size, Alpha::Straight);
            let [over_nan, over_zero] =
                [f64::NAN, 0.0].map(|it| filter_into(&gpu, &text, &input, it));
            over_nan.assert_close(&over_zero, 0.0, &text);
        }
    }
}
