//! A page for each source file of the library that the book quotes.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use html_escape::encode_text;

use crate::page::path_to_top;

/// The address of a file's page, from the top of the site.
pub(super) fn address(file: &str) -> String {
    format!("source/{file}.html")
}

pub(super) fn write(root: &Path, file: &str, site: &Path) -> Result<()> {
    let code = fs::read_to_string(root.join(file))?;
    let lines = 1..=code.lines().count();
    let numbers: String =
        lines.map(|n| format!("<a id=\"L{n}\" href=\"#L{n}\">{n}</a>\n")).collect();
    let html = format!(
        include_str!("source.html.in"),
        top = path_to_top(&address(file)),
        file = encode_text(file),
        numbers = numbers,
        code = encode_text(&code),
    );
    let path = site.join(address(file));
    fs::create_dir_all(path.parent().context("a source page has no folder")?)?;
    Ok(fs::write(path, html)?)
}
