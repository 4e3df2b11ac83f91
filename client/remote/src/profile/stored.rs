//! The profile's format, and how one client's copy takes in what another has written.

use std::collections::{BTreeMap, BTreeSet};

use brink_protocol::{Fingerprint, Link, Secret};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub(super) const FORMAT: u64 = 1;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Identity {
    pub secret: Secret,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub password: Option<String>,
    /// The secrets that this one replaced, in case that was a mistake.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub replaced: Vec<Secret>,
}

impl Identity {
    pub(super) fn take_on(&mut self, secret: Secret) {
        if self.secret != secret {
            self.replaced.push(std::mem::replace(&mut self.secret, secret));
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Recent {
    pub link: String,
    pub name: String,
}

/// Who the player is at an address whose link has no pin. With none, they are known by its name.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Route {
    /// It has never been reached, so it may yet prove to hold a key that the player knows.
    Untried,
    /// Known by its name. It proved to hold this key, so a recovery code for that fits too.
    Name { key: Fingerprint },
    /// Known by this key, for as long as it goes on proving it.
    Key { key: Fingerprint, proved: bool },
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Stored {
    pub format: u64,
    #[serde(default)]
    pub name: String,
    /// By [`server_key`].
    pub identities: BTreeMap<String, Identity>,
    /// By `host:port`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub routes: BTreeMap<String, Route>,
    /// Latest first.
    #[serde(default)]
    pub recent: Vec<Recent>,
    #[serde(default)]
    pub settings: BTreeMap<String, String>,
    /// What a later version added.
    #[serde(flatten)]
    unknown: Map<String, Value>,
}

/// What a server is known by, which is what its handshake proves.
pub(super) fn server_key(link: &Link) -> String {
    link.fingerprint.map_or_else(|| format!("name:{}", link.host), pinned_key)
}

pub(super) fn pinned_key(pin: Fingerprint) -> String {
    format!("key:{pin}")
}

impl Stored {
    pub(super) fn identity(&mut self, key: String) -> &mut Identity {
        self.identities.entry(key).or_insert_with(|| Identity {
            secret: Secret(rand::random()),
            password: None,
            replaced: Vec::new(),
        })
    }

    pub(super) fn route(&self, link: &Link) -> Option<Route> {
        self.routes.get(&link.authority()).copied().filter(|_| link.fingerprint.is_none())
    }

    /// The key of the identity that the player has when they follow this link.
    pub(super) fn key_in_use(&self, link: &Link) -> String {
        match self.route(link) {
            Some(Route::Key { key, proved: true }) => pinned_key(key),
            _ => server_key(link),
        }
    }

    pub(super) fn forget(&mut self, link: &Link) {
        let mut recent = std::mem::take(&mut self.recent);
        let same = |held: Link| self.key_in_use(&held) == self.key_in_use(link);
        recent.retain(|recent| !recent.link.parse().is_ok_and(same));
        self.recent = recent;
    }

    /// `theirs`, with the changes since `base` that could not be written. No secret of either is
    /// lost, even if two tabs, which have no lock to take, wrote at the same moment.
    pub(super) fn merge(&self, base: &Self, theirs: &Self) -> Self {
        let [base, ours, other] = [base, self, theirs].map(|it| serde_json::to_value(it).ok());
        let merged = merge(base.as_ref(), ours.as_ref(), other.as_ref());
        let merged = merged.and_then(|merged| serde_json::from_value(merged).ok());
        let mut merged: Self = merged.unwrap_or_else(|| theirs.clone());
        for (key, identity) in self.identities.iter().chain(&theirs.identities) {
            let kept = merged.identities.entry(key.clone()).or_insert_with(|| identity.clone());
            if kept.secret != identity.secret && !kept.replaced.contains(&identity.secret) {
                kept.replaced.push(identity.secret);
            }
        }
        merged
    }
}

fn merge(base: Option<&Value>, ours: Option<&Value>, theirs: Option<&Value>) -> Option<Value> {
    match (ours, theirs) {
        _ if ours == base => theirs.cloned(),
        (Some(Value::Object(ours)), Some(Value::Object(theirs))) => {
            let keys: BTreeSet<&String> = ours.keys().chain(theirs.keys()).collect();
            let fields = keys.into_iter().filter_map(|key| {
                let base = base.and_then(|base| base.get(key));
                Some((key.clone(), merge(base, ours.get(key), theirs.get(key))?))
            });
            Some(Value::Object(fields.collect()))
        }
        _ => ours.cloned(),
    }
}
