//! Cities, the pen-and-paper game: build, place and aim in secret, then survey the damage.

mod bargains;
mod names;
mod order;
mod plan;
mod report;
mod state;
mod turn;

use brink_protocol::games::cities::{CitiesView, Variant};
use brink_protocol::{
    Clock, Ending, OptionKind, OptionSpec, Options, Promise, Report, SeatId, SeatTitle, Viewer,
};

pub use order::{Order, Role};
pub use plan::Plan;
pub use state::{Event, State};

use crate::{
    Bargains, Choice, DealKinds, Decision, Game, GameInfo, Refusal, Sealed, Setup, SetupError,
    TURN_LIMIT, Witness,
};

/// `cities=auto` shares out this many.
const CITIES_IN_ALL: u8 = 42;
const MOST_CITIES: u8 = 10;

const OPTIONS: &[OptionSpec] = &[
    OptionSpec {
        key: "storage",
        label: "Nukes are kept in",
        help: "Silos cannot be hit. Nukes kept in a city are lost with it.",
        kind: OptionKind::OneOf(&["silos", "cities"]),
        default: "silos",
    },
    OptionSpec {
        key: "centres",
        label: "Extra builds come from",
        help: "A capital gives one build of either kind. With industry, the capital gives a \
               defence and a second city a nuke, and both can be replaced.",
        kind: OptionKind::OneOf(&["capital", "industry"]),
        default: "capital",
    },
    OptionSpec {
        key: "cities",
        label: "Cities each",
        help: "Auto shares out 42 cities, with at most 10 each.",
        kind: OptionKind::Number { min: 1, max: MOST_CITIES as u64, or: Some("auto") },
        default: "auto",
    },
    OptionSpec {
        key: "capitals",
        label: "Capitals are",
        help: "Whether everyone sees which city is a capital or a centre of industry.",
        kind: OptionKind::OneOf(&["secret", "public"]),
        default: "secret",
    },
    TURN_LIMIT,
];

pub struct Cities;

impl Game for Cities {
    const INFO: GameInfo = GameInfo {
        id: "cities",
        name: "Cities",
        summary: "Build nukes or defences in secret, take aim, and be the last nation standing.",
        credit: "Pauline, Evan and others",
        players: 2..=10,
        usual_players: 7,
        options: OPTIONS,
        idle_options: &["retreat_seconds", "build_seconds", "retreats_at", "builds_at"],
        rules_page: include_str!("../../../../docs/rules/cities.md"),
    };

    const DEALS: DealKinds = DealKinds::STRIKES;

    const BARGAINS: Option<&'static dyn Bargains> = Some(&bargains::JointTargets);

    const ONLY_SEALED: bool = true;

    type State = State;
    type Event = Event;
    type View = CitiesView;
    type Order = Order;

    fn seats(_: &Options, players: u8) -> Result<Vec<SeatTitle>, SetupError> {
        let nations = names::NATIONS.iter().take(players.into());
        Ok(nations.map(|it| SeatTitle { name: it.nation.into(), colour: it.colour }).collect())
    }

    fn setup(Setup { options, players, .. }: &Setup) -> State {
        let variant = Variant {
            nukes_in_cities: options.text("storage") == "cities",
            industry: options.text("centres") == "industry",
            public_capitals: options.text("capitals") == "public",
            turn_limit: options.number(TURN_LIMIT.key),
        };
        let auto = MOST_CITIES.min(CITIES_IN_ALL / players);
        State::new(variant, *players, options.number("cities").unwrap_or(auto))
    }

    fn decision(state: &State) -> Decision {
        let over = state.ending.is_some();
        Decision {
            phase: format!("T{}", state.turn),
            title: if over { "The end".into() } else { format!("Turn {}", state.turn) },
            season: state.turn - 1,
            serial: 0,
            clock: Clock::Moves,
            awaited: if over { Vec::new() } else { state.survivors() },
        }
    }

    fn resolve(state: &mut State, orders: &[Sealed<Order>]) -> Vec<Event> {
        if state.ending.is_some() { Vec::new() } else { turn::resolve(state, orders) }
    }

    fn survivors(state: &State) -> Vec<SeatId> {
        state.survivors()
    }

    fn ending(state: &State) -> Option<&Ending> {
        state.ending.as_ref()
    }

    fn end(state: &mut State, ending: Ending) {
        state.ending = Some(ending);
    }

    fn invariants(state: &State) -> Result<(), String> {
        state.invariants()
    }

    fn view(state: &State, viewer: Viewer) -> CitiesView {
        state.view(viewer)
    }

    fn report(before: &State, _: &State, events: &[Event], viewer: Viewer) -> Report {
        report::report(before, events, viewer)
    }

    fn imagine(view: &CitiesView, seed: u64) -> State {
        State::imagine(view, seed)
    }

    fn parse(view: &CitiesView, line: &str) -> Result<Order, Refusal> {
        order::parse(view, line)
    }

    fn replaces(later: &Order, earlier: &Order) -> bool {
        later.replaces(earlier)
    }

    fn check(view: &CitiesView, standing: &[Order], order: &Order) -> Result<(), Refusal> {
        plan::check(view, standing, order)
    }

    fn choices(view: &CitiesView, standing: &[Order]) -> Vec<Choice<Order>> {
        plan::choices(view, standing)
    }

    fn describe(_: &CitiesView, order: &Order) -> String {
        order.in_words()
    }

    fn guidance(view: &CitiesView, standing: &[Order]) -> String {
        plan::guidance(view, standing)
    }

    fn is_whole(view: &CitiesView, seats: usize) -> bool {
        let centres = view.nations.iter().flat_map(|it| [it.capital, it.industry]).flatten();
        let mut named = centres.map(|it| it.city).chain(view.strikes.iter().map(|it| it.at));
        let have_names = view.nations.iter().zip(&names::NATIONS);
        let have_names = have_names.filter(|(it, names)| it.cities.len() <= names.cities.len());
        view.nations.len() == seats
            && have_names.count() == seats
            && named.all(|city| view.city(city).is_some())
    }

    fn scores(view: &CitiesView) -> Vec<u32> {
        SeatId::all(view.nations.len()).map(|seat| view.standing(seat).count() as u32).collect()
    }

    fn breach(
        Witness { before, after, .. }: Witness<'_, CitiesView>,
        promise: Promise,
    ) -> Option<String> {
        let mut strikes = after.strikes.iter().filter(|_| after.turn > before.turn);
        let strike = strikes.find(|it| it.by == promise.by && it.at.nation == promise.to)?;
        Some(format!("fired at {}", names::city(strike.at)))
    }
}
