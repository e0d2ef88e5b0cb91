//! The browser that prints.

use std::fmt;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use lopdf::Document;
use regex::Regex;
use wait_timeout::ChildExt;

const NAMES: [&str; 5] =
    ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];
/// The first version that can put page numbers in the margin.
const OLDEST: u32 = 131;
const TIME_LIMIT: Duration = Duration::from_secs(20 * 60);
const FLAGS: [&str; 9] = [
    "--headless",
    "--disable-gpu",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-pdf-header-footer",
    // Tags would describe each piece of each formula.
    "--disable-pdf-tagging",
];

#[derive(Debug)]
pub(super) struct Browser(PathBuf);

impl Browser {
    /// The browser that the reader has `named`, or else the first on the PATH.
    pub fn find(named: Option<&Path>) -> Result<Self> {
        let ask = |program: &Path| {
            let output = Command::new(program).arg("--version").output();
            output.map(|output| (program.to_owned(), output.stdout))
        };
        let (program, version) = match named {
            Some(program) => ask(program)
                .with_context(|| format!("cannot start the browser `{}`", program.display()))?,
            None => NAMES.iter().find_map(|name| ask(Path::new(name)).ok()).with_context(|| {
                format!(
                    "the PDF is printed by Chromium or Chrome, and the PATH has none of {}: \
                     install one, or name it with `cargo book pdf --browser PROGRAM`",
                    NAMES.join(", ")
                )
            })?,
        };
        let version = String::from_utf8_lossy(&version);
        ensure!(
            is_recent(&version),
            "the PDF needs Chromium or Chrome {OLDEST} or later, and `{} --version` says {:?}",
            program.display(),
            version.lines().next().unwrap_or_default()
        );
        Ok(Self(program))
    }

    pub fn print(&self, page: &Path) -> Result<Document> {
        let scratch = tempfile::tempdir()?;
        let [profile, pdf, log] = ["profile", "out.pdf", "log"].map(|f| scratch.path().join(f));
        let messages = File::create(&log)?;
        let mut command = Command::new(&self.0);
        command.args(FLAGS).stdin(Stdio::null()).stdout(messages.try_clone()?).stderr(messages);
        // The sandbox refuses to start for root.
        #[cfg(unix)]
        command.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
        command.arg(format!("--user-data-dir={}", profile.display()));
        command.arg(format!("--print-to-pdf={}", pdf.display())).arg(page);

        let mut child = command.spawn().with_context(|| format!("cannot start {self}"))?;
        let Some(status) = child.wait_timeout(TIME_LIMIT)? else {
            child.kill()?;
            child.wait()?;
            bail!("{self} was stopped after {} minutes", TIME_LIMIT.as_secs() / 60);
        };
        ensure!(
            status.success() && pdf.exists(),
            "{self} did not print {} ({status}):\n{}",
            page.display(),
            String::from_utf8_lossy(&fs::read(log)?)
        );
        Document::load(pdf).with_context(|| format!("reading what {self} printed"))
    }
}

impl fmt::Display for Browser {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.display().fmt(f)
    }
}

fn is_recent(version: &str) -> bool {
    let major = Regex::new(r"(\d+)\.\d+\.\d+\.\d+").unwrap().captures(version);
    major.and_then(|found| found[1].parse().ok()).is_some_and(|major: u32| major >= OLDEST)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_recent_chromium_will_do() {
        assert!(is_recent("Chromium 156.0.8078.159 built on Debian GNU/Linux 12 (bookworm)"));
        assert!(is_recent("Google Chrome 131.0.6778.85"));
        assert!(!is_recent("Google Chrome 130.0.6723.116"));
        assert!(!is_recent("Mozilla Firefox 140.0.4"));
    }

    #[test]
    fn a_wrong_browser_is_named() {
        let error = |program| Browser::find(Some(Path::new(program))).unwrap_err().to_string();
        assert_eq!(error("no/such/chrome"), "cannot start the browser `no/such/chrome`");
        assert!(error(env!("CARGO")).contains("--version` says \"cargo 1."));
    }
}
