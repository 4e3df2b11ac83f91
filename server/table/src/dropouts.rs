//! Missed deadlines, minded seats and replacements.

use brink_protocol::{Clock, EndingKind, Refused, Role, SeatId, Stage};

use crate::saved::{Application, Holder, Member, Presence, Seat};
use crate::{Credit, Person, PlayerId, Table};

/// Applications that one table keeps waiting.
const APPLICATIONS: usize = 50;

impl Table {
    /// The people who owe moves. Silence in retreats and builds is never a miss: the defaults are
    /// often what a player wants, and whether there was anything to order can be a secret.
    fn expected(&self) -> Vec<SeatId> {
        let decision = self.decision();
        let attended = |seat: &SeatId| self.saved.seats[seat.index()].attendant().is_some();
        decision
            .awaited
            .iter()
            .copied()
            .filter(|_| decision.clock == Clock::Moves)
            .filter(attended)
            .collect()
    }

    fn is_silent(&self, seat: SeatId) -> bool {
        self.saved.seats[seat.index()].heard_in != self.decision().phase
    }

    /// Holds a deadline for someone's first miss. Says whether it did.
    pub(crate) fn give_grace(&mut self) -> bool {
        let mut late = self.expected();
        late.retain(|&seat| self.is_silent(seat) && !self.saved.seats[seat.index()].had_grace);
        let Some(open) = &mut self.saved.open else { return false };
        if open.graced || late.is_empty() || self.settings.grace.is_zero() {
            return false;
        }
        open.graced = true;
        open.deadline = Some(self.now + self.settings.grace);
        for seat in &late {
            self.saved.seats[seat.index()].had_grace = true;
        }
        let names: Vec<&str> = late.iter().map(|&seat| self.seat_name(seat)).collect();
        self.notice(&format!("The deadline is held once for {}.", names.join(", ")));
        true
    }

    pub(crate) fn count_misses(&mut self) {
        for id in self.expected() {
            let silent = self.is_silent(id);
            let seat = &mut self.saved.seats[id.index()];
            seat.deadlines += 1;
            seat.missed += u32::from(silent);
            seat.misses_running = if silent { seat.misses_running + 1 } else { 0 };
            if self.settings.misses.is_some_and(|allowed| seat.misses_running >= allowed) {
                seat.presence = Presence::Away;
                self.notice(&format!(
                    "A bot is minding {}, and the seat is open to a replacement.",
                    self.seat_name(id)
                ));
            }
        }
    }

    /// With every surviving person away, bots would finish the game in a blink. It keeps to its
    /// deadlines instead, so that there is a game to come back to.
    pub(crate) fn waits_for_its_people(&self) -> bool {
        let survivors = self.latest().position.survivors();
        let mut seats = survivors.iter().map(|seat| &self.saved.seats[seat.index()]);
        seats.clone().any(|seat| seat.presence == Presence::Away)
            && seats.all(|seat| seat.attendant().is_none())
    }

    pub(crate) fn abandon(&mut self, seat: SeatId) {
        if self.saved.stage != Stage::Playing
            || self.saved.seats[seat.index()].presence == Presence::Gone
        {
            return;
        }
        self.saved.seats[seat.index()].presence = Presence::Gone;
        self.notice(&format!("The player of {} has left.", self.seat_name(seat)));
        let stays = |seat: &Seat| seat.holder.person().is_some() && seat.presence != Presence::Gone;
        if !self.saved.game_master && !self.saved.seats.iter().any(stays) {
            self.end(EndingKind::Nobody, Vec::new(), "Every player left.".to_owned());
        }
    }

    /// The owner takes the seat back, and can change what its bot ordered.
    pub(crate) fn come_home(&mut self, seat: SeatId) {
        if self.stop_minding(seat)
            && let Some(draft) = self.draft_mut(seat)
        {
            draft.ready = false;
        }
    }

    pub(crate) fn stop_minding(&mut self, id: SeatId) -> bool {
        let seat = &mut self.saved.seats[id.index()];
        if self.saved.stage != Stage::Playing || seat.presence == Presence::Here {
            return false;
        }
        (seat.presence, seat.misses_running) = (Presence::Here, 0);
        self.notice(&format!("The player of {} is back.", self.seat_name(id)));
        true
    }

    pub(crate) fn is_offered(&self, seat: SeatId) -> bool {
        self.saved.stage == Stage::Playing
            && self.saved.seats[seat.index()].presence != Presence::Here
            && self.latest().position.survivors().contains(&seat)
    }

    pub(crate) fn was_replaced(&self, player: PlayerId) -> bool {
        self.saved.replaced.iter().any(|credit| credit.player == player)
    }

