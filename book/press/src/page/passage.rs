//! The parts of a page that a revision sheet quotes.

use std::sync::LazyLock;

use regex::Regex;

use super::{Block, Kind, Node, Page, Prose};
use crate::fault::Place;

impl Page {
    /// The paragraphs to quote for the block or the formula at `place`.
    pub fn passage_at(&self, place: &Place) -> Option<Vec<Prose>> {
        self.walk().into_iter().find_map(|node| match node {
            Node::Block(block) if block.place == *place => Some(block.statement()),
            Node::Prose(prose) if prose.covers(place) => passage(prose, |it| it.covers(place)),
            _ => None,
        })
    }

    /// The first passage outside all blocks whose Markdown holds these words.
    pub fn passage_with(&self, words: &str) -> Option<Vec<Prose>> {
        let has_words = |it: &Prose| it.markdown().replace('\n', " ").contains(words);
        let mut texts = self.nodes.iter().filter_map(prose).filter(|it| has_words(it));
        texts.find_map(|it| passage(it, has_words))
    }
}

impl Block {
    fn statement(&self) -> Vec<Prose> {
        let mut texts = self.nodes.iter().filter_map(prose);
        match self.kind {
            // What follows a listing, leads to one or names a function is about the library.
            Kind::Algorithm => {
                let mut parts = self.nodes.iter().map_while(prose).flat_map(passages);
                let is_maths = |part: &Vec<Prose>| {
                    !part.iter().any(|it| it.markdown().contains('`'))
                        && !part.last().is_some_and(|it| it.markdown().ends_with(':'))
                };
                let first = parts.next();
                first.into_iter().chain(parts.filter(is_maths)).flatten().collect()
            }
            // A claim in the running text goes on to its proof.
            Kind::Plain if !self.id.starts_with("topic-") => {
                texts.next().and_then(|it| passage(it, |_| true)).unwrap_or_default()
            }
            _ => texts.flat_map(Prose::paragraphs).collect(),
        }
    }
}

fn prose(node: &Node) -> Option<&Prose> {
    if let Node::Prose(prose) = node { Some(prose) } else { None }
}

/// The first passage with a wanted paragraph, less the sentences that only lead into it: those
/// before the first formula, emphasis, reference or hypothesis.
fn passage(prose: &Prose, is_wanted: impl Fn(&Prose) -> bool) -> Option<Vec<Prose>> {
    static SUBSTANCE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"[$*(\[]|(?i)\b(let|if|suppose|assume)\b").unwrap());
    static STOP: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"[.?]\s+").unwrap());
    // Such a sentence makes no sense without the one before.
    static SEQUEL: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^(Its?|This|These|That|They|But|So)\b").unwrap());
    let mut passage = passages(prose).into_iter().find(|it| it.iter().any(&is_wanted))?;
    let text = passage[0].markdown();
    let lead = &text[..SUBSTANCE.find(text).map_or(text.len(), |found| found.start())];
    let starts = STOP.find_iter(lead).map(|stop| stop.end());
    let start = starts.filter(|&at| !SEQUEL.is_match(&text[at..])).last().unwrap_or(0);
    passage[0] = passage[0].part(start..text.len());
    Some(passage)
}

/// The paragraphs, grouped so that no sentence is cut at a displayed formula or at a list.
fn passages(prose: &Prose) -> Vec<Vec<Prose>> {
    let mut passages: Vec<Vec<Prose>> = Vec::new();
    for paragraph in prose.paragraphs() {
        let text = paragraph.markdown();
        let continues = |passage: &&mut Vec<Prose>| {
            let before = passage.last().map_or("", Prose::markdown);
            let starts_anew = text.starts_with(|c: char| c.is_uppercase() || "*#".contains(c));
            text.starts_with("$$")
                || before.ends_with(':')
                || before.ends_with("$$") && !starts_anew
        };
        match passages.last_mut().filter(continues) {
            Some(passage) => passage.push(paragraph),
            None => passages.push(vec![paragraph]),
        }
    }
    passages
}
