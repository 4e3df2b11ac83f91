//! The limit on open files, of which each WebSocket connection takes one.

use std::io;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::hub::lock;

const BETWEEN_COMPLAINTS: Duration = Duration::from_secs(10);
/// Long enough that a listener which cannot accept does not spin.
const BEFORE_TRYING_AGAIN: Duration = Duration::from_millis(250);

/// Takes all that the system allows: the usual 1,024 would hold only a thousand players.
pub(crate) fn raise_limit() -> Option<u64> {
    let raised = rlimit::increase_nofile_limit(u64::MAX);
    raised.inspect_err(|error| tracing::warn!(%error, "cannot raise the limit on open files")).ok()
}

fn complaint(error: &io::Error) -> String {
    // EMFILE and ENFILE, whose numbers every Unix shares.
    match error.raw_os_error().filter(|_| cfg!(unix)) {
        Some(24) => format!(
            "new connections must wait: the server has used all of its {} open files; raise the \
             hard limit (ulimit -Hn, or LimitNOFILE in its service)",
            raise_limit().map_or("allowed".to_owned(), |limit| limit.to_string())
        ),
        Some(23) => "new connections must wait: the whole system is out of open files".to_owned(),
        _ => format!("cannot accept a connection: {error}"),
    }
}

/// For a listener whose `accept` has failed: says why, and returns when it is worth trying again.
pub(crate) async fn accept_failed(error: &io::Error) {
    static COMPLAINED: Mutex<Option<Instant>> = Mutex::new(None);
    {
        let mut complained = lock(&COMPLAINED);
        if complained.is_none_or(|at| at.elapsed() >= BETWEEN_COMPLAINTS) {
            *complained = Some(Instant::now());
            tracing::error!("{}", complaint(error));
        }
    }
    tokio::time::sleep(BEFORE_TRYING_AGAIN).await;
}
