//! The conversation with one server, across any number of connections. It does no I/O.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use brink_protocol::codec::{CodecError, Encoding};
use brink_protocol::{
    Call, Frame, Refused, Reply, Request, TableId, Time, Update, Uuid, Viewer, limits,
};
use web_time::Instant;

use crate::draft::first_refusal;
use crate::outbox::{Outbox, Purpose, Waiting};
use crate::profile::Credentials;
use crate::{LobbyPage, Login, Model, OpenTable, ServerInfo, Status, Transport};

/// A player's earlier messages are fetched unasked up to here, so that no unread one hides.
const CHAT_BACKLOG: usize = 2000;
const NOTICES_KEPT: usize = 20;
const LINES_KEPT: usize = 200;
/// How long to wait before opening a table that the server dropped.
const REOPEN_WAIT: Duration = Duration::from_millis(500);

pub(crate) struct Session {
    pub(crate) login: Login,
    pub(crate) model: Arc<Model>,
    pub(crate) outbox: Outbox,
    /// The request for the lists that are followed.
    lists: Option<Request>,
    in_the_hall: bool,
    /// The server's time at an instant of the monotonic clock.
    clock: (Instant, Time),
}

impl Session {
    pub(crate) fn new(login: Login, now: Instant, guess: Time) -> Self {
        Self {
            model: Arc::new(Model { name: login.name.clone(), ..Model::default() }),
            login,
            outbox: Outbox::new(now),
            lists: None,
            in_the_hall: false,
            clock: (now, guess),
        }
    }

    pub(crate) fn server_time(&self, now: Instant) -> Time {
        self.clock.1 + now.saturating_duration_since(self.clock.0)
    }

    /// The server read its clock some time in the last `round_trip`. An estimate that fits is
    /// left alone, so that a slow answer never makes a countdown jump.
    fn set_clock(&mut self, read: Time, round_trip: Duration, now: Instant) {
        if !(read..=read + round_trip).contains(&self.server_time(now)) {
            self.clock = (now, read + round_trip / 2);
        }
    }

    pub(crate) fn model_mut(&mut self) -> &mut Model {
        Arc::make_mut(&mut self.model)
    }

    pub(crate) fn table_mut(&mut self, id: TableId) -> Option<&mut OpenTable> {
        self.model_mut().tables.get_mut(&id).map(Arc::make_mut)
    }

    pub(crate) fn set_status(&mut self, status: Status) {
        self.model_mut().status = status;
    }

    pub(crate) fn sign_in(&self, instead: Option<Credentials>) -> Call {
        let Login { mut secret, name, mut password, .. } = self.login.clone();
        if let Some(instead) = instead {
            (secret, password) = (instead.secret, password.or(instead.password));
        }
        Call {
            id: Uuid::new_v4(),
            table: None,
            request: Request::SignIn { secret, name, password, bot: Some(self.login.bot) },
        }
    }

    /// Follows again all that was followed, and then sends again all that was not answered.
    pub(crate) fn signed_in(
        &mut self,
        reply: Reply,
        by: Transport,
        version: u16,
        sent: Instant,
        now: Instant,
    ) {
        if let Reply::SignedIn { name, server, player_hosted, now: read } = reply {
            self.set_clock(read, now - sent, now);
            self.model_mut().name = name;
            self.model_mut().server = Some(ServerInfo { name: server, player_hosted });
        }
        self.model_mut().version = Some(version);
        self.set_status(Status::Online(by));

        let tables = &mut Arc::make_mut(&mut self.model).tables;
        self.outbox.restart(|waiting| {
            let table = waiting.call.table.and_then(|id| tables.get_mut(&id));
            !matches!(waiting.purpose, Purpose::Draft)
                || !table.is_some_and(|table| Arc::make_mut(table).draft.supersede())
        });
        for (&id, table) in tables {
            // An adjudication may have been taken back meanwhile.
            Arc::make_mut(table).forget_history();
            self.outbox.push_first(Waiting::new(Some(id), open_request(table), Purpose::Upkeep));
        }
        self.model_mut().own = Arc::default();
        let hall = self.in_the_hall.then_some(Request::WatchHall { on: true });
        for watch in self.lists.clone().into_iter().chain(hall) {
            self.outbox.push_first(Waiting::new(None, watch, Purpose::Upkeep));
        }
    }

