//! From text to rows of cells, with the csv crate.

use std::borrow::Cow;

use csv::{Reader, ReaderBuilder, StringRecord};
use regex::Regex;

use super::format::remedy;
use crate::error::{Error, Result};

const QUOTED: &str = r#"(?:"[^"]*")+"#;

/// One row of a file. It spans several lines if a quoted cell does.
#[derive(Clone, Default)]
pub(super) struct Record {
    pub line: usize,
    /// How many empty lines come just before it.
    pub empty_lines: usize,
    pub starts_with_quote: bool,
    fields: StringRecord,
}

impl Record {
    pub fn width(&self) -> usize {
        self.fields.len()
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.fields.iter().map(trimmed)
    }

    /// The cell in a column, which is empty past the end of the row.
    pub fn cell(&self, column: usize) -> &str {
        self.fields.get(column).map_or("", trimmed)
    }

    pub fn is_blank(&self) -> bool {
        self.cells().all(str::is_empty)
    }

    /// The first cells, for a message.
    pub fn excerpt(&self) -> String {
        let cells: Vec<String> = self.cells().take(4).map(|cell| format!("{cell:.30}")).collect();
        format!("{cells:?}{}", if self.width() > cells.len() { "…" } else { "" })
    }
}

#[inline]
fn trimmed(cell: &str) -> &str {
    match cell.as_bytes() {
        [first, .., last] if first.is_ascii_graphic() && last.is_ascii_graphic() => cell,
        _ => cell.trim(),
    }
}

pub(super) struct Records<'a> {
    text: &'a [u8],
    reader: Reader<&'a [u8]>,
}

impl<'a> Records<'a> {
    /// The rows of a text that has been through [`tidy`].
    pub fn of(text: &'a str, separator: char) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(separator as u8).has_headers(false).flexible(true);
        Self { text: text.as_bytes(), reader: builder.from_reader(text.as_bytes()) }
    }

    /// Reads the next row into `record`, and says whether there was one.
    pub fn advance(&mut self, record: &mut Record) -> Result<bool> {
        let position = self.reader.position();
        let rest = &self.text[position.byte() as usize..];
        record.empty_lines = rest.iter().take_while(|&&byte| byte == b'\n').count();
        record.line = position.line() as usize + record.empty_lines;
        record.starts_with_quote = rest.get(record.empty_lines) == Some(&b'"');
        let read = self.reader.read_record(&mut record.fields);
        read.map_err(|reason| Error::invalid("the table", "valid CSV", format!("not ({reason})")))
    }
}

/// The text as strict CSV, line for line: no padding before a quote, and no run of separating blanks.
pub(super) fn tidy(text: &str, separator: char) -> Result<Cow<'_, str>> {
    let is_spaced = separator == ' ';
    if !is_spaced && !text.contains('"') {
        return Ok(text.into());
    }
    let (stop, pad) = match separator {
        ' ' => (" \t".into(), " \t"),
        '\t' => ("\t".into(), " "),
        other => (other.to_string(), " \t"),
    };
    // R's `write.table` puts a backslash before an inner quote.
    let text: Cow<str> = if is_spaced { text.replace("\\\"", "\"\"").into() } else { text.into() };
    require_paired_quotes(&text, &stop, pad)?;
    if !is_spaced && !pad.chars().any(|blank| text.contains(&format!("{blank}\""))) {
        return Ok(text);
    }
    let (mut tidy, mut done) = (String::with_capacity(text.len()), 0);
    for start in pattern(&format!("(?m)(?:[{stop}]|^)[{pad}]*(?:{QUOTED})?")).find_iter(&text) {
        let (before, after) = (&text[..start.start()], &text[start.end()..]);
        let (lead, quoted) =
            start.as_str().split_at(start.as_str().find('"').unwrap_or(start.len()));
        let opens_line = before.is_empty() || before.ends_with('\n');
        let closes_line = quoted.is_empty() && (after.is_empty() || after.starts_with('\n'));
        let separates =
            if is_spaced { !opens_line && !closes_line } else { lead.starts_with(separator) };
        tidy.push_str(&before[done..]);
        tidy.extend(separates.then_some(separator));
        tidy.push_str(quoted);
        done = start.end();
    }
    Ok((tidy + &text[done..]).into())
}

/// The csv crate would let a stray quote swallow the lines after it.
fn require_paired_quotes(text: &str, stop: &str, pad: &str) -> Result<()> {
    let cell = format!("[{pad}]*(?:{QUOTED}[{pad}]*|[^\"{pad}{stop}\n][^{stop}\n]*)?");
    let cells = pattern(&format!(r"\A(?:{cell}(?:[{stop}\n]|\z))*"));
    let (sound, rest) = text.split_at(cells.find(text).map_or(0, |sound| sound.end()));
    let Some(faulty) = rest.lines().next() else { return Ok(()) };
    let line = sound.matches('\n').count() + 1;
    let found =
        format!("not, in `{faulty:.30}`. {}", remedy("`.separator(…)` or `.skip_lines(…)`"));
    Err(Error::invalid(
        format!("a quote on line {line}"),
        "one of a pair around a whole cell",
        found,
    ))
}

pub(super) fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the patterns are made of constants")
}
