//! Talk: who may say what to whom, and who may read it when.

use brink_protocol::{Audience, ChatMessage, MessageId, Refused, Role, SeatId, Stage, Uuid};

use crate::saved::{Author, Message};
use crate::settings::Press;
use crate::{Complaint, Person, PlayerId, Table, text};

const PAGE: usize = 100;

/// Each is counted over messages that the speaker knows of, so reaching it tells nothing.
const MESSAGES_A_PERSON: usize = 5000;
const GALLERY_MESSAGES: usize = 20_000;

/// Someone reading the chat at some moment.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Reading {
    /// Absent for all the spectators who have nothing of their own here.
    pub player: Option<PlayerId>,
    pub seated: bool,
    /// Whether this reader knows the game to be over.
    pub over: bool,
    /// How many messages the feed has released.
    pub released: usize,
}

impl Reading {
    fn sees(self, index: usize, message: &Message) -> bool {
        match message.audience {
            Audience::Table => self.seated || index < self.released || self.wrote(message),
            Audience::Seats(_) => {
                self.player.is_some_and(|player| message.readers.contains(&player))
            }
            Audience::Gallery => !self.seated || self.over,
        }
    }

    fn wrote(self, message: &Message) -> bool {
        message.author.as_ref().is_some_and(|author| Some(author.member.id) == self.player)
    }
}

impl Table {
    pub(crate) fn reading(&self, player: Option<PlayerId>) -> Reading {
        let role = player.map_or(Role::Spectator, |player| self.role(player));
        Reading {
            player,
            seated: matches!(role, Role::Guest(_) | Role::Player(_)),
            over: self.stage_for(role) == Stage::Finished,
            released: self.saved.feed.messages,
        }
    }

    fn post(&mut self, id: &str, audience: Audience, author: Option<Author>, text: String) {
        let readers = match &audience {
            Audience::Seats(seats) => seats
                .iter()
                .filter_map(|seat| self.saved.seats[seat.index()].holder.person())
                .collect(),
            _ => Vec::new(),
        };
        // Whoever has no seat reads their own words at once, so those carry no live phase.
        let seated = author.as_ref().is_none_or(|author| matches!(author.role, Role::Player(_)));
        let in_play = self.saved.stage == Stage::Playing;
        let phase = if seated && in_play { self.decision().title.clone() } else { String::new() };
        let id = MessageId(self.saved.entropy.number(id));
        self.messages.push(Message {
            id,
            stamp: self.stamp(),
            audience,
            readers,
            author,
            phase,
            text,
        });
        self.touch();
    }

    /// The table's own announcement. It names seats, never people.
    pub(crate) fn notice(&mut self, text: &str) {
        let notices = self.messages.iter().filter(|message| message.author.is_none()).count();
        self.post(&format!("notice {notices}"), Audience::Table, None, text.to_owned());
    }

    pub(crate) fn say(
        &mut self,
        person: &Person,
        call: Uuid,
        audience: Audience,
        text: &str,
    ) -> Result<(), Refused> {
        let role = self.role(person.id);
        let audience = self.may_address(role, audience)?;
        let text = text::message(text, self.house.chat_chars)?;
        let reading = self.reading(Some(person.id));
        if self.messages.iter().filter(|message| reading.wrote(message)).count()
            >= MESSAGES_A_PERSON
        {
            return Err(Refused::new(
                Refused::LIMIT,
                format!("One person can send {MESSAGES_A_PERSON} messages at a table"),
            ));
        }
        let gallery = self.messages.iter().filter(|message| message.audience == Audience::Gallery);
        if audience == Audience::Gallery && gallery.count() >= GALLERY_MESSAGES {
            return Err(Refused::new(
                Refused::LIMIT,
                format!("The gallery holds {GALLERY_MESSAGES} messages"),
            ));
        }
        if matches!(role, Role::Guest(_)) {
            self.saved.touched = self.now;
        }
        let author = Author { member: person.member(), role };
        self.post(&format!("message {} {call}", person.id.0), audience, Some(author), text);
        Ok(())
    }

    /// The audience in its canonical form, if this role may speak to it now.
    fn may_address(&self, role: Role, audience: Audience) -> Result<Audience, Refused> {
        let press =
            if self.saved.stage == Stage::Playing { self.settings.press } else { Press::Full };
        let fault = match (role, &audience) {
            (Role::Spectator | Role::GameMaster, Audience::Gallery)
            | (Role::GameMaster | Role::Guest(_), Audience::Table) => {
                return Ok(audience);
            }
            (Role::Spectator, _) => "Spectators talk in the gallery",
            (Role::GameMaster, _) => "The game master talks to the whole table",
            (_, Audience::Gallery) => "The gallery is for spectators",
            (Role::Guest(_), _) => "Private messages open when the game starts",
            (Role::Player(_), _) if press == Press::None => {
                "This table allows no press until the game ends"
            }
            (Role::Player(_), Audience::Table) => return Ok(audience),
            (Role::Player(_), _) if press == Press::Public => "This table allows only public press",
            (Role::Player(own), Audience::Seats(seats)) => return self.private(own, seats),
        };
        Err(Refused::forbidden(fault))
    }

    fn private(&self, own: SeatId, others: &[SeatId]) -> Result<Audience, Refused> {
        let mut seats =
            others.iter().map(|&seat| self.real_seat(seat)).collect::<Result<Vec<_>, _>>()?;
        seats.push(own);
        seats.sort();
        seats.dedup();
        if seats.len() < 2 {
            return Err(Refused::invalid("Name at least one other seat"));
        }
        Ok(Audience::Seats(seats))
    }

