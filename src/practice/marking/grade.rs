//! What a grader says, as text and as HTML.

use html_escape::encode_text;

use crate::display::{Rich, Show, print_as_text};
use crate::error::{Error, Result};

/// How far an exercise has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// The function reaches a `todo!()` on every input.
    NotStarted,
    /// It is wrong, fails or panics on some input.
    NotYet,
    /// It agrees with the library on every input.
    Passed,
}

/// A grader's verdict on a function. It displays the simplest input on which the function fails.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(grade_median_of_means(|_, _| todo!())?.progress(), Progress::NotStarted);
/// assert_eq!(grade_median_of_means(|_, _| Ok(0.0))?.progress(), Progress::NotYet);
/// assert_eq!(grade_median_of_means(median_of_means)?.progress(), Progress::Passed);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Grade {
    pub(super) inputs: usize,
    pub(super) right: usize,
    pub(super) is_started: bool,
    pub(super) failure: Option<Failure>,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Failure {
    /// The arguments, the expected answer and the one obtained, each under its name.
    pub(super) evidence: Vec<(&'static str, String)>,
    pub(super) fault: String,
    pub(super) slips: Vec<&'static str>,
}

impl Grade {
    /// Whether the exercise is untouched, under way or solved.
    pub fn progress(&self) -> Progress {
        match self.failure {
            None => Progress::Passed,
            Some(_) if self.is_started => Progress::NotYet,
            Some(_) => Progress::NotStarted,
        }
    }

    /// The diagnosis of each known slip that fits the function's answers: usually one, or none.
    pub fn slips(&self) -> &[&'static str] {
        self.failure.as_ref().map_or(&[], |failure| &failure.slips)
    }

    /// The grade, if it is a pass. The book's solutions end with this, so a wrong one stops its
    /// build.
    ///
    /// # Errors
    /// If it is not a pass.
    pub fn must_pass(self) -> Result<Self> {
        match self.progress() {
            Progress::Passed => Ok(self),
            _ => Err(Error::invalid("the grade", "a pass", format_args!("this:\n{self}"))),
        }
    }

    fn headline(&self) -> (&'static str, String) {
        let Self { inputs, right, .. } = self;
        match self.progress() {
            Progress::NotStarted => (
                "○ Not started.",
                "Replace todo!() with code that ends in Ok(answer), then run the cell.".to_owned(),
            ),
            Progress::NotYet => (
                "✗ Not yet.",
                format!("Right on {right} of {inputs} inputs. Here is the simplest that fails."),
            ),
            Progress::Passed => (
                "✓ Passed.",
                format!("The function agrees with the library on all {inputs} inputs."),
            ),
        }
    }

    fn shown_failure(&self) -> Option<&Failure> {
        self.failure.as_ref().filter(|_| self.is_started)
    }
}

const SLIP: &str = "Likely slip:";

impl Failure {
    fn to_text(&self) -> String {
        let width = self.evidence.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
        let new_line = format!("\n{:width$}  ", "");
        let rows = self
            .evidence
            .iter()
            .map(|(name, value)| format!("{name:width$}  {}\n", value.replace('\n', &new_line)));
        let slips = self.slips.iter().map(|slip| format!("\n{SLIP} {slip}"));
        format!("\n\n{}\n{}{}", rows.collect::<String>(), self.fault, slips.collect::<String>())
    }

    fn to_html(&self) -> String {
        let rows = self.evidence.iter().map(|(name, value)| {
            // A long list may wrap, but the rows of a matrix may not.
            let wrapping = if value.contains('\n') { "pre" } else { "pre-wrap" };
            format!(
                "<tr><th scope=\"row\" style=\"text-align:left;vertical-align:baseline\">{name}</th>\
                 <td style=\"text-align:left;vertical-align:baseline;font-family:monospace;\
                 white-space:{wrapping}\">{}</td></tr>",
                encode_text(value).replace('\n', "<br>")
            )
        });
        let slip = |slip| paragraph(&format!("<strong>{SLIP}</strong> {}", encode_text(slip)));
        format!(
            "<table style=\"margin:0.5em 0\"><tbody>{}</tbody></table>{}{}",
            rows.collect::<String>(),
            paragraph(&encode_text(&self.fault)),
            self.slips.iter().map(slip).collect::<String>()
        )
    }
}

fn paragraph(html: &str) -> String {
    format!("<p style=\"margin:0.5em 0\">{html}</p>")
}

impl Show for Grade {
    fn to_text(&self) -> String {
        let (badge, sentence) = self.headline();
        let details = self.shown_failure().map(Failure::to_text).unwrap_or_default();
        format!("{badge} {sentence}{details}")
    }

    fn to_rich(&self) -> Option<Rich> {
        // A notebook has no style sheet of ours. Only the rule is coloured, so the text suits any
        // theme.
        let (state, colour) = match self.progress() {
            Progress::NotStarted => ("not-started", "#8a8f98"),
            Progress::NotYet => ("not-yet", "#d9822b"),
            Progress::Passed => ("passed", "#2e9e5b"),
        };
        let (badge, sentence) = self.headline();
        Some(Rich::Html(format!(
            "<div class=\"mathia-grade tex2jax_ignore mathjax_ignore\" data-grade=\"{state}\" \
             style=\"border-left:4px solid {colour};padding-left:0.8em\">{}{}</div>",
            paragraph(&format!("<strong>{badge}</strong> {sentence}")),
            self.shown_failure().map(Failure::to_html).unwrap_or_default()
        )))
    }
}

print_as_text!(Grade);
