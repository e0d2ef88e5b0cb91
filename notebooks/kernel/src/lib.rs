//! mathia as one shared library. Linked statically, each cell would start its own thread pool.

pub use mathia::*;
