//! The lobby's chat and its notice board. News is gathered and sent to everyone at once, less often
//! the more there are, so that a busy lobby costs the players at tables little.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use brink_protocol::club::{self, Line};
use brink_protocol::{MessageId, Refused, Update, limits};
use brink_table::{Complaint, Person, PlayerId, text};
use sha2::{Digest, Sha256};
use tokio::sync::Notify;

use super::{Caller, people};
use crate::hub::{Hub, lock};
use crate::net::peer::{Mailing, Peer};

/// The messages that are kept, in memory alone, and that can wait for one sending.
const KEPT: usize = 100;
const UNSENT: usize = 30;
/// Between two sendings: at least, and for each person who gets them.
const BREATH: Duration = Duration::from_millis(150);
const BREATH_EACH: Duration = Duration::from_micros(500);

#[derive(Default)]
pub(crate) struct Hall {
    state: Mutex<State>,
    changed: Notify,
}

#[derive(Default)]
struct State {
    watchers: HashMap<u64, (PlayerId, Arc<Peer>)>,
    lines: VecDeque<(PlayerId, Line)>,
    /// How many of the latest have yet to go out.
    unsent: usize,
    /// One has been removed, so everyone gets them all again.
    redacted: bool,
    board: club::Hall,
}

fn lines<'a>(all: impl Iterator<Item = &'a (PlayerId, Line)>, blocked: &[PlayerId]) -> Vec<Line> {
    all.filter(|(author, _)| !blocked.contains(author)).map(|(_, line)| line.clone()).collect()
}

impl Hall {
    pub fn note_change(&self) {
        self.changed.notify_one();
    }

    pub(super) fn enter(&self, hub: &Hub, person: &Person, peer: &Arc<Peer>) {
        hub.club.people.show(person);
        let mut state = lock(&self.state);
        state.watchers.insert(peer.number, (person.id, peer.clone()));
        Mailing::default().add(Update::Hall { hall: state.board.clone() }, [peer].into_iter());
        drop(state);
        self.send_history(hub, person.id, peer);
        self.note_change();
    }

    pub(super) fn send_history(&self, hub: &Hub, player: PlayerId, peer: &Arc<Peer>) {
        let (blocked, state) = (hub.club.people.blocked_by(player), lock(&self.state));
        let lines = lines(state.lines.range(..state.lines.len() - state.unsent), &blocked);
        Mailing::default().add(Update::Lines { lines, fresh: true }, [peer].into_iter());
    }

    pub fn leave(&self, peer: &Peer) {
        lock(&self.state).watchers.remove(&peer.number);
    }

    /// Gives the authors' names.
    pub(super) fn remove(&self, unwanted: impl Fn(PlayerId, &Line) -> bool) -> Vec<String> {
        let mut state = lock(&self.state);
        let removed = state.lines.iter().filter(|(by, line)| unwanted(*by, line));
        let authors: Vec<String> = removed.map(|(_, line)| line.author.clone()).collect();
        if !authors.is_empty() {
            state.lines.retain(|(by, line)| !unwanted(*by, line));
            (state.unsent, state.redacted) = (0, true);
            self.note_change();
        }
        authors
    }

    /// Says how many are watching.
    fn send_news(&self, hub: &Hub, board: club::Hall) -> usize {
        let (mut state, mut mailing) = (lock(&self.state), Mailing::default());
        let (unsent, fresh) =
            (std::mem::take(&mut state.unsent), std::mem::take(&mut state.redacted));
        if state.board != board {
            mailing.add(
                Update::Hall { hall: board.clone() },
                state.watchers.values().map(|(_, peer)| peer),
            );
            state.board = board;
        }
        let news = state.lines.range(if fresh { 0 } else { state.lines.len() - unsent }..);
        // By which of the authors they have blocked.
        let mut parties: HashMap<Vec<PlayerId>, Vec<&Arc<Peer>>> = HashMap::new();
        for (player, peer) in state.watchers.values().filter(|_| fresh || unsent > 0) {
            let mut blocked = hub.club.people.blocked_by(*player);
            blocked.retain(|it| news.clone().any(|(author, _)| author == it));
            parties.entry(blocked).or_default().push(peer);
        }
        for (blocked, peers) in parties {
            let lines = lines(news.clone(), &blocked);
            if fresh || !lines.is_empty() {
                mailing.add(Update::Lines { lines, fresh }, peers.into_iter());
            }
        }
        state.watchers.len()
    }
}

pub(crate) async fn broadcast(hub: Arc<Hub>) {
    let (club, config) = (&hub.club, &hub.config);
    loop {
        let (online, names) = club.people.online();
        let board = club::Hall {
            welcome: config.welcome.clone().unwrap_or_default(),
            rules: config.rules.clone().unwrap_or_default(),
            online,
            names,
            queues: club.queues.all(),
            live: hub.store.worth_watching().await.unwrap_or_default(),
        };
        let watching = club.hall.send_news(&hub, board);
        tokio::time::sleep(BREATH.max(BREATH_EACH * watching as u32)).await;
        club.hall.changed.notified().await;
    }
}

impl Caller<'_> {
    pub(super) fn say(&self, text: &str) -> Result<(), Refused> {
        let (club, author, at) = (&self.hub.club, &self.person, self.hub.now());
        club.people.may_speak(author.id, at)?;
        let text = text::message(text, limits::LINE_CHARS.min(self.hub.house.chat_chars))?;
        let hash = Sha256::new()
            .chain_update(author.id.0.to_be_bytes())
            .chain_update(self.call)
            .finalize();
        let id = MessageId(hash.iter().take(6).fold(0, |id, &byte| id << 8 | u64::from(byte)));
        let mut state = lock(&club.hall.state);
        if state.lines.iter().any(|(_, line)| line.id == id) {
            return Ok(());
        } else if state.unsent >= UNSENT {
            return Err(Refused::new(
                Refused::SLOW_DOWN,
                "The lobby is busy; try again in a moment",
            ));
        }
        club.people.spend(author.id, people::LINES, at)?;
        if state.lines.len() >= KEPT {
            state.lines.pop_front();
        }
        state
            .lines
            .push_back((author.id, Line { id, at, author: author.profile.name.clone(), text }));
        state.unsent += 1;
        club.hall.note_change();
        Ok(())
    }

    pub(super) async fn report(&self, message: MessageId, reason: &str) -> Result<(), Refused> {
        let (hub, reporter, reason) = (self.hub, self.person.id, text::remark(reason)?);
        let found =
            lock(&hub.club.hall.state).lines.iter().find(|(_, it)| it.id == message).cloned();
        let (author, Line { text, .. }) =
            found.ok_or_else(|| Refused::new(Refused::NOT_FOUND, "There is no such message"))?;
        hub.club.people.spend(reporter, people::APPROACHES, hub.now())?;
        let complaint = Complaint { reporter, author, message, text, reason };
        Ok(hub.store.report_from_the_lobby(complaint, hub.now()).await?)
    }
}
