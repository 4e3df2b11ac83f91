//! The files that a player saves and opens.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use brink_protocol::Record;

pub(crate) const RECORD: &str = "brink.json";

/// Something to save, under a name made from any text.
pub(crate) struct Download {
    pub title: String,
    pub extension: &'static str,
    pub bytes: Vec<u8>,
}

impl Download {
    /// Never replaces a file, and never leaves `folder` whatever the title says.
    pub fn save(&self, folder: &Path) -> Result<PathBuf> {
        let failed = || format!("cannot save in {}", folder.display());
        fs::create_dir_all(folder).with_context(failed)?;
        let words = self.title.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty());
        let stem = std::iter::once("brink").chain(words).collect::<Vec<_>>().join("-");
        let stem: String = stem.to_lowercase().chars().take(56).collect();
        for number in 1.. {
            let copy = if number == 1 { String::new() } else { format!("-{number}") };
            let path = folder.join(format!("{stem}{copy}.{}", self.extension));
            match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                file => {
                    file.and_then(|mut file| file.write_all(&self.bytes)).with_context(failed)?;
                    return Ok(path);
                }
            }
        }
        bail!(failed())
    }
}

/// An exported game, with its views decoded and its steps in order.
pub(crate) fn read_record(path: &Path) -> Result<Record> {
    let read = || -> Result<Record> { Ok(brink_rules::open_record(&decode(&fs::read(path)?)?)?) };
    read().with_context(|| format!("cannot open {}", path.display()))
}

/// A file of orders. They are all but ASCII, so a stray byte of an old encoding spoils at most its
/// own line.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    let bytes = fs::read(path).with_context(|| format!("cannot open {}", path.display()))?;
    Ok(decode(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into_owned()))
}

/// UTF-8, or the UTF-16 that Windows tools write.
fn decode(bytes: &[u8]) -> Result<String> {
    let wide = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16(&rest.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>()).ok()
    };
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => wide(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => wide(rest, u16::from_be_bytes),
        _ => String::from_utf8(bytes.to_vec()).ok(),
    };
    text.context("it is not UTF-8 text, so it is not an exported game or was saved again wrongly")
}

/// The exported games in a folder, newest first.
pub(crate) fn records_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut records: Vec<_> =
        entries.filter(|entry| entry.file_name().to_string_lossy().ends_with(RECORD)).collect();
    records.sort_by_cached_key(|entry| entry.metadata().and_then(|it| it.modified()).ok());
    records.iter().rev().map(fs::DirEntry::path).collect()
}