    pub(crate) fn upkeep(&mut self, table: Option<TableId>, request: Request) {
        self.push(Waiting::new(table, request, Purpose::Upkeep));
    }

    /// An oversized call would end every connection that it was sent on, so it is refused here.
    pub(crate) fn push(&mut self, waiting: Waiting) {
        let (size, limit) = (Encoding::Binary.encode_call(&waiting.call).len(), limits::CALL_BYTES);
        if size > limit {
            let refused = Refused::new(Refused::LIMIT, CodecError::TooLarge { size, limit });
            self.answered(waiting, Err(refused));
        } else {
            self.outbox.push(waiting);
        }
    }

    pub(crate) fn watch_lists(&mut self, watch: Request) {
        if self.lists.replace(watch.clone()).as_ref() != Some(&watch) {
            self.upkeep(None, watch);
        }
    }

    pub(crate) fn watch_hall(&mut self, on: bool) {
        if std::mem::replace(&mut self.in_the_hall, on) != on {
            self.upkeep(None, Request::WatchHall { on });
        }
    }

    pub(crate) fn open(&mut self, id: TableId, password: Option<String>, eyes: Option<Viewer>) {
        let table = Arc::make_mut(self.model_mut().tables.entry(id).or_default());
        if table.eyes != eyes {
            table.forget_history();
        }
        (table.eyes, table.refused, table.damaged) = (eyes, None, false);
        table.password = password.or(table.password.take());
        let request = open_request(table);
        self.upkeep(Some(id), request);
    }

    pub(crate) fn close(&mut self, id: TableId) {
        if let Some(mut table) = self.model_mut().tables.remove(&id) {
            let draft = &mut Arc::make_mut(&mut table).draft;
            draft.supersede();
            if let Some(submit) = draft.send() {
                self.push(Waiting::new(Some(id), submit, Purpose::Owner(Default::default())));
            }
            self.upkeep(Some(id), Request::Close {});
        }
    }

    /// Whether a read of this kind is already on its way.
    fn fetching(&self, id: TableId, like: &Request) -> bool {
        self.outbox.iter().any(|Waiting { call, purpose, .. }| {
            matches!(purpose, Purpose::Upkeep)
                && (call.table, call.request.kind()) == (Some(id), like.kind())
        })
    }

    pub(crate) fn fetch_frames(&mut self, id: TableId, steps: Range<u32>) {
        let Some(table) = self.model.table(id).filter(|table| !table.history_withheld) else {
            return;
        };
        let end = steps.end.min(table.frame().map_or(0, |frame| frame.step));
        let mut missing = (steps.start..end).filter(|&step| table.frame_at(step).is_none());
        let Some(from) = missing.next() else { return };
        let count = (missing.next_back().unwrap_or(from) - from + 1).min(limits::HISTORY_FRAMES);
        let request = Request::History { from, count, eyes: table.history_eyes() };
        if !self.fetching(id, &request) {
            self.upkeep(Some(id), request);
        }
    }

    pub(crate) fn fetch_earlier_chat(&mut self, id: TableId) {
        let table = self.model.table(id).filter(|table| table.more_chat);
        let Some(first) = table.and_then(|table| table.chat.first()) else { return };
        let request = Request::Messages { before: first.id };
        if !self.fetching(id, &request) {
            self.upkeep(Some(id), request);
        }
    }

    fn fetch_backlog(&mut self, id: TableId) {
        let short = |table: &OpenTable| table.seat().is_some() && table.chat.len() < CHAT_BACKLOG;
        if self.model.table(id).is_some_and(short) {
            self.fetch_earlier_chat(id);
        }
    }

    fn due_draft(&self) -> Option<TableId> {
        self.model.tables.iter().find(|(_, table)| table.draft.due()).map(|(&id, _)| id)
    }

    pub(crate) fn has_unsent(&self) -> bool {
        self.outbox.has_unsent() || self.due_draft().is_some()
    }

    /// Whether all that the player did has been answered.
    pub(crate) fn settled(&self) -> bool {
        self.due_draft().is_none()
            && self.outbox.iter().all(|waiting| matches!(waiting.purpose, Purpose::Upkeep))
    }

