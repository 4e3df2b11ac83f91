//! Who may ask what. Until a request has passed its role's gate, no refusal depends on anything
//! that the spectators' feed has not released.

use brink_protocol::{Clause, NewTable, Refused, Reply, Request, Role, SeatId, Time, Uuid};

use super::{HistoryGrant, Rematch, Table};
use crate::stored::Part;
use crate::{Person, PlayerId};

/// What a request leads to.
pub enum Answer {
    Reply(Reply),
    /// Read the grant's steps from the store, then render them.
    History(HistoryGrant),
    /// Open this table unless it exists, then reply with its id.
    Rematch(Box<Rematch>),
}

impl Table {
    /// Carries out a request. `call` is its id, and the caller sees to it that none comes twice.
    pub fn handle(
        &mut self,
        person: &Person,
        call: Uuid,
        request: Request,
        now: Time,
    ) -> Result<Answer, Refused> {
        // The clock goes first, so that an order that comes after its deadline finds it passed.
        self.tick(now);
        let answer = self.dispatch(person, call, request);
        if self.parts.seating.is_gathering() && self.parts.seating.has_changed() {
            self.parts.waiting_room.touch(self.now);
        }
        self.tick(now);
        answer
    }

    fn dispatch(
        &mut self,
        person: &Person,
        call: Uuid,
        request: Request,
    ) -> Result<Answer, Refused> {
        let player = person.id;
        let reply = match request {
            Request::Submit { decision, orders, ready } => Reply::Receipt {
                receipt: self.submit(self.as_player(player)?, decision, &orders, ready)?,
            },
            Request::LegalOrders {} => {
                Reply::LegalOrders { orders: self.legal_orders(self.as_player(player)?)? }
            }
            Request::Messages { before } => {
                let reading = self.reading(Some(self.as_watcher(player)?));
                let (messages, more) =
                    self.chat_page(reading, self.parts.talk.find(reading, before)?);
                Reply::Messages { messages, more }
            }
            Request::History { from, count, eyes } => {
                return self
                    .grant_history(self.as_watcher(player)?, from, count, eyes)
                    .map(Answer::History);
            }
            Request::Rematch {} => {
                return self.rematch(player, None).map(Box::new).map(Answer::Rematch);
            }
            Request::RematchAs { game, players, options } => {
                let change = Some((game, players, options));
                return self.rematch(player, change).map(Box::new).map(Answer::Rematch);
            }
            command => self.command(person, call, command).map(|()| Reply::Ok {})?,
        };
        Ok(Answer::Reply(reply))
    }

