//! The labs of the book, as WebAssembly.
