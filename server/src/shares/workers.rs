//! Long work, done off the network threads.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use tokio::runtime::Runtime;
use tokio::task::JoinHandle;

use super::{Payer, Turns};

/// Bots have lanes of their own, so that no request waits for one to finish thinking.
pub(crate) struct Workers {
    requests: Lanes,
    bots: Lanes,
    has_spare_threads: bool,
}

struct Lanes {
    prompt: Arc<Turns>,
    /// On threads that run only when a core has nothing else to do.
    spare: Arc<Turns>,
}

/// A thread cannot take its priority back, so these are kept apart from the runtime's own.
static SPARE_THREADS: LazyLock<Option<Runtime>> = LazyLock::new(|| {
    let mut threads = tokio::runtime::Builder::new_current_thread();
    threads.thread_name("spare").on_thread_start(give_way).build().ok()
});

#[cfg(target_os = "linux")]
fn give_way() {
    use thread_priority::{NormalThreadSchedulePolicy, ThreadPriority, ThreadSchedulePolicy};
    // A merely nice thread would finish its slice of several milliseconds before an order ran.
    let idle = ThreadSchedulePolicy::Normal(NormalThreadSchedulePolicy::Idle);
    let thread = thread_priority::thread_native_id();
    thread_priority::set_thread_priority_and_policy(thread, ThreadPriority::Min, idle).ok();
}

#[cfg(not(target_os = "linux"))]
fn give_way() {}

impl Workers {
    pub fn new(player_hosted: bool) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        // A core is left for the network.
        let lanes = || Lanes { prompt: Turns::new((cores - 1).max(1)), spare: Turns::new(cores) };
        // Beside a window, or beside other tests, such threads might never run.
        let has_spare_threads = !player_hosted && !cfg!(debug_assertions);
        Self { requests: lanes(), bots: lanes(), has_spare_threads }
    }

    /// Does a job of milliseconds. `gives_way` if only busy people are waiting for it. If the job
    /// panics, so does the caller.
    pub async fn run<T: Send + 'static>(
        &self,
        payer: &Payer,
        gives_way: bool,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> (T, Duration) {
        let lane = if gives_way { &self.requests.spare } else { &self.requests.prompt };
        let _turn = lane.take(payer, true).await;
        match self.start(payer, gives_way, job).await.map_err(|error| error.try_into_panic()) {
            Ok(done) => done,
            Err(Ok(panic)) => std::panic::resume_unwind(panic),
            // The runtime is stopping, and will drop this task.
            Err(Err(_)) => std::future::pending().await,
        }
    }

    /// Lets a bot think. Gives nothing if it panics, or takes longer than `patience`.
    pub async fn think<T: Send + 'static>(
        &self,
        payer: &Payer,
        awaited: bool,
        patience: Duration,
        bot: impl FnOnce() -> T + Send + 'static,
    ) -> Option<T> {
        let gives_way = !awaited || payer.is_busy();
        let lane = if gives_way { &self.bots.spare } else { &self.bots.prompt };
        let _turn = lane.take(payer, awaited).await;
        let thought = tokio::time::timeout(patience, self.start(payer, gives_way, bot)).await;
        Some(thought.ok()?.ok()?.0)
    }

    fn start<T: Send + 'static>(
        &self,
        payer: &Payer,
        gives_way: bool,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> JoinHandle<(T, Duration)> {
        let payer = payer.clone();
        let job = move || payer.pay_for(job);
        match (gives_way && self.has_spare_threads).then(|| SPARE_THREADS.as_ref()).flatten() {
            Some(threads) => threads.spawn_blocking(job),
            None => tokio::task::spawn_blocking(job),
        }
    }
}

#[cfg(test)]
mod tests {
    use brink_table::PlayerId;

    use super::*;
    use crate::shares::Shares;

    #[tokio::test]
    async fn a_bot_that_panics_or_overruns_gives_nothing_and_frees_its_place() {
        let (workers, long) = (Workers::new(false), Duration::from_secs(600));
        let payer = Shares::for_test().0.of(PlayerId(1)).for_bots();
        assert_eq!(workers.think::<()>(&payer, true, long, || panic!("a bot's fault")).await, None);

        let (release, stuck) = std::sync::mpsc::channel::<()>();
        assert_eq!(workers.think(&payer, true, Duration::ZERO, move || stuck.recv()).await, None);
        assert_eq!(workers.think(&payer, true, long, || "A par H").await, Some("A par H"));
        drop(release);
    }

    #[cfg(target_os = "linux")]
    #[tokio::test]
    async fn only_work_that_gives_way_runs_in_the_idle_class() {
        use thread_priority::{NormalThreadSchedulePolicy, ThreadSchedulePolicy};
        let workers = Workers { has_spare_threads: true, ..Workers::new(false) };
        let payer = Shares::for_test().0.of(PlayerId(1)).for_requests();
        let class = || thread_priority::thread_schedule_policy().unwrap();
        let idle = ThreadSchedulePolicy::Normal(NormalThreadSchedulePolicy::Idle);
        assert_eq!(workers.run(&payer, true, class).await.0, idle);
        assert_eq!(workers.run(&payer, false, class).await.0, class());
    }
}
