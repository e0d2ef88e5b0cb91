//! The checks of Chapter 7.

mod interpreting;

use crate::check::Check;

pub(crate) const CHECKS: &[Check] =
    &[interpreting::PROJECTION_FORMULAS, interpreting::UNEXPLAINED_VARIANCE];
