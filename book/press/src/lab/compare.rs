//! Whether a cell did in the kernel what it did in the book.

use std::sync::LazyLock;

use regex::Regex;

use super::notebook::{Output, text};

/// The digits to which mathia rounds what it displays.
const DISPLAYED_DIGITS: usize = 4;

/// How far unrounded numbers may differ, relative to their size.
const RELATIVE_TOLERANCE: f64 = 1e-6;

/// A cell's outputs, gathered: the kernel splits a stream wherever it likes.
#[derive(Default)]
pub struct Shown {
    errors: String,
    stderr: String,
    stdout: String,
    result: String,
    /// The MIME types of the result beyond plain text.
    forms: Vec<String>,
}

impl Shown {
    pub fn of(outputs: &[Output]) -> Self {
        let mut shown = Self::default();
        for output in outputs {
            match output {
                Output::Error { evalue } => shown.errors += &format!("{evalue}\n"),
                Output::Stream { name, text: t } if name == "stdout" => shown.stdout += &text(t),
                Output::Stream { text: t, .. } => shown.stderr += &text(t),
                Output::ExecuteResult { data } => {
                    shown.forms.extend(data.keys().filter(|&form| form != "text/plain").cloned());
                    shown.result.extend(data.get("text/plain").map(text));
                }
            }
        }
        shown
    }

    fn is_figure(&self) -> bool {
        self.forms.iter().any(|form| form.starts_with("image/"))
    }
}

/// What is wrong with the kernel's outputs, if anything.
pub fn fault(book: &Shown, kernel: &Shown) -> Option<String> {
    let excerpt = |text: &str| text.trim().lines().take(6).collect::<Vec<_>>().join("\n    ");
    if !kernel.errors.is_empty() {
        return Some(format!("it fails:\n    {}", excerpt(&kernel.errors)));
    }
    // The kernel reports a panic or a `?` error nowhere else, and calls the cell a success.
    if !kernel.stderr.is_empty() {
        return Some(format!("it writes to stderr:\n    {}", excerpt(&kernel.stderr)));
    }
    if book.forms != kernel.forms {
        let (book, kernel) = (&book.forms, &kernel.forms);
        return Some(format!("beside text, the book shows {book:?} and the kernel {kernel:?}"));
    }
    let results = || difference(&book.result, &kernel.result).filter(|_| !book.is_figure());
    difference(&book.stdout, &kernel.stdout).or_else(results)
}

/// The first line in which two texts disagree.
fn difference(book: &str, kernel: &str) -> Option<String> {
    let (book, kernel): (Vec<_>, Vec<_>) =
        (book.trim().lines().collect(), kernel.trim().lines().collect());
    let line = |lines: &[&str], i: usize| lines.get(i).copied().unwrap_or_default().to_owned();
    (0..book.len().max(kernel.len()))
        .map(|i| (line(&book, i), line(&kernel, i)))
        .find(|(book, kernel)| !same_line(book, kernel))
        .map(|(book, kernel)| {
            format!("its output differs:\n    book:   {book}\n    kernel: {kernel}")
        })
}

/// Spaces do not count, since they pad columns to the width of their numbers.
fn same_line(a: &str, b: &str) -> bool {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"-?[0-9]+(\.[0-9]+)?(e-?[0-9]+)?|\S").expect("the pattern is valid")
    });
    let tokens = |line: &str| -> Vec<String> {
        // One processor's rounding error is another's exact zero.
        let line = line.replace("≈ 0", "0");
        TOKEN.find_iter(&line).map(|token| token.as_str().to_owned()).collect()
    };
    let (a, b) = (tokens(a), tokens(b));
    a.len() == b.len() && a.iter().zip(&b).all(|(a, b)| a == b || same_number(a, b))
}

fn same_number(a: &str, b: &str) -> bool {
    let (Ok(x), Ok(y)) = (a.parse::<f64>(), b.parse::<f64>()) else { return false };
    let rounding = last_place(a).into_iter().chain(last_place(b)).reduce(f64::min).unwrap_or(0.0);
    (x - y).abs() <= rounding + RELATIVE_TOLERANCE * x.abs().min(y.abs())
}

