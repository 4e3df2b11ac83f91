//! The messages. The number before each is its kind on the wire, and is never reused.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::club::{
    Career, Desk, Hall, Line, Look, Moderation, Outcome, Own, Personal, Rating, Room,
};
use crate::codec::kinds;
use crate::tournament::{Sheet, Step, Summary};
use crate::{
    Audience, ChatMessage, Clause, DealId, DecisionId, Frame, LobbyQuery, LobbyRow, MessageId,
    Motion, MyGame, NewTable, Options, Pact, Profile, Receipt, Score, SeatId, Secret, Subject,
    TableId, TableInfo, Terms, Time, Turn, Viewer, You, version,
};

/// A client's first message: the protocol versions that it speaks. Frozen for ever.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Hello {
    pub min_version: u16,
    pub max_version: u16,
}

impl Hello {
    /// The versions that this build speaks.
    pub const OURS: Hello = Hello { min_version: version::OLDEST, max_version: version::NEWEST };

    /// A server's answer: the newest version in common.
    pub fn answer(self) -> Greeting {
        let version = self.max_version.min(Self::OURS.max_version);
        if version >= self.min_version.max(Self::OURS.min_version) {
            return Greeting::Welcome { version };
        }
        let advice = if self.min_version > Self::OURS.max_version {
            "ask its operator to update the server"
        } else {
            "update your client"
        };
        let (theirs, ours) = (self, Self::OURS);
        Greeting::Refused {
            reason: format!(
                "this client speaks protocol versions {} to {} and the server {} to {}; {advice}",
                theirs.min_version, theirs.max_version, ours.min_version, ours.max_version
            ),
        }
    }
}

/// A server's first message. Frozen for ever.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Greeting {
    Welcome { version: u16 },
    Refused { reason: String },
}

/// A request in its envelope. Each gets one `Update::Done` or `Update::Refused` with its id,
/// after the updates that it caused.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Call {
    /// Random. Send the same id again after a lost connection, and the request acts once.
    pub id: Uuid,
    /// The table, for the kinds from 20 up.
    #[serde(default)]
    pub table: Option<TableId>,
    pub request: Request,
}

