//! Cells and checks.

use std::time::Duration;

use super::*;

#[test]
fn a_cell_shows_what_it_prints_and_its_value() {
    let html = Book::new(&page_of(&[
        "let n: usize = 3;\nfn third(x: f64) -> f64 { x / 3.0 }\nprintln!(\"n = {n}\");",
        "third(2.0) // through Show",
        "(n, 'é')",
        "let v: Vec<f64> = vec![1.0];\nlet moved: Vec<f64> = v;\nmoved",
        "moved.len() + 40",
    ]))
    .html();
    for shown in ["n = 3", "0.6667", "(3, 'é')", "[1]", "41"] {
        assert_has(&html, &format!("<samp>{shown}</samp>"));
    }
}

#[test]
fn markup_in_an_output_stays_text() {
    let html = Book::new(&page_of(&[
        r#"println!("<script>1</script>\n\n*a* $x$ Lemma 9.9");"#,
        r#"Table::from_rows(["<i>", "b"], [("</table>", 1.0)])"#,
        r#""<span data-insert=\"0\"></span>""#,
    ]))
    .html();
    assert_has(&html, "<samp>&lt;script&gt;1&lt;/script&gt;\n\n*a* $x$ Lemma 9.9</samp>");
    assert_has(&html, ">&lt;/table&gt;</td>");
    assert!(!html.contains("<script") && !html.contains("<i>") && !html.contains("<span data-"));
}

#[test]
fn a_compiler_error_names_its_line() {
    let page = page_of(&["let a: f64 = 1.0;", "let b = 2.0;\nlet c: usize = a + b;"]);
    assert_fault(&page, 7, "7 | let c: usize = a + b;");
    assert_fault(&page_of(&["1;\nlet = 2;"]), 4, "not valid Rust");
    assert_fault(&page_of(&["struct Mute;\nMute"]), 4, "Debug");
}

#[test]
fn a_failure_at_run_time_names_its_line() {
    assert_fault(&page_of(&["1", "let v = vec![1];\nv[v.len()]"]), 7, "panic: index out of bounds");
    assert_fault(&page_of(&["let n = 1;\n\"x\".parse::<u8>()? + n"]), 4, "InvalidDigit");
    assert_fault(&page_of(&["1", "eprintln!(\"careful\");", "2"]), 6, "stderr: careful");
    assert_fault(&page_of(&["1", "std::process::exit(0);", "2"]), 6, "ended the program");
}

#[test]
fn an_endless_cell_is_stopped() {
    let mut runner = RUNNER.clone();
    runner.time_limit = Duration::from_secs(1);
    let book = Book::new(&page_of(&["1", "loop { std::thread::park(); };"]));
    let error = book.publish(&runner, false).unwrap_err().to_string();
    assert_has(&error, &format!("{PAGE}:6: this cell was stopped at the time limit of 1 s"));
}

#[test]
fn what_the_kernel_cannot_keep_is_refused() {
    assert_fault(&page_of(&["let n = 3;", "n + 1"]), 6, "no written type");
    assert_fault(&page_of(&["let n: u8 = 1;", "let n = 2;", "n"]), 9, "no written type");
    assert_fault(&page_of(&["let double = |x: f64| 2.0 * x;"]), 3, "`double` holds a closure");
    let borrow = "let v: Vec<f64> = vec![1.0];\nlet head: &[f64] = &v[..1];";
    assert_fault(&page_of(&[borrow]), 4, "`head` holds a borrow");
    assert_fault("```rust\n1.0\n```", 2, "must start with `use mathia::prelude::*;`");
}

#[test]
fn a_report_that_does_not_pass_fails_the_build() {
    let report = "mathia::check::Check {
        id: \"false\", title: \"2 ≤ 1\", method: \"By eye.\", control: \"The same.\",
        gather: |trial| trial.case(\"two\").at_most(2.0, 1.0),
    }.run(&mut seeded(0))?";
    assert_fault(&page_of(&["1", report]), 6, "this check does not pass\n✗ Violated.");
    assert_fault("Text.\n\n{{#check lemma-0.0}}", 3, "no check `lemma-0.0`");
}

#[test]
fn a_check_shows_its_verdict_and_is_recorded() {
    let id = &crate::checks::catalogue(&RUNNER).unwrap()[0];
    let book = Book::new(&format!("{{{{#check {id}}}}}"));
    assert_has(&book.html(), "<summary><b>Check</b> <strong>✓ Holds.</strong>");
    let records: Vec<serde_json::Value> =
        serde_json::from_str(&book.read("target/book/checks.json")).unwrap();
    let [record] = &records[..] else { panic!("other chapters' checks ran: {records:?}") };
    assert_eq!(record["id"], **id);
    assert!(record["holds"] == true && record["control_caught"] == true);
    assert!(record["observed"].is_f64() && record["bound"].is_f64());
}

#[test]
fn another_chapter_is_neither_run_nor_judged() {
    let book = Book::new("See Theorem 2.1.");
    let broken = page_of(&["panic!();"]);
    book.write(OTHER_PAGE, &format!("$\\oops$ Lemma 9.9 $$\n{broken}::: theorem-2.1\n"));
    assert_has(&book.html(), "href=\"../chapter-2/index.html#theorem-2.1\"");
}
