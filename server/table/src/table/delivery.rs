//! The one place through which updates leave a table. It builds only what the parts' marks say may
//! have changed, and only for those whom that may concern, so an order costs the same however many
//! watch.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::{replace, take};
use std::ops::Range;

use brink_protocol::{
    Audience, MyGame, Pact, Refused, Role, Stage, TableInfo, Turn, Update, Viewer, You,
};

use super::Table;
use crate::stored::Part;
use crate::{Delivery, Listing, PlayerId};

/// Frames sent in one go. A client that was further behind asks for the history.
const FRAMES_AT_ONCE: u32 = 50;

/// Those who have the table open.
#[derive(Default)]
pub(super) struct Watchers {
    all: BTreeMap<PlayerId, Watcher>,
    /// Those who have just opened it, or whose chat must be sent afresh.
    asking: BTreeSet<PlayerId>,
    /// Someone has closed it since the last delivery.
    lost_one: bool,
}

struct Watcher {
    eyes: Option<Viewer>,
    /// The last that they were sent.
    you: Option<You>,
    pacts: Vec<Pact>,
    blocked: Vec<PlayerId>,
}

impl Watchers {
    pub fn reread(&mut self, player: PlayerId) {
        self.asking.insert(player);
    }

    pub fn everyone(&self) -> impl Iterator<Item = PlayerId> {
        self.all.keys().copied()
    }

    pub fn blocked_by(&self, player: Option<PlayerId>) -> &[PlayerId] {
        player.and_then(|it| self.all.get(&it)).map_or(&[], |it| &it.blocked)
    }

    pub fn has_lost_one(&self) -> bool {
        self.lost_one
    }

    pub fn have_changed(&self) -> bool {
        self.lost_one || !self.asking.is_empty()
    }
}

/// The table as of the last delivery.
#[derive(Default)]
pub(super) struct Sent {
    live: Side,
    public: Side,
    turn: Option<Turn>,
    absent: Vec<u32>,
    messages: usize,
    released_messages: usize,
    listing: Option<Listing>,
    my_games: BTreeMap<PlayerId, MyGame>,
}

/// What one side of the delay has been told.
#[derive(Default)]
struct Side {
    info: Option<TableInfo>,
    steps: u32,
}

/// What is new on one side of the delay.
struct SideNews {
    info: bool,
    /// The game has just ended.
    ended: bool,
    steps: Range<u32>,
}

impl Side {
    fn is_over(&self) -> bool {
        self.info.as_ref().is_some_and(|info| info.stage == Stage::Finished)
    }

    /// `info` is absent if it cannot have changed.
    fn update(&mut self, info: Option<TableInfo>, steps: u32) -> SideNews {
        let (was_over, changed) = (self.is_over(), info.is_some() && info != self.info);
        self.info = info.or(self.info.take());
        let steps = unsent(replace(&mut self.steps, steps), steps);
        SideNews { info: changed, ended: self.is_over() != was_over, steps }
    }
}

fn unsent(sent: u32, steps: u32) -> Range<u32> {
    sent.max(steps.saturating_sub(FRAMES_AT_ONCE))..steps
}

/// What is new since the last delivery.
struct News {
    live: SideNews,
    public: SideNews,
    turn: bool,
    absent: bool,
    /// How many messages there were, and how many of them were out.
    messages: (usize, usize),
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

impl Party {
    fn is_live(&self) -> bool {
        matches!(self.role, Role::Guest(_) | Role::Player(_))
    }
}

/// What goes out after a change.
pub(super) struct Mail {
    pub deliveries: Vec<Delivery>,
    /// Present if it has changed.
    pub listing: Option<Listing>,
    /// The entries that have changed or gone.
    pub my_games: Vec<(PlayerId, Option<MyGame>)>,
}

impl Table {
    pub(super) fn watch(&mut self, player: PlayerId, eyes: Option<Viewer>) -> Result<(), Refused> {
        self.eyes_for(self.role(player), eyes)?;
        self.watchers
            .all
            .insert(player, Watcher { eyes, you: None, pacts: Vec::new(), blocked: Vec::new() });
        self.watchers.reread(player);
        Ok(())
    }

