//! Code that must fail.

use super::*;
use crate::fault::Place;
use crate::runner::Cell;

fn page_with(words: &str, code: &str) -> String {
    let first = page_of(&["let v: DVector<f64> = dvector![1.0, 2.0];"]);
    format!("{first}```rust,fails {words}\n{code}\n```\n```rust\nv.sum()\n```")
}

#[test]
fn a_mistake_shows_its_real_message_and_is_text_in_the_notebook() {
    for (words, code, shown) in [
        ("E0382", "let w: DVector<f64> = v * 2.0;\nv.sum()", "borrow of moved value: `v`"),
        ("expected", "v[0, 1]", "found `,`"),
        ("panic", "v.rows(1, 2).sum()", "Matrix slicing out of bounds"),
        ("borrow", "let top = v.rows(0, 1);", "`top` holds a borrow"),
    ] {
        let book = Book::new(&page_with(words, code));
        let (html, notebook) = (book.html(), book.read("notebooks/chapter-1.ipynb"));
        for text in [&html, &notebook] {
            assert_has(text, shown);
            assert!(!text.contains(".rs:"), "a file of this machine is named in {text}");
        }
        assert_has(&html, "<samp>3</samp>");
        assert_eq!(html.matches("class=\"cell\"").count(), 2);
        assert_eq!(notebook.matches("\"cell_type\": \"code\"").count(), 3);
    }
}

#[test]
fn a_mistake_must_fail_and_for_its_own_reason() {
    assert_fault(&page_with("E0382", "v.sum()"), 6, "must fail, but it runs");
    assert_fault(&page_with("E0382", "w.sum()"), 6, "must fail with `E0382`, but");
    assert_fault(&page_with("`w`", "w.sum()"), 5, "may not hold a backtick");
    assert_fault(&page_with("", "w.sum()"), 5, "words of the expected message");
}

#[test]
fn only_the_expected_failure_is_cached_and_apart_from_a_pages_outputs() {
    let cells = [Cell { code: "assert_eq!(6 * 7, 41);".into(), place: Place::new("page", 1) }];
    for (words, is_met) in [("left: 42", true), ("overflow", false)] {
        assert_eq!(RUNNER.run_expecting(&cells, Some(words)).unwrap().is_ok(), is_met);
        assert_eq!(RUNNER.cached(&cells, Some(words)).is_some(), is_met);
    }
    assert!(RUNNER.cached(&cells, None).is_none());
}
