//! The table that follows a finished one.

use brink_protocol::{NewTable, Options, Refused, Role, Stage, TableId};

use super::Table;
use crate::PlayerId;
use crate::charter::Password;
use crate::seating::Scores;

/// A table for the people of a finished one.
pub struct Rematch {
    pub id: TableId,
    pub wanted: NewTable,
    password: Option<Password>,
    invited: Vec<PlayerId>,
    scores: Scores,
}

impl Table {
    /// `change` is another game, with its number of players and its options.
    pub(super) fn rematch(
        &self,
        player: PlayerId,
        change: Option<(String, Option<u8>, Options)>,
    ) -> Result<Rematch, Refused> {
        let role = self.role(player);
        if role != Role::GameMaster {
            self.as_player(player)?;
        }
        if self.stage_for(role) != Stage::Finished {
            return Err(Refused::invalid("A rematch comes after the game has ended"));
        }
        let (charter, seats) = (&self.parts.charter, self.parts.seating.seats());
        let mut wanted = charter.wanted_again(role == Role::GameMaster);
        if let Some(change) = change {
            (wanted.game, wanted.players, wanted.options) = change;
            if wanted.name == self.rules.info().name {
                wanted.name.clear();
            }
        }
        // Listed, it would tell the lobby of this game's end before the feed.
        let unlisted = wanted.options.with("visibility", "unlisted");
        wanted.options = unlisted.with("start_at", "none").with("start_with", "none");
        Ok(Rematch {
            id: TableId::derive(&charter.seed("rematch")),
            wanted,
            password: charter.password().cloned(),
            invited: seats.filter_map(|(_, seat)| seat.holder.person()).collect(),
            scores: self.scores(),
        })
    }

    pub(super) fn scores(&self) -> Scores {
        let ending = self.parts.record.last().and_then(|latest| latest.position.ending());
        self.parts.evening.scores(&self.parts.seating, ending)
    }

    /// Gives a new table the password, the players and the score of the game that it follows.
    pub fn follow(&mut self, rematch: &Rematch) {
        self.parts.charter.set_password(rematch.password.clone());
        self.parts.waiting_room.invite(&rematch.invited);
        self.parts.evening.carry_on(rematch.scores.clone());
    }

    /// Tells this finished table that its rematch is open.
    pub fn rematch_opened(&mut self, id: TableId) {
        if self.parts.charter.rematch().is_none() {
            self.parts.charter.set_rematch(id);
            self.notice("A rematch is open.");
        }
    }
}
