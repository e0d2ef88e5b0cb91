//! What a screen reader needs, and neither mdBook nor the library's tables write.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::html::text;

/// The parts of mdBook's frame that lack a role or a name.
const FRAME: [(&str, &str); 3] = [
    ("<div id=\"mdbook-menu-bar\"", "role=\"banner\""),
    ("<div id=\"mdbook-search-wrapper\"", "role=\"search\""),
    ("<input type=\"search\" id=\"mdbook-searchbar\"", "aria-label=\"Search this book\""),
];

pub(super) fn with_roles(page: &str) -> String {
    let add =
        |page: String, (tag, more): &(&str, &str)| page.replacen(tag, &format!("{tag} {more}"), 1);
    FRAME.iter().fold(page.to_owned(), add)
}

/// The head of a column needs words. An empty one becomes a plain cell, and a formula gets a label.
pub(super) fn with_spoken_heads(html: &str) -> String {
    static HEAD: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?s)<th(?: [^>]*)?>(.*?)</th>").unwrap());
    static FORMULA: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?s)<math(>.*?</math>)").unwrap());
    let label = |formula: &Captures<'_>| {
        let words = text(&formula[0]);
        let words = html_escape::encode_double_quoted_attribute(&words);
        format!("<math aria-label=\"{words}\"{}", &formula[1])
    };
    let head = |head: &Captures<'_>| match &head[1] {
        "" => "<td class=\"corner\"></td>".to_owned(),
        _ => FORMULA.replace_all(&head[0], label).into_owned(),
    };
    HEAD.replace_all(html, head).into_owned()
}

/// For the title of a fold, where a link is out of reach.
pub(super) fn without_links(html: &str) -> String {
    static LINK: LazyLock<Regex> = LazyLock::new(|| Regex::new("<a [^>]*>|</a>").unwrap());
    LINK.replace_all(html, "").into_owned()
}
