//! A revision sheet. The numbered results and the algorithms of its folder enter it by themselves,
//! the lines of its fence add passages or keep them out, and the formulas that these cite follow.

use html_escape::encode_text;

use super::compose::Composer;
use super::html_path;
use super::landmarks::{Landmark, Sort, part_name};
use crate::page::{Block, Entries, Inline, Kind, Node, Page, Prose, Target};
use crate::page::{inline_html, path_to_top};

struct Quote<'a> {
    page: &'a Page,
    /// The nearest place to which a link can lead, short of the top of the page.
    landmark: Option<&'a Landmark<'a>>,
    /// What stands for the heading of a passage, or for the title of a result.
    title: Option<String>,
    paragraphs: Vec<Prose>,
}

impl<'a> Composer<'a> {
    pub(super) fn sheet(&mut self, lines: &[Entries]) -> String {
        let quotes = self.quotes(lines);
        // Neighbours with one title share a box.
        let groups = quotes.chunk_by(|a, b| a.title.is_some() && a.title == b.title);
        let boxes: String = groups.map(|group| self.quotation(group)).collect();
        format!("<div class=\"sheet\">\n\n{boxes}</div>")
    }

    /// What the sheet holds, in reading order.
    fn quotes(&mut self, lines: &[Entries]) -> Vec<Quote<'a>> {
        let kinds = [Kind::Statement, Kind::Definition, Kind::Algorithm].map(Sort::Block);
        let is_free = |it: &&Landmark<'_>| lines.iter().all(|line| line.target != it.id);
        let results = self.landmarks.iter().filter(is_free).filter(|it| {
            it.page.folder() == self.page.folder() && kinds.contains(&it.sort) && !it.is_aside
        });
        let mut quotes: Vec<_> = results.filter_map(Quote::of).collect();
        for line in lines {
            match self.named_by(line) {
                Ok(_) if line.names.is_empty() => {}
                Ok(quote) => quotes.push(Quote { title: Some(line.names.join("; ")), ..quote }),
                Err(why) => {
                    self.faults.push(line.place.fault(format!("dangling quotation: {why}")))
                }
            }
        }
        let mut formulas: Vec<_> =
            self.landmarks.iter().filter(is_free).filter(|it| it.sort == Sort::Equation).collect();
        while let Some(at) = formulas.iter().position(|it| is_missing(&it.id, &quotes)) {
            quotes.extend(Quote::of(formulas.remove(at)));
        }
        let rank = |page: &Page| self.anchors.pages.iter().position(|it| it.path == page.path);
        quotes.sort_by_key(|it| (rank(it.page), it.paragraphs.first().map(|it| it.place().line)));
        quotes
    }

    fn named_by(&self, Entries { target, words, .. }: &Entries) -> Result<Quote<'a>, String> {
        let Some(words) = words else {
            let is_it = |it: &&Landmark<'_>| {
                it.id == *target && matches!(it.sort, Sort::Block(_) | Sort::Equation)
            };
            return (self.landmarks.iter().find(is_it).and_then(Quote::of))
                .ok_or(format!("no block or formula has the id `{target}`"));
        };
        let path = format!("{target}.md");
        let page = self.anchors.pages.iter().find(|page| page.path == path);
        let (page, paragraphs) = (page.zip(page.and_then(|page| page.passage_with(words))))
            .ok_or(format!("no paragraph of `{path}`, outside its blocks, has \"{words}\""))?;
        let anchored = self.landmarks.iter().filter(|it| {
            it.page.path == path && !(matches!(it.sort, Sort::Phrase(_)) && it.terms.is_empty())
        });
        let inside = anchored.clone().find(|it| paragraphs.iter().any(|p| p.covers(&it.place)));
        let mut above = anchored.filter(|it| !it.is_aside && it.place < *paragraphs[0].place());
        let landmark = inside.or_else(|| above.rfind(|it| it.is_heading()));
        Ok(Quote { page, landmark, title: None, paragraphs })
    }

    fn quotation(&mut self, group: &[Quote<'a>]) -> String {
        let Quote { page, landmark, title, .. } = &group[0];
        let mut text = String::new();
        for quote in group {
            self.quoted = Some(quote.page);
            text.extend(quote.paragraphs.iter().map(|it| self.prose(it) + "\n\n"));
        }
        let title = title.as_ref().map(|title| encode_text(&title.replace('\'', "’")).into_owned());
        let citation = landmark.map_or("", |it| &it.citation);
        let (class, heading) = match (landmark.and_then(boxed), title) {
            (Some(block), title) => {
                let title = title.unwrap_or_else(|| inline_html(&self.prose(&block.title)));
                (block.kind.class(), block.heading(&title))
            }
            (None, Some(title)) => ("box passage", format!("<b>{title}</b>")),
            (None, None) => ("box passage", format!("<b>Formula {citation}</b>")),
        };
        self.quoted = None;
        let top = || (path_to_top(&self.page.path) + &html_path(&page.path), part_name(page));
        let (address, section) =
            landmark.map_or_else(top, |it| (self.way_to(it), it.section.clone()));
        format!(
            "<div class=\"{class}\"><p class=\"heading\">{heading} \
             <a class=\"source\" href=\"{address}\">{section}</a></p>\n\n{text}</div>\n\n"
        )
    }
}

impl<'a> Quote<'a> {
    fn of(it: &'a Landmark<'a>) -> Option<Self> {
        let paragraphs = it.page.passage_at(&it.place)?;
        Some(Self { page: it.page, landmark: Some(it), title: None, paragraphs })
    }
}

/// The block of a landmark, if it has a look of its own.
fn boxed<'a>(it: &Landmark<'a>) -> Option<&'a Block> {
    it.page.walk().into_iter().find_map(|node| match node {
        Node::Block(block) if block.id == it.id && block.kind != Kind::Plain => Some(block),
        _ => None,
    })
}

/// Whether the quotes cite a formula that they do not show.
fn is_missing(formula: &str, quotes: &[Quote<'_>]) -> bool {
    let paragraphs = quotes.iter().flat_map(|quote| &quote.paragraphs);
    let inlines = || paragraphs.clone().flat_map(Prose::inlines).map(|(inline, _)| inline);
    inlines().any(|it| matches!(it, Inline::Reference(Target::Id(id)) if id == formula))
        && !paragraphs.clone().flat_map(Prose::ids).any(|(id, _)| id == formula)
}
