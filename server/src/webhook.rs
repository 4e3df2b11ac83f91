//! Posts deadlines, results and reminders to Discord, Slack or ntfy, and only to hosts that the operator lists.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use brink_protocol::{Refused, TableId};
use brink_table::Reminder;
use serde_json::json;
use tokio::sync::Semaphore;
use ureq::http::{StatusCode, Uri};
use ureq::tls::RootCerts;

use crate::hub::{Hub, lock};
use crate::rooms::Errand;
use crate::showcase::Plate;
use crate::{calling, showcase};

/// The waits between a reminder's tries, in seconds, where the service names none.
const PAUSES: [u64; 4] = [2, 20, 120, 600];
/// Any later, a reminder could come after its deadline.
const LONGEST_PAUSE: Duration = Duration::from_secs(1800);
/// How many reminders in a row must be lost for an outage to count as a dead hook.
const LOSSES: u8 = 3;
/// Each post holds a thread.
const AT_ONCE: usize = 8;
/// A picture waits this long, and is not posted if the game has moved on meanwhile.
const SETTLING: Duration = Duration::from_secs(2);

pub(crate) struct Webhooks {
    turns: Semaphore,
    /// The tables whose last reminder has not been delivered.
    owed: Mutex<HashMap<TableId, Owed>>,
    /// The latest post that waits for each table's picture.
    pictures: Mutex<HashMap<TableId, u64>>,
}

#[derive(Default)]
struct Owed {
    /// Tells the latest reminder from those that it has outdated.
    latest: u64,
    lost: u8,
}

impl Default for Webhooks {
    fn default() -> Self {
        Self { turns: Semaphore::new(AT_ONCE), owed: Mutex::default(), pictures: Mutex::default() }
    }
}

/// The address, if a table may post to it. It holds a secret token, so no message repeats it.
pub(crate) fn permitted(url: &str, hosts: &[String]) -> Result<Uri, Refused> {
    let malformed = || Refused::invalid("The webhook must be an address that starts with https://");
    let uri: Uri = url.trim().parse().ok().filter(|_| url.len() <= 500).ok_or_else(malformed)?;
    let authority = uri.authority().ok_or_else(malformed)?;
    if !hosts.iter().any(|host| host.eq_ignore_ascii_case(authority.as_str())) {
        return Err(Refused::forbidden(match hosts {
            [] => "This server's operator has not allowed any webhooks".to_owned(),
            _ => format!("This server calls webhooks only at {}", hosts.join(", ")),
        }));
    }
    let on_this_machine = authority
        .host()
        .trim_matches(['[', ']'])
        .parse::<IpAddr>()
        .is_ok_and(|ip| ip.is_loopback());
    match uri.scheme_str() {
        Some("https") => Ok(uri),
        Some("http") if on_this_machine => Ok(uri),
        _ => Err(malformed()),
    }
}

fn is_discord(path: &str) -> bool {
    path.starts_with("/api/") && path.contains("/webhooks/")
}

/// Discord takes the message and the picture as two parts of a form.
fn form(message: &str, png: &[u8]) -> (String, Vec<u8>) {
    let edge = format!("{:032x}", rand::random::<u128>());
    let part = |what: &str| format!("--{edge}\r\nContent-Disposition: form-data; {what}\r\n\r\n");
    let (first, second) = (
        part("name=\"payload_json\""),
        part("name=\"files[0]\"; filename=\"map.png\"\r\nContent-Type: image/png"),
    );
    let (head, tail) = (format!("{first}{message}\r\n{second}"), format!("\r\n--{edge}--\r\n"));
    (
        format!("multipart/form-data; boundary={edge}"),
        [head.as_bytes(), png, tail.as_bytes()].concat(),
    )
}

/// The content type and body for the service that a path belongs to. A table's name must not be
/// able to mention anyone or make a link there.
fn body(path: &str, text: &str) -> (&'static str, String) {
    // Every service makes a link of an address. A space of no width keeps it text.
    let text = text.replace("://", ":\u{200b}//");
    let message = if is_discord(path) {
        let special = |at, c| "\\*_~`|>#[]<".contains(c) || (at == 0 && c == '-');
        let escaped = |(at, c)| special(at, c).then_some('\\').into_iter().chain([c]);
        let content: String = text.char_indices().flat_map(escaped).collect();
        json!({"content": content, "allowed_mentions": {"parse": []}})
    } else if path.starts_with("/services/") {
        let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        json!({"text": text, "mrkdwn": false})
    } else if path.starts_with("/triggers/") || path.starts_with("/workflows/") {
        // A workflow puts its variable where its author likes, so an escape might show as it is.
        json!({"text": text.replace('<', "‹").replace('>', "›").replace('@', "@\u{200b}")})
    } else {
        return ("text/plain; charset=utf-8", text);
    };
    ("application/json", message.to_string())
}

/// A post that was not taken. Its reason is for the table, so it quotes nothing from the service.
enum Miss {
    /// With how long the service asked to be left alone.
    ForNow(String, Option<Duration>),
    ForGood(String),
}

