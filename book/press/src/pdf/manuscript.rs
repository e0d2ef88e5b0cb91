//! mdBook's print page, recast as a book: a title page, contents, parts and chapters.

use std::collections::HashSet;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use html_escape::encode_text;
use mdbook_preprocessor::book::{Book, BookItem};
use regex::{Captures, Regex};

use super::contents::{self, Entry, Level};
use super::folios;

/// What mdBook puts between two pages.
const PAGE_BREAK: &str = r#"<div style="break-before: page; page-break-before: always;"></div>"#;

pub(super) struct Manuscript {
    /// The way to the site's files.
    site: String,
    stylesheets: String,
    contents: Vec<Entry>,
    body: String,
    /// The id of the index's heading, and its part of the body.
    index: Option<(String, String)>,
}

impl Manuscript {
    /// `print_page` holds, in order, the pages of `summary` that were built in `target/<site>`.
    pub fn of(
        print_page: &str,
        site: &str,
        summary: &Book,
        is_built: impl Fn(&Path) -> bool,
    ) -> Result<Self> {
        let (head, rest) = print_page.split_once("<main>").context("print.html has no <main>")?;
        let (main, _) = rest.rsplit_once("</main>").context("print.html has no </main>")?;
        let main = for_paper(main)?;
        let mut pages = main.split(PAGE_BREAK);
        let heading = Regex::new(r#"<h1 id="([^"]+)""#)?;

        let (mut contents, mut body, mut index) = (Vec::new(), String::new(), None);
        let (mut part, mut running_title) = (None, (0, ""));
        for item in summary.iter() {
            let page = match item {
                BookItem::Chapter(page) if page.path.as_deref().is_some_and(&is_built) => page,
                BookItem::PartTitle(title) => {
                    part = Some(title);
                    continue;
                }
                _ => continue,
            };
            if let Some(title) = part.take().filter(|_| page.number.is_some()) {
                let id = format!("paper-part-{}", contents.len());
                body += &part_page(&id, title);
                contents.push(Entry { level: Level::Part, title: title.clone(), id });
            }
            let html = pages.next().with_context(|| format!("print.html lacks `{}`", page.name))?;
            let id = heading.captures(html).context("a page of print.html has no heading")?;
            let level = if page.parent_names.is_empty() { Level::Chapter } else { Level::Section };
            if level == Level::Chapter {
                running_title = (contents.len(), &page.name);
            }
            let mut html = section(level, running_title, html);
            if html.contains(r#"<ul class="entries">"#) {
                html = folios::in_index(&html)?;
                index = Some((id[1].to_owned(), html.clone()));
            }
            body += &html;
            contents.push(Entry { level, title: page.name.clone(), id: id[1].to_owned() });
        }
        ensure!(pages.next().is_none(), "print.html has more pages than book/src/SUMMARY.md");
        let site = format!("../{site}");
        Ok(Self { stylesheets: stylesheets(head, &site)?, site, contents, body, index })
    }

    pub fn contents(&self) -> &[Entry] {
        &self.contents
    }

    /// The book, without the page numbers of its contents and its index.
    pub fn whole(&self) -> String {
        self.document(&self.body)
    }

    /// The contents and the index with their numbers, and the range of empty pages between them.
    pub fn numbered(
        &self,
        page_of: impl Fn(&str) -> Result<usize>,
    ) -> Result<(String, Range<usize>)> {
        let start = page_of(&self.contents.first().context("the book has no page")?.id)?;
        let (end, index) = match &self.index {
            Some((id, html)) => (page_of(id)?, html.as_str()),
            None => (start, ""),
        };
        let body = r#"<div class="paper-blank"></div>"#.repeat(end - start) + index;
        Ok((folios::filled(&self.document(&body), page_of)?, start..end))
    }

    fn document(&self, body: &str) -> String {
        format!(
            include_str!("book.html.in"),
            site = self.site,
            stylesheets = self.stylesheets,
            style = include_str!("book.css"),
            contents = contents::html(&self.contents),
            body = body,
            script = include_str!("typeset.js"),
        )
    }
}

/// The site's stylesheets, less those for its menus, its dark themes and its own way to print.
fn stylesheets(head: &str, site: &str) -> Result<String> {
    let link = Regex::new(r#"<link rel="stylesheet" href="([^"]+)">"#)?;
    let files = link.captures_iter(head).map(|found| found.extract::<1>().1[0]);
    Ok(files.map(|file| format!("<link rel=\"stylesheet\" href=\"{site}/{file}\">\n")).collect())
}

/// Opens the folds, and drops the MathML and the links to files beside the site's pages.
fn for_paper(html: &str) -> Result<String> {
    let mathml = Regex::new(r#"(?s)<span class="katex-mathml">.*?</math></span>"#)?;
    let html = mathml.replace_all(html, "");
    let html = Regex::new("<details[^>]*")?.replace_all(&html, |fold: &Captures<'_>| {
        let is_check = fold[0].contains("\"fold check\"");
        format!("{}{}", &fold[0], if is_check { "" } else { " open" })
    });

    let id = Regex::new(r#" id="([^"]+)""#)?;
    let ids: HashSet<_> = id.captures_iter(&html).map(|found| found.extract::<1>().1[0]).collect();
    let link = Regex::new(r#"(<a\b[^>]*?) href="([^"]*)""#)?;
    let mut dangling = Vec::new();
    let html = link.replace_all(&html, |found: &Captures<'_>| {
        let (whole, [start, address]) = found.extract();
        if address.strip_prefix('#').is_some_and(|id| !ids.contains(id)) {
            dangling.push(address.to_owned());
        }
        let works = ["#", "https://", "http://"].iter().any(|start| address.starts_with(start));
        (if works { whole } else { start }).to_owned()
    });
    ensure!(dangling.is_empty(), "links of print.html lead nowhere: {}", dangling.join(", "));
    Ok(html.into_owned())
}

fn part_page(id: &str, title: &str) -> String {
    let title = encode_text(title).replacen(". ", "<br>", 1);
    format!("<section class=\"{}\"><h1 id=\"{id}\">{title}</h1></section>\n", Level::Part.class())
}

/// Each chapter has its own kind of sheet, whose foot bears its title.
fn section(level: Level, (chapter, title): (usize, &str), html: &str) -> String {
    let escaped = title.chars().map(|c| format!("\\{:06x}", u32::from(c))).collect::<String>();
    let foot = format!(
        "<style>@page sheet-{chapter} {{ @bottom-left {{ content: \"{escaped}\" }} }}</style>"
    );
    format!(
        "<section class=\"{}\" style=\"page: sheet-{chapter}\">{html}{}</section>\n",
        level.class(),
        if level == Level::Chapter { &foot } else { "" }
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_folds_open_but_checks() {
        let html = for_paper(r#"<details class="fold proof" id="p"><details class="fold check">"#);
        let expected = r#"<details class="fold proof" id="p" open><details class="fold check">"#;
        assert_eq!(html.unwrap(), expected);
    }

    #[test]
    fn only_links_that_work_in_a_pdf_are_kept() {
        let kept = r##"<a id="x" href="#x"></a><a href="https://rustup.rs"></a>"##;
        let html = for_paper(&format!(r#"{kept}<a class="file" href="source/a.html#L1"></a>"#));
        assert_eq!(html.unwrap(), format!(r#"{kept}<a class="file"></a>"#));
        let error = for_paper(r##"<a href="#lost"></a>"##).unwrap_err();
        assert_eq!(error.to_string(), "links of print.html lead nowhere: #lost");
    }
}
