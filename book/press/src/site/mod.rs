//! The site, written by mdBook.

mod compose;
mod inserts;
mod maths;
mod sources;

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::Path;

use anyhow::Result;
use mdbook_driver::MDBook;
use mdbook_preprocessor::book::{Book, Chapter};
use mdbook_preprocessor::{Preprocessor, PreprocessorContext};

use crate::anchors::Anchors;
use crate::fault::Faults;
use crate::labs::Labs;
use crate::outputs::Outputs;
use crate::page::Page;
use compose::Composer;
pub use compose::output_html;
use inserts::Inserts;
use maths::Typesetter;

#[derive(Default)]
pub struct Site {
    pages: Contents,
    inserts: Inserts,
    /// The library's files that pages quote.
    sources: BTreeSet<String>,
}

/// The Markdown that mdBook is to render, by the path of its page.
#[derive(Default)]
struct Contents(HashMap<String, String>);

impl Site {
    /// Lays the pages out, and adds bad maths and dangling references to `faults`.
    pub fn compose(
        pages: &[&Page],
        anchors: &Anchors<'_>,
        outputs: &Outputs,
        labs: &Labs,
        faults: &mut Faults,
    ) -> Self {
        let (mut site, typesetter) = (Self::default(), &Typesetter::default());
        for page in pages {
            let markdown =
                Composer { page, anchors, outputs, labs, typesetter, site: &mut site, faults }
                    .nodes(&page.nodes);
            site.pages.0.insert(page.path.clone(), markdown);
        }
        site
    }

    pub fn write(self, root: &Path, mut book: MDBook, destination: &Path) -> Result<()> {
        book.config.build.build_dir = destination.to_owned();
        let first =
            book.book.chapters().filter_map(path_of).find(|path| self.pages.0.contains_key(path));
        book.with_preprocessor(self.pages).build()?;
        self.inserts.fill(destination)?;
        // mdBook copies the first page to index.html, where the links of a page in a folder break.
        if let Some(first) = first.filter(|path| path.contains('/')) {
            let to = html_escape::encode_double_quoted_attribute(&html_path(&first)).into_owned();
            fs::write(
                destination.join("index.html"),
                format!(include_str!("index.html.in"), to = to),
            )?;
        }
        self.sources.iter().try_for_each(|file| sources::write(root, file, destination))
    }
}

impl Preprocessor for Contents {
    fn name(&self) -> &str {
        "press"
    }

    fn run(&self, _: &PreprocessorContext, mut book: Book) -> Result<Book> {
        book.for_each_chapter_mut(|chapter| {
            match path_of(chapter).and_then(|path| self.0.get(&path)) {
                Some(markdown) => chapter.content.clone_from(markdown),
                // A page of another chapter stays in the contents, greyed out like a draft.
                None => chapter.path = None,
            }
        });
        Ok(book)
    }
}

/// The path of a page under `book/src`, with forward slashes.
pub fn path_of(chapter: &Chapter) -> Option<String> {
    let parts = chapter.path.as_ref()?.iter().map(|part| part.to_string_lossy());
    Some(parts.filter(|part| part != ".").collect::<Vec<_>>().join("/"))
}

fn html_path(page: &str) -> String {
    format!("{}.html", page.trim_end_matches(".md"))
}
