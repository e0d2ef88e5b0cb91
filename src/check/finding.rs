//! The outcome of one comparison.

use std::fmt;

use super::Computed;

/// An agreement counts only if the allowance is below this share of the terms' magnitude.
const COARSEST: f64 = 1e-7;

/// What the numbers say about a statement, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// It is true on the instances tried: up to rounding, or at the Monte Carlo level.
    Holds,
    /// The computation is too coarse, or the runs too few, to tell.
    Inconclusive,
    /// It is false on an instance, beyond what rounding or chance can explain.
    Violated,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Holds => "holds",
            Self::Inconclusive => "inconclusive",
            Self::Violated => "violated",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Identity,
    Inequality,
    /// An inequality whose left side is known to lie between two confidence limits.
    MonteCarlo {
        lower: f64,
        upper: f64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Outcome {
    pub kind: Kind,
    pub observed: f64,
    pub bound: f64,
    pub allowance: f64,
    pub verdict: Verdict,
}

impl Outcome {
    pub fn exact(kind: Kind, observed: Computed, bound: Computed) -> Self {
        let allowance = observed.error + bound.error;
        let difference = observed.value - bound.value;
        let excess = if kind == Kind::Identity { difference.abs() } else { difference };
        let is_fine = allowance <= COARSEST * observed.magnitude.max(bound.magnitude);
        let verdict = if excess > allowance {
            Verdict::Violated
        } else if is_fine || excess <= -allowance {
            Verdict::Holds
        } else {
            Verdict::Inconclusive
        };
        // The digits of a side that is lost in rounding differ between processors, and mean nothing.
        let kept = |side: Computed| {
            let noise = if kind == Kind::Identity { allowance } else { side.error };
            if side.value.abs() <= noise && noise.is_finite() { 0.0 } else { side.value }
        };
        Self { kind, observed: kept(observed), bound: kept(bound), allowance, verdict }
    }

    pub fn monte_carlo(observed: f64, (lower, upper): (f64, f64), bound: f64) -> Self {
        let verdict = if upper <= bound {
            Verdict::Holds
        } else if lower > bound {
            Verdict::Violated
        } else {
            Verdict::Inconclusive
        };
        Self { kind: Kind::MonteCarlo { lower, upper }, observed, bound, allowance: 0.0, verdict }
    }

    /// Observed ÷ bound, where the bound is positive beyond rounding.
    pub fn ratio(&self) -> Option<f64> {
        (self.bound > self.allowance).then(|| self.observed / self.bound)
    }

    /// Whether this outcome deserves the reader's attention more than `other`.
    pub fn is_worse_than(&self, other: &Self) -> bool {
        if self.verdict != other.verdict {
            return self.verdict > other.verdict;
        }
        if self.kind != Kind::Identity && self.ratio().is_none() && other.ratio().is_none() {
            let excess = |outcome: &Self| outcome.observed - outcome.bound;
            return excess(self) - excess(other) > self.allowance + other.allowance;
        }
        // Near ties keep the earlier one, so that the last bits never choose what a report shows.
        let (mine, theirs) = (self.closeness(), other.closeness());
        mine > theirs && mine - theirs > 1e-9 * mine.abs()
    }

    fn closeness(&self) -> f64 {
        match (self.kind, self.verdict) {
            (Kind::Identity, Verdict::Holds) => f64::from(self.bound.abs() > self.allowance),
            (Kind::Identity, _) => {
                (self.observed - self.bound).abs() / self.observed.abs().max(self.bound.abs())
            }
            _ => self.ratio().unwrap_or(f64::NEG_INFINITY),
        }
    }
}

/// The worst outcome among the comparisons that share a name.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Finding {
    pub name: String,
    /// A step of the proof, as opposed to a case of the statement.
    pub is_step: bool,
    /// The parameters at which the worst outcome was met.
    pub place: Vec<(&'static str, f64)>,
    pub outcome: Outcome,
    pub comparisons: usize,
}

/// The first of the worst findings.
pub(super) fn worst<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> Option<&'a Finding> {
    findings
        .into_iter()
        .reduce(|worst, next| if next.outcome.is_worse_than(&worst.outcome) { next } else { worst })
}
