//! The folders in which kernels compile: one each, since two kernels in a folder break each other.
//!
//! The library is compiled once, in the warm folder. The numbered folders are copies of it.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use crate::files::{self, lock_file};

/// The file that says what a finished folder was built from.
pub const STAMP: &str = "stamp.txt";

pub fn warm(kernels: &Path) -> PathBuf {
    kernels.join("warm")
}

/// The text of a small file of ours, or nothing if it is not there yet.
pub fn note(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_default()
}

/// Takes a lock, which lasts as long as the file stays open.
pub fn wait_for(path: &Path) -> Result<File> {
    let lock = lock_file(path)?;
    if lock.try_lock().is_err() {
        eprintln!("Waiting for another `cargo book lab`, which holds {}", path.display());
        lock.lock()?;
    }
    Ok(lock)
}

/// Locks the first free folder, and brings it level with the warm one.
pub fn claim(kernels: &Path) -> Result<(PathBuf, File)> {
    let mut number = 0;
    loop {
        let folder = kernels.join(number.to_string());
        let lock = lock_file(&folder.with_extension("lock"))?;
        match lock.try_lock() {
            Ok(()) => {
                follow(&warm(kernels), &folder)
                    .with_context(|| format!("cannot prepare {}", folder.display()))?;
                return Ok((folder, lock));
            }
            Err(TryLockError::WouldBlock) => number += 1,
            Err(TryLockError::Error(error)) => return Err(error.into()),
        }
    }
}

fn follow(warm: &Path, folder: &Path) -> Result<()> {
    let reading = lock_file(&warm.with_extension("lock"))?;
    reading.lock_shared()?;
    let stamp = note(&warm.join(STAMP));
    if folder.exists() {
        if note(&folder.join(STAMP)) == stamp {
            return Ok(());
        }
        fs::remove_dir_all(folder)?;
    }
    for entry in WalkDir::new(warm).into_iter().filter_entry(|entry| entry.file_name() != STAMP) {
        let entry = entry?;
        let copy = folder.join(entry.path().strip_prefix(warm)?);
        if entry.file_type().is_dir() {
            fs::create_dir(copy)?;
        } else if copy.extension().is_some_and(|kind| kind == "rlib" || kind == "rmeta") {
            // These are most of the bytes, and rustc replaces them rather than writing into them.
            fs::hard_link(entry.path(), copy)?;
        } else {
            fs::copy(entry.path(), &copy)?;
            // Cargo judges what to rebuild by these times.
            let original = entry.metadata()?;
            let mut opening = File::options();
            opening
                .read(true)
                .write(cfg!(windows))
                .open(copy)?
                .set_modified(original.modified()?)?;
        }
    }
    Ok(fs::write(folder.join(STAMP), stamp)?)
}

/// Makes cargo link the library again if the folder last served another checkout.
///
/// Every checkout's shared library has the same file name, so cargo would take the other's for ours.
pub fn dedicate(folder: &Path, root: &Path) -> Result<()> {
    let (record, checkout) = (folder.join("checkout.txt"), root.to_string_lossy());
    if note(&record) == checkout {
        return Ok(());
    }
    fs::create_dir_all(folder)?;
    files::remove_named(folder, "mathia_kernel.")?;
    Ok(fs::write(record, checkout.as_bytes())?)
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, SystemTime};

    use super::*;

    fn kernels_warmed_with(text: &str) -> Result<tempfile::TempDir> {
        let kernels = tempfile::tempdir()?;
        fs::create_dir_all(warm(kernels.path()).join("target"))?;
        for name in [STAMP, "target/fingerprint", "target/libfaer.rlib"] {
            fs::write(warm(kernels.path()).join(name), text)?;
        }
        Ok(kernels)
    }

    #[test]
    fn two_kernels_never_share_a_folder() -> Result<()> {
        let kernels = kernels_warmed_with("old")?;
        let (first, lock) = claim(kernels.path())?;
        let (second, _lock) = claim(kernels.path())?;
        assert_ne!(first, second);
        lock.unlock()?;
        assert_eq!(claim(kernels.path())?.0, first);
        Ok(())
    }

    #[test]
    fn a_copy_keeps_the_times_and_is_made_again_only_after_a_warm_up() -> Result<()> {
        let kernels = kernels_warmed_with("old")?;
        let (warm, folder) = (warm(kernels.path()), kernels.path().join("0"));
        let (original, copy) = (warm.join("target/fingerprint"), folder.join("target/fingerprint"));
        let then = SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000);
        File::options().write(true).open(&original)?.set_modified(then)?;
        follow(&warm, &folder)?;
        assert_eq!(copy.metadata()?.modified()?, then);
        assert_eq!(note(&folder.join("target/libfaer.rlib")), "old");

        fs::write(&copy, "built here")?;
        follow(&warm, &folder)?;
        assert_eq!([note(&original), note(&copy)], ["old", "built here"]);

        fs::write(warm.join(STAMP), "new")?;
        follow(&warm, &folder)?;
        assert_eq!(note(&copy), "old");
        Ok(())
    }

    #[test]
    fn a_checkout_never_gets_the_library_of_another() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let library = folder.path().join("libmathia_kernel.so");
        dedicate(folder.path(), Path::new("one"))?;
        fs::write(&library, "")?;
        dedicate(folder.path(), Path::new("one"))?;
        assert!(library.exists());
        dedicate(folder.path(), Path::new("another"))?;
        assert!(!library.exists());
        Ok(())
    }
}
