//! The source keeps to the table of layers in `docs/architecture.md`.

use std::fs;
use std::path::Path;

use walkdir::WalkDir;

/// The modules of each layer, from the top.
fn layers() -> Vec<Vec<String>> {
    let page = fs::read_to_string("docs/architecture.md").unwrap();
    let section = page.split("\n## ").find(|it| it.starts_with("Layers")).unwrap();
    let cells = section.lines().filter_map(|row| row.strip_prefix("| `")?.split_once("` |"));
    cells.map(|(names, _)| names.split("`, `").map(String::from).collect()).collect()
}

/// The name after each `crate::` in the code of a file. Comments may link to anything.
fn imports(path: &Path) -> Vec<String> {
    let text = fs::read_to_string(path).unwrap().replace("_crate::", "");
    let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    let name = |rest: &str| rest.chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect();
    let names = code.flat_map(|line| line.split("crate::").skip(1));
    names.map(|rest| if rest.starts_with('{') { "{…}".into() } else { name(rest) }).collect()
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
    let files = WalkDir::new("src").into_iter().map(|entry| entry.unwrap().into_path());
    let mut faults = Vec::new();
    for path in files.filter(|it| it.extension() == Some("rs".as_ref()) && it != "src/lib.rs") {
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
