//! The names of the columns, and whether the rows have names too.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::TableFormat;
use super::cell::{is_number, text};
use super::format::remedy;
use super::records::Record;
use crate::error::{Error, Result};

const YEARS: RangeInclusive<u16> = 1900..=2100;

pub(super) struct Header {
    /// One name for each cell of a row. It is empty over row names and unused columns.
    pub names: Vec<String>,
    /// The last line that is not data, or 0.
    pub line: usize,
}

/// The first rows of a file that are not blank, and what the lower half of them says of each column.
pub(super) struct Sample<'a> {
    rows: &'a [Record],
    format: &'a TableFormat,
    separator: char,
    pub width: usize,
    used: Vec<usize>,
    numeric: Vec<usize>,
}

impl<'a> Sample<'a> {
    pub fn new(rows: &'a [Record], format: &'a TableFormat, separator: char) -> Self {
        let count = |width: &usize| rows.iter().filter(|row| row.width() == *width).count();
        let width = rows.iter().map(Record::width).max_by_key(count).unwrap_or(0);
        let full: Vec<_> = rows.iter().filter(|row| row.width() == width).collect();
        let cells = |j: usize| full[full.len() / 2..].iter().map(move |row| row.cell(j));
        let used = (0..width).filter(|&j| cells(j).any(|cell| !cell.is_empty())).collect();
        let is_numeric = |&j: &usize| {
            let (words, numbers) = tally(cells(j), format);
            numbers >= words.max(1)
        };
        let numeric = (0..width).filter(is_numeric).collect();
        Self { rows, format, separator, width, used, numeric }
    }

    pub fn has_numbers(&self) -> bool {
        !self.numeric.is_empty()
    }

    /// The header, given how many rows the sniffer found above the table.
    pub fn header(&self, preamble: impl FnOnce() -> usize) -> Result<Header> {
        let at = match self.format.header {
            Some(false) => {
                let names = (1..=self.width).map(|j| j.to_string()).collect();
                return Ok(Header { names, line: 0 });
            }
            None if self.has_numbers() => self.find(preamble())?,
            _ => 0,
        };
        let row = &self.rows[at];
        let mut names: Vec<String> = row.cells().map(|name| text(name).to_owned()).collect();
        if row.width() + 1 == self.width && self.has_row_names(at)? {
            names.insert(0, String::new());
        } else if row.width() + 1 < self.width
            || row.cells().skip(self.width).any(|name| !name.is_empty())
        {
            let odd = self.rows[at..].iter().find(|below| below.width() != row.width());
            return Err(uneven(odd.unwrap_or(row), row.width(), self.separator));
        }
        names.resize(self.width, String::new());
        Ok(Header { names, line: row.line })
    }

    /// The sniffer goes by widths alone. So it counts R's short header in the preamble, and leaves
    /// out of it a title that a spreadsheet has padded with separators.
    fn find(&self, preamble: usize) -> Result<usize> {
        let rows = self.rows;
        let is_header = |&i: &usize| match rows[i].width() + 1 == self.width {
            true => self.is_short_header(i),
            false => self.is_full(&rows[i]) && (self.is_words(&rows[i]) || is_count(&rows[i])),
        };
        let at = (preamble.saturating_sub(1)..rows.len()).find(is_header).or_else(|| {
            rows.iter().position(|row| self.is_words(row) && row.width() >= self.width)
        });
        let doubt = |row: &Record, expected: &str, options: &str| {
            let found = format!("{}. {}", row.excerpt(), remedy(options));
            Err(Error::invalid(format_args!("line {}", row.line), expected, found))
        };
        let may_be_data = |row: &&Record| {
            self.is_full(row) || row.cells().filter(|cell| is_number(cell)).count() > 1
        };
        let options = "`.header(true)` if these are names, `.header(false)` if they are data, \
                       `.skip_lines(…)` if they are neither, or `.separator(…)` if they are ill cut";
        let stray = rows[..at.unwrap_or(rows.len())].iter().find(may_be_data);
        let (Some(at), None) = (at, stray) else {
            return doubt(stray.unwrap_or(&rows[0]), "the names of the columns", options);
        };
        let Some(next) = rows.get(at + 1) else { return Ok(at) };
        let (names, line) = (rows[at].line, next.line);
        let if_title = format!("`.skip_lines(..{line})` if line {names} is a title");
        let (expected, options) = if self.is_words(next) {
            let options = format!(
                "`.skip_lines({line}..={line})` if these are units, {if_title}, or `.missing([…])` \
                 if they stand for missing cells"
            );
            ("numbers, like the lines below it", options)
        } else if self.counts_columns(at + 1) {
            let skip_titles = if at > 0 { &format!(".skip_lines(..{names})") } else { "" };
            let options =
                format!("{if_title}, or `{skip_titles}.header(true)` if it has the names");
            ("data, like the lines below it", options)
        } else {
            return Ok(at);
        };
        doubt(next, expected, &options)
    }

