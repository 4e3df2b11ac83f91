//! What the server does with nobody asking: it wakes tables, files the journal and clears out.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use brink_protocol::{Refused, Time};

use crate::club;
use crate::hub::Hub;
use crate::rooms::{Errand, Task};

const SECOND: Duration = Duration::from_secs(1);
const DAY: Duration = Duration::from_secs(24 * 3600);
/// A table is loaded this long before it is due.
const EARLY: Duration = Duration::from_secs(2);
/// How long an order may wait in the journal for a step to file it.
const UNFILED: Duration = Duration::from_secs(30);
const BETWEEN_SWEEPS: Duration = Duration::from_secs(60);
/// A retry later than this would act again. A cancelled table is kept as long, since it is what
/// answers a retry of the request that opened it.
const REQUESTS_KEPT: Duration = DAY.saturating_mul(7);
/// After it is free again, an old name still tells the operator who had it for this long.
const FORMER_NAMES_KEPT: Duration = DAY.saturating_mul(90);

pub(crate) fn start(hub: &Arc<Hub>) {
    // Alone, so that a slow disk does not look like a stall.
    repeat(hub, SECOND, |hub| async move {
        hub.now();
    });
    hub.spawn(keep_time(hub.clone()));
    hub.spawn(club::broadcast(hub.clone()));
    repeat(hub, SECOND, |hub| async move {
        club::start_due_queues(&hub).await;
        club::run_tournaments(&hub).await;
    });
    repeat(hub, SECOND, |hub| async move { drop(club::do_chores(&hub).await) });
    repeat(hub, BETWEEN_SWEEPS, |hub| async move {
        hub.gate.forget_old();
        hub.shares.forget_settled();
        hub.club.people.sweep(&hub);
        if let Err(error) = sweep(&hub).await {
            tracing::error!(%error, "cannot clear out old records");
        }
    });
}

fn repeat<F: Future<Output = ()> + Send + 'static>(
    hub: &Arc<Hub>,
    every: Duration,
    work: fn(Arc<Hub>) -> F,
) {
    let shared = hub.clone();
    hub.spawn(async move {
        loop {
            let began = shared.time.clock.steady();
            work(shared.clone()).await;
            shared.time.clock.sleep_until(began + every).await;
        }
    });
}

async fn keep_time(hub: Arc<Hub>) {
    let (store, clock) = (&hub.store, &hub.time.clock);
    // When to file the journal, and how far. What the last run left may hold a time to wake.
    let mut marks = VecDeque::from([(Duration::ZERO, store.journal_end())]);
    let mut marked = store.journal_end();
    loop {
        let began = clock.steady();
        let due = marks.partition_point(|&(at, _)| at <= began);
        let through = marks.drain(..due).next_back();
        if std::mem::replace(&mut marked, store.journal_end()) != marked {
            marks.push_back((began + UNFILED, marked));
        }
        if let Some((_, end)) = through
            && let Err(error) = store.file_through(end).await
        {
            tracing::error!(%error, "cannot file the journal");
            marks.push_back((began + UNFILED, marked));
        }
        let now = hub.now();
        match store.tables_due(now + EARLY).await {
            Ok(due) => (due.into_iter().filter(|&table| !hub.rooms.is_resting(table, now)))
                .for_each(|table| hub.send(table, Errand::Wake)),
            Err(error) => tracing::error!(%error, "cannot read which tables are due"),
        }
        clock.sleep_until(began + SECOND).await;
    }
}

async fn sweep(hub: &Arc<Hub>) -> Result<(), Refused> {
    let now = hub.now();
    let ago = |span: Duration| Time(now.0.saturating_sub(span.as_millis() as u64));
    let finished = hub.config.keep_finished_days.map(|days| (false, DAY * days));
    for (cancelled, kept) in [(true, REQUESTS_KEPT)].into_iter().chain(finished) {
        while let tables = hub.store.tables_ended(cancelled, ago(kept)).await?
            && !tables.is_empty()
        {
            for table in tables {
                hub.ask(table, Task::Delete).await?;
            }
        }
    }
    hub.store.forget_former_names(ago(FORMER_NAMES_KEPT)).await?;
    Ok(hub.store.forget_requests(ago(REQUESTS_KEPT)).await?)
}
