//! The game master, who runs a table. They have the clock and public press live, and the board as a
//! spectator does. An order about the board or the seats is judged by what the feed shows: one that
//! the live game has overtaken does nothing rather than being refused, since a refusal would be news.

use brink_protocol::{Audience, DecisionId, Motion, Refused, Role, SeatId, Stage, Time, Uuid};

use super::Table;
use crate::play::schedule::{DAY, MINUTE};
use crate::play::{Cause, PausedBy};
use crate::seating::{Holder, Presence, Seat};
use crate::{Person, PlayerId, text};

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

    pub(super) fn announce(
        &mut self,
        master: &Person,
        call: Uuid,
        text: &str,
    ) -> Result<(), Refused> {
        let text = text::remark(text)?;
        if !text.is_empty() {
            self.say(master, call, Audience::Table, &text)?;
        }
        self.parts.charter.announce(text);
        Ok(())
    }

    pub(super) fn nudge(&mut self, master: &Person, call: Uuid) -> Result<(), Refused> {
        self.under_way()?;
        self.parts.clocks.in_play()?;
        let mut late = self.latest().decision.awaited.clone();
        late.retain(|&seat| self.is_attended(seat) && !self.is_ready(seat));
        let text = format!("{} is waiting for your orders.", self.latest().decision.title);
        self.parts.talk.room_for(master.id, &Audience::Table, &text)?;
        self.parts.attendance.count_announcement(master.id)?;
        for seat in late {
            let call = Uuid::from_u128(call.as_u128() ^ u128::from(seat.0));
            self.say(master, call, Audience::Seats(vec![seat]), &text).ok();
        }
        self.notice("The game master has nudged those who are not ready.");
        Ok(())
    }

    pub(super) fn set_deadline(
        &mut self,
        master: PlayerId,
        decision: DecisionId,
        at: Time,
    ) -> Result<(), Refused> {
        if !(self.now + MINUTE..=self.now + 60 * DAY).contains(&at) {
            return Err(Refused::invalid("A deadline is from a minute to 60 days away"));
        } else if !self.parts.clocks.is_open(decision) || self.parts.clocks.pause().is_some() {
            return Err(Refused::new(
                Refused::LATE,
                "That phase has passed, or the game is paused",
            ));
        }
        self.parts.attendance.count_announcement(master)?;
        self.parts.clocks.retime(Some(at), self.now);
        let due = self.settings.schedule.wall_clock(at);
        self.notice(&format!("The game master has set the deadline to {due}."));
        Ok(())
    }

    pub(super) fn hand_on_the_role(&mut self, master: PlayerId, to: u32) -> Result<(), Refused> {
        let gone = || Refused::invalid("That person is no longer on the list");
        self.parts.lists.waiting().find(|it| it.0 == to).ok_or_else(gone)?;
        self.parts.attendance.count_announcement(master)?;
        let heir = self.parts.lists.take(to).ok_or_else(gone)?;
        self.parts.applications.withdraw(heir.id);
        self.parts.seating.enrol((&heir).into());
        self.parts.seating.make_host(heir.id);
        self.notice("The game master has handed the role on.");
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
