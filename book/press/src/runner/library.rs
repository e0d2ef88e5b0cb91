//! The library as cells link to it.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::fingerprint::fingerprint;
use crate::tools::{ask_rustc, build_library, rustc, stdout};

const FACADE: &str = "notebooks/kernel/src/lib.rs";
/// Outputs also depend on how cells are wrapped and read.
const RUNNER: [&str; 4] = [
    include_str!("cell.rs"),
    include_str!("harness.rs.in"),
    include_str!("output.rs"),
    include_str!("program.rs"),
];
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
    dependencies: PathBuf,
    standard_library: PathBuf,
}

impl Library {
    pub fn build(root: &Path) -> Result<Self> {
        let rlib = build_rlib(root)?;
        let facade = root.join(FACADE);
        let contents = [fs::read(&rlib)?, fs::read(&facade)?];
        let key = fingerprint(contents.iter().map(Vec::as_slice).chain(RUNNER.map(str::as_bytes)));
        let cache = root.join("target/press");
        let library = Self {
            folder: cache.join(key),
            dependencies: rlib.with_file_name("deps"),
            standard_library: ask_rustc(&["--print", "target-libdir"])?.into(),
        };
        // A server and a build may both come here after one change to the library.
        fs::create_dir_all(root.join("target"))?;
        let turn = fs::File::create(cache.with_extension("lock"))?;
        turn.lock()?;
        if !library.dylib().exists() {
            if cache.exists() {
                fs::remove_dir_all(&cache)?;
            }
            fs::create_dir_all(&library.folder)?;
            // Cargo's own build of the facade holds a copy of `std`, so no program can link to it.
            let mut link = library.compiler_against(&rlib);
            link.args(["--crate-type=dylib", "--crate-name=mathia_kernel", "--out-dir"]);
            stdout(link.arg(&library.folder).arg(facade))?;
        }
        Ok(library)
    }

    /// `rustc`, set to compile a program that sees the library as the crate `mathia`.
    pub fn compiler(&self) -> Command {
        self.compiler_against(&self.dylib())
    }

    /// The command that starts such a program.
    pub fn launcher(&self, executable: &Path) -> Result<Command> {
        let mut command = Command::new(executable);
        command.env(LIBRARY_PATH, env::join_paths([&self.folder, &self.standard_library])?);
        Ok(command)
    }

    fn dylib(&self) -> PathBuf {
        let (prefix, suffix) = (env::consts::DLL_PREFIX, env::consts::DLL_SUFFIX);
        self.folder.join(format!("{prefix}mathia_kernel{suffix}"))
    }

    fn compiler_against(&self, mathia: &Path) -> Command {
        let mut command = rustc();
        command.args(["--edition=2024", "-Copt-level=2", "-Coverflow-checks", "-Cprefer-dynamic"]);
        command.arg(format!("-Ldependency={}", self.dependencies.display()));
        command.arg(format!("--extern=mathia={}", mathia.display()));
        command
    }
}

fn build_rlib(root: &Path) -> Result<PathBuf> {
    let messages = build_library(root)?;
    let mut artifacts = messages.iter().filter(|message| message["target"]["name"] == "mathia");
    artifacts
        .find_map(|artifact| artifact["filenames"][0].as_str().map(PathBuf::from))
        .context("cargo did not say where it put the library")
}
