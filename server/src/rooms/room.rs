//! The task that feeds a table requests, time and bots' orders, commits what comes of them, and only
//! then tells anyone. It leaves memory when nobody needs it.

use std::sync::Arc;
use std::time::Duration;

use brink_protocol::{
    MyGame, NewTable, Refused, Reply, Request, SeatId, Stage, TableId, Time, Update, Uuid,
};
use brink_table::{Answer, HistoryGrant, Person, PlayerId, Rematch, Table};
use tokio::sync::mpsc;

use super::loaded::{Loaded, Manner, Outcome, damaged};
use super::thinking::{Bots, Thoughts};
use super::watchers::Watchers;
use super::{Errand, NOBODY, Task, only_reads};
use crate::hub::Hub;
use crate::net::peer::Peer;
use crate::shares::{Payer, Share};
use crate::store::Answered;
use crate::{club, webhook};

/// How long a table that nobody has open stays in memory.
const LINGER: Duration = Duration::from_secs(30);
/// The least that a table sleeps while the time stands still.
const IN_DOUBT: Duration = Duration::from_secs(1);
/// What it costs the network threads to send one update.
const UPDATE_COST: Duration = Duration::from_micros(10);
/// Orders that are quick to check, however they are mistyped.
const FEW_LINES: usize = 40;
const FEW_BYTES: usize = 1000;

struct Room {
    hub: Arc<Hub>,
    id: TableId,
    loaded: Option<Box<Loaded>>,
    watchers: Watchers,
    bots: Bots,
}

enum Response {
    Now(Reply),
    /// It needs nothing more of the table, which goes on meanwhile.
    History(HistoryGrant, Payer),
}

pub(super) async fn run(hub: Arc<Hub>, id: TableId, mut errands: mpsc::UnboundedReceiver<Errand>) {
    let clock = hub.time.clock.clone();
    let mut room = Room { hub, id, loaded: None, watchers: Watchers::default(), bots: Bots::Idle };
    let mut waiting = Vec::new();
    loop {
        if room.loaded.is_none() && waiting.is_empty() && room.hub.rooms.retire(id, &errands) {
            return;
        }
        let (steady, moment) = (clock.steady(), room.hub.time.moment());
        let wake = room.loaded.as_ref().and_then(|loaded| loaded.table.next_wake());
        let least = if moment.in_doubt { IN_DOUBT } else { Duration::ZERO };
        let wake = wake.map(|wake| wake.since(moment.now).max(least));
        let unneeded = room.watchers.is_empty()
            && room.bots.are_idle()
            && wake.is_none_or(|wake| wake > 2 * LINGER);
        tokio::select! {
            errand = next(&mut errands, &mut waiting) => match errand {
                Some(errand) => Box::pin(room.attend(errand)).await,
                None => return,
            },
            (thoughts, paced) = room.bots.ready(&clock) => {
                Box::pin(room.take_thoughts(thoughts, paced)).await.ok();
            }
            () = clock.sleep_until(steady + wake.unwrap_or(LINGER).min(LINGER)) => {
                Box::pin(room.tick(unneeded)).await.ok();
            }
        }
    }
}

/// Of the errands that wait, the one whose sender has asked least. Safe to cancel.
async fn next(
    errands: &mut mpsc::UnboundedReceiver<Errand>,
    waiting: &mut Vec<Errand>,
) -> Option<Errand> {
    if waiting.is_empty() {
        waiting.push(errands.recv().await?);
    }
    waiting.extend(std::iter::from_fn(|| errands.try_recv().ok()));
    let place = |errand: &Errand| match errand {
        Errand::Ask(task, _) => match &**task {
            // Among those who are not busy, the first to come is served first.
            Task::Call { share, .. } if share.for_requests().is_busy() => {
                share.for_requests().repaid_at()
            }
            _ => 0,
        },
        // It must not overtake the request that opened the table.
        Errand::Left(..) => u64::MAX,
        _ => 0,
    };
    let (index, _) = waiting.iter().enumerate().min_by_key(|(_, errand)| place(errand))?;
    Some(waiting.remove(index))
}

fn is_long(request: &Request) -> bool {
    match request {
        Request::Submit { orders, .. } => {
            orders.len() > FEW_LINES || orders.iter().map(String::len).sum::<usize>() > FEW_BYTES
        }
        // Bots answer a vote or an offer in passing.
        Request::Vote { .. } | Request::OfferDeal { .. } => true,
        Request::LegalOrders {} | Request::Messages { .. } => true,
        _ => false,
    }
}

