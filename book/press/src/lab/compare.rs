//! Whether a cell did in the kernel what it did in the book.

use super::notebook::Output;
use crate::last_digits::texts_agree;
use crate::notebook::joined;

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
                Output::Stream { name, text: t } if name == "stdout" => shown.stdout += &joined(t),
                Output::Stream { text: t, .. } => shown.stderr += &joined(t),
                Output::ExecuteResult { data } => {
                    shown.forms.extend(data.keys().filter(|&form| form != "text/plain").cloned());
                    shown.result.extend(data.get("text/plain").map(joined));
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
        .find(|(book, kernel)| !texts_agree(book, kernel, 0.0))
        .map(|(book, kernel)| {
            format!("its output differs:\n    book:   {book}\n    kernel: {kernel}")
        })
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
