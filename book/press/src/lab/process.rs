//! Running other programs.

use std::process::Command;

use anyhow::{Context, Result, ensure};

/// Runs a command to its end, and fails if it does.
pub fn complete(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| cannot_start(command))?;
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

/// What `rustc` prints when given these arguments.
pub fn ask_rustc(arguments: &[&str]) -> Result<String> {
    let mut rustc = Command::new("rustc");
    let output = rustc.args(arguments).output().with_context(|| cannot_start(&rustc))?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?.trim().to_owned())
}

pub fn cannot_start(command: &Command) -> String {
    format!("cannot start {}", command.get_program().display())
}