impl Room {
    async fn attend(&mut self, errand: Errand) {
        match errand {
            Errand::Ask(task, answer) => match self.perform(*task).await {
                Ok(Response::Now(reply)) => drop(answer.send(Ok(reply))),
                Ok(Response::History(grant, payer)) => {
                    let history = history(self.hub.clone(), self.id, grant, payer);
                    self.hub.spawn(async move { drop(answer.send(history.await)) });
                }
                Err(refused) => drop(answer.send(Err(refused))),
            },
            Errand::Left(player, peer) => drop(self.unwatch(player, peer).await),
            Errand::Wake => drop(self.wake().await),
            Errand::WebhookFailed(reason) => {
                self.by_itself(move |table, now| table.webhook_failed(&reason, now)).await.ok();
            }
        }
    }

    async fn wake(&mut self) -> Result<(), Refused> {
        let payer = self.sponsor().await?;
        let wake = self.loaded.as_ref().and_then(|loaded| loaded.table.next_wake());
        if wake.is_some_and(|wake| wake <= self.hub.now()) && self.watchers.are_all_busy() {
            self.hub.shares.take_turn(&payer, !self.watchers.is_empty()).await;
        }
        self.by_itself(Table::tick).await?;
        let Some(loaded) = self.loaded.as_mut().filter(|_| self.bots.are_idle()) else {
            return Ok(());
        };
        let wake = loaded.table.next_wake();
        Ok(self.hub.store.correct_wake((self.id, &mut loaded.bookmark), wake).await?)
    }

    async fn tick(&mut self, then_leave: bool) -> Result<(), Refused> {
        if self.loaded.is_some() {
            self.wake().await?;
        }
        if then_leave && self.bots.are_idle() {
            // The time to wake it may still be in the journal.
            self.hub.store.file(self.id).await?;
            self.loaded = None;
        }
        Ok(())
    }

    async fn take_thoughts(&mut self, thoughts: Thoughts, paced: bool) -> Result<(), Refused> {
        let payer = self.sponsor().await?;
        let give = move |table: &mut Table, now| {
            let paces = thoughts.iter().map(|(task, lines)| table.bot_pace(task, lines));
            if let Some(pace) = paces.filter(|pace| !paced && !pace.is_zero()).max() {
                return Some((pace, thoughts));
            }
            for (task, lines) in &thoughts {
                table.bot_remembers(task, &task.memory);
                table.bot_orders(task, lines, now);
            }
            None
        };
        let (held, mut outcome) = self.change(&payer, false, give).await?;
        if let Some((pace, thoughts)) = held {
            outcome.bot_tasks.clear();
            self.bots = Bots::Held(self.hub.time.clock.steady() + pace, thoughts);
        }
        self.settle(outcome, &payer, None).await
    }

    async fn perform(&mut self, task: Task) -> Result<Response, Refused> {
        let mut reply = Reply::Ok {};
        match task {
            Task::Call { peer, share, request: Request::Close {}, .. } => {
                self.unwatch(share.player, peer.number).await?;
            }
            Task::Call { peer, share, person, id, request } => {
                return self.call(&peer, &share, person, id, request).await;
            }
            Task::Create { share, host, wanted, follows, seated } => {
                self.create(&share.for_requests(), host, wanted, follows, seated).await?;
                reply = Reply::Table { table: self.id };
            }
            Task::Change(act) => self.by_itself(act).await?,
            Task::Forget { player, name } => {
                let neutral = name.clone();
                self.by_itself(move |table, now| table.forget_person(player, &neutral, now))
                    .await?;
                self.hub.store.rename_author(self.id, player, name).await?;
                self.forget("A name at this table has changed");
            }
            Task::Delete => {
                self.forget("This table has been deleted");
                self.hub.store.delete_table(self.id).await?;
                self.hub.note_lobby_change();
            }
        }
        Ok(Response::Now(reply))
    }

