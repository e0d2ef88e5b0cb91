//! Formulas, typeset at build time.

use std::sync::LazyLock;

use katex::{KatexContext, ParseError, Settings, StrictMode, StrictSetting};
use regex::Regex;

use super::html::untagged;

/// A longer formula would crowd the words out of a search result.
const LONGEST_SUMMARY: usize = 8;

#[derive(Default)]
pub(super) struct Typesetter(KatexContext);

impl Typesetter {
    /// HTML for the eye, with MathML for screen readers.
    pub fn html(&self, tex: &str, is_display: bool) -> Result<String, ParseError> {
        static UNUSED: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"(?s)<annotation .*?</annotation>|</?semantics>| xmlns="[^"]*""#).unwrap()
        });
        let settings = Settings {
            display_mode: is_display,
            throw_on_error: true,
            strict: StrictSetting::Mode(StrictMode::Ignore),
            ..Settings::default()
        };
        let html = katex::render_to_string(&self.0, tex, &settings)?;
        Ok(UNUSED.replace_all(&html, "").into_owned())
    }
}

/// What stands for a typeset formula in the search index: its symbols if they are few.
pub(super) fn summary(html: &str) -> String {
    let symbols = untagged(html.split("</math>").next().unwrap_or_default());
    if symbols.chars().count() <= LONGEST_SUMMARY { symbols } else { "…".into() }
}

/// Moves punctuation into the inline formula before it, or a browser may break the line in between.
pub(super) fn punctuated(html: &str, punctuation: &str) -> String {
    const END: &str = "</span></span></span>";
    match html.strip_suffix(END) {
        Some(body) if !punctuation.is_empty() && body.starts_with("<span class=\"katex\">") => {
            let body = body.replacen("</math>", &format!("<mtext>{punctuation}</mtext></math>"), 1);
            format!("{body}<span class=\"punctuation\">{punctuation}</span>{END}")
        }
        _ => format!("{html}{punctuation}"),
    }
}
