//! The data folder, which is private to its owner and to one process.

use std::fs::{DirBuilder, File, OpenOptions, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::StartError;

pub(crate) const DATABASE: &str = "brink.db";
pub(crate) const LOCK: &str = "lock";

/// Makes the folder, and locks it until the file is dropped.
pub(crate) fn claim(path: &Path) -> Result<File, StartError> {
    let unwritable = |cause| StartError::DataFolder { path: path.into(), cause };
    let mut folder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
    folder.recursive(true).create(path).map_err(unwritable)?;
    let lock = File::create(path.join(LOCK)).map_err(unwritable)?;
    match lock.try_lock() {
        Ok(()) => Ok(lock),
        Err(TryLockError::WouldBlock) => Err(StartError::DataFolderInUse { path: path.into() }),
        Err(TryLockError::Error(cause)) => Err(unwritable(cause)),
    }
}

/// A file that only its owner can read, and that appears whole or not at all.
pub(crate) struct Draft {
    pub file: File,
    pub path: PathBuf,
    finished: PathBuf,
}

impl Draft {
    pub fn of(finished: &Path) -> io::Result<Self> {
        let path = finished.with_added_extension(format!("{:08x}.part", rand::random::<u32>()));
        let mut options = OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let file = options.write(true).create_new(true).open(&path)?;
        Ok(Self { file, path, finished: finished.into() })
    }

    pub fn finish(self) -> io::Result<()> {
        self.file.sync_all()?;
        std::fs::rename(&self.path, &self.finished)?;
        // Makes the new name durable, on systems that can open a folder.
        if let Ok(folder) = File::open(self.finished.with_file_name(".")) {
            folder.sync_all().ok();
        }
        Ok(())
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        std::fs::remove_file(&self.path).ok();
    }
}

pub(crate) fn write_private(path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut draft = Draft::of(path)?;
    draft.file.write_all(contents)?;
    draft.finish()
}
