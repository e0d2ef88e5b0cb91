//! Which page holds each id.

use std::collections::HashMap;

use crate::fault::{Fault, Faults, Place};
use crate::page::{Node, Page, Target};

pub struct Anchors<'a> {
    pub pages: &'a [Page],
    ids: HashMap<&'a str, (&'a Page, Place)>,
}

/// Where a link leads: to an id of a page, or to its top.
pub struct Destination<'a> {
    pub page: &'a Page,
    pub id: Option<&'a str>,
}

impl<'a> Anchors<'a> {
    /// Gathers the ids of all `pages`. An id used twice is a fault if one use is on a `chosen` page.
    pub fn gather(pages: &'a [Page], chosen: impl Fn(&Page) -> bool, faults: &mut Faults) -> Self {
        let mut ids: HashMap<&str, (&Page, Place)> = HashMap::new();
        for page in pages {
            for (id, place) in page.nodes.iter().flat_map(Node::ids) {
                let Some((first_page, first)) = ids.get(id) else {
                    ids.insert(id, (page, place));
                    continue;
                };
                if chosen(page) || chosen(first_page) {
                    faults.push(place.fault(format!("the id `{id}` is already used at {first}")));
                }
            }
        }
        Self { pages, ids }
    }

    pub fn find(&self, id: &str) -> Option<(&'a Page, &Place)> {
        self.ids.get(id).map(|(page, place)| (*page, place))
    }

    /// Whether any page of the folder has something to run.
    pub fn has_notebook(&self, folder: &str) -> bool {
        let pages = self.pages.iter().filter(|page| page.folder() == Some(folder));
        pages.flat_map(Page::walk).any(|node| matches!(node, Node::Cell(_) | Node::Check { .. }))
    }

    /// Resolves a link that stands at `place` of the page `from`.
    pub fn resolve(
        &self,
        target: &Target,
        from: &Page,
        place: &Place,
    ) -> Result<Destination<'a>, Fault> {
        match target {
            Target::Id(id) => match self.ids.get_key_value(id.as_str()) {
                Some((id, (page, _))) => Ok(Destination { page, id: Some(id) }),
                None => Err(place.fault(format!(
                    "dangling reference: nothing has the id `{id}` (to cite without a link, \
                     write `Chapter&nbsp;4` or `$(1.7)$`)"
                ))),
            },
            Target::Page(relative) => {
                let path = beside(&from.path, relative);
                let page = self.pages.iter().find(|page| Some(&page.path) == path.as_ref());
                page.map(|page| Destination { page, id: None }).ok_or_else(|| {
                    place.fault(format!("dangling link: SUMMARY.md has no page `{relative}`"))
                })
            }
        }
    }
}

/// The path that `relative` names when read on the page `from`, unless it leaves the book.
pub fn beside(from: &str, relative: &str) -> Option<String> {
    let mut parts: Vec<_> = from.split('/').collect();
    parts.pop();
    for part in relative.split('/') {
        match part {
            "." => {}
            ".." => _ = parts.pop()?,
            name => parts.push(name),
        }
    }
    Some(parts.join("/"))
}
