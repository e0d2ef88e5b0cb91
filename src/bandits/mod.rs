//! Chapter 4: multi-armed bandits.
//!
//! A [`Bandit`] holds the laws of the arms, an [`IndexPolicy`] scores them, and a [`BanditLearner`]
//! pulls the arm with the best score. Arms are numbered from 0 in code, and from 1 in the book and
//! in tables. Rounds are numbered from 1. A *proxy* is σ², never σ.
//!
//! ```
//! use mathia::prelude::*;
//!
//! let bandit = Bandit::gaussian(&[1.0, 0.0], 1.0)?;
//! let regret = bandit.regret(FixedHorizonUcb::new(1000, 1.0)?, 1000, 200, &mut seeded(7))?;
//! assert!(regret.mean() < fixed_horizon_regret_bound(bandit.gaps(), 1.0, 1000)?);
//! # Ok::<(), Error>(())
//! ```

mod bandit;
pub(crate) mod checks;
mod continuum;
mod exact;
mod learner;
mod lower_bounds;
mod policies;
mod regret;
mod run;
mod upper_bounds;

pub use bandit::Bandit;
pub use continuum::{
    binned_regret_bound, binned_ucb_regret, binning_bias_bound, holder_bins, holder_regret_bound,
};
pub use learner::BanditLearner;
pub use lower_bounds::{
    history_divergence, kl_bernoulli_lower_bound, pulls_lower_bound, regret_lower_rate,
};
pub use policies::{
    FixedHorizonUcb, Greedy, HorizonFreeUcb, IndexPolicy, ucb_with_bonus, ucb_with_growing_bonus,
};
pub use regret::{RegretCurve, RegretEstimate};
pub use run::BanditRun;
pub use upper_bounds::{
    blockwise_regret_bound, fixed_horizon_regret_bound, horizon_free_regret_bound, ucb_pull_cap,
    ucb_regret_bound,
};
