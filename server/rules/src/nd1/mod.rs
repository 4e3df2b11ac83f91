//! Nuclear Diplomacy I: an economy of credits, and missiles that take no room.

mod bargains;
mod budget;
mod case;
mod legal;
mod orders;
mod present;
mod report;
mod sequence;
mod winter;

use std::collections::{BTreeMap, BTreeSet};

use brink_judge::{ParseError, Position, Readings, Words};
use brink_maps::{Phase, PhaseKind, PowerId, ProvinceId};
use brink_protocol::games::nd1::Nd1View;
use brink_protocol::{Mark, Report, SeatId, Viewer};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub use self::budget::Budget;
pub use self::orders::{Loan, MissileId, Nd1Order};
pub use self::report::Nd1Event;
use crate::board::{self, Board, Census, Desk, MapGame, Reporter, Sight};
use crate::{Bargains, Choice, DealKinds, Game, GameInfo, Refusal, Setup, TURN_LIMIT};

pub struct Nd1;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Nd1State {
    board: Board,
    /// Whether the first capitals are still to be chosen.
    opening: bool,
    credits: BTreeMap<PowerId, u32>,
    capitals: BTreeMap<PowerId, ProvinceId>,
    /// No stack is empty.
    missiles: BTreeMap<ProvinceId, Vec<Missile>>,
    /// Where missiles will land once the retreats are over.
    struck: BTreeSet<ProvinceId>,
    ledger: Ledger,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
struct Missile {
    owner: PowerId,
    /// Whose it will be when the season ends.
    promised: Option<PowerId>,
}

impl Missile {
    fn of(owner: PowerId) -> Self {
        Self { owner, promised: None }
    }
}

/// All that has come into the game less all that has left it. Loans, gifts and captures never
/// touch it, so the invariants can check that they conserve what they move.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Ledger {
    credits: u64,
    missiles: usize,
}

impl Ledger {
    fn of(state: &Nd1State) -> Self {
        let credits = state.credits.values().copied().map(u64::from).sum();
        Self { credits, missiles: state.missiles.values().map(Vec::len).sum() }
    }
}

impl Nd1State {
    fn new(board: Board) -> Self {
        let (credits, capitals, missiles, struck, ledger) = Default::default();
        Self { board, opening: true, credits, capitals, missiles, struck, ledger }
    }

    fn credits(&self, power: PowerId) -> u32 {
        self.credits.get(&power).copied().unwrap_or(0)
    }

    /// Missiles are units (rule 2), so their owners see from them.
    fn sight(&self, viewer: Viewer) -> Sight {
        let mut sight = self.board.sight(viewer);
        for (&at, stack) in &self.missiles {
            if stack.iter().any(|missile| sight.powers.contains(&missile.owner)) {
                sight.look_from(self.board.map(), at);
            }
        }
        sight
    }
}

impl Nd1 {
    /// What the viewer knows of the board, and its ordinary moves and retreats.
    pub fn desk(view: &Nd1View) -> Desk<'_> {
        Desk::new(&view.board, legal::conditions(view.struck.iter().copied()))
    }

    /// The running budget of each of the viewer's powers under a draft. Refused lines cost nothing.
    pub fn budgets(view: &Nd1View, draft: &[String]) -> Vec<Budget> {
        let standing = crate::review::review::<Self>(view, draft).1;
        view.board.you.iter().map(|&power| Budget::new(view, power, &standing)).collect()
    }
}

impl MapGame for Nd1 {
    fn board(state: &Nd1State) -> &Board {
        &state.board
    }

    fn board_mut(state: &mut Nd1State) -> &mut Board {
        &mut state.board
    }

    /// Anyone may lend or fire, so only retreats are ever skipped (ruling 4).
    fn awaited(state: &Nd1State) -> Vec<SeatId> {
        match state.board.phase.kind() {
            PhaseKind::Retreats => state.board.awaited(&legal::conditions([])),
            _ => state.board.survivors(),
        }
    }

    fn phase_names(state: &Nd1State) -> (String, String) {
        let phase = state.board.phase;
        if state.opening {
            return (format!("S{}C", phase.year()), format!("Spring {} capitals", phase.year()));
        }
        (phase.to_string(), phase.title())
    }

    fn commander(state: &Nd1State, powers: &[PowerId], order: &Nd1Order) -> Option<PowerId> {
        let seat = state.board.seating.seat_of(*powers.first()?)?;
        match powers {
            &[only] => Some(only),
            _ => legal::giver(&Self::view(state, Viewer::Seat(seat)), *order).ok(),
        }
    }

    fn play(state: &mut Nd1State, orders: &[(PowerId, Nd1Order)], events: &mut Vec<Nd1Event>) {
        state.play(orders, events);
    }

    fn read(words: &mut Words<'_>) -> Result<Readings<Nd1Order>, ParseError> {
        orders::read(words)
    }

    fn desk_of(view: &Nd1View) -> Desk<'_> {
        Self::desk(view)
    }

    fn complete(
        view: &Nd1View,
        desk: &Desk<'_>,
        position: &Position<'_>,
        order: Nd1Order,
    ) -> Result<Nd1Order, Refusal> {
        legal::complete(view, desk, position, order)
    }

    fn load_case(state: &mut Nd1State, keys: Map<String, Value>) -> Result<(), String> {
        state.load_case(keys)
    }

    fn case_state(state: &Nd1State) -> Value {
        state.case_state()
    }
}

