//! The refusal of text that polars would read as some other table: it pads a short line with
//! missing cells, and lets a stray quote swallow the lines after it.

use crate::error::{Error, Result};

/// Fails unless the text is comma-separated, with well-placed quotes and lines of equal width.
pub(super) fn require_rectangular(text: &str) -> Result<()> {
    let (mut line, mut record_line, mut fields, mut width) = (1, 1, 1, None);
    let (mut quoted, mut previous) = (false, '\n');
    for character in text.chars().chain(['\n']) {
        let is_misquoted = match character {
            '"' => !matches!(previous, ',' | '\n' | '"'),
            ',' | '\n' | '\r' => false,
            _ => previous == '"',
        };
        match character {
            _ if !quoted && is_misquoted => return Err(misquoted(line)),
            '"' => quoted = !quoted,
            _ if quoted => {}
            ',' => fields += 1,
            ';' | '\t' if width.is_none() => return Err(other_separator(character)),
            '\n' => {
                let width = *width.get_or_insert(fields);
                if fields != width {
                    let name = format!("the number of comma-separated cells on line {record_line}");
                    return Err(Error::invalid(name, format!("{width}, as on line 1"), fields));
                }
                (record_line, fields) = (line + 1, 1);
            }
            _ => {}
        }
        line += usize::from(character == '\n');
        previous = character;
    }
    if quoted { Err(misquoted(record_line)) } else { Ok(()) }
}

pub(super) fn other_separator(found: char) -> Error {
    Error::invalid("the separator", "a comma", format_args!("{found:?}"))
}

fn misquoted(line: usize) -> Error {
    let expected = "one of a pair around a whole cell";
    Error::invalid(format_args!("a quote on line {line}"), expected, "not")
}
