//! Handouts, which lack the solutions of some chapters.

use walkdir::WalkDir;

use super::*;

fn hand_out(book: &Book, chapters: &str) -> Result<()> {
    let solutions = Some(chapters.split(',').map(String::from).collect());
    publish(book.0.path(), &RUNNER, &Options { chapter: Some("1".into()), solutions, check: false })
}

/// The files of the handout that hold a word, in capitals or not.
fn files_with(book: &Book, word: &str) -> Vec<String> {
    let top = book.0.path().join("target/handout");
    let paths = WalkDir::new(&top).into_iter().map(|entry| entry.unwrap().into_path());
    let has_word = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).to_lowercase().contains(word);
    let found = paths.filter(|path| fs::read(path).is_ok_and(has_word));
    found.map(|path| path.strip_prefix(&top).unwrap().display().to_string()).collect()
}

#[test]
fn no_file_of_a_handout_holds_a_withheld_solution() {
    let secret = page_of(&["println!(\"{}\", \"a kumquat\".to_uppercase());"]);
    let page = format!(
        "# 1. Tails\n\nSee [part 2](#exercise-a-solution-2), (1.1), (1.2) and Figure 1.1.\n\
         ::: exercise-a Fruit\nWhich?\n::: exercise-a-hint\nNot a lemon.\n:::\n\
         ::: exercise-a-solution-1\nA *kumquat*:\n\n$$\\text{{kumquat}} \\tag{{1.1}}$$\n:::\n\
         ::: exercise-a-solution-2 Kumquat\n::: figure-1.1\n{secret}One kumquat.\n:::\n:::\n:::\n\
         $$x \\tag{{1.2}}$$\n```rust\nuse mathia::prelude::*;\nmedian(&[40.0, 44.0])?\n```\n\
         ```index\nchapter-1/index \"kumquat\" = kumquat\nfigure-1.1 = kumquat > drawn\n```"
    );
    let book = Book::new(&page);
    book.write(&format!("{PAGE}~"), &page);
    hand_out(&book, "2,1").unwrap();
    let files = files_with(&book, "kumquat").join(" ");
    for file in ["1/index.html", "print.html", "searchindex.js", "previews/", "chapter-1.ipynb"] {
        assert_has(&files, file);
    }

    for chapters in ["2", "none"] {
        hand_out(&book, chapters).unwrap();
        assert_eq!(files_with(&book, "kumquat"), [""; 0]);
        let html = book.read("target/handout/chapter-1/index.html");
        let notebook = book.read("target/handout/notebooks/chapter-1.ipynb").replace('\\', "");
        for text in [&html, &notebook] {
            for id in ["exercise-a-solution-2", "equation-1.1", "equation-1.2", "figure-1.1"] {
                assert_has(text, &format!(" id=\"{id}\""));
            }
            assert_has(text, "Not a lemon.");
            assert_eq!(text.matches("leaves the solution out").count(), 1);
        }
        assert_has(&html, "<samp>42</samp>");
    }
    for untouched in ["target/book", "notebooks/chapter-1.ipynb"] {
        assert!(!book.0.path().join(untouched).exists());
    }
}

#[test]
fn a_check_in_a_withheld_solution_is_not_listed() {
    let id = &crate::checks::catalogue(&RUNNER).unwrap()[0];
    let book = Book::new(&format!("::: a-solution\n::: {id}\n{{{{#check {id}}}}}\n:::\n:::"));
    for (chapters, is_listed) in [("1", true), ("none", false)] {
        hand_out(&book, chapters).unwrap();
        assert_eq!(book.read("target/handout/checks.json").contains(id), is_listed);
    }
}

#[test]
fn a_cell_that_depends_on_a_solution_is_a_fault_and_leaves_no_handout() {
    for (solution, words) in [
        ("let k: u8 = 2;", "leaves out `a-solution`, at book/src/chapter-1/index.md:5"),
        ("n += 1;", "shows something else than in the whole book"),
    ] {
        let name = if solution.contains('k') { "k" } else { "n" };
        let book = Book::new(&format!(
            "{}::: a-solution\n```rust\n{solution}\n```\n:::\n```rust\n{name}\n```",
            page_of(&["let mut n: u8 = 1;"])
        ));
        hand_out(&book, "1").unwrap();
        let error = hand_out(&book, "none").unwrap_err().to_string();
        assert_has(&error, &format!("{PAGE}:11: "));
        assert_has(&error, words);
        assert!(!book.0.path().join("target/handout").exists());
    }
}

#[test]
fn the_first_cell_that_is_left_must_import_the_prelude() {
    let book = Book::new(&format!("::: a-solution\n{}:::\n```rust\n2\n```", page_of(&["1"])));
    let error = hand_out(&book, "none").unwrap_err().to_string();
    assert_has(&error, &format!("{PAGE}:8: the first cell of a page must start with `use"));
}

#[test]
fn a_wrong_chapter_is_named_and_leaves_no_handout() {
    let book = Book::new("Text.");
    book.write("target/handout/index.html", "Every solution.");
    for (chapters, name) in [("1,9", "`9`"), ("1,", "``"), ("none,1", "`none`"), ("1-2", "`1-2`")] {
        let error = hand_out(&book, chapters).unwrap_err().to_string();
        assert_has(&error, &format!("the book has no chapter {name}"));
        assert!(!book.0.path().join("target/handout").exists());
    }
}
