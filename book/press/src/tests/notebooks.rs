//! What notebooks hold, and when they are written.

use serde_json::{Value, json};

use super::*;

const NOTEBOOK: &str = "notebooks/chapter-1.ipynb";

fn built() -> Book {
    let book = Book::new(&format!("Two thirds:\n{}", page_of(&["2.0 / 3.0_f64"])));
    book.publish(&RUNNER, false).unwrap();
    book
}

fn complaint(book: &Book) -> String {
    book.publish(&RUNNER, true).unwrap_err().to_string()
}

#[test]
fn a_notebook_holds_its_pages_with_outputs_and_folds() {
    let cell = page_of(&["for i in 0..2 { print!(\"{i}\"); } // count"]);
    let book = Book::new(&format!(
        "# Title\n\nText.\n::: eq-a-solution-1\nBy Theorem 2.1:\n{cell}So $x$.\n:::"
    ));
    book.write(OTHER_PAGE, &format!("::: theorem-2.1\n{cell}:::"));
    book.publish(&RUNNER, false).unwrap();
    let notebook: Value = serde_json::from_str(&book.read(NOTEBOOK)).unwrap();
    let cells = notebook["cells"].as_array().unwrap();
    let source = |i: usize| -> String {
        cells[i]["source"].as_array().unwrap().iter().filter_map(Value::as_str).collect()
    };
    assert_has(&source(4), "<summary><b>Solution</b></summary>\n\nBy [Theorem 2.1](");
    assert_eq!(source(2), r#":dep mathia = { package = "mathia-kernel", path = "kernel" }"#);
    assert_has(&source(5), "}; // count");
    assert_eq!(
        cells[5]["outputs"],
        json!([{"name": "stdout", "output_type": "stream", "text": ["01"]}])
    );
    assert_eq!(cells[5]["metadata"]["mathia"]["source"], format!("{PAGE}:7"));
    assert_eq!(cells[5]["metadata"]["jupyter"]["source_hidden"], true);
    assert_eq!(
        source(6),
        "<details><summary><b>Solution</b>, continued</summary>\n\nSo $x$.\n\n</details>"
    );
}

#[test]
fn an_edited_notebook_is_kept() {
    let book = built();
    let edited = book.read(NOTEBOOK).replace("Two thirds", "My notes");
    book.write(PAGE, &page_of(&["2.0 / 3.0_f64"]));
    for text in [&edited, "<<<<<<< not a notebook"] {
        book.write(NOTEBOOK, text);
        book.publish(&RUNNER, false).unwrap();
        assert_has(&complaint(&book), "was edited");
        assert_eq!(book.read(NOTEBOOK), text);
    }
}

#[test]
fn a_stale_or_missing_notebook_is_caught_and_then_written() {
    let book = built();
    book.publish(&RUNNER, true).unwrap();
    book.write(PAGE, &book.read(PAGE).replace("Two thirds", "A ratio"));
    assert_has(&complaint(&book), "its source has changed");
    assert_has(&book.read(NOTEBOOK), "Two thirds");
    book.publish(&RUNNER, false).unwrap();
    assert_has(&book.read(NOTEBOOK), "A ratio");

    fs::remove_file(book.0.path().join(NOTEBOOK)).unwrap();
    assert_has(&complaint(&book), "is missing");
}

#[test]
fn only_a_real_change_of_output_rewrites_a_notebook() {
    let book = built();
    let fresh = book.read(NOTEBOOK);
    let elsewhere = fresh.replace("0.6667", "0.6666");
    assert_ne!(elsewhere, fresh);
    book.write(NOTEBOOK, &elsewhere);
    book.publish(&RUNNER, false).unwrap();
    assert_eq!(book.read(NOTEBOOK), elsewhere);

    book.write(NOTEBOOK, &fresh.replace("0.6667", "0.6665"));
    book.publish(&RUNNER, true).unwrap();
    assert_ne!(book.read(NOTEBOOK), fresh);
    book.publish(&RUNNER, false).unwrap();
    assert_eq!(book.read(NOTEBOOK), fresh);
}

#[test]
fn a_heavy_notebook_is_refused() {
    let book = Book::new(&page_of(&["println!(\"{}\", \"x\".repeat(1_600_000));"]));
    assert_has(&book.publish(&RUNNER, false).unwrap_err().to_string(), "above the limit");
}

#[test]
fn a_link_to_another_notebook_names_a_cell_that_is_there() {
    let cell = page_of(&["1"]);
    let book = Book::new(&format!("By (2.1):\n{cell}"));
    book.write(OTHER_PAGE, &format!("{cell}::: theorem-2.1\n$$x \\tag{{2.1}}$$\n:::"));
    for chapter in ["1", "2"] {
        let options = Options { chapter: Some(chapter.into()), ..Options::default() };
        publish(book.0.path(), &RUNNER, &options).unwrap();
    }
    let first = book.read(NOTEBOOK);
    let name = first.split("chapter-2.ipynb#cell-id=").nth(1).unwrap().split(')').next().unwrap();
    let second: Value = serde_json::from_str(&book.read("notebooks/chapter-2.ipynb")).unwrap();
    let cell = second["cells"].as_array().unwrap().iter().find(|cell| cell["id"] == name).unwrap();
    assert_has(&cell["source"].to_string(), "tag{2.1}");
}
