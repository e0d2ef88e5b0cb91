//! A running kernel, to which cells are sent one at a time.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::compare::{self, Shown};
use super::notebook::Output;
use crate::notebook::DEPENDENCY;
use crate::tools::cannot_start;

pub struct Session {
    client: Child,
    answers: Lines<BufReader<ChildStdout>>,
    limit: Duration,
}

impl Session {
    /// Starts a kernel in the folder of `python`, with a time limit for each cell.
    pub fn start(python: &mut Command, limit: Duration) -> Result<Self> {
        python.args(["-c", include_str!("execute.py"), &limit.as_secs().to_string()]);
        python.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut client = python.spawn().with_context(|| cannot_start(python))?;
        let answers = BufReader::new(client.stdout.take().context("no pipe")?).lines();
        Ok(Self { client, answers, limit })
    }

    /// What a cell shows, errors included. After an `Err`, the kernel is gone.
    pub fn run(&mut self, code: &str) -> Result<Shown> {
        let cells = self.client.stdin.as_mut().context("no pipe")?;
        let sent = writeln!(cells, "{}", serde_json::to_string(code)?);
        let answer = sent.ok().and_then(|()| self.answers.next()).with_context(|| {
            format!("the kernel died, or gave no answer in {} s", self.limit.as_secs())
        })??;
        Ok(Shown::of(&serde_json::from_str::<Vec<Output>>(&answer)?))
    }

    /// Runs a cell that must succeed and show nothing.
    pub fn run_quietly(&mut self, code: &str) -> Result<()> {
        match compare::fault(&Shown::default(), &self.run(code)?) {
            Some(fault) => bail!("the kernel cannot run `{code}`: {fault}"),
            None => Ok(()),
        }
    }

    /// Forgets every variable and item, and restarts the process that runs the cells.
    ///
    /// What stays is the kernel's analysis of the library, which takes a new one 25 s. The `?`
    /// stands in for the one in the launcher's prelude.
    pub fn clear(&mut self) -> Result<()> {
        self.run_quietly(&format!(":clear\n{DEPENDENCY}\nOk::<(), u8>(())?;"))
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        // Waiting closes the client's input, upon which it stops the kernel.
        let _ = self.client.wait();
    }
}
