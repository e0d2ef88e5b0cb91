//! Finding a minimiser to many digits, with no step size to choose: L-BFGS.

use std::collections::VecDeque;

use nalgebra::DVector;

use crate::error::{Error, Result};
use crate::special::norm;

const MOST_STEPS: usize = 10_000;
const REMEMBERED: usize = 20;

/// A descent that bends each gradient by the curvature that its last moves have revealed.
pub(super) struct Minimiser<G> {
    gradient: G,
    theta: DVector<f64>,
    g: DVector<f64>,
    /// Each recent move, and the change of gradient that it caused.
    moves: VecDeque<(DVector<f64>, DVector<f64>)>,
}

impl<G: Fn(&DVector<f64>) -> Result<DVector<f64>>> Minimiser<G> {
    pub fn from_zero(dimension: usize, gradient: G) -> Result<Self> {
        let theta = DVector::zeros(dimension);
        Ok(Self { g: gradient(&theta)?, gradient, theta, moves: VecDeque::new() })
    }

    pub fn until_gradient_is_below(&mut self, limits: &DVector<f64>) -> Result<&DVector<f64>> {
        for _ in 0..MOST_STEPS {
            if self.g.iter().zip(limits).all(|(g, &limit)| g.abs() <= limit) {
                return Ok(&self.theta);
            }
            let Some((theta, g)) = self.search_along(&self.direction())? else { break };
            if self.moves.len() == REMEMBERED {
                self.moves.pop_front();
            }
            self.moves.push_back((&theta - &self.theta, &g - &self.g));
            (self.theta, self.g) = (theta, g);
        }
        Err(Error::Numerical(
            "no point was found where the gradient of the risk vanishes: put the features on one \
             scale or, if the loss has a corner, use a descent"
                .to_owned(),
        ))
    }

    /// The two-loop recursion, which applies an estimate of the inverse Hessian to −g.
    fn direction(&self) -> DVector<f64> {
        let mut direction = -&self.g;
        let Some((last_move, last_change)) = self.moves.back() else {
            return direction / norm(self.g.as_slice());
        };
        let mut shares = Vec::with_capacity(self.moves.len());
        for (step, change) in self.moves.iter().rev() {
            let share = step.dot(&direction) / step.dot(change);
            direction.axpy(-share, change, 1.0);
            shares.push(share);
        }
        direction *= last_move.dot(last_change) / last_change.norm_squared();
        for ((step, change), share) in self.moves.iter().zip(shares.iter().rev()) {
            direction.axpy(share - change.dot(&direction) / step.dot(change), step, 1.0);
        }
        direction
    }

    /// A point of the ray where the slope has flattened, and its gradient. Slopes keep their digits
    /// near a minimum, where values no longer differ.
    fn search_along(
        &self,
        direction: &DVector<f64>,
    ) -> Result<Option<(DVector<f64>, DVector<f64>)>> {
        let fall = -self.g.dot(direction);
        let (mut short, mut long, mut length) = (0.0, f64::INFINITY, 1.0);
        for _ in 0..200 {
            let theta = &self.theta + length * direction;
            if !(fall > 0.0 && theta.iter().all(|x| x.is_finite())) {
                break;
            }
            let g = (self.gradient)(&theta)?;
            match g.dot(direction) / fall {
                slope if slope < -0.9 => short = length,
                slope if slope <= 0.1 => return Ok(Some((theta, g))),
                _ => long = length,
            }
            length = if long.is_finite() { short.midpoint(long) } else { 2.0 * length };
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_remembers_its_last_moves_and_no_more() -> Result<()> {
        let curvatures = DVector::from_fn(100, |j, _| 1.1_f64.powi(j as i32));
        let gradient = |theta: &DVector<f64>| Ok(theta.add_scalar(-1.0).component_mul(&curvatures));
        let mut minimiser = Minimiser::from_zero(100, gradient)?;
        let theta = minimiser.until_gradient_is_below(&DVector::repeat(100, 1e-9))?;
        assert!(theta.add_scalar(-1.0).amax() <= 1e-9);
        assert_eq!(minimiser.moves.len(), REMEMBERED);
        Ok(())
    }
}
