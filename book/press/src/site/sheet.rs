//! A revision sheet. The numbered results and the algorithms of its folder enter it by themselves,
//! and the lines of its fence shorten them, keep them out or add other passages.

use html_escape::encode_text;

use super::compose::Composer;
use super::html_path;
use super::landmarks::{Landmark, Sort, part_name};
use crate::page::{Entries, Inline, Kind, Page, Prose, Target};
use crate::page::{inline_html, path_to_top};

struct Quote<'a> {
    page: &'a Page,
    /// The nearest place to which a link can lead, short of the top of the page.
    landmark: Option<&'a Landmark<'a>>,
    /// What stands for the heading of a passage, or for the title of a result.
    title: Option<String>,
    text: Prose,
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
        let mut quotes: Vec<_> = results.filter_map(|it| Quote::of(it, None)).collect();
        for line in lines.iter().filter(|line| !self.waives_formula(line)).collect::<Vec<_>>() {
            match self.named_by(line) {
                Ok(_) if line.names.is_empty() => {}
                Ok(quote) => quotes.push(Quote { title: Some(line.names.join("; ")), ..quote }),
                Err(why) => {
                    self.faults.push(line.place.fault(format!("dangling quotation: {why}")))
                }
            }
        }
        let formulas = self.landmarks.iter().filter(is_free).filter(|it| it.sort == Sort::Equation);
        for Landmark { id, citation, place, .. } in
            formulas.filter(|it| is_missing(&it.id, &quotes))
        {
            self.faults.push(place.fault(format!(
                "`{}` cites {citation} and does not show it: quote it there, or add the line `{id} =`",
                self.page.path
            )));
        }
        let rank = |page: &Page| self.anchors.pages.iter().position(|it| it.path == page.path);
        quotes.sort_by_key(|it| (rank(it.page), it.text.place().line));
        quotes
    }

    /// Whether the line lets the sheet cite a formula without showing it.
    fn waives_formula(&self, line: &Entries) -> bool {
        let is_it = |it: &Landmark<'_>| it.sort == Sort::Equation && it.id == line.target;
        line.names.is_empty() && self.landmarks.iter().any(is_it)
    }

    fn named_by(&self, Entries { target, words, .. }: &Entries) -> Result<Quote<'a>, String> {
        let words = words.as_deref();
        let no_passage = || format!("`{target}` has no passage \"{}\"", words.unwrap_or_default());
        let is_it = |it: &&Landmark<'_>| it.id == *target && matches!(it.sort, Sort::Block(_));
        if let Some(block) = self.landmarks.iter().find(is_it) {
            return Quote::of(block, words).ok_or_else(no_passage);
        }
        let path = format!("{target}.md");
        let (page, words) = (self.anchors.pages.iter().find(|page| page.path == path).zip(words))
            .ok_or(format!("no block has the id `{target}`"))?;
        let text = page.excerpt(words).ok_or_else(no_passage)?;
        let anchored = self.landmarks.iter().filter(|it| {
            it.page.path == path && !(matches!(it.sort, Sort::Phrase(_)) && it.terms.is_empty())
        });
        let inside = anchored.clone().find(|it| text.covers(&it.place));
        let mut above = anchored.filter(|it| !it.is_aside && it.place < *text.place());
        let landmark = inside.or_else(|| above.rfind(|it| it.is_heading()));
        Ok(Quote { page, landmark, title: None, text })
    }

    fn quotation(&mut self, group: &[Quote<'a>]) -> String {
        let Quote { page, landmark, title, .. } = &group[0];
        let mut text = String::new();
        for quote in group {
            self.quoted = Some(quote.page);
            text += &(self.prose(&quote.text) + "\n\n");
        }
        let title = title.as_ref().map(|title| encode_text(&title.replace('\'', "’")).into_owned());
        let block = landmark.and_then(|it| page.block(&it.id));
        let (class, heading) = match (block.filter(|it| it.kind != Kind::Plain), title) {
            (Some(block), title) => {
                let title = title.unwrap_or_else(|| inline_html(&self.prose(&block.title)));
                (block.kind.class(), block.heading(&title))
            }
            (None, title) => ("box passage", format!("<b>{}</b>", title.unwrap_or_default())),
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
    /// The statement of a block, or the passage of it that `words` describes.
    fn of(it: &'a Landmark<'a>, words: Option<&str>) -> Option<Self> {
        let block = it.page.block(&it.id)?;
        let text = words.map_or_else(|| block.statement(), |words| block.excerpt(words))?;
        Some(Self { page: it.page, landmark: Some(it), title: None, text })
    }
}

/// Whether the quotes cite a formula that they do not show.
fn is_missing(formula: &str, quotes: &[Quote<'_>]) -> bool {
    let mut inlines = quotes.iter().flat_map(|quote| quote.text.inlines());
    inlines.any(|(it, _)| matches!(it, Inline::Reference(Target::Id(id)) if id == formula))
        && !quotes.iter().flat_map(|quote| quote.text.ids()).any(|(id, _)| id == formula)
}
