//! What the search knows besides mdBook's sections: results, equations and terms, by their names.

use serde::Serialize;

use super::html::{element, text};
use super::html_path;
use super::landmarks::{Landmark, Sort, capitalised};
use crate::page::Kind;

/// As many as mdBook shows under a result.
const TEASER_WORDS: usize = 30;

#[derive(Serialize)]
pub(super) struct Hit {
    url: String,
    heading: String,
    r#where: String,
    text: String,
    names: Vec<String>,
    /// Of two hits whose names match equally well, the lower rank comes first.
    rank: u8,
}

impl Hit {
    /// A landmark with no title, number or term makes no hit.
    pub fn of(it: &Landmark<'_>, excerpt: &str) -> Option<Self> {
        let terms = &it.terms;
        let title = ["<p class=\"heading\"", "<summary", "<h1", "<h2", "<h3"]
            .iter()
            .find_map(|opening| element(excerpt, excerpt.find(opening)?))
            .filter(|_| it.sort != Sort::Block(Kind::Plain) || !it.words.is_empty());
        let mut rest = excerpt.to_owned();
        let title = title.map(|range| text(rest.drain(range).as_str())).unwrap_or_default();
        let first_term = terms.first().map(|term| capitalised(&term.replace(" >", ",")));
        let (rank, heading) = match it.sort {
            Sort::Block(Kind::Statement | Kind::Definition) => (0, title),
            Sort::Block(Kind::Algorithm) => (1, title),
            Sort::Equation => (3, format!("Equation {}", it.citation)),
            Sort::Section if it.id.starts_with("section-") => (4, format!("Section {title}")),
            Sort::Section if it.id.starts_with("appendix-") => (4, format!("Appendix {title}")),
            Sort::Section if it.id.starts_with("chapter-") => (4, format!("Chapter {title}")),
            Sort::Block(Kind::Proof) => {
                let proved = it.id.trim_suffix("-proof").split_once('-')?;
                (5, format!("Proof of {} {}", capitalised(proved.0), proved.1.to_uppercase()))
            }
            Sort::Block(Kind::Exercise | Kind::Erratum | Kind::Lab | Kind::Aside) => (5, title),
            Sort::Block(Kind::Figure) if it.citation != it.section => (5, title),
            _ => (2, first_term?),
        };
        // A result answers to its number, to its title, and to both.
        let parts = heading.split(['(', ':']).filter(|_| rank < 2).map(String::from);
        let mut names: Vec<_> = parts.chain(terms.iter().cloned()).collect();
        names.retain(|name| name != "Algorithm");
        names.push(heading.clone());
        names.extend(matches!(it.sort, Sort::Section).then(|| it.id.replace('-', " ")));
        Some(Self {
            url: format!("{}#{}", html_path(&it.page.path), it.id),
            heading: heading.replace('\'', "’"),
            r#where: if it.sort == Sort::Section { String::new() } else { it.section.clone() },
            text: text(&rest).split(' ').take(TEASER_WORDS).collect::<Vec<_>>().join(" "),
            names,
            rank,
        })
    }
}
