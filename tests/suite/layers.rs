//! The source keeps to the table of layers in `docs/architecture.md`, and has no circles.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

/// The modules of each layer, from the top.
fn layers() -> Vec<Vec<String>> {
    let page = fs::read_to_string("docs/architecture.md").unwrap();
    let section = page.split("\n## ").find(|it| it.starts_with("Layers")).unwrap();
    let cells = section.lines().filter_map(|row| row.strip_prefix("| `")?.split_once("` |"));
    cells.map(|(names, _)| names.split("`, `").map(String::from).collect()).collect()
}

fn source_files() -> impl Iterator<Item = PathBuf> {
    let files = WalkDir::new("src").into_iter().map(|entry| entry.unwrap().into_path());
    files.filter(|it| it.extension() == Some("rs".as_ref()) && it != "src/lib.rs")
}

/// What follows each `prefix` in the code of a file, up to a `;`. Comments may link to anything.
fn paths_after(prefix: &str, path: &Path) -> Vec<String> {
    let text = fs::read_to_string(path).unwrap().replace("_crate::", "");
    let code: String = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    code.split(prefix).skip(1).flat_map(|rest| rest.split(';').next()).map(String::from).collect()
}

fn first_name(path: &str) -> String {
    path.trim_start().chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect()
}

/// The name after each `crate::`.
fn imports(path: &Path) -> Vec<String> {
    let name =
        |rest: &String| if rest.starts_with('{') { "{…}".into() } else { first_name(rest) };
    paths_after("crate::", path).iter().map(name).collect()
}

#[test]
fn imports_point_down_the_layers() {
    let (layers, root) = (layers(), fs::read_to_string("src/lib.rs").unwrap());
    let depth = |name: &str| layers.iter().position(|layer| layer.iter().any(|it| it == name));
    let exporter = |name: &str| {
        let mut exports =
            root.lines().filter_map(|it| it.strip_prefix("pub use ")?.split_once("::"));
        exports
            .find(|it| it.1.split(['{', '}', ',', ';']).any(|it| it.trim() == name))
            .map(|it| it.0)
    };
    let mut faults = Vec::new();
    for path in source_files() {
        let module = Path::new(path.iter().nth(1).unwrap()).file_stem().unwrap().to_str().unwrap();
        let own = depth(module).unwrap_or_else(|| panic!("`{module}` is in no layer"));
        for name in imports(&path).iter().filter(|name| *name != module) {
            let is_allowed = match own {
                // Front ends keep to the public API.
                0 => depth(name).is_none() || root.contains(&format!("pub mod {name};")),
                _ => depth(name).or_else(|| depth(exporter(name)?)).is_some_and(|it| it >= own),
            };
            faults.extend((!is_allowed).then(|| format!("{}: crate::{name}", path.display())));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

/// What a folder's `mod.rs` exports is the vocabulary of all its files. This is about the files
/// that name one another.
#[test]
fn no_sibling_files_import_each_other_in_a_circle() {
    let mut siblings = BTreeMap::new();
    for path in source_files() {
        let module = if path.ends_with("mod.rs") { path.parent().unwrap() } else { &path };
        let paths = paths_after("super::", &path);
        let listed = paths.iter().flat_map(|rest| match rest.strip_prefix('{') {
            Some(list) => list.split(',').collect(),
            None => vec![rest.as_str()],
        });
        let named: Vec<_> = listed.map(|it| module.with_file_name(first_name(it))).collect();
        siblings.insert(module.with_extension(""), named);
    }
    // A file that imports none of those left, or that none of them imports, is in no circle.
    while let Some(free) = siblings.iter().find_map(|(module, named)| {
        let imports = named.iter().any(|it| it != module && siblings.contains_key(it));
        (!imports || siblings.values().all(|it| !it.contains(module))).then(|| module.clone())
    }) {
        siblings.remove(&free);
    }
    assert!(siblings.is_empty(), "{:#?}", siblings.keys());
}
