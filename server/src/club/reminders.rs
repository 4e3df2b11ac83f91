//! Reaching a player whose client is closed: a message to their own hook, and their calendar.
//! Neither holds more of a game than its name and its deadlines.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use brink_league::calendar::{self, Fixture};
use brink_protocol::{MyGame, Pace, Refused, Stage, TableId, TableSettings, Time};
use brink_table::{PlayerId, Reminder};

use super::Caller;
use crate::hub::{Hub, lock};
use crate::webhook;

/// The least time between two reminders to one person of one table.
const QUIET: Duration = Duration::from_secs(600);

#[derive(Default)]
pub(super) struct Reminders(Mutex<HashMap<(PlayerId, TableId), Time>>);

/// A table has come to wait for someone.
pub(crate) fn remind(hub: &Arc<Hub>, player: PlayerId, table: TableId, name: String) {
    if hub.config.webhook_hosts.is_empty() || hub.is_connected(player) {
        return;
    }
    let shared = hub.clone();
    hub.spawn(async move {
        let account = shared.store.account(player).await.ok().flatten();
        let Some(url) = account.and_then(|it| it.papers.reminders) else { return };
        let now = shared.now();
        {
            let mut sent = lock(&shared.club.reminders.0);
            sent.retain(|_, at| *at + QUIET > now);
            if sent.contains_key(&(player, table)) {
                return;
            }
            sent.insert((player, table), now);
        }
        webhook::nudge(&shared, Reminder { url, text: format!("It is your turn at {name}") }).await;
    });
}

/// The slow games of whoever has that key. It has no table's id, since an unlisted one's is its invitation.
pub(crate) async fn calendar(hub: &Hub, key: &str) -> Result<Option<String>, Refused> {
    let Some(player) = hub.store.calendar_owner(key.to_owned()).await? else { return Ok(None) };
    let share = hub.shares.of(player);
    let (_alone, payer) = (hub.shares.admit(&share, false).await?, share.for_requests());
    let (games, now) = (hub.store.my_games(&payer).await?, hub.now());
    let write = move || {
        let is_slow =
            |game: &&MyGame| game.row.stage == Stage::Playing && game.row.pace == Pace::Slow;
        let fixtures = games.iter().filter(is_slow).map(|MyGame { row, deadline, .. }| {
            let settings = TableSettings::read(&row.options, row.seats.into());
            let table = TableId::derive(format!("calendar {}", row.id).as_bytes());
            Fixture { table, name: &row.name, settings, link: "", deadline: *deadline, turn: None }
        });
        calendar::write(&fixtures.collect::<Vec<_>>(), now)
    };
    Ok(Some(hub.workers.run(&payer, true, write).await.0))
}

impl Caller<'_> {
    pub(super) async fn set_reminders(&self, url: Option<String>) -> Result<(), Refused> {
        let url =
            url.map(|it| webhook::permitted(&it, &self.hub.config.webhook_hosts)).transpose()?;
        self.prefer(|papers| papers.reminders = url.map(|it| it.to_string())).await
    }

    pub(super) async fn set_calendar(&self, on: bool) -> Result<(), Refused> {
        let new = || hex::encode(rand::random::<[u8; 16]>());
        self.prefer(|papers| {
            papers.calendar = on.then(|| papers.calendar.take().unwrap_or_else(new))
        })
        .await
    }
}