    fn command(&mut self, person: &Person, call: Uuid, request: Request) -> Result<(), Refused> {
        let player = person.id;
        match request {
            Request::Open { password, eyes } => {
                self.admit(player, password.as_deref())?;
                self.watch(player, eyes)
            }
            Request::Close {} => {
                self.unwatch(player);
                Ok(())
            }
            Request::Join { password } => {
                self.admit(player, password.as_deref())?;
                self.join(person)
            }
            Request::Leave {} => self.leave(player),
            Request::ChooseSeat { seat } => self.choose_seat(self.as_guest(player)?, seat),
            Request::Confirm { ready } => {
                self.parts.seating.confirm(self.as_guest(player)?, ready);
                Ok(())
            }
            Request::Start {} => self.as_host(player).and_then(|()| self.ask_to_start()),
            Request::AddBot { level } => self.as_host(player).and_then(|()| self.add_bot(level)),
            Request::Remove { guest } => {
                self.as_host(player).and_then(|()| self.remove_guest(guest))
            }
            Request::Vote { motion, yes } => {
                self.vote(player, self.as_player(player)?, motion, yes)
            }
            Request::Say { audience, text } => {
                self.as_watcher(player)?;
                self.say(person, call, audience, &text)
            }
            Request::OfferDeal { to, terms, turns } => {
                let seat = self.as_player(player)?;
                self.offer_deal(
                    person,
                    call,
                    [seat, to],
                    Clause::all_of(terms, seat, to),
                    turns,
                    None,
                )
            }
            Request::OfferPact { to, clauses, turns, counters } => self.offer_deal(
                person,
                call,
                [self.as_player(player)?, to],
                clauses,
                turns,
                counters,
            ),
            Request::SetNote { about, text } => {
                self.set_note(self.as_player(player)?, about, &text)
            }
            Request::TakeAim { decision } => self.take_aim(self.as_player(player)?, decision),
            Request::AnswerDeal { deal, yes } => {
                self.answer_as_person(self.as_player(player)?, deal, yes)
            }
            Request::MarkRead { message } => {
                let reading = self.reading(Some(self.as_watcher(player)?));
                self.parts.talk.mark_read(player, reading, message)
            }
            Request::Mute { message, muted } => self.mute(self.as_watcher(player)?, message, muted),
            Request::ReportMessage { message, reason } => {
                self.complain(self.as_watcher(player)?, message, &reason)
            }
            Request::AskForSeat { seat, password } => {
                self.admit(player, password.as_deref())?;
                self.ask_for_seat(person, seat)
            }
            Request::Approve { applicant, yes } => {
                self.as_host(player).and_then(|()| self.approve(applicant, yes))
            }
            Request::Decree { motion } => self.decree(self.as_master(player)?, motion),
            Request::Vacate { seat } => self.vacate(self.as_master(player)?, seat),
            Request::TakeBack { step } => self.take_back(self.as_master(player)?, step),
            Request::UndoExtension {} => self.as_master(player).and_then(|_| self.undo_extension()),
            Request::Edit { name, description, players, options } => {
                self.as_host(player)?;
                self.edit(
                    player,
                    NewTable { name, players, options, ..NewTable::default() },
                    &description,
                )
            }
            Request::RankSeats { seats } => self.rank_seats(self.as_guest(player)?, &seats),
            Request::AssignSeat { guest, seat } => {
                self.assign_seat(self.as_master(player)?, guest, seat)
            }
            Request::StandBy { yes } => {
                self.as_watcher(player).and_then(|_| self.stand_by(person, yes))
            }
            Request::Announce { text } => {
                self.as_master(player).and_then(|_| self.announce(person, call, &text))
            }
            Request::Nudge {} => self.as_master(player).and_then(|_| self.nudge(person, call)),
            Request::SetDeadline { decision, at } => {
                self.set_deadline(self.as_master(player)?, decision, at)
            }
            Request::HandOver { to } => self.hand_on_the_role(self.as_master(player)?, to),
            _ => Err(Refused::invalid("That request is for the server, not for a table")),
        }
    }

    fn admit(&self, player: PlayerId, given: Option<&str>) -> Result<(), Refused> {
        let known = self.as_watcher(player).is_ok() || self.parts.waiting_room.is_invited(player);
        match (self.parts.charter.password(), given) {
            (Some(_), None) if !known => {
                Err(Refused::new(Refused::PASSWORD, "This table needs a password"))
            }
            (Some(password), Some(given)) if !known && !password.is(given) => {
                Err(Refused::new(Refused::PASSWORD, "That is not this table's password"))
            }
            _ => Ok(()),
        }
    }

    fn as_watcher(&self, player: PlayerId) -> Result<PlayerId, Refused> {
        if self.role(player) != Role::Spectator || self.is_watching(player) {
            Ok(player)
        } else {
            Err(Refused::forbidden("Open the table first"))
        }
    }

    fn as_guest(&self, player: PlayerId) -> Result<u32, Refused> {
        match self.role(player) {
            Role::Guest(number) => Ok(number),
            _ => Err(Refused::forbidden(
                "Only someone who is waiting for the game to start can do that",
            )),
        }
    }

    pub(super) fn as_player(&self, player: PlayerId) -> Result<SeatId, Refused> {
        match self.role(player) {
            Role::Player(seat) => Ok(seat),
            Role::Guest(_) => Err(Refused::forbidden("The game has not started")),
            _ => Err(Refused::forbidden("You have no seat at this table")),
        }
    }

    fn as_host(&self, player: PlayerId) -> Result<(), Refused> {
        let host = self.parts.seating.acting_host() == Some(player);
        if host { Ok(()) } else { Err(Refused::forbidden("Only the host can do that")) }
    }

    fn as_master(&self, player: PlayerId) -> Result<PlayerId, Refused> {
        let master = self.role(player) == Role::GameMaster;
        if master {
            Ok(player)
        } else {
            Err(Refused::forbidden("Only the game master can do that"))
        }
    }
}
