//! Nuclear Risk Diplomacy: goes in turn, battles by dice, and nukes at any time.
//!
//! Every order acts at once. A nuke can interrupt any prompt, so the state keeps each kind of
//! unfinished business apart, and the open prompt is worked out from what is unfinished.

mod check;
mod choices;
mod deals;
mod dice;
mod event;
mod ground;
mod order;
mod play;
mod report;
mod seasons;
mod state;
mod words;

use brink_maps::{ProvinceId, europe};
use brink_protocol::games::board::BoardView;
use brink_protocol::games::risk::{Prompt, RiskView};
use brink_protocol::{
    Clock, Ending, Mark, OptionError, OptionKind, OptionSpec, Options, Promise, Report, SeatId,
    SeatTitle, Viewer,
};

pub use dice::{DiceFault, odds, roll, verify_dice};
pub use event::{Event, Obstacle};
pub use ground::Ground;
pub use order::Order;
pub use state::State;
pub use words::chances;

use crate::board::{Census, SHORT_TABLE, Seating};
use crate::{
    Choice, DealKinds, Decision, Game, GameInfo, Refusal, Sealed, Setup, SetupError, TURN_LIMIT,
    Timing, Witness,
};
use play::Play;

const OPTIONS: &[OptionSpec] = &[
    OptionSpec {
        key: "nukes_each",
        label: "Nukes each",
        help: "How many nukes each player starts with.",
        kind: OptionKind::Number { min: 0, max: 10, or: None },
        default: "2",
    },
    OptionSpec {
        key: "nukes_total",
        label: "Nukes in the game",
        help: "All the counters: those dealt, those on the board and those left to build.",
        kind: OptionKind::Number { min: 0, max: 100, or: None },
        default: "15",
    },
    OptionSpec {
        key: "reaction_seconds",
        label: "Seconds to react",
        help: "How long others have to fire before an attack's dice and before centres are counted.",
        kind: OptionKind::Number { min: 0, max: 120, or: None },
        default: "5",
    },
    SHORT_TABLE,
    TURN_LIMIT,
];

pub struct NuclearRisk;

impl Game for NuclearRisk {
    const INFO: GameInfo = GameInfo {
        id: "nuclear-risk",
        name: "Nuclear Risk",
        summary: "Take turns, fight with dice, and fire a nuke at any moment.",
        credit: "Author unknown",
        players: 2..=7,
        usual_players: 7,
        options: OPTIONS,
        idle_options: &[],
        rules_page: include_str!("../../../../docs/rules/nuclear-risk.md"),
    };

    const DEALS: DealKinds = DealKinds::ALL;

    type State = State;
    type Event = Event;
    type View = RiskView;
    type Order = Order;

    fn seats(options: &Options, players: u8) -> Result<Vec<SeatTitle>, SetupError> {
        let seats = Seating::new(europe(), options, players).titles(europe());
        let dealt = seats.len() * options.number("nukes_each").unwrap_or(0);
        if options.number("nukes_total").is_none_or(|total: usize| total < dealt) {
            let wanted = format!("at least the {dealt} that are dealt");
            return Err(
                OptionError::value("nukes_total", options.text("nukes_total"), wanted).into()
            );
        }
        Ok(seats)
    }

    fn setup(setup: &Setup) -> State {
        State::new(setup)
    }

    fn decision(state: &State) -> Decision {
        let (phase, prompt) = (state.board.phase, state.prompt());
        let years = u32::from(phase.year().saturating_sub(state.board.first_year));
        Decision {
            phase: phase.to_string(),
            title: phase.title(),
            season: 3 * years + phase.season() as u32,
            serial: state.serial,
            clock: match prompt {
                Prompt::Go(_) | Prompt::Over => Clock::Moves,
                Prompt::Window { .. } => Clock::Seconds(state.reaction_seconds),
                Prompt::Builds(_) => Clock::Builds,
                Prompt::Help(_) | Prompt::Retreat(_) | Prompt::Mutants { .. } => Clock::Retreats,
            },
            awaited: prompt.awaited().to_vec(),
        }
    }

