//! Builds the mathia book and its notebooks.

fn main() {}
