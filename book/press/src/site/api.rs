//! The library's documentation, as the site carries it.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use regex::Regex;

use super::rustdoc::document;
use crate::fingerprint::fingerprint;
use crate::runner::Runner;
use crate::{cache, files};

pub struct Api {
    folder: PathBuf,
    /// The pages of the items that have each name.
    items: HashMap<String, Vec<String>>,
}

impl Api {
    /// Documents the library of the checkout at `root`, unless it has not changed.
    pub fn build(root: &Path, runner: &Runner) -> Result<Self> {
        let mut inputs = files::under(&root.join("src"))?;
        inputs.push(root.join("Cargo.lock"));
        let contents = inputs.iter().map(fs::read).collect::<Result<Vec<_>, _>>()?;
        let key = fingerprint(
            contents.iter().map(Vec::as_slice).chain([&include_bytes!("rustdoc.rs")[..]]),
        );
        let folder = cache::folder(root, "api", &key, |draft| {
            eprintln!("{:>12} the library", "Documenting");
            document(root, runner.artifacts(), draft)
        })?;

        let link = Regex::new(r#"<li><a href="([\w/]*\w+\.(\w+)\.html)">"#)?;
        let mut items = HashMap::<_, Vec<_>>::new();
        for found in link.captures_iter(&fs::read_to_string(folder.join("mathia/all.html"))?) {
            items.entry(found[2].to_owned()).or_default().push(format!("mathia/{}", &found[1]));
        }
        Ok(Self { folder, items })
    }

    /// The address of `item` or `Type::member` in the documentation, if it can mean only one thing.
    pub(super) fn address(&self, name: &str) -> Option<String> {
        let (item, member) = name.split_once("::").unwrap_or((name, ""));
        let [page] = &self.items.get(item)?[..] else { return None };
        if member.is_empty() {
            return Some(page.clone());
        }
        let html = fs::read_to_string(self.folder.join(page)).ok()?;
        let ids = ["method", "tymethod", "variant"].map(|kind| format!("{kind}.{member}"));
        let id = ids.iter().find(|id| html.contains(&format!(" id=\"{id}\"")))?;
        Some(format!("{page}#{id}"))
    }

    pub(super) fn copy_to(&self, destination: &Path) -> Result<()> {
        files::copy(&self.folder, destination)
    }
}

/// The address of a line of the library in the documentation, given the file's path in the checkout.
pub(super) fn source_address(file: &str, line: usize) -> Option<String> {
    Some(format!("src/mathia/{}.html#{line}", file.strip_prefix("src/")?))
}
