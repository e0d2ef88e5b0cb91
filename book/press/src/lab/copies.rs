//! The reader's own copies of the notebooks.

use std::fs;
#[cfg(unix)]
use std::os::unix::fs::symlink;
#[cfg(windows)]
use std::os::windows::fs::symlink_dir as symlink;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::notebook::text_fingerprint;

/// Holds each original as it was when last copied, to tell a reader's edit from the book's.
const AS_COPIED: &str = ".as-copied";

/// Copies the originals into `folder`, except over an edit. Returns the copies that equal theirs.
///
/// Running and saving a notebook is not editing it: only the cells' text counts.
pub fn refresh(originals: &[PathBuf], folder: &Path) -> Result<Vec<PathBuf>> {
    fs::create_dir_all(folder.join(AS_COPIED))
        .with_context(|| format!("cannot create {}", folder.display()))?;
    let mut identical = Vec::new();
    for original in originals {
        let name = original.file_name().unwrap_or_default();
        let (copy, as_copied) = (folder.join(name), folder.join(AS_COPIED).join(name));
        let current = fs::read(original)?;
        let is_current = |path: &Path| fs::read(path).is_ok_and(|bytes| bytes == current);
        let outdated = !is_current(&as_copied);
        if !copy.try_exists()? || (outdated && same_writing(&copy, &as_copied)) {
            for path in [&copy, &as_copied] {
                fs::write(path, &current)
                    .with_context(|| format!("cannot write {}", path.display()))?;
            }
        } else if outdated {
            eprintln!(
                "Kept your edits in {}. The book has a newer version: rename yours to get it.",
                copy.display()
            );
        }
        if is_current(&copy) {
            identical.push(copy);
        }
    }
    Ok(identical)
}

fn same_writing(a: &Path, b: &Path) -> bool {
    let writing =
        |path| Some(text_fingerprint(&serde_json::from_slice(&fs::read(path).ok()?).ok()?));
    writing(a).is_some_and(|copy| Some(copy) == writing(b))
}

/// Lets the copies' first cell find `kernel` beside them, as the originals' does.
pub fn link_kernel(folder: &Path) -> Result<()> {
    let link = folder.join("kernel");
    if link.symlink_metadata().is_ok() {
        return Ok(());
    }
    symlink(Path::new("..").join("notebooks").join("kernel"), &link).with_context(|| {
        format!("cannot create the link {} (Windows needs Developer Mode)", link.display())
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn notebook(code: &str, runs: u32) -> String {
        let cell =
            json!({ "cell_type": "code", "metadata": {}, "source": code, "execution_count": runs });
        json!({ "cells": [cell] }).to_string()
    }

    /// The copy, after the reader leaves `saved` in it and the book moves on to `newer`.
    fn copy_after(saved: Option<&str>, newer: &str) -> Result<String> {
        let root = tempfile::tempdir()?;
        let (originals, folder) = ([root.path().join("preface.ipynb")], root.path().join("mine"));
        let copy = folder.join("preface.ipynb");
        fs::write(&originals[0], notebook("1", 1))?;
        assert_eq!(refresh(&originals, &folder)?, std::slice::from_ref(&copy));
        match saved {
            Some(saved) => fs::write(&copy, saved)?,
            None => fs::remove_file(&copy)?,
        }
        fs::write(&originals[0], newer)?;
        // The second time must not mistake a kept edit for an untouched copy.
        refresh(&originals, &folder)?;
        let trusted = refresh(&originals, &folder)?;
        let text = fs::read_to_string(&copy)?;
        assert_eq!(trusted.contains(&copy), text == newer);
        Ok(text)
    }

    #[test]
    fn a_copy_that_was_left_alone_only_run_or_deleted_is_refreshed() -> Result<()> {
        let newer = notebook("2", 1);
        assert_eq!(copy_after(Some(&notebook("1", 1)), &newer)?, newer);
        assert_eq!(copy_after(Some(&notebook("1", 9)), &newer)?, newer);
        assert_eq!(copy_after(None, &notebook("1", 1))?, notebook("1", 1));
        Ok(())
    }

    #[test]
    fn an_edited_or_unreadable_copy_is_kept() -> Result<()> {
        for saved in [&notebook("1 + 1", 1), "<<<<<<< half a merge"] {
            assert_eq!(copy_after(Some(saved), &notebook("2", 1))?, saved);
        }
        Ok(())
    }

    #[test]
    fn saved_outputs_stay_while_the_original_does() -> Result<()> {
        assert_eq!(copy_after(Some(&notebook("1", 9)), &notebook("1", 1))?, notebook("1", 9));
        Ok(())
    }

    #[test]
    fn a_file_of_the_readers_with_a_chapters_name_is_kept() -> Result<()> {
        let root = tempfile::tempdir()?;
        let (original, folder) = (root.path().join("preface.ipynb"), root.path().join("mine"));
        fs::create_dir(&folder)?;
        fs::write(&original, notebook("1", 1))?;
        fs::write(folder.join("preface.ipynb"), notebook("mine", 1))?;
        refresh(&[original], &folder)?;
        assert_eq!(fs::read_to_string(folder.join("preface.ipynb"))?, notebook("mine", 1));
        Ok(())
    }
}
