//! The lines of an `index` fence, `place = entry; entry > subentry`, and of a `revision` fence,
//! `place = title`.

use std::sync::LazyLock;

use regex::Regex;

use crate::fault::{Fault, Place};

/// What the index or a revision sheet says of one place in the book.
pub struct Entries {
    /// An id, or the path of a page without its `.md`.
    pub target: String,
    /// A heading of that page, or words that it sets in bold or italics. For a sheet, the first and
    /// last words of a passage.
    pub words: Option<String>,
    /// None at all keeps the place out.
    pub names: Vec<String>,
    pub place: Place,
}

impl Entries {
    pub(super) fn parse(line: &str, place: Place) -> Result<Self, Fault> {
        static LINE: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r#"^(\S+)(?: "([^"]+)")? =(.*)$"#).unwrap());
        let found = LINE.captures(line).ok_or_else(|| {
            place.fault(format!(
                "`{line}` must read `<id> = <entries>` or `<page> \"<words>\" = <entries>`"
            ))
        })?;
        let names = found[3].split(';').map(str::trim).filter(|name| !name.is_empty());
        Ok(Self {
            target: found[1].to_owned(),
            words: found.get(2).map(|words| words.as_str().to_owned()),
            names: names.map(String::from).collect(),
            place,
        })
    }
}
