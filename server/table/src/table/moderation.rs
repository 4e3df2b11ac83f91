//! What the server does to a table on behalf of a moderator, or of someone who blocks or departs.

use brink_protocol::{MessageId, Time};

use super::Table;
use crate::PlayerId;

impl Table {
    /// As if they had left.
    pub fn expel(&mut self, player: PlayerId, now: Time) {
        self.tick(now);
        self.parts.lists.withdraw(player);
        self.leave(player).ok();
        self.tick(now);
    }

    /// Everyone then sees it as muted.
    pub fn remove_message(&mut self, message: MessageId, now: Time) {
        self.tick(now);
        self.parts.talk.remove(message);
        // Nobody else may learn that there was such a message.
        let has_seen =
            |&it: &PlayerId| self.parts.talk.find(self.reading(Some(it)), message).is_ok();
        let readers: Vec<PlayerId> = self.watchers.everyone().filter(has_seen).collect();
        readers.into_iter().for_each(|reader| self.watchers.reread(reader));
    }

    /// Gives the table its game's name, and no description.
    pub fn remove_name(&mut self, now: Time) {
        self.tick(now);
        self.parts.charter.unname(self.rules.info().name);
    }

    /// Someone has deleted their account. A host's name is often in the table's own.
    pub fn forget_person(&mut self, player: PlayerId, neutral_name: &str, now: Time) {
        if self.parts.seating.host() == player {
            self.remove_name(now);
        }
        self.expel(player, now);
        self.rename(player, neutral_name, now);
    }
}
