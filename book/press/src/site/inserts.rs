//! Formulas and outputs enter the pages after mdBook has run, in the place of small markers.
//! So Markdown never reinterprets them, and the search index never sees their markup.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::markup::with_spoken_heads;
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

    /// The HTML in its final form, with its markers replaced.
    pub fn fill(&self, html: &str) -> String {
        static MARKER: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"<span data-insert="(\d+)">[^<]*</span>([,.;:!?)-]*)"#).unwrap()
        });
        let insert = |found: &Captures<'_>| {
            let (whole, [number, punctuation]) = found.extract();
            let html = number.parse().ok().and_then(|i: usize| self.0.get(i));
            html.map_or_else(|| whole.to_owned(), |html| punctuated(html, punctuation))
        };
        with_spoken_heads(&MARKER.replace_all(html, insert))
    }
}