kinds! {
    pub enum Request {
        /// Must come first. `name` is used only if the secret is new to the server. A program
        /// that plays by itself sets `bot`, and is labelled as one wherever it sits down.
        1 SignIn { secret: Secret, name: String, password: Option<String>, bot: Option<bool> },
        /// Answered with the server's time.
        2 Ping {},
        3 Rename { name: String },
        /// Sends `Lobby` and `MyGames` now and whenever they change. No query stops them.
        4 WatchLobby { query: Option<LobbyQuery> },
        /// Makes you its host. Open it to see it.
        5 CreateTable { table: NewTable },
        6 Profile { name: String },
        /// In place of `WatchLobby`: sends only `MyGames`. A change at the table `besides`, which
        /// you follow anyway, is not worth an update of its own.
        7 WatchMyGames { besides: Option<TableId> },
        /// From version 2, as are the next four. Sends `Hall`, `Lines` and `Own`, now and as they
        /// change, and shows you as online unless you hide.
        8 WatchHall { on: bool },
        9 Personal { act: Personal },
        10 Look { at: Look },
        11 Tournament { step: Step },
        12 Moderate { act: Moderation },

        /// Sends the whole of what you may see, then keeps it current. `eyes` is for anyone
        /// once the game is over, and for those with no seat where the feed shows everything.
        20 Open { password: Option<String>, eyes: Option<Viewer> },
        21 Close {},
        /// Sits down before the start, or takes your own seat back from the bot that minds it.
        22 Join { password: Option<String> },
        /// After the start, a bot minds the seat and the lobby offers it.
        23 Leave {},
        24 ChooseSeat { seat: Option<SeatId> },
        /// Answers the ready check.
        25 Confirm { ready: bool },
        /// Host. Bots fill the empty seats.
        26 Start {},
        /// Host. The table's own level if none is given.
        27 AddBot { level: Option<String> },
        /// Host, before the start. A removed person cannot join again.
        28 Remove { guest: u32 },
        /// Opens a table like this finished one, or names the one already opened. Join it next.
        29 Rematch {},
        /// From version 2. As `Rematch`, but of this game, with these options.
        30 RematchAs { game: String, players: Option<u8>, options: Options },
        /// From version 2, as are the next three. Host, before the start. It clears the ready check.
        31 Edit { name: String, description: String, players: Option<u8>, options: Options },
        /// Where powers go by preference: the best first.
        32 RankSeats { seats: Vec<SeatId> },
        /// Game master, where powers go by their choice.
        33 AssignSeat { guest: u32, seat: Option<SeatId> },
        /// Joins or leaves the waiting list, which from the start on is the list of standbys.
        34 StandBy { yes: bool },

        /// Replaces your sealed orders. Orders that act at once are carried out in turn instead,
        /// and `ready` then passes: it ends your go or gives the prompt its default.
        40 Submit { decision: DecisionId, orders: Vec<String>, ready: bool },
        41 LegalOrders {},
        42 Vote { motion: Motion, yes: bool },
        /// Frames from step `from`, as many as you may see up to `limits::HISTORY_FRAMES`.
        43 History { from: u32, count: u32, eyes: Option<Viewer> },
        /// From version 2. Holds this reaction window open while you aim: without limit if you are
        /// the only person, and otherwise for `limits::AIM_SECONDS` more, once a season.
        44 TakeAim { decision: DecisionId },

        50 Say { audience: Audience, text: String },
        /// The page of messages before this one.
        51 Messages { before: MessageId },
        /// Marks this message and the earlier ones of its conversation.
        52 MarkRead { message: MessageId },
        /// Mutes a message's author at this table, for you alone.
        53 Mute { message: MessageId, muted: bool },
        /// Shows a message to the server's operator.
        54 ReportMessage { message: MessageId, reason: String },
        /// Where private press is allowed. `turns` counts movement phases, from the present one.
        55 OfferDeal { to: SeatId, terms: Terms, turns: u8 },
        /// Accepts or declines an offer. From its proposer, no withdraws it.
        56 AnswerDeal { deal: DealId, yes: bool },
        /// From version 2. As `OfferDeal`, with any clauses. It declines the offer that it `counters`.
        57 OfferPact { to: SeatId, clauses: Vec<Clause>, turns: u8, counters: Option<DealId> },
        /// From version 2. Replaces a private note of yours. An empty one is removed.
        58 SetNote { about: Subject, text: String },

        /// Asks to replace the player of a minded seat.
        60 AskForSeat { seat: SeatId, password: Option<String> },
        /// Host.
        61 Approve { applicant: u32, yes: bool },
        /// Game master: carries `Pause`, `Resume`, `Extend` or `Slow` with no vote.
        62 Decree { motion: Motion },
        /// Game master: takes a seat from its player and offers it to a replacement.
        63 Vacate { seat: SeatId },
        /// Game master: takes back the adjudication that made this step.
        64 TakeBack { step: u32 },
        /// From version 2. Game master: takes back their last extension of the open decision.
        65 UndoExtension {},
        /// From version 2, as are the next three. Game master: says it to the table, and pins it
        /// for the players. An empty one takes it down.
        66 Announce { text: String },
        /// Game master: writes to each player who is awaited and not ready.
        67 Nudge {},
        /// Game master.
        68 SetDeadline { decision: DecisionId, at: Time },
        /// Game master: gives the role to this number on `Room::list`.
        69 HandOver { to: u32 },
    }
}

kinds! {
    /// The answer to a request that was carried out.
    pub enum Reply {
        1 Ok {},
        /// `player_hosted`: the server runs inside a player's client, and that player could read
        /// its database.
        2 SignedIn { name: String, server: String, player_hosted: bool, now: Time },
        3 Pong { now: Time },
        4 Table { table: TableId },
        5 Profile { profile: Profile },
        6 Receipt { receipt: Receipt },
        7 LegalOrders { orders: Vec<String> },
        /// `steps` is how many you may see in all.
        8 History { frames: Vec<Frame>, steps: u32 },
        /// Oldest first. `more`: there are earlier ones.
        9 Messages { messages: Vec<ChatMessage>, more: bool },
        10 Leaders { ratings: Vec<Rating> },
        11 Career { career: Career },
        12 Results { outcomes: Vec<Outcome> },
        13 Tournaments { tournaments: Vec<Summary> },
        14 Tournament { sheet: Box<Sheet> },
        15 Desk { desk: Desk },
        /// `more`: there is another page.
        16 Data { text: String, more: bool },
    }
}

