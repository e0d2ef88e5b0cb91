//! The test's own control: faulty cells, each of which it must catch in the real kernel.

use anyhow::{Result, ensure};

use super::notebook::Notebook;

/// Code, its stored result, and words that the complaint must contain.
const TRAPS: [(&str, Option<&str>, &str); 6] = [
    (r#"assert!(1 > 2, "a planted panic");"#, None, "a planted panic"),
    (r#""one".parse::<u8>()?;"#, None, "invalid digit"),
    (r#"eprintln!("a stray line");"#, None, "a stray line"),
    ("1 + true;", None, "cannot add"),
    ("2.0_f64.sqrt()", Some("1.416"), "kernel: 1.414"),
    (r#"println!("{}", 6 * 7);"#, None, "kernel: 42"),
];

pub fn notebook() -> Notebook {
    Notebook::of(TRAPS.map(|(code, stored, _)| (code, stored)))
}

/// Requires of each cell's verdict that it is the right complaint.
pub fn require_caught(verdicts: &[Option<String>]) -> Result<()> {
    for (i, (code, _, words)) in TRAPS.iter().enumerate() {
        let verdict = verdicts.get(i).and_then(Option::as_deref).unwrap_or("no fault");
        ensure!(
            verdict.contains(words),
            "the test missed the fault in `{code}`: it found {verdict}"
        );
    }
    Ok(())
}
