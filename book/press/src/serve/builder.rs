//! Builds the book again after each save, and keeps the last good site.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, Result};
use notify_debouncer_mini::notify::{RecommendedWatcher, RecursiveMode};
use notify_debouncer_mini::{DebounceEventResult, DebouncedEventBatch, Debouncer, new_debouncer};

use super::snapshot::Snapshot;
use crate::fault::Faults;
use crate::publish::{self, publish};
use crate::runner::Runner;

const WATCHED: [&str; 3] = ["book", "src", "data"];

pub(super) struct Builder {
    root: PathBuf,
    checkout: PathBuf,
    options: publish::Options,
    /// Locked while the library compiles, since that deletes the one that cells link to.
    runner: Mutex<Runner>,
    state: Mutex<State>,
}

#[derive(Clone)]
pub(super) struct State {
    pub site: Arc<Snapshot>,
    /// Why the last build failed, if it did.
    pub faults: Option<String>,
    pub is_building: bool,
}

impl Builder {
    /// The first build. If the pages have faults, the site of an earlier one is served with them.
    pub fn start(root: &Path, checkout: &Path, chapter: Option<String>) -> Result<Self> {
        let options = publish::Options { chapter, ..Default::default() };
        let runner = Runner::new(checkout)?;
        let faults = match publish(root, &runner, &options) {
            Ok(()) => None,
            Err(error) if error.is::<Faults>() && Snapshot::exists(root) => Some(report(&error)),
            Err(error) => return Err(error),
        };
        let state = State { site: Snapshot::take(root)?.into(), faults, is_building: false };
        let (root, checkout) = (root.to_owned(), checkout.to_owned());
        Ok(Self { root, checkout, options, runner: runner.into(), state: state.into() })
    }

    pub fn state(&self) -> State {
        self.state.lock().unwrap().clone()
    }

    /// `None` while the library compiles.
    pub fn runner(&self) -> Option<Runner> {
        self.runner.try_lock().ok().map(|runner| runner.clone())
    }

    pub fn rebuild(&self) {
        self.state.lock().unwrap().is_building = true;
        let (site, faults) = match self.build() {
            Ok(site) => (site.into(), None),
            Err(error) => (self.state().site, Some(report(&error))),
        };
        *self.state.lock().unwrap() = State { site, faults, is_building: false };
    }

    fn build(&self) -> Result<Snapshot> {
        let runner = {
            let mut runner = self.runner.lock().unwrap();
            *runner = Runner::new(&self.checkout)?;
            runner.clone()
        };
        publish(&self.root, &runner, &self.options)?;
        Snapshot::take(&self.root)
    }
}

fn report(error: &anyhow::Error) -> String {
    eprintln!("error: {error:#}");
    format!("{error:#}")
}

/// Yields after a save. Saves that pile up during a build count as one.
pub(super) struct Saves {
    events: Receiver<()>,
    _watcher: Debouncer<RecommendedWatcher>,
}

impl Saves {
    pub fn watch(root: &Path) -> Result<Self> {
        let (sender, events) = mpsc::sync_channel(1);
        let notice = move |batch: DebounceEventResult| {
            let is_noise = matches!(&batch, Ok(DebouncedEventBatch::Events(events))
                if events.iter().all(|event| is_an_editors_own(&event.path)));
            if !is_noise {
                sender.try_send(()).ok();
            }
        };
        let mut watcher = new_debouncer(Duration::from_millis(100), notice)?;
        for folder in WATCHED.map(|name| root.join(name)) {
            let watched = watcher.watcher().watch(&folder, RecursiveMode::Recursive);
            watched.with_context(|| format!("watching {}", folder.display()))?;
        }
        Ok(Self { events, _watcher: watcher })
    }
}

impl Iterator for Saves {
    type Item = ();

    fn next(&mut self) -> Option<()> {
        self.events.recv().ok()
    }
}

/// Swap files and backups.
fn is_an_editors_own(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(['.', '#']) || name.ends_with('~')
}
