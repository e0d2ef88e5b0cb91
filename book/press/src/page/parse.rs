//! Cuts a page, line by line, into prose, cells, directives and blocks.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use super::{Block, Entries, Listing, Mistake, Node, Prose};
use crate::fault::{Fault, Faults, Place};
use crate::runner::Cell;

static FENCE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^( *)(?:(`{3,})([^`]*)|(~{3,})(.*))$").unwrap());
static OPENING: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^::: +([a-z][a-z0-9.-]*)(?: +(.*))?$").unwrap());

pub(super) fn nodes(root: &Path, start: &Place, text: &str, faults: &mut Faults) -> Vec<Node> {
    let mut parser = Parser { root, start, lines: text.lines().collect(), next: 0, faults };
    parser.nodes(None)
}

struct Parser<'a> {
    root: &'a Path,
    start: &'a Place,
    lines: Vec<&'a str>,
    next: usize,
    faults: &'a mut Faults,
}

impl Parser<'_> {
    /// Reads up to the end of the block `within`, or of the page.
    fn nodes(&mut self, within: Option<&Block>) -> Vec<Node> {
        let mut nodes = Vec::new();
        let mut prose_start = self.next;
        while let Some(line) = self.lines.get(self.next).map(|line| line.trim()) {
            let at = self.next;
            let place = self.start.below(at);
            self.next += 1;
            let node = if line == ":::" && within.is_some() {
                nodes.extend(self.prose(prose_start, at));
                return nodes;
            } else if line.starts_with(":::") {
                self.block(line, place)
            } else if line.starts_with("{{#") {
                self.directive(line, place)
            } else if let Some(cell) = self.fence(at).transpose() {
                cell
            } else {
                continue;
            };
            nodes.extend(self.prose(prose_start, at));
            prose_start = self.next;
            match node {
                Ok(node) => nodes.push(node),
                Err(fault) => self.faults.push(fault),
            }
        }
        if let Some(Block { id, place, .. }) = within {
            self.faults.push(place.fault(format!("the block `{id}` has no closing `:::`")));
        }
        nodes.extend(self.prose(prose_start, self.lines.len()));
        nodes
    }

    fn prose(&mut self, from: usize, to: usize) -> Option<Node> {
        let first = (from..to).find(|&i| !self.lines[i].trim().is_empty())?;
        let text = self.lines[first..to].join("\n");
        Some(Node::Prose(Prose::parse(text.trim_end(), self.start.below(first), self.faults)))
    }

    fn block(&mut self, line: &str, place: Place) -> Result<Node, Fault> {
        let found = OPENING.captures(line).ok_or_else(|| match line {
            ":::" => place.fault("this `:::` closes no block"),
            _ => place.fault(format!("`{line}` must read `::: <id> [title]`, with a lowercase id")),
        })?;
        let title = found.get(2).map_or("", |title| title.as_str());
        let mut block =
            Block::new(&found[1], Prose::parse(title, place.clone(), self.faults), place);
        let mut openings = self.lines.iter().filter_map(|line| OPENING.captures(line.trim()));
        block.unnumber_if_alone(|id| openings.any(|opening| opening[1] == *id));
        block.nodes = self.nodes(Some(&block));
        Ok(Node::Block(block))
    }

    fn directive(&self, line: &str, place: Place) -> Result<Node, Fault> {
        let inside = line.strip_circumfix("{{#", "}}");
        match inside.unwrap_or_default().split_whitespace().collect::<Vec<_>>()[..] {
            ["check", id] => Ok(Node::Check { id: id.to_owned(), place }),
            ["checks"] => Ok(Node::CheckList),
            ["source", file, item] => Listing::read(self.root, file, item)
                .map(Node::Listing)
                .map_err(|error| place.fault(format!("{error:#}"))),
            _ => Err(place.fault(format!(
                "`{line}` must read `{{{{#check <id>}}}}`, `{{{{#checks}}}}` or `{{{{#source <file> <item>}}}}`"
            ))),
        }
    }

    /// Steps over the fenced code that opens on line `at`, if any does, and returns it unless it
    /// is only to be shown.
    fn fence(&mut self, at: usize) -> Result<Option<Node>, Fault> {
        let place = self.start.below(at);
        let Some(found) = FENCE.captures(self.lines[at]) else {
            // Markdown would take the closing fence for an opening one, and swallow the next cell.
            let is_botched = self.lines[at].trim().starts_with("```rust");
            let why = "the words after a fence may not hold a backtick";
            return if is_botched { Err(place.fault(why)) } else { Ok(None) };
        };
        let (_, [indent, fence, language]) = found.extract();
        let closes = |line: &&str| {
            line.trim().starts_with(fence) && line.trim().chars().all(|c| fence.contains(c))
        };
        let length = self.lines[at + 1..].iter().position(closes);
        let length = length.ok_or_else(|| place.fault("this fence is never closed"))?;
        self.next = at + length + 2;
        let lines = self.lines[at + 1..][..length].iter();
        let (language, expected) = language.trim().split_once(' ').unwrap_or((language.trim(), ""));
        if matches!(language, "index" | "revision") {
            let lines = lines.enumerate().filter(|(_, line)| !line.trim().is_empty());
            let entries = lines.map(|(i, line)| Entries::parse(line.trim(), place.below(i + 1)));
            let entries = entries.filter_map(|line| line.map_err(|it| self.faults.push(it)).ok());
            let node = if language == "index" { Node::Index } else { Node::Sheet };
            return Ok(Some(node(entries.collect())));
        }
        let code: Vec<_> = lines.map(|line| line.trim_prefix(indent)).collect();
        let code = code.join("\n").trim_end().to_owned();
        let (cell, expected) = (Cell { code, place: place.below(1) }, expected.trim().to_owned());
        match (language, expected.is_empty()) {
            ("rust", true) => Ok(Some(Node::Cell(cell))),
            ("rust,fails", false) => Ok(Some(Node::Mistake(Mistake { cell, expected }))),
            ("rust,fails", true) => {
                Err(place.fault("write some words of the expected message after `rust,fails`"))
            }
            ("rust,ignore", _) => Ok(None),
            _ if language.starts_with("rust") => Err(place.fault(format!(
                "`{}` must read `rust`, `rust,ignore` or `rust,fails <words>`",
                self.lines[at][indent.len() + fence.len()..].trim()
            ))),
            _ => Ok(None),
        }
    }
}
