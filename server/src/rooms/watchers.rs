//! The connections that have a table open.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use brink_protocol::Update;
use brink_table::{Delivery, PlayerId};

use crate::net::peer::{Mailing, Peer};
use crate::shares::Share;

#[derive(Default)]
pub(super) struct Watchers {
    people: HashMap<PlayerId, (Arc<Share>, Vec<Arc<Peer>>)>,
    anyone: Arc<AtomicBool>,
}

impl Watchers {
    pub fn add(&mut self, share: &Arc<Share>, peer: &Arc<Peer>) {
        let (_, peers) = self.people.entry(share.player).or_insert((share.clone(), Vec::new()));
        peers.retain(|other| other.number != peer.number);
        peers.push(peer.clone());
        self.anyone.store(true, Relaxed);
    }

    /// Says whether that was the player's last connection here.
    pub fn remove(&mut self, player: PlayerId, peer: u64) -> bool {
        let Some((_, peers)) = self.people.get_mut(&player) else { return true };
        peers.retain(|other| other.number != peer);
        let gone = peers.is_empty() && self.people.remove(&player).is_some();
        self.anyone.store(!self.is_empty(), Relaxed);
        gone
    }

    pub fn is_empty(&self) -> bool {
        self.people.is_empty()
    }

    /// Stays true for as long as anyone is here.
    pub fn presence(&self) -> Arc<AtomicBool> {
        self.anyone.clone()
    }

    /// Whether the table can be kept waiting without troubling anyone who is within their share.
    pub fn are_all_busy(&self) -> bool {
        self.people.values().all(|(it, _)| it.for_requests().is_busy() || it.for_bots().is_busy())
    }

    /// Says how many messages that makes.
    pub fn deliver(&self, deliveries: Vec<Delivery>) -> usize {
        let mut mailing = Mailing::default();
        let send = |Delivery { to, update }| {
            let people = to.iter().filter_map(|player| self.people.get(player));
            mailing.add(update, people.flat_map(|(_, peers)| peers))
        };
        deliveries.into_iter().map(send).sum()
    }

    pub fn dismiss(&mut self, update: Update) {
        Mailing::default().add(update, self.people.values().flat_map(|(_, peers)| peers));
        self.people.clear();
        self.anyone.store(false, Relaxed);
    }
}
