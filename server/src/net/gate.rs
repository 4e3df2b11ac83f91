//! Limits by address. An IPv6 /64 is one address, and loopback is exempt.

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

pub(crate) struct Gate {
    most_connections: usize,
    most_identities: usize,
    connections: Mutex<HashMap<IpAddr, usize>>,
    identities: Mutex<HashMap<IpAddr, VecDeque<Instant>>>,
}

/// One connection's place in its address's count.
pub(crate) struct Pass {
    gate: Arc<Gate>,
    pub address: IpAddr,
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
        Self {
            most_connections: limits.connections_per_address,
            most_identities: limits.new_identities_per_hour,
            connections: Mutex::default(),
            identities: Mutex::default(),
        }
    }

    pub fn admit(self: &Arc<Self>, address: IpAddr) -> Option<Pass> {
        let (most, mut refusal) = (self.most_connections, None);
        if let Some(key) = counted_as(address) {
            let mut connections = lock(&self.connections);
            let count = connections.entry(key).or_default();
            if *count >= most.saturating_add(EXPLAINED) {
                return None;
            }
            *count += 1;
            refusal = (*count > most).then(|| format!("this server takes {most} connections from one address; close some and try again"));
        }
        Some(Pass { gate: self.clone(), address, refusal })
    }

    pub fn admit_identity(&self, address: IpAddr) -> Result<(), Refused> {
        let Some(key) = counted_as(address) else { return Ok(()) };
        let mut identities = lock(&self.identities);
        let made = identities.entry(key).or_default();
        made.retain(|at| at.elapsed() < HOUR);
        if made.len() >= self.most_identities {
            let reason = format!(
                "This server takes {} new identities an hour from one address; try later",
                self.most_identities
            );
            return Err(Refused::new(Refused::LIMIT, reason));
        }
        made.push_back(Instant::now());
        Ok(())
    }

    pub fn forget_old(&self) {
        lock(&self.identities).retain(|_, made| made.back().is_some_and(|at| at.elapsed() < HOUR));
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        let Some(key) = counted_as(self.address) else { return };
        let mut connections = lock(&self.gate.connections);
        match connections.get_mut(&key) {
            Some(count) if *count > 1 => *count -= 1,
            _ => drop(connections.remove(&key)),
        }
    }
}
