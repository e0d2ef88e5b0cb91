//! `cargo book pdf`: the whole book as one document.

#[derive(clap::Args)]
pub struct Options {}

pub fn run(_: &std::path::Path, _: &Options) -> anyhow::Result<()> {
    anyhow::bail!("the PDF is not written yet")
}
