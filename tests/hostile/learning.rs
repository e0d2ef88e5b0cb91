//! Chapters 2 to 4.

use mathia::prelude::*;

use crate::inputs::Inputs;

fn descent(a: &mut Inputs) -> Result<Descent> {
    Descent::new(&a.vector(), a.number())
}

fn ends<C: ConvexSet>(run: Descent<C>) -> (DVector<f64>, DVector<f64>) {
    (run.point().clone(), run.average())
}

fn risk<L: Loss>(a: &mut Inputs, loss: L) -> Result<EmpiricalRisk<L, LinearPredictor>> {
    EmpiricalRisk::new(&a.matrix(), &a.outcomes(), loss, LinearPredictor)?.penalised(a.number())
}

fn logistic(a: &mut Inputs) -> Result<LogisticFit> {
    LogisticFit::of(&a.matrix(), &a.answers(), a.number())
}

sweep!(losses_and_risks, |a| [
    SquareLoss.value(a.number(), a.number())?,
    SquareLoss.slope(a.number(), a.number())?,
    PowerLoss::new(a.number())?.value(a.number(), a.number())?,
    PowerLoss::new(a.number())?.slope(a.number(), a.number())?,
    HardLoss.value(a.number(), a.number())?,
    LogisticLoss.value(a.pick(&[1.0, -1.0, f64::NAN]), a.number())?,
    LogisticLoss.slope(a.pick(&[1.0, -1.0, f64::NAN]), a.number())?,
    HingeLoss.value(a.pick(&[1.0, -1.0, f64::NAN]), a.number())?,
    HingeLoss.slope(a.pick(&[1.0, -1.0, f64::NAN]), a.number())?,
    sign_error_rate(&a.outcomes(), &a.outcomes())?,
    LinearPredictor.predict(&a.vector(), &a.matrix())?,
    AffinePredictor.predict(&a.vector().push(1.0), &a.matrix())?,
    LogitPredictor.predict(&a.vector(), &a.matrix())?,
    KernelPredictor::gaussian(&a.square(), a.number())?.predict(&a.vector(), &a.matrix())?,
    risk(a, SquareLoss)?.value(&a.vector())?,
    risk(a, LogisticLoss)?.value(&a.vector())?,
    risk(a, SquareLoss)?.gradient(&a.vector())?,
    risk(a, HingeLoss)?.batch_gradient(&a.vector(), &a.labels())?,
    risk(a, SquareLoss)?.minimiser()?,
    risk(a, LogisticLoss)?.minimiser()?,
    logistic(a).map(|fit| (fit.coefficients(), fit.intercept()))?,
    logistic(a)?.scores(&a.matrix())?,
    logistic(a)?.probabilities(&a.matrix())?,
    logistic(a)?.error_rate(&a.matrix(), &a.answers())?,
]);

sweep!(descents, |a| [
    descent(a).and_then(|mut run| run.step(&a.list()).map(|()| ends(run)))?,
    ends(descent(a)?.gradient_descent(a.count(), |theta| Ok(theta.clone()))?),
    ends(descent(a)?.keeping_path().sequential(a.count(), |_, _| Ok(a.vector()))?),
    ends(descent(a)?.batch_sgd(&risk(a, SquareLoss)?, a.count(), a.count(), &mut a.rng())?),
    ends(descent(a)?.one_pass_sgd(&a.matrix(), &a.outcomes(), LogisticLoss, LinearPredictor)?),
    ends(
        Descent::projected(Simplex, &a.law().into(), a.number())?
            .sequential(3, |_, _| Ok(a.vector()))?
    ),
    GradientFlow::new(&a.vector())?
        .until(a.pick(&[0.0, -1.0, 1e-320, 1.0, f64::NAN]), |x| Ok(x.clone()))?,
    Staircase::new(a.dimension())?.value(&a.vector())?,
    Staircase::new(a.dimension())?.gradient(&a.vector())?,
    flow_bound(a.number(), a.number())?,
    descent_step(a.number(), a.number(), a.count())?,
    descent_bound(a.number(), a.number(), a.count())?,
    cumulative_excess_bound(a.number(), a.number(), a.count(), a.number())?,
    untuned_descent_bound(a.number(), a.number(), a.count(), a.number())?,
]);

fn forecasts(a: &mut Inputs) -> Result<Forecasts> {
    Forecasts::new(&a.matrix(), &a.outcomes())
}

fn weights(a: &mut Inputs) -> Result<ExponentialWeights> {
    ExponentialWeights::new(a.dimension(), a.number())
}

fn aggregate(a: &mut Inputs) -> Result<(Forecasts, Aggregate)> {
    let (game, feedback) = (forecasts(a)?, a.pick(&[Feedback::Losses, Feedback::Gradients]));
    let run = game.aggregate_with_history(weights(a)?, feedback, SquareLoss)?;
    Ok((game, run))
}

