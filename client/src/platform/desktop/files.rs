//! The files that a player saves and opens.

use std::fs::{self, File};
use std::io::{ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use brink_protocol::Record;
use brink_remote::ProfileFolder;

pub(crate) use super::dialogs::Dialogs;
use crate::platform::files::{Download, decode, record_from};

/// Never replaces a file, and never leaves the profile's folder for exports.
pub(crate) fn save(download: &Download, profile: &ProfileFolder) -> Result<Option<PathBuf>> {
    let folder = profile.exports();
    let failed = || format!("cannot save in {}", folder.display());
    fs::create_dir_all(folder).with_context(failed)?;
    for number in 1.. {
        let copy = if number == 1 { String::new() } else { format!("-{number}") };
        let path = folder.join(format!("{}{copy}.{}", download.stem(), download.extension));
        match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            file => {
                file.and_then(|mut file| file.write_all(&download.bytes)).with_context(failed)?;
                return Ok(Some(path));
            }
        }
    }
    bail!(failed())
}

pub(crate) fn arrived(ctx: &egui::Context) -> Option<Result<Record>> {
    let path = ctx.input(|input| Some(input.raw.dropped_files.first()?.path().to_owned()))?;
    Some(read_record(&path))
}

pub(crate) fn read_record(path: &Path) -> Result<Record> {
    let read = || -> Result<Record> {
        let mut bytes = Vec::new();
        File::open(path)?.take(brink_rules::RECORD_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        record_from(&bytes)
    };
    read().with_context(|| format!("cannot open {}", path.display()))
}

/// A file of orders. They are all but ASCII, so a stray byte of an old encoding spoils at most its
/// own line.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    let bytes = fs::read(path).with_context(|| format!("cannot open {}", path.display()))?;
    Ok(decode(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into_owned()))
}

/// The exported games among the exports, newest first.
pub(crate) fn browse(_: &egui::Context, profile: &ProfileFolder) -> Option<Vec<PathBuf>> {
    let entries = fs::read_dir(profile.exports()).into_iter().flatten().flatten();
    let is_record = |name: &str| name.trim_end_matches(".json").ends_with(".brink");
    let mut records: Vec<_> =
        entries.filter(|entry| is_record(&entry.file_name().to_string_lossy())).collect();
    records.sort_by_cached_key(|entry| entry.metadata().and_then(|it| it.modified()).ok());
    Some(records.iter().rev().map(fs::DirEntry::path).collect())
}
