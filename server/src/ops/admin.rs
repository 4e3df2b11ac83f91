//! The operator's channel to a running server: a local socket in a folder of the data folder that
//! only its owner can enter. One line of JSON goes each way.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use brink_protocol::club::{Desk, Moderation, OpenReport};
use brink_protocol::{Link, Refused, TableId, Update};
use brink_remote::local_socket;
use brink_table::{Table, text};
use interprocess::local_socket::traits::{Stream as _, tokio::Listener as _};
use interprocess::local_socket::{ListenerOptions, Stream};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::sync::watch;

use crate::club::{self, Authority};
use crate::hub::Hub;
use crate::rooms::NOBODY;
use crate::{RelayState, vitals};

#[derive(Debug, Clone, Serialize, Deserialize, clap::Subcommand)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Command {
    /// Give the link, version and connections, or fail if the server is unhealthy
    Status,
    /// List every unfinished table, unlisted ones too
    Tables,
    /// End a game with no winner, or close a table before its start
    End { table: TableId },
    /// List the open reports of messages, newest first
    Reports,
    /// Disconnect a player, open their seats, and refuse their identity from now on
    Ban { name: String },
    /// Lift a ban
    Unban { name: String },
    /// Show a notice to everyone connected
    Notice { text: String },
    /// As ban, with a reason that they are shown, and for some hours if given
    Suspend {
        name: String,
        #[arg(long)]
        hours: Option<u32>,
        #[arg(long, default_value = "")]
        reason: String,
    },
    /// Stop a player's messages and invitations for some hours; 0 lifts it
    Mute {
        name: String,
        #[arg(long)]
        hours: u32,
        #[arg(long, default_value = "")]
        reason: String,
    },
    /// Close a report, by its id
    CloseReport {
        id: i64,
        /// Remove its message too
        #[arg(long)]
        remove: bool,
    },
    /// Give a table its game's name, and clear its description
    RemoveName { table: TableId },
    /// Let a player handle reports, bans and mutes in the client
    Moderator {
        name: String,
        /// Take that away
        #[arg(long)]
        remove: bool,
    },
    /// List players by name, or those whose names start with some text
    Players { start: Option<String> },
    /// List those who are banned or muted
    Bans,
    /// List what moderators and the operator have done, newest first
    Audit,
    /// Make a one-time code that gives a player their lost identity back
    Recover { name: String },
}

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum AdminError {
    #[error("cannot reach a server through {}: {cause}; is one running on that data folder, as this user?", path.display())]
    Unreachable { path: PathBuf, cause: std::io::Error },
    #[error("{0}")]
    Refused(String),
}

/// What `status` gives out.
pub(crate) struct Links {
    pub link: Link,
    pub relay: Option<watch::Receiver<RelayState>>,
}

type Outcome = Result<Vec<Value>, String>;

fn socket_path(data: &Path) -> PathBuf {
    data.join("admin").join("socket")
}

/// Gives a command to the server that runs on a data folder. The answer is rows of JSON.
pub fn send(data: &Path, command: &Command) -> Result<Vec<Value>, AdminError> {
    let path = socket_path(data);
    exchange(&path, command)
        .map_err(|cause| AdminError::Unreachable { path, cause })?
        .map_err(AdminError::Refused)
}

pub(crate) fn serve(hub: &Arc<Hub>, links: Links) {
    if !hub.config.player_hosted
        && let Err(error) = listen(hub, Arc::new(links), &socket_path(&hub.config.data))
    {
        tracing::warn!(%error, "admin commands will not work");
    }
}

