//! An item of the library's own source, for `{{#source}}`.

use std::fs;
use std::path::{Component, Path};

use anyhow::{Context, Result, ensure};
use proc_macro2::Span;
use syn::spanned::Spanned;
use syn::{Attribute, ImplItem, Item, TraitItem, Type};

pub struct Listing {
    /// The path from the checkout.
    pub file: String,
    /// Where the code starts in that file.
    pub line: usize,
    pub code: String,
}

impl Listing {
    /// Reads `item`, which is a `name` or a `Type::method`, and leaves out its doc comment and
    /// inlining hints.
    pub(super) fn read(root: &Path, file: &str, item: &str) -> Result<Self> {
        let is_inside = Path::new(file).components().all(|c| matches!(c, Component::Normal(_)));
        ensure!(is_inside, "`{file}` must be a path down from the checkout, such as src/lib.rs");
        let text =
            fs::read_to_string(root.join(file)).with_context(|| format!("reading {file}"))?;
        let syntax = syn::parse_file(&text).with_context(|| format!("parsing {file}"))?;
        let (span, attributes) = (syntax.items.iter())
            .find_map(|candidate| match item.split_once("::") {
                Some((owner, method)) => find_method(candidate, owner, method),
                None => find_item(candidate, item),
            })
            .with_context(|| format!("{file} has no item `{item}`"))?;

        let lines_of = |span: Span| span.start().line..=span.end().line;
        let docs = attributes.iter().filter(|attribute| {
            attribute.path().is_ident("doc") || attribute.path().is_ident("inline")
        });
        let docs: Vec<_> = docs.flat_map(|doc| lines_of(doc.span())).collect();
        let kept: Vec<_> = lines_of(span).filter(|line| !docs.contains(line)).collect();
        let (lines, indent) = (text.lines().collect::<Vec<_>>(), " ".repeat(span.start().column));
        let code = kept.iter().map(|n| lines[n - 1].trim_prefix(&indent));
        Ok(Self {
            file: file.to_owned(),
            line: kept.first().copied().unwrap_or(span.start().line),
            code: code.collect::<Vec<_>>().join("\n"),
        })
    }
}

fn find_item<'a>(item: &'a Item, name: &str) -> Option<(Span, &'a [Attribute])> {
    let (ident, attributes) = match item {
        Item::Fn(it) => (&it.sig.ident, &it.attrs),
        Item::Struct(it) => (&it.ident, &it.attrs),
        Item::Enum(it) => (&it.ident, &it.attrs),
        Item::Trait(it) => (&it.ident, &it.attrs),
        Item::Type(it) => (&it.ident, &it.attrs),
        Item::Const(it) => (&it.ident, &it.attrs),
        Item::Static(it) => (&it.ident, &it.attrs),
        _ => return None,
    };
    (ident == name).then(|| (item.span(), attributes.as_slice()))
}

fn find_method<'a>(item: &'a Item, owner: &str, name: &str) -> Option<(Span, &'a [Attribute])> {
    let is_owner = |ty: &Type| matches!(ty, Type::Path(ty) if ty.path.segments.last().is_some_and(|s| s.ident == owner));
    match item {
        Item::Impl(it) if is_owner(&it.self_ty) => it.items.iter().find_map(|inner| match inner {
            ImplItem::Fn(f) if f.sig.ident == name => Some((f.span(), f.attrs.as_slice())),
            _ => None,
        }),
        Item::Trait(it) if it.ident == owner => it.items.iter().find_map(|inner| match inner {
            TraitItem::Fn(f) if f.sig.ident == name => Some((f.span(), f.attrs.as_slice())),
            _ => None,
        }),
        _ => None,
    }
}