    /// Mutes these people for someone who has just opened the table, unless that would unmask them.
    pub fn block(&mut self, player: PlayerId, blocked: Vec<PlayerId>) {
        if let Some(watcher) = self.watchers.all.get_mut(&player) {
            watcher.blocked = blocked;
        }
    }

    /// Stops sending to someone, as `Request::Close` does.
    pub fn unwatch(&mut self, player: PlayerId) {
        self.watchers.lost_one |= self.watchers.all.remove(&player).is_some();
    }

    pub fn is_watching(&self, player: PlayerId) -> bool {
        self.watchers.all.contains_key(&player)
    }

    /// Whether anyone with no seat has the table open.
    pub(super) fn is_watched_from_outside(&self) -> bool {
        let seatless = |&it: &PlayerId| matches!(self.role(it), Role::Spectator | Role::GameMaster);
        self.watchers.all.keys().any(seatless)
    }

    /// The steps that the next delivery may show to those with no seat.
    pub(super) fn public_steps(&self) -> Range<u32> {
        let steps = self.parts.feed.steps();
        unsent(self.sent.public.steps.min(steps.saturating_sub(1)), steps)
    }

    /// Whether anything has changed but drafts, votes, deals, talk and the feed.
    pub(super) fn affairs_have_changed(&self) -> bool {
        let parts = &self.parts;
        parts.charter.has_changed()
            || parts.seating.has_changed()
            || parts.applications.has_changed()
            || parts.record.has_changed()
            || parts.clocks.has_changed()
    }

    /// What to send and to list, after the changes that are now marked.
    pub(super) fn mail(&mut self) -> Mail {
        let affairs = self.affairs_have_changed() || self.sent.live.info.is_none();
        let feed = affairs || self.parts.feed.has_changed();
        let news = self.catch_up(affairs, feed);
        let public = self.sent.public.info.as_ref().filter(|_| feed);
        let listing =
            public.map(|it| self.listing(it)).filter(|it| Some(it) != self.sent.listing.as_ref());
        self.sent.listing = listing.clone().or(self.sent.listing.take());

        let asking = take(&mut self.watchers.asking);
        self.watchers.lost_one = false;
        let parties = self.parties(&news, affairs, &asking);
        let mut deliveries = self.deliveries(&parties, &news, &asking);
        for party in parties.iter().filter(|party| party.is_live()) {
            let updates = self.papers(party, news.live.ended).into_iter();
            deliveries.extend(updates.map(|update| Delivery { to: party.to.clone(), update }));
        }
        let rooms = affairs || news.public.ended || self.parts.lists.has_changed();
        deliveries.extend(self.rooms(rooms, &asking));
        Mail { deliveries, my_games: self.changed_games(affairs || listing.is_some()), listing }
    }

    fn catch_up(&mut self, affairs: bool, feed: bool) -> News {
        let live = affairs.then(|| self.info(&self.standing()));
        let public = match self.parts.feed.standing() {
            Some(shown) => feed.then(|| self.info(shown)),
            None => live.clone(),
        };
        let (turn, absent, released) =
            (self.turn(), self.absent_guests(), self.released_messages());
        let sent = &mut self.sent;
        News {
            live: sent.live.update(live, self.parts.record.count()),
            public: sent.public.update(public, self.parts.feed.steps()),
            turn: replace(&mut sent.turn, turn) != sent.turn,
            absent: replace(&mut sent.absent, absent) != sent.absent,
            messages: (
                replace(&mut sent.messages, self.parts.talk.messages().len()),
                replace(&mut sent.released_messages, released),
            ),
        }
    }

    fn has_own_news(&self, role: Role) -> bool {
        matches!(role, Role::Player(seat)
            if self.parts.drafts.has_changed_for(seat) || self.parts.deals.has_changed_for(seat))
    }