async fn perform(hub: &Arc<Hub>, links: &Links, command: Command) -> Result<Vec<Value>, Refused> {
    match command {
        Command::Status => {
            vitals::health(hub).await.map_err(|fault| Refused::new(Refused::UNAVAILABLE, fault))?;
            let (version, connections) = (env!("CARGO_PKG_VERSION"), hub.vitals.connections());
            let link = links.link.to_string();
            let mut status = json!({"link": link, "version": version, "connections": connections});
            if let Some(relay) = links.relay.as_ref().map(watch::Receiver::borrow) {
                let link = relay.link.as_ref().map(Link::to_string);
                status["relay"] = json!({
                    "link": link, "up": relay.up, "direct": relay.direct, "relayed": relay.relayed
                });
            }
            Ok(vec![status])
        }
        Command::Tables => {
            let rows = hub.store.current_tables().await?.into_iter().map(|row| {
                json!({"id": row.id, "name": row.name, "game": row.game, "host": row.host, "stage": row.stage, "phase": row.phase})
            });
            Ok(rows.collect())
        }
        Command::End { table } => {
            hub.change(table, Table::shut).await.map(|()| vec![json!({"ended": table})])
        }
        Command::Reports => {
            let row = |(OpenReport { id, at, reporter, author, text, reason }, table)| json!({"id": id, "at": at, "table": table, "reporter": reporter, "author": author, "text": text, "reason": reason});
            Ok(hub.store.reports().await?.into_iter().map(row).collect())
        }
        Command::Ban { name } => ban(hub, name, true).await,
        Command::Unban { name } => ban(hub, name, false).await,
        Command::Suspend { name, hours, reason } => {
            moderate(hub, Moderation::Ban { name, hours, reason }).await
        }
        Command::Mute { name, hours, reason } => {
            moderate(hub, Moderation::Mute { name, hours, reason }).await
        }
        Command::CloseReport { id, remove: false } => {
            moderate(hub, Moderation::CloseReport { report: id }).await
        }
        Command::CloseReport { id, remove: true } => {
            moderate(hub, Moderation::RemoveReported { report: id }).await
        }
        Command::RemoveName { table } => moderate(hub, Moderation::RemoveName { table }).await,
        Command::Moderator { name, remove } => {
            club::name_moderator(hub, &name, !remove).await?;
            Ok(vec![json!({"name": name, "moderator": !remove})])
        }
        Command::Players { start } => {
            Ok(rows(desk(hub, &start.unwrap_or_default()).await?.players))
        }
        Command::Bans => Ok(rows(desk(hub, "").await?.restrained)),
        Command::Audit => Ok(rows(desk(hub, "").await?.audit)),
        Command::Recover { name } => Ok(vec![json!({"code": club::give_code(hub, &name).await?})]),
        Command::Notice { text } => {
            let text = text::message(&text, hub.house.chat_chars)?;
            Ok(vec![json!({"connections": hub.tell_everyone(Update::Notice { text })})])
        }
    }
}

fn rows(list: Vec<impl Serialize>) -> Vec<Value> {
    list.iter().map(|row| json!(row)).collect()
}

async fn desk(hub: &Hub, search: &str) -> Result<Desk, Refused> {
    Ok(hub.store.desk(search, true, hub.now(), &hub.shares.of(NOBODY).for_bots()).await?)
}

async fn moderate(hub: &Arc<Hub>, act: Moderation) -> Result<Vec<Value>, Refused> {
    club::moderate(hub, Authority::Operator, act.clone()).await.map(|()| vec![json!(act)])
}

async fn ban(hub: &Arc<Hub>, name: String, banned: bool) -> Result<Vec<Value>, Refused> {
    let name = club::known_as(hub, &name).await?.person.profile.name;
    let answer = json!({"name": name, "banned": banned});
    let act = if banned {
        Moderation::Ban { name, hours: None, reason: String::new() }
    } else {
        Moderation::Unban { name }
    };
    moderate(hub, act).await.map(|_| vec![answer])
}

fn exchange(path: &Path, command: &Command) -> io::Result<Outcome> {
    let mut stream = Stream::connect(local_socket(path)?)?;
    writeln!(stream, "{}", serde_json::to_string(command)?)?;
    // One value, since a pipe that its server has closed reads as an error.
    let mut answer = serde_json::Deserializer::from_reader(io::BufReader::new(stream));
    Ok(Outcome::deserialize(&mut answer)?)
}

fn listen(hub: &Arc<Hub>, links: Arc<Links>, path: &Path) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder)?;
        #[cfg(unix)]
        std::fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    }
    // This process holds the data folder's lock, so any socket here is a dead server's.
    std::fs::remove_file(path).ok();
    let options = ListenerOptions::new().name(local_socket(path)?).reclaim_name(false);
    let (listener, shared) = (options.create_tokio()?, hub.clone());
    hub.spawn(async move {
        loop {
            let Ok(stream) = listener.accept().await else {
                tokio::time::sleep(std::time::Duration::from_secs(1)).await;
                continue;
            };
            let (hub, links) = (shared.clone(), links.clone());
            shared.spawn(async move { drop(answer(&hub, &links, stream).await) });
        }
    });
    Ok(())
}

async fn answer(
    hub: &Arc<Hub>,
    links: &Links,
    mut stream: impl AsyncRead + AsyncWrite + Unpin,
) -> io::Result<()> {
    let mut line = String::new();
    BufReader::new((&mut stream).take(1 << 20)).read_line(&mut line).await?;
    let outcome: Outcome = match serde_json::from_str(&line) {
        Ok(command) => perform(hub, links, command).await.map_err(|refused| refused.reason),
        Err(error) => Err(format!("the server does not understand that command: {error}")),
    };
    stream.write_all(&serde_json::to_vec(&outcome)?).await
}