    async fn create(
        &mut self,
        payer: &Payer,
        host: Person,
        wanted: NewTable,
        follows: Option<Box<Rematch>>,
        seated: Vec<(Person, Option<SeatId>)>,
    ) -> Result<(), Refused> {
        match self.load(payer).await {
            Err(refused) if refused.code == Refused::NOT_FOUND => {}
            found => return found.map(drop),
        }
        let game = wanted.game.clone();
        self.loaded = Some(Loaded::create(&self.hub, self.id, payer, host, wanted, follows).await?);
        let convene = move |table: &mut Table, now| {
            if seated.is_empty() { Ok(()) } else { table.convene(&seated, now) }
        };
        let (convened, outcome) = self.change(payer, false, convene).await?;
        convened.inspect_err(|_| self.loaded = None)?;
        self.settle(outcome, payer, None).await?;
        tracing::info!(table = %self.id, game, "table opened");
        Ok(())
    }

    async fn call(
        &mut self,
        peer: &Arc<Peer>,
        share: &Arc<Share>,
        person: Person,
        id: Uuid,
        request: Request,
    ) -> Result<Response, Refused> {
        let (hub, table, payer) = (self.hub.clone(), self.id, share.for_requests());
        let (opens, acts) = (matches!(request, Request::Open { .. }), !only_reads(&request));
        let (lines, plays) = match &request {
            Request::Submit { orders, .. } => (orders.clone(), true),
            other => (Vec::new(), matches!(other, Request::Start {} | Request::Join { .. })),
        };
        let loaded = self.load(&payer).await?;
        if acts
            && let Some(reply) =
                hub.store.earlier_reply((table, &loaded.bookmark), person.id, id, &lines).await?
        {
            return Ok(Response::Now(reply));
        }
        if plays && loaded.sponsor.may_write().is_err() {
            // They are waiting for room in a share that is about to stop paying for them.
            self.bots = Bots::Idle;
        }

        let long = is_long(&request);
        let blocked = opens.then(|| hub.club.people.blocked_by(person.id));
        let handle = move |table: &mut Table, now| {
            let answer = table.handle(&person, id, request, now);
            blocked.into_iter().for_each(|blocked| table.block(person.id, blocked));
            (answer, person)
        };
        let ((answer, person), outcome) = self.change(&payer, long, handle).await?;
        if opens && answer.is_ok() {
            self.watchers.add(share, peer);
        }
        if let Some(loaded) = self.loaded.as_mut().filter(|_| plays && answer.is_ok()) {
            loaded.sponsor = share.clone();
        }
        let answered = match &answer {
            Ok(Answer::Reply(reply)) if acts => Some(Answered { id, lines: &lines, reply }),
            _ => None,
        };
        // Even a refused request may have found a deadline passed.
        self.settle(outcome, &payer, answered).await?;
        match answer? {
            Answer::Reply(reply) => Ok(Response::Now(reply)),
            Answer::History(grant) => Ok(Response::History(grant, payer)),
            Answer::Rematch(rematch) => {
                let (next, wanted) = (rematch.id, rematch.wanted.clone());
                let create = Task::Create {
                    share: share.clone(),
                    host: person,
                    wanted,
                    follows: Some(rematch),
                    seated: Vec::new(),
                };
                let reply = hub.ask(next, create).await?;
                self.by_itself(move |table, _| table.rematch_opened(next)).await?;
                Ok(Response::Now(reply))
            }
        }
    }

    async fn unwatch(&mut self, player: PlayerId, peer: u64) -> Result<(), Refused> {
        if self.watchers.remove(player, peer) && self.loaded.is_some() {
            let leave = move |table: &mut Table, now| {
                table.tick(now);
                table.unwatch(player);
            };
            self.by_itself(leave).await?;
        }
        Ok(())
    }

    async fn load(&mut self, payer: &Payer) -> Result<&mut Box<Loaded>, Refused> {
        let loaded = self.take(payer).await?;
        Ok(self.loaded.insert(loaded))
    }

    async fn take(&mut self, payer: &Payer) -> Result<Box<Loaded>, Refused> {
        if let Some(loaded) = self.loaded.take() {
            return Ok(loaded);
        }
        Box::pin(Loaded::read(&self.hub, self.id, payer)).await?.ok_or_else(|| {
            let reason = format!("This server has no table {}; check the link", self.id);
            Refused::new(Refused::NOT_FOUND, reason)
        })
    }

    async fn sponsor(&mut self) -> Result<Payer, Refused> {
        if let Some(loaded) = &self.loaded {
            return Ok(loaded.sponsor.for_bots());
        }
        Ok(self.load(&self.hub.shares.of(NOBODY).for_bots()).await?.sponsor.for_bots())
    }

