//! Whole folders, and files that serve as locks.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rayon::prelude::*;
use walkdir::WalkDir;

/// The files at any depth of a folder, sorted by name.
pub fn under(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries: Vec<_> =
        WalkDir::new(folder).sort_by_file_name().into_iter().collect::<Result<_, _>>()?;
    Ok(entries.into_iter().filter(|it| it.file_type().is_file()).map(|it| it.into_path()).collect())
}

pub fn copy(folder: &Path, destination: &Path) -> Result<()> {
    under(folder)?.par_iter().try_for_each(|file| {
        let copy = destination.join(file.strip_prefix(folder)?);
        fs::create_dir_all(copy.parent().context("a copy has no folder")?)?;
        fs::copy(file, copy)?;
        Ok(())
    })
}

/// Deletes, at any depth of a folder, the files that have `part` in their name.
pub fn remove_named(folder: &Path, part: &str) -> Result<()> {
    let mut files = under(folder)?;
    files.retain(|file| file.file_name().unwrap_or_default().to_string_lossy().contains(part));
    Ok(files.iter().try_for_each(fs::remove_file)?)
}

/// Opens a file to lock, and creates it and its folder if need be.
pub fn lock_file(path: &Path) -> Result<File> {
    fs::create_dir_all(path.parent().unwrap_or(path))
        .and_then(|()| File::options().read(true).append(true).create(true).open(path))
        .with_context(|| format!("cannot create {}", path.display()))
}
