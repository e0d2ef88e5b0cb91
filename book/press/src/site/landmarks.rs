//! The places of a page that a reader may look for, and how the book cites them.

use crate::fault::Place;
use crate::page::{Inline, Kind, Node, Page, Style};

pub(super) struct Landmark<'a> {
    pub page: &'a Page,
    /// That of a phrase is only in the page if the index leads there.
    pub id: String,
    pub sort: Sort,
    /// The phrase, or the block's title, as Markdown.
    pub words: &'a str,
    /// "Lemma 1.3" or "(1.7)" for what has a number, and its section for the rest.
    pub citation: String,
    /// Such as "§1.2.2" or "Chapter 2".
    pub section: String,
    pub place: Place,
    /// Whether it lies in a fold or an exercise, away from the main line of the text.
    pub is_aside: bool,
    /// What the index lists it under.
    pub terms: Vec<String>,
}

impl Landmark<'_> {
    pub fn is_heading(&self) -> bool {
        matches!(self.sort, Sort::Section | Sort::Phrase(Style::Heading))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sort {
    Block(Kind),
    Equation,
    Section,
    Phrase(Style),
}

/// The landmarks of a page, in reading order.
pub(super) fn landmarks(page: &Page) -> Vec<Landmark<'_>> {
    let mut survey = Survey { page, section: part_name(page), found: Vec::new() };
    survey.nodes(&page.nodes, false);
    survey.found
}

/// "Chapter 2", "Appendix A" or "Your data".
pub(super) fn part_name(page: &Page) -> String {
    let folder = page.folder().unwrap_or_default();
    match folder.split_once('-') {
        Some(("appendix", letter)) => format!("Appendix {}", letter.to_uppercase()),
        _ => capitalised(&folder.replace('-', " ")),
    }
}

pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}

pub(super) fn phrase_id(words: &str) -> String {
    alphabetical(words).split_whitespace().fold("term".into(), |id, word| format!("{id}-{word}"))
}

/// A name without its capitals, accents and punctuation.
pub(super) fn alphabetical(name: &str) -> String {
    let plain = name.to_lowercase().replace("'s", "");
    let letters = plain.trim().chars().filter_map(|letter| match letter {
        'à' | 'á' | 'â' | 'ä' => Some('a'),
        'è' | 'é' | 'ê' | 'ë' => Some('e'),
        'ó' | 'ô' | 'ö' | 'ő' => Some('o'),
        'ù' | 'ú' | 'ü' => Some('u'),
        ' ' | '-' | '–' => Some(' '),
        _ => letter.is_ascii_alphanumeric().then_some(letter),
    });
    letters.collect()
}

struct Survey<'a> {
    page: &'a Page,
    section: String,
    found: Vec<Landmark<'a>>,
}

impl<'a> Survey<'a> {
    fn nodes(&mut self, nodes: &'a [Node], is_aside: bool) {
        for node in nodes {
            match node {
                Node::Block(block) => {
                    let (sort, title) = (Sort::Block(block.kind), block.title.markdown());
                    let it = self.add(&block.id, sort, title, &block.place, is_aside);
                    if block.label.contains('.') {
                        it.citation.clone_from(&block.label);
                    } else if let Some(number) = block.id.strip_prefix("eq-") {
                        it.citation = format!("({})", number.to_uppercase());
                    }
                    let is_apart = block.kind.is_folded()
                        || matches!(block.kind, Kind::Exercise | Kind::Erratum | Kind::Lab);
                    self.nodes(&block.nodes, is_aside || is_apart);
                }
                Node::Prose(prose) => {
                    prose.inlines().for_each(|(it, place)| self.inline(it, &place, is_aside));
                }
                _ => {}
            }
        }
    }

    fn inline(&mut self, inline: &'a Inline, place: &Place, is_aside: bool) {
        match inline {
            Inline::Phrase { words, style } => {
                self.add(&phrase_id(words), Sort::Phrase(*style), words, place, is_aside);
            }
            Inline::Maths { ids, .. } => {
                for id in ids {
                    let number = id.trim_prefix("equation-").to_uppercase();
                    self.add(id, Sort::Equation, "", place, is_aside).citation =
                        format!("({number})");
                }
            }
            Inline::HeadingId(id) => {
                if let Some(number) = id.strip_prefix("section-") {
                    self.section = format!("§{}", number.to_uppercase());
                }
                self.add(id, Sort::Section, "", place, is_aside);
            }
            Inline::Reference(_) | Inline::Address(_) => {}
        }
    }

    fn add(
        &mut self,
        id: &str,
        sort: Sort,
        words: &'a str,
        place: &Place,
        is_aside: bool,
    ) -> &mut Landmark<'a> {
        self.found.push_mut(Landmark {
            page: self.page,
            id: id.to_owned(),
            sort,
            words,
            citation: self.section.clone(),
            section: self.section.clone(),
            place: place.clone(),
            is_aside,
            terms: Vec::new(),
        })
    }
}
