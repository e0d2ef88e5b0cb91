//! The index, the previews, the list of checks and the links of a page.

use super::*;

const TEXT: &str = "# 1.2 Tails\n\nOne *proxy*.\n\nA **proxy**, a **zeta\nfunction** and an **éclair**.\n\n\
                    **Idea.** It is **not**, and **this is a stressed sentence**.\n\n\
                    ::: lemma-1.3 Hoeffding\nIf $x$, **then**.\n::: lemma-1.3-proof\nBy **magic**.\n:::\n:::\n\n";

#[test]
fn the_index_gathers_terms_and_obeys_its_lines() {
    let lines = "chapter-1/index \"not\" =\nchapter-1/index \"then\" =\n\
                 chapter-1/index \"proxy\" = variance > proxy\ntheorem-2.1 = a < b; variance";
    let html = Book::new(&format!("{TEXT}```index\n{lines}\n```")).html();
    let entry = regex::Regex::new(r#"<li>([^<]*), <a [^>]*#([^"]*)">([^<]*)"#).unwrap();
    let entries: Vec<[&str; 3]> = entry.captures_iter(&html).map(|it| it.extract().1).collect();
    assert_eq!(
        entries,
        [
            ["A &lt; b", "theorem-2.1", "Theorem 2.1"],
            ["éclair", "term-eclair", "§1.2"],
            ["Hoeffding", "lemma-1.3", "Lemma 1.3"],
            ["Variance", "theorem-2.1", "Theorem 2.1"],
            ["proxy", "term-proxy", "§1.2"],
            ["Zeta function", "term-zeta-function", "§1.2"],
        ]
    );
    assert_has(&html, "One <em>proxy</em>");
    assert_has(&html, "id=\"term-proxy\"></span><strong>proxy");
}

#[test]
fn a_dangling_or_malformed_index_line_is_a_fault() {
    for (line, words) in [
        ("lemma-1.9 = gone", "nothing has the id `lemma-1.9`"),
        ("chapter-1/index \"plain\" = plain", "no heading, bold or italics that reads \"plain\""),
        ("chapter-2/index \"bold\" = bold", "`chapter-2/index.md` has no heading"),
        ("bold", "must read"),
    ] {
        assert_fault(&format!("A plain **bold** word.\n```index\n\n{line}\n```"), 4, words);
    }
}

#[test]
fn a_preview_is_typeset_and_has_no_id_and_no_proof() {
    let book = Book::new(&format!("{TEXT}By Lemma 1.3 and Theorem 2.1."));
    let html = book.html();
    assert_has(&html, "data-preview=\"chapter-1-index-lemma-1.3\"");
    // Chapter 2 was not built.
    assert_eq!(html.matches("data-preview").count(), 1);
    let script = book.read("target/book/previews/chapter-1-index-lemma-1.3.js");
    assert_has(&script, "katex");
    assert!(!script.contains(" id=") && !script.contains("magic"), "{script}");
}

#[test]
fn the_site_carries_the_books_notebook_and_not_an_edited_one() {
    let book = Book::new(&page_of(&["1 + 1"]));
    book.write("notebooks/chapter-1.ipynb", "mine");
    book.html();
    assert_has(&book.read("target/book/notebooks/chapter-1.ipynb"), "1 + 1");
    let link = "class=\"notebook-link\" href=\"../notebooks/chapter-1.ipynb\"";
    assert_has(&book.read("target/book/chapter-1/index.html"), link);
}
