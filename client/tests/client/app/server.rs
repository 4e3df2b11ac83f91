//! A real server, and players who reach it with no window.

use std::net::Ipv4Addr;
use std::time::Duration;

use brink_protocol::{Link, NewTable, Options, Reply, Request, SeatId, Secret, TableId};
use brink_remote::{Login, OpenTable, Remote};
use brink_server::{Config, Server};
use tempfile::TempDir;
use tokio::runtime::Runtime;

/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);

pub struct TestServer {
    server: Option<Server>,
    pub link: Link,
    pub runtime: Runtime,
    pub config: Config,
    _data: TempDir,
}

impl TestServer {
    pub fn start() -> Self {
        Self::with(|_| ())
    }

    pub fn with(change: impl FnOnce(&mut Config)) -> Self {
        let (data, runtime) = (TempDir::new().unwrap(), Runtime::new().unwrap());
        let mut config = Config::default();
        (config.data, config.listen) = (data.path().into(), (Ipv4Addr::LOCALHOST, 0).into());
        change(&mut config);
        let server = runtime.block_on(Server::start(config.clone())).unwrap();
        config.listen.set_port(server.link().port);
        Self { link: server.link(), server: Some(server), runtime, config, _data: data }
    }

    pub fn stop(&mut self) {
        self.runtime.block_on(self.server.take().unwrap().stop());
    }

    pub fn start_again(&mut self) {
        self.server = Some(self.runtime.block_on(Server::start(self.config.clone())).unwrap());
    }

    pub fn player(&self, name: &str) -> Player {
        Player::new(login(&self.link, name))
    }
}

pub fn login(link: &Link, name: &str) -> Login {
    Login::new(link.clone(), Secret(rand::random()), name)
}

/// A table of Cities for that many, with no spectators' delay unless `options` give one.
pub fn cities(name: &str, players: u8, options: &[&str]) -> NewTable {
    let options = Options::parse(["delay_seconds=0"].iter().chain(options)).unwrap();
    let (game, name) = ("cities".to_owned(), name.to_owned());
    NewTable { game, name, players: Some(players), options, ..NewTable::default() }
}

pub struct Player(pub Remote);

impl Player {
    pub fn new(login: Login) -> Self {
        Self(Remote::connect(login, || ()))
    }

    #[track_caller]
    pub fn ask(&self, table: impl Into<Option<TableId>>, request: Request) -> Reply {
        let ticket = self.0.call(table.into(), request);
        self.0.wait_for(PATIENCE, |_| ticket.answer().cloned()).expect("an answer").unwrap()
    }

    /// Opens a table, and takes its first seat.
    pub fn create(&self, table: NewTable) -> TableId {
        let Reply::Table { table } = self.ask(None, Request::CreateTable { table }) else {
            panic!("no table was named");
        };
        self.0.open(table, None, None);
        self.ask(table, Request::ChooseSeat { seat: Some(SeatId(0)) });
        table
    }

    pub fn join(&self, table: TableId) {
        self.0.open(table, None, None);
        self.ask(table, Request::Join { password: None });
    }

    #[track_caller]
    pub fn until(&self, table: TableId, holds: impl Fn(&OpenTable) -> bool) -> OpenTable {
        let found =
            self.0.wait_for(PATIENCE, |model| model.table(table).filter(|it| holds(it)).cloned());
        found.unwrap_or_else(|| panic!("it never came to pass: {:#?}", self.0.model()))
    }

    /// Says ready with no orders.
    pub fn pass(&self, table: TableId) {
        let decision = self.until(table, OpenTable::needs_you).turn.unwrap().decision;
        self.ask(table, Request::Submit { decision, orders: Vec::new(), ready: true });
    }
}
