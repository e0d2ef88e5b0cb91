//! The test's own control: faulty cells, each of which it must catch in the real kernel.

use anyhow::{Result, ensure};

use super::compare::{self, Shown};
use super::notebook::Output;
use super::session::Session;
use crate::notebook::DEPENDENCY;

pub const TITLE: &str = "planted faults are caught (panic, `?` error, stderr, wrong number)";

/// Code, its stored result, and words that the complaint must contain.
const TRAPS: [(&str, &str, &str); 6] = [
    // This one also shows that the previous notebook's imports are gone.
    ("seeded(1);", "", "cannot find function `seeded`"),
    (r#"assert!(1 > 2, "a planted panic");"#, "", "a planted panic"),
    (r#""one".parse::<u8>()?;"#, "", "invalid digit"),
    (r#"eprintln!("a stray line");"#, "", "a stray line"),
    (r#"println!("{}", 6 * 7);"#, "", "kernel: 42"),
    // And this one that a value keeps its rounded display when it consumes a variable.
    (
        "use mathia::prelude::*; let v: Vec<f64> = vec![2.0 / 3.0]; DVector::from_vec(v)",
        "[0.6669]",
        "kernel: [0.6667]",
    ),
];

pub fn require_caught(session: &mut Session) -> Result<()> {
    session.run_quietly(DEPENDENCY)?;
    for (code, stored, words) in TRAPS {
        let data = [("text/plain".to_owned(), stored.into())].into();
        let book = Shown::of(&[Output::ExecuteResult { data }]);
        let found = compare::fault(&book, &session.run(code)?).unwrap_or("nothing".to_owned());
        ensure!(found.contains(words), "the test missed the fault in `{code}`: it found {found}");
    }
    Ok(())
}
