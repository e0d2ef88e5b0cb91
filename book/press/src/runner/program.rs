//! The program that runs a page's cells, and the way back from its lines to the page's.

use super::cell::{Cell, Statement};
use crate::fault::{Faults, Place};

/// The harness prints this on both streams as each cell begins.
const NEXT_CELL: &str = "\u{1e}cell\n";

pub(super) struct Program {
    lines: Vec<Line>,
}

/// Which top-level variables must be such that a notebook's kernel could store them.
#[derive(Clone, Copy)]
pub(super) enum Rules {
    /// All of them.
    Notebook,
    /// Only those that a later cell can see.
    Reader,
}

#[derive(Default)]
pub(super) struct Line {
    text: String,
    /// The line of the page that this one copies or serves.
    pub place: Option<Place>,
    /// The variable of which this line tests that the kernel could store it.
    pub stores: Option<String>,
}

impl Program {
    pub const FILE: &str = "page-of-cells.rs";

    /// Each cell is a block inside the previous one, so that it sees and may redefine earlier names.
    pub fn of(cells: &[Cell], rules: Rules) -> Result<Self, Faults> {
        let mut program = Self { lines: Vec::new() };
        program.add(include_str!("harness.rs.in"));
        program.add("fn cells() -> ::std::result::Result<(), press::Failure> {");
        for (i, cell) in cells.iter().enumerate() {
            program.add(&format!("{{ crate::press::begin({NEXT_CELL:?});"));
            program.add_cell(cell, |is_typed| match rules {
                Rules::Notebook => true,
                Rules::Reader => is_typed && i + 1 < cells.len(),
            })?;
        }
        program.add(&format!("{} ::std::result::Result::Ok(()) }}", "}".repeat(cells.len())));
        Ok(program)
    }

    /// A cell that cannot be parsed, with as little around it as possible.
    pub fn for_syntax_error(cell: &Cell) -> Self {
        // Braces of ours would pair up with those that the cell leaves unmatched.
        let is_balanced = cell.code.parse::<proc_macro2::TokenStream>().is_ok();
        let (open, close) = if is_balanced { ("fn main() {", "}") } else { ("", "") };
        let mut program = Self { lines: Vec::new() };
        program.add(open);
        program.copy(cell, 0, cell.code.len());
        program.add(close);
        program
    }

    pub fn text(&self) -> String {
        self.lines.iter().flat_map(|line| [&line.text, "\n"]).collect()
    }

    /// The line with this number, counted from 1.
    pub fn line(&self, number: usize) -> Option<&Line> {
        self.lines.get(number.checked_sub(1)?)
    }

    /// Cuts what the program wrote on a stream into one piece for each cell that began.
    pub fn by_cell(stream: &str) -> impl Iterator<Item = &str> {
        stream.split(NEXT_CELL).skip(1)
    }

    fn add_cell(&mut self, cell: &Cell, is_stored: impl Fn(bool) -> bool) -> Result<(), Faults> {
        let place = |offset| cell.place.within(&cell.code, offset);
        let (mut done, mut untyped) = (0, Vec::<String>::new());
        for statement in cell.statements()? {
            match statement {
                Statement::Start(start) => {
                    self.copy(cell, done, start);
                    self.serve("crate::press::reach(line!());", place(start), None);
                    done = start;
                }
                Statement::Let { end, names, is_typed, place } => {
                    self.copy(cell, done, end);
                    done = end;
                    untyped.retain(|name| !names.contains(name));
                    for name in names {
                        if is_stored(is_typed) {
                            let test = format!("crate::press::store(&{name}, {name:?});");
                            self.serve(&test, place.clone(), Some(name.clone()));
                        }
                        untyped.extend((!is_typed).then_some(name));
                    }
                }
                Statement::Value(value) => {
                    self.copy(cell, done, value.start);
                    let open =
                        "{ use crate::press::{ByDebug as _, ByShow as _}; (&crate::press::Value(&(";
                    self.serve(open, place(value.start), None);
                    self.copy(cell, value.start, value.end);
                    self.serve("))).press_display(); }", place(value.start), None);
                    done = value.end;
                }
            }
        }
        self.copy(cell, done, cell.code.len());
        for name in untyped {
            self.add(&format!("let {name} = crate::press::LetWithoutType;"));
        }
        Ok(())
    }

    fn add(&mut self, code: &str) {
        self.lines.extend(code.lines().map(|text| Line { text: text.into(), ..Line::default() }));
    }

    fn serve(&mut self, code: &str, place: Place, stores: Option<String>) {
        self.lines.push(Line { text: code.into(), place: Some(place), stores });
    }

    fn copy(&mut self, cell: &Cell, from: usize, to: usize) {
        let first = cell.place.within(&cell.code, from);
        for (i, text) in cell.code[from..to].lines().enumerate() {
            self.serve(text, first.below(i), None);
        }
    }
}
