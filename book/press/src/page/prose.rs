//! Markdown, with the spans that the press rewrites: maths, references, links and headings.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag};

use super::references::{equation_ids, heading_id, references};
use crate::fault::{Faults, Place};

const DIALECT: Options = Options::ENABLE_MATH
    .union(Options::ENABLE_TABLES)
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_HEADING_ATTRIBUTES);

const UNDERLINED: &str = "the line of `-` or `=` under this text makes it a heading: write a \
    heading with `#`, and leave a blank line above a rule";

pub struct Prose {
    text: String,
    place: Place,
    /// Disjoint, and in order.
    spans: Vec<(Range<usize>, Inline)>,
}

pub enum Inline {
    /// A formula, with the ids that its `\tag`s define.
    Maths { tex: String, is_display: bool, ids: Vec<String> },
    /// Words such as "Lemma 1.3".
    Reference(Target),
    /// The address of a Markdown link into the book.
    Address(Target),
    /// The end of a heading that has an id.
    HeadingId(String),
    /// Where the index may put an id: before emphasised words, or after a heading that has none.
    Phrase { words: String, style: Style },
}

/// How words stand out, from the likeliest to be a definition to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Style {
    Bold,
    /// Bold at the start of a paragraph, which it usually titles.
    Opening,
    Heading,
    Italic,
}

pub enum Target {
    Id(String),
    /// A page, by its path from the present one.
    Page(String),
}

