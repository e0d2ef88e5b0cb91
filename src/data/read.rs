//! From a file, as people save it, to a table.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use csv::StringRecord;
use encoding_rs::Encoding;
use polars_core::prelude::DataFrame;

use super::TableFormat;
use super::cell::is_number;
use super::columns::Cells;
use super::format::{SEPARATORS, remedy};
use super::header::{Header, Sample, uneven};
use super::records::{Record, Records, tidy};
use super::sniff::{Outline, SAMPLE_LINES};
use super::totals::require_no_totals;
use crate::error::{Error, Result};
use crate::require;

const MOST_BYTES: usize = 500_000_000;
const MOST_CELLS: usize = 100_000_000;
const MOST_COLUMNS: usize = 100_000;
/// How workbooks begin: those of Excel since 2007, LibreOffice and Numbers, then of older Excel.
const WORKBOOKS: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];

/// Reads a table saved as text by a spreadsheet, R or pandas, by the rules of [`parse_table`].
///
/// The file is in UTF-8, or in UTF-16 with a byte-order mark. For the options, see [`TableFormat`].
///
/// # Errors
/// If the file cannot be read, is a workbook, has another encoding or more than 500 MB, or if
/// [`parse_table`] refuses its text. The message names the file.
///
/// ```
/// # use mathia::prelude::*;
/// # let folder = tempfile::tempdir()?;
/// let path = folder.path().join("marks.csv");
/// std::fs::write(&path, "Marks;\r\n\r\nname;mark\r\nAda;17\r\nBo;12,5\r\n")?;
/// assert_eq!(numeric_columns(&read_table(&path)?)?, dmatrix![17.0; 12.5]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_table(path: impl AsRef<Path>) -> Result<DataFrame> {
    TableFormat::new().read(path)
}

/// The table in a text whose cells are separated by commas, semicolons, tabs, bars or spaces.
///
/// Titles above the header, blank rows and spaces around a cell are dropped. An empty cell or `NA`
/// is missing. Each column gets its type from all of its cells: `i64` if they are integers, `f64`
/// if they are numbers with a decimal point or a decimal comma, and text otherwise. A first column
/// with no name holds row names, and is always text.
///
/// # Errors
/// If the text can be read in two ways, as `1,234` can: the message names the line, the value and
/// the option of [`TableFormat`] that settles it. If it has rows of unequal width, a stray quote,
/// no row of data, an empty or repeated column name, or more than 100,000 columns or 100 million
/// cells.
///
/// ```
/// # use mathia::prelude::*;
/// let table = parse_table("x, y\n1, NA\n2.5, 3")?;
/// assert_eq!(table.column("x")?.f64()?.get(1), Some(2.5));
/// assert_eq!(table.column("y")?.null_count(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn parse_table(text: &str) -> Result<DataFrame> {
    TableFormat::new().parse(text)
}