    /// The offer is judged as the feed shows it, so that asking tells a stranger nothing newer.
    pub(crate) fn ask_for_seat(&mut self, person: &Person, seat: SeatId) -> Result<(), Refused> {
        if self.role(person.id) != Role::Spectator || self.was_replaced(person.id) {
            return Err(Refused::forbidden(
                "Nobody who has had a place at this table can take another",
            ));
        }
        self.welcome(person)?;
        let shown = self.public_info();
        let offer = &shown.seats[self.real_seat(seat)?.index()];
        if shown.stage != Stage::Playing || !offer.minded || offer.eliminated {
            return Err(Refused::invalid(format!(
                "{} is not open to a replacement",
                self.seat_name(seat)
            )));
        }
        // Anyone can make a new identity, whose reliability is perfect: only games show a record.
        if self.settings.min_games > 0
            && self.has_the_record(person).is_ok()
            && self.is_offered(seat)
        {
            self.replace(seat, person.member());
            return Ok(());
        }
        let applications = &mut self.saved.applications;
        applications.retain(|application| application.player != person.id);
        if applications.len() >= APPLICATIONS {
            return Err(Refused::new(
                Refused::LIMIT,
                format!("{APPLICATIONS} people are already waiting for the host's answer"),
            ));
        }
        self.saved.tickets += 1;
        let (number, profile) = (self.saved.tickets, person.profile.clone());
        applications.push(Application {
            number,
            seat,
            player: person.id,
            profile,
            bot: person.bot,
        });
        self.touch();
        Ok(())
    }

    pub(crate) fn withdraw_application(&mut self, player: PlayerId) -> Result<(), Refused> {
        let index =
            self.saved.applications.iter().position(|application| application.player == player);
        self.saved
            .applications
            .remove(index.ok_or_else(|| Refused::forbidden("You have no seat at this table"))?);
        self.touch();
        Ok(())
    }

    pub(crate) fn approve(&mut self, number: u32, yes: bool) -> Result<(), Refused> {
        let index =
            self.saved.applications.iter().position(|application| application.number == number);
        let index =
            index.ok_or_else(|| Refused::invalid("That request for a seat has been withdrawn"))?;
        let seat = self.saved.applications[index].seat;
        if yes && !self.is_offered(seat) {
            return Err(Refused::invalid(format!("{} is no longer open", self.seat_name(seat))));
        }
        let Application { player, profile, bot, .. } = self.saved.applications.remove(index);
        if yes {
            self.replace(seat, Member { id: player, name: profile.name, bot });
        }
        self.touch();
        Ok(())
    }

    fn replace(&mut self, seat: SeatId, member: Member) {
        self.saved.applications.retain(|application| application.player != member.id);
        self.hand_over(seat, Seat::new(Holder::Person(member)));
        self.notice(&format!("{} has a new player.", self.seat_name(seat)));
    }

    /// Whoever held the seat loses its view at once.
    pub(crate) fn hand_over(&mut self, seat: SeatId, to: Seat) {
        let old = std::mem::replace(&mut self.saved.seats[seat.index()], to);
        self.saved.replaced.extend(credit(&old).map(|credit| Credit { abandoned: true, ..credit }));
        if let Some(open) = &mut self.saved.open {
            open.drafts.remove(&seat);
        }
        for (_, ayes) in &mut self.saved.votes {
            ayes.remove(&seat);
        }
        self.forget_deals(seat);
    }

    /// What a finished game adds to each profile.
    pub(crate) fn credits(&self) -> Vec<Credit> {
        let position = &self.latest().position;
        let (Some(ending), survivors) = (position.ending(), position.survivors()) else {
            return Vec::new();
        };
        let shared = ending.kind == EndingKind::Draw
            || (ending.kind == EndingKind::Limit && ending.winners.len() > 1);
        let of_seat = |id: SeatId| {
            let seat = &self.saved.seats[id.index()];
            let abandoned = seat.presence != Presence::Here && survivors.contains(&id);
            let wins = !abandoned && ending.winners.contains(&id);
            credit(seat).map(|credit| Credit {
                won: wins && !shared,
                drawn: wins && shared,
                abandoned,
                ..credit
            })
        };
        self.seat_ids().filter_map(of_seat).chain(self.saved.replaced.iter().cloned()).collect()
    }
}

fn credit(seat: &Seat) -> Option<Credit> {
    let (player, deadlines, missed) = (seat.holder.person()?, seat.deadlines, seat.missed);
    Some(Credit { player, won: false, drawn: false, abandoned: false, deadlines, missed })
}