impl Prose {
    pub(super) fn parse(text: &str, place: Place, faults: &mut Faults) -> Self {
        let mut spans = Vec::new();
        // Words in these ranges are not references.
        let mut verbatim: Vec<Range<usize>> = Vec::new();
        let mut code_end = 0;
        let mut has_leftover = false;
        let mut refuse = |at, message: &str| faults.push(place.within(text, at).fault(message));
        let mut paragraph = 0;
        for (event, range) in Parser::new_ext(text, DIALECT).into_offset_iter() {
            let source = &text[range.clone()];
            match &event {
                Event::Start(Tag::Paragraph) => {
                    paragraph = range.start;
                    continue;
                }
                Event::Start(tag @ (Tag::Strong | Tag::Emphasis)) => {
                    let style = match tag {
                        Tag::Emphasis => Style::Italic,
                        _ if range.start == paragraph => Style::Opening,
                        _ => Style::Bold,
                    };
                    // An anchor cannot stand between the stars of `***`.
                    if !text[..range.start].ends_with('*') {
                        spans.push(phrase(range.start, source.trim_matches('*'), style));
                    }
                    continue;
                }
                Event::InlineMath(tex) | Event::DisplayMath(tex) => {
                    let is_display = matches!(event, Event::DisplayMath(_));
                    let (tex, ids) = (tex.to_string(), equation_ids(tex));
                    spans.push((range.clone(), Inline::Maths { tex, is_display, ids }));
                }
                Event::Start(Tag::Heading { .. }) if source.trim_end().contains('\n') => {
                    refuse(range.start, UNDERLINED);
                }
                Event::Start(Tag::Heading { id, .. }) => {
                    let line = source.trim_end();
                    let end = range.start + line.len();
                    if let Some((id, brace)) = id.as_ref().zip(line.rfind('{')) {
                        spans.push((range.start + brace..end, Inline::HeadingId(id.to_string())));
                    } else if let Some(id) = heading_id(line) {
                        spans.push((end..end, Inline::HeadingId(id)));
                    } else {
                        spans.push(phrase(end, line.trim_start_matches('#'), Style::Heading));
                    }
                }
                Event::Start(Tag::Link { link_type, dest_url, .. }) => {
                    match (target(dest_url), source.rfind(&**dest_url)) {
                        (Some(target), Some(at)) if *link_type == LinkType::Inline => {
                            let start = range.start + at;
                            spans.push((start..start + dest_url.len(), Inline::Address(target)));
                        }
                        (Some(_), _) => refuse(range.start, "write this link as `[text](#id)`"),
                        (None, _) => {}
                    }
                }
                Event::Start(Tag::CodeBlock(kind)) => {
                    code_end = range.end;
                    if matches!(kind, CodeBlockKind::Fenced(language) if &**language == "rust") {
                        refuse(range.start, "a cell's fence must start its own line");
                    }
                }
                Event::Text(_) if range.start >= code_end => {
                    let mut dollars = source.match_indices('$').map(|(at, _)| range.start + at);
                    if let Some(at) = dollars.find(|&at| !text[..at].ends_with('\\'))
                        && !std::mem::replace(&mut has_leftover, true)
                    {
                        refuse(at, leftover(text[at..].starts_with("$$")));
                    }
                    if source.contains("{{#") {
                        refuse(range.start, "a `{{#...}}` directive must be alone on its line");
                    }
                    continue;
                }
                Event::Code(_)
                | Event::Html(_)
                | Event::InlineHtml(_)
                | Event::Start(Tag::Image { .. }) => {}
                _ => continue,
            }
            verbatim.push(range);
        }
        let is_free = |span: &Range<usize>| !verbatim.iter().any(|r| r.contains(&span.start));
        let found = references(text).into_iter().filter(|(span, _)| is_free(span));
        spans.extend(found.map(|(span, id)| (span, Inline::Reference(Target::Id(id)))));
        spans.sort_by_key(|(span, _)| span.start);
        Self { text: text.to_owned(), place, spans }
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    pub fn markdown(&self) -> &str {
        &self.text
    }

    pub fn place(&self) -> &Place {
        &self.place
    }

    pub fn covers(&self, place: &Place) -> bool {
        (&self.place..=&self.place.within(&self.text, self.text.len())).contains(&place)
    }

    pub(super) fn part(&self, bytes: Range<usize>) -> Self {
        let place = self.place.within(&self.text, bytes.start);
        // Any fault was reported with the whole.
        Self::parse(self.text[bytes].trim_end(), place, &mut Faults::default())
    }

    pub fn ids(&self) -> impl Iterator<Item = (&str, Place)> {
        self.inlines().flat_map(|(inline, place)| {
            let ids = match inline {
                Inline::Maths { ids, .. } => ids.as_slice(),
                Inline::HeadingId(id) => std::slice::from_ref(id),
                _ => &[],
            };
            ids.iter().map(move |id| (id.as_str(), place.clone()))
        })
    }

    pub fn inlines(&self) -> impl Iterator<Item = (&Inline, Place)> {
        self.spans.iter().map(|(span, inline)| (inline, self.place.within(&self.text, span.start)))
    }

    /// The Markdown, with each span replaced by what `write` makes of it, its text and its place.
    pub fn rewrite(&self, mut write: impl FnMut(&Inline, &str, Place) -> String) -> String {
        let (mut markdown, mut done) = (String::new(), 0);
        for ((span, _), (inline, place)) in self.spans.iter().zip(self.inlines()) {
            markdown += &self.text[done..span.start];
            markdown += &write(inline, &self.text[span.clone()], place);
            done = span.end;
        }
        markdown + &self.text[done..]
    }
}

fn phrase(at: usize, words: &str, style: Style) -> (Range<usize>, Inline) {
    let words = words.split_whitespace().collect::<Vec<_>>().join(" ");
    (at..at, Inline::Phrase { words, style })
}

fn target(address: &str) -> Option<Target> {
    match address.split_once('#') {
        _ if address.contains(':') => None,
        Some((page, id)) if page.is_empty() || page.ends_with(".md") => Some(Target::Id(id.into())),
        None if address.ends_with(".md") => Some(Target::Page(address.into())),
        _ => None,
    }
}

fn leftover(is_display: bool) -> &'static str {
    if is_display {
        "leftover `$$`: the formula is not closed, its braces do not match, or Markdown cuts it at \
         a blank line, a lone `=`, or a line that starts with `- `, `+ `, `* ` or `>`"
    } else {
        "leftover `$`: a formula needs matching braces, no space just inside its dollars and, in a \
         table, `\\vert` for `|`; a dollar sign is written `\\$`"
    }
}

/// One line of Markdown as HTML, for places where Markdown is not read. Formulas keep their dollars.
pub fn inline_html(markdown: &str) -> String {
    let events = Parser::new_ext(markdown, DIALECT | Options::ENABLE_SMART_PUNCTUATION);
    let events = events.filter_map(|event| match event {
        Event::Start(Tag::Paragraph) | Event::End(pulldown_cmark::TagEnd::Paragraph) => None,
        Event::InlineMath(tex) => Some(Event::Text(format!("${tex}$").into())),
        other => Some(other),
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html
}
