//! What a check found.

use super::finding::{Finding, Kind, worst};
use super::{Check, Verdict};

/// The outcome of a [`Check`]. At the end of a cell it displays as a table.
#[derive(Clone)]
pub struct Report {
    check: Check,
    pub(super) findings: Vec<Finding>,
    pub(super) control_findings: Vec<Finding>,
}

impl Report {
    pub(super) fn new(
        check: Check,
        findings: Vec<Finding>,
        control_findings: Vec<Finding>,
    ) -> Self {
        Self { check, findings, control_findings }
    }

    /// The statement's anchor in the book.
    pub fn id(&self) -> &str {
        self.check.id
    }

    /// The statement's name.
    pub fn title(&self) -> &str {
        self.check.title
    }

    /// A sentence on how both sides were computed.
    pub fn method(&self) -> &str {
        self.check.method
    }

    /// A sentence on what the false variant claims.
    pub fn control(&self) -> &str {
        self.check.control
    }

    /// The worst verdict of any comparison. With no comparison at all, it is inconclusive.
    pub fn verdict(&self) -> Verdict {
        verdict_of(&self.findings)
    }

    /// The verdict on the false variant.
    pub fn control_verdict(&self) -> Verdict {
        verdict_of(&self.control_findings)
    }

    /// Whether every comparison on the statement holds.
    pub fn holds(&self) -> bool {
        self.verdict() == Verdict::Holds
    }

    /// Whether the false variant came out violated.
    pub fn control_caught(&self) -> bool {
        self.control_verdict() == Verdict::Violated
    }

    /// Whether the statement holds and its control was caught.
    pub fn passes(&self) -> bool {
        self.holds() && self.control_caught()
    }

    /// The observed value on the tightest instance, or 0 if nothing was compared.
    pub fn observed(&self) -> f64 {
        self.tightest().map_or(0.0, |finding| finding.outcome.observed)
    }

    /// The bound on the tightest instance, or 0 if nothing was compared.
    pub fn bound(&self) -> f64 {
        self.tightest().map_or(0.0, |finding| finding.outcome.bound)
    }

    /// Observed ÷ bound on the tightest instance, if that bound is positive.
    pub fn tightness(&self) -> Option<f64> {
        self.tightest()?.outcome.ratio()
    }

    /// Whether the statement is made of identities alone, so that its tightness says nothing.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// assert!(check("lemma-5.5")?.is_identity());
    /// assert!(!check("corollary-1.5")?.is_identity());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn is_identity(&self) -> bool {
        self.tightest().is_some_and(|finding| finding.outcome.kind == Kind::Identity)
    }

    /// The inequality of the statement that came closest to failing; for an identity, its worst case.
    pub(super) fn tightest(&self) -> Option<&Finding> {
        let cases = || self.findings.iter().filter(|finding| !finding.is_step);
        worst(cases().filter(|finding| finding.outcome.kind != Kind::Identity))
            .or_else(|| worst(cases()))
            .or_else(|| worst(&self.findings))
    }
}

fn verdict_of(findings: &[Finding]) -> Verdict {
    findings.iter().map(|finding| finding.outcome.verdict).max().unwrap_or(Verdict::Inconclusive)
}
