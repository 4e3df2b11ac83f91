//! One game at a real table, played by its bots and one scripted person, since a
//! table needs one.

use std::error::Error;

use brink_bots::{Level, Turn};
use brink_protocol::games::cities::CitiesView;
use brink_protocol::{
    ChatMessage, DealStanding, Duty, Ending, Frame, NewTable, Options, Pact, Profile, Request,
    SeatId, TableId, Terms, Time, Update, Uuid,
};
use brink_rules::Timing;
use brink_rules::cities::{Order, Plan};
use brink_table::{Entropy, House, Person, PlayerId, Table};
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

const MASTER: PlayerId = PlayerId(1);
const PERSON: PlayerId = PlayerId(2);
const NOW: Time = Time(1_800_000_000_000);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Script {
    /// Gives no orders.
    Idle,
    /// Plays as a bot does, and answers no offer.
    Aloof,
    /// The same, but accepts every offer that clashes with no promise, and keeps its word.
    Dealer,
    /// Cities: offers everyone a truce and accepts any, saves half its builds as nukes, and fires
    /// them all at the leaders in the last turn.
    Hoarder,
    /// The same with no defences, but fires at every city once it has two nukes for each.
    Striker,
    /// Plays as a bot does, but asks everyone for peace each turn, and ignores its own word.
    Liar,
    /// The same, and keeps its word.
    Pacifist,
}

pub struct Sitting {
    table: Table,
    level: Level,
    calls: u128,
    /// As spectators saw them.
    pub frames: Vec<Frame>,
    pub ending: Option<Ending>,
    /// The rest is the person's.
    pub chat: Vec<ChatMessage>,
    frame: Option<Frame>,
    turn: Option<brink_protocol::Turn>,
    pacts: Vec<Pact>,
    memory: String,
}

fn person(id: PlayerId) -> Person {
    Person { id, profile: Profile { name: format!("P{}", id.0), ..Profile::default() }, bot: false }
}

impl Sitting {
    pub fn play(
        game: &str,
        options: &str,
        seed: u64,
        (seat, script): (SeatId, Script),
    ) -> Result<Self> {
        let own = |key| options.split(' ').find_map(|pair| pair.strip_prefix(key));
        let level = own("person=").or(own("bots=")).unwrap_or("easy").parse()?;
        let options = format!(
            "delay_seconds=0 move_seconds=none retreat_seconds=none build_seconds=none {options}"
        );
        let options =
            Options::parse(options.split_whitespace().filter(|it| !it.starts_with("person=")))?;
        let wanted =
            NewTable { game: game.into(), game_master: true, options, ..NewTable::default() };
        let mut dice = StdRng::seed_from_u64(seed);
        let entropy = Entropy { dice: dice.random(), draws: dice.random(), table: dice.random() };
        let levels = Level::ALL.iter().map(ToString::to_string).collect();
        let house = House { adviser: brink_bots::agrees, ..House::new(levels, "easy".into()) };
        let (id, rules) = (TableId::derive(&seed.to_le_bytes()), brink_rules::by_id(game)?);
        let table = Table::create(id, rules, &wanted, &person(MASTER), house, entropy, NOW)?;
        let mut sitting = Self {
            table: table.with_envoy(brink_bots::envoy),
            level,
            calls: 0,
            frames: Vec::new(),
            ending: None,
            chat: Vec::new(),
            frame: None,
            turn: None,
            pacts: Vec::new(),
            memory: String::new(),
        };
        sitting.ask(MASTER, Request::Open { password: None, eyes: None })?;
        sitting.ask(PERSON, Request::Join { password: None })?;
        sitting.ask(PERSON, Request::Open { password: None, eyes: None })?;
        sitting.ask(PERSON, Request::ChooseSeat { seat: Some(seat) })?;
        sitting.ask(MASTER, Request::Start {})?;
        while sitting.ending.is_none() {
            // The person goes first, so that no bot has to think twice.
            sitting.take_turn(seat, script, dice.random())?;
            sitting.let_bots_play()?;
        }
        Ok(sitting)
    }

    fn ask(&mut self, who: PlayerId, request: Request) -> Result<()> {
        self.calls += 1;
        self.table.handle(&person(who), Uuid::from_u128(self.calls), request, NOW)?;
        self.listen();
        Ok(())
    }

    fn listen(&mut self) {
        for delivery in self.table.take_changes().deliveries {
            for &to in &delivery.to {
                match (to, delivery.update.clone()) {
                    (MASTER, Update::Frame { frame, .. }) => {
                        let last = self.frames.last().map(|it| it.step);
                        self.frames.extend(frame.filter(|it| Some(it.step) > last));
                    }
                    (MASTER, Update::Table { info }) => self.ending = info.ending,
                    (PERSON, Update::Frame { frame, .. }) => self.frame = frame,
                    (PERSON, Update::Turn { turn, .. }) => self.turn = turn,
                    (PERSON, Update::Pacts { pacts, .. }) => self.pacts = pacts,
                    (PERSON, Update::Chat { messages, fresh, .. })
                        if !fresh || self.chat.iter().all(|it| it.seat.is_none()) =>
                    {
                        self.chat.extend(messages)
                    }
                    _ => {}
                }
            }
        }
    }

