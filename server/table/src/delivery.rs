//! The one place through which everything leaves a table: what to store, and what to send to whom.

use std::collections::{BTreeMap, BTreeSet};

use brink_protocol::{
    LobbyRow, MessageId, MyGame, Refused, Role, Stage, TableId, TableInfo, Time, Turn, Update,
    Viewer, You,
};

use crate::{Credit, PlayerId, Table};

/// Frames sent in one go. A client that was further behind asks for the history.
const FRAMES_AT_ONCE: u32 = 50;

/// What a table has to store and to send.
#[derive(Default)]
pub struct Output {
    /// Must be durable before anything else here is acted on.
    pub commit: Option<Commit>,
    /// In order.
    pub deliveries: Vec<Delivery>,
    pub reminder: Option<Reminder>,
}

/// One update, to be encoded once however many get it.
#[derive(Debug, Clone, PartialEq)]
pub struct Delivery {
    pub to: Vec<PlayerId>,
    pub update: Update,
}

/// One transaction's worth of changes. The strings are JSON that only this crate reads.
pub struct Commit {
    pub table: TableId,
    pub at: Time,
    pub snapshot: String,
    /// The live stage, for the operator and the limits.
    pub stage: Stage,
    /// When the table must be loaded, if it is not in memory.
    pub wake: Option<Time>,
    /// New steps and messages, with their indices.
    pub steps: Vec<(u32, String)>,
    pub messages: Vec<(u32, String)>,
    /// Present if it has changed.
    pub listing: Option<Listing>,
    /// Those entries of members' own lists that have changed or gone.
    pub my_games: Vec<(PlayerId, Option<MyGame>)>,
    pub credits: Vec<Credit>,
    pub complaints: Vec<Complaint>,
}

/// The table in the public lobby, as old as the feed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Listing {
    pub row: LobbyRow,
    pub listed: bool,
}

/// A message shown to the operator.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Complaint {
    pub reporter: PlayerId,
    pub author: PlayerId,
    pub message: MessageId,
    pub text: String,
    pub reason: String,
}

/// A deadline for the table's webhook.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Reminder {
    pub url: String,
    pub text: String,
}

/// What has built up since the last flush.
#[derive(Default)]
pub(crate) struct Pending {
    pub changed: bool,
    /// Someone has just opened the table.
    pub arrived: bool,
    /// Watchers whose chat must be sent afresh.
    pub reread: BTreeSet<PlayerId>,
    pub credits: Vec<Credit>,
    pub complaints: Vec<Complaint>,
    pub reminder: Option<Reminder>,
}

/// Someone who has the table open, and the last `You` that they were sent.
pub(crate) struct Watcher {
    eyes: Option<Viewer>,
    you: Option<You>,
}

/// What one side of the delay has been told.
#[derive(Default)]
struct Told {
    info: Option<TableInfo>,
    turn: Option<Turn>,
    steps: u32,
}

impl Told {
    fn over(&self) -> bool {
        self.info.as_ref().is_some_and(|info| info.stage == Stage::Finished)
    }
}

/// The table as of the last flush.
#[derive(Default)]
pub(crate) struct Sent {
    live: Told,
    public: Told,
    messages: usize,
    released_messages: usize,
    wake: Option<Time>,
    listing: Option<Listing>,
    my_games: BTreeMap<PlayerId, MyGame>,
}

/// Watchers who get the same updates.
struct Party {
    to: Vec<PlayerId>,
    /// Absent for spectators with nothing of their own at the table.
    reader: Option<PlayerId>,
    role: Role,
    viewer: Viewer,
    /// They need everything, not only what has changed.
    fresh: bool,
    you: Option<You>,
}

impl Table {
    pub(crate) fn watch(&mut self, player: PlayerId, eyes: Option<Viewer>) -> Result<(), Refused> {
        self.eyes_for(self.role(player), eyes)?;
        self.watchers.insert(player, Watcher { eyes, you: None });
        self.pending.arrived = true;
        Ok(())
    }

    /// Stops sending to someone, as `Request::Close` does.
    pub fn unwatch(&mut self, player: PlayerId) {
        self.watchers.remove(&player);
    }

    pub fn is_watching(&self, player: PlayerId) -> bool {
        self.watchers.contains_key(&player)
    }

    pub(crate) fn as_sent(&self) -> Sent {
        let (live, public) = (self.info(), self.public_info());
        let listing = self.listing(&public);
        Sent {
            my_games: self.my_games(&live, &listing),
            listing: Some(listing),
            wake: self.next_wake(),
            live: Told { info: Some(live), turn: self.turn(), steps: self.step_count() },
            public: Told { info: Some(public), turn: None, steps: self.saved.feed.steps },
            messages: self.messages.len(),
            released_messages: self.saved.feed.messages,
        }
    }

