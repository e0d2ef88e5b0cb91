//! The launcher that stands between Jupyter and evcxr.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};

use super::places::Places;
use super::{folders, install};
use crate::runner::{LIBRARY_PATH, OPTIMISATION};
use crate::tools::{ask_rustc, hand_over};

/// Set for the one kernel that compiles in the warm folder.
pub const WARMING_VARIABLE: &str = "MATHIA_WARMING";

/// What evcxr runs as it starts, having just emptied its Cargo.lock. With ours in its place, the
/// notebook's `:dep` takes the versions that computed the book.
///
/// The `?` matters too: were a kernel's first one in a cell's value, that would lose its display.
const PRELUDE: &str = r#"std::fs::write(
    concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.lock"),
    include_bytes!(env!("MATHIA_LOCK_FILE")),
)?;
"#;

const RUSTC_FOR_CELLS: &str = "book/press/src/lab/rustc-for-cells.sh";

/// Writes the settings that all kernels read.
pub fn configure(places: &Places) -> Result<()> {
    let kernels = places.kernels();
    fs::create_dir_all(kernels.join(".cargo"))?;
    fs::copy(places.root.join(".cargo/config.toml"), kernels.join(".cargo/config.toml"))
        .context("cannot give the kernels the checkout's .cargo/config.toml")?;
    Ok(fs::write(kernels.join("prelude.rs"), PRELUDE)?)
}

/// Becomes an evcxr kernel, in a folder of its own.
pub fn launch(places: &Places, connection_file: &Path) -> Result<()> {
    let kernels = places.kernels();
    let mut evcxr = Command::new(install::evcxr(places));
    let folder = if env::var_os(WARMING_VARIABLE).is_some() {
        folders::warm(&kernels)
    } else {
        let (folder, lock) = folders::claim(&kernels)?;
        // As the kernel's unread input, the lock lasts exactly as long as the kernel does.
        evcxr.stdin(lock);
        folder
    };
    folders::dedicate(&folder, &places.root)?;
    if cfg!(unix) {
        evcxr.env("RUSTC_WORKSPACE_WRAPPER", places.root.join(RUSTC_FOR_CELLS));
        evcxr.env("MATHIA_OPTIMISATION", OPTIMISATION.join(" "));
    }
    hand_over(
        evcxr
            .arg("--control_file")
            .arg(connection_file)
            .env("EVCXR_TMPDIR", folder)
            .env("EVCXR_CONFIG_DIR", &kernels)
            .env("MATHIA_LOCK_FILE", places.root.join("Cargo.lock"))
            // evcxr rewrites any `rust` kernelspec that it finds here, or else the reader's own.
            .env("JUPYTER_PATH", &kernels)
            .env("CARGO_PROFILE_DEV_DEBUG_ASSERTIONS", "false")
            .env("CARGO_INCREMENTAL", "0")
            .env(LIBRARY_PATH, library_path()?),
    )
}

/// Where cells find shared libraries: with the standard library, to which evcxr's own relative path
/// is one level off, and without the press's folder, where `cargo run` offers another build of mathia.
fn library_path() -> Result<OsString> {
    let standard = PathBuf::from(ask_rustc(&["--print", "target-libdir"])?);
    let mut press_folder = env::current_exe()?;
    press_folder.pop();
    let inherited = env::var_os(LIBRARY_PATH).unwrap_or_default();
    let others = env::split_paths(&inherited)
        .filter(|path| path.is_absolute() && !path.starts_with(&press_folder));
    Ok(env::join_paths([standard].into_iter().chain(others))?)
}
