//! Running other programs.

use std::env;
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// Runs a command to its end, and fails if it does.
pub fn complete(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| cannot_start(command))?;
    require_success(command, status)
}

fn require_success(command: &Command, status: ExitStatus) -> Result<()> {
    ensure!(status.success(), "{} failed ({status})", command.get_program().display());
    Ok(())
}

/// Puts a command in this process's place, so that Ctrl-C and Jupyter's signals reach it alone.
#[cfg(unix)]
pub fn hand_over(command: &mut Command) -> Result<()> {
    Err(std::os::unix::process::CommandExt::exec(command)).with_context(|| cannot_start(command))
}

#[cfg(not(unix))]
pub use complete as hand_over;

/// What a command prints. It shows its own progress and errors.
pub fn stdout(command: &mut Command) -> Result<String> {
    let output =
        command.stderr(Stdio::inherit()).output().with_context(|| cannot_start(command))?;
    require_success(command, output.status)?;
    Ok(String::from_utf8(output.stdout)?)
}

pub fn rustc() -> Command {
    Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()))
}

pub fn ask_rustc(arguments: &[&str]) -> Result<String> {
    Ok(stdout(rustc().args(arguments))?.trim().to_owned())
}

/// The cargo that built the press, at work in the checkout at `root`.
pub fn cargo(root: &Path) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(root);
    cargo
}

/// Builds the library, and returns cargo's messages, which say where each compiled crate is.
pub fn build_library(root: &Path) -> Result<Vec<Value>> {
    let mut cargo = cargo(root);
    // Naming the press too gives the features of `cargo test`, so that nothing compiles twice.
    cargo.args(["build", "--lib", "--package=mathia", "--package=press", "--message-format=json"]);
    let built = cargo.stderr(Stdio::inherit()).output().with_context(|| cannot_start(&cargo))?;
    let messages = String::from_utf8_lossy(&built.stdout);
    let messages: Vec<Value> = messages.lines().flat_map(serde_json::from_str).collect();
    // They go into the error, which the server shows on the page.
    let complaints: String =
        messages.iter().filter_map(|message| message["message"]["rendered"].as_str()).collect();
    ensure!(built.status.success(), "cargo could not build the library\n\n{complaints}");
    eprint!("{complaints}");
    Ok(messages)
}

/// The flags with which rustc finds those crates, each of which has a folder of its own.
pub fn search_paths(messages: &[Value]) -> impl Iterator<Item = String> {
    let crates = messages.iter().filter(|message| message["target"]["kind"][0] != "custom-build");
    let files = crates.filter_map(|message| message["filenames"].as_array()?.last()?.as_str());
    let folders = files.filter_map(|file| Path::new(file).parent());
    folders.map(|folder| format!("-Ldependency={}", folder.display()))
}

pub fn cannot_start(command: &Command) -> String {
    format!("cannot start {}", command.get_program().display())
}
