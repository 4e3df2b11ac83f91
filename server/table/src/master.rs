//! The game master, who runs a table and sees what a spectator sees. An order that the live game
//! has overtaken does nothing rather than being refused, since a refusal would be news.

use brink_protocol::{Motion, Refused, SeatId, Stage};

use crate::Table;
use crate::saved::{Cause, Holder, PausedBy, Presence, Seat};
use crate::settings::DAY;

impl Table {
    /// Whether there is a game to act on; refused if the feed shows that there is none.
    fn under_way(&self) -> Result<bool, Refused> {
        if self.public_stage() == Stage::Playing {
            Ok(self.saved.stage == Stage::Playing)
        } else {
            Err(Refused::invalid("The game is not in play"))
        }
    }

    pub(crate) fn decree(&mut self, motion: Motion) -> Result<(), Refused> {
        match (motion, self.under_way()?) {
            (Motion::Draw | Motion::Concede(_), _) => {
                return Err(Refused::forbidden("Only the players can end their game"));
            }
            (_, false) => {}
            (Motion::Pause, true) => {
                self.pause(14 * DAY, "The game master has paused the game.", PausedBy::GameMaster)
            }
            (Motion::Resume, true) => self.resume("The game master has ended the pause."),
            (Motion::Extend, true) => self.extend("The game master has extended the deadline."),
            (Motion::Slow, true) => self.turn_slow("The game master has made this a slow game."),
        }
        Ok(())
    }

    pub(crate) fn vacate(&mut self, seat: SeatId) -> Result<(), Refused> {
        self.real_seat(seat)?;
        if self.under_way()? {
            let minder = Seat::new(Holder::Bot(self.settings.bots.clone()));
            self.hand_over(seat, Seat { presence: Presence::Gone, ..minder });
            self.notice(&format!(
                "The game master has opened {} to a replacement.",
                self.seat_name(seat)
            ));
        }
        Ok(())
    }

    pub(crate) fn resign_as_master(&mut self) {
        if self.saved.stage == Stage::Playing {
            self.saved.game_master = false;
            self.notice("The game master has left.");
        }
    }

    /// Reopens the decision that a step resolved, with its orders as drafts. The record keeps both.
    pub(crate) fn take_back(&mut self, step: u32) -> Result<(), Refused> {
        let in_play = self.under_way()?;
        if step >= self.saved.feed.steps {
            return Err(Refused::invalid("The feed has not shown that step"));
        }
        let latest = self.latest();
        if !in_play || latest.head.index != step {
            return Err(Refused::invalid(
                "Only the last adjudication of a game in play can be taken back",
            ));
        }
        let (Cause::Resolved { orders }, Some(before)) =
            (&latest.head.cause, self.steps.iter().nth_back(1))
        else {
            return Err(Refused::invalid("That step is not an adjudication"));
        };
        if self.now.since(latest.head.stamp.at) > 2 * DAY {
            return Err(Refused::invalid("An adjudication stands after 48 hours"));
        }
        let (orders, title) = (orders.clone(), before.decision.title.clone());
        self.record(Cause::TakenBack, before.position.clone(), None);
        for order in orders {
            self.saved.seats[order.seat.index()].heard_in = self.decision().phase.clone();
            if let Some(draft) = self.draft_mut(order.seat) {
                draft.orders.push(order);
            }
        }
        self.notice(&format!(
            "The game master has taken back {title}. Your orders are open again."
        ));
        Ok(())
    }
}
