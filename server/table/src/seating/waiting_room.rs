//! Who may come in, and how long a table waits for its start and for its host.

use std::collections::{BTreeSet, VecDeque};
use std::time::Duration;

use brink_protocol::{Pace, Profile, Refused, TableSettings, Time};
use serde::{Deserialize, Serialize};

use crate::PlayerId;
use crate::charter::FURTHEST_START;
use crate::play::schedule::{DAY, HOUR, MINUTE};
use crate::stored::{Tracked, part};

/// How many of those whom the host has removed are remembered.
const REMOVED: usize = 200;

#[derive(Serialize, Deserialize)]
pub(crate) struct WaitingRoom {
    /// When a guest last did anything.
    touched: Tracked<Time>,
    removed: Tracked<VecDeque<PlayerId>>,
    /// Those who need no password and no record: a rematch's players.
    invited: Tracked<BTreeSet<PlayerId>>,
    /// Since when the host has not had the table open.
    host_away_since: Tracked<Option<Time>>,
}

part!(WaitingRoom { touched, removed, invited, host_away_since });

impl WaitingRoom {
    pub fn new(now: Time) -> Self {
        Self {
            touched: Tracked::new(now),
            removed: Tracked::default(),
            invited: Tracked::default(),
            host_away_since: Tracked::default(),
        }
    }

    pub fn touch(&mut self, now: Time) {
        self.touched.set(now);
    }

    /// When a table that nobody has touched closes. It waits for a scheduled start, within reason.
    pub fn stale_at(&self, settings: &TableSettings, created: Time) -> Time {
        let patience = if settings.pace == Pace::Live { 6 * HOUR } else { 14 * DAY };
        let start = settings.start_at.map_or(Time(0), |start| start.min(created + FURTHEST_START));
        start.max(*self.touched) + patience
    }

    pub fn note_host(&mut self, here: bool, now: Time) {
        self.host_away_since.set((!here).then(|| self.host_away_since.unwrap_or(now)));
    }

    /// When a host who is away gives up the role.
    pub fn host_passes_at(&self, pace: Pace) -> Option<Time> {
        let patience: Duration = if pace == Pace::Live { MINUTE } else { 2 * DAY };
        self.host_away_since.map(|since| since + patience)
    }

    /// Nobody could have a live table open while the server was away.
    pub fn come_back(&mut self, pace: Pace, now: Time) {
        if pace == Pace::Live {
            self.host_away_since.set(self.host_away_since.map(|since| since.max(now)));
        }
    }

    /// The clock has been set back.
    pub fn set_back(&mut self, now: Time) {
        self.touched.set(now.min(*self.touched));
        self.host_away_since.set(self.host_away_since.map(|since| since.min(now)));
    }

    pub fn invite(&mut self, players: &[PlayerId]) {
        self.invited.set(players.iter().copied().collect());
    }

    pub fn is_invited(&self, player: PlayerId) -> bool {
        self.invited.contains(&player)
    }

    pub fn bar(&mut self, player: PlayerId) {
        let removed = self.removed.edit();
        removed.push_front(player);
        removed.truncate(REMOVED);
    }

    pub fn welcome(&self, player: PlayerId) -> Result<(), Refused> {
        if self.removed.contains(&player) {
            return Err(Refused::forbidden("The host has removed you from this table"));
        }
        Ok(())
    }
}

pub(crate) fn has_the_record(profile: &Profile, settings: &TableSettings) -> Result<(), Refused> {
    let (games, reliability) = (settings.min_games, settings.min_reliability);
    let completed = profile.played.saturating_sub(profile.abandoned);
    if completed < games {
        Err(Refused::forbidden(format!(
            "This table asks for {games} finished games, and you have {completed}"
        )))
    } else if profile.reliability() < reliability {
        Err(Refused::forbidden(format!(
            "This table asks for a reliability of {reliability}%, and yours is {}%",
            profile.reliability()
        )))
    } else {
        Ok(())
    }
}
