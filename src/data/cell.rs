//! What one cell means: a number under some decimal mark, or text.

use std::str::FromStr;

use super::TableFormat;

/// What may group thousands under either mark: spaces of three widths, and the Swiss apostrophes.
const GAPS: [char; 5] = [' ', '\u{a0}', '\u{202f}', '\'', '’'];

/// A decimal mark.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Point,
    Comma,
}

impl Mark {
    pub const BOTH: [Self; 2] = [Self::Point, Self::Comma];

    pub fn symbol(self) -> char {
        if self == Self::Point { '.' } else { ',' }
    }

    /// The number in a cell, whose thousands may be grouped.
    #[inline]
    pub fn read<T: FromStr>(self, cell: &str) -> Option<T> {
        const SHORT: usize = 32;
        let plain = match self {
            Self::Point => cell.parse().ok(),
            Self::Comma if cell.len() > SHORT => None,
            Self::Comma => {
                // The marks are swapped on the stack: an allocation a cell would double the time.
                let mut swapped = [0; SHORT];
                for (to, from) in swapped.iter_mut().zip(cell.bytes()) {
                    *to = match from {
                        b',' => b'.',
                        b'.' => b',',
                        other => other,
                    };
                }
                str::from_utf8(&swapped[..cell.len()]).ok()?.parse().ok()
            }
        };
        plain.or_else(|| self.respelt(cell)?.parse().ok())
    }

    /// The cell with a decimal point, plain minus signs and no grouping, unless it is ill grouped.
    fn respelt(self, cell: &str) -> Option<String> {
        let other = if self == Self::Point { ',' } else { '.' };
        let digits = cell.trim_prefix(['-', '−', '+']);
        if !digits.starts_with(|c: char| c.is_ascii_digit() || c == self.symbol()) {
            return None;
        }
        let (whole, fraction) = digits.split_at(digits.find(self.symbol()).unwrap_or(digits.len()));
        let gap = whole.chars().find(|c| *c == other || GAPS.contains(c));
        let is_well_grouped = gap.is_none_or(|gap| {
            whole.split(gap).enumerate().all(|(k, group)| {
                let fits = if k > 0 {
                    group.len() == 3
                } else {
                    group.len() <= 3 && !group.starts_with('0')
                };
                fits && group.bytes().all(|byte| byte.is_ascii_digit())
            })
        });
        if !is_well_grouped || fraction.contains(other) {
            return None;
        }
        let plain = |c| match c {
            '−' => '-',
            ',' => '.',
            _ => c,
        };
        let head = cell[..cell.len() - fraction.len()].chars().filter(|&c| Some(c) != gap);
        Some(head.chain(fraction.chars()).map(plain).collect())
    }
}

/// Whether a cell is a finite number under either mark.
pub(super) fn is_number(cell: &str) -> bool {
    Mark::BOTH.iter().any(|mark| mark.read(cell).is_some_and(f64::is_finite))
}

/// Whether text needs an apostrophe before it, lest a spreadsheet run it as a formula, or a reader
/// take it for a number or a missing cell. Its own apostrophes are looked through, so that adding
/// one can be undone.
pub(super) fn needs_apostrophe(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    text.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        || TableFormat::new().is_missing_number(text)
        || Mark::BOTH.iter().any(|mark| mark.read::<f64>(text).is_some())
}

/// The text of a cell, without the apostrophe that kept it text.
pub(super) fn text(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| needs_apostrophe(rest)).unwrap_or(cell)
}
