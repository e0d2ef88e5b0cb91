//! What a reference shows of its target: one small script each, which a page loads when it must.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::html::{element, start_of, without};
use super::landmarks::{Landmark, Sort};
use crate::anchors::beside;
use crate::page::Kind;

/// The part of a page that stands for a landmark, without code, controls and inner folds.
pub(super) fn excerpt(html: &str, it: &Landmark<'_>) -> Option<String> {
    static AROUND: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"<(?:p|li|td)[ >]").unwrap());
    static FORMULA: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"^\s*<p>(?:<span [^>]*>)+[^<]*(?:</span>)+</p>"#).unwrap());
    let is_heading = it.is_heading();
    let is_term = matches!(it.sort, Sort::Phrase(_)) && !is_heading;
    let mut start = start_of(html, &it.id)?;
    if is_term {
        start = AROUND.find_iter(&html[..start]).last()?.start();
    }
    let mut end = element(html, start)?.end;
    if is_heading {
        // The first paragraph, wherever it lies.
        let first = element(html, end + html[end..].find("<p>")?)?;
        let formula = FORMULA.find(&html[first.end..]).map_or("", |found| found.as_str());
        return Some([&html[start..end], &html[first], formula].concat());
    }
    if is_term {
        end += FORMULA.find(&html[end..]).map_or(0, |found| found.end());
    }
    let code = if it.sort == Sort::Block(Kind::Figure) { "<pre" } else { "<div class=\"cell\"" };
    Some(without(&html[start..end], &["<details", "<div class=\"listing\"", code]))
}

/// The script for an excerpt whose formulas and outputs are in place.
pub(super) fn script(excerpt: &str) -> String {
    static UNWANTED: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(<\w+(?: class="[^"]*")?) id="[^"]*"|(?s:<form .*?</form>)"#).unwrap()
    });
    let html = UNWANTED.replace_all(excerpt, "$1").replacen("<details", "<details open", 1);
    crate::payload::script(serde_json::Value::from(html))
}

/// Names its preview in each link of a page that has one in `excerpts`, and lists those names.
pub(super) fn mark<'a>(
    html: &str,
    path: &str,
    excerpts: &'a HashMap<String, String>,
) -> (String, Vec<&'a String>) {
    static LINK: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r##"<a (?:class="reference" )?href="([^"#]*)#([^"]+)""##).unwrap()
    });
    let mut used = Vec::new();
    let marked = LINK.replace_all(html, |found: &Captures<'_>| {
        let (link, [page, id]) = found.extract();
        let page = if page.is_empty() { Some(path.to_owned()) } else { beside(path, page) };
        match page.and_then(|page| excerpts.get_key_value(&name(&page, id))) {
            Some((name, _)) => {
                used.push(name);
                format!("<a data-preview=\"{name}\"{}", &link["<a".len()..])
            }
            None => link.to_owned(),
        }
    });
    (marked.into_owned(), used)
}

/// The name of a preview, given the path of its page in the site.
pub(super) fn name(page: &str, id: &str) -> String {
    format!("{}-{id}", page.trim_suffix(".html").replace('/', "-"))
}
