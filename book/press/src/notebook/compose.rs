//! Pages as a row of Markdown and code cells.
//!
//! HTML cannot span cells, so a box or a fold closes before a code cell and opens again after it.

use anyhow::Result;

use super::format::{Cell, Fold};
use crate::anchors::Anchors;
use crate::fault::{Faults, Place};
use crate::fingerprint::fingerprint;
use crate::outputs::Outputs;
use crate::page::{Block, Inline, Kind, Mistake, Node, Page, Prose, Target};
use crate::page::{SOURCE, WITHHELD, fenced, html_path, inline_html};
use crate::runner::{self, Output};

const HOW_TO_RUN: &str = "*To run this notebook, open it with `cargo book lab`. Its first cell loads the library, which takes a moment.*";
pub const DEPENDENCY: &str = r#":dep mathia = { package = "mathia-kernel", path = "kernel" }"#;

pub(super) fn cells(
    pages: &[&Page],
    anchors: &Anchors<'_>,
    outputs: &Outputs,
) -> Result<Vec<Cell>> {
    let mut cells = Vec::new();
    for page in pages {
        let mut composer = Composer {
            page,
            anchors,
            outputs,
            cells: &mut cells,
            markdown: anchor(&page_id(page)) + "\n\n",
            name: None,
            frames: Vec::new(),
            faults: Faults::default(),
        };
        for node in &page.nodes {
            composer.name = cell_name(node);
            composer.nodes(std::slice::from_ref(node));
            composer.end_markdown();
        }
        composer.faults.into_result()?;
    }
    load_library(&mut cells, pages);
    Ok(cells)
}

/// Puts the cell that loads the library under the notebook's title.
fn load_library(cells: &mut Vec<Cell>, pages: &[&Page]) {
    let Some(first) = pages.first() else { return };
    let mut opening = Vec::new();
    if let Some(Cell::Markdown { text, name }) = cells.first_mut()
        && let Some(title) = text.find("\n# ")
        && let Some(length) = text[title..].find("\n\n")
    {
        let rest = text.split_off(title + length).trim_start().to_owned();
        opening.push(Cell::Markdown { text: std::mem::replace(text, rest), name: name.take() });
    }
    let (place, output) = (Place::new(format!("{SOURCE}/{}", first.path), 1), Output::default());
    opening.push(Cell::Markdown { text: HOW_TO_RUN.into(), name: None });
    opening.push(Cell::Code { code: DEPENDENCY.into(), place, output, fold: Fold::Open });
    cells.splice(..0, opening);
}

/// The name of the cell with which a top-level node starts, if a link can lead into that node.
fn cell_name(node: &Node) -> Option<String> {
    node.ids().first().map(|(id, _)| fingerprint([id])[..12].to_owned())
}

struct Composer<'a> {
    page: &'a Page,
    anchors: &'a Anchors<'a>,
    outputs: &'a Outputs,
    cells: &'a mut Vec<Cell>,
    /// The Markdown cell under way.
    markdown: String,
    name: Option<String>,
    /// The blocks around the present node, outermost first.
    frames: Vec<Frame>,
    faults: Faults,
}

struct Frame {
    kind: Kind,
    heading: String,
    is_open: bool,
    is_continued: bool,
}

impl Frame {
    fn tags(&self) -> (String, &'static str) {
        let continued = if self.is_continued { ", continued" } else { "" };
        match self.kind {
            Kind::Plain | Kind::Figure => (String::new(), ""),
            kind if kind.is_folded() => (
                format!("<details><summary>{}{continued}</summary>\n\n", self.heading),
                "</details>\n\n",
            ),
            _ => ("<blockquote>\n\n".into(), "</blockquote>\n\n"),
        }
    }

    fn open(&mut self, markdown: &mut String) {
        if !std::mem::replace(&mut self.is_open, true) {
            *markdown += &self.tags().0;
        }
    }

    fn close(&mut self, markdown: &mut String) {
        if std::mem::take(&mut self.is_open) {
            *markdown += self.tags().1;
            self.is_continued = true;
        }
    }
}

