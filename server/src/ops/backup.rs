//! Backups: one file that holds the database at one instant, and the server's keys.

use std::error::Error;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use crate::folder::{self, DATABASE, Draft, LOCK};
use crate::store::archive::{self, Files};

#[derive(Debug, thiserror::Error)]
#[error("cannot {action} {}: {cause}", path.display())]
pub struct BackupError {
    action: &'static str,
    path: PathBuf,
    cause: String,
}

fn cannot<E: Into<Box<dyn Error>>>(action: &'static str, path: &Path) -> impl Fn(E) -> BackupError {
    move |cause| BackupError { action, path: path.into(), cause: cause.into().to_string() }
}

/// Writes a backup of a data folder to a new file. A server may be running on the folder.
pub fn save(data: &Path, backup: &Path) -> Result<(), BackupError> {
    let database = data.join(DATABASE);
    fs::metadata(&database).map_err(cannot("find a server's database at", &database))?;
    let keys = key_files(data).map_err(cannot("read the keys in", data))?;
    let write = || -> Result<(), Box<dyn Error>> {
        if backup.exists() {
            return Err("it already exists; give the name of a new file".into());
        }
        let draft = Draft::of(backup)?;
        archive::pack(&database, &keys, &draft.path)?;
        Ok(draft.finish()?)
    };
    write().map_err(cannot("back up to", backup))
}

fn is_key_file(name: &str) -> bool {
    name == crate::net::relay::FILE || crate::certificate::is_key_file(name)
}

fn key_files(data: &Path) -> io::Result<Files> {
    let keys = names_in(data)?.into_iter().filter(|name| is_key_file(name));
    keys.map(|name| fs::read(data.join(&name)).map(|contents| (name, contents))).collect()
}

fn names_in(folder: &Path) -> io::Result<Vec<String>> {
    fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name().to_string_lossy().into())).collect()
}

/// Fills a new or empty data folder from a backup.
pub fn restore(backup: &Path, data: &Path) -> Result<(), BackupError> {
    let mut source = File::open(backup).map_err(cannot("read", backup))?;
    let keys = archive::inspect(backup).map_err(cannot("restore", backup))?;
    if let Some((name, _)) = keys.iter().find(|(name, _)| !is_key_file(name)) {
        let cause = format!("it holds {name:?}, which this version does not know");
        return Err(cannot("restore", backup)(cause));
    }
    let mut write = || -> Result<(), Box<dyn Error>> {
        let _lock = claim_empty(data)?;
        let mut database = Draft::of(&data.join(DATABASE))?;
        io::copy(&mut source, &mut database.file)?;
        archive::unpack(&database.path)?;
        // The keys go first: a server that found the database alone would make new ones.
        for (name, contents) in &keys {
            folder::write_private(&data.join(name), contents)?;
        }
        database.finish()?;
        // Root may be restoring for the server's own user.
        #[cfg(unix)]
        for name in names_in(data)? {
            use std::os::unix::fs::{MetadataExt, lchown};
            let folder = data.metadata()?;
            lchown(data.join(name), Some(folder.uid()), Some(folder.gid())).ok();
        }
        Ok(())
    };
    write().map_err(cannot("restore into", data))
}

fn claim_empty(data: &Path) -> Result<File, Box<dyn Error>> {
    let require_empty = || {
        let names = names_in(data).unwrap_or_default();
        // A volume of its own comes with `lost+found`.
        if names.iter().all(|name| name == LOCK || name == "lost+found") {
            Ok(())
        } else {
            Err("it is not empty; move it aside, or give a new folder")
        }
    };
    // Claiming leaves a file behind, which must not happen in a folder that is not a server's.
    if !data.join(LOCK).exists() {
        require_empty()?;
    }
    let lock = folder::claim(data)?;
    require_empty()?;
    Ok(lock)
}
