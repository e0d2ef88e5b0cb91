//! The ids that numbers stand for: in running text, in headings and in `\tag`s.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

const NUMBER: &str = r"(?:\d+|[A-Z])(?:\.\d+)+\b";
/// A figure that the notes do not have takes a letter, as in 3.B.
const FIGURE: &str = r"(?:\d+\.[A-Z]|(?:\d+|[A-Z])(?:\.\d+)+)\b";

/// Each kind of thing that is cited by number: its singular, its plural and the form of its numbers.
const KINDS: [(&str, &str, &str); 10] = [
    ("Lemma", "Lemmas", NUMBER),
    ("Theorem", "Theorems", NUMBER),
    ("Corollary", "Corollaries", NUMBER),
    ("Proposition", "Propositions", NUMBER),
    ("Definition", "Definitions", NUMBER),
    ("Figure", "Figures", FIGURE),
    ("Table", "Tables", NUMBER),
    ("Section", "Sections", NUMBER),
    ("Chapter", "Chapters", r"\d+\b"),
    ("Appendix", "Appendices", r"[A-Z](?:\.\d+)*\b"),
];

fn id(kind: &str, number: &str) -> String {
    let kind = if kind == "Appendix" && number.contains('.') { "Section" } else { kind };
    format!("{kind}-{number}").to_lowercase()
}

/// The words that become links, with the id that each one names.
pub(super) fn references(text: &str) -> Vec<(Range<usize>, String)> {
    static PATTERNS: LazyLock<[(&str, Regex, Regex); 10]> = LazyLock::new(|| {
        KINDS.map(|(one, many, number)| {
            let next = format!(r"(?:,?[ \n]+(?:and|or|to)[ \n]+|,[ \n]+|–){number}");
            let phrase = format!(r"\b(?:{one}[ \n]+({number})|{many}[ \n]+({number}(?:{next})*))");
            (one, Regex::new(&phrase).unwrap(), Regex::new(number).unwrap())
        })
    });
    static EQUATION: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\(((?:[1-9]|[A-Z])\.\d+)\)").unwrap());

    let mut found = Vec::new();
    for (kind, phrase, number) in PATTERNS.iter() {
        for words in phrase.captures_iter(text) {
            if let Some(only) = words.get(1) {
                found.push((words.get_match().range(), id(kind, only.as_str())));
            } else if let Some(list) = words.get(2) {
                found.extend(number.find_iter(list.as_str()).map(|each| {
                    let start = list.start() + each.start();
                    (start..start + each.len(), id(kind, each.as_str()))
                }));
            }
        }
    }
    let equations = EQUATION.captures_iter(text);
    found.extend(equations.map(|tag| (tag.get_match().range(), id("equation", &tag[1]))));
    found
}

pub(super) fn equation_ids(tex: &str) -> Vec<String> {
    static TAG: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(&format!(r"\\tag\{{({NUMBER})\}}")).unwrap());
    TAG.captures_iter(tex).map(|tag| id("equation", &tag[1])).collect()
}

/// The id of a heading such as `# 1. Title`, `# A. Title` or `## 1.2.1 Title`.
pub(super) fn heading_id(line: &str) -> Option<String> {
    static HEADING: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(&format!(r"^(?:# (\d+)\.|# ([A-Z])\.|#+ ({NUMBER})\.?) ")).unwrap()
    });
    let found = HEADING.captures(line)?;
    let mut kinds = ["Chapter", "Appendix", "Section"].into_iter().zip(found.iter().skip(1));
    kinds.find_map(|(kind, number)| Some(id(kind, number?.as_str())))
}
