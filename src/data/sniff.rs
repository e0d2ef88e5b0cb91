//! The separator and the top of the table, as csv-nose finds them.
//!
//! It is shown only the outline of the first lines, with every cell written as `1`. On the text
//! itself it would split at decimal commas, at the slashes of dates and inside quotes.

use std::sync::LazyLock;

use csv_nose::{Metadata, Quote, Sniffer};
use regex::Regex;

use super::cell::is_number;
use super::format::SEPARATORS;
use super::records::pattern;

/// How many lines, not counting blank ones, decide the layout of a file.
pub(super) const SAMPLE_LINES: usize = 60;
const SAMPLE_BYTES: usize = 1 << 22;
/// The sniffer distrusts tables that are very wide or very short, and is slow on long ones.
const MOST_CELLS: usize = 24;
const VOTING_LINES: usize = 10;

static QUOTED: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"(?m)(^|[,;\t| ])(?:"(?:\\"|[^"])*")+"#));
static PADDED: LazyLock<Regex> = LazyLock::new(|| pattern(" +([,;\t|]) *|([,;\t| ]) +"));

pub(super) struct Outline {
    lines: Vec<String>,
    /// The last line in the upper half that has no number. Titles above it should have no vote.
    last_words: usize,
}

impl Outline {
    pub fn of(text: &str) -> Self {
        let text = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
        let is_filled = |line: &&str| line.contains(|c| !SEPARATORS.contains(&c));
        let head: Vec<&str> = text.lines().filter(is_filled).take(SAMPLE_LINES).collect();
        let head = head.join("\n");
        let head = QUOTED.replace_all(&head, "${1}text");
        let head = PADDED.replace_all(&head, "$1$2");
        let lines: Vec<&str> = head.lines().map(|line| line.trim_matches(' ')).collect();
        let upper = &lines[..lines.len().div_ceil(2)];
        let last_words = upper.iter().rposition(|line| !line.split(SEPARATORS).any(is_number));
        Self {
            lines: lines.into_iter().map(outline).collect(),
            last_words: last_words.unwrap_or(0),
        }
    }

    /// The separator: a comma if there is only one column.
    pub fn separator(&self) -> char {
        let voters = self.lines[self.last_words..].iter().cycle().take(VOTING_LINES);
        let found = sniff(&Sniffer::new(), voters).filter(|found| found.num_fields > 1);
        found.map_or(',', |found| found.dialect.delimiter.into())
    }

    /// How many lines stand above the block whose lines are equally wide.
    pub fn preamble(&self, separator: char) -> usize {
        let mut sniffer = Sniffer::new();
        sniffer.delimiter(separator as u8).quote(Quote::None);
        sniff(&sniffer, self.lines.iter()).map_or(0, |found| found.dialect.header.num_preamble_rows)
    }
}

fn sniff<'a>(sniffer: &Sniffer, lines: impl Iterator<Item = &'a String>) -> Option<Metadata> {
    let sample: String = lines.flat_map(|line| [line, "\n"]).collect();
    sniffer.sniff_bytes(sample.as_bytes()).ok()
}

fn outline(line: &str) -> String {
    let others = &SEPARATORS[1..];
    let pieces = line.split_inclusive(others).flat_map(|piece| {
        let cell = piece.trim_end_matches(others);
        // Between other separators, the comma of a number separates nothing.
        let keeps_comma = cell.len() < line.len() && is_number(cell);
        piece.split_inclusive(move |c| c == ',' && !keeps_comma)
    });
    let mut outline = String::new();
    for piece in pieces {
        outline.push('1');
        let Some(separator) = piece.chars().last().filter(|c| SEPARATORS.contains(c)) else {
            break;
        };
        if outline.matches(separator).count() == MOST_CELLS {
            break;
        }
        outline.push(separator);
    }
    outline
}
