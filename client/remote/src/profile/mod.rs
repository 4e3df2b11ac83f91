//! What a player's computer remembers: their name, their settings, and a secret for each server.

mod file;
mod stored;
#[cfg(test)]
mod tests;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use brink_protocol::{Fingerprint, Link, Secret};
use sha2::{Digest, Sha256};

use crate::storage::{Home, Storage};
use crate::{Login, RecoveryError, UnsentDrafts, platform, recovery};
use file::ProfileFile;
use stored::{Recent, Route, pinned_key, server_key};

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ProfileError {
    #[error("this system has no home folder; name a folder with --profile DIR")]
    NoHome,
    #[error("cannot use {}: {cause}; name another folder with --profile DIR", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error(
        "{} was written by a newer version; update, or name another folder with --profile DIR",
        .0.display()
    )]
    Newer(PathBuf),
    #[error(transparent)]
    Recovery(#[from] RecoveryError),
}

/// A server that was joined before.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct KnownServer {
    pub link: Link,
    pub name: String,
}

/// What signs in on a connection that has proved a server's key, and on no other.
#[derive(Clone)]
pub(crate) struct Credentials {
    pub secret: Secret,
    pub password: Option<String>,
}

/// A profile on disk, or in a browser's storage. Every change reads it afresh and replaces it
/// whole, so two clients or tabs can share one and a crash cannot tear it.
///
/// In a browser, storage that is blocked or full is a warning and never an error.
pub struct ProfileFolder {
    file: ProfileFile,
    folder: PathBuf,
    exports: PathBuf,
}

impl ProfileFolder {
    /// Opens or makes the profile in `folder`, or in the platform's usual place.
    pub fn open(folder: Option<PathBuf>) -> Result<Self, ProfileError> {
        let (storage, exports) = platform::open_storage(folder)?;
        Ok(Self { exports, ..Self::over(storage)? })
    }

    pub(crate) fn over(storage: Arc<dyn Storage>) -> Result<Self, ProfileError> {
        let folder = if storage.home() == Home::Disk { storage.path("") } else { PathBuf::new() };
        Ok(Self { file: ProfileFile::open(storage)?, folder, exports: PathBuf::new() })
    }

    /// Empty in a browser.
    pub fn path(&self) -> &Path {
        &self.folder
    }

    /// Where saved games and pictures go: the user's downloads, unless a folder was named.
    pub fn exports(&self) -> &Path {
        &self.exports
    }

    /// What to tell the player, once, if a damaged file was set aside or nothing can be kept.
    pub fn take_warning(&mut self) -> Option<String> {
        self.file.warning.take()
    }

    /// The name to use on a new server. Empty until one is set.
    pub fn name(&self) -> &str {
        &self.file.stored.name
    }

    pub fn set_name(&mut self, name: &str) -> Result<(), ProfileError> {
        self.file.update(|stored| stored.name = name.to_owned())
    }

    pub fn setting(&self, key: &str) -> Option<&str> {
        self.file.stored.settings.get(key).map(String::as_str)
    }

    pub fn set_setting(&mut self, key: &str, value: Option<&str>) -> Result<(), ProfileError> {
        self.file.update(|stored| match value {
            Some(value) => drop(stored.settings.insert(key.to_owned(), value.to_owned())),
            None => drop(stored.settings.remove(key)),
        })
    }

    /// How to sign in to that server. A new server's secret is on disk before this returns.
    ///
    /// If a link with no pin leads to a server that the player first knew by its key,
    /// [`Remote`](crate::Remote) finds that out and signs in as that person.
    pub fn login(&mut self, link: &Link) -> Result<Login, ProfileError> {
        let key = server_key(&self.checked(link));
        let may_hold_a_key = link.fingerprint.is_none() && self.file.storage.home() == Home::Disk;
        let identity = self.file.update(|stored| {
            if may_hold_a_key && !stored.identities.contains_key(&key) {
                stored.routes.insert(link.authority(), Route::Untried);
            }
            stored.identity(key).clone()
        })?;
        let mut login = Login::new(link.clone(), identity.secret, self.name());
        login.password = identity.password;
        if matches!(self.file.stored.route(link), Some(Route::Untried | Route::Key { .. })) {
            login.introduce_to = Some(self.file.storage.clone());
        }
        Ok(login)
    }