/// Slack's hooks take no files, so there the picture is left out.
fn send(uri: &Uri, text: &str, plate: Option<&Plate>) -> Result<(), Miss> {
    let agent = calling::agent(RootCerts::WebPki, Duration::from_secs(10));
    let text = plate.map_or(text.to_owned(), |plate| format!("{text}\n{}", plate.summary));
    let ((content_type, body), post) = (body(uri.path(), &text), agent.post(uri));
    let answer = match plate {
        Some(plate) if is_discord(uri.path()) => {
            let (content_type, form) = form(&body, &plate.png);
            post.content_type(content_type).send(form)
        }
        Some(plate) if content_type.starts_with("text/") => {
            post.query("message", body).query("filename", "map.png").send(&plate.png[..])
        }
        _ => post.content_type(content_type).send(body),
    };
    let answer = answer.ok();
    let status = answer.as_ref().map(|answer| answer.status());
    if status.is_some_and(|status| status.is_success()) {
        return Ok(());
    }
    tracing::warn!(host = uri.host(), ?status, "a webhook was not delivered");
    let Some((answer, status)) = answer.zip(status) else {
        return Err(Miss::ForNow("the service does not answer".to_owned(), None));
    };
    let reason = format!("the service answered {status}");
    let busy = matches!(status, StatusCode::TOO_MANY_REQUESTS | StatusCode::REQUEST_TIMEOUT);
    Err(if busy || status.is_server_error() {
        Miss::ForNow(reason, calling::retry_after(answer.headers()))
    } else {
        Miss::ForGood(reason)
    })
}

/// Delivers a reminder in the background, and tells the table if its hook is dead.
pub(crate) fn post(shared: &Arc<Hub>, table: TableId, reminder: Reminder, illustrated: bool) {
    let (hub, number) = (shared.clone(), rand::random());
    lock(&hub.webhooks.owed).entry(table).or_default().latest = number;
    if illustrated {
        lock(&hub.webhooks.pictures).insert(table, number);
    }
    shared.spawn(async move {
        let is_latest =
            || lock(&hub.webhooks.owed).get(&table).is_some_and(|it| it.latest == number);
        let mut plate = None;
        if illustrated {
            tokio::time::sleep(SETTLING).await;
            if lock(&hub.webhooks.pictures)
                .extract_if(|id, it| (*id, *it) == (table, number))
                .count()
                == 0
            {
                return;
            }
            plate = showcase::view(&hub, table, None).await.ok().flatten().map(|it| it.plate);
        }
        let Some(outcome) = deliver(&hub, reminder, plate, is_latest).await else { return };
        if let Some(reason) = hub.webhooks.settle(table, number, outcome) {
            tracing::warn!(%table, reason, "giving up on a table's webhook");
            hub.send(table, Errand::WebhookFailed(reason));
        }
    });
}

/// Tries once, for one person.
pub(crate) async fn nudge(hub: &Hub, reminder: Reminder) {
    deliver(hub, reminder, None, || false).await;
}

/// `None` if a later reminder came first. That one answers for the hook, so that a quick game
/// cannot lose it in a short outage.
async fn deliver(
    hub: &Hub,
    reminder: Reminder,
    plate: Option<Arc<Plate>>,
    is_latest: impl Fn() -> bool,
) -> Option<Result<(), Miss>> {
    // The list may have changed since the table opened, and may change back.
    let Ok(uri) = permitted(&reminder.url, &hub.config.webhook_hosts) else {
        let reason = "this server's operator no longer allows its host";
        return Some(Err(Miss::ForNow(reason.to_owned(), None)));
    };
    let mut pauses = PAUSES.map(Duration::from_secs).into_iter();
    loop {
        let (uri, text, plate) = (uri.clone(), reminder.text.clone(), plate.clone());
        let turn = hub.webhooks.turns.acquire().await;
        let sent = tokio::task::spawn_blocking(move || send(&uri, &text, plate.as_deref())).await;
        drop(turn);
        let outcome = sent.unwrap_or(Err(Miss::ForNow("it could not be sent".to_owned(), None)));
        let Err(Miss::ForNow(_, asked)) = &outcome else { return Some(outcome) };
        let pause = pauses.next().map(|usual| asked.unwrap_or(usual));
        let Some(pause) = pause.filter(|&pause| pause <= LONGEST_PAUSE) else {
            return Some(outcome);
        };
        tokio::time::sleep(pause).await;
        if !is_latest() {
            return None;
        }
    }
}

impl Webhooks {
    /// Records how a reminder fared, and gives the reason if the hook is now dead.
    fn settle(&self, table: TableId, number: u64, outcome: Result<(), Miss>) -> Option<String> {
        let mut all = lock(&self.owed);
        let owed = all.get_mut(&table)?;
        let death = match outcome {
            Ok(()) if owed.latest != number => {
                owed.lost = 0;
                return None;
            }
            Ok(()) => None,
            Err(Miss::ForNow(..)) if owed.lost + 1 < LOSSES => {
                owed.lost += 1;
                return None;
            }
            Err(Miss::ForNow(reason, _) | Miss::ForGood(reason)) => Some(reason),
        };
        all.remove(&table);
        death
    }
}
