//! Page numbers, for the contents and the index.
//!
//! Each has a box of fixed width, which is empty in the first print. Filling it moves nothing.

use anyhow::Result;
use regex::{Captures, Regex};

/// An empty box, for the number of the page that holds `id`.
pub(super) fn blank(id: &str) -> String {
    format!(r#"<span class="folio" data-of="{id}"></span>"#)
}

/// Makes the links of the index cite pages.
pub(super) fn in_index(html: &str) -> Result<String> {
    let link = Regex::new(r##", <a href="#([^"]+)">[^<]*</a>"##)?;
    let cite =
        |found: &Captures<'_>| format!(r##", <a href="#{}">{}</a>"##, &found[1], blank(&found[1]));
    Ok(link.replace_all(html, cite).into_owned())
}

pub(super) fn filled(html: &str, page_of: impl Fn(&str) -> Result<usize>) -> Result<String> {
    let (mut filled, mut done) = (String::new(), 0);
    for found in Regex::new(r#" data-of="([^"]+)">"#)?.captures_iter(html) {
        let end = found.get_match().end();
        filled += &format!("{}{}", &html[done..end], page_of(&found[1])?);
        done = end;
    }
    Ok(filled + &html[done..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_index_cites_pages() {
        let index = in_index(r##"<li>Weyl, <a href="#theorem-6.1">Theorem 6.1</a></li>"##).unwrap();
        let page_of = |id: &str| Ok(if id == "theorem-6.1" { 230 } else { 0 });
        let folio = r#"<span class="folio" data-of="theorem-6.1">230</span>"#;
        let expected = format!(r##"<li>Weyl, <a href="#theorem-6.1">{folio}</a></li>"##);
        assert_eq!(filled(&index, page_of).unwrap(), expected);
    }
}
