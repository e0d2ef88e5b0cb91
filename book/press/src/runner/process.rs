//! A child process under limits on time, memory and output.

use std::fmt;
use std::fs::File;
use std::io::{Read, Seek};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use wait_timeout::ChildExt;

use super::group::Group;

const MOST_PRINTED: u64 = 32_000_000;
const MOST_MEMORY: u64 = 4_000_000_000;

pub(super) struct Finished {
    pub stdout: String,
    pub stderr: String,
    pub failure: Option<Failure>,
}

/// How a process went wrong. It displays as a phrase that follows the process's name.
pub(super) enum Failure {
    Ended(ExitStatus),
    TooLong(Duration),
    TooLarge,
    PrintedTooMuch,
    Unwanted,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ended(status) => write!(f, "ended with {status}"),
            Self::TooLong(time) => {
                write!(f, "was stopped at the time limit of {} s", time.as_secs())
            }
            Self::TooLarge => {
                write!(f, "needed more than {} GB of memory", MOST_MEMORY / 1_000_000_000)
            }
            Self::PrintedTooMuch => write!(f, "printed more than {} MB", MOST_PRINTED / 1_000_000),
            Self::Unwanted => write!(f, "was stopped"),
        }
    }
}

/// Runs `command` for as long as `is_wanted` says yes. Whatever it started ends with it.
pub(super) fn run(
    command: &Command,
    time_limit: Duration,
    is_wanted: &mut dyn FnMut() -> bool,
) -> Result<Finished> {
    const STEP: Duration = Duration::from_millis(50);
    // Files never fill up and block the child, as pipes would.
    let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
    let (group, mut member) = Group::around(command, MOST_MEMORY)?;
    member.stdin(Stdio::null()).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    let mut child = member.spawn().with_context(|| format!("starting {command:?}"))?;
    let clock = Instant::now();
    let mut failure = loop {
        let status = child.wait_timeout(STEP)?;
        if stdout.metadata()?.len() + stderr.metadata()?.len() > MOST_PRINTED {
            break Some(Failure::PrintedTooMuch);
        } else if let Some(status) = status {
            break (!status.success()).then_some(Failure::Ended(status));
        } else if clock.elapsed() >= time_limit {
            break Some(Failure::TooLong(time_limit));
        } else if !is_wanted() {
            break Some(Failure::Unwanted);
        }
    };
    drop(group);
    child.kill()?;
    child.wait()?;
    let (stdout, stderr) = (read(stdout)?, read(stderr)?);
    if matches!(failure, Some(Failure::Ended(_))) && stderr.contains("memory allocation of ") {
        failure = Some(Failure::TooLarge);
    }
    Ok(Finished { stdout, stderr, failure })
}

fn read(mut file: File) -> Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(MOST_PRINTED).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy_owned(bytes))
}
