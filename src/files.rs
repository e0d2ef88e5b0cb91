//! Saving a result without destroying the reader's own work.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, BufRead, Write};
use std::path::Path;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use crate::error::{Error, Result};

/// Writes any output of the crate, unless that would destroy something it did not write.
pub(crate) fn write_sparing_edits(path: &Path, content: &[u8]) -> Result<()> {
    let write = || {
        let mut file = match File::create_new(path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                let old = fs::metadata(path)?;
                if old.is_file() && old.len() == content.len() as u64 && fs::read(path)? == content
                {
                    return Ok(());
                }
                if !old.is_file()
                    || since_epoch(old.modified()?).subsec_nanos() != seal(File::open(path)?)?
                {
                    return Err(io::Error::other(
                        "this file exists and may hold your own work, so it is left as it is: \
                         choose another name, or delete it",
                    ));
                }
                File::create(path)?
            }
            created => created?,
        };
        file.write_all(content)?;
        let second = since_epoch(SystemTime::now()).as_secs().saturating_sub(1);
        // Where times cannot be set, the file is merely taken for the reader's own next time.
        file.set_modified(UNIX_EPOCH + Duration::new(second, seal(content)?)).ok();
        Ok(())
    };
    write().map_err(|error| Error::file(path, error))
}

/// A digest of a file, in steps of the 100 ns that Windows keeps. We store it as the fraction of a
/// second in the file's time of modification, since a CSV file has no room for a comment. An edit
/// changes both, and leaves them equal once in ten million times.
fn seal(content: impl io::Read) -> io::Result<u32> {
    let mut hasher = DefaultHasher::new();
    let mut content = io::BufReader::new(content);
    while let length @ 1.. = content.fill_buf()?.len() {
        hasher.write(content.buffer());
        content.consume(length);
    }
    Ok((hasher.finish() % 9_999_999 + 1) as u32 * 100)
}

fn since_epoch(time: SystemTime) -> Duration {
    time.duration_since(UNIX_EPOCH).unwrap_or_default()
}
