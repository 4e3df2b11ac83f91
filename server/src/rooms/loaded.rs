//! A table in memory: how it gets there, and on which thread it is worked on.

use std::sync::Arc;
use std::time::Duration;

use brink_protocol::{NewTable, Refused, TableId, Time};
use brink_rules::Rules;
use brink_table::{BotTask, Changes, Entropy, LoadError, Person, Rematch, Snapshot, Stored, Table};

use crate::hub::Hub;
use crate::shares::{Payer, Share};
use crate::store::{Bookmark, Found};
use crate::webhook;

/// Work that takes less than this is not worth handing to another thread.
const QUICK: Duration = Duration::from_millis(2);
/// In a game that can seat more, any request may start or end a phase that is not quick.
const FEW_SEATS: u8 = 12;

pub(super) struct Loaded {
    pub table: Table,
    pub bookmark: Bookmark,
    /// Whoever last moved the game along. They pay for its steps and its bots.
    pub sponsor: Arc<Share>,
    /// The last return of the server's that the table has heard of.
    serving_since: Time,
    is_large: bool,
    /// The most that work expected to be quick has lately taken.
    recent_cost: Duration,
}

/// How a piece of work is to be done.
#[derive(Clone, Copy)]
pub(super) struct Manner<'a> {
    pub payer: &'a Payer,
    /// Known to be more than quick.
    pub is_long: bool,
    /// Only busy people are waiting for it.
    pub gives_way: bool,
    pub wants_bot_tasks: bool,
}

/// What came of a piece of work. None of it is stored yet.
pub(super) struct Outcome {
    pub changes: Changes,
    pub bot_tasks: Vec<BotTask>,
}

pub(super) fn damaged(hub: &Hub, table: TableId, cause: &dyn std::error::Error) -> Refused {
    tracing::error!(%table, %cause, "table set aside");
    hub.vitals.table_faults.add();
    hub.rooms.note_failure(table, hub.now());
    Refused::invalid(format!("This table cannot be opened: {cause}. Tell the server's operator"))
}

fn outcome(table: &mut Table, wants_bot_tasks: bool) -> Outcome {
    let changes = table.take_changes();
    Outcome { changes, bot_tasks: if wants_bot_tasks { table.bot_tasks() } else { Vec::new() } }
}

impl Loaded {
    fn new(table: Table, rules: &dyn Rules, sponsor: Arc<Share>, serving_since: Time) -> Self {
        let is_large = *rules.info().players.end() > FEW_SEATS;
        let (bookmark, recent_cost) = (Bookmark::default(), Duration::ZERO);
        Self { table, bookmark, sponsor, serving_since, is_large, recent_cost }
    }

    pub async fn create(
        hub: &Hub,
        id: TableId,
        payer: &Payer,
        host: Person,
        wanted: NewTable,
        follows: Option<Box<Rematch>>,
    ) -> Result<Box<Self>, Refused> {
        let rules = brink_rules::by_id(&wanted.game).map_err(Refused::invalid)?;
        if let Some(url) = &wanted.webhook {
            webhook::permitted(url, &hub.config.webhook_hosts)?;
        }
        let (house, moment, sponsor) = (hub.house.clone(), hub.time.moment(), payer.share.clone());
        let create = move || {
            let entropy =
                Entropy { dice: rand::random(), draws: rand::random(), table: rand::random() };
            let mut table = Table::create(id, rules, &wanted, &host, house, entropy, moment.now)?
                .with_envoy(brink_bots::envoy);
            if let Some(rematch) = follows {
                table.follow(&rematch);
            }
            Ok(Box::new(Self::new(table, rules, sponsor, moment.serving_since)))
        };
        hub.workers.run(payer, payer.is_busy(), create).await.0
    }

    pub async fn read(hub: &Hub, id: TableId, payer: &Payer) -> Result<Option<Box<Self>>, Refused> {
        let Some(found) = hub.store.table(id, payer).await? else { return Ok(None) };
        let Found { snapshot, rows, messages, held, names, sponsor, bookmark } = found;
        let parse = move || Snapshot::with_journal(&snapshot, &rows);
        // Others may be about to ask for this table, so it does not give way.
        let (snapshot, _) = hub.workers.run(payer, false, parse).await;
        let snapshot = snapshot.map_err(|error| damaged(hub, id, &error))?;
        let rules =
            brink_rules::by_id(snapshot.game()).map_err(|error| damaged(hub, id, &error))?;
        let steps = hub.store.steps(id, snapshot.recent_step()..u32::MAX, payer).await?;

        let (house, moment, sponsor) =
            (hub.house.clone(), hub.time.moment(), hub.shares.of(sponsor));
        // While it could not be stored, the server was away as far as its players could tell.
        let back_since = hub.rooms.last_failure(id).map_or(moment.serving_since, |_| moment.now);
        let restore = move || -> Result<_, LoadError> {
            let stored = Stored::new(steps, messages, held);
            let mut table = Table::restore(rules, snapshot, stored, house, back_since)?
                .with_envoy(brink_bots::envoy);
            for (player, name) in names {
                table.rename(player, &name, moment.now);
            }
            Ok(Box::new(Self {
                bookmark,
                ..Self::new(table, rules, sponsor, moment.serving_since)
            }))
        };
        let (restored, _) = hub.workers.run(payer, false, restore).await;
        restored.map(Some).map_err(|error| damaged(hub, id, &error))
    }

    /// Does something to the table at the present time. A failure takes the table with it.
    pub async fn change<T: Send + 'static>(
        mut self: Box<Self>,
        hub: &Hub,
        manner: Manner<'_>,
        act: impl FnOnce(&mut Table, Time) -> T + Send + 'static,
    ) -> Result<(Box<Self>, T, Outcome), Refused> {
        let (id, moment, wants_bot_tasks) =
            (self.table.id(), hub.time.moment(), manner.wants_bot_tasks);
        let was_away = std::mem::replace(&mut self.serving_since, moment.serving_since)
            != moment.serving_since;
        let first = move |table: &mut Table| {
            if was_away {
                table.come_back(moment.serving_since);
            }
            let done = act(table, moment.now);
            (done, table.wanted_steps().map_or_else(|| Ok(outcome(table, wants_bot_tasks)), Err))
        };
        let (this, (done, finished)) = self.work(hub, manner, first).await;
        let wanted = match finished {
            Ok(outcome) => return Ok((this, done, outcome)),
            Err(wanted) => wanted,
        };
        let steps = hub.store.steps(id, wanted.clone(), manner.payer).await?;
        let manner = Manner { is_long: steps.len() > 3, ..manner };
        let rest = move |table: &mut Table| {
            table.supply_steps(wanted.start, &steps).map(|()| outcome(table, wants_bot_tasks))
        };
        let (this, outcome) = this.work(hub, manner, rest).await;
        Ok((this, done, outcome.map_err(|error| damaged(hub, id, &error))?))
    }

    async fn work<T: Send + 'static>(
        mut self: Box<Self>,
        hub: &Hub,
        Manner { payer, is_long, gives_way, .. }: Manner<'_>,
        job: impl FnOnce(&mut Table) -> T + Send + 'static,
    ) -> (Box<Self>, T) {
        let is_quick = !is_long && !self.is_large && self.recent_cost < QUICK && !payer.is_busy();
        let job = move || {
            let done = job(&mut self.table);
            (self, done)
        };
        let ((mut this, done), cost) = if is_quick {
            payer.pay_for(job)
        } else {
            hub.workers.run(payer, gives_way, job).await
        };
        if !is_long {
            this.recent_cost = cost.max(this.recent_cost * 15 / 16);
        }
        (this, done)
    }
}
