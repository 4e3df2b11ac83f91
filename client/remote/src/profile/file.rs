//! Reading and writing the profile, which other clients or tabs may be writing too.

use std::io::{self, ErrorKind};
use std::sync::Arc;

use serde_json::Value;

use super::ProfileError;
use super::stored::{FORMAT, Stored};
use crate::storage::{Home, Lock, Storage};

const FILE: &str = "profile.json";
const LOCK: &str = "profile.lock";

pub(super) struct ProfileFile {
    pub storage: Arc<dyn Storage>,
    pub stored: Stored,
    /// As it was last read or written. `stored` is ahead of it while writes fail.
    base: Stored,
    pub warning: Option<String>,
    /// A page's storage has failed, and the player has been told.
    failed: bool,
}

impl ProfileFile {
    pub(super) fn open(storage: Arc<dyn Storage>) -> Result<Self, ProfileError> {
        let (stored, base) = Default::default();
        let mut file = Self { storage, stored, base, warning: None, failed: false };
        let read = file.read().map(drop);
        file.bear(read)?;
        Ok(file)
    }

    /// Reads afresh, so that the change is made to what another client last wrote.
    pub(super) fn update<T>(
        &mut self,
        change: impl FnOnce(&mut Stored) -> T,
    ) -> Result<T, ProfileError> {
        let read = self.read().map(Some);
        let lock = self.bear(read)?;
        let result = change(&mut self.stored);
        // What could not be read must not be written over.
        if lock.is_some() {
            let written = self.write().map_err(|cause| self.fault(FILE, cause));
            self.bear(written)?;
        }
        Ok(result)
    }

    /// In a browser, play goes on from memory.
    fn bear<T: Default>(&mut self, result: Result<T, ProfileError>) -> Result<T, ProfileError> {
        let error = match result {
            Err(error) if self.storage.home() != Home::Disk => error,
            result => return result,
        };
        if !std::mem::replace(&mut self.failed, true) {
            let (cause, remedy) = match error {
                ProfileError::Newer(_) => {
                    ("A newer version of this page has saved your profile", "Reload the page")
                }
                ProfileError::Io { cause, .. } if cause.kind() == ErrorKind::StorageFull => {
                    ("This browser's storage is full", "Free some space")
                }
                _ => ("This browser blocks storage", "Allow cookies and site data for this site"),
            };
            self.warning = Some(format!(
                "{cause}, so you can play now but nothing new is kept for your next visit. \
                 {remedy}, or copy your recovery code before you leave, to get your seats back."
            ));
        }
        Ok(T::default())
    }

    fn fault(&self, name: &str, cause: io::Error) -> ProfileError {
        ProfileError::Io { path: self.storage.path(name), cause }
    }

    /// A missing or damaged file leaves what is held as it is.
    fn read(&mut self) -> Result<Lock, ProfileError> {
        let lock = self.storage.lock(LOCK).map_err(|cause| self.fault(LOCK, cause))?;
        let bytes = self.storage.read(FILE).map_err(|cause| self.fault(FILE, cause))?;
        let Some(bytes) = bytes else { return Ok(lock) };
        let value = serde_json::from_slice(bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&bytes));
        if value.as_ref().is_ok_and(|value: &Value| value["format"].as_u64() > Some(FORMAT)) {
            return Err(ProfileError::Newer(self.storage.path(FILE)));
        }
        match value.and_then(serde_json::from_value) {
            Ok(theirs) => {
                self.stored = self.stored.merge(&self.base, &theirs);
                self.base = theirs;
            }
            Err(cause) => self.set_aside(&cause)?,
        }
        Ok(lock)
    }

    fn set_aside(&mut self, damage: &serde_json::Error) -> Result<(), ProfileError> {
        let aside = self.storage.set_aside(FILE, &|n| format!("profile.damaged-{n}.json"));
        let aside = aside.map_err(|cause| self.fault(FILE, cause))?;
        let remedy = match self.storage.home() {
            Home::Disk => format!("mend it and rename it {FILE}, or use a recovery code"),
            Home::Page { .. } => "use a recovery code".to_owned(),
        };
        self.warning = Some(format!(
            "Your profile could not be read ({damage}), so it was set aside as {}. To get your \
             identities back, {remedy}.",
            aside.display()
        ));
        Ok(())
    }

    fn write(&mut self) -> io::Result<()> {
        self.stored.format = FORMAT;
        self.storage.write_durably(FILE, &serde_json::to_string_pretty(&self.stored)?)?;
        self.base = self.stored.clone();
        Ok(())
    }
}
