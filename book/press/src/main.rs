//! Builds the mathia book and its notebooks.

mod anchors;
mod cache;
mod checks;
mod fault;
mod files;
mod fingerprint;
mod handout;
mod lab;
mod labs;
mod last_digits;
mod notebook;
mod outputs;
mod page;
mod payload;
mod pdf;
mod publish;
mod runner;
mod serve;
mod site;
#[cfg(test)]
mod tests;
mod tools;

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;
use std::sync::LazyLock;

use anyhow::{Context, Result};
use clap::{Parser, Subcommand};

use runner::Runner;

/// Runs every cell and check, then writes the site to target/book and the notebooks to notebooks/
#[derive(Parser)]
#[command(bin_name = "cargo book", args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(flatten)]
    options: publish::Options,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the book on this machine, with cells that you can edit and run
    Serve(serve::Options),
    /// Open the notebooks in JupyterLab, or test them in the real kernel
    Lab(lab::Options),
    /// Print the whole book to a PDF
    Pdf(pdf::Options),
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: Arguments) -> Result<()> {
    let root = checkout()?;
    match arguments.command {
        Some(Command::Serve(options)) => serve::run(root, &options),
        Some(Command::Lab(options)) => lab::run(root, &options),
        Some(Command::Pdf(options)) => pdf::run(root, &options),
        None => publish::publish(root, &Runner::new(root)?, &arguments.options),
    }
}

/// Asked of cargo at each run, since it does not rebuild the press of a moved or copied checkout.
fn checkout() -> Result<&'static Path> {
    static PRESS: LazyLock<Option<OsString>> = LazyLock::new(|| env::var_os("CARGO_MANIFEST_DIR"));
    let press = Path::new(PRESS.as_ref().context("start the press with `cargo book`")?);
    press.ancestors().nth(2).context("the press must lie in book/press of a checkout")
}
