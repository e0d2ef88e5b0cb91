//! Runs rustdoc. `cargo doc` would first check every dependency, which takes minutes: here it reads
//! those that the cells already link to.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::tools::{cargo, search_paths, stdout};

/// Writes the documentation of the library at `root` to the folder `draft`.
pub(super) fn document(root: &Path, artifacts: &[Value], draft: &Path) -> Result<()> {
    let mut command = Command::new(std::env::var_os("RUSTDOC").unwrap_or("rustdoc".into()));
    command.current_dir(root).args(["src/lib.rs", "--crate-name=mathia", "--edition=2024"]);
    command.arg("--out-dir").arg(draft).args(search_paths(artifacts));
    command.args([r#"--cfg=feature="data""#, r#"--cfg=feature="threads""#]);
    for (name, path) in dependencies(root, artifacts)? {
        command.arg(format!("--extern={name}={}", path.display()));
    }
    stdout(&mut command).map(drop)
}

/// The name and the compiled file of each crate that the library uses directly.
fn dependencies(root: &Path, artifacts: &[Value]) -> Result<Vec<(String, PathBuf)>> {
    let built: Vec<_> = artifacts.iter().filter(|it| it["target"]["doc"] == true).collect();
    let find = |line: &str| {
        let package = format!("#{}", line.replacen(" v", "@", 1));
        let is_it =
            |it: &&Value| it["package_id"].as_str().is_some_and(|id| id.ends_with(&package));
        // A package that a build script also uses is built a second time, unoptimised.
        (built.iter().copied().filter(is_it).max_by_key(|it| it["profile"]["opt_level"].as_str()))
            .and_then(|it| {
                Some((it["target"]["name"].as_str()?.into(), it["filenames"][0].as_str()?.into()))
            })
            .with_context(|| format!("cargo did not say where it put {line}"))
    };
    let tree = "tree -p mathia --depth=1 --edges=normal --prefix=none --color=never";
    stdout(cargo(root).args(tree.split(' ')))?.lines().skip(1).map(find).collect()
}