    fn let_bots_play(&mut self) -> Result<()> {
        for mut task in self.table.bot_tasks() {
            let mut turn = Turn::new(task.level.parse()?, task.seat, &task.view, task.seed);
            (turn.pacts, turn.talks_at) = (&task.pacts, task.talks_at);
            let lines = turn.play(&mut task.memory)?;
            self.table.bot_remembers(&task, &task.memory);
            self.table.bot_orders(&task, &lines, NOW);
            self.listen();
        }
        Ok(())
    }

    fn take_turn(&mut self, seat: SeatId, script: Script, seed: u64) -> Result<()> {
        let owed = |turn: &&brink_protocol::Turn| {
            turn.awaited.contains(&seat) && !turn.ready.contains(&seat)
        };
        let Some(decision) = self.turn.as_ref().filter(owed).map(|turn| turn.decision) else {
            return Ok(());
        };
        for offer in self.pacts.clone() {
            if !matches!(script, Script::Idle | Script::Aloof)
                && offer.standing == DealStanding::Offered
            {
                let is_truce = offer
                    .clauses
                    .iter()
                    .all(|it| matches!(it.duty, Duty::NoFirstStrike | Duty::Peace));
                let yes = self.pacts.iter().all(|it| !clashes(it, &offer, seat))
                    && (is_truce || matches!(script, Script::Dealer | Script::Liar));
                self.ask(PERSON, Request::AnswerDeal { deal: offer.id, yes })?;
            }
        }
        let mut orders = Vec::new();
        let cities = self.frame.as_ref().and_then(|frame| frame.view.open::<CitiesView>().ok());
        if matches!(script, Script::Hoarder | Script::Striker | Script::Liar | Script::Pacifist) {
            let terms = if cities.is_some() { Terms::NoFirstStrike } else { Terms::Peace };
            // The seats round its own, since nobody may make offers without end.
            for to in SeatId::all(42).filter(|&it| it != seat && it.0.abs_diff(seat.0) < 7) {
                self.ask(PERSON, Request::OfferDeal { to, terms, turns: 2 }).ok();
            }
        }
        if let Some(view) = cities.filter(|_| matches!(script, Script::Hoarder | Script::Striker)) {
            orders = hoard(&view, seat, script == Script::Striker);
        } else if let Some(frame) = self.frame.as_ref().filter(|_| script != Script::Idle) {
            let mut turn = Turn::new(self.level, seat, &frame.view, seed);
            if script != Script::Liar {
                turn.pacts = &self.pacts;
            }
            orders = turn.play(&mut self.memory)?;
        }
        // After an order that acts at once, the person is asked again.
        let timing = |frame: &Frame| {
            brink_rules::by_id(frame.view.game()).ok()?.timing(&frame.view, orders.first()?)
        };
        let ready = self.frame.as_ref().and_then(timing).is_none_or(|it| it == Timing::Sealed);
        self.ask(PERSON, Request::Submit { decision, orders, ready })
    }
}

/// Whether an offer asks for an attack on a partner, or comes from someone who is to be attacked.
fn clashes(agreed: &Pact, offer: &Pact, seat: SeatId) -> bool {
    let attacks = |pact: &Pact, on: SeatId| {
        pact.clauses.iter().any(|it| it.duty == Duty::Attack { seat: on })
    };
    agreed.standing == DealStanding::Agreed
        && (attacks(offer, agreed.other(seat)) || attacks(agreed, offer.proposer))
}

fn hoard(view: &CitiesView, seat: SeatId, strikes_first: bool) -> Vec<String> {
    let (builds, stored) = (Plan::of(view, &[]).free, Plan::stored(view, None));
    let above = |spared: usize| -> Vec<_> {
        let rivals = SeatId::all(view.nations.len()).filter(|&it| it != seat);
        rivals.flat_map(|rival| view.standing(rival).skip(spared)).collect()
    };
    let (count, targets) = match strikes_first {
        _ if view.variant.turn_limit == Some(view.turn) => {
            (builds, above(view.standing(seat).count().saturating_sub(1)))
        }
        true if (builds + stored) as usize >= 2 * above(0).len() => (builds, above(0)),
        true => (builds, Vec::new()),
        false => (builds / 2, Vec::new()),
    };
    let mut orders = Vec::from_iter((count > 0).then_some(Order::Build { store: None, count }));
    let count = (count + stored) / targets.len().max(1) as u32;
    orders.extend(targets.into_iter().map(|at| Order::Fire { at, from: None, count }));
    orders.iter().map(ToString::to_string).collect()
}
