//! The links from a page to its notebook and to the library's documentation.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::api::Api;
use crate::page::{Page, path_to_top};

/// The module that each folder of the book teaches.
const MODULES: [(&str, &str); 12] = [
    ("chapter-1", "concentration"),
    ("chapter-2", "descent"),
    ("chapter-3", "experts"),
    ("chapter-4", "bandits"),
    ("chapter-5", "matrix_analysis"),
    ("chapter-6", "perturbation"),
    ("chapter-7", "pca"),
    ("chapter-8", "clustering"),
    ("appendix-a", "gaussian"),
    ("appendix-b", "convex"),
    ("appendix-c", "duality"),
    ("your-data", "data"),
];

/// The row of links above a page.
pub(super) fn row(page: &Page, has_notebook: bool) -> String {
    let (top, folder) = (path_to_top(&page.path), page.folder().unwrap_or_default());
    let notebook = has_notebook.then(|| {
        format!(
            "<a class=\"notebook-link\" href=\"{top}notebooks/{folder}.ipynb\" download \
             title=\"To run it, use cargo book lab in a copy of the project\">Notebook</a>"
        )
    });
    let (path, name) = match MODULES.iter().find(|(known, _)| *known == folder) {
        Some((_, module)) => (format!("{module}/"), format!("mathia::{module}")),
        None => (String::new(), "mathia".into()),
    };
    format!(
        "<nav class=\"page-links\" aria-label=\"Notebook and API\">{}\
         <a class=\"api-link\" href=\"{top}api/mathia/{path}index.html\">API of {name}</a></nav>",
        notebook.unwrap_or_default()
    )
}

/// Links inline code that names an item of the library, unless a cell gives that name a new meaning.
pub(super) fn link_items(html: &str, page: &Page, api: &Api) -> String {
    // The first three alternatives step over places where a link does not belong.
    static CODE: LazyLock<Regex> = LazyLock::new(|| {
        // Not `mean()`, which may be a method of another crate.
        let name = r"<code>([A-Za-z0-9_:]+)</code>";
        Regex::new(&format!(r"(?s)<a .*?</a>|<summary>.*?</summary>|<pre.*?</pre>|{name}")).unwrap()
    });
    static BINDING: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\b(?:let(?: mut)?|fn|struct|for) (\w+)|(\w+): ").unwrap());
    let code: String = page.cells().into_iter().map(|cell| cell.code + "\n").collect();
    let is_bound = |name: &str| BINDING.captures_iter(&code).any(|it| it.extract().1 == [name]);
    let link = |found: &Captures<'_>| {
        let name = found.get(1).map(|name| name.as_str());
        match name.and_then(|name| api.address(name).filter(|_| !is_bound(name))) {
            Some(to) => {
                format!("<a href=\"{}api/{to}\">{}</a>", path_to_top(&page.path), &found[0])
            }
            None => found[0].to_owned(),
        }
    };
    CODE.replace_all(html, link).into_owned()
}
