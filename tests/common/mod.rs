//! What several test files assert.

use mathia::prelude::Result;

/// The call failed, with these words in its message.
#[track_caller]
pub fn assert_refused<T>(result: Result<T>, words: &str) {
    let Err(error) = result else { panic!("no error, though one with {words:?} was due") };
    assert!(error.to_string().contains(words), "{error:?} lacks {words:?}");
}