    /// A draft becomes a call only when it can leave at once, so it carries the latest edit.
    pub(crate) fn next_call(&mut self, now: Instant) -> Option<Call> {
        if !self.outbox.has_unsent()
            && now >= self.outbox.next_turn()
            && let Some(id) = self.due_draft()
            && let Some(submit) = self.table_mut(id).and_then(|table| table.draft.send())
        {
            self.push(Waiting::new(Some(id), submit, Purpose::Draft));
        }
        let call = self.outbox.send(now)?;
        if let (Some(id), Request::Open { .. }) = (call.table, &call.request) {
            // The server's list starts empty with each opening, and only changes are sent.
            self.change(id, |table| (table.absent, table.room) = Default::default());
        }
        Some(call)
    }

    /// Whether an update only answers a ping that the owner did not ask for.
    pub(crate) fn is_heartbeat(&self, update: &Update) -> bool {
        let Update::Done { id, reply: Reply::Pong { .. } } = update else { return false };
        self.outbox.iter().any(|it| it.call.id == *id && matches!(it.purpose, Purpose::Upkeep))
    }

    pub(crate) fn hear(&mut self, update: Update, now: Instant) {
        match update {
            Update::Done { id, reply } => self.answer(id, Ok(reply), now),
            Update::Refused { id, refused } => {
                let put_off = is_busy(&refused) && self.outbox.try_later(id, now);
                if !put_off {
                    self.answer(id, Err(refused), now);
                }
            }
            Update::Notice { text } => {
                let notices = &mut self.model_mut().notices;
                notices.retain(|held| *held != text);
                notices.push(text);
                notices.drain(..notices.len().saturating_sub(NOTICES_KEPT));
            }
            Update::Lobby { rows, page, pages } => {
                self.model_mut().lobby = Some(Arc::new(LobbyPage { rows, page, pages }));
            }
            Update::Hall { hall } => self.model_mut().hall = Some(Arc::new(hall)),
            Update::Own { own } => self.model_mut().own = Arc::new(own),
            Update::Lines { lines, fresh } => {
                let held = Arc::make_mut(&mut self.model_mut().lines);
                held.retain(|it| !fresh && lines.iter().all(|new| new.id != it.id));
                held.extend(lines);
                held.drain(..held.len().saturating_sub(LINES_KEPT));
            }
            Update::Room { table, room } => self.change(table, |table| table.room = *room),
            Update::MyGames { games } => self.model_mut().my_games = Some(games.into()),
            Update::Table { info } => {
                // Frames were judged by the game and the seats, or not at all if they came first.
                let table = self.model.table(info.id);
                let judged = (table.and_then(|table| table.info.as_ref())).is_some_and(|old| {
                    old.game == info.game && old.seats.len() == info.seats.len()
                });
                let held = table.filter(|_| !judged).map(|table| table.frames.clone());
                self.admit(info.id, &held.unwrap_or_default(), |table| table.set_info(info));
            }
            Update::You { table, you } => self.admit(table, &[], |table| table.set_you(you)),
            Update::Frame { table, frame } => {
                self.admit(table, frame.clone().as_slice(), |table| table.set_frame(frame));
            }
            Update::Turn { table, turn } => self.admit(table, &[], |table| table.set_turn(turn)),
            Update::Chat { table: id, messages, fresh, more } => {
                self.change(id, |table| {
                    if fresh {
                        (table.chat, table.more_chat) = (Arc::default(), more);
                    }
                    table.add_chat(messages);
                });
                self.fetch_backlog(id);
            }
            Update::Absent { table, guests } => self.change(table, |table| table.absent = guests),
            Update::Pacts { table, pacts } => self.admit(table, &[], |table| table.pacts = pacts),
            Update::Notes { table, notes } => {
                self.change(table, |table| table.notes = Arc::new(notes.into_iter().collect()));
            }
            Update::Scores { table, scores } => self.change(table, |table| table.scores = scores),
            Update::Dropped { table: id, .. } => {
                if let Some(request) = self.model.table(id).map(open_request) {
                    self.outbox.hold(now, REOPEN_WAIT);
                    self.upkeep(Some(id), request);
                }
            }
            _ => {}
        }
    }

