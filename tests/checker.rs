//! The checker itself: a slightly false statement must never come out as "holds".

use mathia::check::{Check, Computed, Trial};
use mathia::prelude::*;

fn run(gather: fn(&mut Trial) -> Result<()>, seed: u64) -> Result<Report> {
    Check { id: "test", title: "a < b & </div>", method: "", control: "", gather }
        .run(&mut seeded(seed))
}

fn verdict(gather: fn(&mut Trial) -> Result<()>) -> Verdict {
    run(gather, 0).unwrap().verdict()
}

fn flips(trial: &mut Trial, p: f64) -> Vec<bool> {
    (0..2000).map(|_| trial.rng().random_bool(p)).collect()
}

fn uniforms(trial: &mut Trial) -> Vec<f64> {
    (0..2000).map(|_| trial.rng().random()).collect()
}

#[test]
fn a_slightly_false_bound_never_holds_and_a_true_one_is_never_violated() -> Result<()> {
    // The statements are true with almost no room, and their controls false by as little. Comparing
    // the estimates with the bounds would get each of them wrong on half of the seeds.
    let statements: [fn(&mut Trial) -> Result<()>; 3] = [
        |trial| {
            let (hits, bound) = (flips(trial, 0.3), trial.stated_or_control(0.3001, 0.2999));
            trial.case("common").probability_at_most(&hits, bound)
        },
        |trial| {
            let (hits, bound) = (flips(trial, 1e-4), trial.stated_or_control(1.01e-4, 0.99e-4));
            trial.case("rare").probability_at_most(&hits, bound)
        },
        |trial| {
            let (draws, bound) = (uniforms(trial), trial.stated_or_control(0.5001, 0.4999));
            trial.case("mean").expectation_at_most(&draws, 0.0..=1.0, bound)
        },
    ];
    for gather in statements {
        for seed in 0..1000 {
            let report = run(gather, seed)?;
            assert_ne!(report.verdict(), Verdict::Violated, "seed {seed}: {report}");
            assert_ne!(report.control_verdict(), Verdict::Holds, "seed {seed}: {report}");
        }
    }
    Ok(())
}

#[test]
fn a_clear_gap_is_always_decided() -> Result<()> {
    let statements: [fn(&mut Trial) -> Result<()>; 2] = [
        |trial| {
            let (hits, bound) = (flips(trial, 0.3), trial.stated_or_control(0.45, 0.15));
            trial.case("probability").probability_at_most(&hits, bound)
        },
        |trial| {
            let (draws, bound) = (uniforms(trial), trial.stated_or_control(0.62, 0.38));
            trial.case("mean").expectation_at_most(&draws, 0.0..=1.0, bound)
        },
    ];
    for gather in statements {
        for seed in 0..200 {
            assert!(run(gather, seed)?.passes(), "seed {seed}");
        }
    }
    Ok(())
}

#[test]
fn exact_comparisons_forgive_rounding_and_nothing_else() {
    assert_eq!(verdict(|t| t.case("").equals(0.1 + 0.2, 0.3)), Verdict::Holds);
    assert_eq!(verdict(|t| t.case("").at_most(0.1 + 0.2, 0.3)), Verdict::Holds);
    assert_eq!(verdict(|t| t.case("").equals(1.0 - 1e-13, 1.0)), Verdict::Violated);
    assert_eq!(verdict(|t| t.case("").at_most(1.0 + 1e-13, 1.0)), Verdict::Violated);
    assert_eq!(verdict(|t| t.case("").at_most(1.001e-200, 1e-200)), Verdict::Violated);
}

#[test]
fn an_allowance_that_swallows_the_question_is_inconclusive() {
    let coarse = verdict(|t| t.case("").equals(Computed::sum(1.01, 1 << 50), 1.0));
    assert_eq!(coarse, Verdict::Inconclusive);
}

#[test]
fn one_failure_among_many_decides() {
    let gather: fn(&mut Trial) -> Result<()> = |trial| {
        (0..100).try_for_each(|i| trial.case("").at_most(if i == 37 { 1.1 } else { 0.5 }, 1.0))
    };
    let report = run(gather, 0).unwrap();
    assert_eq!((report.verdict(), report.observed()), (Verdict::Violated, 1.1));
}

#[test]
fn against_a_bound_of_zero_the_closest_case_is_shown() -> Result<()> {
    let report =
        run(|t| [-3.0, -1.0, -2.0].iter().try_for_each(|&x| t.case("").at_most(x, 0.0)), 0)?;
    assert_eq!(report.observed(), -1.0);
    Ok(())
}

#[test]
fn a_side_lost_in_rounding_is_reported_as_zero() -> Result<()> {
    let report = run(|t| t.case("").equals(Computed::new(3.0, 1, 3.0), 0.1 + 0.2 - 0.3), 0)?;
    assert_eq!((report.verdict(), report.bound()), (Verdict::Violated, 0.0));
    Ok(())
}

#[test]
fn a_check_that_cannot_fail_does_not_pass() -> Result<()> {
    assert_eq!(verdict(|_| Ok(())), Verdict::Inconclusive);
    let report = run(|t| t.case("").at_most(0.0, 1.0), 0)?;
    assert!(report.holds() && !report.passes());
    Ok(())
}

#[test]
fn a_bound_that_is_not_reached_fails_the_statement_and_never_the_control() -> Result<()> {
    let loose = run(|t| t.case("a").at_most(1.0, 1.0 + 1e-12).and(t.reaches("a", 1.0)), 0)?;
    assert_eq!((loose.verdict(), loose.control_verdict()), (Verdict::Violated, Verdict::Holds));
    let rounded = verdict(|t| t.case("a").at_most(0.3, 0.1 + 0.2).and(t.reaches("a", 1.0)));
    assert_eq!(rounded, Verdict::Holds);
    let vacuous = verdict(|t| t.case("a").at_most(0.0, 0.0).and(t.reaches("a", 0.5)));
    assert_eq!(vacuous, Verdict::Violated);
    let unknown = run(|t| t.case("a").equals(1.0, 1.0).and(t.reaches("a", 1.0)), 0);
    assert!(unknown.unwrap_err().to_string().contains("\"a\""));
    Ok(())
}

#[test]
fn nan_is_an_error_that_names_the_case() {
    let error = run(|t| t.case("the die").at_most(f64::NAN, 1.0), 0).unwrap_err();
    assert!(error.to_string().contains("the die"), "{error}");
}

#[test]
fn markup_in_a_report_stays_text() -> Result<()> {
    let report = run(|t| t.case("<b>").at_most(0.0, 1.0), 0)?;
    let Some(mathia::display::Rich::Html(html)) = report.to_rich() else { panic!("no HTML") };
    assert!(html.contains("a &lt; b &amp; &lt;/div&gt;") && html.contains("&lt;b&gt;"), "{html}");
    Ok(())
}

#[test]
fn a_frequency_of_zero_is_not_reported_as_a_ratio() -> Result<()> {
    let never = run(|t| t.case("").probability_at_most(&[false; 2000], 0.5), 0)?.to_text();
    assert!(never.contains("no draw broke the bound"), "{never}");
    let exact = run(|t| t.case("").at_most(0.0, 0.5), 0)?.to_text();
    assert!(exact.contains("observed ÷ bound up to 0."), "{exact}");
    Ok(())
}
