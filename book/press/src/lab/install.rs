//! JupyterLab and the Rust kernel at pinned versions, installed once into the cache.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use super::folders;
use super::places::Places;
use crate::tools::{ask_rustc, cargo, complete};

const EVCXR: &str = "0.22.0";
const REQUIREMENTS: &str = include_str!("requirements.txt");

const SYSTEM_PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

fn evcxr_root(places: &Places) -> PathBuf {
    places.cache.join(format!("evcxr-{EVCXR}"))
}

/// The kernel's executable.
pub fn evcxr(places: &Places) -> PathBuf {
    evcxr_root(places).join(format!("bin/evcxr_jupyter{}", env::consts::EXE_SUFFIX))
}

/// The virtual environment that holds JupyterLab.
pub fn environment(places: &Places) -> PathBuf {
    places.cache.join("jupyterlab")
}

/// That environment's interpreter.
pub fn python(places: &Places) -> PathBuf {
    environment(places).join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" })
}

/// Installs what is missing. Whatever needs the reader's help fails before the long step.
pub fn everything(places: &Places) -> Result<()> {
    require_library_source()?;
    let _alone = folders::wait_for(&places.cache.join("install.lock"))?;
    install_jupyterlab(places)?;
    install_evcxr(places)
}

fn require_library_source() -> Result<()> {
    let source = match env::var_os("RUST_SRC_PATH") {
        Some(path) => PathBuf::from(path),
        None => {
            Path::new(&ask_rustc(&["--print", "sysroot"])?).join("lib/rustlib/src/rust/library")
        }
    };
    ensure!(
        source.join("core").is_dir(),
        "the Rust kernel needs the source of the standard library, which is not in {}.\n\
         Install it with `rustup component add rust-src`, or set RUST_SRC_PATH to its `library` folder.",
        source.display()
    );
    Ok(())
}

fn require_python() -> Result<()> {
    let test = "import sys, venv, ensurepip; sys.exit(sys.version_info < (3, 11))";
    let answer = Command::new(SYSTEM_PYTHON).args(["-c", test]).output();
    ensure!(
        answer.is_ok_and(|answer| answer.status.success()),
        "JupyterLab needs `{SYSTEM_PYTHON}` to be Python 3.11 or later, with its venv module.\n\
         Install it from python.org, or on Debian and Ubuntu with `sudo apt install python3 python3-venv`."
    );
    Ok(())
}

fn install_jupyterlab(places: &Places) -> Result<()> {
    let folder = environment(places);
    // Written last, so that an interrupted installation is taken up again.
    let receipt = folder.join("installed.txt");
    if folders::note(&receipt) == REQUIREMENTS && python(places).exists() {
        return Ok(());
    }
    require_python()?;
    eprintln!("Installing JupyterLab into {} (once; a minute)", folder.display());
    complete(Command::new(SYSTEM_PYTHON).args(["-m", "venv", "--clear"]).arg(&folder))?;
    let install = ["-I", "-m", "pip", "install", "--quiet"];
    complete(Command::new(python(places)).args(install).args(REQUIREMENTS.lines()))?;
    Ok(fs::write(receipt, REQUIREMENTS)?)
}

fn install_evcxr(places: &Places) -> Result<()> {
    if evcxr(places).exists() {
        return Ok(());
    }
    let folder = evcxr_root(places);
    eprintln!("Compiling the Rust kernel into {} (once; 7 minutes on two cores)", folder.display());
    // With its folder on the PATH, cargo does not tell the reader to put it there.
    let path = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths(env::split_paths(&path).chain([folder.join("bin")]))?;
    complete(
        cargo(&places.root)
            .env("PATH", path)
            .args(["install", "--locked", "evcxr_jupyter", "--version", EVCXR, "--root"])
            .arg(folder),
    )
}
