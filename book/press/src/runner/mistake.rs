//! The message of code that must fail.

use std::fs;
use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;

use super::program::Rules;
use super::{Cell, Runner};

impl Runner {
    /// The first complaint about `cell` after the `earlier` ones, under a notebook's rules.
    pub fn complaint(&self, earlier: &[Cell], cell: &Cell) -> Result<Option<String>> {
        let file = self.cache_file(&[earlier, std::slice::from_ref(cell)].concat());
        let file = file.with_extension("complaint");
        if let Ok(message) = fs::read_to_string(&file) {
            return Ok(Some(for_print(&message)));
        }
        let codes: Vec<_> = earlier.iter().map(|cell| cell.code.clone()).collect();
        let attempt = self.attempt_under(Rules::Notebook, &codes, &cell.code, &mut || true)?;
        let Some(problem) = attempt.problems.first() else { return Ok(None) };
        fs::write(file, &problem.message)?;
        Ok(Some(for_print(&problem.message)))
    }
}

/// Without the names of files, and the notes that quote one: both depend on the machine.
fn for_print(message: &str) -> String {
    static PART: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\n(note|help):").unwrap());
    static PLACE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\n( *(-->|:::) |raised at ).*").unwrap());
    let marked = PART.replace_all(message, "\0$0");
    let mut parts = marked.split('\0');
    let kept: String =
        parts.next().into_iter().chain(parts.filter(|it| !it.contains(".rs:"))).collect();
    PLACE.replace_all(&kept, "").into_owned()
}
