//! Coming and going: joining, leaving, returning, and taking over another's seat.

use brink_protocol::{Refused, Role, SeatId, Stage};

use super::Table;
use crate::feed::SeatStanding;
use crate::seating::{Application, Member, Presence, Seat, has_the_record};
use crate::{Person, PlayerId};

impl Table {
    pub(super) fn join(&mut self, person: &Person) -> Result<(), Refused> {
        match self.role(person.id) {
            Role::Guest(_) => Ok(()),
            Role::Player(seat) => self.come_home(seat),
            Role::GameMaster => Err(Refused::forbidden("The game master holds no seat")),
            Role::Spectator => self.admit_guest(person),
        }
    }

    pub(super) fn leave(&mut self, player: PlayerId) -> Result<(), Refused> {
        match self.role(player) {
            Role::Guest(number) => self.drop_guest(number),
            Role::Player(seat) => self.abandon(seat),
            Role::GameMaster if self.parts.seating.has_started() => self.resign_as_master(),
            Role::GameMaster => self.close("The game master has closed the table."),
            Role::Spectator if self.parts.applications.withdraw(player) => {}
            Role::Spectator => return Err(Refused::forbidden("You have no seat at this table")),
        }
        if self.stage() == Stage::Playing && !self.parts.seating.has_an_owner() {
            self.close("Every player left.");
        }
        Ok(())
    }

    fn abandon(&mut self, seat: SeatId) {
        if self.stage() == Stage::Playing && self.parts.seating.seat(seat).owner().is_some() {
            self.parts.seating.set_presence(seat, Presence::Gone);
            self.notice(&format!("The player of {} has left.", self.parts.charter.title(seat)));
        }
    }

    /// The owner takes the seat back, and can change what its bot ordered.
    pub(super) fn come_home(&mut self, id: SeatId) -> Result<(), Refused> {
        let seat = self.parts.seating.seat(id);
        if self.stage() != Stage::Playing || seat.presence == Presence::Here {
            return Ok(());
        }
        if let (Presence::Gone, Some(player)) = (seat.presence, seat.holder.person()) {
            self.parts.attendance.count_announcement(player)?;
        }
        self.parts.seating.set_presence(id, Presence::Here);
        self.parts.attendance.forgive(id);
        self.parts.drafts.set_ready(id, false);
        self.notice(&format!("The player of {} is back.", self.parts.charter.title(id)));
        Ok(())
    }

    /// Whether someone could still be given a seat.
    pub(super) fn as_outsider(&self, player: PlayerId) -> Result<(), Refused> {
        if self.role(player) != Role::Spectator || self.parts.attendance.was_replaced(player) {
            return Err(Refused::forbidden(
                "Nobody who has had a place at this table can take another",
            ));
        }
        self.parts.waiting_room.welcome(player)
    }

    fn has_a_delay(&self) -> bool {
        !self.settings.delay.is_zero() || self.settings.delay_seasons > 0
    }

    /// The answer goes by the feed, so that asking tells a stranger nothing newer. Under a delay a
    /// seat may have opened since, so the request is taken, and the host sees it if the seat has.
    pub(super) fn ask_for_seat(&mut self, person: &Person, seat: SeatId) -> Result<(), Refused> {
        self.as_outsider(person.id)?;
        let title = self.parts.charter.title(self.parts.charter.real_seat(seat)?);
        let shown = self.parts.feed.standing().filter(|shown| shown.stage == Stage::Playing);
        let shown = shown.and_then(|shown| shown.seats.get(&seat));
        let is_bots =
            |it: &&SeatStanding| !it.eliminated && !it.minded && it.holder.person().is_none();
        if self.settings.latecomers && shown.filter(is_bots).is_some() {
            has_the_record(&person.profile, &self.settings)?;
            let is_free = self.stage() == Stage::Playing
                && self.parts.seating.seat(seat).is_bots()
                && self.latest().survivors.contains(&seat);
            return if is_free {
                self.replace(seat, person.into())
            } else {
                self.parts.applications.add(person, seat)
            };
        }
        let Some(shown) = shown.filter(|it| !it.eliminated && (it.minded || self.has_a_delay()))
        else {
            return Err(Refused::invalid(format!("{title} is not open to a replacement")));
        };
        // Anyone can make a new identity, whose reliability is perfect: only games show a record.
        let proven =
            self.settings.min_games > 0 && has_the_record(&person.profile, &self.settings).is_ok();
        if proven && shown.minded && self.is_offered(seat) {
            self.replace(seat, person.into())
        } else {
            self.parts.applications.add(person, seat)
        }
    }

    pub(super) fn approve(&mut self, number: u32, yes: bool) -> Result<(), Refused> {
        let Application { seat, player, profile, bot } =
            self.parts.applications.numbered(number)?.clone();
        // A game master is behind the delay, and a refusal would be news to them.
        let knows = !(self.parts.seating.has_game_master() && self.has_a_delay());
        match (yes, self.is_offered(seat)) {
            (true, true) => self.replace(seat, Member { id: player, name: profile.name, bot })?,
            (true, false) if knows => {
                let title = self.parts.charter.title(seat);
                return Err(Refused::invalid(format!("{title} is no longer open")));
            }
            _ => drop(self.parts.applications.withdraw(player)),
        }
        if !yes {
            self.parts.lists.call_again(seat);
        }
        Ok(())
    }

    fn replace(&mut self, seat: SeatId, member: Member) -> Result<(), Refused> {
        self.parts.attendance.room_for_a_replacement()?;
        self.parts.applications.withdraw(member.id);
        self.parts.lists.withdraw(member.id);
        self.parts.attendance.note_replacement(member.id);
        let holder = self.parts.seating.enrol(member);
        self.hand_over(seat, Seat { holder, presence: Presence::Here });
        self.notice(&format!("{} has a new player.", self.parts.charter.title(seat)));
        Ok(())
    }

    /// Whoever held the seat loses its view at once.
    pub(super) fn hand_over(&mut self, seat: SeatId, to: Seat) {
        let parts = &mut self.parts;
        parts.attendance.hand_over(seat, parts.seating.hand_over(seat, to));
        parts.drafts.discard(seat);
        parts.votes.drop_voter(seat);
        parts.deals.forget(seat);
        parts.notes.forget(seat);
    }
}
