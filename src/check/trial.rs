//! The gathering of comparisons.

use std::fmt::Display;
use std::ops::RangeInclusive;

use rand::Rng;

use super::Computed;
use super::finding::{Finding, Kind, Outcome};
use super::monte_carlo::{frequency_limits, mean_limits};
use crate::error::{Error, Result};
use crate::random::{Generator, seeded};
use crate::require;
use crate::summary::mean;

/// One pass of a check, over the statement or over its control.
///
/// Comparisons that share a name form one line of the report, which shows the worst of them.
#[derive(Debug)]
pub struct Trial {
    is_control: bool,
    rng: Generator,
    findings: Vec<Finding>,
}

impl Trial {
    pub(super) fn new(is_control: bool, rng: &mut Generator) -> Self {
        Self { is_control, rng: seeded(rng.next_u64()), findings: Vec::new() }
    }

    pub(super) fn into_findings(self) -> Vec<Finding> {
        self.findings
    }

    /// Whether this pass tests the false variant.
    pub fn is_control(&self) -> bool {
        self.is_control
    }

    /// The first value when testing the statement, the second when testing its false variant.
    pub fn stated_or_control<T>(&self, stated: T, control: T) -> T {
        if self.is_control { control } else { stated }
    }

    /// The generator for random instances and simulations.
    pub fn rng(&mut self) -> &mut Generator {
        &mut self.rng
    }

    /// Starts a comparison on an instance of the statement.
    pub fn case(&mut self, name: impl Display) -> Comparison<'_> {
        Comparison {
            findings: &mut self.findings,
            name: name.to_string(),
            is_step: false,
            place: Vec::new(),
        }
    }

    /// Starts a comparison on a step of the proof. It must hold too, but says nothing of how tight
    /// the statement is.
    pub fn step(&mut self, name: impl Display) -> Comparison<'_> {
        Comparison { is_step: true, ..self.case(name) }
    }

    /// Tests that the exact inequality `name`, already compared, has brought observed ÷ bound up to
    /// `share`. A bound that has grown looser still holds, and this is what notices.
    ///
    /// It adds a step to the statement, and nothing to the control, which must fail by itself.
    ///
    /// # Errors
    /// If no exact inequality has that name, or `share` is not finite.
    ///
    /// ```
    /// # use mathia::check::{Check, Trial};
    /// # use mathia::prelude::*;
    /// fn gather(trial: &mut Trial) -> Result<()> {
    ///     trial.case("a fair coin").at_most(0.25, 1.0)?; // true, but four times too large
    ///     trial.reaches("a fair coin", 1.0)
    /// }
    /// let loose = Check { id: "", title: "", method: "", control: "", gather };
    /// assert_eq!(loose.run(&mut seeded(7))?.verdict(), Verdict::Violated);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn reaches(&mut self, name: &str, share: f64) -> Result<()> {
        if self.is_control {
            return Ok(());
        }
        let is_named = |f: &&Finding| f.name == name && f.outcome.kind == Kind::Inequality;
        let Some(Finding { outcome, place, .. }) = self.findings.iter().find(is_named).cloned()
        else {
            let expected = "that of an exact inequality already compared";
            return Err(Error::invalid("the name", expected, format_args!("{name:?}")));
        };
        let ratio = outcome.ratio().map_or(0.0.into(), |value| Computed {
            value,
            error: outcome.allowance / outcome.bound,
            magnitude: 1.0,
        });
        let step = self.step(format_args!("{share} ≤ the ratio of “{name}”"));
        Comparison { place, ..step }.at_most(share, ratio)
    }
}

/// A comparison that has its name and awaits its two sides.
///
/// Each method that takes them fails if one is not finite, so that NaN never passes for a verdict.
#[derive(Debug)]
#[must_use = "a comparison is recorded only once it has its two sides"]
pub struct Comparison<'a> {
    findings: &'a mut Vec<Finding>,
    name: String,
    is_step: bool,
    place: Vec<(&'static str, f64)>,
}

impl Comparison<'_> {
    /// Notes the value of a parameter, to say where the worst comparison was met.
    pub fn at(mut self, parameter: &'static str, value: f64) -> Self {
        self.place.push((parameter, value));
        self
    }

    /// Tests `observed` ≤ `bound`, up to the error that the two are allowed.
    ///
    /// # Errors
    /// If a side is not finite.
    pub fn at_most(self, observed: impl Into<Computed>, bound: impl Into<Computed>) -> Result<()> {
        self.record(Outcome::exact(Kind::Inequality, observed.into(), bound.into()))
    }

    /// Tests `observed` = `claimed`, up to the error that the two are allowed.
    ///
    /// # Errors
    /// If a side is not finite.
    pub fn equals(self, observed: impl Into<Computed>, claimed: impl Into<Computed>) -> Result<()> {
        self.record(Outcome::exact(Kind::Identity, observed.into(), claimed.into()))
    }

    /// Tests that an event has probability at most `bound`, given whether it happened in each of a
    /// number of independent runs fixed in advance. Uses Clopper-Pearson limits at [`super::LEVEL`].
    ///
    /// # Errors
    /// If there are no runs, or the bound is not finite.
    pub fn probability_at_most(self, happened: &[bool], bound: f64) -> Result<()> {
        let (hits, runs) = (happened.iter().filter(|&&hit| hit).count(), happened.len());
        let limits = frequency_limits(hits, runs)?;
        self.record(Outcome::monte_carlo(hits as f64 / runs as f64, limits, bound))
    }

    /// Tests that a variable confined to `range` has expectation at most `bound`, given a number of
    /// independent draws fixed in advance. Uses empirical Bernstein limits at [`super::LEVEL`].
    ///
    /// # Errors
    /// If there are fewer than two draws, one leaves the range, or the bound is not finite.
    pub fn expectation_at_most(
        self,
        draws: &[f64],
        range: RangeInclusive<f64>,
        bound: f64,
    ) -> Result<()> {
        let limits = mean_limits(draws, range)?;
        self.record(Outcome::monte_carlo(mean(draws)?, limits, bound))
    }

    fn record(self, outcome: Outcome) -> Result<()> {
        let Self { findings, name, is_step, place } = self;
        require::finite(format_args!("the observed value in \"{name}\""), outcome.observed)?;
        require::finite(format_args!("the bound in \"{name}\""), outcome.bound)?;
        require::finite(format_args!("the allowance in \"{name}\""), outcome.allowance)?;
        let same_kind = |other: &Outcome| {
            std::mem::discriminant(&other.kind) == std::mem::discriminant(&outcome.kind)
        };
        let same_line =
            |f: &&mut Finding| f.name == name && f.is_step == is_step && same_kind(&f.outcome);
        match findings.iter_mut().find(same_line) {
            Some(finding) => {
                finding.comparisons += 1;
                if outcome.is_worse_than(&finding.outcome) {
                    (finding.place, finding.outcome) = (place, outcome);
                }
            }
            None => findings.push(Finding { name, is_step, place, outcome, comparisons: 1 }),
        }
        Ok(())
    }
}
