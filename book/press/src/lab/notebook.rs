//! Finding and reading notebooks.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::Value;

use crate::notebook::joined;
use crate::page::is_folder_of;

/// The notebooks in `folder`: all of them, or the one for a chapter's number, letter or name.
pub fn select(folder: &Path, chapter: Option<&str>) -> Result<Vec<PathBuf>> {
    let mut all = Vec::new();
    for entry in
        fs::read_dir(folder).with_context(|| format!("cannot list {}", folder.display()))?
    {
        all.push(entry?.path());
    }
    all.retain(|path| path.extension().is_some_and(|kind| kind == "ipynb"));
    all.sort();
    ensure!(!all.is_empty(), "{} has no notebook: `cargo book` writes them", folder.display());
    let Some(chapter) = chapter else { return Ok(all) };
    match all.iter().find(|path| is_folder_of(chapter, &name(path))) {
        Some(path) => Ok(vec![path.clone()]),
        None => {
            let known: Vec<_> = all.iter().map(|path| name(path)).collect();
            bail!("there is no notebook for \"{chapter}\": choose among {}", known.join(", "))
        }
    }
}

/// A notebook's name, such as `chapter-1`.
pub fn name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

#[derive(Debug, Deserialize)]
#[serde(tag = "output_type", rename_all = "snake_case")]
pub enum Output {
    Stream {
        name: String,
        text: Value,
    },
    #[serde(alias = "display_data")]
    ExecuteResult {
        data: BTreeMap<String, Value>,
    },
    Error {
        evalue: String,
    },
}

#[derive(Deserialize)]
pub struct Cell {
    cell_type: String,
    source: Value,
    metadata: Value,
    #[serde(default)]
    pub outputs: Vec<Output>,
}

impl Cell {
    pub fn code(&self) -> String {
        joined(&self.source)
    }

    /// The file and line of the book that the cell comes from, or else its first line.
    pub fn origin(&self) -> String {
        match self.metadata["mathia"]["source"].as_str() {
            Some(place) => place.to_owned(),
            None => format!("the cell `{}`", self.code().lines().next().unwrap_or_default()),
        }
    }

    fn runs(&self) -> bool {
        self.cell_type == "code" && !self.code().trim().is_empty()
    }
}

#[derive(Deserialize)]
pub struct Notebook {
    cells: Vec<Cell>,
}

impl Notebook {
    pub fn read(path: &Path) -> Result<Self> {
        let parse = || anyhow::Ok(serde_json::from_slice(&fs::read(path)?)?);
        parse().with_context(|| format!("cannot read the notebook {}", path.display()))
    }

    /// The cells that a kernel runs.
    pub fn code_cells(&self) -> impl Iterator<Item = &Cell> {
        self.cells.iter().filter(|cell| cell.runs())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_notebook_is_chosen_by_number_letter_or_name() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let chosen = |chapter| -> Result<Vec<_>> {
            Ok(select(folder.path(), chapter)?.iter().map(|path| name(path)).collect())
        };
        assert!(chosen(None).is_err(), "no notebook must not count as a pass");
        for file in ["chapter-1.ipynb", "appendix-a.ipynb", "preface.ipynb", "README.md"] {
            fs::write(folder.path().join(file), "")?;
        }
        assert_eq!(chosen(None)?, ["appendix-a", "chapter-1", "preface"]);
        assert_eq!(chosen(Some("1"))?, ["chapter-1"]);
        assert_eq!(chosen(Some("A"))?, ["appendix-a"]);
        assert_eq!(chosen(Some("preface"))?, ["preface"]);
        assert_eq!(
            chosen(Some("11")).unwrap_err().to_string(),
            "there is no notebook for \"11\": choose among appendix-a, chapter-1, preface"
        );
        Ok(())
    }
}