    fn changed_games(&mut self, everyones: bool) -> Vec<(PlayerId, Option<MyGame>)> {
        let (Some(live), Some(listing)) = (&self.sent.live.info, &self.sent.listing) else {
            return Vec::new();
        };
        let listed = self.sent.my_games.keys().copied();
        let players: BTreeSet<PlayerId> = self.parts.seating.members().chain(listed).collect();
        let mut changed = Vec::new();
        for (player, role) in players.into_iter().map(|player| (player, self.role(player))) {
            if everyones || self.has_own_news(role) {
                let game = self.my_game(role, live, listing);
                changed.extend(
                    (game.as_ref() != self.sent.my_games.get(&player)).then_some((player, game)),
                );
            }
        }
        for (player, game) in &changed {
            match game {
                Some(game) => self.sent.my_games.insert(*player, game.clone()),
                None => self.sent.my_games.remove(player),
            };
        }
        changed
    }

    /// Whether there may be anything for spectators who have not just asked.
    fn concerns_spectators(&self, news: &News) -> bool {
        let (known, released) = news.messages;
        let messages = self.parts.talk.messages();
        let says = |messages: &[crate::talk::Message], audience: Audience| {
            messages.iter().any(|message| message.audience == audience)
        };
        news.public.info
            || !news.public.steps.is_empty()
            || news.absent
            || self.parts.seating.has_changed()
            || self.parts.applications.has_changed()
            || says(&messages[known..], Audience::Gallery)
            || says(&messages[released..self.released_messages()], Audience::Table)
    }

