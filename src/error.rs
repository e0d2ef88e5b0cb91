//! The one error type of the crate.

use std::fmt;

/// A result whose error is, by default, mathia's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a computation was refused. Each message names the offending value.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// An argument is outside the domain of the function.
    Invalid {
        /// The argument, or the part of it at fault.
        name: String,
        /// What it has to be, as a phrase that follows "must be".
        expected: String,
        /// What it is instead.
        found: String,
    },
    /// The arguments are valid, but double precision cannot deliver the answer.
    Numerical(String),
    /// A file could not be read or written.
    File {
        /// The file, as the caller named it.
        path: String,
        /// What went wrong.
        reason: String,
    },
}

impl Error {
    /// The error "`name` must be `expected`, but it is `found`".
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let error = Error::invalid("the step", "positive", -1.5);
    /// assert_eq!(error.to_string(), "the step must be positive, but it is -1.5");
    /// ```
    pub fn invalid(
        name: impl fmt::Display,
        expected: impl fmt::Display,
        found: impl fmt::Display,
    ) -> Self {
        Self::invalid_in_words([&name, &expected, &found])
    }

    #[cold]
    fn invalid_in_words(parts: [&dyn fmt::Display; 3]) -> Self {
        let [name, expected, found] = parts.map(ToString::to_string);
        Self::Invalid { name, expected, found }
    }

    pub(crate) fn file(path: &std::path::Path, reason: impl fmt::Display) -> Self {
        Self::File { path: path.display().to_string(), reason: reason.to_string() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invalid { name, expected, found } => {
                write!(f, "{name} must be {expected}, but it is {found}")
            }
            Self::Numerical(reason) => f.write_str(reason),
            Self::File { path, reason } => write!(f, "{path}: {reason}"),
        }
    }
}

// Notebooks, `main` and `unwrap` all print errors through `Debug`, so it gives the sentence too.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
