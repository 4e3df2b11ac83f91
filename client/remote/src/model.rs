//! What the server has said, as it stands. Owners read it and change none of it.

use std::collections::BTreeMap;
use std::sync::Arc;

use brink_protocol::club::{Hall, Line, Own, Room};
use brink_protocol::version::Feature;
use brink_protocol::{
    ChatMessage, Frame, LobbyRow, MessageId, MyGame, Pact, Refused, Role, Score, SeatId, Stage,
    Subject, TableId, TableInfo, Turn, Viewer, You,
};

use crate::{Draft, Transport};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Status {
    #[default]
    Connecting,
    Online(Transport),
    /// The connection was lost for this reason, or one through a relay was never made. It is being
    /// tried again.
    Reconnecting(String),
    /// Nothing more happens until [`Remote::retry`](crate::Remote::retry). The code says whether
    /// another name or a password would help.
    Stopped(Refused),
}

#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ServerInfo {
    pub name: String,
    /// It runs inside a player's client, and that player could read its database.
    pub player_hosted: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct LobbyPage {
    pub rows: Vec<LobbyRow>,
    pub page: u32,
    pub pages: u32,
}

/// Cloning is cheap.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Model {
    pub status: Status,
    /// Absent until the first sign-in.
    pub server: Option<ServerInfo>,
    /// The player's name on this server.
    pub name: String,
    pub lobby: Option<Arc<LobbyPage>>,
    pub my_games: Option<Arc<[MyGame]>>,
    pub tables: BTreeMap<TableId, Arc<OpenTable>>,
    /// The lobby's people and its chat, while they are watched.
    pub hall: Option<Arc<Hall>>,
    pub lines: Arc<Vec<Line>>,
    pub own: Arc<Own>,
    /// From the operator, oldest first.
    pub notices: Vec<String>,
    /// Whether the latest connection goes by a relay, and not straight to the server.
    pub relayed: bool,
    /// The protocol version of the latest connection that signed in.
    pub(crate) version: Option<u16>,
}

impl Model {
    pub fn online(&self) -> bool {
        matches!(self.status, Status::Online(_))
    }

    /// Whether the server has this. Nothing is known to be there before the first sign-in.
    pub fn has(&self, feature: Feature) -> bool {
        self.version.is_some_and(|version| feature.is_in(version))
    }

    pub fn table(&self, id: TableId) -> Option<&OpenTable> {
        self.tables.get(&id).map(Arc::as_ref)
    }
}

#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct OpenTable {
    pub info: Option<TableInfo>,
    pub you: Option<You>,
    /// By step, ending with the present. There may be gaps, which
    /// [`Remote::fetch_frames`](crate::Remote::fetch_frames) fills.
    pub frames: Arc<Vec<Frame>>,
    pub turn: Option<Turn>,
    pub draft: Draft,
    /// Oldest first, each message once.
    pub chat: Arc<Vec<ChatMessage>>,
    /// Whether the server has earlier messages.
    pub more_chat: bool,
    /// Before the start: the numbers of the guests who do not have the table open.
    pub absent: Vec<u32>,
    /// The player's deals, oldest first. Empty on a server that has only those in `you`.
    pub pacts: Vec<Pact>,
    /// The player's private notes.
    pub notes: Arc<BTreeMap<Subject, String>>,
    /// At a rematch, the score so far.
    pub scores: Vec<Score>,
    pub room: Room,
    /// Why the server would not open the table.
    pub refused: Option<Refused>,
    /// Whose eyes were asked for.
    pub eyes: Option<Viewer>,
    pub(crate) password: Option<String>,
    /// The server gave no history when asked, so it is not asked again until the next frame.
    pub(crate) history_withheld: bool,
    /// It failed inspection, and takes nothing more until the owner opens it again.
    pub(crate) damaged: bool,
}

impl OpenTable {
    /// The present.
    pub fn frame(&self) -> Option<&Frame> {
        self.frames.last()
    }

    pub fn frame_at(&self, step: u32) -> Option<&Frame> {
        self.frames.binary_search_by_key(&step, |frame| frame.step).ok().map(|i| &self.frames[i])
    }

    pub fn role(&self) -> Role {
        self.you.as_ref().map_or(Role::Spectator, |you| you.role)
    }

