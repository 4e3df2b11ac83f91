//! A signed-in connection that makes one request at a time.

use std::time::Duration;

use anyhow::{Result, bail};
use brink_protocol::{
    Call, DecisionId, Link, NewTable, Options, Refused, Reply, Request, Secret, TableId, Update,
    Uuid,
};
use brink_remote::{Connection, Transport};

pub struct Caller {
    connection: Connection,
    /// The one that is open at the table last heard from.
    pub decision: Option<DecisionId>,
}

impl Caller {
    /// The same number is always the same person.
    pub async fn sign_in(link: &Link, transport: Option<Transport>, person: u8) -> Result<Self> {
        let connection = brink_remote::dial(link, transport).await?;
        let mut caller = Self { connection, decision: None };
        let (secret, name) = (Secret([person; 32]), format!("Caller {person}"));
        caller.ask(None, Request::SignIn { secret, name, password: None, bot: None }).await?;
        Ok(caller)
    }

    /// Asks again, for up to a minute, when told to slow down.
    pub async fn ask(&mut self, table: Option<TableId>, request: Request) -> Result<Reply> {
        let too_fast = |refused: &Refused| refused.code == Refused::SLOW_DOWN;
        for _ in 0..600 {
            match self.ask_once(table, request.clone()).await {
                Err(error) if error.downcast_ref().is_some_and(too_fast) => {}
                answer => return answer,
            }
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
        bail!("the server said to slow down for a whole minute")
    }

    /// A refusal is an error that holds the `Refused`.
    pub async fn ask_once(&mut self, table: Option<TableId>, request: Request) -> Result<Reply> {
        self.connection.send(&Call { id: Uuid::new_v4(), table, request }).await?;
        loop {
            if let Some(reply) = self.hear().await? {
                return Ok(reply);
            }
        }
    }

    /// Takes one update. Safe to cancel.
    pub async fn hear(&mut self) -> Result<Option<Reply>> {
        match self.connection.recv().await? {
            Update::Done { reply, .. } => return Ok(Some(reply)),
            Update::Refused { refused, .. } => bail!(refused),
            Update::Goodbye { reason, .. } => bail!(reason),
            Update::Turn { turn, .. } => self.decision = turn.map(|turn| turn.decision),
            _ => {}
        }
        Ok(None)
    }

    pub async fn open(&mut self, table: TableId) -> Result<()> {
        self.ask(Some(table), Request::Open { password: None, eyes: None }).await.map(drop)
    }

    /// Opens a table and watches it.
    pub async fn host(&mut self, game: &str, options: &str) -> Result<TableId> {
        let Reply::Table { table } = self.ask(None, create_table(game, options)).await? else {
            bail!("the server did not name the new table");
        };
        self.open(table).await.map(|()| table)
    }
}

/// `options` are `key=value`, with spaces between.
pub fn create_table(game: &str, options: &str) -> Request {
    let options = Options::parse(options.split_whitespace()).unwrap();
    Request::CreateTable { table: NewTable { game: game.into(), options, ..NewTable::default() } }
}
