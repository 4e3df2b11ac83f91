//! What a player's computer remembers: their name, their settings, and a secret for each server.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use brink_protocol::{Link, Secret};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use sha2::{Digest, Sha256};

use crate::{Login, RecoveryError, UnsentDrafts, recovery};

const FILE: &str = "profile.json";
const FORMAT: u64 = 1;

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

fn at(path: &Path) -> impl Fn(io::Error) -> ProfileError {
    |cause| ProfileError::Io { path: path.to_owned(), cause }
}

/// A server that was joined before.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct KnownServer {
    pub link: Link,
    pub name: String,
}

#[derive(Clone, Serialize, Deserialize)]
struct Identity {
    secret: Secret,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    password: Option<String>,
    /// The secrets that recovery codes replaced, in case one was a mistake.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    replaced: Vec<Secret>,
}

impl Identity {
    fn fresh() -> Self {
        Self { secret: Secret(rand::random()), password: None, replaced: Vec::new() }
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Recent {
    link: String,
    name: String,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Stored {
    format: u64,
    #[serde(default)]
    name: String,
    /// By [`server_key`].
    identities: BTreeMap<String, Identity>,
    /// Latest first.
    #[serde(default)]
    recent: Vec<Recent>,
    #[serde(default)]
    settings: BTreeMap<String, String>,
    /// What a later version added.
    #[serde(flatten)]
    unknown: Map<String, Value>,
}

/// What a server is known by, which is what its handshake proves.
fn server_key(link: &Link) -> String {
    link.fingerprint.map_or_else(|| format!("name:{}", link.host), |pin| format!("key:{pin}"))
}

/// A profile on disk. Every change reads the file afresh under a lock and replaces it whole, so
/// two clients can share one and a crash cannot tear it.
pub struct ProfileFolder {
    folder: PathBuf,
    exports: PathBuf,
    stored: Stored,
    warning: Option<String>,
}

impl ProfileFolder {
    /// Opens or makes the profile in `folder`, or in the platform's usual place.
    pub fn open(folder: Option<PathBuf>) -> Result<Self, ProfileError> {
        let downloads = || Some(directories::UserDirs::new()?.download_dir()?.to_owned());
        let downloads = folder.is_none().then(downloads).flatten();
        let usual = || directories::ProjectDirs::from("", "", "Brinkmanship");
        let folder = folder.or_else(|| Some(usual()?.data_dir().to_owned()));
        let folder = folder.ok_or(ProfileError::NoHome)?;
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(&folder).map_err(at(&folder))?;

        let exports = downloads.unwrap_or_else(|| folder.join("exports"));
        let mut profile = Self { folder, exports, stored: Stored::default(), warning: None };
        let _lock = profile.lock()?;
        profile.read()?;
        Ok(profile)
    }

    pub fn path(&self) -> &Path {
        &self.folder
    }

    /// Where saved games and pictures go: the user's downloads, unless a folder was named.
    pub fn exports(&self) -> &Path {
        &self.exports
    }

    /// What to tell the player, once, if a damaged file was set aside.
    pub fn take_warning(&mut self) -> Option<String> {
        self.warning.take()
    }

    /// The name to use on a new server. Empty until one is set.
    pub fn name(&self) -> &str {
        &self.stored.name
    }

    pub fn set_name(&mut self, name: &str) -> Result<(), ProfileError> {
        self.update(|stored| stored.name = name.to_owned())
    }

    pub fn setting(&self, key: &str) -> Option<&str> {
        self.stored.settings.get(key).map(String::as_str)
    }

    pub fn set_setting(&mut self, key: &str, value: Option<&str>) -> Result<(), ProfileError> {
        self.update(|stored| match value {
            Some(value) => drop(stored.settings.insert(key.to_owned(), value.to_owned())),
            None => drop(stored.settings.remove(key)),
        })
    }

    /// How to sign in to that server. A new server's secret is on disk before this returns.
    pub fn login(&mut self, link: &Link) -> Result<Login, ProfileError> {
        let identity = self.identity(link, |identity| identity.clone())?;
        let mut login = Login::new(link.clone(), identity.secret, self.name());
        login.password = identity.password;
        Ok(login)
    }

    pub fn set_password(&mut self, link: &Link, password: &str) -> Result<(), ProfileError> {
        self.identity(link, |identity| identity.password = Some(password.to_owned()))
    }

    /// The orders for that server that it has not stored.
    pub fn unsent_drafts(&self, link: &Link) -> UnsentDrafts {
        let server = hex::encode(&Sha256::digest(server_key(link))[..16]);
        UnsentDrafts::open(self.folder.join("drafts").join(server))
    }

    /// Latest first.
    pub fn recent(&self) -> impl Iterator<Item = KnownServer> {
        self.stored.recent.iter().filter_map(|Recent { link, name }| {
            Some(KnownServer { link: link.parse().ok()?, name: name.clone() })
        })
    }

    pub fn remember(&mut self, link: &Link, name: &str) -> Result<(), ProfileError> {
        let server = Link { table: None, ..link.clone() }.to_string();
        self.update(|stored| {
            stored.forget(link);
            stored.recent.insert(0, Recent { link: server, name: name.to_owned() });
        })
    }

    /// Takes a server off the recent list. The identity there is kept.
    pub fn forget(&mut self, link: &Link) -> Result<(), ProfileError> {
        self.update(|stored| stored.forget(link))
    }

    /// The code that gives another computer this identity on that server.
    pub fn recovery_code(&self, link: &Link) -> Option<String> {
        let key = server_key(link);
        Some(recovery::write(&key, &self.stored.identities.get(&key)?.secret))
    }

    /// Takes on the identity that a code stands for, from the next [`ProfileFolder::login`].
    pub fn recover(&mut self, link: &Link, code: &str) -> Result<(), ProfileError> {
        let secret = recovery::read(&server_key(link), code)?;
        self.identity(link, |identity| {
            if identity.secret != secret {
                identity.replaced.push(std::mem::replace(&mut identity.secret, secret));
            }
        })
    }

    fn identity<T>(
        &mut self,
        link: &Link,
        change: impl FnOnce(&mut Identity) -> T,
    ) -> Result<T, ProfileError> {
        let key = server_key(link);
        self.update(|stored| change(stored.identities.entry(key).or_insert_with(Identity::fresh)))
    }

    fn update<T>(&mut self, change: impl FnOnce(&mut Stored) -> T) -> Result<T, ProfileError> {
        let _lock = self.lock()?;
        self.read()?;
        let result = change(&mut self.stored);
        self.stored.format = FORMAT;
        let path = self.folder.join(FILE);
        self.write(&path).map_err(at(&path))?;
        Ok(result)
    }

    fn lock(&self) -> Result<File, ProfileError> {
        let path = self.folder.join("profile.lock");
        let file = create_private(&path).map_err(at(&path))?;
        match file.lock() {
            Err(error) if error.kind() != ErrorKind::Unsupported => Err(at(&path)(error)),
            _ => Ok(file),
        }
    }

    /// A missing or damaged file leaves what is held as it is.
    fn read(&mut self) -> Result<(), ProfileError> {
        let path = self.folder.join(FILE);
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
            bytes => bytes.map_err(at(&path))?,
        };
        let value = serde_json::from_slice(bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&bytes));
        if value.as_ref().is_ok_and(|value: &Value| value["format"].as_u64() > Some(FORMAT)) {
            return Err(ProfileError::Newer(path));
        }
        match value.and_then(serde_json::from_value) {
            Ok(stored) => self.stored = stored,
            Err(cause) => {
                let names = (1..).map(|n| self.folder.join(format!("profile.damaged-{n}.json")));
                let aside = names.into_iter().find(|name| !name.exists()).expect("endless names");
                fs::rename(&path, &aside).map_err(at(&path))?;
                self.warning = Some(format!(
                    "Your profile could not be read ({cause}), so it was set aside as {}. To get \
                     your identities back, mend it and rename it {FILE}, or use a recovery code.",
                    aside.display()
                ));
            }
        }
        Ok(())
    }

    fn write(&self, path: &Path) -> io::Result<()> {
        let fresh = path.with_extension("new");
        let mut file = create_private(&fresh)?;
        file.write_all(&serde_json::to_vec_pretty(&self.stored)?)?;
        file.sync_all()?;
        drop(file);
        fs::rename(fresh, path)
    }
}

impl Stored {
    fn forget(&mut self, link: &Link) {
        let same = |held: Link| server_key(&held) == server_key(link);
        self.recent.retain(|recent| !recent.link.parse().is_ok_and(same));
    }
}

pub(crate) fn create_private(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true).truncate(true).open(path)
}
