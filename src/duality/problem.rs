//! The problem (C.1) and its Lagrangian (C.2).

use std::fmt;

use nalgebra::DVector;

use super::Multipliers;
use crate::error::Result;
use crate::require;

type Map<T> = Box<dyn Fn(&DVector<f64>) -> T + Send + Sync>;

/// A function with its gradient.
pub(super) struct Function {
    name: String,
    value: Map<f64>,
    gradient: Map<DVector<f64>>,
}

impl Function {
    pub fn value(&self, x: &DVector<f64>) -> Result<f64> {
        let value = (self.value)(x);
        require::finite(format_args!("{} at x", self.name), value)?;
        Ok(value)
    }

    pub fn gradient(&self, x: &DVector<f64>) -> Result<DVector<f64>> {
        let (gradient, name) = ((self.gradient)(x), format!("the gradient of {}", self.name));
        require::length(&name, gradient.len(), x.len())?;
        require::sample(&name, gradient.as_slice())?;
        Ok(gradient)
    }
}

/// The problem (C.1): minimise f(x) subject to every gⱼ(x) ≤ 0 and every ℓᵢ(x) = 0.
///
/// Each function comes with its gradient. The [module's example](super) builds one.
pub struct ConstrainedProblem {
    objective: Function,
    pub(super) inequalities: Vec<Function>,
    pub(super) equalities: Vec<Function>,
    dimension: Option<usize>,
}

impl ConstrainedProblem {
    /// The problem of minimising f, with no constraint yet.
    pub fn minimise(
        f: impl Fn(&DVector<f64>) -> f64 + Send + Sync + 'static,
        gradient: impl Fn(&DVector<f64>) -> DVector<f64> + Send + Sync + 'static,
    ) -> Self {
        let name = "the objective".to_owned();
        let objective = Function { name, value: Box::new(f), gradient: Box::new(gradient) };
        Self { objective, inequalities: Vec::new(), equalities: Vec::new(), dimension: None }
    }

    /// Adds the constraint g(x) ≤ 0.
    #[must_use]
    pub fn inequality(
        mut self,
        g: impl Fn(&DVector<f64>) -> f64 + Send + Sync + 'static,
        gradient: impl Fn(&DVector<f64>) -> DVector<f64> + Send + Sync + 'static,
    ) -> Self {
        let name = format!("inequality {}", self.inequalities.len());
        self.inequalities.push(Function { name, value: Box::new(g), gradient: Box::new(gradient) });
        self
    }

    /// Adds the constraint ℓ(x) = 0.
    #[must_use]
    pub fn equality(
        mut self,
        l: impl Fn(&DVector<f64>) -> f64 + Send + Sync + 'static,
        gradient: impl Fn(&DVector<f64>) -> DVector<f64> + Send + Sync + 'static,
    ) -> Self {
        let name = format!("equality {}", self.equalities.len());
        self.equalities.push(Function { name, value: Box::new(l), gradient: Box::new(gradient) });
        self
    }

    /// Adds the d inequalities −xⱼ ≤ 0 and the equality Σ xⱼ − 1 = 0.
    ///
    /// # Errors
    /// If d is 0 or above 10,000, or differs from that of an earlier call. The gradients of these
    /// constraints cost O(d²).
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let problem = ConstrainedProblem::minimise(|x| x.norm_squared(), |x| 2.0 * x).on_simplex(2)?;
    /// let x = dvector![0.5, 0.5];
    /// assert!(problem.kkt_residuals(&x, &Multipliers::on_simplex(&(2.0 * &x))?)?.vanish());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn on_simplex(mut self, d: usize) -> Result<Self> {
        require::count_in("the dimension", d, 1..=10_000)?;
        require::length("x", d, self.dimension.replace(d).unwrap_or(d))?;
        for j in 0..d {
            let gradient = move |_: &_| DVector::from_fn(d, |k, _| if k == j { -1.0 } else { 0.0 });
            self = self.inequality(move |x| -x[j], gradient);
        }
        Ok(self.equality(|x| x.sum() - 1.0, |x| x.map(|_| 1.0)))
    }

    /// The Lagrangian (C.2), L(x, λ, μ) = f(x) + Σ λⱼgⱼ(x) + Σ μᵢℓᵢ(x).
    ///
    /// # Errors
    /// If there is not one multiplier a constraint, or if x, a multiplier or a value is not finite.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let problem = ConstrainedProblem::minimise(|x| x[0] * x[0], |x| 2.0 * x)
    ///     .inequality(|x| 1.0 - x[0], |_| dvector![-1.0]);
    /// assert_eq!(problem.lagrangian(&dvector![3.0], &Multipliers::new(&[2.0], &[]))?, 9.0 - 4.0);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn lagrangian(&self, x: &DVector<f64>, multipliers: &Multipliers) -> Result<f64> {
        let terms = self.terms(x, multipliers)?.map(|(weight, term)| Ok(weight * term.value(x)?));
        require::representable("the Lagrangian", terms.sum::<Result<f64>>()?)
    }

    /// ∇ₓL, and in each coordinate the sum of the sizes of its terms.
    pub(super) fn slope(
        &self,
        x: &DVector<f64>,
        multipliers: &Multipliers,
    ) -> Result<(DVector<f64>, DVector<f64>)> {
        let (mut slope, mut sizes) = (DVector::zeros(x.len()), DVector::zeros(x.len()));
        for (weight, term) in self.terms(x, multipliers)? {
            let part = weight * term.gradient(x)?;
            sizes += part.abs();
            slope += part;
        }
        require::representable("the gradient of the Lagrangian", sizes.max())?;
        Ok((slope, sizes))
    }

    /// The functions that make up the Lagrangian, each with its weight, once the input is valid.
    fn terms(
        &self,
        x: &DVector<f64>,
        Multipliers { lambda, mu }: &Multipliers,
    ) -> Result<impl Iterator<Item = (f64, &Function)>> {
        require::sample("x", x.as_slice())?;
        require::length("x", x.len(), self.dimension.unwrap_or(x.len()))?;
        for (name, weights, functions) in
            [("λ", lambda, &self.inequalities), ("μ", mu, &self.equalities)]
        {
            require::length(name, weights.len(), functions.len())?;
            for (j, &weight) in weights.iter().enumerate() {
                require::finite(format_args!("{name}[{j}]"), weight)?;
            }
        }
        let functions =
            [&self.objective].into_iter().chain(&self.inequalities).chain(&self.equalities);
        Ok([1.0].iter().chain(lambda).chain(mu).copied().zip(functions))
    }
}

impl fmt::Debug for ConstrainedProblem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ConstrainedProblem")
            .field("inequalities", &self.inequalities.len())
            .field("equalities", &self.equalities.len())
            .finish()
    }
}
