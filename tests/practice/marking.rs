//! What a grade says, whatever the exercise.

use std::process::Command;

use mathia::display::Rich;
use mathia::prelude::*;

fn assert_says(grade: Grade, words: &str) {
    assert_eq!(grade.progress(), Progress::NotYet);
    assert!(grade.to_text().contains(words), "{grade}");
}

#[test]
fn the_simplest_failing_input_is_shown_with_both_answers() -> Result<()> {
    let text = grade_average_linkage(|g, h| Ok((g.row_mean() - h.row_mean()).norm()))?.to_text();
    let lines: Vec<&str> = text.lines().skip(2).take(7).collect();
    let expected = [
        "first     [0.0, 0.0;",
        "           6.0, 0.0]",
        "second    [3.0, 4.0]",
        "expected  5",
        "obtained  4",
        "",
        "Your answer is off by 1.",
    ];
    assert_eq!(lines, expected);
    Ok(())
}

#[test]
fn each_kind_of_breakdown_is_named() -> Result<()> {
    assert_says(grade_median_of_means(|x, _| Ok(x[x.len()]))?, "panicked: index out of bounds");
    assert_says(grade_median_of_means(|x, _| Ok(x[x.len()]))?, "sample    [1.0, 3.0]");
    assert_says(grade_median_of_means(|x, k| Ok(x[k - 2]))?, "subtract with overflow");
    assert_says(grade_median_of_means(|_, _| std::panic::panic_any(7))?, "panicked: no message");
    assert_says(grade_median_of_means(|x, _| median_of_means(x, 0))?, "returned an error: the");
    assert_says(grade_median_of_means(|_, _| Ok(f64::NAN))?, "is NaN");
    assert_says(grade_median_of_means(|_, _| Ok(f64::INFINITY))?, "is infinite");
    assert_says(grade_ucb_pulls(|_, _| Ok(Vec::new()))?, "length 0, but it should have length 2");
    assert_says(grade_standardise(|_| Ok(DMatrix::zeros(3, 0)))?, "the shape 3 × 0");
    assert_says(grade_components(|x, d| Ok(DMatrix::repeat(x.nrows(), d, f64::NAN)))?, "is NaN");
    Ok(())
}

#[test]
fn a_function_that_is_half_written_has_been_started() -> Result<()> {
    let grade = grade_median_of_means(|x, k| if k == 1 { mean(x) } else { todo!("blocks") })?;
    assert!(grade.slips().is_empty());
    assert_says(grade, "reached a todo!()");
    Ok(())
}

#[test]
fn a_huge_answer_is_cut_short() -> Result<()> {
    let grade = grade_standardise(|_| Ok(DMatrix::zeros(1000, 1000)))?;
    assert!(grade.to_text().len() < 5000);
    assert_says(grade, "…");
    Ok(())
}

#[test]
fn the_words_of_a_panic_stay_text() -> Result<()> {
    let grade = grade_median_of_means(|_, _| panic!("<b>a & b"))?;
    assert!(
        matches!(grade.to_rich(), Some(Rich::Html(html)) if html.contains("&lt;b&gt;a &amp; b"))
    );
    Ok(())
}

#[test]
fn only_a_pass_must_pass() -> Result<()> {
    assert!(grade_median_of_means(median_of_means)?.must_pass().is_ok());
    assert!(grade_median_of_means(|x, _| mean(x))?.must_pass().is_err());
    assert!(grade_median_of_means(|_, _| todo!())?.must_pass().is_err());
    Ok(())
}

/// The next test reads what this one writes.
#[test]
fn panics_in_and_around_a_grading() -> Result<()> {
    let grade = grade_median_of_means(|_, _| {
        std::thread::spawn(|| panic!("on another thread")).join().unwrap_err();
        grade_log_mgf(|_, _, _| todo!())?;
        panic!("in the graded function")
    })?;
    assert_says(grade, "in the graded function");
    assert!(std::panic::catch_unwind(|| panic!("after the grading")).is_err());
    Ok(())
}

#[test]
fn only_the_panics_of_the_graded_function_are_silenced() {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--exact", "marking::panics_in_and_around_a_grading", "--nocapture"]);
    let stderr = String::from_utf8(command.output().unwrap().stderr).unwrap();
    assert!(stderr.contains("on another thread") && stderr.contains("after the grading"));
    assert!(!stderr.contains("in the graded function") && !stderr.contains("not yet"), "{stderr}");
}
