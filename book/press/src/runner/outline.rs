//! The names that a top-level statement defines and mentions.

use std::collections::BTreeSet;
use std::mem::{Discriminant, discriminant};
use std::ops::Range;
use std::sync::LazyLock;

use proc_macro2::{TokenStream, TokenTree};
use regex::Regex;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Item, ItemImpl, Pat, PatIdent, Stmt, TypeInfer};

use super::Cell;
use crate::fault::Fault;

pub(super) struct Outline {
    /// The index of the statement's cell, and its place there.
    pub cell: usize,
    pub bytes: Range<usize>,
    pub role: Role,
    pub defines: BTreeSet<String>,
    pub mentions: BTreeSet<String>,
    /// The names in the headings of its `impl` blocks.
    pub implements: BTreeSet<String>,
}

#[derive(PartialEq)]
pub(super) enum Role {
    /// `varying` holds the variables that a later statement can change.
    Let {
        is_typed: bool,
        varying: BTreeSet<String>,
    },
    Item(Discriminant<Item>),
    /// An item that acts without being named, such as `use` or a trait.
    Ambient,
    Action,
}

impl Outline {
    pub fn all_of(cell: &Cell, index: usize) -> Result<Vec<Self>, Fault> {
        Ok(cell.parse()?.iter().map(|statement| Self::of(statement, &cell.code, index)).collect())
    }

    fn of(statement: &Stmt, code: &str, cell: usize) -> Self {
        let bytes = statement.span().byte_range();
        let (mut read, mut defines) = (bytes.clone(), BTreeSet::new());
        let role = match statement {
            Stmt::Local(local) => {
                let mut pattern =
                    Pattern { is_assigned: local.init.is_some(), ..Pattern::default() };
                pattern.visit_pat(&local.pat);
                // A lone variable is no mention of the one that it hides.
                let bare = if let Pat::Type(typed) = &local.pat { &typed.pat } else { &local.pat };
                if let Pat::Ident(variable) = bare {
                    read.start = variable.ident.span().byte_range().end;
                }
                defines = pattern.names;
                let is_typed = matches!(local.pat, Pat::Type(_)) && !pattern.has_blank_type;
                Role::Let { is_typed, varying: pattern.varying }
            }
            Stmt::Item(item) => {
                let name = match item {
                    Item::Const(item) => Some(&item.ident),
                    Item::Enum(item) => Some(&item.ident),
                    Item::Fn(item) => Some(&item.sig.ident),
                    Item::Struct(item) => Some(&item.ident),
                    _ => None,
                };
                defines.extend(name.map(ToString::to_string));
                let is_named = name.is_some() || matches!(item, Item::Impl(_));
                if is_named { Role::Item(discriminant(item)) } else { Role::Ambient }
            }
            Stmt::Expr(..) | Stmt::Macro(_) => Role::Action,
        };
        let mut headings = Headings { code, names: BTreeSet::new() };
        headings.visit_stmt(statement);
        Self {
            cell,
            bytes,
            role,
            defines,
            mentions: names(&code[read]),
            implements: headings.names,
        }
    }

    pub fn varies(&self, name: &str) -> bool {
        matches!(&self.role, Role::Let { varying, .. } if varying.contains(name))
    }

    /// Whether statements could reach one another otherwise than through `mut` variables.
    pub fn may_hide_state(&self) -> bool {
        static STATE: LazyLock<Regex> = LazyLock::new(|| {
            let shared = r"\w*Cell|\w*Lock|Atomic\w*|Mutex|mpsc|static|thread_local|leak|unsafe";
            let outside = "fs|File|io|env|process|set_hook|read_table";
            Regex::new(&format!("^({shared}|{outside}|macro_rules|include)$")).unwrap()
        });
        self.mentions.iter().any(|name| STATE.is_match(name))
    }
}

/// The identifiers in `code` and in its format strings, but for fields, methods and lifetimes.
fn names(code: &str) -> BTreeSet<String> {
    static PLACEHOLDER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\{(\w+)|([^\W\d]\w*)\$").unwrap());
    let mut names = BTreeSet::new();
    let mut streams: Vec<TokenStream> = code.parse().into_iter().collect();
    while let Some(stream) = streams.pop() {
        let mut before = String::new();
        for token in stream {
            let is_member = before.ends_with(['.', '\'']) && !before.ends_with("..");
            match &token {
                TokenTree::Punct(punctuation) => {
                    before.push(punctuation.as_char());
                    continue;
                }
                TokenTree::Group(group) => streams.push(group.stream()),
                TokenTree::Ident(_) if is_member => {}
                TokenTree::Ident(name) => names.extend([name.to_string()]),
                TokenTree::Literal(literal) => {
                    let text = literal.to_string();
                    let found = PLACEHOLDER.captures_iter(&text).map(|found| found.extract());
                    names.extend(found.map(|(_, [name])| name.to_owned()));
                }
            }
            before.clear();
        }
    }
    names
}

#[derive(Default)]
struct Pattern {
    is_assigned: bool,
    names: BTreeSet<String>,
    varying: BTreeSet<String>,
    has_blank_type: bool,
}

impl Visit<'_> for Pattern {
    fn visit_pat_ident(&mut self, pattern: &PatIdent) {
        self.names.insert(pattern.ident.to_string());
        if pattern.mutability.is_some() || !self.is_assigned {
            self.varying.insert(pattern.ident.to_string());
        }
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_type_infer(&mut self, _: &TypeInfer) {
        self.has_blank_type = true;
    }
}

struct Headings<'a> {
    code: &'a str,
    names: BTreeSet<String>,
}

impl Visit<'_> for Headings<'_> {
    fn visit_item_impl(&mut self, item: &ItemImpl) {
        let heading = item.impl_token.span.byte_range().end..item.self_ty.span().byte_range().end;
        self.names.extend(names(&self.code[heading]));
        visit::visit_item_impl(self, item);
    }
}
