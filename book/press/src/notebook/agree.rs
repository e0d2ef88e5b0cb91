//! Whether two notebooks display the same, but for last digits, which differ between processors.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use super::format::{items, joined};

/// A little over one unit in the fourth significant digit, where displays are rounded.
const RELATIVE: f64 = 1.1e-3;
/// Below this, an unrounded number is a residual.
const NOISE: f64 = 1e-12;
/// How far rounding can move a coordinate of a figure.
const PIXEL: f64 = 1.0;

pub(super) fn outputs_agree(stored: &Value, fresh: &Value) -> bool {
    let (stored, fresh) = (displays(stored), displays(fresh));
    stored.len() == fresh.len()
        && stored.iter().zip(&fresh).all(|((mime, a), (other, b))| {
            mime == other && texts_agree(a, b, if *mime == "image/svg+xml" { PIXEL } else { NOISE })
        })
}

fn displays(notebook: &Value) -> Vec<(&'static str, String)> {
    let outputs = items(&notebook["cells"]).flat_map(|cell| items(&cell["outputs"]));
    let forms = |output: &Value| {
        let [plain, html, svg] = ["text/plain", "text/html", "image/svg+xml"]
            .map(|mime| (mime, joined(&output["data"][mime])));
        [("stream", joined(&output["text"])), plain, html, svg]
    };
    outputs.flat_map(forms).filter(|(_, text)| !text.is_empty()).collect()
}

fn texts_agree(a: &str, b: &str, slack: f64) -> bool {
    static NUMBER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"-?[0-9]+(?:\.[0-9]+)?(?:e-?[0-9]+)?").unwrap());
    let words = |text| NUMBER.replace_all(text, "0").split_whitespace().collect::<String>();
    let numbers = |text| NUMBER.find_iter(text).map(|number| number.as_str());
    let close = |(a, b): (&str, &str)| {
        let are_counts = a.parse::<i128>().is_ok() && b.parse::<i128>().is_ok();
        let relative = if are_counts { 0.0 } else { RELATIVE };
        let values = a.parse::<f64>().ok().zip(b.parse::<f64>().ok());
        a == b || values.is_some_and(|(x, y)| (x - y).abs() <= slack.max(relative * x.abs()))
    };
    words(a) == words(b) && numbers(a).zip(numbers(b)).all(close)
}
