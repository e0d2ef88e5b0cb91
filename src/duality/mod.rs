//! Appendix C: Lagrangian duality.

pub(crate) mod checks;
