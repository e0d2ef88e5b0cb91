//! Tables and data sets.
