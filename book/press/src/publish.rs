//! `cargo book`: from the pages to the site and the notebooks.

use std::panic::resume_unwind;
use std::path::Path;
use std::time::Instant;
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use mdbook_driver::MDBook;

use crate::anchors::Anchors;
use crate::fault::Faults;
use crate::handout::Handout;
use crate::labs::Labs;
use crate::notebook;
use crate::outputs::Outputs;
use crate::page::{Page, is_in};
use crate::runner::Runner;
use crate::site::{self, Api, Site};

#[derive(clap::Args, Default)]
pub struct Options {
    /// Build one chapter only: its number, an appendix's letter, or a folder such as `preface`
    #[arg(long, value_name = "N")]
    pub chapter: Option<String>,
    /// Write no notebook, and fail if one is stale, missing or edited
    #[arg(long)]
    pub check: bool,
    /// Build a handout in target/handout, with the solutions of these chapters only: `1,2,A` or `none`
    #[arg(long, value_name = "LIST", value_delimiter = ',', conflicts_with = "check")]
    pub solutions: Option<Vec<String>>,
}

impl Options {
    /// The name of the site's folder in `target`.
    pub fn site(&self) -> &'static str {
        if self.solutions.is_some() { "handout" } else { "book" }
    }
}

/// Builds the book of the checkout at `root`. With any fault in the pages, nothing is written.
pub fn publish(root: &Path, runner: &Runner, options: &Options) -> Result<()> {
    let clock = Instant::now();
    let destination = root.join("target").join(options.site());
    // If this build fails, an earlier handout must not be taken for its result.
    if options.solutions.is_some() && destination.exists() {
        fs::remove_dir_all(&destination).context("deleting the previous target/handout")?;
    }
    let book = MDBook::load(root.join("book")).context("loading book/src/SUMMARY.md")?;
    let is_chosen = |path: &str| options.chapter.as_deref().is_none_or(|name| is_in(name, path));

    let (mut faults, mut ignored) = (Faults::default(), Faults::default());
    let mut pages = Vec::new();
    for chapter in book.book.chapters() {
        let path = site::path_of(chapter).unwrap_or_default();
        let faults = if is_chosen(&path) { &mut faults } else { &mut ignored };
        pages.push(Page::parse(root, &path, &chapter.content, faults));
    }
    let handout = options.solutions.as_ref().map(|it| Handout::cut(&mut pages, it)).transpose()?;
    let chosen: Vec<_> = pages.iter().filter(|page| is_chosen(&page.path)).collect();
    let name = options.chapter.as_deref().unwrap_or_default();
    ensure!(!chosen.is_empty(), "book/src/SUMMARY.md lists no page of a chapter `{name}`");

    chosen.iter().for_each(|page| page.require_prelude(&mut faults));
    let anchors = Anchors::gather(&pages, |page| is_chosen(&page.path), &mut faults);
    let whole_book = options.chapter.is_none();
    let labs = Labs::gather(&chosen, &mut faults)?;
    // The labs and the API pages each keep only one core busy.
    let (site, outputs, (payloads, api)) = thread::scope(|scope| -> Result<_> {
        let extras = scope.spawn(|| -> Result<_> {
            let payloads = labs.build(root, runner)?;
            let api = whole_book.then(|| Api::build(crate::checkout()?, runner)).transpose()?;
            Ok((payloads, api))
        });
        let mut outputs = Outputs::compute(runner, &chosen, whole_book, &anchors, &mut faults)?;
        if let Some(handout) = &handout {
            handout.review(runner, &chosen, &mut outputs, &mut faults)?;
        }
        let site = Site::compose(&chosen, &anchors, &outputs, &labs, &mut faults);
        faults.into_result().inspect_err(|faults| {
            if !extras.is_finished() {
                let extras = "the sliders and the API pages, which the next build needs too";
                eprintln!("error: {faults}\n\n{:>12} {extras}", "Finishing");
            }
        })?;
        Ok((site, outputs, extras.join().unwrap_or_else(|panic| resume_unwind(panic))?))
    })?;

    site.write(book, api.as_ref(), &destination)?;
    payloads.write(&destination)?;
    fs::write(destination.join("checks.json"), serde_json::to_vec_pretty(&outputs.records)?)?;
    let notebooks = notebook::compose(&chosen, &anchors, &outputs)?;
    notebook::copy_to(&destination.join("notebooks"), &notebooks)?;
    if handout.is_none() {
        notebook::store(root, notebooks, options.check)?;
    }

    let (cells, checks) = (outputs.cells.len(), outputs.records.len());
    eprintln!(
        "{:>12} {} pages, {cells} cells and {checks} checks in {:.1} s: {}",
        "Finished",
        chosen.len(),
        clock.elapsed().as_secs_f64(),
        destination.join("index.html").display()
    );
    Ok(())
}
