//! Maths, blocks, references and listings.

use super::*;

#[test]
fn mistakes_in_the_text_name_their_line() {
    for (page, line, words) in [
        ("Fine $x$.\n\nBad\n$\\frak{$ and $x$", 4, "leftover `$`"),
        ("Fine $x$.\n\nBad\n$\\nosuch x$", 4, "bad maths"),
        ("::: lemma-1.1 With $x^1^2$\n:::", 1, "bad maths"),
        ("Text.\n\n$$\na\n- b\n$$", 3, "leftover `$$`"),
        ("One.\nBy Lemma 1.9.", 2, "nothing has the id `lemma-1.9`"),
        ("Theorems 2.1 and\n2.2", 2, "`theorem-2.2`"),
        ("By (1.7).", 1, "`equation-1.7`"),
        ("[this](#nowhere)", 1, "`nowhere`"),
        ("[this](gone.md)", 1, "no page `gone.md`"),
        (
            "::: eq-a\n:::\n::: eq-a\n:::",
            3,
            "`eq-a` is already used at book/src/chapter-1/index.md:1",
        ),
        ("$$a \\tag{1.1}$$\n\n$$b \\tag{1.1}$$", 3, "already used"),
        ("Text.\n::: lemma-1.1\n::: lemma-1.1-proof\n:::", 2, "`lemma-1.1` has no closing"),
        ("Text.\n:::", 2, "closes no block"),
        ("::: Lemma 1", 1, "lowercase id"),
        ("Text.\n```rust\n1", 2, "never closed"),
        ("> ```rust\n> 1\n> ```", 1, "must start its own line"),
        ("Text.\n```rust,fail E0382\n1\n```", 2, "`rust,fail E0382` must read `rust`,"),
        ("```rust a title\n1\n```", 1, "`rust a title` must read"),
        ("One.\n\nIf $a\n= b$, stop.\n---", 3, "makes it a heading"),
        ("{{#include a.md}}", 1, "must read"),
        ("See {{#check lemma-1.1}}", 1, "alone on its line"),
        ("{{#source src/gone.rs f}}", 1, "reading src/gone.rs"),
        ("{{#source ../lib.rs f}}", 1, "down from the checkout"),
    ] {
        assert_fault(page, line, words);
    }
}

#[test]
fn references_become_links() {
    let html = Book::new(
        "# 1. Tails\n\n## 1.2.1 Coins\n\n$$x \\tag{1.6}$$\n\n::: lemma-a.1\n:::\n::: lemma-1.2\n:::\n\
         Chapter 2, Section\n1.2.1, Lemmas A.1 and 1.2, (1.6), [it](#theorem-2.1).",
    )
    .html();
    for link in [
        "href=\"../chapter-2/index.html#chapter-2\">Chapter 2</a>",
        "href=\"#section-1.2.1\">Section 1.2.1</a>",
        "href=\"#lemma-a.1\">A.1</a> and",
        "href=\"#lemma-1.2\">1.2</a>",
        "href=\"#equation-1.6\">(1.6)</a>",
        "href=\"../chapter-2/index.html#theorem-2.1\">it</a>",
    ] {
        assert_has(&html, link);
    }
    assert_has(&html, "<h2 id=\"section-1.2.1\">");
    assert_has(&html, "id=\"equation-1.6\"");
}

#[test]
fn code_maths_and_opted_out_words_are_left_alone() {
    let page = "Chapter&nbsp;4, `Lemma 9.9 $$`, $f(1.5)$, (0.5), \\$5.\n\n\
                ```rust,ignore\n::: Lemma 9.9 $$\n{{#check x}}\n```";
    let html = Book::new(page).html();
    assert!(!html.contains("<a "));
    assert_has(&html, "::: Lemma 9.9 $$\n{{#check x}}");
}

