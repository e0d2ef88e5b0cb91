//! Small tables of results.

use std::fmt;

use html_escape::encode_text;

use super::{Residual, Rich, Show, rounded};
use crate::error::Result;

/// One entry of a [`Table`]: a number, aligned right, or a text, aligned left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    text: String,
    is_number: bool,
    is_heading: bool,
}

impl Entry {
    /// Text that stands in a column of numbers.
    pub(crate) fn number(text: impl fmt::Display) -> Self {
        Self { text: text.to_string(), is_number: true, is_heading: false }
    }

    /// The same entry as the name of its row or column, which must not pass for a value.
    pub(crate) fn heading(self) -> Self {
        Self { is_heading: true, ..self }
    }
}

macro_rules! entries_from {
    ($($type:ty),+ => |$value:ident| $entry:expr) => {$(
        impl From<$type> for Entry {
            fn from($value: $type) -> Self {
                $entry
            }
        }
    )+};
}
entries_from!(f64 => |x| Entry::number(rounded(x)));
entries_from!(usize, u32, u64, i32, i64, Residual => |x| Entry::number(x));
entries_from!(&str, String, &String => |text| Entry { is_number: false, ..Entry::number(text) });
entries_from!(bool => |truth| Entry::from(if truth { "yes" } else { "no" }));

impl<T: Into<Entry>> From<Option<T>> for Entry {
    fn from(value: Option<T>) -> Self {
        value.map_or_else(|| Entry::number("–"), Into::into)
    }
}

/// A tuple of `N` values that can stand in a row of a [`Table`].
pub trait Row<const N: usize> {
    /// The entries, from left to right.
    fn entries(self) -> [Entry; N];
}

macro_rules! rows_from_tuples {
    ($($n:literal: $($value:ident $type:ident),+;)+) => {$(
        impl<$($type: Into<Entry>),+> Row<$n> for ($($type,)+) {
            fn entries(self) -> [Entry; $n] {
                let ($($value,)+) = self;
                [$($value.into()),+]
            }
        }
    )+};
}
rows_from_tuples! {
    2: a A, b B;
    3: a A, b B, c C;
    4: a A, b B, c C, d D;
    5: a A, b B, c C, d D, e E;
    6: a A, b B, c C, d D, e E, f F;
    7: a A, b B, c C, d D, e E, f F, g G;
    8: a A, b B, c C, d D, e E, f F, g G, h H;
}

/// A small table of results, which displays itself with rounded numbers.
#[derive(Clone, PartialEq, Eq)]
pub struct Table {
    headers: Vec<String>,
    rows: Vec<Vec<Entry>>,
}

impl Table {
    /// A table with one row for each item: `row` turns the item into a tuple, one value a column.
    ///
    /// # Errors
    /// The first error that `row` returns.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let table = Table::of(["n", "1/n"], [2, 3], |n| Ok((n, 1.0 / n as f64)))?;
    /// assert_eq!(table.to_text(), "n     1/n\n2     0.5\n3  0.3333");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn of<T, R: Row<N>, const N: usize>(
        headers: [&str; N],
        items: impl IntoIterator<Item = T>,
        mut row: impl FnMut(T) -> Result<R>,
    ) -> Result<Self> {
        let mut table = Self::headed(&headers);
        for item in items {
            table.push(&row(item)?.entries());
        }
        Ok(table)
    }

    /// A table of rows that are already computed.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let table = Table::from_rows(["law", "mean"], [("coin", 0.5), ("die", 3.5)]);
    /// assert_eq!(table.to_text(), "law   mean\ncoin   0.5\ndie    3.5");
    /// ```
    pub fn from_rows<R: Row<N>, const N: usize>(
        headers: [&str; N],
        rows: impl IntoIterator<Item = R>,
    ) -> Self {
        let mut table = Self::headed(&headers);
        for row in rows {
            table.push(&row.entries());
        }
        table
    }

    fn headed(headers: &[&str]) -> Self {
        Self::from_entries(headers.iter().map(|&header| header.into()).collect(), Vec::new())
    }

    fn push(&mut self, row: &[Entry]) {
        self.rows.push(row.to_vec());
    }

    /// For tables whose width is known only at run time. Each row has one entry a header.
    pub(crate) fn from_entries(headers: Vec<String>, rows: Vec<Vec<Entry>>) -> Self {
        Self { headers, rows }
    }

    /// The same table under another first header.
    pub(crate) fn with_corner(mut self, header: &str) -> Self {
        self.headers[0] = header.to_owned();
        self
    }

    /// The headers as a first row, each aligned like its column.
    fn header_row(&self) -> Vec<Entry> {
        let header = |(j, text): (usize, &String)| Entry {
            text: text.clone(),
            is_number: self.rows.iter().any(|row| row[j].is_number),
            is_heading: true,
        };
        self.headers.iter().enumerate().map(header).collect()
    }

    pub(crate) fn to_html(&self) -> String {
        let line = |row: &[Entry]| {
            let cells = row.iter().map(|entry| {
                let tag = if entry.is_heading { "th" } else { "td" };
                let side = if entry.is_number { "right" } else { "left" };
                format!("<{tag} style=\"text-align:{side}\">{}</{tag}>", encode_text(&entry.text))
            });
            format!("<tr>{}</tr>", cells.collect::<String>())
        };
        let head = line(&self.header_row());
        let body: String = self.rows.iter().map(|row| line(row)).collect();
        // The classes keep Jupyter's MathJax from reading a label between dollars as a formula.
        format!(
            "<table class=\"tex2jax_ignore mathjax_ignore\"><thead>{head}</thead><tbody>{body}</tbody></table>"
        )
    }
}

impl Show for Table {
    fn to_text(&self) -> String {
        let header = self.header_row();
        let rows = || std::iter::once(&header).chain(&self.rows);
        let widths: Vec<usize> = (0..header.len())
            .map(|j| rows().map(|row| row[j].text.chars().count()).max().unwrap_or(0))
            .collect();
        let line = |row: &Vec<Entry>| {
            let cells = row.iter().zip(&widths).map(|(Entry { text, is_number, .. }, &width)| {
                if *is_number { format!("{text:>width$}") } else { format!("{text:<width$}") }
            });
            cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
        };
        rows().map(line).collect::<Vec<_>>().join("\n")
    }

    fn to_rich(&self) -> Option<Rich> {
        Some(Rich::Html(self.to_html()))
    }
}

super::print_as_text!(Table);
