//! What a cell displayed, read from the protocol of the evcxr kernel.

use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Output {
    /// What the cell printed.
    pub stdout: String,
    /// The cell's value as plain text.
    pub text: Option<String>,
    pub html: Option<String>,
    pub svg: Option<String>,
    /// Whether the cell ends with an expression, such as a loop, whose value is `()`.
    pub is_unit: bool,
}

impl Output {
    pub(super) fn parse(printed: &str) -> Self {
        static CONTENT: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(?s)EVCXR_BEGIN_CONTENT (\S+)\n(.*?)\nEVCXR_END_CONTENT\n").unwrap()
        });
        let mut output =
            Self { stdout: CONTENT.replace_all(printed, "").into(), ..Self::default() };
        for (_, [mime, content]) in CONTENT.captures_iter(printed).map(|found| found.extract()) {
            match mime {
                "text/plain" if content == "()" => output.is_unit = true,
                "text/html" => output.html = Some(content.into()),
                "image/svg+xml" => output.svg = Some(content.into()),
                _ => output.text = Some(content.into()),
            }
        }
        output
    }

    /// The first line of a check's report, as HTML.
    pub fn verdict(&self) -> Option<&str> {
        let (_, rest) = self.html.as_ref()?.split_once("<p class=\"verdict\">")?;
        rest.split("</p>").next()
    }

    pub(super) fn is_failed_report(&self) -> bool {
        static FAILED: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r#"<div [^<>]*data-passes="false""#).unwrap());
        self.html.as_ref().is_some_and(|html| FAILED.is_match(html))
    }
}
