//! Folders of results that are slow to make.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::files::lock_file;

/// The folder `target/<name>/<key>`. If it is missing, `fill` makes it, and those of other keys go.
pub fn folder(
    root: &Path,
    name: &str,
    key: &str,
    fill: impl FnOnce(&Path) -> Result<()>,
) -> Result<PathBuf> {
    let cache = root.join("target").join(name);
    let folder = cache.join(key);
    // A server and a build may both come here after one change to the library.
    let turn = lock_file(&cache.with_extension("lock"))?;
    turn.lock()?;
    if !folder.exists() {
        if cache.exists() {
            fs::remove_dir_all(&cache)?;
        }
        // An interrupted run must not leave a folder that looks complete.
        let draft = cache.join("draft");
        fs::create_dir_all(&draft)?;
        fill(&draft)?;
        fs::rename(draft, &folder)?;
    }
    Ok(folder)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    #[test]
    fn callers_that_start_together_fill_it_once() {
        let (root, fills) = (tempfile::tempdir().unwrap(), AtomicUsize::new(0));
        let fill = |draft: &Path| {
            fills.fetch_add(1, Ordering::Relaxed);
            Ok(fs::write(draft.join("result"), "42")?)
        };
        let read = || fs::read(folder(root.path(), "in/here", "a", fill).unwrap().join("result"));
        std::thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| assert_eq!(read().unwrap(), b"42"));
            }
        });
        assert_eq!(fills.into_inner(), 1);
    }

    #[test]
    fn a_failure_leaves_no_folder_and_a_new_key_replaces_the_old() {
        let root = tempfile::tempdir().unwrap();
        let old = folder(root.path(), "cache", "a", |_| Ok(())).unwrap();
        assert!(folder(root.path(), "cache", "b", |_| anyhow::bail!("interrupted")).is_err());
        assert!(!old.exists() && !old.with_file_name("b").exists());
    }
}
