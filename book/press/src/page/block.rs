//! Blocks between `:::` lines, whose look follows from the shape of their id.

use std::sync::LazyLock;

use regex::Regex;

use super::{Node, Prose};
use crate::fault::Place;

pub struct Block {
    pub id: String,
    pub kind: Kind,
    /// Such as "Lemma 1.3" or "Hint 2". It is empty where the title stands alone.
    pub label: String,
    pub title: Prose,
    pub place: Place,
    pub nodes: Vec<Node>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Statement,
    Definition,
    Algorithm,
    Exercise,
    Erratum,
    Figure,
    Lab,
    Proof,
    Hint,
    Solution,
    Aside,
    Plain,
}

impl Kind {
    pub fn is_folded(self) -> bool {
        matches!(self, Self::Proof | Self::Hint | Self::Solution | Self::Aside)
    }

    pub fn class(self) -> &'static str {
        match self {
            Self::Statement => "box statement",
            Self::Definition => "box definition",
            Self::Algorithm => "box algorithm",
            Self::Exercise => "box exercise",
            Self::Erratum => "box erratum",
            Self::Figure => "figure",
            Self::Lab => "lab",
            Self::Proof => "fold proof",
            Self::Hint => "fold hint",
            Self::Solution => "fold solution",
            Self::Aside => "fold aside",
            Self::Plain => "plain",
        }
    }
}

impl Block {
    pub(super) fn new(id: &str, title: Prose, place: Place) -> Self {
        let (kind, label) = classify(id);
        let label = if kind == Kind::Aside && title.is_empty() { "Aside".into() } else { label };
        Self { id: id.to_owned(), kind, label, title, place, nodes: Vec::new() }
    }

    /// The solution of an exercise with one part needs no number.
    pub(super) fn unnumber_if_alone(&mut self, is_on_page: impl FnOnce(&str) -> bool) {
        let exercise = self.id.strip_suffix("-solution-1").filter(|_| self.kind == Kind::Solution);
        if exercise.is_some_and(|exercise| !is_on_page(&format!("{exercise}-solution-2"))) {
            self.label = "Solution".into();
        }
    }

    /// The heading as HTML, given the title as HTML.
    pub fn heading(&self, title: &str) -> String {
        let label = &self.label;
        match self.kind {
            _ if label.is_empty() && title.is_empty() => String::new(),
            _ if label.is_empty() => format!("<b>{title}</b>"),
            Kind::Figure => format!("<b>{label}.</b> {title}").trim_end().to_owned(),
            _ if title.is_empty() => format!("<b>{label}</b>"),
            Kind::Algorithm | Kind::Exercise | Kind::Erratum | Kind::Lab => {
                format!("<b>{label}:</b> {title}")
            }
            _ => format!("<b>{label}</b> ({title})"),
        }
    }

    /// The nodes before and after the heading: a figure comes above its caption.
    pub fn around_heading(&self) -> (&[Node], &[Node]) {
        let last_cell = self.nodes.iter().rposition(|node| matches!(node, Node::Cell(_)));
        self.nodes.split_at(last_cell.filter(|_| self.kind == Kind::Figure).map_or(0, |i| i + 1))
    }
}

fn classify(id: &str) -> (Kind, String) {
    static PART: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"-(proof|hint|solution)(?:-(\d+))?$").unwrap());
    static NUMBERED: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^([a-z]+)(?:-((?:\d+|[a-z])(?:\.\d+)+|\d+\.[a-z])$)?").unwrap()
    });
    // Only a statement has a proof. At the end of any other id, the word belongs to its name.
    let is_unproved = ["exercise-", "erratum-", "alg-"].iter().any(|kind| id.starts_with(kind));
    let is_name = id.starts_with("aside-") || is_unproved && id.ends_with("-proof");
    let part = PART.captures(id).filter(|_| !is_name);
    let Some(found) = part.or_else(|| NUMBERED.captures(id)) else {
        return (Kind::Plain, String::new());
    };
    let (kind, word) = match &found[1] {
        "lemma" => (Kind::Statement, "Lemma"),
        "theorem" => (Kind::Statement, "Theorem"),
        "corollary" => (Kind::Statement, "Corollary"),
        "proposition" => (Kind::Statement, "Proposition"),
        "definition" => (Kind::Definition, "Definition"),
        "alg" => (Kind::Algorithm, "Algorithm"),
        "exercise" => (Kind::Exercise, "Exercise"),
        "erratum" => (Kind::Erratum, "Erratum"),
        "figure" => (Kind::Figure, "Figure"),
        "lab" => (Kind::Lab, "Lab"),
        "table" => (Kind::Figure, "Table"),
        "proof" => (Kind::Proof, "Proof"),
        "hint" => (Kind::Hint, "Hint"),
        "solution" => (Kind::Solution, "Solution"),
        "aside" => return (Kind::Aside, String::new()),
        _ => return (Kind::Plain, String::new()),
    };
    if kind == Kind::Figure && found.get(2).is_none() {
        return (kind, String::new());
    }
    let number = found.get(2).map(|number| format!(" {}", number.as_str().to_uppercase()));
    (kind, format!("{word}{}", number.unwrap_or_default()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_statement_has_a_proof() {
        assert_eq!(classify("lemma-1.3-proof").1, "Proof");
        assert_eq!(classify("exercise-2.5.2-regret-proof").1, "Exercise");
        assert_eq!(classify("erratum-4.2.2-lemma-proof").1, "Erratum");
    }
}
