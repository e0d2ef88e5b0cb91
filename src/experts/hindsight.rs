//! The rivals of a strategy: the best expert and the best constant mixture, chosen afterwards.

use nalgebra::DVector;

use super::Forecasts;
use super::aggregate::weights_table;
use crate::descent::Loss;
use crate::display::show_as_table;
use crate::error::Result;
use crate::require;
use crate::search::bracket;
use crate::vector::smallest;

/// A constant mixture, with a proof of how nearly it is the best.
#[derive(Clone, Debug, PartialEq)]
pub struct BestMixture {
    /// The weights θ.
    pub weights: DVector<f64>,
    /// Their total loss F(θ).
    pub total_loss: f64,
    /// If the loss is convex, no mixture has a total loss below `total_loss − gap`, up to rounding.
    pub gap: f64,
    names: Vec<String>,
}

show_as_table!(BestMixture, |best| weights_table(
    &[("total loss", best.total_loss)],
    &best.names,
    best.weights.as_slice()
));

impl Forecasts {
    /// The position, from 0, and the total loss of the best expert. The first wins a tie.
    ///
    /// # Errors
    /// If the loss fails, or a total overflows.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let forecasts = Forecasts::new(&dmatrix![0.0, 4.0], &dvector![3.0])?;
    /// assert_eq!(forecasts.expert_losses(SquareLoss)?, dvector![9.0, 1.0]);
    /// assert_eq!(forecasts.best_expert(SquareLoss)?, (1, 1.0));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn best_expert(&self, loss: impl Loss) -> Result<(usize, f64)> {
        Ok(self.totals(&loss)?.argmin())
    }

    /// The θ* of the simplex that minimises F(θ) = Σₜ ℓ(y(t), ⟨θ, h(t)⟩), for a convex loss.
    ///
    /// The search follows conjugate gradients on faces of the simplex. The certificate is the
    /// vertex gap ⟨∇F(θ), θ⟩ − minⱼ ∂ⱼF(θ), which a smooth loss brings down to rounding. Where a
    /// corner of the loss stops the search, it goes on with the slopes of ever shorter chords, and
    /// the gap counts what they cost: expect about six digits then, and read [`BestMixture::gap`].
    ///
    /// A step costs O(Td). A smooth loss takes a few for each expert used; at most 9 (200 + 20d)
    /// are taken.
    ///
    /// # Errors
    /// If the loss or its slope fails, or a total overflows.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// // The best constant prediction is the mean outcome, 3, which is ¾ of the way from 0 to 4.
    /// let forecasts = Forecasts::new(&dmatrix![0.0, 4.0; 0.0, 4.0], &dvector![2.0, 4.0])?;
    /// let best = forecasts.best_mixture(SquareLoss)?;
    /// assert_eq!((rounded(best.weights[1]), rounded(best.total_loss)), ("0.75".into(), "2".into()));
    /// assert!(best.gap < 1e-12);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn best_mixture(&self, loss: impl Loss) -> Result<BestMixture> {
        let mut theta = DVector::zeros(self.experts());
        theta[self.totals(&loss)?.argmin().0] = 1.0;
        let mut search = Search { forecasts: self, loss, chord: 0.0 };
        let first_gap = vertex_gap(&theta, &search.gradient(&search.mixed(&theta))?);
        let mut best = search.descend(theta, 1e-14 * first_gap)?;
        let spread = |h: &[f64]| h.iter().copied().fold(f64::MIN, f64::max) - smallest(h);
        search.chord = self.iter().map(|(h, _)| spread(h)).fold(0.0, f64::max);
        for _ in 0..8 {
            if best.gap <= 1e-9 * first_gap.max(best.total_loss.abs()) {
                break;
            }
            search.chord /= 10.0;
            let next = search.descend(best.weights.clone(), 1e-10 * first_gap)?;
            let floor = (best.total_loss - best.gap).max(next.total_loss - next.gap);
            if next.total_loss <= best.total_loss {
                best = next;
            }
            best.gap = (best.total_loss - floor).max(0.0);
        }
        Ok(best)
    }
}

/// How far F can fall below F(θ) on the simplex: no further than its tangent plane does.
fn vertex_gap(theta: &DVector<f64>, gradient: &DVector<f64>) -> f64 {
    (gradient.dot(theta) - gradient.min()).max(0.0)
}

struct Search<'a, L> {
    forecasts: &'a Forecasts,
    loss: L,
    /// Slopes are those of the chord that reaches this far to each side: the tangent, if it is 0.
    chord: f64,
}

