//! Whether two notebooks display the same, but for last digits, which differ between processors.

use serde_json::Value;

use super::format::{items, joined};
use crate::last_digits::texts_agree;

/// How far rounding can move a coordinate of a figure.
const PIXEL: f64 = 1.0;

pub(super) fn outputs_agree(stored: &Value, fresh: &Value) -> bool {
    let (stored, fresh) = (displays(stored), displays(fresh));
    stored.len() == fresh.len()
        && stored.iter().zip(&fresh).all(|((mime, a), (other, b))| {
            let slack = if *mime == "image/svg+xml" { PIXEL } else { 0.0 };
            mime == other && (a == b || texts_agree(a, b, slack))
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
