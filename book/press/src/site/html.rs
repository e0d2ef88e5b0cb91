//! Pieces of the HTML that mdBook wrote, in which every element that we look for is closed.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

/// Where the element with this id starts.
pub(super) fn start_of(html: &str, id: &str) -> Option<usize> {
    html[..html.find(&format!(" id=\"{id}\""))?].rfind('<')
}

/// The element whose opening tag is at `start`.
pub(super) fn element(html: &str, start: usize) -> Option<Range<usize>> {
    fn name(tag: &str) -> &str {
        tag.split([' ', '>']).next().unwrap_or_default()
    }
    let (own, mut depth) = (name(&html[start + 1..]), 0);
    for (at, _) in html[start..].match_indices('<') {
        let found = name(&html[start + at + 1..]);
        depth += i32::from(found == own) - i32::from(found.strip_prefix('/') == Some(own));
        if depth == 0 {
            return Some(start..start + at + found.len() + "<>".len());
        }
    }
    None
}

/// An element without those inside it whose tag starts with one of `openings`.
pub(super) fn without(html: &str, openings: &[&str]) -> String {
    let mut html = html.to_owned();
    for opening in openings {
        while let Some(inner) = html[1..].find(opening).and_then(|at| element(&html, at + 1)) {
            html.replace_range(inner, "");
        }
    }
    html
}

/// The words alone, on one line.
pub(super) fn text(html: &str) -> String {
    let spaced = html.replace("</p>", " ").replace("</summary>", " ");
    untagged(&spaced).split_whitespace().collect::<Vec<_>>().join(" ")
}

pub(super) fn untagged(html: &str) -> String {
    static TAG: LazyLock<Regex> = LazyLock::new(|| Regex::new("<[^>]*>").unwrap());
    html_escape::decode_html_entities(&TAG.replace_all(html, "")).into_owned()
}
