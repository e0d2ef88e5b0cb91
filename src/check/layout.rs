//! A report as text and as HTML.

use html_escape::encode_text;

use super::finding::{Finding, Kind, Outcome, worst};
use super::{Report, Verdict};
use crate::display::{Entry, ROUNDING_LEVEL, Rich, Show, Table, print_as_text, rounded};

impl Show for Report {
    fn to_text(&self) -> String {
        let table = self.table().to_text();
        format!(
            "{} {}\n{}\n\n{table}\n\n{}",
            self.badge(),
            self.headline(),
            self.method(),
            self.control_line()
        )
    }

    fn to_rich(&self) -> Option<Rich> {
        Some(Rich::Html(format!(
            "<div class=\"mathia-report tex2jax_ignore mathjax_ignore\" data-passes=\"{}\">\
             <p class=\"verdict\"><strong>{}</strong> {}</p><p>{}</p>{}<p>{}</p></div>",
            self.passes(),
            self.badge(),
            encode_text(&self.headline()),
            encode_text(self.method()),
            self.table().to_html(),
            encode_text(&self.control_line()),
        )))
    }
}

print_as_text!(Report);

impl Report {
    fn badge(&self) -> &'static str {
        match self.verdict() {
            Verdict::Holds if self.control_caught() => "✓ Holds.",
            Verdict::Holds => "✗ Control not caught.",
            Verdict::Inconclusive => "? Inconclusive.",
            Verdict::Violated => "✗ Violated.",
        }
    }

    fn headline(&self) -> String {
        let count: usize = self.findings.iter().map(|finding| finding.comparisons).sum();
        let plural = if count == 1 { "" } else { "s" };
        let tightness =
            match (self.tightest().map(|finding| finding.outcome.kind), self.tightness()) {
                (Some(Kind::Identity), _) if self.holds() => ", equal up to rounding".to_owned(),
                (Some(Kind::Identity), _) | (_, None) => String::new(),
                (Some(Kind::MonteCarlo { .. }), Some(0.0)) => {
                    ", no draw broke the bound".to_owned()
                }
                (_, Some(ratio)) => format!(", observed ÷ bound up to {}", rounded(ratio)),
            };
        format!("{}: {count} comparison{plural}{tightness}.", self.title())
    }

    fn table(&self) -> Table {
        let (steps, cases): (Vec<_>, Vec<_>) =
            self.findings.iter().partition(|finding| finding.is_step);
        let row = |finding: &Finding| {
            let outcome = &finding.outcome;
            let ratio = match (outcome.kind, outcome.verdict) {
                (Kind::Identity, Verdict::Holds) => Entry::number("equal"),
                (_, Verdict::Holds) => outcome.ratio().into(),
                (_, verdict) => Entry::number(verdict),
            };
            let bound = Entry::number(side(outcome, outcome.bound));
            (name(finding), place(finding), Entry::number(observed(outcome)), bound, ratio)
        };
        let rows = cases.into_iter().chain(steps).map(row);
        if self.findings.iter().all(|finding| finding.place.is_empty()) {
            let rows = rows.map(|(name, _, observed, bound, ratio)| (name, observed, bound, ratio));
            return Table::from_rows(["case", "observed", "bound", "ratio"], rows);
        }
        Table::from_rows(["case", "closest at", "observed", "bound", "ratio"], rows)
    }

    fn control_line(&self) -> String {
        let outcome = match worst(&self.control_findings) {
            Some(finding) if self.control_caught() => format!(
                "Violated, as it should be: {} against {} ({}).",
                observed(&finding.outcome),
                side(&finding.outcome, finding.outcome.bound),
                [name(finding), place(finding)].join(", ").trim_end_matches(", "),
            ),
            _ => {
                format!("It should be violated, but its verdict is \"{}\".", self.control_verdict())
            }
        };
        format!("Control: {} {outcome}", self.control())
    }
}

fn name(finding: &Finding) -> String {
    format!("{}{}", if finding.is_step { "step: " } else { "" }, finding.name)
}

fn place(finding: &Finding) -> String {
    let values =
        finding.place.iter().map(|(parameter, value)| format!("{parameter} = {}", rounded(*value)));
    values.collect::<Vec<_>>().join(", ")
}

fn observed(outcome: &Outcome) -> String {
    let value = side(outcome, outcome.observed);
    match outcome.kind {
        Kind::MonteCarlo { lower, upper } => {
            format!("{value} in [{}, {}]", rounded(lower), rounded(upper))
        }
        _ => value,
    }
}

/// One side of a comparison. Where both are lost in rounding, their digits mean nothing.
fn side(outcome: &Outcome, value: f64) -> String {
    let is_noise = outcome.observed.abs().max(outcome.bound.abs()) <= outcome.allowance;
    if is_noise && outcome.allowance > 0.0 { ROUNDING_LEVEL.to_owned() } else { rounded(value) }
}
