//! The library as cells link to it.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::cache;
use crate::fingerprint::fingerprint;
use crate::tools::{ask_rustc, build_library, complete, rustc, search_paths};

const FACADE: &str = "notebooks/kernel/src/lib.rs";
/// Outputs also depend on how cells are wrapped, compiled and read: on any file of this folder.
const RUNNER: [&str; 13] = [
    include_str!("attempt.rs"),
    include_str!("cell.rs"),
    include_str!("diagnostics.rs"),
    include_str!("group.rs"),
    include_str!("harness.rs.in"),
    include_str!("library.rs"),
    include_str!("mistake.rs"),
    include_str!("mod.rs"),
    include_str!("needs.rs"),
    include_str!("outline.rs"),
    include_str!("output.rs"),
    include_str!("process.rs"),
    include_str!("program.rs"),
];
/// How cells are optimised, here and in a notebook. One unit is less work in all, and lets a sampler
/// be inlined, which can double a simulation's speed.
pub const OPTIMISATION: [&str; 2] = ["-Copt-level=3", "-Ccodegen-units=1"];
/// The variable that lists where a program looks for shared libraries.
pub const LIBRARY_PATH: &str = cfg_select! {
    windows => "PATH",
    target_os = "macos" => "DYLD_FALLBACK_LIBRARY_PATH",
    _ => "LD_LIBRARY_PATH",
};

#[derive(Clone)]
pub(super) struct Library {
    /// Holds the shared library and the outputs computed with it. Another library has another folder.
    pub folder: PathBuf,
    /// What cargo said of each crate that it compiled.
    pub artifacts: Arc<[Value]>,
    standard_library: PathBuf,
}

impl Library {
    pub fn build(root: &Path) -> Result<Self> {
        let artifacts = build_library(root)?;
        let rlib = rlib_among(&artifacts)?;
        let facade = root.join(FACADE);
        let contents = [fs::read(&rlib)?, fs::read(&facade)?];
        let key = fingerprint(contents.iter().map(Vec::as_slice).chain(RUNNER.map(str::as_bytes)));
        let folder = cache::folder(root, "press", &key, |draft| {
            // Cargo's own build of the facade holds a copy of `std`, so no program can link to it.
            let mut link = compiler_against(&rlib, &artifacts);
            link.args(["--crate-type=dylib", "--crate-name=mathia_kernel", "--out-dir"]);
            complete(link.arg(draft).arg(facade))
        })?;
        let standard_library = ask_rustc(&["--print", "target-libdir"])?.into();
        Ok(Self { folder, artifacts: artifacts.into(), standard_library })
    }

    /// `rustc`, set to compile a program that sees the library as the crate `mathia`.
    pub fn compiler(&self) -> Command {
        let (prefix, suffix) = (env::consts::DLL_PREFIX, env::consts::DLL_SUFFIX);
        let dylib = self.folder.join(format!("{prefix}mathia_kernel{suffix}"));
        compiler_against(&dylib, &self.artifacts)
    }

    /// The command that starts such a program.
    pub fn launcher(&self, executable: &Path) -> Result<Command> {
        let mut command = Command::new(executable);
        command.env(LIBRARY_PATH, env::join_paths([&self.folder, &self.standard_library])?);
        Ok(command)
    }
}

fn compiler_against(mathia: &Path, artifacts: &[Value]) -> Command {
    let mut command = rustc();
    command.args(["--edition=2024", "-Coverflow-checks", "-Cprefer-dynamic"]).args(OPTIMISATION);
    command.args(search_paths(artifacts));
    command.arg(format!("--extern=mathia={}", mathia.display()));
    command
}

fn rlib_among(artifacts: &[Value]) -> Result<PathBuf> {
    let mut ours = artifacts.iter().filter(|message| message["target"]["name"] == "mathia");
    ours.find_map(|artifact| artifact["filenames"][0].as_str().map(PathBuf::from))
        .context("cargo did not say where it put the library")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_of_the_runner_is_in_the_key() -> Result<()> {
        for file in crate::files::under(&crate::checkout()?.join("book/press/src/runner"))? {
            let is_source = file.extension().is_some_and(|kind| kind == "rs" || kind == "in");
            assert!(!is_source || RUNNER.contains(&&*fs::read_to_string(&file)?), "{file:?}");
        }
        Ok(())
    }
}