    pub fn seat(&self) -> Option<SeatId> {
        match self.role() {
            Role::Player(seat) => Some(seat),
            _ => None,
        }
    }

    pub fn stage(&self) -> Option<Stage> {
        self.info.as_ref().map(|info| info.stage)
    }

    /// Whether the open decision waits for the player, who has not said ready.
    pub fn needs_you(&self) -> bool {
        let (Some(turn), Some(frame), Some(seat)) = (&self.turn, self.frame(), self.seat()) else {
            return false;
        };
        turn.step == frame.step && turn.awaited.contains(&seat) && !self.draft.ready
    }

    /// Whose eyes history is seen through: once the game is over, everything is revealed.
    pub(crate) fn history_eyes(&self) -> Option<Viewer> {
        self.eyes.or((self.stage() == Some(Stage::Finished)).then_some(Viewer::Everything))
    }

    /// Keeps only what came from the player.
    pub(crate) fn condemn(&mut self, fault: &str) {
        let reason = format!(
            "this table cannot be shown ({fault}); update, or tell whoever runs the server"
        );
        let Self { draft, eyes, password, .. } = std::mem::take(self);
        let refused = Some(Refused::invalid(reason));
        *self = Self { draft, eyes, password, refused, damaged: true, ..Self::default() };
    }

    pub(crate) fn forget_history(&mut self) {
        self.frames = Arc::new(self.frame().cloned().into_iter().collect());
    }

    /// A new present. One that is not later, as after a take-back, ends what came after it.
    pub(crate) fn set_frame(&mut self, frame: Option<Frame>) {
        self.history_withheld = false;
        let frames = Arc::make_mut(&mut self.frames);
        if frames.last().map(|last| last.viewer) != frame.as_ref().map(|frame| frame.viewer) {
            frames.clear();
        }
        if let Some(frame) = frame {
            frames.truncate(frames.partition_point(|held| held.step < frame.step));
            frames.push(frame);
        }
    }

    pub(crate) fn add_history(&mut self, fetched: Vec<Frame>) {
        self.history_withheld = fetched.is_empty();
        let frames = Arc::make_mut(&mut self.frames);
        for frame in fetched {
            match frames.binary_search_by_key(&frame.step, |held| held.step) {
                Err(place) if place < frames.len() => frames.insert(place, frame),
                _ => {}
            }
        }
    }

    pub(crate) fn set_info(&mut self, info: TableInfo) {
        if info.stage == Stage::Finished && self.stage() != Some(Stage::Finished) {
            self.forget_history();
        }
        self.info = Some(info);
    }

    pub(crate) fn set_you(&mut self, you: You) {
        if self.role() != you.role {
            self.forget_history();
            self.set_turn(None);
            (self.pacts, self.notes, self.scores) = Default::default();
        }
        self.draft.hear(&you);
        self.you = Some(you);
    }

    pub(crate) fn set_turn(&mut self, turn: Option<Turn>) {
        let decision = turn.as_ref().map(|turn| turn.decision);
        if self.draft.decision != decision {
            self.draft = Draft::empty(decision);
            if let Some(you) = &self.you {
                self.draft.hear(you);
            }
        }
        self.turn = turn;
    }

    pub(crate) fn add_chat(&mut self, messages: Vec<ChatMessage>) {
        let chat = Arc::make_mut(&mut self.chat);
        for message in messages {
            match chat.iter_mut().rfind(|held| held.id == message.id) {
                Some(held) => *held = message,
                None => chat.push(message),
            }
        }
    }

    pub(crate) fn add_earlier_chat(&mut self, mut earlier: Vec<ChatMessage>, more: bool) {
        earlier.retain(|message| self.chat.iter().all(|held| held.id != message.id));
        self.more_chat = more && !earlier.is_empty();
        Arc::make_mut(&mut self.chat).splice(..0, earlier);
    }

    pub(crate) fn mark_read(&mut self, id: MessageId) {
        let Some(last) = self.chat.iter().position(|message| message.id == id) else { return };
        let chat = Arc::make_mut(&mut self.chat);
        let audience = chat[last].audience.clone();
        for message in chat[..=last].iter_mut().filter(|message| message.audience == audience) {
            message.unread = false;
        }
    }
}
