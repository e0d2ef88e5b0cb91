//! A page of `book/src`, parsed. The site and the notebooks are both written from this.

mod block;
mod entries;
mod listing;
mod parse;
mod passage;
mod prose;
mod references;
mod withhold;

use std::path::Path;

pub use block::{Block, Kind};
pub use entries::Entries;
pub use listing::Listing;
pub use prose::{Inline, Prose, Style, Target, inline_html};

use crate::fault::{Faults, Place};
use crate::runner::Cell;

/// Where the pages are, from the checkout.
pub const SOURCE: &str = "book/src";

pub struct Page {
    /// The path under `book/src`, with forward slashes.
    pub path: String,
    pub nodes: Vec<Node>,
}

pub enum Node {
    Prose(Prose),
    Cell(Cell),
    Check {
        id: String,
        place: Place,
    },
    Listing(Listing),
    Block(Block),
    /// The list of every check.
    CheckList,
    Index(Vec<Entries>),
    /// A revision sheet of the page's folder.
    Sheet(Vec<Entries>),
    Mistake(Mistake),
    /// Where a handout has no solutions. Their ids stay, so that no link to them dangles.
    Withheld(Vec<(String, Place)>),
}

/// Code that must fail, shown with its message. No later cell sees it.
pub struct Mistake {
    pub cell: Cell,
    /// Words of the message, which show that it fails for the intended reason.
    pub expected: String,
}

impl Mistake {
    pub const HEADING: &str = "This fails:";
}

/// What a reader finds at a [`Node::Withheld`].
pub const WITHHELD: &str = "This handout leaves the solution out.";

impl Node {
    /// The ids that this node and those inside it define, in order.
    pub fn ids(&self) -> Vec<(&str, Place)> {
        match self {
            Self::Block(block) => {
                let inner = block.nodes.iter().flat_map(Self::ids);
                std::iter::once((block.id.as_str(), block.place.clone())).chain(inner).collect()
            }
            Self::Prose(prose) => prose.ids().collect(),
            Self::Withheld(ids) => ids.iter().map(|(id, place)| (&**id, place.clone())).collect(),
            _ => Vec::new(),
        }
    }

    /// This node and those inside it, at any depth, in reading order.
    pub fn walk(&self) -> Vec<&Self> {
        let inner = if let Self::Block(block) = self { block.nodes.as_slice() } else { &[] };
        std::iter::once(self).chain(inner.iter().flat_map(Self::walk)).collect()
    }
}

impl Page {
    /// Parses as much of the text as makes sense, and adds the rest to `faults`.
    pub fn parse(root: &Path, path: &str, text: &str, faults: &mut Faults) -> Self {
        let start = Place::new(format!("{SOURCE}/{path}"), 1);
        Self { path: path.to_owned(), nodes: parse::nodes(root, &start, text, faults) }
    }

    /// Without `Show` in scope, the kernel would display values otherwise than the book.
    pub fn require_prelude(&self, faults: &mut Faults) {
        if let Some(first) = cells_in(&self.nodes).next()
            && !first.code.contains(Cell::PRELUDE)
        {
            let message = format!("the first cell of a page must start with `{}`", Cell::PRELUDE);
            faults.push(first.place.fault(message));
        }
    }

    /// The folder of the page, which is also the name of its notebook.
    pub fn folder(&self) -> Option<&str> {
        folder_of(&self.path)
    }

    /// Every node, at any depth, in reading order.
    pub fn walk(&self) -> Vec<&Node> {
        self.nodes.iter().flat_map(Node::walk).collect()
    }

    pub fn is_sheet(&self) -> bool {
        self.nodes.iter().any(|node| matches!(node, Node::Sheet(_)))
    }

    pub fn cells(&self) -> Vec<Cell> {
        cells_in(&self.nodes).cloned().collect()
    }

    /// Each piece of code that must fail, after the cells above it, and the words expected of it.
    pub fn mistakes(&self) -> Vec<(Vec<Cell>, &str)> {
        let (mut cells, mut mistakes) = (Vec::new(), Vec::new());
        for node in self.walk() {
            match node {
                Node::Cell(cell) => cells.push(cell.clone()),
                Node::Mistake(Mistake { cell, expected }) => {
                    mistakes.push(([&cells[..], std::slice::from_ref(cell)].concat(), &**expected));
                }
                _ => {}
            }
        }
        mistakes
    }

    /// The id and place of each `{{#check}}`.
    pub fn checks(&self) -> impl Iterator<Item = (&str, &Place)> {
        self.walk().into_iter().filter_map(|node| match node {
            Node::Check { id, place } => Some((id.as_str(), place)),
            _ => None,
        })
    }
}

/// The cells among these nodes and inside them, in reading order.
pub fn cells_in(nodes: &[Node]) -> impl Iterator<Item = &Cell> {
    let all = nodes.iter().flat_map(Node::walk);
    all.filter_map(|node| if let Node::Cell(cell) = node { Some(cell) } else { None })
}

fn folder_of(path: &str) -> Option<&str> {
    path.split_once('/').map(|(folder, _)| folder)
}

/// Whether a page belongs to a chapter, given by its number, its letter or its folder.
pub fn is_in(chapter: &str, path: &str) -> bool {
    folder_of(path).is_some_and(|folder| is_folder_of(chapter, folder))
}

pub fn is_folder_of(chapter: &str, folder: &str) -> bool {
    let kinds = ["chapter-", "appendix-", ""];
    kinds.iter().any(|kind| format!("{kind}{chapter}").eq_ignore_ascii_case(folder))
}

/// The path of a page in the site.
pub fn html_path(page: &str) -> String {
    format!("{}.html", page.trim_suffix(".md"))
}

/// The way up from a page to the top of the book.
pub fn path_to_top(path: &str) -> String {
    "../".repeat(path.matches('/').count())
}

/// A fenced block of Rust, whatever backticks the code holds.
pub fn fenced(code: &str) -> String {
    let longest = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}rust\n{code}\n{fence}")
}
