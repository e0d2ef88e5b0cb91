//! `cargo book serve`: the site on loopback, rebuilt on save, with cells that run.

#[derive(clap::Args)]
pub struct Options {}

pub fn run(_: &std::path::Path, _: &Options) -> anyhow::Result<()> {
    anyhow::bail!("the server is not written yet")
}
