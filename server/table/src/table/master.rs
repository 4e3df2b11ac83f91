//! The game master, who runs a table and sees what a spectator sees. Each order is judged by what
//! the feed shows. One that the live game has overtaken does nothing rather than being refused,
//! since a refusal would be news.

use brink_protocol::{Motion, Refused, Role, SeatId, Stage};

use super::Table;
use crate::PlayerId;
use crate::play::schedule::DAY;
use crate::play::{Cause, PausedBy};
use crate::seating::{Holder, Presence, Seat};

impl Table {
    /// Whether there is a game to act on; refused if the feed shows that there is none.
    fn under_way(&self) -> Result<bool, Refused> {
        if self.stage_for(Role::GameMaster) == Stage::Playing {
            Ok(self.stage() == Stage::Playing)
        } else {
            Err(Refused::invalid("The game is not in play"))
        }
    }

    pub(super) fn decree(&mut self, master: PlayerId, motion: Motion) -> Result<(), Refused> {
        let in_play = self.under_way()?;
        match motion {
            Motion::Draw | Motion::Concede(_) => {
                return Err(Refused::forbidden("Only the players can end their game"));
            }
            Motion::Extend => self.parts.feed.can_extend()?,
            _ => {}
        }
        self.parts.attendance.count_announcement(master)?;
        if motion == Motion::Extend {
            self.parts.feed.count_extension();
        }
        match motion {
            _ if !in_play => {}
            Motion::Pause => {
                self.pause(14 * DAY, "The game master has paused the game.", PausedBy::GameMaster)
            }
            Motion::Resume => self.resume("The game master has ended the pause."),
            Motion::Extend => self.extend("The game master has extended the deadline.", true),
            _ => self.turn_slow("The game master has made this a slow game."),
        }
        Ok(())
    }

    pub(super) fn undo_extension(&mut self) -> Result<(), Refused> {
        self.under_way()?;
        self.parts.feed.uncount_extension()?;
        if self.parts.clocks.undo_extension(self.extension(), self.least_notice(), self.now) {
            self.notice("The game master has taken back an extension.");
        }
        Ok(())
    }

    pub(super) fn vacate(&mut self, master: PlayerId, seat: SeatId) -> Result<(), Refused> {
        self.parts.charter.real_seat(seat)?;
        let in_play = self.under_way()?;
        self.parts.attendance.count_announcement(master)?;
        if in_play {
            let holder = Holder::Bot(self.settings.bots.clone());
            self.hand_over(seat, Seat { holder, presence: Presence::Gone });
            let title = self.parts.charter.title(seat);
            self.notice(&format!("The game master has opened {title} to a replacement."));
        }
        Ok(())
    }

    pub(super) fn resign_as_master(&mut self) {
        if self.under_way().is_ok() {
            self.parts.seating.dismiss_game_master();
            self.notice("The game master has left.");
        }
    }

    /// Reopens the last decision that a person had to order, with its orders as drafts. `step` is
    /// any of the steps since. The record keeps them all.
    pub(super) fn take_back(&mut self, master: PlayerId, step: u32) -> Result<(), Refused> {
        let (in_play, feed) = (self.under_way()?, &self.parts.feed);
        let Some(last) = feed.step().filter(|_| step < feed.steps()) else {
            return Err(Refused::invalid("The feed has not shown that step"));
        };
        let target = match last.reopens {
            Some(target) if target < step => target,
            None if step + 1 == feed.steps() => {
                return Err(Refused::invalid("That step is not an adjudication"));
            }
            _ => return Err(Refused::invalid("Only the last adjudication can be taken back")),
        };
        if self.now.since(last.at) > 2 * DAY {
            return Err(Refused::invalid("An adjudication stands after 48 hours"));
        }
        let overtaken = !in_play || self.parts.record.count() != feed.steps();
        self.parts.attendance.count_announcement(master)?;
        if !overtaken {
            self.reopen(target);
        }
        Ok(())
    }

    fn reopen(&mut self, target: u32) {
        let record = &self.parts.record;
        let cause = record.get(target + 1).map(|played| &played.head.cause);
        let (Some(played), Some(Cause::Resolved { orders })) = (record.get(target), cause) else {
            return;
        };
        let (decision, orders) = (played.decision.clone(), orders.clone());
        let (steps, new_season) =
            (record.count() - 1 - target, self.latest().decision.season != decision.season);

        self.parts.votes.drop_motions(|_| new_season);
        self.parts.deals.take_back(steps);
        let deadline = self.open_decision(decision.clock);
        self.parts.record.return_to(target, deadline, self.now);
        self.hold_latest();
        for order in orders {
            self.parts.attendance.hear(order.seat, &decision.phase);
            self.parts.drafts.restore(order);
        }
        let title = decision.title;
        self.notice(&format!(
            "The game master has taken back {title}. Your orders are open again."
        ));
    }
}
