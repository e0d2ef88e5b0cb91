//! A page as the Markdown that mdBook renders.

use std::collections::HashSet;

use html_escape::{encode_double_quoted_attribute, encode_text};

use super::inserts::Inserts;
use super::landmarks::{Landmark, phrase_id};
use super::maths::{self, Typesetter};
use super::{api, check_list, html_path, markup, terms};
use crate::anchors::Anchors;
use crate::fault::{Fault, Faults, Place};
use crate::labs::Labs;
use crate::outputs::Outputs;
use crate::page::{Block, Inline, Kind, Listing, Mistake, Node, Page, Prose, Style, Target};
use crate::page::{WITHHELD, fenced, inline_html, path_to_top};
use crate::runner::Output;

pub(super) struct Composer<'a> {
    pub page: &'a Page,
    pub anchors: &'a Anchors<'a>,
    pub outputs: &'a Outputs,
    pub labs: &'a Labs,
    pub typesetter: &'a Typesetter,
    pub landmarks: &'a [Landmark<'a>],
    /// The places of this page to which the index leads, until they have their anchor.
    pub terms: HashSet<(Place, String)>,
    /// The page whose text is being quoted. Its ids stay there.
    pub quoted: Option<&'a Page>,
    pub inserts: &'a mut Inserts,
    pub faults: &'a mut Faults,
}

