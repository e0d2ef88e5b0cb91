//! Whether two notebooks display the same, but for last digits, which differ between processors.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use super::format::{items, joined};

/// A shorter number was not rounded for display.
const DISPLAYED_DIGITS: usize = 4;
/// How far unrounded numbers may differ, relative to their size.
const RELATIVE: f64 = 1e-6;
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
    let shown = outputs.flat_map(forms).filter(|(_, text)| !text.is_empty());
    // One processor's rounding error is another's exact zero.
    shown.map(|(mime, text)| (mime, text.replace("≈ 0", "0"))).collect()
}

fn texts_agree(a: &str, b: &str, slack: f64) -> bool {
    static NUMBER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"-?[0-9]+(?:\.[0-9]+)?(?:e-?[0-9]+)?").unwrap());
    let words = |text| NUMBER.replace_all(text, "0").split_whitespace().collect::<String>();
    let numbers = |text| NUMBER.find_iter(text).map(|number| number.as_str());
    let close = |(a, b): (&str, &str)| {
        let rounding = last_place(a).into_iter().chain(last_place(b)).reduce(f64::min);
        let slack = slack.max(rounding.unwrap_or(0.0));
        let values = a.parse::<f64>().ok().zip(b.parse::<f64>().ok());
        a == b || values.is_some_and(|(x, y)| (x - y).abs() <= slack + RELATIVE * x.abs())
    };
    words(a) == words(b) && numbers(a).zip(numbers(b)).all(close)
}

/// One unit in the last digit of a number that is long enough to have been rounded.
fn last_place(number: &str) -> Option<f64> {
    let (mantissa, exponent) = number.split_once('e').unwrap_or((number, "0"));
    let (_, decimals) = mantissa.split_once('.')?;
    let digits = mantissa.trim_start_matches(['-', '0', '.']).replace('.', "").len();
    let place = exponent.parse::<f64>().ok()? - decimals.len() as f64;
    (digits >= DISPLAYED_DIGITS).then(|| 10f64.powf(place))
}
