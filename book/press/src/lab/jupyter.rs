//! Jupyter, kept apart from any that the reader already uses.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::install;
use super::places::{CACHE_VARIABLE, COPIES, Places};
use crate::tools::{complete, hand_over};

/// The kernelspec names this checkout's press, so it cannot live in the shared cache.
fn search_path(places: &Places) -> PathBuf {
    places.root.join("target/lab")
}

/// Python beside the notebooks, with our kernel, settings and data in place of the reader's.
pub fn python(places: &Places) -> Command {
    let mut python = Command::new(install::python(places));
    python
        .arg("-I")
        .current_dir(places.notebooks())
        .env("JUPYTER_PATH", search_path(places))
        .env("JUPYTER_CONFIG_DIR", places.cache.join("jupyter/config"))
        .env("JUPYTER_DATA_DIR", places.cache.join("jupyter/data"));
    python
}

fn write_json(folder: PathBuf, name: &str, value: Value) -> Result<()> {
    fs::create_dir_all(&folder)
        .and_then(|()| fs::write(folder.join(name), format!("{value:#}\n")))
        .with_context(|| format!("cannot write {name} in {}", folder.display()))
}

/// Makes `rust` the name of the kernel that this program launches.
pub fn register_kernel(places: &Places) -> Result<()> {
    let spec = json!({
        "argv": [serde_json::to_value(env::current_exe()?)?, "lab", "--kernel", "{connection_file}"],
        // With these, any Jupyter can start the kernel, and not only the one that cargo runs.
        "env": { "CARGO_MANIFEST_DIR": places.root.join("book/press"), CACHE_VARIABLE: places.cache },
        "display_name": "Rust",
        "language": "rust",
        "interrupt_mode": "message",
    });
    write_json(search_path(places).join("kernels/rust"), "kernel.json", spec)
}

/// Signs notebooks of ours: JupyterLab hides the stored figures of those it does not trust.
pub fn trust(places: &Places, notebooks: &[PathBuf]) -> Result<()> {
    if notebooks.is_empty() {
        return Ok(());
    }
    let arguments = ["-m", "jupyter", "trust", "--log-level=WARN"];
    complete(python(places).args(arguments).args(notebooks).stdout(Stdio::null()))
}

/// Serves the reader's copies on loopback, behind Jupyter's token, until interrupted.
pub fn open(places: &Places, arguments: &[OsString]) -> Result<()> {
    let no_news = json!({
        "@jupyterlab/apputils-extension:notification": { "fetchNews": "false", "checkForUpdates": false },
    });
    let settings = install::environment(places).join("share/jupyter/lab/settings");
    write_json(settings, "overrides.json", no_news)?;
    eprintln!("Opening your copies in {}. Ctrl-C stops JupyterLab.", places.copies().display());
    hand_over(
        python(places)
            // The whole checkout is in reach, since notebooks link to the library's source.
            .current_dir(&places.root)
            .args(["-m", "jupyterlab", "--ip=127.0.0.1"])
            .arg(format!("--LabApp.default_url=/lab/tree/{COPIES}"))
            .arg("--KernelSpecManager.allowed_kernelspecs=rust")
            .arg("--MappingKernelManager.default_kernel_name=rust")
            .args(arguments),
    )
}
