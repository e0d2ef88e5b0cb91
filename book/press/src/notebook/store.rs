//! Brings the notebooks on disk up to date, and never loses what a reader has typed.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde_json::Value;
use serde_json::ser::{PrettyFormatter, Serializer};

use super::agree::outputs_agree;
use super::format::text_fingerprint;

/// GitHub is slow to show a larger notebook, or refuses.
const MOST_BYTES: usize = 1_500_000;

enum State {
    Fresh,
    Stale(&'static str),
    /// Its source is current. A figure of rounding errors differs between processors, so this
    /// fails no check; the kernel's test judges the text outputs.
    OtherOutputs,
    Edited,
}

/// Writes the stale notebooks or, if `only_check`, fails on them.
pub fn store(root: &Path, notebooks: BTreeMap<&str, Value>, only_check: bool) -> Result<()> {
    let mut problems = Vec::new();
    for (folder, notebook) in notebooks {
        let name = format!("notebooks/{folder}.ipynb");
        let (path, bytes) = (root.join(&name), to_bytes(&notebook)?);
        if bytes.len() > MOST_BYTES {
            problems.push(format!(
                "{name} would weigh {} kB, above the limit of {} kB: draw fewer points or figures",
                bytes.len() / 1000,
                MOST_BYTES / 1000
            ));
            continue;
        }
        match state(&path, &notebook).with_context(|| format!("reading {name}"))? {
            State::Fresh => {}
            State::OtherOutputs if only_check => {}
            State::Stale(why) if only_check => {
                problems.push(format!("{name} {why}: run `cargo book` and commit it"));
            }
            State::Stale(_) | State::OtherOutputs => {
                // An interrupted write must not leave a file that looks edited.
                let draft = path.with_extension("ipynb.draft");
                fs::write(&draft, &bytes).with_context(|| format!("writing {name}"))?;
                fs::rename(draft, path)?;
                eprintln!("{:>12} {name} ({} kB)", "Wrote", bytes.len() / 1000);
            }
            State::Edited => {
                let advice = format!(
                    "{name} was edited, so it is left as it is. To get the book's version back, \
                     rename or delete it and run `cargo book`. To change the book, edit book/src/{folder}/."
                );
                if only_check { problems.push(advice) } else { eprintln!("warning: {advice}") }
            }
        }
    }
    ensure!(problems.is_empty(), "{}", problems.join("\n"));
    Ok(())
}

/// Writes the book's own version of each notebook into `folder`, for the site to offer.
pub fn copy_to(folder: &Path, notebooks: &BTreeMap<&str, Value>) -> Result<()> {
    fs::create_dir_all(folder)?;
    notebooks.iter().try_for_each(|(name, notebook)| {
        Ok(fs::write(folder.join(format!("{name}.ipynb")), to_bytes(notebook)?)?)
    })
}

fn state(path: &Path, fresh: &Value) -> Result<State> {
    let bytes = match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(State::Stale("is missing")),
        other => other?,
    };
    let stored: Value = serde_json::from_slice(&bytes).unwrap_or_default();
    let prints = &stored["metadata"]["mathia"];
    Ok(if prints["text_fingerprint"] != text_fingerprint(&stored) {
        State::Edited
    } else if *prints != fresh["metadata"]["mathia"] {
        State::Stale("is stale, since its source has changed")
    } else if !outputs_agree(&stored, fresh) {
        State::OtherOutputs
    } else {
        State::Fresh
    })
}

/// The layout that Jupyter itself saves.
fn to_bytes(notebook: &Value) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let formatter = PrettyFormatter::with_indent(b" ");
    notebook.serialize(&mut Serializer::with_formatter(&mut bytes, formatter))?;
    bytes.push(b'\n');
    Ok(bytes)
}