impl Composer<'_> {
    pub fn nodes(&mut self, nodes: &[Node]) -> String {
        nodes.iter().map(|node| self.node(node) + "\n\n").collect()
    }

    fn node(&mut self, node: &Node) -> String {
        match node {
            Node::Prose(prose) => self.prose(prose),
            Node::Cell(cell) => self.cell(&cell.code, self.outputs.cells.get(&cell.place)),
            Node::Check { id, .. } => self.check(id),
            Node::Listing(listing) => self.listing(listing),
            Node::CheckList => {
                check_list::markdown(self.outputs, self.landmarks, |it| self.way_to(it))
            }
            Node::Index(_) => terms::markdown(self.landmarks, |it| self.way_to(it)),
            Node::Sheet(lines) => self.sheet(lines),
            Node::Mistake(mistake) => self.mistake(mistake),
            Node::Withheld(ids) => {
                let anchor = |inner, (id, _): &_| format!("<span id=\"{id}\">{inner}</span>");
                format!("<p class=\"withheld\">{}</p>", ids.iter().fold(WITHHELD.into(), anchor))
            }
            Node::Block(block) if block.kind == Kind::Lab => self.lab(block),
            Node::Block(block) => self.block(block),
        }
    }

    pub fn prose(&mut self, prose: &Prose) -> String {
        prose.rewrite(|inline, text, place| {
            self.inline(inline, text, &place).unwrap_or_else(|fault| {
                self.faults.push(fault);
                String::new()
            })
        })
    }

    fn inline(&mut self, inline: &Inline, text: &str, place: &Place) -> Result<String, Fault> {
        Ok(match inline {
            Inline::Maths { tex, is_display, ids } => {
                let html = self.typesetter.html(tex, *is_display);
                let html = html.map_err(|error| place.fault(format!("bad maths: {error}")))?;
                let summary = maths::summary(&html);
                let marker = self.inserts.marker(html, &summary);
                let anchor =
                    |inner, id| format!("<span class=\"equation\" id=\"{id}\">{inner}</span>");
                ids.iter().filter(|_| self.quoted.is_none()).fold(marker, anchor)
            }
            Inline::Reference(target) => {
                let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
                format!(
                    "<a class=\"reference\" href=\"{}\">{words}</a>",
                    self.address(target, place)?
                )
            }
            Inline::Address(target) => self.address(target, place)?,
            Inline::HeadingId(_) if self.quoted.is_some() => String::new(),
            Inline::HeadingId(id) => format!(" {{#{id}}}"),
            Inline::Phrase { words, style } => {
                match self.terms.take(&(place.clone(), phrase_id(words))) {
                    Some((_, id)) if *style == Style::Heading => format!(" {{#{id}}}"),
                    Some((_, id)) => format!("<span class=\"term\" id=\"{id}\"></span>"),
                    None => String::new(),
                }
            }
        })
    }

    pub fn way_to(&self, it: &Landmark<'_>) -> String {
        format!("{}{}#{}", path_to_top(&self.page.path), html_path(&it.page.path), it.id)
    }

    fn address(&self, target: &Target, place: &Place) -> Result<String, Fault> {
        let to = self.anchors.resolve(target, self.quoted.unwrap_or(self.page), place)?;
        let fragment = to.id.map(|id| format!("#{id}")).unwrap_or_default();
        if to.page.path == self.page.path && to.id.is_some() {
            return Ok(fragment);
        }
        Ok(path_to_top(&self.page.path) + &html_path(&to.page.path) + &fragment)
    }

    fn cell(&mut self, code: &str, output: Option<&Output>) -> String {
        let output = self.inserts.marker(output.map(output_html).unwrap_or_default(), "");
        format!(
            "<div class=\"cell\">\n\n{}\n\n<div class=\"output\">{output}</div></div>",
            fenced(code)
        )
    }

    fn mistake(&mut self, Mistake { cell, .. }: &Mistake) -> String {
        let message = self.outputs.cells.get(&cell.place).map(output_html).unwrap_or_default();
        format!(
            "<div class=\"listing mistake\"><p class=\"origin\">{}</p>\n\n{}\n\n\
             <div class=\"output\">{}</div></div>",
            Mistake::HEADING,
            fenced(&cell.code),
            self.inserts.marker(message, "")
        )
    }

    fn check(&mut self, id: &str) -> String {
        let report = self.outputs.reports.get(id);
        let verdict = report.and_then(Output::verdict).unwrap_or_default();
        let cell = self.cell(&format!("check({id:?})?"), report);
        format!(
            "<details class=\"fold check\"><summary><b>Check</b> {verdict}</summary>\n\n{cell}\n\n</details>"
        )
    }

    fn listing(&mut self, Listing { file, line, code }: &Listing) -> String {
        let name = encode_text(file);
        let origin = api::source_address(file, *line).map_or(name.to_string(), |address| {
            let (top, address) =
                (path_to_top(&self.page.path), encode_double_quoted_attribute(&address));
            format!("<a href=\"{top}api/{address}\">{name}</a>")
        });
        format!(
            "<div class=\"listing\"><p class=\"origin\">From the library: {origin}</p>\n\n{}\n\n</div>",
            fenced(code)
        )
    }

    /// What to try, the figure, its controls, and its code in a fold.
    fn lab(&mut self, block: &Block) -> String {
        let Some((Node::Cell(cell), text)) = block.nodes.split_last() else { return String::new() };
        let heading = block.heading(&inline_html(&self.prose(&block.title)));
        let (id, text, code) = (&block.id, self.nodes(text), self.cell(&cell.code, None));
        let figure = self.outputs.cells.get(&cell.place).map(output_html).unwrap_or_default();
        let controls = self.labs.controls(id, &path_to_top(&self.page.path));
        let body = format!("<div class=\"output\">{figure}</div>{controls}");
        format!(
            "<figure class=\"lab\" id=\"{id}\"><figcaption><p class=\"heading\">{heading}</p>\n\n{text}</figcaption>{}\
             <details class=\"fold aside\"><summary><b>The code of this lab</b></summary>\n\n{code}\n\n</details></figure>",
            self.inserts.marker(body, "")
        )
    }

    fn block(&mut self, block: &Block) -> String {
        let heading = block.heading(&inline_html(&self.prose(&block.title)));
        let (before, after) = block.around_heading();
        let (before, after) = (self.nodes(before), self.nodes(after));
        let attributes = format!("class=\"{}\" id=\"{}\"", block.kind.class(), block.id);
        let line = match heading.as_str() {
            "" => String::new(),
            _ => format!("<p class=\"heading\">{heading}</p>"),
        };
        match block.kind {
            kind if kind.is_folded() => {
                let heading = markup::without_links(&heading);
                format!("<details {attributes}><summary>{heading}</summary>\n\n{after}</details>")
            }
            Kind::Figure => format!(
                "<figure {attributes}>\n\n{before}<figcaption>{line}\n\n{after}</figcaption></figure>"
            ),
            _ => format!("<div {attributes}>{line}\n\n{after}</div>"),
        }
    }
}

pub fn output_html(output: &Output) -> String {
    let plain = |text: &str| format!("<pre><samp>{}</samp></pre>", encode_text(text.trim_end()));
    let printed = Some(&*output.stdout).filter(|text| !text.is_empty()).map(plain);
    let value = match (&output.svg, &output.html, output.text.as_deref()) {
        (Some(svg), _, alt) => Some(format!(
            "<div class=\"picture\" role=\"img\" aria-label=\"{}\">{svg}</div>",
            encode_double_quoted_attribute(alt.unwrap_or_default())
        )),
        (None, Some(html), _) => Some(markup::with_spoken_heads(html)),
        (None, None, text) => text.map(plain),
    };
    printed.into_iter().chain(value).collect()
}
