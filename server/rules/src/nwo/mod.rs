//! New World Order: 42 nations, wings, nukes, hidden units and the vote of the United Nations.
//!
//! The referee's side starts at `sequence`, and holds every secret. The player's side starts at
//! [`Desk`], and knows only a view.

mod bargains;
mod budget;
mod check;
mod choices;
mod covert;
mod defaults;
mod desk;
mod event;
mod geography;
mod invariants;
mod mending;
mod movement;
mod order;
mod present;
mod reading;
mod report;
mod sequence;
mod state;
mod view;
mod vote;
mod winter;

use brink_maps::{ProvinceId, world};
use brink_protocol::games::board::BoardView;
use brink_protocol::games::nwo::{NwoView, Trio};
use brink_protocol::{
    Ending, Mark, OptionKind, OptionSpec, Options, Promise, Report, ReportLine, SeatId, SeatTitle,
    Viewer,
};

pub use self::budget::Budget;
pub use self::desk::Desk;
pub use self::event::NwoEvent;
pub use self::order::{Deed, Hidden, NwoOrder};
pub use self::state::NwoState;
use crate::board::Seating;
use crate::{
    Bargains, Choice, DealKinds, Decision, Game, GameInfo, Refusal, Sealed, Setup, SetupError,
    TURN_LIMIT, Witness,
};

/// The year whose winter opens the game.
const FIRST_YEAR: u16 = 2010;

/// The first winter in which a terrorist or a pirate can be placed.
const FIRST_SPAWN_YEAR: u16 = 2012;

const FIRST_VOTE_YEAR: OptionSpec = OptionSpec {
    key: "first_vote_year",
    label: "First nominations",
    help: "The first winter in which coalitions are nominated. Try 2013 for a game of one evening.",
    kind: OptionKind::Number { min: FIRST_YEAR as u64, max: 2100, or: None },
    default: "2020",
};

const HIDDEN_UNITS: OptionSpec = OptionSpec {
    key: "hidden_units",
    label: "Hidden units",
    help: "Play with terrorists, pirates, counter-terrorism units and secret votes.",
    kind: OptionKind::Flag,
    default: "true",
};

pub struct Nwo;

impl Nwo {
    /// What the viewer knows and may order.
    pub fn desk(view: &NwoView) -> Desk<'_> {
        Desk::new(view)
    }

    /// The votes that a coalition of these nations needs.
    pub fn votes_needed(members: Trio) -> u16 {
        vote::needed(members)
    }
}

impl Game for Nwo {
    const INFO: GameInfo = GameInfo {
        id: "nwo",
        name: "New World Order",
        summary: "42 nations, nukes and hidden units, until three win the vote of the UN together.",
        credit: "the New World Order community, 2014 rules",
        players: 1..=42,
        usual_players: 42,
        options: &[FIRST_VOTE_YEAR, HIDDEN_UNITS, TURN_LIMIT],
        idle_options: &[],
        rules_page: include_str!("../../../../docs/rules/nwo.md"),
    };

    const DEALS: DealKinds = DealKinds::ALL;

    const BARGAINS: Option<&'static dyn Bargains> = Some(&bargains::Favours);

    const ONLY_SEALED: bool = true;

    type State = NwoState;
    type Event = NwoEvent;
    type View = NwoView;
    type Order = NwoOrder;

    fn seats(options: &Options, players: u8) -> Result<Vec<SeatTitle>, SetupError> {
        Ok(Seating::new(world(), options, players).titles(world()))
    }

    fn setup(setup: &Setup) -> NwoState {
        NwoState::new(setup)
    }

    fn mend(state: &mut NwoState) {
        state.part_stacked_units();
    }

    fn decision(state: &NwoState) -> Decision {
        state.decision()
    }

    fn resolve(state: &mut NwoState, orders: &[Sealed<NwoOrder>]) -> Vec<NwoEvent> {
        state.resolve(orders)
    }

    fn survivors(state: &NwoState) -> Vec<SeatId> {
        state.survivors().map(state::seat_of).collect()
    }

    fn ending(state: &NwoState) -> Option<&Ending> {
        state.ending.as_ref()
    }

    fn end(state: &mut NwoState, ending: Ending) {
        state.ending = Some(ending);
    }

    fn invariants(state: &NwoState) -> Result<(), String> {
        state.invariants()
    }

    fn step_invariants(
        before: &NwoState,
        after: &NwoState,
        events: &[NwoEvent],
    ) -> Result<(), String> {
        invariants::of_step(before, after, events)
    }

    fn view(state: &NwoState, viewer: Viewer) -> NwoView {
        state.view(viewer)
    }

    fn board_view(view: &NwoView) -> Option<&BoardView> {
        Some(&view.board)
    }

    fn report(before: &NwoState, _: &NwoState, events: &[NwoEvent], viewer: Viewer) -> Report {
        report::report(before.phase, events, viewer)
    }

    fn imagine(view: &NwoView, seed: u64) -> NwoState {
        NwoState::imagine(view, seed)
    }

    fn parse(view: &NwoView, line: &str) -> Result<NwoOrder, Refusal> {
        Desk::new(view).parse(line)
    }

    fn replaces(later: &NwoOrder, earlier: &NwoOrder) -> bool {
        later.replaces(*earlier)
    }

    fn check(view: &NwoView, standing: &[NwoOrder], order: &NwoOrder) -> Result<(), Refusal> {
        Desk::new(view).check(standing, *order)
    }

    fn choices(view: &NwoView, standing: &[NwoOrder]) -> Vec<Choice<NwoOrder>> {
        let orders = Desk::new(view).legal_orders(standing).into_iter();
        orders.map(|order| Choice { order, path: order.click_path() }).collect()
    }

    fn describe(_: &NwoView, order: &NwoOrder) -> String {
        order.describe()
    }

    fn marks(_: &NwoView, order: &NwoOrder) -> Vec<Mark> {
        order.marks()
    }

    fn guidance(view: &NwoView, standing: &[NwoOrder]) -> String {
        Desk::new(view).guidance(standing)
    }

    /// Only what everyone sees breaks a deal. Were a hidden unit to end one in its owner's ledger
    /// alone, a bot's next answer could give that unit away.
    fn breach(witness: Witness<'_, NwoView>, promise: Promise) -> Option<String> {
        let is_open = |line: &&ReportLine| {
            !matches!(line.order.parse(), Ok(NwoOrder::Covert { .. } | NwoOrder::Hunt { .. }))
        };
        let lines = witness.report.lines.iter().filter(is_open).cloned().collect();
        let report = &Report { title: String::new(), lines };
        Witness { before: &witness.before.board, after: &witness.after.board, report }
            .breach(promise)
    }

    fn wasteland(view: &NwoView) -> Vec<ProvinceId> {
        view.ruins.iter().copied().collect()
    }
}