    /// Makes and settles a change that no request is waiting on.
    async fn by_itself(
        &mut self,
        act: impl FnOnce(&mut Table, Time) + Send + 'static,
    ) -> Result<(), Refused> {
        let payer = self.sponsor().await?;
        let ((), outcome) = self.change(&payer, false, act).await?;
        self.settle(outcome, &payer, None).await
    }

    /// The outcome must be settled next.
    async fn change<T: Send + 'static>(
        &mut self,
        payer: &Payer,
        is_long: bool,
        act: impl FnOnce(&mut Table, Time) -> T + Send + 'static,
    ) -> Result<(T, Outcome), Refused> {
        let gives_way = payer.is_busy() && self.watchers.are_all_busy();
        let manner = Manner { payer, is_long, gives_way, wants_bot_tasks: self.bots.are_idle() };
        let changed = self.take(payer).await?.change(&self.hub, manner, act).await;
        let (loaded, done, outcome) =
            changed.inspect_err(|_| self.fail("The server could not read this table's record"))?;
        self.loaded = Some(loaded);
        Ok((done, outcome))
    }

    /// Commits what the table has done, then shows it. If the commit fails, none of it happened.
    async fn settle(
        &mut self,
        Outcome { changes, bot_tasks }: Outcome,
        payer: &Payer,
        answered: Option<Answered<'_>>,
    ) -> Result<(), Refused> {
        let (hub, Some(loaded)) = (&self.hub, &mut self.loaded) else { return Ok(()) };
        if let Some(write) = changes.write {
            let stage = write.stage;
            // A cancelled table is not listed, but may have been until now.
            let in_lobby =
                write.listing.as_ref().is_some_and(|it| it.listed || stage == Stage::Cancelled);
            let due = |game: &MyGame| game.needs_you.then(|| game.row.name.clone());
            let members =
                write.my_games.iter().map(|(player, game)| (*player, game.as_ref().and_then(due)));
            let members: Vec<(PlayerId, Option<String>)> = members.collect();
            let Loaded { bookmark, sponsor, .. } = &mut **loaded;
            if let Err(error) = hub.store.commit(bookmark, write, answered, payer, sponsor).await {
                hub.vitals.write_failed();
                self.fail("The server could not store this table's last change");
                return Err(error.into());
            }
            hub.rooms.note_stored(self.id, stage);
            if in_lobby {
                hub.note_lobby_change();
            }
            for (player, due) in members {
                hub.each_peer_of(player, |peer| peer.note_game_changed(self.id));
                due.into_iter().for_each(|name| club::remind(hub, player, self.id, name));
            }
        }
        hub.showcase.follow(&loaded.table);
        // A player does not choose how many watch, so a crowd counts for no more than a table.
        let sent = self.watchers.deliver(changes.deliveries).min(100);
        payer.charge(UPDATE_COST * sent as u32);
        if let Some(reminder) = changes.reminder {
            webhook::post(hub, self.id, reminder, changes.illustrated);
        }
        if !bot_tasks.is_empty() {
            let (payer, awaited) = (loaded.sponsor.for_bots(), self.watchers.presence());
            self.bots = Bots::think(hub, payer, awaited, bot_tasks);
        }
        Ok(())
    }

    fn fail(&mut self, reason: &str) {
        self.hub.rooms.note_failure(self.id, self.hub.now());
        self.forget(reason);
    }

    /// Drops the table as it is in memory. The next errand loads it as it was last stored.
    fn forget(&mut self, reason: &str) {
        (self.loaded, self.bots) = (None, Bots::Idle);
        self.watchers.dismiss(Update::Dropped { table: self.id, reason: reason.to_owned() });
    }
}

impl Drop for Room {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.hub.vitals.table_faults.add();
            self.fail("The table met a fault in the server");
        }
    }
}

async fn history(
    hub: Arc<Hub>,
    table: TableId,
    grant: HistoryGrant,
    payer: Payer,
) -> Result<Reply, Refused> {
    let steps = hub.store.steps(table, grant.steps(), &payer).await?;
    let (rendered, _) =
        hub.workers.run(&payer, payer.is_busy(), move || grant.render(&steps)).await;
    rendered.map_err(|error| damaged(&hub, table, &error))
}