    /// Everything that has happened since the last flush.
    pub fn flush(&mut self) -> Output {
        self.advance_feed();
        self.pending.changed |= self.next_wake() != self.sent.wake;
        if !self.pending.changed && !self.pending.arrived {
            return Output::default();
        }
        let now = self.as_sent();
        let mut deliveries = Vec::new();
        for party in self.parties() {
            let updates = self.updates(&party, &now);
            deliveries.extend(
                updates.into_iter().map(|update| Delivery { to: party.to.clone(), update }),
            );
        }
        self.pending.arrived = false;
        self.pending.reread.clear();
        let commit = std::mem::take(&mut self.pending.changed).then(|| self.commit(&now));
        self.sent = now;
        Output { commit, deliveries, reminder: self.pending.reminder.take() }
    }

    fn parties(&mut self) -> Vec<Party> {
        let mut watchers = std::mem::take(&mut self.watchers);
        let mut parties = Vec::new();
        let mut crowds: BTreeMap<Viewer, Vec<PlayerId>> = BTreeMap::new();
        for (&player, watcher) in &mut watchers {
            let you = self.you(player);
            let role = you.role;
            let fresh = watcher.you.as_ref().is_none_or(|was| was.role != role);
            let viewer = match role {
                Role::Player(seat) => Viewer::Seat(seat),
                _ => self.eyes_for(role, watcher.eyes).unwrap_or(Viewer::Public),
            };
            let you = (watcher.you.as_ref() != Some(&you)).then_some(you);
            let ordinary = role == Role::Spectator
                && !self.saved.readers.contains_key(&player)
                && !self.was_replaced(player);
            if you.is_some() {
                watcher.you.clone_from(&you);
            } else if ordinary {
                crowds.entry(viewer).or_default().push(player);
                continue;
            }
            parties.push(Party {
                to: vec![player],
                reader: Some(player),
                role,
                viewer,
                fresh,
                you,
            });
        }
        self.watchers = watchers;
        let crowd = |(viewer, to)| Party {
            to,
            reader: None,
            role: Role::Spectator,
            viewer,
            fresh: false,
            you: None,
        };
        parties.into_iter().chain(crowds.into_iter().map(crowd)).collect()
    }

    fn updates(&self, party: &Party, now: &Sent) -> Vec<Update> {
        let table = self.id();
        let (was, is) = match party.role {
            Role::Guest(_) | Role::Player(_) => (&self.sent.live, &now.live),
            Role::Spectator | Role::GameMaster => (&self.sent.public, &now.public),
        };
        let breaches = self.breach_news(party.role, party.viewer);
        let frame = |index: u32| Some(breaches.added_to(self.played(index)?.frame(party.viewer)));
        let mut updates = Vec::new();
        if party.fresh {
            updates.push(Update::Frame { table, frame: is.steps.checked_sub(1).and_then(frame) });
        } else {
            let steps = was.steps.max(is.steps.saturating_sub(FRAMES_AT_ONCE))..is.steps;
            updates.extend(steps.map(|index| Update::Frame { table, frame: frame(index) }));
        }
        updates.extend(party.you.clone().map(|you| Update::You { table, you }));
        if party.fresh || was.info != is.info {
            updates.extend(is.info.clone().map(|info| Update::Table { info }));
        }
        if party.fresh || was.turn != is.turn {
            updates.push(Update::Turn { table, turn: is.turn.clone() });
        }

        // The end gives anonymous messages their names, and opens the gallery to the players.
        let reading = self.reading(party.reader);
        let reread = party.reader.is_some_and(|reader| self.pending.reread.contains(&reader));
        if party.fresh || reread || was.over() != is.over() {
            let (messages, more) = self.chat_page(reading, self.messages.len());
            updates.push(Update::Chat { table, messages, fresh: true, more });
        } else {
            let messages = self.chat_news(reading, self.sent.messages, self.sent.released_messages);
            if !messages.is_empty() {
                updates.push(Update::Chat { table, messages, fresh: false, more: false });
            }
        }
        updates
    }

    fn commit(&mut self, now: &Sent) -> Commit {
        let steps = (self.sent.live.steps..now.live.steps)
            .filter_map(|index| Some((index, self.played(index)?.to_json())));
        let steps = steps.collect();
        self.forget_old_steps();
        self.saved.updated = self.now;

        let was = &self.sent;
        let messages = (0..)
            .zip(&self.messages)
            .skip(was.messages)
            .map(|(index, message)| (index, to_json(message)));
        let changed =
            now.my_games.iter().filter(|&(player, game)| was.my_games.get(player) != Some(game));
        let gone = was.my_games.keys().filter(|player| !now.my_games.contains_key(player));
        let changed = changed.map(|(&player, game)| (player, Some(game.clone())));
        Commit {
            table: self.id(),
            at: self.now,
            snapshot: to_json(&self.saved),
            stage: self.saved.stage,
            wake: if self.bots_are_due() { Some(self.now) } else { now.wake },
            steps,
            messages: messages.collect(),
            listing: now.listing.clone().filter(|_| was.listing != now.listing),
            my_games: changed.chain(gone.map(|&player| (player, None))).collect(),
            credits: std::mem::take(&mut self.pending.credits),
            complaints: std::mem::take(&mut self.pending.complaints),
        }
    }
}

fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("a table's maps have text or number keys")
}
