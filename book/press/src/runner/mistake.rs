//! The message of code that must fail.

use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;

use super::program::Rules;
use super::{Cell, Outcome, Output, Runner};

impl Runner {
    /// The first complaint about the last cell under a notebook's rules, which must hold `words`.
    pub(super) fn run_mistake(&self, cells: &[Cell], words: &str) -> Result<Outcome> {
        let Some((cell, earlier)) = cells.split_last() else { return Ok(Ok(Vec::new())) };
        let codes: Vec<_> = earlier.iter().map(|cell| cell.code.clone()).collect();
        let attempt = self.attempt_under(Rules::Notebook, &codes, &cell.code, &mut || true)?;
        let why = match attempt.problems.first().map(|problem| for_print(&problem.message)) {
            Some(stdout) if stdout.contains(words) => {
                return Ok(Ok(vec![Output { stdout, ..Output::default() }]));
            }
            Some(other) => format!("this code must fail with `{words}`, but it says\n{other}"),
            None => "this code must fail, but it runs".into(),
        };
        Ok(Err(cell.place.fault(why).into()))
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
