//! The table of contents.

use html_escape::encode_text;

use super::folios;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Level {
    Part,
    Chapter,
    Section,
}

impl Level {
    pub fn class(self) -> &'static str {
        match self {
            Self::Part => "paper-part",
            Self::Chapter => "paper-chapter",
            Self::Section => "paper-section",
        }
    }
}

#[derive(Debug)]
pub(super) struct Entry {
    pub level: Level,
    pub title: String,
    /// The id of its heading.
    pub id: String,
}

/// One link a line, with a blank for its page number.
pub(super) fn html(entries: &[Entry]) -> String {
    let line = |Entry { level, title, id }: &Entry| {
        let (label, name) = numbered(title);
        format!(
            "<a class=\"{}\" href=\"#{id}\"><span class=\"label\">{label}</span> \
             <span class=\"name\">{}</span> {}</a>\n",
            level.class(),
            encode_text(&name.replace('\'', "’")),
            folios::blank(id)
        )
    };
    entries.iter().map(line).collect()
}

/// Splits "1.2 Title" and "A. Title" into their number and the rest.
fn numbered(title: &str) -> (&str, &str) {
    let is_number = |word: &str| word.contains('.') && !word.contains(char::is_lowercase);
    let split = title.split_once(' ').filter(|(word, _)| is_number(word));
    split.map_or(("", title), |(number, name)| (number.trim_end_matches('.'), name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_may_start_with_a_number() {
        assert_eq!(numbered("4. Multi-armed bandits"), ("4", "Multi-armed bandits"));
        assert_eq!(numbered("A.2 The chi-square law"), ("A.2", "The chi-square law"));
        assert_eq!(numbered("Part I. Sequential learning"), ("", "Part I. Sequential learning"));
        assert_eq!(numbered("A first look"), ("", "A first look"));
    }
}