#[test]
fn a_block_takes_its_look_from_its_id() {
    for (opening, expected) in [
        (
            "lemma-a.3 *Schur*",
            "id=\"lemma-a.3\">\n<p class=\"heading\"><b>Lemma A.3</b> (<em>Schur</em>)",
        ),
        (
            "lemma-1.3-proof",
            "<details class=\"fold proof\" id=\"lemma-1.3-proof\"><summary><b>Proof</b>",
        ),
        ("exercise-1.3.2-bennett Bennett", "<b>Exercise:</b> Bennett"),
        ("exercise-1.3-x-solution-2", "<summary><b>Solution 2</b>"),
        ("exercise-1.3-x-solution-1", "<summary><b>Solution</b>"),
        ("x-solution-1\n:::\n::: x-solution-2", "<summary><b>Solution 1</b>"),
        ("figure-1.2-coins", "<figcaption>\n<p>Text."),
        ("aside-why Why Theorem 2.1", "<summary><b>Why Theorem 2.1</b>"),
        ("aside-a-hint Why a < b", "<summary><b>Why a &lt; b</b>"),
        ("figure-1.1", "<b>Figure 1.1.</b>"),
        ("figure-1.b", "<b>Figure 1.B.</b>"),
        ("claim-1.1-mgf", "<div class=\"plain\" id=\"claim-1.1-mgf\">\n<p>Text."),
    ] {
        assert_has(&Book::new(&format!("::: {opening}\nText.\n:::")).html(), expected);
    }
}

#[test]
fn a_page_is_fit_for_a_screen_reader_without_its_scripts() {
    let table = page_of(&[r#"Table::from_rows(["", "b"], [("a", 1.0)])"#]);
    let book = Book::new(&format!("| | $x < 1$ |\n|---|---|\n| a | b |\n\n{table}"));
    let html = book.html();
    assert_eq!(html.matches("<td class=\"corner\"></td>").count(), 2);
    assert_has(&html, "<math aria-label=\"x&lt;1\">");
    let page = book.read("target/book/chapter-1/index.html");
    for attribute in ["role=\"banner\"", "role=\"search\"", "aria-label=\"Search this book\""] {
        assert_has(&page, attribute);
    }
}

#[test]
fn maths_is_typeset_and_kept_out_of_the_search_index() {
    let book = Book::new("# Title\n\nThe bound $\\operatorname{variance}(X_1) \\le 1$ holds.");
    assert_has(&book.html(), "<span class=\"katex\">");
    assert_has(&book.read("target/book/searchindex.js"), "The bound … holds.");
}

#[test]
fn a_formula_keeps_its_punctuation_once() {
    let html = Book::new("If $x$, then $$y$$.").html();
    assert_has(&html, "<span class=\"punctuation\">,</span></span></span></span> then");
    assert_has(&html, "</span>.</p>");
}

#[test]
fn a_listing_quotes_the_source_without_its_doc_comment() {
    let book = Book::new("{{#source src/a.rs Mean::of}}");
    book.write(
        "src/a.rs",
        "impl Mean {\n    /// Doc.\n    fn of() -> bool {\n        1 < 2\n    }\n}",
    );
    let html = book.html();
    assert_has(&html, "\">fn of() -&gt; bool {\n    1 &lt; 2\n}</code>");
    assert_has(&html, "href=\"../api/src/mathia/a.rs.html#3\"");

    book.write(PAGE, "{{#source src/a.rs of}}");
    assert_has(&book.publish(&RUNNER, false).unwrap_err().to_string(), "has no item `of`");
}

#[test]
fn the_site_takes_the_files_beside_a_page_but_not_its_backups() {
    let book = Book::new("Text.");
    let names = ["photo.png", "index.md~", "#index.md#", ".index.md.swp", "index.md.orig"];
    for name in names {
        book.write(&format!("book/src/chapter-1/{name}"), "A draft.");
    }
    book.html();
    let is_in_site = |name| book.0.path().join("target/book/chapter-1").join(name).exists();
    assert_eq!(names.map(is_in_site), [true, false, false, false, false]);
}
