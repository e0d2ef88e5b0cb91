//! The complaints of the compiler and of a running program, moved onto the page's own lines.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde::Deserialize;

use super::Cell;
use super::process::Finished;
use super::program::Program;
use crate::fault::{Fault, Faults, Place};

const WHY_NOT_STORED: &str = "A notebook's kernel stores every top-level variable, and can store \
    neither a closure nor a borrow. Write a `fn`, keep an owned value, or put the lines in a `{ }` block.";
const WHY_FORGOTTEN: &str = "This uses a variable of an earlier cell whose `let` has no written \
    type. The kernel infers types one cell at a time, so write `let name: Type = ...` there.";
const WHY_NOT_SHOWN: &str = "the last value of this cell has neither `Show` nor `Debug`, so it \
    cannot be displayed\nEnd it with a semicolon, or put `#[derive(Debug)]` on its type.";

pub(super) static LOCATION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(&format!(r"{}:(\d+):\d+(: )?", regex::escape(Program::FILE))).unwrap()
});

#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    spans: Vec<Span>,
    #[serde(default)]
    children: Vec<Diagnostic>,
    code: Option<Code>,
    rendered: Option<String>,
}

#[derive(Deserialize)]
struct Code {
    code: String,
}

#[derive(Deserialize)]
struct Span {
    file_name: String,
    line_start: usize,
    label: Option<String>,
}

/// The errors among rustc's JSON messages. One that points at no cell is put at `start`.
pub(super) fn compiler_faults(program: &Program, messages: &str, start: &Place) -> Faults {
    let diagnostics = messages.lines().filter_map(|line| serde_json::from_str(line).ok());
    diagnostics.filter_map(|diagnostic| compiler_fault(program, &diagnostic, start)).collect()
}

fn compiler_fault(program: &Program, diagnostic: &Diagnostic, start: &Place) -> Option<Fault> {
    let rendered = diagnostic.rendered.as_deref()?.trim_end();
    if diagnostic.level != "error" || rendered.starts_with("error: aborting due to") {
        return None;
    }
    let spans = diagnostic.spans.iter().chain(diagnostic.children.iter().flat_map(|c| &c.spans));
    let spans = spans.filter(|span| span.file_name == Program::FILE);
    let is_about_lifetimes =
        diagnostic.code.as_ref().is_some_and(|code| ["E0597", "E0716"].contains(&&*code.code));
    let mut lines = spans.filter_map(|span| program.line(span.line_start));
    if is_about_lifetimes
        && let Some((name, place)) = lines.find_map(|l| l.stores.as_ref().zip(l.place.as_ref()))
    {
        return Some(place.fault(format!("`{name}` holds a borrow\n{WHY_NOT_STORED}")));
    }
    let mut message = renumber(program, rendered.trim_prefix("error: "));
    if rendered.contains("LetWithoutType") {
        let headline = message.lines().next().unwrap_or_default();
        message = format!("{headline}\n{WHY_FORGOTTEN}");
    } else if rendered.contains("the method `press_display` exists") {
        message = WHY_NOT_SHOWN.into();
    }
    // The end of the cell is where a bracket is missed, but its mistake is where it was opened.
    let unclosed =
        diagnostic.spans.iter().rfind(|s| s.label.as_deref() == Some("unclosed delimiter"));
    let opened = unclosed.and_then(|span| program.line(span.line_start)?.place.as_ref());
    Some(opened.or(first_place(program, rendered)).unwrap_or(start).fault(message))
}

/// Why the run failed, if it did. Anything on stderr is a failure, as it is in a notebook's test.
pub(super) fn run_fault(program: &Program, cells: &[Cell], ran: &Finished) -> Option<Fault> {
    let mut begun = cells.iter().zip(Program::by_cell(&ran.stderr));
    if let Some((cell, stderr)) = begun.find(|(_, stderr)| !stderr.is_empty()) {
        let stderr = stderr.lines().take(20).collect::<Vec<_>>().join("\n");
        let mut fault = reported_fault(program, &stderr, &cell.place);
        if ran.failure.is_none() {
            fault.message.insert_str(0, "this cell wrote to stderr: ");
        }
        return Some(fault);
    }
    let begun = Program::by_cell(&ran.stderr).count();
    let last = &cells.get(begun.saturating_sub(1))?.place;
    match &ran.failure {
        Some(failure) if begun == 0 => {
            Some(last.fault(format!("this page {failure}\n{}", ran.stderr)))
        }
        Some(failure) => Some(last.fault(format!("this cell {failure}"))),
        None => (begun < cells.len()).then(|| last.fault("this cell ended the program")),
    }
}

/// What a program wrote on stderr, at the first line that it names, or else at `start`.
pub(super) fn reported_fault(program: &Program, report: &str, start: &Place) -> Fault {
    let mut message = LOCATION.replace_all(report, "").into_owned();
    if message.ends_with("holds a closure") {
        message = format!("{message}\n{WHY_NOT_STORED}");
    }
    first_place(program, report).unwrap_or(start).fault(message)
}

fn place_of<'a>(program: &'a Program, number: &str) -> Option<&'a Place> {
    program.line(number.parse().ok()?)?.place.as_ref()
}

pub(super) fn first_place<'a>(program: &'a Program, text: &str) -> Option<&'a Place> {
    LOCATION.captures_iter(text).find_map(|found| place_of(program, &found[1]))
}

/// Puts the page's name and line numbers into one of rustc's excerpts.
fn renumber(program: &Program, rendered: &str) -> String {
    static MARGIN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"^( *(\d+)) [|+~-]").unwrap());
    // A line that the press added, with the start of any bracket that rustc draws from it.
    static ADDED: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m)^ *\d+ \|.*(crate::press::|\.press_display\(\)).*\n( *\|  _+[-^]\n)?")
            .unwrap()
    });
    let rendered = ADDED.replace_all(rendered, "").replace("mathia_kernel::", "mathia::");
    let mut is_in_page = true;
    let line = |line: &str| {
        if line.trim_start().starts_with("--> ") || line.trim_start().starts_with("::: ") {
            is_in_page = LOCATION.is_match(line);
        }
        // A suggestion names no file when it edits that of the error.
        is_in_page |= line.starts_with("help: ");
        if let Some(margin) = MARGIN.captures(line).filter(|_| is_in_page) {
            let number = place_of(program, &margin[2]).map(|place| place.line.to_string());
            let width = margin[1].len();
            return format!("{:>width$}{}", number.unwrap_or_default(), &line[width..]);
        }
        let name = |found: &Captures<'_>| {
            place_of(program, &found[1])
                .map_or("the code around the cells".into(), Place::to_string)
        };
        LOCATION.replace_all(line, name).into_owned()
    };
    rendered.lines().map(line).collect::<Vec<_>>().join("\n")
}
