//! A server in a scratch folder, and clients that remember what they were sent.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::path::Path;
use std::time::Duration;

use brink_protocol::codec::Encoding;
use brink_protocol::{
    Audience, Call, ChatMessage, Frame, Greeting, Hello, Link, LobbyRow, MyGame, NewTable, Options,
    Refused, Reply, Request, Role, Secret, TableId, TableInfo, Time, Turn, Update, Uuid, Viewer,
    You,
};
use brink_remote::{Connection, Transport};
use brink_server::{Clock, Config, Server};
use futures_util::{SinkExt, StreamExt};
use sha2::{Digest, Sha256};
use tempfile::TempDir;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;

pub const SECOND: Duration = Duration::from_secs(1);
pub const DAY: Duration = Duration::from_secs(24 * 3600);
pub const TRANSPORTS: [Transport; 2] = [Transport::WebSocket, Transport::Quic];

/// Only so that a fault fails the test instead of hanging it.
pub async fn soon<T>(future: impl Future<Output = T>) -> T {
    tokio::time::timeout(Duration::from_secs(90), future).await.expect("it never happened")
}

/// Runs the real program. Its output, or its complaint.
pub async fn command(args: &[&str]) -> Result<String, String> {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_brink-server"));
    command.args(args);
    let output = tokio::task::spawn_blocking(move || command.output()).await.unwrap().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

/// The whole answer to a plain HTTP request, such as `GET /health`.
pub async fn page(address: SocketAddr, request: &str) -> String {
    let (mut stream, mut answer) = (TcpStream::connect(address).await.unwrap(), String::new());
    stream.write_all(format!("{request} HTTP/1.1\r\nHost: a\r\n\r\n").as_bytes()).await.unwrap();
    soon(stream.read_to_string(&mut answer)).await.unwrap();
    answer
}

pub struct Site {
    pub server: Server,
    pub config: Config,
    /// It stands still until the test moves it.
    pub clock: Clock,
    folder: TempDir,
}

pub fn config(folder: &TempDir) -> Config {
    let mut config = Config::default();
    config.data = folder.path().join("data");
    config.listen = "127.0.0.1:0".parse().unwrap();
    config
}

pub fn database(config: &Config) -> rusqlite::Connection {
    rusqlite::Connection::open(config.data.join("brink.db")).unwrap()
}

impl Site {
    pub async fn new() -> Self {
        Self::with(|_| {}).await
    }

    pub async fn with(change: impl FnOnce(&mut Config)) -> Self {
        let folder = TempDir::new().unwrap();
        let mut config = config(&folder);
        change(&mut config);
        Self::start(config, Clock::by_hand(Clock::system().wall()), folder).await
    }

    /// Starts on a copy of a release's database, just after its last request.
    pub async fn released(release: &Path, change: impl FnOnce(&rusqlite::Connection)) -> Self {
        let folder = TempDir::new().unwrap();
        let config = config(&folder);
        std::fs::create_dir(&config.data).unwrap();
        std::fs::copy(release.join("brink.db"), config.data.join("brink.db")).unwrap();
        let db = database(&config);
        let last: i64 = db.query_row("SELECT max(at) FROM requests", [], |row| row.get(0)).unwrap();
        change(&db);
        drop(db);
        Self::start(config, Clock::by_hand(Time(last as u64) + SECOND), folder).await
    }

    async fn start(config: Config, clock: Clock, folder: TempDir) -> Self {
        let server = Server::start_with_clock(config.clone(), clock.clone()).await.unwrap();
        Self { server, config, clock, folder }
    }

    /// How many rows there are in `FROM rows`.
    pub fn count(&self, rows: &str) -> u32 {
        let sql = format!("SELECT count(*) FROM {rows}");
        database(&self.config).query_row(&sql, [], |row| row.get(0)).unwrap()
    }

    pub async fn until_none(&self, rows: &str) {
        soon(async {
            while self.count(rows) > 0 {
                tokio::time::sleep(Duration::from_millis(20)).await;
            }
        })
        .await;
    }

    /// Speaks plain WebSocket, and takes the test for its proxy.
    pub async fn proxied(change: impl FnOnce(&mut Config)) -> Self {
        Self::with(|config| {
            (config.plain_websocket, config.public_address) = (true, Some("brink.example".into()));
            config.trusted_proxies = vec![config.listen.ip()];
            change(config);
        })
        .await
    }

    /// Stops, lets the test at the database, and starts again.
    pub async fn restart(self, meanwhile: impl FnOnce(&rusqlite::Connection)) -> Self {
        let Self { server, config, clock, folder } = self;
        server.stop().await;
        meanwhile(&database(&config));
        clock.stall(SECOND);
        Self::start(config, clock, folder).await
    }

    pub async fn client(&self, name: &str) -> Client {
        self.client_by(name, Transport::WebSocket).await
    }

    pub async fn client_by(&self, name: &str, transport: Transport) -> Client {
        let mut client = Client::dial(&self.server.link(), transport).await;
        client.ask(None, sign_in(name, name, None)).await.unwrap();
        client
    }

    /// A JSON connection to a [`Site::proxied`], before its hello.
    pub async fn socket(&self, forwarded_for: &str) -> Socket {
        let mut request = "ws://brink.example/play".into_client_request().unwrap();
        request.headers_mut().insert("sec-websocket-protocol", "brink.json".parse().unwrap());
        request.headers_mut().insert("x-forwarded-for", forwarded_for.parse().unwrap());
        let tcp = TcpStream::connect(self.server.address()).await.unwrap();
        Socket(tokio_tungstenite::client_async(request, tcp).await.unwrap().0)
    }
}

/// The same `who` is the same identity.
pub fn sign_in(who: &str, name: &str, password: Option<&str>) -> Request {
    let secret = Secret(Sha256::digest(who).into());
    let request =
        serde_json::json!({"sign_in": {"secret": secret, "name": name, "password": password}});
    serde_json::from_value(request).unwrap()
}

pub fn wanted(game: &str, players: u8, options: &str) -> NewTable {
    let options = Options::parse(options.split_whitespace()).unwrap();
    NewTable { game: game.into(), players: Some(players), options, ..NewTable::default() }
}

pub fn say(text: &str) -> Request {
    Request::Say { audience: Audience::Table, text: text.into() }
}

pub struct Socket(pub WebSocketStream<TcpStream>);

impl Socket {
    pub async fn exchange(&mut self, text: &str) -> String {
        self.0.send(Message::text(text)).await.unwrap();
        self.text().await
    }

    pub async fn text(&mut self) -> String {
        soon(self.0.next()).await.unwrap().unwrap().into_text().unwrap().to_string()
    }

    pub async fn hello(&mut self) -> Greeting {
        serde_json::from_str(&self.exchange(&serde_json::to_string(&Hello::OURS).unwrap()).await)
            .unwrap()
    }

    /// All that comes up to a request's answer.
    pub async fn updates_for(&mut self, table: TableId, request: Request) -> Vec<Update> {
        let call = Call { id: Uuid::new_v4(), table: Some(table), request };
        self.0.send(Message::text(serde_json::to_string(&call).unwrap())).await.unwrap();
        let mut updates = Vec::new();
        while !matches!(updates.last(), Some(Update::Done { .. } | Update::Refused { .. })) {
            updates.push(Encoding::Json.decode_update(self.text().await.as_bytes()).unwrap());
        }
        updates
    }

    pub async fn ask(&mut self, request: Request) -> Update {
        let call =
            serde_json::to_string(&Call { id: Uuid::new_v4(), table: None, request }).unwrap();
        Encoding::Json.decode_update(self.exchange(&call).await.as_bytes()).unwrap()
    }
}

#[derive(Default)]
pub struct Seen {
    pub info: Option<TableInfo>,
    pub you: Option<You>,
    pub frame: Option<Frame>,
    pub turn: Option<Turn>,
    pub chat: Vec<ChatMessage>,
}

pub struct Client {
    pub connection: Connection,
    pub tables: BTreeMap<TableId, Seen>,
    pub lobby: (Vec<LobbyRow>, u32),
    pub my_games: Vec<MyGame>,
    /// Notices, goodbyes and dropped tables.
    pub told: Vec<String>,
    pub heard: Vec<Update>,
}

impl Client {
    pub async fn dial(link: &Link, transport: Transport) -> Self {
        let connection = brink_remote::dial(link, Some(transport)).await.unwrap();
        Self {
            connection,
            tables: BTreeMap::new(),
            lobby: (Vec::new(), 0),
            my_games: Vec::new(),
            told: Vec::new(),
            heard: Vec::new(),
        }
    }

    pub async fn ask(
        &mut self,
        table: Option<TableId>,
        request: Request,
    ) -> Result<Reply, Refused> {
        self.call(&Call { id: Uuid::new_v4(), table, request }).await
    }

    pub async fn call(&mut self, call: &Call) -> Result<Reply, Refused> {
        self.connection.send(call).await.unwrap();
        loop {
            match self.hear().await {
                Some((id, answer)) if id == call.id => return answer,
                _ => {}
            }
        }
    }

    pub async fn ok(&mut self, table: TableId, request: Request) -> Reply {
        self.ask(Some(table), request).await.unwrap()
    }

    /// Takes one update, and gives it if it answers a request.
    pub async fn hear(&mut self) -> Option<(Uuid, Result<Reply, Refused>)> {
        let update = soon(self.connection.recv()).await;
        self.heard.extend(update.iter().cloned());
        match update {
            Ok(Update::Done { id, reply }) => return Some((id, Ok(reply))),
            Ok(Update::Refused { id, refused }) => return Some((id, Err(refused))),
            Ok(Update::Table { info }) => self.seen(info.id).info = Some(info.clone()),
            Ok(Update::You { table, you }) => self.seen(table).you = Some(you),
            Ok(Update::Frame { table, frame }) => self.seen(table).frame = frame,
            Ok(Update::Turn { table, turn }) => self.seen(table).turn = turn,
            Ok(Update::Chat { table, messages, fresh: true, .. }) => {
                self.seen(table).chat = messages
            }
            Ok(Update::Chat { table, messages, .. }) => self.seen(table).chat.extend(messages),
            Ok(Update::Lobby { rows, pages, .. }) => self.lobby = (rows, pages),
            Ok(Update::MyGames { games }) => self.my_games = games,
            Ok(
                Update::Notice { text }
                | Update::Goodbye { reason: text, .. }
                | Update::Dropped { reason: text, .. },
            ) => self.told.push(text),
            Ok(_) => {}
            Err(error) => panic!("{error}, after {:?}", self.told),
        }
        None
    }

    pub async fn until(&mut self, done: impl Fn(&Self) -> bool) {
        while !done(self) {
            self.hear().await;
        }
    }

    pub async fn until_at(&mut self, table: TableId, done: impl Fn(&Seen) -> bool) {
        self.until(|client| client.tables.get(&table).is_some_and(&done)).await;
    }

    /// The next notice or goodbye.
    pub async fn next_told(&mut self) -> String {
        self.until(|client| !client.told.is_empty()).await;
        self.told.remove(0)
    }

    pub fn seen(&mut self, table: TableId) -> &mut Seen {
        self.tables.entry(table).or_default()
    }

    pub async fn create(&mut self, table: NewTable) -> TableId {
        let Ok(Reply::Table { table }) = self.ask(None, Request::CreateTable { table }).await
        else {
            panic!()
        };
        self.open(table).await;
        table
    }

    pub async fn open(&mut self, table: TableId) {
        self.ok(table, Request::Open { password: None, eyes: None }).await;
    }

    pub async fn join(&mut self, table: TableId) {
        self.ok(table, Request::Join { password: None }).await;
        self.open(table).await;
    }

    /// Sends orders for the phase of that name, once it is open.
    pub async fn submit(&mut self, table: TableId, phase: &str, orders: &[&str], ready: bool) {
        let open = |seen: &Seen| {
            seen.frame
                .as_ref()
                .zip(seen.turn.as_ref())
                .is_some_and(|(frame, turn)| frame.phase == phase && frame.step == turn.step)
        };
        self.until_at(table, open).await;
        let decision = self.seen(table).turn.as_ref().unwrap().decision;
        self.ok(
            table,
            Request::Submit {
                decision,
                orders: orders.iter().map(ToString::to_string).collect(),
                ready,
            },
        )
        .await;
    }

    /// Waits to be awaited, and says ready to the orders that are stored. Does nothing at the end.
    pub async fn pass(&mut self, table: TableId) {
        self.until_at(table, |seen| match (&seen.turn, &seen.you, &seen.frame) {
            (Some(turn), Some(You { role: Role::Player(seat), .. }), Some(frame)) => {
                turn.step == frame.step && turn.awaited.contains(seat) && !turn.ready.contains(seat)
            }
            _ => seen.info.as_ref().is_some_and(|info| info.ending.is_some()),
        })
        .await;
        if let Seen { turn: Some(turn), you: Some(you), .. } = self.seen(table) {
            let submit = Request::Submit {
                decision: turn.decision,
                orders: you.orders.clone(),
                ready: true,
            };
            // Where orders act at once, a bot may have closed the prompt meanwhile.
            let refused = self.ask(Some(table), submit).await.err();
            assert!(
                refused.as_ref().is_none_or(|refused| refused.code == Refused::LATE),
                "{refused:?}"
            );
        }
    }

    /// Every frame, with its view decoded.
    pub async fn history(&mut self, table: TableId, eyes: Option<Viewer>) -> Vec<Frame> {
        let mut all = Vec::new();
        loop {
            let page = Request::History { from: all.len() as u32, count: u32::MAX, eyes };
            let Reply::History { frames, steps } = self.ok(table, page).await else { panic!() };
            all.extend(frames.into_iter().map(|frame| {
                let view =
                    brink_rules::by_id(frame.view.game()).unwrap().unpack(&frame.view).unwrap();
                Frame { view, ..frame }
            }));
            if all.len() == steps as usize {
                return all;
            }
        }
    }

    /// What people have said at a table.
    pub fn talk(&self, table: TableId) -> Vec<&str> {
        let spoken = self.tables[&table].chat.iter().filter(|message| message.author.is_some());
        spoken.map(|message| message.text.as_str()).collect()
    }
}
