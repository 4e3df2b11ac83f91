//! One person's own marks on the talk: what they have read, muted and reported.

use brink_protocol::{Refused, Role};
use serde::{Deserialize, Serialize};

use super::{Author, Message};
use crate::PlayerId;

const MUTES: usize = 100;
const REPORTS: u8 = 20;
/// Conversations in which a reader's place is kept.
const CONVERSATIONS: usize = 300;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Reader {
    /// Authors, each with the role in which they spoke.
    muted: Vec<(PlayerId, Role)>,
    /// For each conversation, the index of the last message read.
    read: Vec<usize>,
    /// Every message before this one counts as read.
    read_before: usize,
    reports: u8,
    /// They had no seat when they made their first mark.
    #[serde(default)]
    seatless: bool,
}

/// At an anonymous table a mute holds for one role alone. If it followed the person from the
/// gallery or the waiting room, it would show which power they play.
fn is_by(&(player, role): &(PlayerId, Role), author: &Author, anonymous: bool) -> bool {
    player == author.member.id && (!anonymous || role == author.role)
}

fn same_conversation(messages: &[Message], one: usize, other: usize) -> bool {
    messages.get(one).is_some_and(|one| one.audience == messages[other].audience)
}

impl Reader {
    pub fn new(seated: bool) -> Self {
        Self { seatless: !seated, ..Self::default() }
    }

    pub fn is_seatless(&self) -> bool {
        self.seatless
    }

    pub fn has_muted(&self, author: &Author, anonymous: bool) -> bool {
        self.muted.iter().any(|muted| is_by(muted, author, anonymous))
    }

    pub fn mute(&mut self, author: &Author, muted: bool, anonymous: bool) -> Result<(), Refused> {
        self.muted.retain(|muted| !is_by(muted, author, anonymous));
        if muted && self.muted.len() >= MUTES {
            return Err(Refused::new(
                Refused::LIMIT,
                format!("You can mute {MUTES} people at a table"),
            ));
        }
        self.muted.extend(muted.then_some((author.member.id, author.role)));
        Ok(())
    }

    pub fn count_report(&mut self) -> Result<(), Refused> {
        if self.reports >= REPORTS {
            let reason = format!("You can report {REPORTS} messages at a table");
            return Err(Refused::new(Refused::LIMIT, reason));
        }
        self.reports += 1;
        Ok(())
    }

    pub fn has_read(&self, index: usize, messages: &[Message]) -> bool {
        index < self.read_before
            || self
                .read
                .iter()
                .any(|&last| index <= last && same_conversation(messages, last, index))
    }

    pub fn mark_read(&mut self, index: usize, messages: &[Message]) {
        if self.has_read(index, messages) {
            return;
        }
        self.read.retain(|&last| !same_conversation(messages, last, index));
        self.read.push(index);
        self.read.sort_unstable();
        if self.read.len() > CONVERSATIONS {
            self.read_before = self.read.remove(0) + 1;
        }
    }
}
