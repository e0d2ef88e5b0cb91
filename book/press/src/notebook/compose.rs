//! Pages as a row of Markdown and code cells.
//!
//! HTML cannot span cells, so a box or a fold closes before a code cell and opens again after it.

use anyhow::Result;

use super::format::{Cell, Fold};
use crate::anchors::Anchors;
use crate::fault::{Faults, Place};
use crate::outputs::Outputs;
use crate::page::{Block, Inline, Kind, Node, Page, Prose, SOURCE, Target, fenced, inline_html};
use crate::runner::{self, Output};

const DEPENDENCY: &str = r#":dep mathia = { package = "mathia-kernel", path = "kernel" }"#;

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
            frames: Vec::new(),
            faults: Faults::default(),
        };
        composer.nodes(&page.nodes);
        composer.end_markdown();
        composer.faults.into_result()?;
    }
    Ok(cells)
}

struct Composer<'a> {
    page: &'a Page,
    anchors: &'a Anchors<'a>,
    outputs: &'a Outputs,
    cells: &'a mut Vec<Cell>,
    /// The Markdown cell under way.
    markdown: String,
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
            }
        }
    }

    fn block(&mut self, block: &Block) {
        let (kind, is_outermost) = (block.kind, self.frames.is_empty());
        let heading = block.heading(&inline_html(&self.prose(&block.title)));
        if is_outermost && kind != Kind::Plain {
            self.end_markdown();
        }
        let (before, after) = block.around_heading();
        self.nodes(before);
        self.write(&anchor(&block.id));
        self.frames.push(Frame {
            kind,
            heading: heading.clone(),
            is_open: false,
            is_continued: false,
        });
        self.write(if kind.is_folded() { "" } else { &heading });
        self.nodes(after);
        if kind == Kind::Proof && matches!(after.last(), Some(Node::Prose(_))) {
            self.write("∎");
        }
        if let Some(mut frame) = self.frames.pop() {
            frame.close(&mut self.markdown);
        }
        if is_outermost && kind != Kind::Plain {
            self.end_markdown();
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
            self.cells.push(Cell::Markdown(markdown.trim_end().to_owned()));
        }
    }

    fn code(&mut self, mut code: String, place: &Place, output: Output) {
        self.end_markdown();
        if !self.cells.iter().any(|cell| matches!(cell, Cell::Code { .. })) {
            let (output, place) = (Output::default(), place.clone());
            self.cells.push(Cell::Code {
                code: DEPENDENCY.into(),
                place,
                output,
                fold: Fold::Open,
            });
            if !code.contains(runner::Cell::PRELUDE) {
                code = format!("{}\n\n{code}", runner::Cell::PRELUDE);
            }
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
            folder if folder == self.page.folder() => format!("#{id}"),
            Some(folder) if self.anchors.has_notebook(folder) => format!("{folder}.ipynb#{id}"),
            _ => format!("../{SOURCE}/{}", to.page.path),
        }
    }
}

fn anchor(id: &str) -> String {
    format!("<a id=\"{id}\"></a>")
}

fn page_id(page: &Page) -> String {
    format!("page-{}", page.path.trim_end_matches(".md").replace('/', "-"))
}
