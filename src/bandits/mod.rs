//! Chapter 4: multi-armed bandits.

pub(crate) mod checks;
