//! The parts of a page that a revision sheet quotes.

use super::{Block, Node, Page, Prose};

impl Page {
    /// The first passage outside all blocks that `words` describes, as `first words … last words`.
    pub fn excerpt(&self, words: &str) -> Option<Prose> {
        excerpt(&self.nodes, words)
    }

    pub fn block(&self, id: &str) -> Option<&Block> {
        self.walk().into_iter().find_map(|node| match node {
            Node::Block(block) if block.id == id => Some(block),
            _ => None,
        })
    }
}

impl Block {
    /// As [`Page::excerpt`], within this block.
    pub fn excerpt(&self, words: &str) -> Option<Prose> {
        excerpt(&self.nodes, words)
    }

    /// Its text, up to the first cell, listing or inner block.
    pub fn statement(&self) -> Option<Prose> {
        let text = self.nodes.first().and_then(prose)?;
        Some(text.part(0..text.markdown().len()))
    }
}

fn prose(node: &Node) -> Option<&Prose> {
    if let Node::Prose(prose) = node { Some(prose) } else { None }
}

fn excerpt(nodes: &[Node], words: &str) -> Option<Prose> {
    // Any white space matches, so that a page can be rewrapped.
    let loosely =
        |words: &str| words.split_whitespace().map(regex::escape).collect::<Vec<_>>().join(r"\s+");
    let pattern = words.split('…').map(loosely).collect::<Vec<_>>().join("(?s:.*?)");
    let pattern = regex::Regex::new(&pattern).ok()?;
    nodes
        .iter()
        .filter_map(prose)
        .find_map(|it| Some(it.part(pattern.find(it.markdown())?.range())))
}
