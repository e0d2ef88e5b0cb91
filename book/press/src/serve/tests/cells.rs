//! What a reader gets back from a cell.

use super::*;

#[track_caller]
fn assert_problem(result: &Value, cell: usize, line: usize, words: &str) {
    let problem = &result["problems"][0];
    assert_eq!((&problem["cell"], &problem["line"]), (&json!(cell), &json!(line)), "{result}");
    assert_has(&problem["message"], words);
}

#[test]
fn a_cell_runs_after_only_what_it_needs() {
    let cells = ["let n: u8 = 6;\npanic!();", "let broken: u8 = \"\";", "println!(\"a\"); n * 7"];
    let result = Served::new().run(&cells);
    assert_eq!(result["html"], "<pre><samp>a</samp></pre><pre><samp>42</samp></pre>");
    assert_eq!((&result["problems"], &result["used"]), (&json!([]), &json!([0, 1])));
}

#[test]
fn an_error_names_the_readers_cell_and_line() {
    let served = Served::new();
    assert_problem(&served.run(&["let a = 1;\nlet b: f64 = \"x\";"]), 1, 2, "2 | let b: f64");
    assert_problem(&served.run(&["f();\n\nlet b: u8 = 0.5;", "b"]), 1, 3, "mismatched types");
    assert_problem(&served.run(&["let a = 1\nlet b = 2;"]), 1, 1, "expected `;`");
    assert_problem(&served.run(&["1;\nif true {\n    2;\n3;"]), 1, 2, "unclosed delimiter");
    assert_problem(&served.run(&["let a: u8 = 1;\n}", "a"]), 1, 2, "unexpected closing");
    assert_problem(&served.run(&["\nlet a: u8 = \"x\".parse()?;", "a"]), 1, 2, "InvalidDigit");
    let product = "let a = DMatrix::<f64>::zeros(2, 3);\n\nlet b = &a * &a;\nb";
    assert_problem(&served.run(&[product]), 1, 3, "dimensions mismatch");
    assert_problem(&served.run(&["struct Mute;\nMute"]), 1, 2, "cannot be displayed");
    let misspelt = served.run(&["mathia::prelude::Plot::neww(1, 2);"]);
    assert_problem(&misspelt, 1, 1, " 1 + mathia::prelude::Plot::new(");
    assert!(!misspelt["problems"].to_string().contains("kernel"), "{misspelt}");
    let moved = served.run(&["let v = vec![1];\nlet w = v;\nv"]);
    assert_problem(&moved, 1, 3, "borrow of moved value");
    assert!(!moved["problems"].to_string().contains("press"), "{moved}");
}

#[test]
fn what_came_before_a_panic_is_shown() {
    let result = Served::new().run(&["print!(\"so far\");\nlet v = dbg!(vec![1]);\nv[v.len()]"]);
    assert_problem(&result, 1, 3, "panic: index out of bounds");
    assert_has(&result["html"], "so far");
    assert_eq!(result["stderr"], "[line 2] vec![1] = [\n    1,\n]\n");
}

#[test]
fn what_would_fail_a_build_is_only_output() {
    let result = Served::new().run(&["eprintln!(\"careful\");
        let double = |x: f64| 2.0 * x;
        println!(\"{}\", double(4.0));
        mathia::check::Check {
            id: \"false\", title: \"2 ≤ 1\", method: \"By eye.\", control: \"The same.\",
            gather: |trial| trial.case(\"two\").at_most(2.0, 1.0),
        }.run(&mut seeded(0))?"]);
    assert_eq!((&result["problems"], &result["stderr"]), (&json!([]), &json!("careful\n")));
    assert_has(&result["html"], "<samp>8</samp>");
    assert_has(&result["html"], "Violated");
}

#[test]
fn the_deepest_brackets_do_not_end_the_server() {
    let served = Served::new();
    let result = served.run(&[&format!("{}{}", "(".repeat(49_000), ")".repeat(49_000))]);
    assert_has(&result["problems"][0]["message"], "the compiler");
    assert_eq!(served.status()["mayRun"], true);
}
