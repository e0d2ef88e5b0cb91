//! The files of the site, held in memory. So no address can lead to another file, and no page
//! is served half written.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Context, Result};
use regex::bytes::{Captures, Regex};

use crate::files::under;
use crate::fingerprint::fingerprint;

const SITE: &str = "target/book";
/// The scripts of the editor, which a static copy has no use for.
const EDITOR: &str = "book/theme/editor";

pub(super) struct Snapshot {
    /// By their address, such as `/chapter-1/index.html`.
    files: BTreeMap<String, Vec<u8>>,
    /// Changes when any file does.
    pub version: String,
}

impl Snapshot {
    pub fn exists(root: &Path) -> bool {
        root.join(SITE).join("index.html").exists()
    }

    pub fn take(root: &Path) -> Result<Self> {
        let mut files = BTreeMap::new();
        for (folder, top) in [(root.join(SITE), ""), (root.join(EDITOR), "/-")] {
            for file in under(&folder)? {
                let parts = file.strip_prefix(&folder)?.iter();
                let address = parts.fold(top.to_owned(), |a, p| format!("{a}/{}", p.display()));
                files.insert(address, fs::read(file).context("reading the site")?);
            }
        }
        let version = fingerprint(files.iter().flat_map(|(a, content)| [a.as_bytes(), content]));
        Ok(Self { files, version })
    }

    /// The media type and content at the path of a URL.
    pub fn file(&self, path: &str) -> Option<(String, Vec<u8>)> {
        let index = if path.ends_with('/') { "index.html" } else { "" };
        let address = percent_decoded(path) + index;
        let content = self.files.get(&address)?;
        let media = mime_guess::from_path(&address).first_or_octet_stream();
        if media != mime_guess::mime::TEXT_HTML {
            return Some((media.to_string(), content.clone()));
        }
        // By this, `theme/editor.js` knows that there is a server, and when to reload.
        let mark = format!("<meta name=\"mathia-version\" content=\"{}\"></head>", self.version);
        let page = String::from_utf8_lossy(content).replacen("</head>", &mark, 1);
        Some(("text/html; charset=utf-8".into(), page.into_bytes()))
    }
}

fn percent_decoded(path: &str) -> String {
    static ESCAPE: LazyLock<Regex> = LazyLock::new(|| Regex::new("%([[:xdigit:]]{2})").unwrap());
    let byte = |found: &Captures<'_>| {
        [u8::from_str_radix(&String::from_utf8_lossy(&found[1]), 16).unwrap_or_default()]
    };
    String::from_utf8_lossy(&ESCAPE.replace_all(path.as_bytes(), byte)).into_owned()
}
