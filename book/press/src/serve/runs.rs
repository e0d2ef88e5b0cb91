//! The cells that readers are running.

use std::collections::HashMap;
use std::sync::Mutex;
use std::thread;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use serde::Deserialize;
use serde_json::{Value, json};

use super::builder::Builder;
use super::reply::Reply;
use crate::runner::{Attempt, Problem};
use crate::site::output_html;

/// A browser opens six connections to a server, and Stop needs one of them.
const MOST_AT_ONCE: usize = 4;
/// More text than this, or more errors, would only slow the page down.
const MOST_SHOWN_BYTES: usize = 50_000;
const MOST_PROBLEMS: usize = 10;
/// The parser recurses at each bracket, and must survive a request full of them.
const STACK_BYTES: usize = 1 << 29;

#[derive(Deserialize)]
pub(super) struct Order {
    /// The page's name for this run, by which it can stop it.
    id: String,
    earlier: Vec<String>,
    code: String,
}

pub(super) struct Runs {
    time_limit: Duration,
    /// Whether each run, by its id, may go on.
    going: Mutex<HashMap<String, bool>>,
}

/// Holds one of the places until it is dropped.
pub(super) struct Run<'a> {
    runs: &'a Runs,
    order: Order,
}

impl Runs {
    pub fn new(time_limit: Duration) -> Self {
        Self { time_limit, going: Mutex::default() }
    }

    pub fn accept(&self, order: Order) -> Result<Run<'_>, Reply> {
        let mut going = self.going.lock().unwrap();
        if going.contains_key(&order.id) {
            return Err(Reply::refusal(409, format!("The run {:?} has already begun.", order.id)));
        } else if going.len() >= MOST_AT_ONCE {
            let why = format!("{MOST_AT_ONCE} cells are running already. Stop one, or wait.");
            return Err(Reply::refusal(429, why));
        }
        going.insert(order.id.clone(), true);
        Ok(Run { runs: self, order })
    }

    pub fn stop(&self, id: &str) {
        if let Some(may_go_on) = self.going.lock().unwrap().get_mut(id) {
            *may_go_on = false;
        }
    }
}

impl Run<'_> {
    /// Runs the cell, unless it is stopped or no longer awaited, and returns what the page shows.
    pub fn complete(self, builder: &Builder, mut is_awaited: impl FnMut() -> bool + Send) -> Value {
        let Order { id, earlier, code } = &self.order;
        let mut is_wanted = || is_awaited() && self.runs.going.lock().unwrap()[id];
        let attempt = || {
            let mut runner = loop {
                if let Some(runner) = builder.runner() {
                    break runner;
                }
                ensure!(is_wanted(), "the cell was stopped");
                thread::sleep(Duration::from_millis(50));
            };
            runner.time_limit = self.runs.time_limit;
            runner.attempt(earlier, code, &mut is_wanted)
        };
        let attempt = thread::scope(|scope| -> Result<_> {
            let worker = thread::Builder::new().stack_size(STACK_BYTES);
            worker.spawn_scoped(scope, attempt)?.join().map_err(|_| anyhow!("the press failed"))?
        });
        shown(attempt.unwrap_or_else(|error| {
            let problem =
                Problem { cell: earlier.len(), line: None, message: format!("{error:#}") };
            Attempt { problems: vec![problem], ..Attempt::default() }
        }))
    }
}

impl Drop for Run<'_> {
    fn drop(&mut self) {
        self.runs.going.lock().unwrap().remove(&self.order.id);
    }
}

fn shown(Attempt { mut output, mut stderr, mut problems, used }: Attempt) -> Value {
    problems.truncate(MOST_PROBLEMS);
    let messages = problems.iter_mut().map(|problem| &mut problem.message);
    let texts = [&mut output.stdout, &mut stderr].into_iter().chain(&mut output.text);
    for text in texts.chain(messages).filter(|text| text.len() > MOST_SHOWN_BYTES) {
        let left_out = text.split_off(text.floor_char_boundary(MOST_SHOWN_BYTES)).len();
        *text += &format!("\n… and {left_out} more bytes");
    }
    json!({ "html": output_html(&output), "stderr": stderr, "problems": problems, "used": used })
}
