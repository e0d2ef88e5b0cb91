//! The press at work on small books, with the real compiler and the real library.

mod cells;
mod handouts;
mod mistakes;
mod navigation;
mod notebooks;
mod pages;
mod sheets;

use std::fs;
use std::sync::LazyLock;

use anyhow::Result;
use tempfile::TempDir;

use crate::publish::{Options, publish};
use crate::runner::Runner;

const PAGE: &str = "book/src/chapter-1/index.md";
const OTHER_PAGE: &str = "book/src/chapter-2/index.md";

static RUNNER: LazyLock<Runner> =
    LazyLock::new(|| Runner::new(crate::checkout().unwrap()).unwrap());

/// A book of two one-page chapters, of which tests build the first.
struct Book(TempDir);

impl Book {
    fn new(page: &str) -> Self {
        let book = Self(TempDir::new().unwrap());
        book.write("book/src/SUMMARY.md", "- [1](chapter-1/index.md)\n- [2](chapter-2/index.md)");
        book.write("notebooks/.keep", "");
        let real = crate::checkout().unwrap().join("book");
        let theme = fs::read_dir(real.join("theme")).unwrap().map(|entry| entry.unwrap().path());
        for file in theme.filter(|path| path.is_file()).chain([real.join("book.toml")]) {
            let name = file.strip_prefix(&real).unwrap().display();
            book.write(&format!("book/{name}"), &fs::read_to_string(&file).unwrap());
        }
        book.write(PAGE, page);
        book.write(OTHER_PAGE, "# 2. Descent\n\n::: theorem-2.1\nIt descends.\n:::");
        book
    }

    fn write(&self, file: &str, text: &str) {
        let path = self.0.path().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.0.path().join(file)).unwrap()
    }

    fn publish(&self, runner: &Runner, check: bool) -> Result<()> {
        publish(
            self.0.path(),
            runner,
            &Options { chapter: Some("1".into()), check, solutions: None },
        )
    }

    /// Builds the book, and returns the content of its page.
    fn html(&self) -> String {
        self.publish(&RUNNER, false).unwrap();
        let page = self.read("target/book/chapter-1/index.html");
        page[page.find("<main>").unwrap()..page.find("</main>").unwrap()].to_owned()
    }
}

/// A page with the prelude on line 2 and the first cell's own code from line 3.
fn page_of(cells: &[&str]) -> String {
    format!("```rust\nuse mathia::prelude::*;\n{}\n```\n", cells.join("\n```\n```rust\n"))
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

#[track_caller]
fn assert_fault(page: &str, line: usize, words: &str) {
    let book = Book::new(page);
    let error = format!("{:#}", book.publish(&RUNNER, false).unwrap_err());
    assert_has(&error, &format!("\n\n{PAGE}:{line}: "));
    assert_has(&error, words);
    assert!(!book.0.path().join("target/book").exists());
}
