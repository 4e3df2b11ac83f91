//! Where guests find this server: its key, and the relay at which it waits. Links hold both, so both
//! are kept in the data folder.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use brink_protocol::{Fingerprint, Link, Relay};
use brink_relay::iroh::SecretKey;
use serde::{Deserialize, Serialize};

use crate::{StartError, folder};

pub(crate) const FILE: &str = "relay.json";

#[derive(Serialize, Deserialize)]
struct Stored {
    #[serde(with = "hex")]
    key: [u8; 32],
    /// The one that was nearest, when there was a choice.
    #[serde(default)]
    chosen: Option<String>,
}

pub(crate) struct Post {
    path: PathBuf,
    stored: Stored,
    offered: Vec<Relay>,
}

impl Post {
    /// The key is made if there is none.
    pub fn open(data: &Path, offered: Vec<Relay>) -> Result<Self, StartError> {
        let path = data.join(FILE);
        let open = |path: PathBuf| match std::fs::read(&path) {
            Ok(bytes) => Ok(Self { path, stored: serde_json::from_slice(&bytes)?, offered }),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                let stored = Stored { key: rand::random(), chosen: None };
                let post = Self { path, stored, offered };
                post.save().map(|()| post)
            }
            Err(error) => Err(error),
        };
        open(path.clone())
            .map_err(|cause| StartError::Certificate { path, cause: cause.to_string() })
    }

    fn save(&self) -> io::Result<()> {
        folder::write_private(&self.path, &serde_json::to_vec(&self.stored)?)
    }

    pub(super) fn key(&self) -> SecretKey {
        SecretKey::from_bytes(&self.stored.key)
    }

    /// One, unless a choice is still to be made.
    pub(super) fn relays(&self) -> &[Relay] {
        let is_chosen = |relay: &&Relay| self.stored.chosen == Some(relay.to_string());
        self.offered.iter().find(is_chosen).map_or(&self.offered, std::slice::from_ref)
    }

    pub(super) fn choose(&mut self, relay: &Relay) -> io::Result<()> {
        self.stored.chosen = Some(relay.to_string());
        self.save()
    }

    pub(super) fn link(&self) -> Option<Link> {
        let [relay] = self.relays() else { return None };
        Some(Link::through(relay, Fingerprint(*self.key().public().as_bytes())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_choice_of_relay_holds_for_as_long_as_that_relay_is_offered() {
        let data = tempfile::tempdir().unwrap();
        let [a, b, c] = ["a.example", "b.example", "c.example"].map(|it| it.parse().unwrap());
        let open = |offered: &[&Relay]| {
            Post::open(data.path(), offered.iter().copied().cloned().collect()).unwrap()
        };
        let mut post = open(&[&a, &b]);
        assert_eq!(post.link(), None);
        post.choose(&b).unwrap();
        let link = post.link().unwrap();
        assert_eq!(link.relay().as_ref(), Some(&b));
        assert_eq!(open(&[&a, &b, &c]).link().as_ref(), Some(&link));
        assert_eq!(open(&[&c]).link(), Some(Link::through(&c, link.fingerprint.unwrap())));
    }

    #[test]
    fn a_damaged_key_is_named_and_left_alone() {
        let data = tempfile::tempdir().unwrap();
        std::fs::write(data.path().join(FILE), "{").unwrap();
        assert!(Post::open(data.path(), vec![]).err().unwrap().to_string().contains(FILE));
        assert_eq!(std::fs::read(data.path().join(FILE)).unwrap(), b"{");
    }
}