sweep!(experts, |a| [
    seesaw_outcomes(a.count(), a.count())?,
    coin_flip_regret(a.count(), a.count())?,
    soft_minimum(&a.law(), &a.list(), a.number())?,
    linear_regret(weights(a)?, [a.list(), a.list(), a.list()])?,
    linear_regret(simplex_descent(a.dimension(), a.number())?, [a.list(), a.list()])?,
    weights(a).and_then(|mut w| w.observe(&a.list()).map(|()| w.weights().to_vec()))?,
    forecasts(a)?.aggregate(weights(a)?, Feedback::Gradients, SquareLoss)?,
    forecasts(a)?.expert_losses(SquareLoss)?,
    forecasts(a)?.mixture_loss(&a.law(), SquareLoss)?,
    forecasts(a)?.best_expert(SquareLoss)?,
    forecasts(a)?.best_mixture(SquareLoss)?,
    forecasts(a)?.best_mixture(PowerLoss::new(1.0)?)?,
    forecasts(a)?.plot("", "")?.draw("Forecasts.")?.svg(),
    aggregate(a)?.1.history()?,
    aggregate(a)?.1.regret(a.number())?,
    aggregate(a)?.1.predict(&a.list())?,
    aggregate(a)?.1.weights_plot("")?.draw("Weights.")?.svg(),
    aggregate(a).and_then(|(game, run)| game.scores(&[("run", &run)], SquareLoss))?,
    simplex_descent_step(a.count(), a.count(), a.number())?,
    simplex_descent_bound(a.count(), a.count(), a.number())?,
    exponential_weights_step(a.count(), a.count(), a.number())?,
    exponential_weights_bound(a.count(), a.count(), a.number())?,
    untuned_weights_bound(a.count(), a.count(), a.number(), a.number())?,
    exp_concave_bound(a.count(), a.count(), a.number())?,
    square_loss_step(a.number())?,
    square_loss_bound(a.count(), a.count(), a.number())?,
    exponentiated_gradient_step(a.count(), a.count(), a.number())?,
    exponentiated_gradient_bound(a.count(), a.count(), a.number())?,
]);

fn mirrored<M: MirrorMap, C: BregmanSet<M>>(
    a: &mut Inputs,
    phi: M,
    set: C,
) -> Result<DVector<f64>> {
    let mut run = MirrorDescent::projected(phi, set, &a.law().into(), a.number())?;
    run.step(&a.list())?;
    run.step(&a.list())?;
    Ok(run.point().clone())
}

sweep!(mirror_descent, |a| [
    mirror_descent_step(a.number(), a.number(), a.number(), a.count())?,
    mirror_descent_bound(a.number(), a.number(), a.number(), a.count())?,
    pinsker_lower_bound(&a.law(), &a.law())?,
    bregman_divergence(&HalfSquaredNorm, &a.vector(), &a.vector())?,
    bregman_divergence(&NegativeEntropy, &a.vector(), &a.vector())?,
    NegativeEntropy.value(&a.vector())?,
    NegativeEntropy.gradient(&a.vector())?,
    Simplex.bregman_projection(&NegativeEntropy, &a.vector())?,
    mirrored(a, NegativeEntropy, Simplex)?,
    mirrored(a, NegativeEntropy, WholeDomain)?,
    mirrored(a, HalfSquaredNorm, Simplex)?,
]);

fn coins(a: &mut Inputs) -> Result<Bandit> {
    Bandit::bernoulli(&a.law())
}

fn arms(a: &mut Inputs) -> Result<Bandit> {
    Bandit::gaussian(&a.list(), a.number())
}

fn ucb(a: &mut Inputs) -> Result<FixedHorizonUcb> {
    FixedHorizonUcb::new(a.count(), a.number())
}

fn learnt(a: &mut Inputs) -> Result<(Vec<f64>, Vec<Option<f64>>)> {
    let mut learner = BanditLearner::new(a.count(), HorizonFreeUcb::new(a.number())?)?;
    a.outcomes().iter().try_for_each(|&reward| learner.observe(reward))?;
    Ok((learner.indices(), learner.means()))
}

/// A bonus like those of the book, but of any size.
fn bonus(a: &mut Inputs) -> impl Fn(usize) -> f64 + Clone + Sync + use<> {
    let size = a.number();
    move |n| size / (n as f64).sqrt()
}

sweep!(bandits, |a| [
    learnt(a)?,
    ucb(a)?.bonus(a.count()),
    HorizonFreeUcb::new(a.number())?.bonus(a.count(), a.count()),
    arms(a)?.pull(a.count(), &mut a.rng())?,
    arms(a)?.play(ucb_with_bonus(bonus(a)), a.count(), &mut a.rng())?.regrets(),
    arms(a)?.regret(ucb(a)?, a.count(), a.count(), &mut a.rng())?,
    arms(a)?.regret_curve(Greedy, &a.counts(), a.count(), &mut a.rng())?.band(),
    coins(a)?.histories(Greedy, a.pick(&[0, 1, 4, 100, usize::MAX]))?,
    coins(a)?.exact_pulls(ucb(a)?, a.count())?,
    coins(a)?.exact_regret(Greedy, a.count())?,
    coins(a)?.bad_event_probability(a.count(), a.count(), bonus(a), bonus(a))?,
    Bandit::binned(a.count(), {
        let c = a.number();
        move |x| c * x
    })?,
    binned_ucb_regret(|x| x, a.number(), a.count(), a.count(), a.count(), &mut a.rng())?,
    binning_bias_bound(a.number(), a.number(), a.count())?,
    binned_regret_bound(a.number(), a.number(), a.count(), a.count())?,
    holder_bins(a.number(), a.count())?,
    holder_regret_bound(a.number(), a.number(), a.count())?,
    history_divergence(&a.list(), &a.list())?,
    kl_bernoulli_lower_bound(a.number(), a.number())?,
    pulls_lower_bound(a.number(), a.number(), a.number())?,
    regret_lower_rate(&a.list(), a.number(), a.number())?,
    ucb_pull_cap(a.number(), bonus(a))?,
    ucb_regret_bound(&a.list(), a.count(), bonus(a), {
        let p = a.number();
        move |_| Ok(p)
    })?,
    blockwise_regret_bound(&a.list(), &a.counts(), |_, n| 1.0 / n as f64, |_, _, _| Ok(0.1))?,
    fixed_horizon_regret_bound(&a.list(), a.number(), a.count())?,
    horizon_free_regret_bound(&a.list(), a.number(), a.count())?,
]);
