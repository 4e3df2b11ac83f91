//! A table's bots. They think off the network threads, and none can hold up a table.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use brink_bots::Turn;
use brink_table::BotTask;
use tokio::task::JoinSet;

use crate::Clock;
use crate::hub::Hub;
use crate::shares::Payer;

/// Far more than a bot's budget of work takes, even on what a busy machine has to spare.
const PATIENCE: Duration = Duration::from_secs(120);

/// Each task, with its memory as the bot left it, and the orders.
pub(super) type Thoughts = Vec<(BotTask, Vec<String>)>;

#[derive(Default)]
pub(super) enum Bots {
    #[default]
    Idle,
    /// One task, which dropping the set ends.
    Thinking(JoinSet<Thoughts>),
    /// Done, and held back for the table's pace until that steady time.
    Held(Duration, Thoughts),
}

impl Bots {
    pub fn think(
        hub: &Arc<Hub>,
        payer: Payer,
        awaited: Arc<AtomicBool>,
        tasks: Vec<BotTask>,
    ) -> Self {
        let mut thinking = JoinSet::new();
        thinking.spawn(think(hub.clone(), payer, awaited, tasks));
        Self::Thinking(thinking)
    }

    pub fn are_idle(&self) -> bool {
        matches!(self, Self::Idle)
    }

    /// Completes with orders to give, and whether they have been held back. Safe to cancel.
    pub async fn ready(&mut self, clock: &Clock) -> (Thoughts, bool) {
        let ready = match self {
            Self::Idle => std::future::pending().await,
            Self::Thinking(thinking) => {
                (thinking.join_next().await.and_then(Result::ok).unwrap_or_default(), false)
            }
            Self::Held(until, thoughts) => {
                clock.sleep_until(*until).await;
                (std::mem::take(thoughts), true)
            }
        };
        *self = Self::Idle;
        ready
    }
}

/// Each bot queues by itself, so a table of 41 does not keep small ones waiting.
async fn think(
    hub: Arc<Hub>,
    payer: Payer,
    awaited: Arc<AtomicBool>,
    tasks: Vec<BotTask>,
) -> Thoughts {
    // Bots cannot be refused, so they wait until there is room for the steps that they make.
    while let wait = payer.share.writing_overdrawn()
        && !wait.is_zero()
    {
        hub.time.clock.sleep_until(hub.time.clock.steady() + wait).await;
    }
    let mut thoughts = Vec::with_capacity(tasks.len());
    for mut task in tasks {
        let BotTask { seat, level, view, pacts, mut memory, talks_at, seed, .. } = task.clone();
        let bot = move || {
            let mut turn = Turn::new(level.parse().unwrap_or_default(), seat, &view, seed);
            (turn.pacts, turn.talks_at) = (&pacts, talks_at);
            turn.play(&mut memory).ok().map(|orders| (orders, memory))
        };
        let orders = hub.workers.think(&payer, awaited.load(Relaxed), PATIENCE, bot).await;
        let (orders, memory) = orders.flatten().unwrap_or_else(|| {
            tracing::warn!("a bot failed, and its seat takes the default orders");
            (Vec::new(), task.memory.clone())
        });
        task.memory = memory;
        thoughts.push((task, orders));
    }
    hub.shares.take_turn(&payer, awaited.load(Relaxed)).await;
    thoughts
}