/// Why a request changed nothing.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[error("{reason}")]
pub struct Refused {
    /// For programs: one of the constants here. A later version may add more.
    pub code: String,
    /// For people.
    pub reason: String,
}

impl Refused {
    /// The request is wrong in itself, or at this moment.
    pub const INVALID: &str = "invalid";
    /// Your role at the table does not allow it.
    pub const FORBIDDEN: &str = "forbidden";
    pub const NOT_FOUND: &str = "not_found";
    /// A password is needed, or is wrong.
    pub const PASSWORD: &str = "password";
    pub const NAME_TAKEN: &str = "name_taken";
    /// The decision has passed.
    pub const LATE: &str = "late";
    /// Too many requests. The same call may be sent again shortly.
    pub const SLOW_DOWN: &str = "slow_down";
    /// Some other limit of the server.
    pub const LIMIT: &str = "limit";
    pub const BANNED: &str = "banned";
    /// The server could not do it just now. The same call may be sent again.
    pub const UNAVAILABLE: &str = "unavailable";
    /// The server is older than this kind of request.
    pub const UNKNOWN: &str = "unknown";

    pub fn new(code: &str, reason: impl ToString) -> Self {
        Self { code: code.to_owned(), reason: reason.to_string() }
    }

    pub fn invalid(reason: impl ToString) -> Self {
        Self::new(Self::INVALID, reason)
    }

    pub fn forbidden(reason: impl ToString) -> Self {
        Self::new(Self::FORBIDDEN, reason)
    }
}

kinds! {
    /// What a server sends. Of one change's updates to a table, `Frame` comes first, then `You`,
    /// `Table`, `Turn` and `Chat`.
    pub enum Update {
        1 Done { id: Uuid, reply: Reply },
        2 Refused { id: Uuid, refused: Refused },
        /// The last message of a connection. `retry`: connecting again may help.
        3 Goodbye { reason: String, retry: bool },
        /// From the operator to everyone.
        4 Notice { text: String },
        5 Lobby { rows: Vec<LobbyRow>, page: u32, pages: u32 },
        /// Those that need you come first.
        6 MyGames { games: Vec<MyGame> },

        20 Table { info: TableInfo },
        /// When `role` changes, drop every frame and turn that you hold but the frame just sent.
        21 You { table: TableId, you: You },
        /// No frame: the game has not started, or the feed has not reached its start.
        22 Frame { table: TableId, frame: Option<Frame> },
        /// No turn: you are a spectator, or the game is not in play.
        23 Turn { table: TableId, turn: Option<Turn> },
        /// Oldest first. `fresh`: this is the latest page and replaces what you hold; `more` then
        /// says that `Request::Messages` has earlier ones.
        24 Chat { table: TableId, messages: Vec<ChatMessage>, fresh: bool, more: bool },
        /// The server has stopped following this table for you. Open it again shortly.
        25 Dropped { table: TableId, reason: String },
        /// From version 2. Before the start: the numbers of the guests who do not have the table
        /// open. It is sent when the list changes, and the list starts empty.
        26 Absent { table: TableId, guests: Vec<u32> },
        /// From version 2. Your seat's deals, oldest first. `You` has only those of the first
        /// version's kinds. This list and the next two are empty after each `You` with a new role,
        /// and are sent whole on opening the table and when they change.
        27 Pacts { table: TableId, pacts: Vec<Pact> },
        /// From version 2. Your private notes.
        28 Notes { table: TableId, notes: Vec<(Subject, String)> },
        /// From version 2. At a rematch, for those who played in an earlier game: everyone's score,
        /// the best first.
        29 Scores { table: TableId, scores: Vec<Score> },
        /// From version 2. It starts empty with each opening, and is sent when it changes.
        30 Room { table: TableId, room: Box<Room> },

        /// From version 2, as are the next two.
        7 Hall { hall: Hall },
        /// The lobby's chat, oldest first. `fresh`: it replaces what you hold.
        8 Lines { lines: Vec<Line>, fresh: bool },
        /// It also comes unasked, with an invitation.
        9 Own { own: Own },
    }
}
