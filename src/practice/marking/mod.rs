//! An exercise: its inputs, the library's answers to them, and the known ways to go wrong.

mod attempt;
mod grade;
mod value;

pub use grade::{Grade, Progress};

use attempt::{Stop, attempt};
use grade::Failure;
use value::{Arguments, Signs, Value};

use crate::error::Result;

type Function<I> = Box<dyn Fn(&I) -> Result<Value>>;

fn boxed<I, O: Into<Value>>(function: impl Fn(&I) -> Result<O> + 'static) -> Function<I> {
    Box::new(move |input| function(input).map(Into::into))
}

/// `I` is the tuple of the arguments of the reader's function.
pub(super) struct Exercise<I> {
    names: &'static [&'static str],
    library: Function<I>,
    signs: Signs,
    /// The ordinary inputs from the smallest up, then the hard ones.
    cases: Vec<Case<I>>,
    slips: Vec<(&'static str, Function<I>)>,
}

struct Case<I> {
    input: I,
    /// For a hard input, the slip that it is there to catch.
    trap: Option<&'static str>,
}

struct Trial<'a, I> {
    case: &'a Case<I>,
    expected: Value,
    obtained: Result<Value, Stop>,
    /// What is wrong with the answer, if anything.
    fault: Option<String>,
}

impl<I: Arguments> Exercise<I> {
    pub(super) fn new<O: Into<Value>>(
        names: &'static [&'static str],
        library: impl Fn(&I) -> Result<O> + 'static,
    ) -> Self {
        let (cases, slips) = (Vec::new(), Vec::new());
        Self { names, library: boxed(library), signs: Signs::Fixed, cases, slips }
    }

    /// Accepts each column of the answer with either sign.
    pub(super) fn up_to_signs(self) -> Self {
        Self { signs: Signs::Free, ..self }
    }

    /// Adds inputs on which any transcription of the formula works, the smallest first.
    pub(super) fn inputs(mut self, inputs: impl IntoIterator<Item = I>) -> Self {
        self.cases.extend(inputs.into_iter().map(|input| Case { input, trap: None }));
        self
    }

    /// Adds a hard input, after the ordinary ones. A function that fails first on it is told of
    /// `trap`: what overflow or cancellation leaves behind is too erratic to match with a variant.
    pub(super) fn hard(mut self, trap: &'static str, input: I) -> Self {
        self.cases.push(Case { input, trap: Some(trap) });
        self
    }

    /// Adds a wrong variant. Where it fails or is not finite, it matches any answer.
    pub(super) fn slip<O: Into<Value>>(
        mut self,
        diagnosis: &'static str,
        variant: impl Fn(&I) -> Result<O> + 'static,
    ) -> Self {
        self.slips.push((diagnosis, boxed(variant)));
        self
    }

    pub(super) fn grade<O: Into<Value>>(&self, answer: impl Fn(&I) -> Result<O>) -> Result<Grade> {
        let mut trials = Vec::new();
        for case in &self.cases {
            let expected = (self.library)(&case.input)?;
            let obtained = attempt(&|| answer(&case.input).map(Into::into));
            let fault = match &obtained {
                Ok(value) => expected.fault_of(value, self.signs),
                Err(stop) => Some(stop.to_string()),
            };
            trials.push(Trial { case, expected, obtained, fault });
        }
        Ok(Grade {
            inputs: trials.len(),
            right: trials.iter().filter(|trial| trial.fault.is_none()).count(),
            is_started: trials.iter().any(|trial| !trial.is_unwritten()),
            failure: trials.iter().find_map(|trial| self.failure(trial, &trials)),
        })
    }

    fn failure(&self, trial: &Trial<I>, all: &[Trial<I>]) -> Option<Failure> {
        let fault = trial.fault.clone()?;
        let arguments = trial.case.input.values().into_iter().map(|value| value.in_full());
        let mut evidence: Vec<_> = self.names.iter().copied().zip(arguments).collect();
        evidence.push((self.signs.heading(), trial.expected.in_brief()));
        evidence.extend(trial.obtained.iter().map(|value| ("obtained", value.in_brief())));
        let slips = match trial.case.trap {
            _ if trial.is_unwritten() => Vec::new(),
            Some(trap) => vec![trap],
            None => {
                let matches = self.slips.iter().filter(|(_, variant)| self.explains(variant, all));
                matches.map(|&(diagnosis, _)| diagnosis).collect()
            }
        };
        Some(Failure { evidence, fault, slips })
    }

    /// Whether the reader's answers are the variant's, a wrong one included. Hard inputs are left
    /// out, so that a slip in the formula is still named in a function that also overflows.
    fn explains(&self, variant: &Function<I>, trials: &[Trial<I>]) -> bool {
        let mut explains_a_fault = false;
        for trial in trials.iter().filter(|trial| trial.case.trap.is_none()) {
            let Some(wrong) = variant(&trial.case.input).ok().filter(Value::is_finite) else {
                continue;
            };
            if !trial.obtained.as_ref().is_ok_and(|own| wrong.fault_of(own, self.signs).is_none()) {
                return false;
            }
            explains_a_fault |= trial.fault.is_some();
        }
        explains_a_fault
    }
}

impl<I> Trial<'_, I> {
    fn is_unwritten(&self) -> bool {
        matches!(self.obtained, Err(Stop::Unwritten))
    }
}