impl TableFormat {
    /// [`read_table`], with these options.
    ///
    /// # Errors
    /// As [`read_table`], or if an option has no meaning.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<DataFrame> {
        let path = path.as_ref();
        let bytes = contents(path).map_err(|reason| Error::file(path, reason))?;
        if WORKBOOKS.iter().any(|start| bytes.starts_with(start)) {
            return Err(Error::file(
                path,
                "this is a workbook or an archive: save the sheet as CSV",
            ));
        }
        let name = self.encoding.as_deref().unwrap_or("UTF-8");
        let unknown =
            || Error::invalid("the encoding", "one such as \"windows-1252\"", format!("{name:?}"));
        let (text, used, is_malformed) =
            Encoding::for_label(name.as_bytes()).ok_or_else(unknown)?.decode(&bytes);
        if let Some(at) = text.find('\0').filter(|_| !is_malformed) {
            let line = text[..at].matches('\n').count() + 1;
            let reason = format!("line {line} holds a NUL byte: save the file as \"CSV UTF-8\"");
            return Err(Error::file(path, reason));
        }
        if is_malformed {
            let options = "`.encoding(…)`, which is \"windows-1252\" for a western Excel";
            let reason = format!(
                "this is not {} text. Save it as \"CSV UTF-8\". {}",
                used.name(),
                remedy(options)
            );
            return Err(Error::file(path, reason));
        }
        self.parse(&text).map_err(|reason| Error::file(path, reason))
    }

    /// [`parse_table`], with these options.
    ///
    /// # Errors
    /// As [`parse_table`], or if an option has no meaning.
    pub fn parse(&self, text: &str) -> Result<DataFrame> {
        require::count_in("the number of bytes", text.len(), 0..=MOST_BYTES)?;
        let text = self.wanted_lines(text.trim_start_matches('\u{feff}'));
        let outline = LazyCell::new(|| Outline::of(&text));
        let given = self.given_separator()?;
        let separator = given.unwrap_or_else(|| outline.separator());
        let text = tidy(&text, separator)?;
        if text.len() > MOST_CELLS {
            let cells = text.bytes().filter(|&byte| byte == separator as u8 || byte == b'\n');
            require::count_in("the number of cells", cells.count(), 0..=MOST_CELLS)?;
        }
        let rows = first_rows(&text, separator)?;
        if rows.len() <= usize::from(self.header != Some(false)) {
            return Err(no_data());
        }
        let sample = Sample::new(&rows, self, separator);
        if given.is_none() && !sample.has_numbers() {
            require_sure_separator(&rows, sample.width, separator)?;
        }
        let header = sample.header(|| outline.preamble(separator))?;
        let cells = self.cells(&text, separator, &header)?;
        let table = DataFrame::new(cells.lines.len(), cells.typed(&header, self, separator)?)
            .map_err(|reason| Error::invalid("the table", "valid", format!("not ({reason})")))?;
        if !self.keeps_totals {
            require_no_totals(&table, cells.lines[table.height() - 1])?;
        }
        Ok(table)
    }

    /// The text with one kind of line end, and the skipped lines emptied so that none is renumbered.
    fn wanted_lines<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let text: Cow<str> = match text.contains('\r') {
            true => text.replace("\r\n", "\n").replace('\r', "\n").into(),
            false => text.into(),
        };
        if self.skipped.is_empty() {
            return text;
        }
        let lines = (1..).zip(text.lines());
        lines
            .flat_map(|(number, line)| [if self.skips(number) { "" } else { line }, "\n"])
            .collect()
    }

    fn cells(&self, text: &str, separator: char, header: &Header) -> Result<Cells> {
        let width = header.names.len();
        let mut cells = Cells { columns: vec![StringRecord::new(); width], lines: Vec::new() };
        let (mut records, mut row) =
            (Records::of(text.trim_end_matches('\n'), separator), Record::default());
        while records.advance(&mut row)? {
            if row.line <= header.line || width > 1 && row.is_blank() {
                continue;
            }
            if row.width() != width {
                return Err(uneven(&row, width, separator));
            }
            // With one column, an empty line is how a spreadsheet saves a missing cell.
            if width == 1 && (header.line > 0 || !cells.lines.is_empty()) {
                for line in (row.line - row.empty_lines..row.line).filter(|&line| !self.skips(line))
                {
                    cells.columns[0].push_field("");
                    cells.lines.push(line);
                }
            }
            cells
                .columns
                .iter_mut()
                .zip(row.cells())
                .for_each(|(column, cell)| column.push_field(cell));
            cells.lines.push(row.line);
        }
        if cells.lines.is_empty() { Err(no_data()) } else { Ok(cells) }
    }
}

fn contents(path: &Path) -> io::Result<Vec<u8>> {
    let (file, most) = (File::open(path)?, MOST_BYTES as u64);
    let (size, mut bytes) = (file.metadata()?.len(), Vec::new());
    if size <= most {
        bytes.reserve(size as usize);
        // A pipe has no size, so the limit is kept while reading too.
        file.take(most + 1).read_to_end(&mut bytes)?;
    }
    if size > most || bytes.len() > MOST_BYTES {
        return Err(io::Error::other("a table may have 500 MB at most, and this file has more"));
    }
    Ok(bytes)
}

fn first_rows(text: &str, separator: char) -> Result<Vec<Record>> {
    let (mut records, mut row, mut rows) =
        (Records::of(text, separator), Record::default(), Vec::new());
    while rows.len() < SAMPLE_LINES && records.advance(&mut row)? {
        require::count_in("the number of columns", row.width(), 1..=MOST_COLUMNS)?;
        if !row.is_blank() {
            rows.push(row.clone());
        }
    }
    Ok(rows)
}

/// A table with no numbers is what a wrong separator leaves: one column whose cells hide numbers,
/// or phrases cut into words.
fn require_sure_separator(rows: &[Record], width: usize, separator: char) -> Result<()> {
    let is_doubtful = |row: &&Record| {
        let hides_number = width == 1
            && row.cell(0).contains(SEPARATORS)
            && row.cell(0).split(SEPARATORS).any(is_number);
        !row.starts_with_quote && (separator == ' ' || hides_number)
    };
    let Some(row) = rows[rows.len() / 2..].iter().find(is_doubtful) else { return Ok(()) };
    let found = format!("not: {}. {}", row.excerpt(), remedy("`.separator(…)`"));
    Err(Error::invalid(format_args!("the separator on line {}", row.line), "clear", found))
}

fn no_data() -> Error {
    Error::invalid("the table", "a header above rows of data", "without data")
}
