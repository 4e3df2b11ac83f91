//! Limits by where a connection comes from. An IPv6 /64 is one address, and loopback is exempt.
//! A guest who comes by a relay has only a key, which costs nothing, so all such are counted too.

use std::collections::{HashMap, VecDeque};
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use brink_protocol::Refused;

use crate::Limits;
use crate::hub::lock;

const HOUR: Duration = Duration::from_secs(3600);

/// Connections past the limit that are still told why; later ones are closed unanswered.
const EXPLAINED: usize = 8;
/// Connections at once, and new identities an hour, for one key. Our clients use a key once.
const BY_KEY: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Origin {
    Address(IpAddr),
    Key([u8; 32]),
    /// Any key.
    Relay,
}

impl From<IpAddr> for Origin {
    fn from(address: IpAddr) -> Self {
        Self::Address(address)
    }
}

impl Origin {
    /// The counts that it is in.
    fn counts(self) -> impl Iterator<Item = Self> {
        let counts = match self {
            Self::Address(address) => [counted_as(address).map(Self::Address), None],
            Self::Key(_) => [Some(self), Some(Self::Relay)],
            Self::Relay => [Some(self), None],
        };
        counts.into_iter().flatten()
    }

    fn words(self) -> &'static str {
        match self {
            Self::Address(_) => "from one address",
            Self::Key(_) => "from one key",
            Self::Relay => "through its relay",
        }
    }
}

pub(crate) struct Gate {
    limits: Limits,
    connections: Mutex<HashMap<Origin, usize>>,
    identities: Mutex<HashMap<Origin, VecDeque<Instant>>>,
}

/// One connection's place in its origin's counts.
pub(crate) struct Pass {
    gate: Arc<Gate>,
    pub origin: Origin,
    /// Present if it is over the limit.
    pub refusal: Option<String>,
}

pub(crate) fn counted_as(address: IpAddr) -> Option<IpAddr> {
    match address.to_canonical() {
        address if address.is_loopback() => None,
        IpAddr::V6(address) => Some(Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into()),
        address => Some(address),
    }
}

impl Gate {
    pub fn new(limits: &Limits) -> Self {
        Self { limits: limits.clone(), connections: Mutex::default(), identities: Mutex::default() }
    }

    fn most_connections(&self, count: Origin) -> usize {
        match count {
            Origin::Address(_) => self.limits.connections_per_address,
            Origin::Key(_) => BY_KEY,
            Origin::Relay => self.limits.relayed_connections,
        }
    }

    fn most_identities(&self, count: Origin) -> usize {
        match count {
            Origin::Address(_) => self.limits.new_identities_per_hour,
            Origin::Key(_) => BY_KEY,
            Origin::Relay => self.limits.relayed_identities_per_hour,
        }
    }

    pub fn admit(self: &Arc<Self>, origin: impl Into<Origin>) -> Option<Pass> {
        let (origin, mut connections) = (origin.into(), lock(&self.connections));
        let past = |slack: usize| {
            origin.counts().find(|count| {
                let most = self.most_connections(*count).saturating_add(slack);
                connections.get(count).is_some_and(|&open| open >= most)
            })
        };
        if past(EXPLAINED).is_some() {
            return None;
        }
        let refusal = past(0).map(|count| {
            let (most, whence) = (self.most_connections(count), count.words());
            format!("this server takes {most} connections {whence}; close some and try again")
        });
        origin.counts().for_each(|count| *connections.entry(count).or_default() += 1);
        Some(Pass { gate: self.clone(), origin, refusal })
    }

    pub fn admit_identity(&self, origin: Origin) -> Result<(), Refused> {
        let mut identities = lock(&self.identities);
        for count in origin.counts() {
            let made = identities.entry(count).or_default();
            made.retain(|at| at.elapsed() < HOUR);
            let (most, whence) = (self.most_identities(count), count.words());
            if made.len() >= most {
                let reason =
                    format!("This server takes {most} new identities an hour {whence}; try later");
                return Err(Refused::new(Refused::LIMIT, reason));
            }
        }
        for count in origin.counts() {
            identities.entry(count).or_default().push_back(Instant::now());
        }
        Ok(())
    }

    pub fn forget_old(&self) {
        lock(&self.identities).retain(|_, made| made.back().is_some_and(|at| at.elapsed() < HOUR));
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        let mut connections = lock(&self.gate.connections);
        for count in self.origin.counts() {
            match connections.get_mut(&count) {
                Some(open) if *open > 1 => *open -= 1,
                _ => drop(connections.remove(&count)),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn guests_of_a_relay_are_counted_by_key_and_in_all() {
        let limits =
            Limits { relayed_connections: 6, relayed_identities_per_hour: 6, ..Limits::default() };
        let gate = Arc::new(Gate::new(&limits));
        let keys = [1, 1, 1, 1, 1, 2, 3].map(|key| Origin::Key([key; 32]));
        let passes = keys.map(|key| gate.admit(key).unwrap());
        let refusal = |index: usize| passes[index].refusal.clone().unwrap_or_default();
        assert_eq!([refusal(3), refusal(5)], ["", ""]);
        assert!(refusal(4).contains("4 connections from one key"));
        assert!(refusal(6).contains("6 connections through its relay"));
        drop(passes);
        assert!(lock(&gate.connections).is_empty());

        let admitted = keys.map(|key| gate.admit_identity(key).is_ok());
        assert_eq!(admitted, [true, true, true, true, false, true, true]);
        let refused = gate.admit_identity(Origin::Key([4; 32])).unwrap_err();
        assert!(refused.reason.contains("6 new identities an hour through its relay"));
        assert!(gate.admit_identity(IpAddr::from([192, 0, 2, 1]).into()).is_ok());
    }
}
