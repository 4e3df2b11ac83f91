//! Each watcher's [`Room`]. All who have nothing of their own at the table share one.

use std::collections::{BTreeMap, BTreeSet};

use brink_protocol::club::Room;
use brink_protocol::{Role, Stage, Update};

use super::Table;
use crate::{Delivery, PlayerId};

/// As they were last sent.
#[derive(Default)]
pub(super) struct Rooms {
    common: Room,
    own: BTreeMap<PlayerId, Room>,
}

impl Table {
    fn room(&self, player: Option<PlayerId>) -> Room {
        let (lists, charter) = (&self.parts.lists, &self.parts.charter);
        let role = player.map_or(Role::Spectator, |player| self.role(player));
        let host = role != Role::Spectator && self.parts.seating.acting_host() == player;
        let list = lists.waiting().filter(|_| host);
        let latest = self
            .parts
            .record
            .last()
            .filter(|_| role == Role::GameMaster && self.parts.clocks.open().is_some());
        Room {
            description: charter.description().to_owned(),
            waiting: lists.waiting().len() as u32,
            place: lists.waiting().position(|it| Some(it.1) == player).map(|at| at as u32 + 1),
            list: list
                .map(|(number, _, it)| (number, (!self.settings.anonymous).then(|| it.clone())))
                .collect(),
            ranking: if let Role::Guest(guest) = role {
                lists.ranking(guest).to_vec()
            } else {
                Vec::new()
            },
            announcement: if role == Role::Spectator { "" } else { charter.announcement() }
                .to_owned(),
            phase: latest.map(|it| it.decision.title.clone()).unwrap_or_default(),
            points: if self.stage_for(role) == Stage::Finished {
                self.points()
            } else {
                Vec::new()
            },
        }
    }

    /// `changed` if any room may have. Those `asking` hold an empty one.
    pub(super) fn rooms(&mut self, changed: bool, asking: &BTreeSet<PlayerId>) -> Vec<Delivery> {
        if !changed && asking.is_empty() {
            return Vec::new();
        }
        let (table, mut deliveries) = (self.id(), Vec::new());
        let mut send = |to: Vec<PlayerId>, room: &Room| {
            deliveries.push(Delivery {
                to,
                update: Update::Room { table, room: Box::new(room.clone()) },
            });
        };
        let (mut was, empty) = (std::mem::take(&mut self.rooms), Room::default());
        let common = if changed { self.room(None) } else { was.common.clone() };
        let waiting = self.parts.lists.waiting().map(|(_, player, _)| player);
        let special: BTreeSet<PlayerId> = self.parts.seating.members().chain(waiting).collect();
        let mut singled = asking.clone();
        singled.extend(special.iter().chain(was.own.keys()).filter(|_| changed));
        for &player in singled.iter().filter(|&&it| self.is_watching(it)) {
            let room =
                if special.contains(&player) { self.room(Some(player)) } else { common.clone() };
            let held = if asking.contains(&player) {
                &empty
            } else {
                was.own.get(&player).unwrap_or(&was.common)
            };
            if room != *held {
                send(vec![player], &room);
            }
            was.own.insert(player, room);
        }
        was.own.retain(|player, _| special.contains(player));
        let crowd = self.watchers.everyone().filter(|it| !singled.contains(it));
        if common != was.common
            && let crowd = crowd.collect::<Vec<_>>()
            && !crowd.is_empty()
        {
            send(crowd, &common);
        }
        self.rooms = Rooms { common, own: was.own };
        deliveries
    }
}