impl<L: Loss> Search<'_, L> {
    fn descend(&self, mut theta: DVector<f64>, target: f64) -> Result<BestMixture> {
        let d = theta.len();
        let mut predictions = self.mixed(&theta);
        let mut gradient = self.gradient(&predictions)?;
        // The last step's face, steepest direction and direction, unless it ended on an edge.
        let mut last: Option<(DVector<f64>, DVector<f64>, DVector<f64>)> = None;
        for _ in 0..200 + 20 * d {
            if vertex_gap(&theta, &gradient) <= target {
                break;
            }
            let entrant = gradient.argmin().0;
            let face = DVector::from_fn(d, |j, _| f64::from(theta[j] > 0.0 || j == entrant));
            let along_face =
                |v: DVector<f64>| v.add_scalar(-v.dot(&face) / face.sum()).component_mul(&face);
            let steepest = along_face(-&gradient);
            let mut direction = steepest.clone();
            let previous = last.take().filter(|last| last.0 == face);
            if let Some((_, before, heading)) = &previous {
                let unit = before.amax();
                let (now, before) = (&steepest / unit, before / unit);
                direction +=
                    heading * (now.dot(&(&now - &before)) / before.norm_squared()).max(0.0);
            }
            // Centring again clears the rounding that would lead off the simplex.
            let direction = along_face(direction);
            let (next, is_on_edge) = self.step(&theta, &predictions, &direction)?;
            if (&next - &theta).amax() <= 4.0 * f64::EPSILON && !is_on_edge {
                match previous {
                    Some(_) => continue,
                    None => break,
                }
            }
            last = (!is_on_edge).then_some((face, steepest, direction));
            predictions = self.mixed(&next);
            (gradient, theta) = (self.gradient(&predictions)?, next);
        }
        Ok(BestMixture {
            total_loss: self.forecasts.total_of(predictions.iter().copied(), &self.loss)?,
            gap: vertex_gap(&theta, &gradient) + self.sag(&predictions)?,
            weights: theta,
            names: self.forecasts.names().to_vec(),
        })
    }

    /// The lowest point of the simplex on a ray from θ, and whether it is where the ray leaves.
    fn step(
        &self,
        theta: &DVector<f64>,
        predictions: &[f64],
        direction: &DVector<f64>,
    ) -> Result<(DVector<f64>, bool)> {
        let room = theta.zip_map(direction, |x, v| if v < 0.0 { x / -v } else { f64::INFINITY });
        let (leaver, longest) = room.argmin();
        if !longest.is_finite() {
            return Ok((theta.clone(), false));
        }
        let whole_move = direction * longest;
        let changes = self.mixed(&whole_move);
        let is_rising = |share: f64| {
            let rounds = self.forecasts.outcomes().iter().zip(predictions).zip(&changes);
            let terms = rounds.map(|((&y, p), dp)| Ok(self.slope(y, p + share * dp)? * dp));
            Ok(terms.sum::<Result<f64>>()? > 0.0)
        };
        let share = bracket(0.0, 1.0, is_rising)?.1;
        let mut next = (theta + whole_move * share).map(|x| x.max(0.0));
        if share == 1.0 {
            next[leaver] = 0.0;
        }
        Ok((&next / next.sum(), share == 1.0))
    }

    fn mixed(&self, theta: &DVector<f64>) -> Vec<f64> {
        self.forecasts.mixed(theta.as_slice()).collect()
    }

    /// ∇F, less a constant that no move on the simplex sees and that would cost digits.
    fn gradient(&self, predictions: &[f64]) -> Result<DVector<f64>> {
        let mut gradient = vec![0.0; self.forecasts.experts()];
        for ((h, y), &prediction) in self.forecasts.iter().zip(predictions) {
            let slope = self.slope(y, prediction)?;
            gradient.iter_mut().zip(h).for_each(|(g, h)| *g += slope * (h - prediction));
        }
        require::sample("the gradient of the total loss", &gradient)?;
        Ok(gradient.into())
    }

    fn slope(&self, y: f64, p: f64) -> Result<f64> {
        if self.chord == 0.0 {
            return self.loss.slope(y, p);
        }
        let rise = self.loss.value(y, p + self.chord)? - self.loss.value(y, p - self.chord)?;
        Ok(rise / (2.0 * self.chord))
    }

    /// The total by which the losses hang below the middles of their chords. A line through a
    /// loss with its chord's slope, once lowered by that much, is below the loss everywhere.
    fn sag(&self, predictions: &[f64]) -> Result<f64> {
        let total_at =
            |shift: f64| self.forecasts.total_of(predictions.iter().map(|p| p + shift), &self.loss);
        Ok((total_at(-self.chord)?.midpoint(total_at(self.chord)?) - total_at(0.0)?).max(0.0))
    }
}
