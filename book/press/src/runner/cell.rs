//! The top-level statements of a cell.

use std::ops::Range;

use syn::parse::Parser;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Block, Pat, PatIdent, Stmt};

use crate::fault::{Fault, Place};

#[derive(Clone)]
pub struct Cell {
    pub code: String,
    /// Where the first line of the code is.
    pub place: Place,
}

/// A top-level statement that the kernel treats in its own way, with its bytes in the code.
pub(super) enum Statement {
    /// The first byte of any statement that runs.
    Start(usize),
    Let {
        end: usize,
        names: Vec<String>,
        is_typed: bool,
        place: Place,
    },
    Value(Range<usize>),
}

impl Cell {
    pub const PRELUDE: &str = "use mathia::prelude::*;";

    /// The code with a semicolon after its last expression, so that it displays nothing.
    pub fn silenced(&self) -> String {
        let mut code = self.code.clone();
        if let Ok([.., Statement::Value(value)]) = self.statements().as_deref() {
            code.insert(value.end, ';');
        }
        code
    }

    pub fn parse(&self) -> Result<Vec<Stmt>, Fault> {
        Block::parse_within.parse_str(&self.code).map_err(|error| {
            let line = self.place.below(error.span().start().line.saturating_sub(1));
            line.fault(format!("this cell is not valid Rust: {error}"))
        })
    }

    pub(super) fn statements(&self) -> Result<Vec<Statement>, Fault> {
        let all = self.parse()?;
        let statement = |(i, statement): (usize, &Stmt)| {
            let (bytes, is_last) = (statement.span().byte_range(), i + 1 == all.len());
            match statement {
                Stmt::Local(local) if local.init.is_some() => {
                    let mut names = Names::default();
                    names.visit_pat(&local.pat);
                    Some(Statement::Let {
                        end: bytes.end,
                        names: names.0,
                        is_typed: matches!(local.pat, Pat::Type(_)),
                        place: self.place.within(&self.code, bytes.start),
                    })
                }
                Stmt::Expr(_, None) if is_last => Some(Statement::Value(bytes)),
                Stmt::Macro(call) if is_last && call.semi_token.is_none() => {
                    Some(Statement::Value(bytes))
                }
                _ => None,
            }
        };
        let start = |statement: &Stmt| {
            let runs = !matches!(statement, Stmt::Item(_));
            runs.then(|| Statement::Start(statement.span().byte_range().start))
        };
        let both = all.iter().enumerate().flat_map(|(i, s)| [start(s), statement((i, s))]);
        Ok(both.flatten().collect())
    }
}

/// The variables that a pattern binds.
#[derive(Default)]
struct Names(Vec<String>);

impl Visit<'_> for Names {
    fn visit_pat_ident(&mut self, pattern: &PatIdent) {
        let name = pattern.ident.to_string();
        if name != "None" {
            self.0.push(name);
        }
        visit::visit_pat_ident(self, pattern);
    }
}