    /// A message that this player can read. One that they cannot is as good as absent.
    fn find_message(&self, player: PlayerId, id: MessageId) -> Result<usize, Refused> {
        let reading = self.reading(Some(player));
        let found = self
            .messages
            .iter()
            .enumerate()
            .rposition(|(index, message)| message.id == id && reading.sees(index, message));
        found.ok_or_else(|| Refused::new(Refused::NOT_FOUND, "There is no such message"))
    }

    /// The author of a message by someone else.
    fn other_author(&self, player: PlayerId, index: usize) -> Result<PlayerId, Refused> {
        let author = self.messages[index].author.as_ref().map(|author| author.member.id);
        author
            .filter(|&author| author != player)
            .ok_or_else(|| Refused::invalid("That message is not another person's"))
    }

    pub(crate) fn mark_read(&mut self, player: PlayerId, id: MessageId) -> Result<(), Refused> {
        let index = self.find_message(player, id)?;
        if self.reading(Some(player)).seated {
            let audience = &self.messages[index].audience;
            let read = &mut self.saved.readers.entry(player).or_default().read;
            match read.iter_mut().find(|(known, _)| known == audience) {
                Some((_, last)) => *last = index.max(*last),
                None => read.push((audience.clone(), index)),
            }
            self.touch();
        }
        Ok(())
    }

    pub(crate) fn mute(
        &mut self,
        player: PlayerId,
        id: MessageId,
        muted: bool,
    ) -> Result<(), Refused> {
        let index = self.find_message(player, id)?;
        let author = self.other_author(player, index)?;
        let list = &mut self.saved.readers.entry(player).or_default().muted;
        if muted {
            list.insert(author)
        } else {
            list.remove(&author)
        };
        self.pending.reread.insert(player);
        self.touch();
        Ok(())
    }

    pub(crate) fn complain(
        &mut self,
        player: PlayerId,
        id: MessageId,
        reason: &str,
    ) -> Result<(), Refused> {
        let index = self.find_message(player, id)?;
        let author = self.other_author(player, index)?;
        let reason = if reason.trim().is_empty() {
            String::new()
        } else {
            text::message(reason, self.house.chat_chars)?
        };
        let text = self.messages[index].text.clone();
        self.pending.complaints.push(Complaint {
            reporter: player,
            author,
            message: id,
            text,
            reason,
        });
        self.touch();
        Ok(())
    }

    pub(crate) fn earlier_messages(
        &self,
        player: PlayerId,
        before: MessageId,
    ) -> Result<(Vec<ChatMessage>, bool), Refused> {
        Ok(self.chat_page(self.reading(Some(player)), self.find_message(player, before)?))
    }

    /// The last page before an index, and whether there is more before that.
    pub(crate) fn chat_page(&self, reading: Reading, end: usize) -> (Vec<ChatMessage>, bool) {
        let mut seen = (0..end).rev().filter(|&index| reading.sees(index, &self.messages[index]));
        let mut page: Vec<_> =
            seen.by_ref().take(PAGE).map(|index| self.show_message(reading, index)).collect();
        page.reverse();
        (page, seen.next().is_some())
    }

    /// What a reader can see now and could not when there were `known` messages, `released` out.
    pub(crate) fn chat_news(
        &self,
        reading: Reading,
        known: usize,
        released: usize,
    ) -> Vec<ChatMessage> {
        let earlier = Reading { released, ..reading };
        let first = if reading.seated { known } else { released };
        let is_new = |&index: &usize| {
            let message = &self.messages[index];
            reading.sees(index, message) && (index >= known || !earlier.sees(index, message))
        };
        (first..self.messages.len())
            .filter(is_new)
            .map(|index| self.show_message(reading, index))
            .collect()
    }

    fn show_message(&self, reading: Reading, index: usize) -> ChatMessage {
        let message = &self.messages[index];
        let author = message.author.as_ref();
        let reader = reading.player.and_then(|player| self.saved.readers.get(&player));
        let muted = reader
            .zip(author)
            .is_some_and(|(reader, author)| reader.muted.contains(&author.member.id));
        let mut marks = reader.into_iter().flat_map(|reader| &reader.read);
        let read = marks.any(|(audience, last)| *audience == message.audience && index <= *last);
        ChatMessage {
            id: message.id,
            at: message.stamp.at,
            audience: message.audience.clone(),
            author: author.map(|author| self.signature(author, reading.over)),
            seat: author.and_then(|author| {
                if let Role::Player(seat) = author.role { Some(seat) } else { None }
            }),
            phase: message.phase.clone(),
            text: if muted { String::new() } else { message.text.clone() },
            muted,
            unread: reading.seated && !read && !muted && !reading.wrote(message),
        }
    }

    fn signature(&self, author: &Author, over: bool) -> String {
        let name = &author.member.name;
        match (author.role, self.settings.anonymous && !over) {
            (Role::Player(seat), true) => self.seat_name(seat).to_owned(),
            (Role::Player(seat), false) => format!("{} ({name})", self.seat_name(seat)),
            (Role::Guest(number), true) => format!("Guest {number}"),
            (Role::GameMaster, _) => format!("Game master ({name})"),
            (Role::Guest(_), false) | (Role::Spectator, _) => text::without_brackets(name),
        }
    }
}
