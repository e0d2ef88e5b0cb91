//! The index. Titled results, algorithms and terms in bold enter it by themselves, and the lines of
//! its fence rename them, add to them or keep them out.

use std::collections::{BTreeMap, HashSet};

use html_escape::encode_text;

use super::landmarks::{Landmark, Sort, alphabetical, capitalised, phrase_id};
use crate::fault::Faults;
use crate::page::{Entries, Kind, Node, Page, Style};

/// More words in bold make a stressed sentence, not a term.
const MOST_WORDS: usize = 3;

#[derive(Default)]
struct Entry<'a> {
    name: String,
    places: Vec<&'a Landmark<'a>>,
    under: BTreeMap<String, Entry<'a>>,
}

/// Gives the landmarks their terms. A line that leads nowhere is a fault if its page is `chosen`.
pub(super) fn assign(
    landmarks: &mut [Landmark<'_>],
    pages: &[Page],
    chosen: &[&Page],
    faults: &mut Faults,
) {
    let mut settled = HashSet::new();
    let is_handout = pages.iter().flat_map(Page::walk).any(|it| matches!(it, Node::Withheld(_)));
    for page in pages {
        let lines = page.walk().into_iter().flat_map(|node| match node {
            Node::Index(lines) => lines.as_slice(),
            _ => &[],
        });
        for line in lines {
            match find(line, landmarks) {
                Ok(it) => {
                    it.terms.extend_from_slice(&line.names);
                    settled.insert((it.page.path.clone(), it.id.clone()));
                }
                // Its place may have left with a solution.
                Err(_) if is_handout => {}
                Err(why) if chosen.iter().any(|it| it.path == page.path) => {
                    faults.push(line.place.fault(format!("dangling index entry: {why}")));
                }
                Err(_) => {}
            }
        }
    }
    for it in landmarks {
        let name = own_name(it).filter(|_| settled.insert((it.page.path.clone(), it.id.clone())));
        it.terms.extend(name);
    }
}

/// The index as Markdown, given the address of each place.
pub(super) fn markdown(
    landmarks: &[Landmark<'_>],
    address: impl Fn(&Landmark<'_>) -> String,
) -> String {
    let mut top = Entry::default();
    for it in landmarks {
        for term in &it.terms {
            capitalised(term).split('>').fold(&mut top, Entry::child).places.push(it);
        }
    }
    let mut letters = BTreeMap::<String, String>::new();
    for (key, entry) in &top.under {
        *letters.entry(key.chars().take(1).collect()).or_default() += &entry.html(&address);
    }
    let (mut links, mut lists) = (String::new(), String::new());
    for (letter, entries) in letters {
        let capital = letter.to_uppercase();
        links += &format!("<a href=\"#letter-{letter}\">{capital}</a>");
        // Not <h2>, or the sidebar and the search would list every letter.
        lists += &format!(
            "<p class=\"letter\" id=\"letter-{letter}\" role=\"heading\" aria-level=\"2\">\
             {capital}</p><ul class=\"entries\">{entries}</ul>\n"
        );
    }
    format!("<nav class=\"letters\" aria-label=\"Letters\">{links}</nav>\n{lists}")
}

impl Entry<'_> {
    fn child(&mut self, name: &str) -> &mut Self {
        let new = || Self { name: name.trim().to_owned(), ..Self::default() };
        self.under.entry(alphabetical(name)).or_insert_with(new)
    }

    fn html(&self, address: &impl Fn(&Landmark<'_>) -> String) -> String {
        let link =
            |it: &&Landmark<'_>| format!(", <a href=\"{}\">{}</a>", address(it), it.citation);
        let links: String = self.places.iter().map(link).collect();
        let under: String = self.under.values().map(|entry| entry.html(address)).collect();
        let under = if under.is_empty() { under } else { format!("<ul>{under}</ul>") };
        format!("<li>{}{links}{under}</li>", encode_text(&self.name.replace('\'', "’")))
    }
}

fn find<'a, 'b>(
    line: &Entries,
    landmarks: &'a mut [Landmark<'b>],
) -> Result<&'a mut Landmark<'b>, String> {
    let target = &line.target;
    let Some(words) = &line.words else {
        let mut blocks = landmarks.iter_mut().filter(|it| !matches!(it.sort, Sort::Phrase(_)));
        return blocks.find(|it| it.id == *target).ok_or(format!("nothing has the id `{target}`"));
    };
    let (path, id) = (format!("{target}.md"), phrase_id(words));
    let phrases = landmarks.iter_mut().filter(|it| it.page.path == path && it.id == id);
    phrases
        .min_by_key(|it| if let Sort::Phrase(style) = it.sort { Some(style) } else { None })
        .ok_or(format!("`{path}` has no heading, bold or italics that reads \"{words}\""))
}

/// The entry that a place gets if no line names it.
fn own_name(it: &Landmark<'_>) -> Option<String> {
    let is_named = match it.sort {
        Sort::Block(kind) => matches!(kind, Kind::Statement | Kind::Definition | Kind::Algorithm),
        Sort::Phrase(Style::Bold) => {
            it.page.path.starts_with("chapter-") || it.page.path.starts_with("appendix-")
        }
        _ => false,
    };
    let is_term = !it.is_aside
        && it.words.split(' ').count() <= MOST_WORDS
        && !it.words.ends_with(['.', ',', ':', '?']);
    let name = it.words.trim_prefix("The ").replace(['$', '*', '`', '\\'], "");
    (is_named && (is_term || matches!(it.sort, Sort::Block(_))) && !name.is_empty()).then_some(name)
}
