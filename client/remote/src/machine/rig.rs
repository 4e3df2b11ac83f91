//! A machine on a fake clock, and the messages that a server would send it.

use std::time::Duration;

use brink_protocol::{
    Call, Clock, DecisionId, Link, Receipt, Refused, Reply, Role, SeatId, Secret, Stage, TableId,
    TableInfo, Time, Turn, Update, You, version,
};
use web_time::Instant;

use super::{Event, Machine, Transmit};
use crate::{Login, Model, OpenTable, Transport};

pub(crate) const DECISION: DecisionId = DecisionId(7);
pub(crate) const SERVER_TIME: Time = Time(1_000_000);

pub(crate) fn table() -> TableId {
    TableId::derive(b"table")
}

pub(crate) fn link() -> Link {
    "brink://a.example".parse().unwrap()
}

pub(crate) fn connected(version: u16) -> Event {
    Event::Connected { by: Transport::WebSocket, version, credentials: None }
}

pub(crate) fn done(call: &Call, reply: Reply) -> Update {
    Update::Done { id: call.id, reply }
}

pub(crate) fn signed_in() -> Reply {
    let (name, server) = ("Ada".into(), "Home".into());
    Reply::SignedIn { name, server, player_hosted: false, now: SERVER_TIME }
}

pub(crate) fn receipt(version: u32) -> Reply {
    Reply::Receipt {
        receipt: Receipt { decision: DECISION, version, verdicts: vec![], ready: false },
    }
}

pub(crate) fn you(version: u32, orders: Vec<String>) -> Update {
    let you = You {
        role: Role::Player(SeatId(0)),
        host: false,
        decision: Some(DECISION),
        orders,
        version,
        ready: false,
        applied: None,
        applicants: vec![],
        deals: vec![],
    };
    Update::You { table: table(), you }
}

/// What opening a table brings a player whose turn it is.
pub(crate) fn opening(version: u32, orders: Vec<String>) -> [Update; 3] {
    let info = TableInfo {
        id: table(),
        name: "Duel".into(),
        game: "toy".into(),
        options: Default::default(),
        has_password: false,
        has_game_master: false,
        stage: Stage::Playing,
        guests: vec![],
        seats: vec![],
        pause: None,
        ending: None,
        rematch: None,
    };
    let turn = Turn {
        decision: DECISION,
        step: 0,
        clock: Clock::Moves,
        opened: SERVER_TIME,
        deadline: None,
        awaited: vec![SeatId(0)],
        ready: vec![],
        votes: vec![],
        pause_seconds_left: 0,
    };
    [
        you(version, orders),
        Update::Table { info },
        Update::Turn { table: table(), turn: Some(turn) },
    ]
}

pub(super) struct Rig {
    pub machine: Machine,
    pub now: Instant,
}

impl Rig {
    pub fn dialling() -> Self {
        let now = Instant::now();
        let machine = Machine::new(Login::new(link(), Secret([1; 32]), "Ada"), now, Time(0));
        let mut rig = Self { machine, now };
        assert_eq!(rig.sent(), [Transmit::Dial]);
        rig
    }

    pub fn online() -> Self {
        let mut rig = Self::dialling();
        rig.sign_in();
        rig
    }

    pub fn seated() -> Self {
        let mut rig = Self::online();
        rig.machine.session.open(table(), None, None);
        let open = rig.call();
        opening(0, vec![]).into_iter().for_each(|update| rig.hear(update));
        rig.hear(done(&open, Reply::Ok {}));
        rig
    }

    /// Ends a dial well, and gives the call that signed in.
    pub fn sign_in(&mut self) -> Call {
        self.handle(connected(version::NEWEST));
        let call = self.call();
        self.hear(done(&call, signed_in()));
        call
    }

    pub fn handle(&mut self, event: Event) {
        self.machine.handle(event, self.now);
    }

    pub fn hear(&mut self, update: Update) {
        self.handle(Event::Update(update));
    }

    pub fn refuse(&mut self, call: &Call, code: &str) {
        self.hear(Update::Refused { id: call.id, refused: Refused::new(code, "no") });
    }

    /// All that the machine wants done at this moment.
    pub fn sent(&mut self) -> Vec<Transmit> {
        let mut sent = Vec::new();
        while sent.last() != Some(&Transmit::Close)
            && let Some(next) = self.machine.poll_transmit(self.now)
        {
            sent.push(next);
        }
        sent
    }

    pub fn calls(&mut self) -> Vec<Call> {
        let call = |sent| match sent {
            Transmit::Call(call) => call,
            other => panic!("{other:?} is no call"),
        };
        self.sent().into_iter().map(call).collect()
    }

    pub fn call(&mut self) -> Call {
        let [call] = self.calls().try_into().unwrap();
        call
    }

    /// Moves the clock to the machine's next alarm, and says how far that was.
    pub fn wait(&mut self) -> Duration {
        let alarm = self.machine.poll_timeout().expect("an alarm");
        assert!(alarm > self.now, "a driver would spin");
        alarm - std::mem::replace(&mut self.now, alarm)
    }

    /// Loses the connection, and gives the wait before the next dial.
    pub fn lose(&mut self) -> Duration {
        self.handle(Event::Lost("cut".into()));
        assert_eq!(self.sent(), [Transmit::HangUp]);
        let waited = self.wait();
        assert_eq!(self.sent(), [Transmit::Dial]);
        waited
    }

    pub fn edit(&mut self, order: &str) {
        self.machine.session.change(table(), |it| it.draft.edit(Some(vec![order.into()]), false));
    }

    pub fn model(&self) -> &Model {
        &self.machine.session.model
    }

    pub fn table(&self) -> &OpenTable {
        self.model().table(table()).unwrap()
    }
}
