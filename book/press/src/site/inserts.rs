//! Formulas and outputs enter the pages after mdBook has run, in the place of small markers.
//! So Markdown never reinterprets them, and the search index never sees their markup.

use std::fs;
use std::path::Path;

use anyhow::Result;
use regex::{Captures, Regex};
use walkdir::WalkDir;

use super::maths::punctuated;

#[derive(Default)]
pub(super) struct Inserts(Vec<String>);

impl Inserts {
    /// The marker for `html`. Search results show `summary` in its place.
    pub fn marker(&mut self, html: String, summary: &str) -> String {
        self.0.push(html);
        let summary: String = summary.chars().map(|c| format!("&#{};", u32::from(c))).collect();
        format!("<span data-insert=\"{}\">{summary}</span>", self.0.len() - 1)
    }

    pub fn fill(&self, site: &Path) -> Result<()> {
        let marker = Regex::new(r#"<span data-insert="(\d+)">[^<]*</span>([,.;:!?)-]*)"#)?;
        let insert = |found: &Captures<'_>| {
            let (whole, [number, punctuation]) = found.extract();
            let html = number.parse().ok().and_then(|i: usize| self.0.get(i));
            html.map_or_else(|| whole.to_owned(), |html| punctuated(html, punctuation))
        };
        for entry in WalkDir::new(site) {
            let path = entry?.into_path();
            if path.extension().is_some_and(|extension| extension == "html") {
                fs::write(&path, &*marker.replace_all(&fs::read_to_string(&path)?, insert))?;
            }
        }
        Ok(())
    }
}