    fn resolve(state: &mut State, _: &[Sealed<Order>]) -> Vec<Event> {
        step(state, |play| play.default())
    }

    fn timing(order: &Order) -> Timing {
        match order {
            Order::Nuke(_) | Order::AlwaysPass(_) => Timing::AnyTime,
            _ => Timing::Now,
        }
    }

    fn act(state: &mut State, seat: SeatId, order: &Order) -> Vec<Event> {
        step(state, |play| play.obey(seat, order))
    }

    fn survivors(state: &State) -> Vec<SeatId> {
        state.board.survivors()
    }

    fn contenders(state: &State) -> Vec<SeatId> {
        state.contenders()
    }

    fn ending(state: &State) -> Option<&Ending> {
        state.board.ending.as_ref()
    }

    fn end(state: &mut State, ending: Ending) {
        state.board.ending = Some(ending);
    }

    fn invariants(state: &State) -> Result<(), String> {
        state.invariants()
    }

    fn step_invariants(before: &State, after: &State, events: &[Event]) -> Result<(), String> {
        let mut census = Census::new(before.all_pieces(), after.all_pieces());
        for event in events {
            match *event {
                Event::Built(piece) | Event::MutantPlaced(piece) => census.gained(piece.owner),
                Event::Destroyed(piece)
                | Event::Disbanded { piece, .. }
                | Event::Nuked { victim: Some(piece), .. } => census.lost(piece.owner),
                Event::Cleaned { power, .. } => census.lost(power),
                _ => {}
            }
        }
        census.finish()
    }

    fn view(state: &State, viewer: Viewer) -> RiskView {
        state.view(viewer)
    }

    fn report(before: &State, _: &State, events: &[Event], _: Viewer) -> Report {
        let view = before.view(Viewer::Public);
        let ground = Ground::of(&view);
        let lines = events.iter().map(|event| report::line(&ground, event)).collect();
        Report { title: before.board.phase.title(), lines }
    }

    fn imagine(view: &RiskView, seed: u64) -> State {
        State::imagine(view, seed)
    }

    fn parse(view: &RiskView, line: &str) -> Result<Order, Refusal> {
        Ok(order::parse(&Ground::of(view), line)?)
    }

    fn replaces(_: &Order, _: &Order) -> bool {
        false
    }

    fn check(view: &RiskView, _: &[Order], order: &Order) -> Result<(), Refusal> {
        check::complete(&Ground::of(view), order).map(drop).map_err(Refusal)
    }

    fn choices(view: &RiskView, _: &[Order]) -> Vec<Choice<Order>> {
        choices::choices(&Ground::of(view))
    }

    fn describe(view: &RiskView, order: &Order) -> String {
        words::describe(&Ground::of(view), order)
    }

    fn marks(view: &RiskView, order: &Order) -> Vec<Mark> {
        words::marks(&Ground::of(view), order)
    }

    fn guidance(view: &RiskView, _: &[Order]) -> String {
        words::guidance(&Ground::of(view))
    }

    fn board_view(view: &RiskView) -> Option<&BoardView> {
        Some(&view.board)
    }

    fn is_whole(view: &RiskView, seats: usize) -> bool {
        view.players.len() == seats
    }

    fn breach(witness: Witness<'_, RiskView>, promise: Promise) -> Option<String> {
        deals::breach(&witness, promise)
    }

    fn wasteland(view: &RiskView) -> Vec<ProvinceId> {
        view.contamination.keys().copied().collect()
    }
}

/// Makes a change and all that follows from it. A plain move leaves the go's clock running;
/// anything that asks a new question opens a new decision.
fn step(state: &mut State, change: impl FnOnce(&mut Play)) -> Vec<Event> {
    let question = |state: &State| {
        let brood = state.broods.first().map(|brood| brood.from);
        (state.board.phase, state.turn, state.pending.clone(), state.retreat, brood)
    };
    let before = question(state);
    let mut play = Play { state, events: Vec::new() };
    change(&mut play);
    play.settle();
    play.state.serial += u64::from(question(play.state) != before);
    play.events
}