    /// Records which key the login's host has both named and proved, if any. Gives the identity
    /// for that key if it is the one to use. Someone who has been there by name stays who they are.
    #[allow(dead_code, reason = "a browser cannot check a key")]
    pub(crate) fn introduce(
        &mut self,
        login: &Login,
        held: Option<Fingerprint>,
    ) -> Result<Option<Credentials>, ProfileError> {
        let link = &login.link;
        self.file.update(|stored| {
            stored.identities.get(&server_key(link)).filter(|it| it.secret == login.secret)?;
            let known = |key| stored.identities.contains_key(&pinned_key(key));
            let route = match (stored.route(link)?, held) {
                (Route::Untried, Some(key)) if known(key) => Route::Key { key, proved: true },
                (Route::Untried, Some(key)) | (Route::Name { key }, _) => Route::Name { key },
                (Route::Untried, None) => return stored.routes.remove(&link.authority()).and(None),
                (Route::Key { key, .. }, _) => Route::Key { key, proved: held == Some(key) },
            };
            stored.routes.insert(link.authority(), route);
            let Route::Key { key, proved: true } = route else { return None };
            let identity = stored.identities.get(&pinned_key(key))?;
            Some(Credentials { secret: identity.secret, password: identity.password.clone() })
        })
    }

    pub fn set_password(&mut self, link: &Link, password: &str) -> Result<(), ProfileError> {
        let link = self.checked(link);
        self.file.update(|stored| {
            stored.identity(stored.key_in_use(&link)).password = Some(password.to_owned());
        })
    }

    /// The orders for that server that it has not stored.
    pub fn unsent_drafts(&self, link: &Link) -> UnsentDrafts {
        let server = hex::encode(&Sha256::digest(server_key(&self.checked(link)))[..16]);
        UnsentDrafts::open(self.file.storage.clone(), format!("drafts/{server}"))
    }

    /// Latest first.
    pub fn recent(&self) -> impl Iterator<Item = KnownServer> {
        self.file.stored.recent.iter().filter_map(|Recent { link, name }| {
            Some(KnownServer { link: link.parse().ok()?, name: name.clone() })
        })
    }

    pub fn remember(&mut self, link: &Link, name: &str) -> Result<(), ProfileError> {
        let server = Link { table: None, ..self.checked(link) };
        self.file.update(|stored| {
            stored.forget(&server);
            stored.recent.insert(0, Recent { link: server.to_string(), name: name.to_owned() });
        })
    }

    /// Takes a server off the recent list. The identity there is kept.
    pub fn forget(&mut self, link: &Link) -> Result<(), ProfileError> {
        let link = self.checked(link);
        self.file.update(|stored| stored.forget(&link))
    }

    /// The code that gives another computer this identity on that server.
    pub fn recovery_code(&self, link: &Link) -> Option<String> {
        let key = self.file.stored.key_in_use(&self.checked(link));
        let secret = self.file.stored.identities.get(&key)?.secret;
        Some(recovery::write([key].into_iter().chain(self.page_key(link)), &secret))
    }

    /// Takes on the identity that a code stands for, from the next [`ProfileFolder::login`].
    pub fn recover(&mut self, link: &Link, code: &str) -> Result<(), ProfileError> {
        let (code, link) = (recovery::read(code)?, self.checked(link));
        let for_this_page = self.page_key(&link).is_some_and(|key| code.is_for(&key));
        Ok(self.file.update(|stored| {
            let held = match stored.route(&link) {
                Some(Route::Name { key } | Route::Key { key, proved: true }) => Some(key),
                _ => None,
            };
            let route = match held {
                Some(key) if code.is_for(&pinned_key(key)) => {
                    Some(Route::Key { key, proved: true })
                }
                _ if for_this_page || code.is_for(&server_key(&link)) => {
                    held.map(|key| Route::Name { key })
                }
                _ => return Err(RecoveryError::Mismatch),
            };
            if let Some(route) = route {
                stored.routes.insert(link.authority(), route);
            } else if link.fingerprint.is_none() {
                stored.routes.remove(&link.authority());
            }
            stored.identity(stored.key_in_use(&link)).take_on(code.secret);
            Ok(())
        })??)
    }

    /// The link without a pin that nothing here would check.
    fn checked(&self, link: &Link) -> Link {
        let is_checked = self.file.storage.home() == Home::Disk || link.relay().is_some();
        let fingerprint = link.fingerprint.filter(|_| is_checked);
        Link { fingerprint, ..link.clone() }
    }

    /// What a desktop may know this page's server by. The page's word is enough, since whatever is
    /// typed into a page is its server's to read.
    fn page_key(&self, link: &Link) -> Option<String> {
        match self.file.storage.home() {
            Home::Page { host, key } if host == link.host => key.map(pinned_key),
            _ => None,
        }
    }
}
