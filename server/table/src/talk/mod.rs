//! Talk: what has been said, and who may read it when.

mod manners;
mod notes;
mod readers;

use std::collections::BTreeMap;

use brink_protocol::{Audience, ChatMessage, MessageId, Refused, Role};
use serde::{Deserialize, Serialize};

use crate::play::Stamp;
use crate::seating::Member;
use crate::stored::{TrackedMap, part, to_json};
use crate::{Complaint, PlayerId};
pub(crate) use manners::{may_address, signature};
pub(crate) use notes::Notes;
use readers::Reader;

/// A page ends at either.
const PAGE: Volume = Volume { messages: 100, bytes: 64 * 1024 };

/// Each is counted over messages that the speaker knows of, so reaching it tells nothing.
const A_PERSON: Volume = Volume { messages: 5000, bytes: 1_000_000 };
const GALLERY: Volume = Volume { messages: 20_000, bytes: 4_000_000 };

/// People with no seat who can mute or report at one table.
const SEATLESS_READERS: usize = 500;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Message {
    pub id: MessageId,
    pub stamp: Stamp,
    pub audience: Audience,
    /// For a private message, the people who then held its seats. A replacement is not one.
    pub readers: Vec<PlayerId>,
    /// Absent for the table's own notices, which never hold a name.
    pub author: Option<Author>,
    pub phase: String,
    pub text: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Author {
    pub member: Member,
    pub role: Role,
}

#[derive(Debug, Clone, Copy, Default)]
struct Volume {
    messages: usize,
    bytes: usize,
}

impl Volume {
    fn with(self, text: &str) -> Self {
        Self { messages: self.messages + 1, bytes: self.bytes + text.len() }
    }

    fn fits(self, most: Self) -> bool {
        self.messages <= most.messages && self.bytes <= most.bytes
    }

    fn check(self, most: Self, whose: &str) -> Result<(), Refused> {
        if self.fits(most) {
            return Ok(());
        }
        let (messages, megabytes) = (most.messages, most.bytes / 1_000_000);
        let reason = format!("{whose} {messages} messages, or {megabytes} MB of them, at a table");
        Err(Refused::new(Refused::LIMIT, reason))
    }
}

/// Someone reading the chat at some moment.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Reading {
    /// Absent for all the spectators who have nothing of their own here.
    pub player: Option<PlayerId>,
    pub seated: bool,
    /// The game master reads the table live, and the gallery too.
    pub master: bool,
    /// Whether this reader knows the game to be over.
    pub over: bool,
    /// How many messages the feed has released.
    pub released: usize,
    /// Whether the table hides who plays what.
    pub anonymous: bool,
}

impl Reading {
    fn sees(self, index: usize, message: &Message) -> bool {
        match message.audience {
            Audience::Table => {
                self.seated || self.master || index < self.released || self.wrote(message)
            }
            Audience::Seats(_) => self.player.is_some_and(|it| message.readers.contains(&it)),
            Audience::Gallery => !self.seated || self.over,
        }
    }

    fn wrote(self, message: &Message) -> bool {
        message.author.as_ref().is_some_and(|author| Some(author.member.id) == self.player)
    }
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Talk {
    readers: TrackedMap<PlayerId, Reader>,
    /// The indices of the messages that a moderator has removed.
    #[serde(default)]
    removed: TrackedMap<usize, bool>,
    #[serde(skip)]
    messages: Vec<Message>,
    /// How many of them are stored.
    #[serde(skip)]
    stored: usize,
    #[serde(skip)]
    by_id: BTreeMap<MessageId, usize>,
    /// By author, and under `None` the table's notices.
    #[serde(skip)]
    said: BTreeMap<Option<PlayerId>, Volume>,
    #[serde(skip)]
    gallery: Volume,
}

part!(Talk { readers, removed } beside { messages, stored, by_id, said, gallery });

impl Talk {
    /// Takes every message from the store.
    pub fn supply(&mut self, messages: Vec<Message>) {
        messages.into_iter().for_each(|message| self.post(message));
        self.stored = self.messages.len();
    }

    pub fn messages(&self) -> &[Message] {
        &self.messages
    }

    pub fn unstored(&self) -> &[Message] {
        &self.messages[self.stored..]
    }

    pub fn take_unstored(&mut self) -> Vec<(u32, String)> {
        let rows = (self.stored as u32..).zip(self.unstored().iter().map(to_json)).collect();
        self.stored = self.messages.len();
        rows
    }

    fn said_by(&self, author: Option<PlayerId>) -> Volume {
        self.said.get(&author).copied().unwrap_or_default()
    }

    pub fn notices(&self) -> usize {
        self.said_by(None).messages
    }

    pub fn room_for(&self, by: PlayerId, audience: &Audience, text: &str) -> Result<(), Refused> {
        self.said_by(Some(by)).with(text).check(A_PERSON, "One person can send")?;
        match audience {
            Audience::Gallery => self.gallery.with(text).check(GALLERY, "The gallery holds"),
            _ => Ok(()),
        }
    }

    pub fn post(&mut self, message: Message) {
        let author = message.author.as_ref().map(|author| author.member.id);
        self.said.insert(author, self.said_by(author).with(&message.text));
        if message.audience == Audience::Gallery {
            self.gallery = self.gallery.with(&message.text);
        }
        self.by_id.insert(message.id, self.messages.len());
        self.messages.push(message);
    }

