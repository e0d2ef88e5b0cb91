//! The site, written by mdBook.

mod api;
mod check_list;
mod compose;
mod finish;
mod html;
mod inserts;
mod landmarks;
mod links;
mod markup;
mod maths;
mod previews;
mod rustdoc;
mod search;
mod sheet;
mod terms;

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use anyhow::Result;
use mdbook_driver::MDBook;
use mdbook_preprocessor::book::{Book, Chapter};
use mdbook_preprocessor::{Preprocessor, PreprocessorContext};

use crate::anchors::Anchors;
use crate::fault::Faults;
use crate::files;
use crate::labs::Labs;
use crate::outputs::Outputs;
use crate::page::{Page, html_path};
pub use api::Api;
use compose::Composer;
pub use compose::output_html;
use finish::Finisher;
use inserts::Inserts;
use landmarks::Landmark;
use maths::Typesetter;

pub struct Site<'a> {
    chosen: &'a [&'a Page],
    anchors: &'a Anchors<'a>,
    /// Those of the whole book, in reading order.
    landmarks: Vec<Landmark<'a>>,
    pages: Contents,
    inserts: Inserts,
}

/// The Markdown that mdBook is to render, by the path of its page.
#[derive(Default)]
struct Contents(HashMap<String, String>);

impl<'a> Site<'a> {
    /// Lays the pages out, and adds bad maths and dangling references to `faults`.
    pub fn compose(
        chosen: &'a [&'a Page],
        anchors: &'a Anchors<'a>,
        outputs: &Outputs,
        labs: &Labs,
        faults: &mut Faults,
    ) -> Self {
        let mut landmarks: Vec<_> = anchors.pages.iter().flat_map(landmarks::landmarks).collect();
        terms::assign(&mut landmarks, anchors.pages, chosen, faults);
        let (mut pages, mut inserts) = (Contents::default(), Inserts::default());
        let typesetter = &Typesetter::default();
        for page in chosen {
            let terms =
                landmarks.iter().filter(|it| it.page.path == page.path && !it.terms.is_empty());
            let mut composer = Composer {
                page,
                anchors,
                outputs,
                labs,
                typesetter,
                landmarks: &landmarks,
                terms: terms.map(|it| (it.place.clone(), it.id.clone())).collect(),
                quoted: None,
                inserts: &mut inserts,
                faults,
            };
            pages.0.insert(page.path.clone(), composer.nodes(&page.nodes));
        }
        Self { chosen, anchors, landmarks, pages, inserts }
    }

    pub fn write(self, mut book: MDBook, api: Option<&Api>, destination: &Path) -> Result<()> {
        book.config.build.build_dir = destination.to_owned();
        let first =
            book.book.chapters().filter_map(path_of).find(|path| self.pages.0.contains_key(path));
        book.with_preprocessor(self.pages).build()?;
        // mdBook copies whatever lies beside the pages, an editor's backups of them included.
        files::remove_named(destination, ".md")?;
        let (anchors, landmarks, inserts) = (self.anchors, &self.landmarks, &self.inserts);
        Finisher { landmarks, anchors, inserts, api, site: destination }.finish(self.chosen)?;
        // mdBook copies the first page to index.html, where the links of a page in a folder break.
        if let Some(first) = first.filter(|path| path.contains('/')) {
            redirect(destination, &html_path(&first))?;
        }
        let Some(api) = api else { return Ok(()) };
        api.copy_to(&destination.join("api"))?;
        // Rustdoc links to this page, but does not write it.
        redirect(&destination.join("api"), "mathia/index.html")
    }
}

/// Writes an `index.html` that leads to another page.
fn redirect(folder: &Path, to: &str) -> Result<()> {
    let to = html_escape::encode_double_quoted_attribute(to);
    Ok(fs::write(folder.join("index.html"), format!(include_str!("index.html.in"), to = to))?)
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
