//! What is done to the printed pages: page numbers, and bookmarks.

use std::ops::Range;

use anyhow::{Context, Result};
use lopdf::{Dictionary, Document, Object, ObjectId, dictionary, text_string};

use super::contents::{Entry, Level};

pub(super) struct Binding {
    pdf: Document,
    pages: Vec<ObjectId>,
    /// The place of each id to which a link leads.
    destinations: Dictionary,
}

impl Binding {
    pub fn of(pdf: Document) -> Result<Self> {
        let destinations = pdf.get_dict_in_dict(pdf.catalog()?, b"Dests");
        let destinations = destinations.context("the browser printed no links")?.clone();
        Ok(Self { pages: pdf.page_iter().collect(), destinations, pdf })
    }

    pub fn pages(&self) -> usize {
        self.pages.len()
    }

    /// The number, from 1, of the page that holds an id.
    pub fn page_of(&self, id: &str) -> Result<usize> {
        let page = self.destination(id)?.as_array()?.first().and_then(|p| p.as_reference().ok());
        let index = self.pages.iter().position(|&each| Some(each) == page);
        Ok(index.with_context(|| format!("`{id}` is on no page of the PDF"))? + 1)
    }

    /// Draws each page of `reprint` that is not `empty` on the same page here, which keeps its links.
    pub fn redraw(&mut self, mut reprint: Document, empty: &Range<usize>) -> Result<()> {
        reprint.renumber_objects_with(self.pdf.max_id + 1);
        let pages = (1..).zip(reprint.page_iter().zip(&self.pages));
        for (_, (new, &old)) in pages.filter(|(number, _)| !empty.contains(number)) {
            for key in ["Contents", "Resources"] {
                let value = reprint.get_dictionary(new)?.get(key.as_bytes())?.clone();
                self.pdf.get_dictionary_mut(old)?.set(key, value);
            }
        }
        self.pdf.max_id = reprint.max_id;
        self.pdf.objects.extend(reprint.objects);
        Ok(())
    }

    /// A bookmark for each part and chapter, with a chapter's sections folded under it.
    pub fn add_bookmarks(&mut self, contents: &[Entry]) -> Result<()> {
        let root = self.pdf.add_object(dictionary! { "Type" => "Outlines" });
        let chapters: Vec<_> = contents.chunk_by(|_, next| next.level == Level::Section).collect();
        let marks = self.add_children(root, chapters.iter().map(|chapter| &chapter[0]))?;
        self.pdf.get_dictionary_mut(root)?.set("Count", i64::try_from(marks.len())?);
        for (mark, chapter) in marks.into_iter().zip(chapters).filter(|(_, c)| c.len() > 1) {
            let sections = self.add_children(mark, chapter[1..].iter())?;
            // A negative count stands for a folded bookmark.
            self.pdf.get_dictionary_mut(mark)?.set("Count", -i64::try_from(sections.len())?);
        }
        let catalogue = self.pdf.catalog_mut()?;
        catalogue.set("Outlines", root);
        catalogue.set("PageMode", "UseOutlines");
        Ok(())
    }

    pub fn into_bytes(mut self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.pdf.save_to(&mut bytes)?;
        Ok(bytes)
    }

    fn destination(&self, id: &str) -> Result<&Object> {
        self.destinations.get(id.as_bytes()).with_context(|| format!("`{id}` was not printed"))
    }

    /// lopdf's own bookmarks lead to a whole page, and a section starts anywhere on one.
    fn add_children<'a>(
        &mut self,
        parent: ObjectId,
        entries: impl Iterator<Item = &'a Entry>,
    ) -> Result<Vec<ObjectId>> {
        let mut marks: Vec<ObjectId> = Vec::new();
        for entry in entries {
            let mark = self.pdf.add_object(dictionary! {
                "Title" => text_string(&entry.title),
                "Parent" => parent,
                "Dest" => self.destination(&entry.id)?.clone(),
            });
            if let Some(&previous) = marks.last() {
                self.pdf.get_dictionary_mut(previous)?.set("Next", mark);
                self.pdf.get_dictionary_mut(mark)?.set("Prev", previous);
            } else {
                self.pdf.get_dictionary_mut(parent)?.set("First", mark);
            }
            self.pdf.get_dictionary_mut(parent)?.set("Last", mark);
            marks.push(mark);
        }
        Ok(marks)
    }
}
