//! Calling a function that may panic.

use std::cell::Cell;
use std::fmt;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use super::value::Value;
use crate::error::{Error, Result};

/// Why a function gave no answer.
pub(super) enum Stop {
    Unwritten,
    Panic(String),
    Error(Error),
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unwritten => f.write_str("Your function reached a todo!()."),
            Self::Panic(message) => {
                write!(f, "Your function panicked: {}.", message.trim_end_matches('.'))
            }
            Self::Error(error) => write!(f, "Your function returned an error: {error}."),
        }
    }
}

thread_local! {
    static IS_ATTEMPTING: Cell<bool> = const { Cell::new(false) };
}

/// Calls the function, and turns its panic into a value instead of a message on stderr.
pub(super) fn attempt(function: &dyn Fn() -> Result<Value>) -> Result<Value, Stop> {
    // The hook belongs to the whole process. Swapping it for each call would race with other
    // threads, so it is wrapped once, and each thread says when it wants silence.
    static WRAP_HOOK: Once = Once::new();
    WRAP_HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_ATTEMPTING.get() {
                usual(info);
            }
        }));
    });
    let was_attempting = IS_ATTEMPTING.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(function));
    IS_ATTEMPTING.set(was_attempting);
    let payload = match outcome {
        Ok(answer) => return answer.map_err(Stop::Error),
        Err(payload) => payload,
    };
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    let message = formatted.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
    // The words of `todo!` and of `unimplemented!`.
    if message.starts_with("not yet implemented") || message.starts_with("not implemented") {
        return Err(Stop::Unwritten);
    }
    Err(Stop::Panic(message.to_owned()))
}
