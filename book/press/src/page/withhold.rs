//! A page without its solutions.

use super::{Block, Kind, Node, Page};
use crate::runner::Cell;

impl Page {
    /// Takes the solutions out, and returns them. Each run of them leaves one [`Node::Withheld`].
    pub fn withhold_solutions(&mut self) -> Vec<Block> {
        let mut solutions = Vec::new();
        withhold(&mut self.nodes, &mut solutions);
        if let Some(first) = first_cell(&mut self.nodes)
            && !first.code.contains(Cell::PRELUDE)
        {
            // The import left with a solution.
            first.code = format!("{}\n\n{}", Cell::PRELUDE, first.code);
        }
        solutions
    }
}

fn withhold(nodes: &mut Vec<Node>, solutions: &mut Vec<Block>) {
    for node in std::mem::take(nodes) {
        let ids: Vec<_> =
            node.ids().into_iter().map(|(id, place)| (id.to_owned(), place)).collect();
        match node {
            Node::Block(block) if block.kind == Kind::Solution => {
                match nodes.last_mut() {
                    Some(Node::Withheld(earlier)) => earlier.extend(ids),
                    _ => nodes.push(Node::Withheld(ids)),
                }
                solutions.push(block);
            }
            Node::Block(mut block) => {
                withhold(&mut block.nodes, solutions);
                nodes.push(Node::Block(block));
            }
            other => nodes.push(other),
        }
    }
}

fn first_cell(nodes: &mut [Node]) -> Option<&mut Cell> {
    nodes.iter_mut().find_map(|node| match node {
        Node::Cell(cell) => Some(cell),
        Node::Block(block) => first_cell(&mut block.nodes),
        _ => None,
    })
}