    /// A message that this reader can see. One that they cannot is as good as absent.
    pub fn find(&self, reading: Reading, id: MessageId) -> Result<usize, Refused> {
        let found = self.by_id.get(&id).copied().filter(|&it| reading.sees(it, &self.messages[it]));
        found.ok_or_else(|| Refused::new(Refused::NOT_FOUND, "There is no such message"))
    }

    pub fn remove(&mut self, id: MessageId) {
        self.by_id.get(&id).map(|&index| self.removed.insert(index, true));
    }

    /// Whether this person has marks of their own, and so cannot share the spectators' updates.
    pub fn is_reader(&self, player: PlayerId) -> bool {
        self.readers.contains_key(&player)
    }

    /// Changes a reader's marks, unless the change is refused.
    fn mark(
        &mut self,
        player: PlayerId,
        seated: bool,
        change: impl FnOnce(&mut Reader, &[Message]) -> Result<(), Refused>,
    ) -> Result<(), Refused> {
        let was = self.readers.get(&player);
        let mut reader = was.cloned().unwrap_or_else(|| Reader::new(seated));
        // Players' marks are not counted, since that they have any is a secret.
        let seatless = self.readers.values().filter(|reader| reader.is_seatless());
        if !seated && was.is_none() && seatless.count() >= SEATLESS_READERS {
            let reason = format!("{SEATLESS_READERS} spectators can mute or report at one table");
            return Err(Refused::new(Refused::LIMIT, reason));
        }
        change(&mut reader, &self.messages)?;
        if was != Some(&reader) {
            self.readers.insert(player, reader);
        }
        Ok(())
    }

    pub fn mark_read(
        &mut self,
        player: PlayerId,
        reading: Reading,
        id: MessageId,
    ) -> Result<(), Refused> {
        let index = self.find(reading, id)?;
        if !reading.seated && !reading.master {
            return Ok(());
        }
        self.mark(player, true, |reader, messages| {
            reader.mark_read(index, messages);
            Ok(())
        })
    }

    /// A message by someone else, and its author.
    fn anothers(&self, reading: Reading, id: MessageId) -> Result<(&Message, &Author), Refused> {
        let message = &self.messages[self.find(reading, id)?];
        let author = message.author.as_ref().filter(|_| !reading.wrote(message));
        Ok((
            message,
            author.ok_or_else(|| Refused::invalid("That message is not another person's"))?,
        ))
    }

    pub fn mute(
        &mut self,
        player: PlayerId,
        reading: Reading,
        id: MessageId,
        muted: bool,
    ) -> Result<(), Refused> {
        let author = self.anothers(reading, id)?.1.clone();
        self.mark(player, reading.seated, |reader, _| {
            reader.mute(&author, muted, reading.anonymous)
        })
    }

    pub fn report(
        &mut self,
        reporter: PlayerId,
        reading: Reading,
        id: MessageId,
        reason: String,
    ) -> Result<Complaint, Refused> {
        let (message, author) = self.anothers(reading, id)?;
        let (author, text) = (author.member.id, message.text.clone());
        self.mark(reporter, reading.seated, |reader, _| reader.count_report())?;
        Ok(Complaint { reporter, author, message: id, text, reason })
    }

    /// The indices of the last page before `end`, and whether there is more before that.
    pub fn page(&self, reading: Reading, end: usize) -> (Vec<usize>, bool) {
        let seen = (0..end).rev().filter(|&index| reading.sees(index, &self.messages[index]));
        let (mut page, more) = self.one_page(seen);
        page.reverse();
        (page, more)
    }

    fn one_page(&self, indices: impl Iterator<Item = usize>) -> (Vec<usize>, bool) {
        let (mut page, mut volume) = (Vec::new(), Volume::default());
        for index in indices {
            volume = volume.with(&self.messages[index].text);
            if !volume.fits(PAGE) && !page.is_empty() {
                return (page, true);
            }
            page.push(index);
        }
        (page, false)
    }

    /// What a reader can see now and could not when there were `known` messages, `released` out.
    /// Absent if that is more than a page.
    pub fn news(&self, reading: Reading, known: usize, released: usize) -> Option<Vec<usize>> {
        let earlier = Reading { released, ..reading };
        let let_out = (released..reading.released.min(known))
            .filter(|&index| !earlier.sees(index, &self.messages[index]));
        let candidates = let_out.chain(known..self.messages.len());
        let (news, more) =
            self.one_page(candidates.filter(|&it| reading.sees(it, &self.messages[it])));
        (!more).then_some(news)
    }

    pub fn show(
        &self,
        reading: Reading,
        index: usize,
        blocked: &[PlayerId],
        sign: impl Fn(&Author) -> String,
    ) -> ChatMessage {
        let message = &self.messages[index];
        let author = message.author.as_ref();
        let reader = reading.player.and_then(|player| self.readers.get(&player));
        let muted = reader.zip(author).is_some_and(|(it, by)| it.has_muted(by, reading.anonymous))
            || author.is_some_and(|by| blocked.contains(&by.member.id))
            || self.removed.contains_key(&index);
        // The gallery opens to players all at once, and none of it was said to them.
        let for_them = (reading.seated || reading.master)
            && message.audience != Audience::Gallery
            && !reading.wrote(message);
        ChatMessage {
            id: message.id,
            at: message.stamp.at,
            audience: message.audience.clone(),
            author: author.map(sign),
            seat: author.and_then(|author| match author.role {
                Role::Player(seat) => Some(seat),
                _ => None,
            }),
            phase: message.phase.clone(),
            text: if muted { String::new() } else { message.text.clone() },
            muted,
            unread: for_them
                && !muted
                && !reader.is_some_and(|it| it.has_read(index, &self.messages)),
        }
    }
}
