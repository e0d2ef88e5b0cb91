//! `cargo book pdf`: the whole book as one document.
//!
//! Chromium cannot say on which page a heading will fall. So the book is printed once with blanks in
//! its contents and its index. Only those pages are then printed again, with the numbers.

mod binding;
mod browser;
mod contents;
mod folios;
mod manuscript;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};
use mdbook_driver::MDBook;

use crate::publish;
use crate::runner::Runner;
use binding::Binding;
use browser::Browser;
use manuscript::Manuscript;

#[derive(clap::Args)]
pub struct Options {
    /// The Chromium or Chrome that prints, if none is on the PATH
    #[arg(long, value_name = "PROGRAM")]
    browser: Option<PathBuf>,
    #[command(flatten)]
    book: publish::Options,
}

pub fn run(root: &Path, options: &Options) -> Result<()> {
    let browser = Browser::find(options.browser.as_deref())?;
    publish::publish(root, &Runner::new(root)?, &options.book)?;

    eprintln!("{:>12} with {browser}, which takes a minute or two", "Printing");
    let clock = Instant::now();
    let site = root.join("target").join(options.book.site());
    // A handout holds its PDF, so the next one cannot be left with it.
    let (folder, destination) = match options.book.solutions {
        Some(_) => (root.join("target/pdf-handout"), site.join("mathia.pdf")),
        None => (root.join("target/pdf"), root.join("target/mathia.pdf")),
    };
    let summary = MDBook::load(root.join("book"))?.book;
    let is_built = |page: &Path| site.join(page).with_extension("html").exists();
    let print_page = fs::read_to_string(site.join("print.html"))?;
    let manuscript = Manuscript::of(&print_page, options.book.site(), &summary, is_built)?;
    fs::create_dir_all(&folder)?;
    let print = |name: &str, html: String| {
        fs::write(folder.join(name), html)?;
        browser.print(&folder.join(name))
    };

    let mut binding = Binding::of(print("book.html", manuscript.whole())?)?;
    let (numbered, empty) = manuscript.numbered(|id| binding.page_of(id))?;
    binding.redraw(print("numbered.html", numbered)?, &empty)?;
    binding.add_bookmarks(manuscript.contents())?;
    let pages = binding.pages();
    fs::write(&destination, binding.into_bytes()?)
        .with_context(|| format!("writing {}", destination.display()))?;

    let seconds = clock.elapsed().as_secs_f64();
    eprintln!("{:>12} {pages} pages in {seconds:.1} s: {}", "Printed", destination.display());
    Ok(())
}
