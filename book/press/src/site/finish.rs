//! What happens to mdBook's pages once it has written them.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use rayon::prelude::*;

use super::api::Api;
use super::inserts::Inserts;
use super::landmarks::{Landmark, Sort};
use super::search::Hit;
use super::{html_path, links, markup, previews};
use crate::anchors::Anchors;
use crate::page::Page;

pub(super) struct Finisher<'a> {
    pub landmarks: &'a [Landmark<'a>],
    pub anchors: &'a Anchors<'a>,
    pub inserts: &'a Inserts,
    pub api: Option<&'a Api>,
    pub site: &'a Path,
}

impl Finisher<'_> {
    pub fn finish(&self, pages: &[&Page]) -> Result<()> {
        let (mut excerpts, mut hits, mut texts) = (HashMap::new(), Vec::new(), Vec::new());
        for page in pages {
            let html = fs::read_to_string(self.site.join(html_path(&page.path)))?;
            self.survey(page, &html, &mut excerpts, &mut hits);
            texts.push((*page, html));
        }
        let written = texts.par_iter().map(|(page, html)| self.page(page, html, &excerpts));
        let used: HashSet<_> = written.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();

        for copy in ["print.html", "index.html", "404.html"].map(|name| self.site.join(name)) {
            fs::write(&copy, self.inserts.fill(&markup::with_roles(&fs::read_to_string(&copy)?)))?;
        }

        let folder = self.site.join("previews");
        fs::create_dir_all(&folder)?;
        used.par_iter().try_for_each(|name| {
            let script = previews::script(&self.inserts.fill(&excerpts[*name]));
            fs::write(folder.join(format!("{name}.js")), script)
        })?;
        let mut index =
            fs::OpenOptions::new().append(true).open(self.site.join("searchindex.js"))?;
        Ok(writeln!(index, "\nwindow.search.landmarks = {};", serde_json::to_string(&hits)?)?)
    }

    /// Adds the page's excerpts, by the name of their preview, and what a search may find in it.
    fn survey(
        &self,
        page: &Page,
        html: &str,
        excerpts: &mut HashMap<String, String>,
        hits: &mut Vec<Hit>,
    ) {
        for it in self.landmarks.iter().filter(|it| it.page.path == page.path) {
            if matches!(it.sort, Sort::Phrase(_)) && it.terms.is_empty() {
                continue;
            }
            if let Some(excerpt) = previews::excerpt(html, it) {
                hits.extend(Hit::of(it, &excerpt));
                excerpts.insert(previews::name(&html_path(&page.path), &it.id), excerpt);
            }
        }
    }

    /// Writes the page in its final form, and returns the names of the previews that it uses.
    fn page<'e>(
        &self,
        page: &Page,
        html: &str,
        excerpts: &'e HashMap<String, String>,
    ) -> Result<Vec<&'e String>> {
        let path = html_path(&page.path);
        let (head, main) = html.split_once("<main>").context("mdBook wrote no <main>")?;
        let (mut main, used) = previews::mark(main, &path, excerpts);
        if let Some(api) = self.api {
            main = links::link_items(&main, page, api);
        }
        let has_notebook = page.folder().is_some_and(|it| self.anchors.has_notebook(it));
        let (row, main) = (links::row(page, has_notebook), self.inserts.fill(&main));
        fs::write(self.site.join(path), format!("{}{row}<main>{main}", markup::with_roles(head)))?;
        Ok(used)
    }
}
