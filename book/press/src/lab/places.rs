//! Where the lab keeps things.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

/// The variable that moves the cache.
pub const CACHE_VARIABLE: &str = "MATHIA_CACHE";

/// The folder of the reader's copies: as deep as the originals', so that their links hold.
pub const COPIES: &str = "my-notebooks";

/// The checkout, and the cache that all checkouts share.
pub struct Places {
    pub root: PathBuf,
    pub cache: PathBuf,
}

impl Places {
    pub fn of(root: &Path) -> Result<Self> {
        let cache = env::var_os(CACHE_VARIABLE)
            .filter(|chosen| !chosen.is_empty())
            .map(PathBuf::from)
            .or_else(|| Some(dirs::cache_dir()?.join("mathia")))
            .with_context(|| format!("this account has no cache folder: set {CACHE_VARIABLE}"))?;
        let cache = std::path::absolute(cache)?;
        require_usable(&cache)?;
        Ok(Self { root: std::path::absolute(root)?, cache })
    }

    /// The notebooks as the press wrote them.
    pub fn notebooks(&self) -> PathBuf {
        self.root.join("notebooks")
    }

    /// The reader's own copies.
    pub fn copies(&self) -> PathBuf {
        self.root.join(COPIES)
    }

    /// The folders in which kernels compile cells, and the settings that they share.
    pub fn kernels(&self) -> PathBuf {
        self.cache.join("kernels")
    }
}

/// Refuses the paths in which evcxr would die without a useful word.
fn require_usable(cache: &Path) -> Result<()> {
    let project = cache.ancestors().find(|folder| folder.join("Cargo.toml").exists());
    let why = match (cache.to_str(), project) {
        (None, _) => "whose path is not valid Unicode".into(),
        (Some(path), _) if path.contains(' ') => "whose path has a space".into(),
        (_, Some(project)) => format!("which is in the Cargo project \"{}\"", project.display()),
        (_, None) => return Ok(()),
    };
    bail!(
        "the Rust kernel cannot work in \"{}\", {why}.\n\
         Make another folder of your own, say with `mktemp -d /var/tmp/mathia.XXXXXX`, \
         and set {CACHE_VARIABLE} to it each time.",
        cache.display()
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cache_that_the_kernel_cannot_use_is_refused() -> Result<()> {
        let home = tempfile::tempdir()?;
        let refusal = |path| require_usable(&home.path().join(path)).unwrap_err().to_string();
        require_usable(&home.path().join("cache"))?;
        assert!(refusal("my cache").contains("has a space"));
        assert!(refusal("my cache").contains(CACHE_VARIABLE));
        std::fs::write(home.path().join("Cargo.toml"), "")?;
        assert!(refusal("target/cache").contains("in the Cargo project"));
        Ok(())
    }
}
