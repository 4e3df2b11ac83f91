//! A profile's files on disk, readable by their owner alone.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::ProfileError;
use crate::storage::{Home, Lock, Storage};

struct Folder(PathBuf);

/// Opens or makes `folder`, or the platform's usual one. Also gives where exports go.
pub(crate) fn open_storage(
    folder: Option<PathBuf>,
) -> Result<(Arc<dyn Storage>, PathBuf), ProfileError> {
    let downloads = || Some(directories::UserDirs::new()?.download_dir()?.to_owned());
    let downloads = folder.is_none().then(downloads).flatten();
    let usual = || directories::ProjectDirs::from("", "", "Brinkmanship");
    let folder = folder.or_else(|| Some(usual()?.data_dir().to_owned()));
    let folder = folder.ok_or(ProfileError::NoHome)?;
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    let made = builder.recursive(true).create(&folder);
    made.map_err(|cause| ProfileError::Io { path: folder.clone(), cause })?;
    let exports = downloads.unwrap_or_else(|| folder.join("exports"));
    Ok((Arc::new(Folder(folder)), exports))
}

impl Folder {
    /// The file is replaced whole, so that a crash cannot tear it.
    fn replace(&self, name: &str, text: &str, synced: bool) -> io::Result<()> {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap_or(&self.0))?;
        let fresh = path.with_extension("new");
        let mut file = create_private(&fresh)?;
        file.write_all(text.as_bytes())?;
        if synced {
            file.sync_all()?;
        }
        drop(file);
        fs::rename(fresh, path)
    }
}

impl Storage for Folder {
    fn home(&self) -> Home {
        Home::Disk
    }

    fn path(&self, name: &str) -> PathBuf {
        name.split_terminator('/').fold(self.0.clone(), |path, part| path.join(part))
    }

    fn lock(&self, name: &str) -> io::Result<Lock> {
        let file = create_private(&self.path(name))?;
        match file.lock() {
            Err(error) if error.kind() != ErrorKind::Unsupported => Err(error),
            _ => Ok(Box::new(file)),
        }
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }

    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        match fs::read(self.path(name)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            bytes => bytes.map(Some),
        }
    }

    fn write(&self, name: &str, text: &str) -> io::Result<()> {
        self.replace(name, text, false)
    }

    fn write_durably(&self, name: &str, text: &str) -> io::Result<()> {
        self.replace(name, text, true)
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        fs::remove_file(self.path(name))
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        fs::rename(self.path(from), self.path(to))
    }
}

fn create_private(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true).truncate(true).open(path)
}