impl Composer<'_> {
    fn nodes(&mut self, nodes: &[Node]) {
        for node in nodes {
            match node {
                Node::Prose(prose) => {
                    let markdown = self.prose(prose);
                    self.write(&markdown);
                }
                Node::Cell(cell) => {
                    let output = self.outputs.cells.get(&cell.place).cloned().unwrap_or_default();
                    // The kernel would display `()` under a loop.
                    let code = if output.is_unit { cell.silenced() } else { cell.code.clone() };
                    self.code(code, &cell.place, output);
                }
                Node::Check { id, place } => {
                    let report = self.outputs.reports.get(id).cloned().unwrap_or_default();
                    self.code(format!("check({id:?})?"), place, report);
                }
                Node::Listing(listing) => {
                    let (file, code) = (&listing.file, fenced(&listing.code));
                    self.write(&format!("From the library, [`{file}`](../{file}):\n\n{code}"));
                }
                Node::Block(block) => self.block(block),
                // As text, so that Run All goes through.
                Node::Mistake(Mistake { cell, .. }) => {
                    let output = self.outputs.cells.get(&cell.place).cloned().unwrap_or_default();
                    let message = fenced(&output.stdout).replacen("rust", "text", 1);
                    let (heading, code) = (Mistake::HEADING, fenced(&cell.code));
                    self.write(&format!("*{heading}*\n\n{code}\n\n{message}"));
                }
                Node::Withheld(ids) => {
                    let anchors: String = ids.iter().map(|(id, _)| anchor(id)).collect();
                    self.write(&format!("{anchors}*{WITHHELD}*"));
                }
                Node::CheckList | Node::Index(_) | Node::Sheet(_) => {}
            }
        }
    }

    fn block(&mut self, block: &Block) {
        let kind = block.kind;
        let heading = block.heading(&inline_html(&self.prose(&block.title)));
        let (before, after) = block.around_heading();
        self.nodes(before);
        // A caption runs on from its number, as on the site.
        let is_caption = kind == Kind::Figure && matches!(after.first(), Some(Node::Prose(_)));
        if !is_caption {
            self.write(&anchor(&block.id));
        }
        self.frames.push(Frame {
            kind,
            heading: heading.clone(),
            is_open: false,
            is_continued: false,
        });
        self.write(if kind.is_folded() || is_caption { "" } else { &heading });
        if is_caption {
            self.markdown += &format!("{}{heading} ", anchor(&block.id));
        }
        self.nodes(after);
        if kind == Kind::Proof && matches!(after.last(), Some(Node::Prose(_))) {
            self.write("∎");
        }
        if let Some(mut frame) = self.frames.pop() {
            frame.close(&mut self.markdown);
        }
    }

    fn write(&mut self, markdown: &str) {
        self.frames.iter_mut().for_each(|frame| frame.open(&mut self.markdown));
        if !markdown.is_empty() {
            self.markdown += &format!("{markdown}\n\n");
        }
    }

    fn end_markdown(&mut self) {
        self.frames.iter_mut().rev().for_each(|frame| frame.close(&mut self.markdown));
        let markdown = std::mem::take(&mut self.markdown);
        if !markdown.is_empty() {
            self.cells
                .push(Cell::Markdown { text: markdown.trim_end().into(), name: self.name.take() });
        }
    }

    fn code(&mut self, mut code: String, place: &Place, output: Output) {
        self.end_markdown();
        let is_first = !self.cells.iter().any(|cell| matches!(cell, Cell::Code { .. }));
        if is_first && !code.contains(runner::Cell::PRELUDE) {
            code = format!("{}\n\n{code}", runner::Cell::PRELUDE);
        }
        let is_folded = self.frames.iter().any(|frame| frame.kind.is_folded());
        let fold = if is_folded { Fold::Closed } else { Fold::Open };
        self.cells.push(Cell::Code { code, place: place.clone(), output, fold });
    }

    fn prose(&mut self, prose: &Prose) -> String {
        prose.rewrite(|inline, text, place| match inline {
            Inline::Maths { ids, .. } if ids.is_empty() => text.to_owned(),
            Inline::Maths { ids, .. } => ids.iter().map(|id| anchor(id)).collect::<String>() + text,
            Inline::Reference(target) => format!("[{text}]({})", self.address(target, &place)),
            Inline::Address(target) => self.address(target, &place),
            Inline::HeadingId(id) => format!(" {}", anchor(id)),
            Inline::Phrase { .. } => String::new(),
        })
    }

    fn address(&mut self, target: &Target, place: &Place) -> String {
        let to = match self.anchors.resolve(target, self.page, place) {
            Ok(destination) => destination,
            Err(fault) => {
                self.faults.push(fault);
                return String::new();
            }
        };
        let id = to.id.map_or_else(|| page_id(to.page), String::from);
        match to.page.folder() {
            // A revision sheet is in no notebook, and its source only names its contents.
            _ if to.page.is_sheet() => format!("../target/book/{}", html_path(&to.page.path)),
            folder if folder == self.page.folder() => format!("#{id}"),
            Some(folder) if self.anchors.has_notebook(folder) => {
                // In a notebook that it has yet to draw, JupyterLab finds cells but not anchors.
                let mut nodes = to.page.nodes.iter();
                let home = nodes.find(|node| node.ids().iter().any(|(inner, _)| *inner == id));
                let fragment =
                    home.and_then(cell_name).map_or(id, |name| format!("cell-id={name}"));
                format!("{folder}.ipynb#{fragment}")
            }
            _ => format!("../{SOURCE}/{}", to.page.path),
        }
    }
}

fn anchor(id: &str) -> String {
    format!("<a id=\"{id}\"></a>")
}

fn page_id(page: &Page) -> String {
    format!("page-{}", page.path.trim_suffix(".md").replace('/', "-"))
}
