//! The size of text, estimated from Helvetica's widths so that no font is needed.

use super::geometry::Point;

pub(super) const TITLE_SIZE: f64 = 14.5;
pub(super) const LABEL_SIZE: f64 = 14.0;
pub(super) const TICK_SIZE: f64 = 12.5;
pub(super) const NOTE_SIZE: f64 = 12.0;

/// The distance between lines, as a multiple of the size.
pub(super) const LEADING: f64 = 1.25;

pub(super) fn width(text: &str, size: f64) -> f64 {
    let ems = |c| match c {
        '\u{300}'..='\u{36f}' => 0.0,
        'i' | 'j' | 'l' | '\'' | '|' => 0.23,
        ' ' | 'f' | 't' | 'I' | '.' | ',' | ':' | ';' | '!' | '/' | '[' | ']' => 0.28,
        'r' | '-' | '(' | ')' | '"' | '{' | '}' => 0.34,
        '¹' | '²' | '³' | '\u{2070}'..='\u{209f}' | '\u{1d2c}'..='\u{1d6a}' => 0.39,
        'c' | 'k' | 's' | 'v' | 'x' | 'y' | 'z' | 'J' => 0.5,
        'm' | 'M' | '%' => 0.85,
        'W' | '@' | '…' | '—' | '→' | '\u{2e80}'.. => 1.0,
        'A'..='Z' | 'w' | '&' => 0.7,
        'a'..='z' | '0'..='9' => 0.56,
        _ => 0.62,
    };
    text.chars().map(ems).sum::<f64>() * size
}

/// The width and height of some lines.
pub(super) fn block_size(lines: &[String], size: f64) -> Point {
    let widest = lines.iter().map(|line| width(line, size)).fold(0.0, f64::max);
    [widest, lines.len() as f64 * size * LEADING]
}

/// The lines of a text, broken at its newlines and between words to fit in `room` pixels.
pub(super) fn wrapped(text: &str, size: f64, room: f64) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut words = paragraph.split(' ').filter(|word| !word.is_empty());
        let Some(mut line) = words.next().map(str::to_owned) else { continue };
        for word in words {
            let longer = format!("{line} {word}");
            if width(&longer, size) <= room {
                line = longer;
            } else {
                lines.push(std::mem::replace(&mut line, word.to_owned()));
            }
        }
        lines.push(line);
    }
    lines
}
