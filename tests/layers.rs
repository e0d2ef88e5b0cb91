//! Imports point down, as `docs/architecture.md` says.

use std::fs;
use std::path::Path;

/// From the ground up. A module may use only those before it.
const ORDER: &str = "error rounding search files threads vector require summary special random \
    divergence display quadrature tails linalg units check plot data convex gaussian duality \
    concentration descent experts bandits matrix_analysis perturbation pca clustering practice \
    catalogue prelude lib";

fn rank(module: &str) -> Option<usize> {
    ORDER.split_whitespace().position(|name| name == module)
}

/// The code under `path`, without comments and unit tests.
fn code(path: &Path) -> String {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| code(&entry.unwrap().path())).collect();
    }
    let text = fs::read_to_string(path).unwrap();
    let lines = text.split("#[cfg(test)]\nmod tests").next().unwrap().lines();
    lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join(" ")
}

/// The modules that follow `crate::`, alone or in braces.
fn imports(code: &str) -> Vec<&str> {
    let paths = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    paths
        .filter_map(|path| path.trim().split(|c: char| c != '_' && !c.is_alphabetic()).next())
        .collect()
}

#[test]
fn no_module_uses_one_above_it() {
    for entry in fs::read_dir("src").unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        let own = rank(module).unwrap_or_else(|| panic!("`{module}` has no place in ORDER"));
        for used in imports(&code(&path)) {
            assert!(rank(used).is_none_or(|rank| rank <= own), "`{module}` uses `{used}`");
        }
    }
}

#[test]
fn both_forms_of_import_are_read() {
    let code = "use crate::{require, threads}; crate::pca::Pca::fit(x)";
    assert_eq!(imports(code), ["require", "threads", "pca"]);
}
