//! No public function panics, hangs or returns NaN, whatever it is given.
//!
//! `CALLS=20000 cargo test --test hostile` digs deeper than the default.

mod inputs;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;
use std::{env, fs, thread};

use inputs::Inputs;
use mathia::Result;

/// Each call takes milliseconds, so one that outlasts this will never end.
const FOREVER: Duration = Duration::from_secs(60);

type Call = (&'static str, fn(&mut Inputs) -> Result<String>);

/// A test that evaluates each expression on many inputs.
macro_rules! sweep {
    ($name:ident, |$inputs:ident| [$($call:expr,)+]) => {
        #[test]
        fn $name() {
            crate::sweep(&[$((stringify!($call), |$inputs| Ok(format!("{:?}", $call))),)+]);
        }
    };
}

mod learning;
mod matrices;
mod probability;

fn sweep(calls: &[Call]) {
    let faults: Vec<String> = calls.iter().filter_map(|&call| first_fault(call)).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

fn first_fault((code, call): Call) -> Option<String> {
    let count: u64 = env::var("CALLS").map_or(400, |count| count.parse().unwrap());
    let (sender, outcomes) = channel();
    thread::spawn(move || {
        (0..count).try_for_each(|seed| {
            let mut inputs = Inputs::new(seed);
            let outcome = catch_unwind(AssertUnwindSafe(|| call(&mut inputs)));
            sender.send((outcome.ok(), inputs.drawn)).ok()
        })
    });
    let mut has_answered = false;
    for seed in 0.. {
        let (outcome, drawn) = match outcomes.recv_timeout(FOREVER) {
            Ok(received) => received,
            Err(RecvTimeoutError::Timeout) => return Some(format!("{code}\nhangs on seed {seed}")),
            Err(RecvTimeoutError::Disconnected) => break,
        };
        match outcome {
            None => return Some(format!("{code}\npanics on {}", drawn.join(", "))),
            Some(Ok(shown)) if shown.contains("NaN") => {
                return Some(format!("{code}\ngives {shown}\non {}", drawn.join(", ")));
            }
            Some(result) => has_answered |= result.is_ok(),
        }
    }
    (!has_answered).then(|| format!("{code}\nrefuses every input, so only its guards are tested"))
}

/// Figures, tables and graders take other kinds of input, and have tests of their own.
#[test]
fn every_function_of_the_chapters_that_can_fail_is_swept() {
    let swept =
        [include_str!("learning.rs"), include_str!("matrices.rs"), include_str!("probability.rs")]
            .concat();
    let apart =
        ["catalogue.rs", "check", "checks", "data", "display", "plot", "practice", "ozone.rs"];
    let (mut paths, mut missing) = (vec![std::path::PathBuf::from("src")], Vec::new());
    while let Some(path) = paths.pop() {
        if apart.iter().any(|name| path.ends_with(name)) {
            continue;
        } else if path.is_dir() {
            paths.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
            continue;
        }
        for rest in fs::read_to_string(&path).unwrap().split("pub fn ").skip(1) {
            let signature = rest.split('{').next().unwrap();
            let name = signature.split(['(', '<']).next().unwrap();
            let is_swept =
                [" ", ".", ":", "("].iter().any(|b| swept.contains(&format!("{b}{name}(")));
            if signature.contains("-> Result") && !is_swept && !is_private(&path) {
                missing.push(format!("{}: {name}", path.display()));
            }
        }
    }
    assert!(missing.is_empty(), "{missing:#?}");
}

fn is_private(file: &std::path::Path) -> bool {
    let code = fs::read_to_string(file).unwrap();
    ["pub(super) struct", "pub(crate) struct"].iter().any(|kind| code.contains(kind))
        && !code.contains("\npub ")
}