    pub(crate) fn change(&mut self, id: TableId, change: impl FnOnce(&mut OpenTable)) {
        if let Some(table) = self.table_mut(id) {
            change(table);
        }
    }

    /// Makes a change that the server sent, and has the outcome inspected.
    fn admit(&mut self, id: TableId, new: &[Frame], change: impl FnOnce(&mut OpenTable)) {
        let inspector = self.login.inspector;
        if let Some(table) = self.table_mut(id).filter(|table| !table.damaged) {
            change(table);
            if let Err(fault) = inspector(table, new) {
                table.condemn(&fault);
            }
        }
    }

    fn answer(&mut self, id: Uuid, answer: Result<Reply, Refused>, now: Instant) {
        let Some(waiting) = self.outbox.take(id) else { return };
        if let (Ok(Reply::Pong { now: read }), Some(sent)) = (&answer, waiting.sent) {
            self.set_clock(*read, now - sent, now);
        }
        self.answered(waiting, answer);
    }

    fn answered(&mut self, waiting: Waiting, answer: Result<Reply, Refused>) {
        let Waiting { call: Call { table, request, .. }, purpose, .. } = waiting;
        if let (Request::Rename { name }, Ok(_)) = (&request, &answer) {
            self.model_mut().name = name.trim().to_owned();
        }
        match (purpose, table) {
            (Purpose::Owner(ticket), _) => ticket.settle(answer),
            (Purpose::Act(ticket), Some(id)) => {
                let refusal = match &answer {
                    Ok(Reply::Receipt { receipt }) => first_refusal(receipt),
                    answer => answer.as_ref().err().map(ToString::to_string),
                };
                self.change(id, |table| table.draft.refusal = refusal);
                ticket.settle(answer);
            }
            (Purpose::Draft, Some(id)) => {
                self.change(id, |table| draft_answered(table, &request, answer));
            }
            (Purpose::Upkeep, Some(id)) => {
                let paging = matches!(answer, Ok(Reply::Messages { .. }));
                let new = match &answer {
                    Ok(Reply::History { frames, .. }) => frames.clone(),
                    _ => Vec::new(),
                };
                self.admit(id, &new, |table| upkeep_answered(table, request, answer));
                if paging {
                    self.fetch_backlog(id);
                }
            }
            _ => {}
        }
    }
}

/// Whether the same call may succeed shortly.
pub(crate) fn is_busy(refused: &Refused) -> bool {
    [Refused::SLOW_DOWN, Refused::UNAVAILABLE].contains(&&*refused.code)
}

fn open_request(table: &OpenTable) -> Request {
    Request::Open { password: table.password.clone(), eyes: table.eyes }
}

fn draft_answered(table: &mut OpenTable, request: &Request, answer: Result<Reply, Refused>) {
    let Request::Submit { decision, .. } = request else { return };
    match answer {
        Ok(Reply::Receipt { receipt }) if table.draft.decision == Some(*decision) => {
            table.draft.stored(&receipt);
            // Another tab's orders came after these, and were passed over while these were out.
            if let Some(you) = table.you.as_ref().filter(|you| you.version > receipt.version) {
                table.draft.hear(you);
            }
        }
        Err(refused) if table.draft.decision == Some(*decision) => {
            table.draft.refused(refused.reason, table.you.as_ref());
        }
        Err(refused) => table.draft.refusal = Some(refused.reason),
        Ok(_) => {}
    }
}

/// A read whose question has gone stale meanwhile is thrown away.
fn upkeep_answered(table: &mut OpenTable, request: Request, answer: Result<Reply, Refused>) {
    match (request, answer) {
        (Request::Open { .. }, answer) => table.refused = answer.err(),
        (Request::History { eyes, .. }, Ok(Reply::History { frames, .. }))
            if eyes == table.history_eyes() =>
        {
            table.add_history(frames);
        }
        (Request::History { .. }, Err(_)) => table.history_withheld = true,
        (Request::Messages { before }, Ok(Reply::Messages { messages, more }))
            if table.chat.first().is_some_and(|first| first.id == before) =>
        {
            table.add_earlier_chat(messages, more);
        }
        _ => {}
    }
}
