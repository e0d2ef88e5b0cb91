//! The labs and the library, compiled to WebAssembly.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde_json::json;
use wasm_bindgen_cli_support::Bindgen;

use super::lab::{Lab, Parameter};
use crate::cache;
use crate::fingerprint::fingerprint;
use crate::tools::{ask_rustc, cargo, complete};

const TARGET: &str = "wasm32-unknown-unknown";
const PAYLOAD: &str = "engine.json";
const WORKER: &str = include_str!("../../../labs/worker.js");

/// Whether the standard library for WebAssembly is installed.
pub(super) fn has_target() -> Result<bool> {
    Ok(Path::new(&ask_rustc(&["--print=target-libdir", "--target", TARGET])?).exists())
}

/// The module in base 64 and the script of the worker that runs it, as JSON.
pub(super) fn build(root: &Path, labs: &[Lab]) -> Result<String> {
    let folder = root.join("target/labs");
    let (file, code) = (folder.join("labs.rs"), source(labs)?);
    // Cargo goes by the file's date, and linking is slow.
    if fs::read_to_string(&file).ok().as_ref() != Some(&code) {
        fs::create_dir_all(&folder)?;
        fs::write(&file, code)?;
    }
    let mut cargo = cargo(root);
    cargo.args(["build", "--package=labs", "--profile=labs", "--target", TARGET]);
    cargo.arg("--target-dir").arg(&folder).env("MATHIA_LABS", &file);
    // Its progress bar would garble the lines of the cells, which run meanwhile.
    complete(cargo.env("CARGO_TERM_PROGRESS_WHEN", "never")).context(
        "the labs do not build as WebAssembly: a lab may use nothing of an earlier cell, \
         and neither tables nor data sets",
    )?;

    let module = folder.join(TARGET).join("labs/labs.wasm");
    let key =
        fingerprint([&fs::read(&module)?[..], WORKER.as_bytes(), include_bytes!("engine.rs")]);
    let fill = |draft: &Path| Ok(fs::write(draft.join(PAYLOAD), bind(&module)?)?);
    Ok(fs::read_to_string(cache::folder(root, "labs/bound", &key, fill)?.join(PAYLOAD))?)
}

fn bind(module: &Path) -> Result<String> {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).no_modules(true)?.omit_default_module_path(true);
    let mut bound =
        bindgen.remove_name_section(true).remove_producers_section(true).generate_output()?;
    let worker = format!("{}\n{WORKER}", bound.js());
    let module = BASE64_STANDARD.encode(bound.wasm_mut().emit_wasm());
    Ok(json!({ "worker": worker, "module": module }).to_string())
}

/// A module for each lab, and the table `LABS` that `book/labs` looks them up in.
fn source(labs: &[Lab]) -> Result<String> {
    let (mut modules, mut table) = (String::new(), String::new());
    for (i, Lab { id, items, function, parameters, .. }) in labs.iter().enumerate() {
        let arguments = parameters.iter().map(|parameter| match parameter {
            Parameter::Number(_) => "next()",
            Parameter::Count(_) => "next() as usize",
            Parameter::Switch { .. } => "next() != 0.0",
            Parameter::Data(_) => "data",
        });
        let arguments = arguments.collect::<Vec<_>>().join(", ");
        let call = format!("|next, data| {function}({arguments})");
        writeln!(modules, "#[allow(warnings)] mod lab_{i} {{ use mathia::prelude::*;\n{items}")?;
        writeln!(modules, "pub const LAB: super::Lab = {call}; }}")?;
        write!(table, "({id:?}, lab_{i}::LAB), ")?;
    }
    Ok(format!("{modules}const LABS: &[(&str, Lab)] = &[{table}];\n"))
}