impl Game for Nd1 {
    const INFO: GameInfo = GameInfo {
        id: "nd1",
        name: "Nuclear Diplomacy I",
        summary: "Centres pay credits, and credits buy armies, fleets, missiles and friends.",
        credit: "Its author is not named",
        players: 2..=7,
        usual_players: 7,
        options: &[board::RULEBOOK, board::FOG, board::SHORT_TABLE, TURN_LIMIT],
        idle_options: &[],
        rules_page: include_str!("../../../../docs/rules/nd1.md"),
    };

    const DEALS: DealKinds = DealKinds::ALL;

    const BARGAINS: Option<&'static dyn Bargains> = Some(&bargains::Loans);

    type State = Nd1State;
    type Event = Nd1Event;
    type View = Nd1View;
    type Order = Nd1Order;

    board::map_game_methods!();

    fn setup(setup: &Setup) -> Nd1State {
        Nd1State::new(Board::new(setup))
    }

    fn invariants(state: &Nd1State) -> Result<(), String> {
        let Nd1State { board, ledger, .. } = state;
        board.invariants()?;
        if Ledger::of(state) != *ledger {
            return Err(format!(
                "the players hold {:?}, but should hold {ledger:?}",
                Ledger::of(state)
            ));
        }
        if let Some((power, at)) =
            state.capitals.iter().find(|&(power, at)| board.owners.get(at) != Some(power))
        {
            return Err(format!("{power} does not own its capital, {at}"));
        }
        let is_unsettled = !state.struck.is_empty()
            || state.missiles.values().flatten().any(|m| m.promised.is_some());
        if is_unsettled && board.phase.kind() != PhaseKind::Retreats {
            return Err("a strike or a gift has outlived its season".into());
        }
        let is_stray = |&(&at, stack): &(&ProvinceId, &Vec<Missile>)| {
            let is_lost = |missile: &Missile| board.eliminated.contains(&missile.owner);
            stack.is_empty() || !board.map()[at].centre || stack.iter().any(is_lost)
        };
        state
            .missiles
            .iter()
            .find(is_stray)
            .map_or(Ok(()), |(at, _)| Err(format!("{at} has a stray missile")))
    }

    fn step_invariants(
        before: &Nd1State,
        after: &Nd1State,
        events: &[Nd1Event],
    ) -> Result<(), String> {
        let mut census = Census::of_boards(&before.board, &after.board);
        for event in events {
            if let Nd1Event::Board(event) = event {
                census.note(event);
            }
        }
        census.finish()
    }

    fn view(state: &Nd1State, viewer: Viewer) -> Nd1View {
        let sight = state.sight(viewer);
        let accounts = state.board.powers().filter(|&power| sight.knows(power));
        let capitals = state.capitals.iter().filter(|&(_, &at)| sight.sees(at));
        let stacks = state.missiles.iter().filter(|&(&at, _)| sight.sees(at));
        Nd1View {
            board: state.board.view(&sight),
            opening: state.opening,
            credits: accounts.map(|power| (power, state.credits(power))).collect(),
            capitals: capitals.map(|(&power, &at)| (power, at)).collect(),
            missiles: stacks
                .map(|(&at, stack)| (at, stack.iter().map(|m| m.owner).collect()))
                .collect(),
            struck: state.struck.clone(),
        }
    }

    fn report(before: &Nd1State, after: &Nd1State, events: &[Nd1Event], viewer: Viewer) -> Report {
        let mut reporter = Reporter::new(&before.board, before.sight(viewer), after.sight(viewer));
        events.iter().for_each(|event| event.tell(&mut reporter));
        reporter.finish(Self::phase_names(before).1)
    }

    fn imagine(view: &Nd1View, seed: u64) -> Nd1State {
        let stack = |owners: &Vec<PowerId>| owners.iter().copied().map(Missile::of).collect();
        let mut state = Nd1State {
            opening: view.opening,
            credits: view.credits.clone(),
            capitals: view.capitals.clone(),
            missiles: view.missiles.iter().map(|(&at, owners)| (at, stack(owners))).collect(),
            struck: view.struck.clone(),
            ..Nd1State::new(Board::imagine(&view.board, &BTreeSet::new(), seed))
        };
        // A hidden account is guessed to hold this winter's income and no more.
        if state.board.phase == Phase::winter(state.board.phase.year()) {
            for power in state.board.powers() {
                state.credits.entry(power).or_insert(state.board.centres(power).count() as u32);
            }
        }
        Nd1State { ledger: Ledger::of(&state), ..state }
    }

    fn replaces(later: &Nd1Order, earlier: &Nd1Order) -> bool {
        later.replaces(*earlier)
    }

    fn check(view: &Nd1View, standing: &[Nd1Order], order: &Nd1Order) -> Result<(), Refusal> {
        let desk = Self::desk(view);
        budget::check(
            view,
            standing.iter().copied(),
            legal::complete(view, &desk, &desk.position(), *order)?,
        )
    }

    fn choices(view: &Nd1View, standing: &[Nd1Order]) -> Vec<Choice<Nd1Order>> {
        present::choices(view, standing)
    }

    fn describe(_: &Nd1View, order: &Nd1Order) -> String {
        present::describe(*order)
    }

    fn marks(_: &Nd1View, order: &Nd1Order) -> Vec<Mark> {
        present::marks(*order)
    }

    fn guidance(view: &Nd1View, standing: &[Nd1Order]) -> String {
        present::guidance(view, standing)
    }
}