    fn parties(&mut self, news: &News, affairs: bool, asking: &BTreeSet<PlayerId>) -> Vec<Party> {
        let concerned: BTreeSet<PlayerId> = match self.concerns_spectators(news) {
            true => self.watchers.all.keys().copied().collect(),
            false => self.parts.seating.members().chain(asking.iter().copied()).collect(),
        };
        let mut parties = Vec::new();
        let mut crowds: BTreeMap<Viewer, Vec<PlayerId>> = BTreeMap::new();
        for player in concerned {
            let Some(Watcher { eyes, you: was, .. }) = self.watchers.all.get(&player) else {
                continue;
            };
            let role = self.role(player);
            let fresh = was.as_ref().is_none_or(|was| was.role != role);
            let own = || self.eyes_for(role, None);
            let viewer = self.eyes_for(role, *eyes).or_else(|_| own()).unwrap_or(Viewer::Public);
            let you = (fresh || affairs || self.has_own_news(role)).then(|| self.you(player, role));
            let you = you.filter(|you| Some(you) != was.as_ref());
            let ordinary = role == Role::Spectator
                && !asking.contains(&player)
                && self.watchers.blocked_by(Some(player)).is_empty()
                && !self.parts.talk.is_reader(player)
                && !self.parts.attendance.was_replaced(player);
            if let (Some(you), Some(watcher)) = (&you, self.watchers.all.get_mut(&player)) {
                watcher.you = Some(you.clone());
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
        let role = Role::Spectator;
        let crowd =
            |(viewer, to)| Party { to, reader: None, role, viewer, fresh: false, you: None };
        parties.into_iter().chain(crowds.into_iter().map(crowd)).collect()
    }

    /// Each person gets frames, `You`, `Table`, `Absent`, `Turn` and `Chat`, in that order.
    fn deliveries(
        &self,
        parties: &[Party],
        news: &News,
        asking: &BTreeSet<PlayerId>,
    ) -> Vec<Delivery> {
        let (table, sent) = (self.id(), &self.sent);
        let side = |party: &Party| if party.is_live() { &news.live } else { &news.public };
        let mut deliveries = Vec::new();
        for party in parties {
            let you = party.you.clone().map(|you| Update::You { table, you });
            let updates = self.frames(party, side(party)).into_iter().chain(you);
            deliveries.extend(updates.map(|update| Delivery { to: party.to.clone(), update }));
        }

        let mut share = |wants: &dyn Fn(&Party) -> bool, update: &dyn Fn() -> Option<Update>| {
            let to: Vec<_> =
                parties.iter().filter(|it| wants(it)).flat_map(|it| &it.to).copied().collect();
            let update = (!to.is_empty()).then(update).flatten();
            deliveries.extend(update.map(|update| Delivery { to, update }));
        };
        for (live, told) in [(true, &sent.live), (false, &sent.public)] {
            let info = || told.info.clone().map(|info| Update::Table { info });
            share(&|it| it.is_live() == live && (it.fresh || side(it).info), &info);
        }
        let absent = || Some(Update::Absent { table, guests: sent.absent.clone() });
        share(
            &|it| if it.fresh && !news.absent { !sent.absent.is_empty() } else { news.absent },
            &absent,
        );
        let turn = || Some(Update::Turn { table, turn: sent.turn.clone() });
        share(&|it| it.role != Role::Spectator && (it.fresh || news.turn), &turn);
        share(&|it| it.role == Role::Spectator && it.fresh, &|| {
            Some(Update::Turn { table, turn: None })
        });

        for party in parties {
            // The end gives anonymous messages their names, and opens the gallery to the players.
            let afresh = party.fresh
                || side(party).ended
                || party.reader.is_some_and(|it| asking.contains(&it));
            let update = self.chat_update(party, news, afresh);
            deliveries.extend(update.map(|update| Delivery { to: party.to.clone(), update }));
        }
        deliveries
    }

    /// A seated person's deals, notes and score, as far as they have changed.
    fn papers(&mut self, party: &Party, ended: bool) -> Vec<Update> {
        let (table, player, mut updates) = (self.id(), party.to[0], Vec::new());
        if (party.fresh || ended) && self.parts.evening.is_known_to(player) {
            let scores = self.scores().into_iter().map(|(_, score)| score).collect();
            updates.push(Update::Scores { table, scores });
        }
        let Role::Player(seat) = party.role else { return updates };
        let (deals, notes) = (&self.parts.deals, &self.parts.notes);
        if let Some(watcher) = self.watchers.all.get_mut(&player)
            && (party.fresh || deals.has_changed_for(seat))
            && !deals.of(seat).eq(&watcher.pacts)
        {
            watcher.pacts = deals.of(seat).cloned().collect();
            updates.push(Update::Pacts { table, pacts: watcher.pacts.clone() });
        }
        if party.fresh || notes.have_changed_for(seat) {
            updates.push(Update::Notes { table, notes: notes.of(seat).cloned().collect() });
        }
        updates
    }

    fn frames(&self, party: &Party, news: &SideNews) -> Vec<Update> {
        if !party.fresh && news.steps.is_empty() {
            return Vec::new();
        }
        let breaches = self.breach_news(party.role, party.viewer);
        let frame = |index: Option<u32>| {
            let played = index.and_then(|index| self.parts.record.get(index));
            Update::Frame {
                table: self.id(),
                frame: played.map(|it| breaches.added_to(it.frame(party.viewer))),
            }
        };
        match party.fresh {
            true => vec![frame(news.steps.end.checked_sub(1))],
            false => news.steps.clone().map(Some).map(frame).collect(),
        }
    }

    fn chat_update(&self, party: &Party, news: &News, afresh: bool) -> Option<Update> {
        let (table, (known, released)) = (self.id(), news.messages);
        if !afresh && news.messages == (self.sent.messages, self.sent.released_messages) {
            return None;
        }
        let reading = self.reading(party.reader);
        match self.parts.talk.news(reading, known, released).filter(|_| !afresh) {
            Some(news) if news.is_empty() => None,
            Some(news) => Some(Update::Chat {
                table,
                messages: self.chat(reading, news),
                fresh: false,
                more: false,
            }),
            None => {
                let (messages, more) = self.chat_page(reading, self.sent.messages);
                Some(Update::Chat { table, messages, fresh: true, more })
            }
        }
    }
}
