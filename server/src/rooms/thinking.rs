//! Bots think off the network threads, a few at a time, and none can hold up a table.

use std::sync::Arc;
use std::time::Duration;

use brink_bots::Promises;
use brink_table::BotTask;
use tokio::sync::Semaphore;

/// Far more than a bot's budget of work takes, even in a debug build on a busy machine.
const PATIENCE: Duration = Duration::from_secs(30);

pub(crate) type Thoughts = Vec<(BotTask, Vec<String>)>;

/// Each bot queues for a thinker by itself, so a table of 41 does not keep small ones waiting.
pub(crate) async fn think(thinkers: Arc<Semaphore>, tasks: Vec<BotTask>) -> Thoughts {
    let mut thoughts = Vec::with_capacity(tasks.len());
    for task in tasks {
        let BotTask { seat, level, view, deals, seed, .. } = task.clone();
        let orders = move || {
            let (level, promises) = (level.parse().unwrap_or_default(), Promises::of(seat, &deals));
            brink_bots::orders_under(level, &view, &promises, seed).ok()
        };
        thoughts.push((task, orders_or_none(&thinkers, PATIENCE, orders).await));
    }
    thoughts
}

/// A bot that fails, panics or overruns gives no orders, which means the defaults.
async fn orders_or_none(
    thinkers: &Semaphore,
    patience: Duration,
    bot: impl FnOnce() -> Option<Vec<String>> + Send + 'static,
) -> Vec<String> {
    let _permit = thinkers.acquire().await;
    let orders = tokio::time::timeout(patience, tokio::task::spawn_blocking(bot)).await;
    let overran = orders.is_err();
    orders.ok().and_then(Result::ok).flatten().unwrap_or_else(|| {
        tracing::warn!(overran, "a bot failed, and its seat takes the default orders");
        Vec::new()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_bot_that_fails_panics_or_overruns_gives_the_defaults_and_frees_its_thinker() {
        let thinkers = Semaphore::new(1);
        let hold = || Some(vec!["A par H".to_owned()]);
        assert!(orders_or_none(&thinkers, PATIENCE, || None).await.is_empty());
        assert!(orders_or_none(&thinkers, PATIENCE, || panic!("a bot's fault")).await.is_empty());

        let (release, stuck) = std::sync::mpsc::channel::<()>();
        let hung = move || stuck.recv().map_or_else(|_| hold(), |()| hold());
        assert!(orders_or_none(&thinkers, Duration::from_millis(10), hung).await.is_empty());
        assert_eq!(orders_or_none(&thinkers, PATIENCE, hold).await, ["A par H"]);
        drop(release);
    }
}
