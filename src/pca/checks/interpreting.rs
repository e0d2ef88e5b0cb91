//! The identities behind the pictures of Section 7.2.

use super::instances::fitted;
use crate::check::{Check, Computed, Trial};
use crate::error::Result;
use crate::gaussian::projector_on_span;

pub(super) const PROJECTION_FORMULAS: Check = Check {
    id: "claim-7.2-projection-formulas",
    title: "Projected observations, projected variables and their products",
    method: "The distance from each projection, computed from its span alone, to its formula: for \
             every d, on tall, wide, rank-deficient and tied matrices.",
    control: "The basis of the cₖ is taken for orthonormal, so that the product of two projected \
              variables is ⟨v(a), v(b)⟩.",
    gather: projection_formulas,
};

pub(super) const UNEXPLAINED_VARIANCE: Check = Check {
    id: "claim-7.2-unexplained-variance",
    title: "The share of variance left out",
    method: "The squared distances from the observations to their projections are summed, and \
             compared with both formulas, for every d, on tall, wide, rank-deficient and tied matrices.",
    control: "The singular values are not squared.",
    gather: unexplained_variance,
};

fn projection_formulas(trial: &mut Trial) -> Result<()> {
    for (name, pca) in fitted(trial)? {
        let (x, c, v) = (pca.standardised(), pca.components(), pca.axes());
        let (d, size) = (pca.dimension() as f64, x.nrows().max(x.ncols()));
        let observations = x * projector_on_span(v)?;
        let variables = projector_on_span(c)? * x;
        let arrows = trial.stated_or_control(pca.variable_coordinates(), v.clone());
        let identities = [
            ("observations", observations, c * v.transpose(), x.norm()),
            ("variables", variables.clone(), c * v.transpose(), x.norm()),
            (
                "two variables",
                variables.tr_mul(&variables),
                &arrows * arrows.transpose(),
                x.norm_squared(),
            ),
        ];
        for (identity, observed, claimed, magnitude) in identities {
            // Where values tie, the entries depend on an arbitrary basis and their gap does not.
            let gap = Computed::new((observed - claimed).norm(), size, magnitude);
            trial.case(format_args!("{identity}, {name}")).at("d", d).equals(gap, 0.0)?;
        }
    }
    Ok(())
}

fn unexplained_variance(trial: &mut Trial) -> Result<()> {
    let power = trial.stated_or_control(1.0, 0.5);
    for (name, pca) in fitted(trial)? {
        let (x, d) = (pca.standardised(), pca.dimension());
        let left_out = (x - x * projector_on_span(pca.axes())?).norm_squared() / x.norm_squared();
        let left_out = Computed::new(left_out, x.nrows().max(x.ncols()), 1.0);
        let terms = pca.spectrum()?.map(|square| square.powf(power));
        let tail = terms.rows_range(d..).sum() / terms.sum();
        let case = format!("the σₖ² beyond d, {name}");
        trial.case(case).at("d", d as f64).equals(left_out, tail)?;
        let case = format!("1 − the explained shares, {name}");
        trial
            .case(case)
            .at("d", d as f64)
            .equals(left_out, 1.0 - pca.explained_variance().sum())?;
    }
    Ok(())
}
