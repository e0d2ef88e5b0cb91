//! A page without its solutions.

use super::{Block, Kind, Node, Page};

impl Page {
    /// Takes the solutions out, and returns them. Each run of them leaves one [`Node::Withheld`].
    pub fn withhold_solutions(&mut self) -> Vec<Block> {
        let mut solutions = Vec::new();
        withhold(&mut self.nodes, &mut solutions);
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
