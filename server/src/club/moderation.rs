//! What the operator and the moderators do to people and their words. None of it shows them a game.

use std::sync::Arc;

use brink_protocol::club::{Logged, Moderation, Restraint};
use brink_protocol::{MessageId, Refused, TableId, Time};
use brink_table::{PlayerId, text};

use super::HOUR;
use crate::hub::Hub;
use crate::net::peer::Farewell;
use crate::store::Account;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Authority<'a> {
    Operator,
    Moderator(&'a str),
}

/// The words, with how long it has to run and why.
pub(super) fn explained(words: &str, restraint: &Restraint, now: Time) -> String {
    let hours = restraint.until.map(|until| until.since(now).as_secs().div_ceil(3600));
    let span = match hours {
        None => String::new(),
        Some(..=1) => " for up to an hour".to_owned(),
        Some(hours) => format!(" for {hours} hours"),
    };
    format!(
        "{words}{span}{}{}",
        if restraint.reason.is_empty() { "" } else { ": " },
        restraint.reason
    )
}

pub(crate) fn banned(ban: &Restraint, now: Time) -> String {
    explained("The operator has banned you from this server", ban, now)
}

pub(crate) async fn known_as(hub: &Hub, name: &str) -> Result<Account, Refused> {
    let name: String = name.chars().take(200).collect();
    let account = hub.store.account_known_as(&name).await?;
    account.ok_or_else(|| Refused::invalid(format!("Nobody on this server is called {name:?}")))
}

async fn subject(hub: &Hub, by: Authority<'_>, name: &str) -> Result<(PlayerId, String), Refused> {
    let Account { person, papers, .. } = known_as(hub, name).await?;
    if papers.moderator && by != Authority::Operator {
        return Err(Refused::forbidden("Only the operator can do that to a moderator"));
    }
    Ok((person.id, person.profile.name))
}

pub(super) async fn log(hub: &Hub, by: Authority<'_>, what: String) -> Result<(), Refused> {
    let by = if let Authority::Moderator(name) = by { name } else { "(operator)" }.to_owned();
    Ok(hub.store.log(Logged { at: hub.now(), by, what }).await?)
}

/// Ends their connections, and opens their seats. It goes on in the background, since the time that
/// it takes would tell a moderator whether they sit anywhere.
pub(super) async fn expel(
    hub: &Arc<Hub>,
    player: PlayerId,
    farewell: String,
) -> Result<(), Refused> {
    let (tables, shared) = (hub.store.open_tables(player).await?, hub.clone());
    hub.spawn(async move {
        for table in tables {
            shared.change(table, move |table, now| table.expel(player, now)).await.ok();
        }
    });
    hub.club.people.forget(hub, player);
    hub.each_peer_of(player, |peer| peer.dismiss(Farewell::for_good(&farewell)));
    Ok(())
}

async fn remove_message(hub: &Arc<Hub>, message: MessageId, table: Option<TableId>) {
    match table {
        // The table may have been deleted since.
        Some(table) => {
            drop(hub.change(table, move |table, now| table.remove_message(message, now)).await)
        }
        None => drop(hub.club.hall.remove(|_, line| line.id == message)),
    }
}

pub(crate) async fn moderate(
    hub: &Arc<Hub>,
    by: Authority<'_>,
    act: Moderation,
) -> Result<(), Refused> {
    let now = hub.now();
    let until = |hours: Option<u32>| hours.map(|hours| now + HOUR * hours);
    let removes = matches!(act, Moderation::RemoveReported { .. });
    let what = match act {
        Moderation::Ban { hours: Some(0), .. } => {
            return Err(Refused::invalid("A ban lasts at least an hour"));
        }
        Moderation::Ban { name, hours, reason } => {
            let ((id, name), ban) = (
                subject(hub, by, &name).await?,
                Restraint { until: until(hours), reason: text::remark(&reason)? },
            );
            hub.store.set_ban(id, Some(ban.clone())).await?;
            expel(hub, id, banned(&ban, now)).await?;
            explained(&format!("Banned {name}"), &ban, now)
        }
        Moderation::Unban { name } => {
            let (id, name) = subject(hub, by, &name).await?;
            hub.store.set_ban(id, None).await?;
            format!("Lifted the ban on {name}")
        }
        Moderation::Mute { name, hours, reason } => {
            let (id, name) = subject(hub, by, &name).await?;
            let mute = Restraint {
                until: until((hours > 0).then_some(hours)),
                reason: text::remark(&reason)?,
            };
            hub.store.set_mute(id, mute.clone()).await?;
            hub.club.people.refresh(hub, id).await?;
            explained(
                &format!("{} {name}", if hours > 0 { "Muted" } else { "Unmuted" }),
                &mute,
                now,
            )
        }
        Moderation::CloseReport { report } | Moderation::RemoveReported { report } => {
            let found = hub.store.close_report(report, by == Authority::Operator).await?;
            let (message, table) =
                found.ok_or_else(|| Refused::new(Refused::NOT_FOUND, "There is no such report"))?;
            if removes {
                remove_message(hub, message, table).await;
            }
            format!(
                "Closed report {report}{}",
                if removes { ", and removed its message" } else { "" }
            )
        }
        Moderation::RemoveLine { message } => {
            let author = hub.club.hall.remove(|_, line| line.id == message).pop();
            let author = author
                .ok_or_else(|| Refused::new(Refused::NOT_FOUND, "There is no such message"))?;
            format!("Removed a message by {author} from the lobby")
        }
        Moderation::RemoveName { table } => {
            let name = hub.store.table_name(table).await?.unwrap_or_default();
            hub.change(table, brink_table::Table::remove_name).await?;
            format!("Removed the table name “{name}”")
        }
    };
    log(hub, by, what).await
}

pub(crate) async fn name_moderator(hub: &Hub, name: &str, yes: bool) -> Result<(), Refused> {
    let (id, name) = subject(hub, Authority::Operator, name).await?;
    hub.store.set_moderator(id, yes).await?;
    hub.club.people.refresh(hub, id).await?;
    let what = if yes {
        format!("Made {name} a moderator")
    } else {
        format!("Ended {name}'s time as a moderator")
    };
    log(hub, Authority::Operator, what).await
}
