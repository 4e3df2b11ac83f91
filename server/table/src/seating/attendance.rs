//! Who has kept their deadlines, and what the game adds to each profile.

use std::time::Duration;

use brink_protocol::{Ending, EndingKind, Refused, SeatId};
use serde::{Deserialize, Serialize};

use super::{Presence, Seating};
use crate::PlayerId;
use crate::play::Stamp;
use crate::play::schedule::DAY;
use crate::stored::{Tracked, TrackedMap, part};

/// A game in which no person has sent orders closes after this many seasons, which is time enough
/// for bots to finish one that an eliminated player is watching.
const SILENT_SEASONS: u32 = 150;
/// On a slow clock it closes sooner: after both of these.
const SILENT_TIME: (u32, Duration) = (3, DAY.saturating_mul(30));

/// Requests by one person that make the table announce something.
const ANNOUNCEMENTS: u32 = 1000;
/// People who can lose their seats in one game.
const REPLACED: usize = 200;

/// What one game adds to a player's profile.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Credit {
    pub player: PlayerId,
    pub won: bool,
    pub drawn: bool,
    pub abandoned: bool,
    pub deadlines: u32,
    pub missed: u32,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
struct SeatRecord {
    /// The last phase in which its player sent anything.
    heard_in: String,
    had_grace: bool,
    misses_running: u32,
    deadlines: u32,
    missed: u32,
}

impl SeatRecord {
    fn credit(&self, player: PlayerId) -> Credit {
        let &Self { deadlines, missed, .. } = self;
        Credit { player, won: false, drawn: false, abandoned: false, deadlines, missed }
    }
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Attendance {
    records: TrackedMap<SeatId, SeatRecord>,
    replaced: Tracked<Vec<Credit>>,
    /// The first step that resolved after a person last sent orders. When they sent them is a secret.
    last_heard: Tracked<Option<Stamp>>,
    announcements: TrackedMap<PlayerId, u32>,
    /// Those who took a seat after the start.
    #[serde(default)]
    replacements: Tracked<Vec<PlayerId>>,
}

part!(Attendance { records, replaced, last_heard, announcements, replacements });

impl Attendance {
    pub fn hear(&mut self, seat: SeatId, phase: &str) {
        if self.is_silent(seat, phase) {
            phase.clone_into(&mut self.records.edit_or_default(seat).heard_in);
        }
        self.last_heard.set(None);
    }

    pub fn is_silent(&self, seat: SeatId, phase: &str) -> bool {
        self.records.get(&seat).is_none_or(|record| record.heard_in != phase)
    }

    /// Asked at each step: whether everyone has been silent for so long that the game should close.
    pub fn is_deserted(&mut self, step: Stamp) -> bool {
        let heard = self.last_heard.unwrap_or(step);
        self.last_heard.set(Some(heard));
        let silent = (step.season.saturating_sub(heard.season), step.at.since(heard.at));
        silent.0 >= SILENT_SEASONS || (silent.0 >= SILENT_TIME.0 && silent.1 >= SILENT_TIME.1)
    }

    pub fn has_had_grace(&self, seat: SeatId) -> bool {
        self.records.get(&seat).is_some_and(|record| record.had_grace)
    }

    pub fn give_grace(&mut self, seat: SeatId) {
        self.records.edit_or_default(seat).had_grace = true;
    }

    /// Counts a deadline for moves. Says how many in a row the seat has now missed.
    pub fn count_deadline(&mut self, seat: SeatId, phase: &str) -> u32 {
        let silent = self.is_silent(seat, phase);
        let record = self.records.edit_or_default(seat);
        record.deadlines += 1;
        record.missed += u32::from(silent);
        record.misses_running = if silent { record.misses_running + 1 } else { 0 };
        record.misses_running
    }

    pub fn forgive(&mut self, seat: SeatId) {
        self.records.edit_or_default(seat).misses_running = 0;
    }

    /// Each announcement is kept for good, so one person can cause only so many.
    pub fn count_announcement(&mut self, player: PlayerId) -> Result<(), Refused> {
        if self.announcements.get(&player) >= Some(&ANNOUNCEMENTS) {
            let reason = format!(
                "One person can return to a seat, or change the clock, {ANNOUNCEMENTS} times at a table"
            );
            return Err(Refused::new(Refused::LIMIT, reason));
        }
        *self.announcements.edit_or_default(player) += 1;
        Ok(())
    }

    pub fn room_for_a_replacement(&self) -> Result<(), Refused> {
        if self.replaced.len().max(self.replacements.len()) >= REPLACED {
            return Err(Refused::new(
                Refused::LIMIT,
                format!("A game can have {REPLACED} replacements"),
            ));
        }
        Ok(())
    }

    /// The seat starts a new record, and whoever had it has abandoned the game.
    pub fn hand_over(&mut self, seat: SeatId, from: Option<PlayerId>) {
        let record = self.records.remove(seat).unwrap_or_default();
        if let Some(player) = from {
            self.replaced.edit().push(Credit { abandoned: true, ..record.credit(player) });
        }
    }

    pub fn note_replacement(&mut self, player: PlayerId) {
        self.replacements.edit().push(player);
    }

    pub fn is_replacement(&self, player: PlayerId) -> bool {
        self.replacements.contains(&player)
    }

    pub fn was_replaced(&self, player: PlayerId) -> bool {
        self.replaced.iter().any(|credit| credit.player == player)
    }

    /// What a finished game adds to each profile.
    pub fn credits(&self, seating: &Seating, ending: &Ending, survivors: &[SeatId]) -> Vec<Credit> {
        let shared = ending.kind == EndingKind::Draw
            || (ending.kind == EndingKind::Limit && ending.winners.len() > 1);
        let seated = seating.seats().filter_map(|(id, seat)| {
            let abandoned = seat.presence != Presence::Here && survivors.contains(&id);
            let wins = !abandoned && ending.winners.contains(&id);
            let record = self.records.get(&id).cloned().unwrap_or_default();
            let credit = record.credit(seat.holder.person()?);
            Some(Credit { won: wins && !shared, drawn: wins && shared, abandoned, ..credit })
        });
        seated.chain(self.replaced.iter().cloned()).collect()
    }
}
