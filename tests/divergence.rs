//! Divergences keep their digits for close laws, and are infinite only where they must be.

use mathia::prelude::*;

#[test]
fn close_laws_keep_their_digits() -> Result<()> {
    let h = 2f64.powi(-40);
    let on_slices = kl_divergence(&[0.5 + h, 0.5 - h], &[0.5, 0.5])?;
    for divergence in [on_slices, kl_bernoulli(0.5 + h, 0.5)?] {
        assert!((divergence / (2.0 * h * h) - 1.0).abs() < 1e-14);
    }
    assert!((kl_bernoulli(1e-200, 2e-200)? / 1e-200 - (1.0 - 2f64.ln())).abs() < 1e-15);
    Ok(())
}

#[test]
fn only_an_impossible_outcome_is_infinitely_far() -> Result<()> {
    assert_eq!(kl_bernoulli(1e-300, 0.0)?, f64::INFINITY);
    assert_eq!(kl_bernoulli(0.5, 1.0)?, f64::INFINITY);
    assert_eq!((kl_bernoulli(0.0, 0.0)?, kl_bernoulli(1.0, 1.0)?), (0.0, 0.0));
    assert!((kl_bernoulli(1.0, 5e-324)? - 1074.0 * 2f64.ln()).abs() < 1e-12);
    Ok(())
}

#[test]
fn what_is_not_a_law_is_refused() {
    let refusal = |p: &[f64], q: &[f64]| kl_divergence(p, q).unwrap_err().to_string();
    assert_eq!(refusal(&[0.5, 0.25], &[0.5, 0.5]), "the sum of p must be 1, but it is 0.75");
    assert!(refusal(&[0.5, 0.5], &[1.5, -0.5]).starts_with("q[1]"));
    assert!(refusal(&[1.0], &[0.5, 0.5]).starts_with("the length of q"));
    assert!(total_variation(&[], &[]).is_err());
    assert!(kl_bernoulli(f64::NAN, 0.5).is_err());
    assert!(kl_gaussian(0.0, 1.0, 0.0).is_err());
}
