//! A child process under a time limit.

use std::fs::File;
use std::io::{Read, Seek};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};
use wait_timeout::ChildExt;

const MOST_BYTES: u64 = 32_000_000;

pub(super) struct Finished {
    pub stdout: String,
    pub stderr: String,
    /// How it went wrong, as a phrase that follows its name.
    pub failure: Option<String>,
}

pub(super) fn run(command: &mut Command, limit: Duration) -> Result<Finished> {
    const STEP: Duration = Duration::from_millis(100);
    // Files never fill up and block the child, as pipes would.
    let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
    command.stdin(Stdio::null()).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    let mut child = command.spawn().with_context(|| format!("starting {command:?}"))?;
    let mut waited = Duration::ZERO;
    let failure = loop {
        let status = child.wait_timeout(STEP)?;
        waited += STEP;
        if stdout.metadata()?.len() + stderr.metadata()?.len() > MOST_BYTES {
            break Some(format!("printed more than {} MB", MOST_BYTES / 1_000_000));
        } else if let Some(status) = status {
            break (!status.success()).then(|| format!("ended with {status}"));
        } else if waited >= limit {
            break Some(format!("was stopped at the time limit of {} s", limit.as_secs()));
        }
    };
    child.kill()?;
    child.wait()?;
    Ok(Finished { stdout: read(stdout)?, stderr: read(stderr)?, failure })
}

fn read(mut file: File) -> Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
