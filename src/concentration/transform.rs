//! The moment generating function of a finite law, and what follows from it.

use super::FiniteLaw;
use crate::error::Result;
use crate::require;
use crate::search::peak;
use crate::special::exp_gap;

impl FiniteLaw {
    /// The log-MGF log E e^(sX). For a centred law it keeps its digits however small `s` is.
    ///
    /// # Errors
    /// If `s` is not finite, or the result overflows.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let sign = FiniteLaw::fair_sign(); // E e^(sX) = cosh s
    /// assert_eq!(rounded(sign.log_mgf(1e-10)?), "5e-21");
    /// assert_eq!(rounded(sign.log_mgf(1000.0)?), "999.3"); // 1000 − log 2
    /// # Ok::<(), Error>(())
    /// ```
    pub fn log_mgf(&self, s: f64) -> Result<f64> {
        require::finite("s", s)?;
        let value = if self.mean() == 0.0 || (s * self.width()).abs() < 1.0 {
            s * self.mean() + self.centred_log_mgf(s)
        } else {
            self.log_mgf_about(0.0, s)
        };
        require::representable("the log-MGF", value)
    }

    /// The tilted law, which reweights each value x in proportion to e^(sx). Its mean and variance
    /// are the first two derivatives of the log-MGF at `s`.
    ///
    /// # Errors
    /// If `s` is not finite.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let tilted = FiniteLaw::bernoulli(0.5)?.tilted(3.0_f64.ln())?; // odds of 3 to 1
    /// assert_eq!(rounded(tilted.mean()), "0.75");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn tilted(&self, s: f64) -> Result<Self> {
        require::finite("s", s)?;
        let end = self.favoured_end(s);
        let weight = |x: f64| (s * (x - end)).exp();
        let total = self.sum_of(weight);
        Self::new(self.atoms().iter().map(|&(x, p)| (x, p * weight(x) / total)))
    }

    /// The least σ² for which X − E X is in subG(σ²): the supremum over s of 2 log E e^(s(X − E X))/s².
    ///
    /// It is found by a scan of s on a geometric grid, with each local peak refined. Costs about a
    /// thousand evaluations of the log-MGF.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// assert_eq!(rounded(FiniteLaw::fair_sign().optimal_proxy()), "1");
    /// assert_eq!(rounded(FiniteLaw::bernoulli(0.1)?.optimal_proxy()), "0.1820"); // 0.4/log 9
    /// # Ok::<(), Error>(())
    /// ```
    pub fn optimal_proxy(&self) -> f64 {
        const STRIDE: f64 = 1.125;
        let width = self.width();
        if width < f64::MIN_POSITIVE.sqrt() {
            return 0.0;
        }
        // In units where the width is 1. As s tends to 0, the ratio tends to the variance.
        let ratio = |s: f64| 2.0 * self.centred_log_mgf(s / width) / (s * s);
        let mut best = self.sum_of(|x| ((x - self.mean()) / width).powi(2));
        for first in [-1e-8_f64, 1e-8] {
            let (mut s, mut before, mut here) = (first, ratio(first / STRIDE), ratio(first));
            // The log-MGF is at most |s|, so the ratio is at most 2/|s|.
            while best * s.abs() < 2.0 * STRIDE {
                let after = ratio(s * STRIDE);
                if here > before && here >= after {
                    best = best.max(peak(s / STRIDE, s * STRIDE, ratio));
                }
                (s, before, here, best) = (s * STRIDE, here, after, best.max(here));
            }
        }
        best * width * width
    }

    fn centred_log_mgf(&self, s: f64) -> f64 {
        if (s * self.width()).abs() > 500.0 {
            return self.log_mgf_about(self.mean(), s);
        }
        // The term of first order has expectation 0, and what remains is a sum of positive terms.
        self.sum_of(|x| exp_gap(s * (x - self.mean()))).ln_1p()
    }

    /// log E e^(s(X − centre)), with the largest exponential taken out so that none overflows.
    fn log_mgf_about(&self, centre: f64, s: f64) -> f64 {
        let end = self.favoured_end(s);
        s * (end - centre) + self.sum_of(|x| (s * (x - end)).exp()).ln()
    }

    fn favoured_end(&self, s: f64) -> f64 {
        let (least, most) = self.ends();
        if s > 0.0 { most } else { least }
    }
}