    /// Whether a row fills every column in use, but perhaps the first, and no other.
    fn is_full(&self, row: &Record) -> bool {
        self.used.iter().skip(1).all(|&j| !row.cell(j).is_empty())
            && row.cells().skip(self.width).all(str::is_empty)
    }

    /// Whether a row has mostly words over the columns of numbers.
    fn is_words(&self, row: &Record) -> bool {
        let (words, numbers) = tally(self.numeric.iter().map(|&j| row.cell(j)), self.format);
        words > numbers
    }

    /// Whether a row reads as a header of years or of numbered columns, unlike the row below it.
    fn counts_columns(&self, at: usize) -> bool {
        let has_year = |row: &Record| row.cell(1).parse().is_ok_and(|n| YEARS.contains(&n));
        let row = &self.rows[at];
        let is_unlike = |below| !(has_year(row) && has_year(below));
        row.width() > 2 && is_count(row) && self.rows.get(at + 1).is_some_and(is_unlike)
    }

    fn is_short_header(&self, at: usize) -> bool {
        let (words, numbers) = tally(self.rows[at].cells(), self.format);
        let is_data = |next: &Record| next.width() == self.width && !self.is_words(next);
        words > numbers && self.rows.get(at + 1).is_some_and(is_data)
    }

    /// Whether a header that is one cell short lacks its first cell, as in R, or its last.
    fn has_row_names(&self, at: usize) -> Result<bool> {
        if let Some(given) = self.format.row_names {
            return Ok(given);
        }
        let rows = &self.rows[at + 1..];
        let ends_empty = rows.iter().all(|row| row.cell(self.width - 1).is_empty());
        let is_quoted = rows.iter().all(|row| row.starts_with_quote);
        let mut seen = HashSet::new();
        let is_name = |name| seen.insert(name) && !(is_number(name) && name.contains(['.', ',']));
        let are_names = rows.iter().map(|row| row.cell(0)).all(is_name);
        if ends_empty && !is_quoted {
            return Ok(false);
        }
        // The extra cell could as well be the decimals of a number, its thousands, or a surname.
        let is_cut_number = |row: &Record| is_number(&row.cells().collect::<Vec<_>>().join(" "));
        let (words_after_name, _) = tally(rows.iter().map(|row| row.cell(1)), self.format);
        let is_clear = match self.separator {
            ' ' => words_after_name == 0 && !rows.iter().all(is_cut_number),
            other => other == '\t',
        };
        if !ends_empty && are_names && (is_quoted || is_clear) {
            return Ok(true);
        }
        let (header, separator) = (&self.rows[at], self.separator);
        let found = format!(
            "{}, over rows such as {}. {}",
            header.width(),
            rows.first().unwrap_or(header).excerpt(),
            remedy(&format!(
                "`.row_names(true)` if each row starts with its name, `.row_names(false)` if it \
                 ends with an empty cell, or `.separator(…)` if {separator:?} is not the separator"
            ))
        );
        Err(Error::invalid(
            format!("the number of names on line {}", header.line),
            self.width,
            found,
        ))
    }
}

/// How many cells are words, and how many are numbers.
fn tally<'a>(cells: impl Iterator<Item = &'a str>, format: &TableFormat) -> (usize, usize) {
    let present = cells.filter(|cell| !format.is_missing_number(cell));
    present.fold((0, 0), |(words, numbers), cell| {
        match is_number(cell) || cell.parse::<f64>().is_ok() {
            true => (words, numbers + 1),
            false => (words + 1, numbers),
        }
    })
}

/// Whether a row counts up by one after a corner that is no number, as years do, or as pandas
/// names columns after an empty corner.
fn is_count(row: &Record) -> bool {
    let counts: Option<Vec<u16>> = row.cells().skip(1).map(|cell| cell.parse().ok()).collect();
    counts.is_some_and(|counts| {
        let starts_well = match counts[..] {
            [0, ..] | [1, _, ..] => row.cell(0).is_empty(),
            [first, _, ..] if YEARS.contains(&first) => !is_number(row.cell(0)),
            _ => false,
        };
        starts_well && counts.windows(2).all(|pair| pair[1].checked_sub(pair[0]) == Some(1))
    })
}

pub(super) fn uneven(row: &Record, width: usize, separator: char) -> Error {
    let (line, excerpt) = (row.line, row.excerpt());
    let options = format!(
        "`.skip_lines({line}..={line})` to leave it out, or `.separator(…)` if {separator:?} is not \
         the separator"
    );
    let found = format!("{}: {excerpt}. {}", row.width(), remedy(&options));
    Error::invalid(format_args!("the number of cells on line {line}"), width, found)
}
