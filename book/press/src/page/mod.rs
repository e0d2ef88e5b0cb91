//! A page of `book/src`, parsed. The site and the notebooks are both written from this.

mod block;
mod entries;
mod listing;
mod parse;
mod prose;
mod references;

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
}

impl Node {
    /// The ids that this node and those inside it define, in order.
    pub fn ids(&self) -> Vec<(&str, Place)> {
        match self {
            Self::Block(block) => {
                let inner = block.nodes.iter().flat_map(Self::ids);
                std::iter::once((block.id.as_str(), block.place.clone())).chain(inner).collect()
            }
            Self::Prose(prose) => prose.ids().collect(),
            _ => Vec::new(),
        }
    }
}

impl Page {
    /// Parses as much of the text as makes sense, and adds the rest to `faults`.
    pub fn parse(root: &Path, path: &str, text: &str, faults: &mut Faults) -> Self {
        let start = Place::new(format!("{SOURCE}/{path}"), 1);
        let page = Self { path: path.to_owned(), nodes: parse::nodes(root, &start, text, faults) };
        // Without `Show` in scope, the kernel would display values otherwise than the book.
        if let Some(first) = page.cells().first().filter(|cell| !cell.code.contains(Cell::PRELUDE))
        {
            let message = format!("the first cell of a page must start with `{}`", Cell::PRELUDE);
            faults.push(first.place.fault(message));
        }
        page
    }

    /// The folder of the page, which is also the name of its notebook.
    pub fn folder(&self) -> Option<&str> {
        folder_of(&self.path)
    }

    /// Every node, at any depth, in reading order.
    pub fn walk(&self) -> Vec<&Node> {
        fn descend(node: &Node) -> Vec<&Node> {
            let inner = if let Node::Block(block) = node { block.nodes.as_slice() } else { &[] };
            std::iter::once(node).chain(inner.iter().flat_map(descend)).collect()
        }
        self.nodes.iter().flat_map(descend).collect()
    }

    pub fn cells(&self) -> Vec<Cell> {
        let cell =
            |node: &Node| if let Node::Cell(cell) = node { Some(cell.clone()) } else { None };
        self.walk().into_iter().filter_map(cell).collect()
    }

    /// The id and place of each `{{#check}}`.
    pub fn checks(&self) -> impl Iterator<Item = (&str, &Place)> {
        self.walk().into_iter().filter_map(|node| match node {
            Node::Check { id, place } => Some((id.as_str(), place)),
            _ => None,
        })
    }
}

pub fn folder_of(path: &str) -> Option<&str> {
    path.split_once('/').map(|(folder, _)| folder)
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
