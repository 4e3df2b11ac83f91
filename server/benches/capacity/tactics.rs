//! The costliest things that a player may ask for.

use anyhow::{Context, Result};
use brink_protocol::{Audience, LobbyQuery, Reply, Request, TableId, limits};
use rand::distr::{Alphabetic, SampleString};
use serde::{Deserialize, Serialize};

use crate::caller::{Caller, create_table};

/// A table that waits for its people, so that its decision stays open.
pub const UNTIMED: &str = "move_seconds=none retreat_seconds=none build_seconds=none bots=random";
/// A table whose bots play on while its host is away.
const UNATTENDED: &str =
    "move_seconds=1 retreat_seconds=1 build_seconds=1 misses=none bots=hard start_with=1";
/// With this many letters in each line, a set of orders just fits in a message.
const LONGEST_WORD: usize = limits::CALL_BYTES / limits::ORDER_LINES - 5;

/// One player's connections take these in turn. The two that use up their allowance of tables fall
/// to different players.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum,
)]
#[serde(rename_all = "kebab-case")]
pub enum Tactic {
    /// Send the longest set of misspelt orders at New World Order
    Typos,
    /// Open tables of hard bots, and stay away from them
    Bots,
    /// Ask for the most frames of a long game
    History,
    /// Change name
    Renames,
    /// Leave and rejoin a table of 42 seats
    Rejoining,
    /// Open listed tables and cancel them
    Tables,
    /// Say the longest message, and open the table again to read them all
    Chat,
    /// Ask for the legal orders at New World Order
    LegalOrders,
    /// Send 500 lines of `?`
    Junk,
    /// Open and close long games that have a 30-day delay
    HeldSteps,
    /// Send legal orders, each set of which must be stored
    Orders,
    /// Ask for a different page of the lobby each time
    Lobby,
}

/// Games of New World Order.
#[derive(Clone, Serialize, Deserialize)]
pub struct LongGames {
    pub open: TableId,
    pub delayed: Vec<TableId>,
}

/// Gives the next call, from its number and the reply to the one before.
pub type Plan = Box<dyn FnMut(u32, Option<Reply>) -> (Option<TableId>, Request)>;

fn repeat(table: Option<TableId>, requests: Vec<Request>) -> Plan {
    Box::new(move |number, _| (table, requests[number as usize % requests.len()].clone()))
}

fn word(letters: usize) -> String {
    Alphabetic.sample_string(&mut rand::rng(), letters)
}

async fn solo_table(caller: &mut Caller, game: &str) -> Result<Option<TableId>> {
    caller.host(game, &format!("{UNTIMED} start_with=1")).await.map(Some)
}

fn submitting(caller: &Caller, table: Option<TableId>, orders: Vec<String>) -> Result<Plan> {
    let decision = caller.decision.context("the game has not started")?;
    Ok(repeat(table, vec![Request::Submit { decision, orders, ready: false }]))
}

impl Tactic {
    /// Opens what the tactic needs. `friend` signs in someone else.
    pub async fn set_up(
        self,
        caller: &mut Caller,
        friend: impl Future<Output = Result<Caller>>,
        games: &LongGames,
    ) -> Result<Plan> {
        let (open, join) =
            (Request::Open { password: None, eyes: None }, Request::Join { password: None });
        Ok(match self {
            Self::Typos => {
                let table = solo_table(caller, "nwo").await?;
                let lines = (0..limits::ORDER_LINES).map(|_| format!("A {}", word(LONGEST_WORD)));
                submitting(caller, table, lines.collect())?
            }
            Self::Junk => {
                let table = solo_table(caller, "standard").await?;
                submitting(caller, table, vec!["?".into(); limits::ORDER_LINES])?
            }
            Self::Orders => {
                let table = solo_table(caller, "nwo").await?;
                let Reply::LegalOrders { orders } =
                    caller.ask(table, Request::LegalOrders {}).await?
                else {
                    anyhow::bail!("the server gave no legal orders");
                };
                submitting(caller, table, orders.into_iter().take(limits::ORDER_LINES).collect())?
            }
            Self::LegalOrders => {
                repeat(solo_table(caller, "nwo").await?, vec![Request::LegalOrders {}])
            }
            Self::Chat => {
                let text = "\u{1d54f}".repeat(limits::CHAT_CHARS);
                let say = Request::Say { audience: Audience::Table, text };
                repeat(solo_table(caller, "nwo").await?, vec![say.clone(), say.clone(), say, open])
            }
            Self::Rejoining => {
                // A game ends when its last person leaves, so a friend stays.
                let options = format!("{UNTIMED} start_with=2 delay_seconds=2592000");
                let table = Some(caller.host("nwo", &options).await?);
                friend.await?.ask(table, join.clone()).await?;
                repeat(table, vec![Request::Leave {}, join])
            }
            Self::History => {
                caller.open(games.open).await?;
                let count = limits::HISTORY_FRAMES;
                let pages = (0..10).map(|from| Request::History { from, count, eyes: None });
                repeat(Some(games.open), pages.collect())
            }
            Self::HeldSteps => {
                let tables = games.delayed.clone();
                Box::new(move |number, _| {
                    let request = if number % 2 == 0 { open.clone() } else { Request::Close {} };
                    (Some(tables[number as usize / 2 % tables.len()]), request)
                })
            }
            Self::Bots => repeat(
                None,
                ["nwo", "standard", "nd1", "mad"].map(|game| create_table(game, UNATTENDED)).into(),
            ),
            Self::Tables => Box::new(|_, reply| match reply {
                Some(Reply::Table { table }) => (Some(table), Request::Leave {}),
                _ => (None, create_table("nwo", "visibility=public")),
            }),
            Self::Renames => {
                Box::new(|_, _| (None, Request::Rename { name: word(limits::NAME_CHARS) }))
            }
            Self::Lobby => Box::new(|_, _| {
                let games = brink_rules::GAMES;
                let game = games.get(rand::random_range(0..2 * games.len()));
                let query = LobbyQuery {
                    game: game.map(|game| game.info().id.to_owned()),
                    pace: None,
                    open_seats: rand::random(),
                    finished: rand::random(),
                    page: rand::random_range(0..4),
                };
                (None, Request::WatchLobby { query: Some(query) })
            }),
        })
    }
}
