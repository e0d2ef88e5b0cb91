//! Data that a page loads when it needs it, with `theme/payload.js`.

use std::fmt::Display;

/// A script that hands `json` over: a page opened from the disk can load scripts, but cannot fetch.
pub fn script(json: impl Display) -> String {
    let event = format!("new CustomEvent(\"payload\", {{ detail: {json} }})");
    format!("document.currentScript.dispatchEvent({event});\n")
}
