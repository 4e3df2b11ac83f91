//! What people say to each other: messages and votes, and their notes to themselves.

use brink_protocol::{
    Audience, MessageId, Motion, Pace, Press, Refused, Role, SeatId, Stage, Subject, Uuid,
};
use brink_rules::{Occasion, Question};

use super::Table;
use crate::play::{Electorate, PausedBy};
use crate::talk::{self, Author, Message};
use crate::{Person, PlayerId, text};

impl Table {
    pub(super) fn post(
        &mut self,
        id: &str,
        audience: Audience,
        author: Option<Author>,
        text: String,
    ) {
        let holder = |&seat: &SeatId| self.parts.seating.seat(seat).holder.person();
        let readers = match &audience {
            Audience::Seats(seats) => {
                let master = self.parts.seating.game_master().filter(|_| seats.len() == 1);
                seats.iter().filter_map(holder).chain(master).collect()
            }
            _ => Vec::new(),
        };
        // Whoever has no seat reads their own words at once, so those carry no live phase.
        let seated = author.as_ref().is_none_or(|author| matches!(author.role, Role::Player(_)));
        let in_play = seated && self.stage() == Stage::Playing;
        let phase = if in_play { self.latest().decision.title.clone() } else { String::new() };
        let (id, stamp) =
            (MessageId(self.parts.charter.number(id)), self.parts.record.stamp(self.now));
        self.parts.talk.post(Message { id, stamp, audience, readers, author, phase, text });
    }

    /// The table's own announcement. It names seats, never people.
    pub(super) fn notice(&mut self, text: &str) {
        let id = format!("notice {}", self.parts.talk.notices());
        self.post(&id, Audience::Table, None, text.to_owned());
    }

    pub(super) fn say(
        &mut self,
        person: &Person,
        call: Uuid,
        audience: Audience,
        text: &str,
    ) -> Result<(), Refused> {
        let role = self.role(person.id);
        let press = if self.stage() == Stage::Playing { self.settings.press } else { Press::Full };
        let audience =
            talk::may_address(role, audience, press, &self.parts.charter, &self.parts.seating)?;
        let text = text::message(text, self.house.chat_chars)?;
        self.parts.talk.room_for(person.id, &audience, &text)?;
        if matches!(role, Role::Guest(_)) {
            self.parts.waiting_room.touch(self.now);
        }
        let author = Author { member: person.into(), role };
        let listener = match (role, &audience) {
            (Role::Player(own), Audience::Seats(seats)) if seats.len() == 2 => {
                seats.iter().find(|&&seat| seat != own).map(|&seat| (own, seat))
            }
            _ => None,
        };
        self.post(&format!("message {} {call}", person.id.0), audience, Some(author), text.clone());
        if let Some((own, seat)) = listener {
            self.prompt(seat, Occasion::Message(own, &text), &call.to_string());
        }
        Ok(())
    }

    pub(super) fn mute(
        &mut self,
        player: PlayerId,
        id: MessageId,
        muted: bool,
    ) -> Result<(), Refused> {
        self.parts.talk.mute(player, self.reading(Some(player)), id, muted)?;
        self.watchers.reread(player);
        Ok(())
    }

    pub(super) fn complain(
        &mut self,
        player: PlayerId,
        id: MessageId,
        reason: &str,
    ) -> Result<(), Refused> {
        let reason = match reason.trim() {
            "" => String::new(),
            reason => text::message(reason, self.house.chat_chars)?,
        };
        let complaint = self.parts.talk.report(player, self.reading(Some(player)), id, reason)?;
        let is_public = !self.settings.anonymous && self.parts.charter.password().is_none();
        let is_out = is_public && self.parts.talk.find(self.reading(None), id).is_ok();
        self.outbox.open_complaints.extend(is_out.then_some(id));
        // There is no account behind a bot for an operator to act on.
        self.outbox.complaints.extend(Some(complaint).filter(|it| !it.author.is_a_bots()));
        Ok(())
    }

    pub(super) fn set_note(
        &mut self,
        seat: SeatId,
        about: Subject,
        text: &str,
    ) -> Result<(), Refused> {
        let named = match &about {
            Subject::Seat(other) => std::slice::from_ref(other),
            Subject::Group(seats) => seats,
            _ => &[],
        };
        named.iter().try_for_each(|&it| self.parts.charter.real_seat(it).map(drop))?;
        if !named.is_sorted_by(|a, b| a < b) {
            return Err(Refused::invalid("A group's seats are given in order, once each"));
        }
        self.parts.notes.set(seat, about, text::note(text)?)
    }

    pub(super) fn vote(
        &mut self,
        player: PlayerId,
        seat: SeatId,
        motion: Motion,
        yes: bool,
    ) -> Result<(), Refused> {
        self.parts.clocks.in_play()?;
        if !self.latest().survivors.contains(&seat) {
            return Err(Refused::forbidden("Only those still in the game vote"));
        }
        if yes {
            self.in_order(seat, motion)?;
        }
        // A pause must be announced before its end can be, so only the one is counted.
        if yes && matches!(motion, Motion::Pause | Motion::Extend) {
            self.parts.attendance.count_announcement(player)?;
        }
        self.come_home(seat)?;
        let mut willing = self.electorate().bots(motion);
        willing.retain(|&bot| self.bot_agrees(bot, Question::Motion(motion)));
        let electorate =
            Electorate { seating: &self.parts.seating, latest: self.parts.record.latest() };
        self.parts.votes.cast(electorate, seat, motion, yes, &willing);
        Ok(())
    }

    fn in_order(&self, seat: SeatId, motion: Motion) -> Result<(), Refused> {
        let clocks = &self.parts.clocks;
        let paused_by = clocks.pause().map(|pause| pause.by);
        let fault = match motion {
            Motion::Pause if paused_by.is_some() => "The game is already paused",
            Motion::Pause if clocks.budget_left(self.settings.pause_budget).is_zero() => {
                "This table has used up its time for pauses"
            }
            Motion::Resume if paused_by.is_none() => "The game is not paused",
            Motion::Resume
                if paused_by == Some(PausedBy::GameMaster)
                    && self.parts.seating.has_game_master() =>
            {
                "Only the game master can end this pause"
            }
            Motion::Extend => return clocks.can_extend(),
            Motion::Slow if self.settings.pace == Pace::Slow => "This is already a slow game",
            Motion::Concede(to) if to == seat => "You cannot concede to yourself",
            Motion::Concede(to) if !self.latest().survivors.contains(&to) => {
                "That seat is not in the game"
            }
            _ => return Ok(()),
        };
        Err(Refused::invalid(fault))
    }
}