/// One unit in the last digit of a number that is long enough to have been rounded.
fn last_place(number: &str) -> Option<f64> {
    let (mantissa, exponent) = number.split_once('e').unwrap_or((number, "0"));
    let digits = mantissa.trim_start_matches(['-', '0', '.']).replace('.', "").len();
    let decimals = mantissa.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    let place = exponent.parse::<f64>().ok()? - decimals as f64;
    (digits >= DISPLAYED_DIGITS).then(|| 10f64.powf(place))
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn judge(book: Value, kernel: Value) -> Option<String> {
        let shown = |outputs| Shown::of(&serde_json::from_value::<Vec<Output>>(outputs).unwrap());
        fault(&shown(book), &shown(kernel))
    }

    fn result(data: Value) -> Value {
        json!([{ "output_type": "execute_result", "data": data }])
    }

    fn stream(name: &str, text: Value) -> Value {
        json!({ "output_type": "stream", "name": name, "text": text })
    }

    #[test]
    fn what_rounding_explains_is_accepted() {
        for (a, b) in [
            ("0.6667", "0.6666"),
            ("3.333e-5", "3.334e-5"),
            ("9.999", "10.00"),
            ("9.999e-4", "0.001000"),
            ("0.5", "0.5000"),
            ("0.3", "0.30000000000000004"),
            ("[0.0, 1.0]", "[-0.0, 0.9999999999999998]"),
            ("1  ≈ 0", "1    0"),
        ] {
            assert!(same_line(a, b) && same_line(b, a), "{a} and {b}");
        }
    }

    #[test]
    fn anything_else_is_not() {
        for (a, b) in [
            ("0.6667", "0.6665"),
            ("128.51", "128.53"),
            ("0.5", "0.6"),
            ("70 heads", "71 heads"),
            ("0.6667", "-0.6667"),
            ("1.000e-30", "1.000e-31"),
            ("≈ 0", "1e-9"),
            ("1", "1e999"),
            ("1", "NaN"),
            ("1 2", "12"),
            ("[1, 2]", "[1, 2, 3]"),
            ("lemma-1.3 holds", "lemma-1.3 violated"),
        ] {
            assert!(!same_line(a, b) && !same_line(b, a), "{a} and {b}");
        }
    }

    #[test]
    fn a_difference_quotes_its_line() {
        assert_eq!(
            difference("n\n1\n2", "n\n1").unwrap(),
            "its output differs:\n    book:   2\n    kernel: "
        );
    }

    #[test]
    fn printed_text_counts_however_it_is_split() {
        let book = || json!([stream("stdout", json!(["a\n", "b\n"]))]);
        let line = |text| stream("stdout", json!(text));
        assert_eq!(judge(book(), json!([line("a\n"), line("b\n")])), None);
        assert!(judge(book(), json!([line("a\n"), line("c\n")])).is_some());
        assert!(judge(json!([]), book()).is_some());
    }

    #[test]
    fn a_figure_must_be_there_whatever_it_holds() {
        let figure = |svg| result(json!({ "image/svg+xml": svg, "text/plain": svg }));
        assert_eq!(judge(figure("one"), figure("another")), None);
        let lost = judge(figure("one"), result(json!({ "text/plain": "one" })));
        assert_eq!(
            lost.unwrap(),
            r#"beside text, the book shows ["image/svg+xml"] and the kernel []"#
        );
        assert!(judge(result(json!({ "text/plain": "one" })), figure("one")).is_some());
    }

    #[test]
    fn a_table_is_judged_by_its_text() {
        let table = |text| result(json!({ "text/html": "<table>", "text/plain": text }));
        assert_eq!(judge(table("x 0.6667"), table("x 0.6666")), None);
        assert!(judge(table("x 0.6667"), table("x 0.7667")).is_some());
    }

    #[test]
    fn a_result_can_be_neither_lost_nor_gained() {
        assert!(judge(json!([]), result(json!({ "text/plain": "()" }))).is_some());
        assert!(judge(result(json!({ "text/plain": "1" })), json!([])).is_some());
    }

    #[test]
    fn errors_and_stderr_fail_even_if_they_were_stored() {
        let error = json!([{ "output_type": "error", "evalue": "mismatched types" }]);
        assert!(judge(error.clone(), error).unwrap().contains("mismatched types"));
        let stderr = json!([stream("stderr", json!("\n"))]);
        assert!(judge(stderr.clone(), stderr).unwrap().contains("stderr"));
    }
}
