//! M.A.D. Diplomacy: missiles that take a unit's place, wasteland and fallout.

mod orders;
mod report;
mod sequence;

use std::collections::BTreeSet;

use brink_judge::{ParseError, Position, Readings, Words};
use brink_maps::{PhaseKind, PowerId, ProvinceId, UnitKind, europe};
use brink_protocol::games::mad::MadView;
use brink_protocol::{Mark, OptionKind, OptionSpec, Report, SeatId, Viewer};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

pub use self::orders::MadOrder;
pub use self::report::MadEvent;
use crate::board::{self, Board, Census, Desk, MapGame, Reporter};
use crate::{Choice, DealKinds, Game, GameInfo, Refusal, Setup, TURN_LIMIT, cases};

const FALLOUT: OptionSpec = OptionSpec {
    key: "fallout",
    label: "Fallout lasts",
    help: "For the next season, or with next-move through the spring after a fall strike too.",
    kind: OptionKind::OneOf(&["next-season", "next-move"]),
    default: "next-season",
};

pub struct Mad;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct MadState {
    board: Board,
    wasteland: BTreeSet<ProvinceId>,
    /// Frozen in the open phase.
    fallout: BTreeSet<ProvinceId>,
    /// From this season's blasts. It starts after the retreats.
    coming_fallout: BTreeSet<ProvinceId>,
    fallout_lingers: bool,
}

impl Mad {
    /// What the viewer knows and may order, firing apart.
    pub fn desk(view: &MadView) -> Desk<'_> {
        Desk::new(&view.board, orders::conditions(&view.wasteland, &view.fallout))
    }

    /// Where the viewer's missile in a province may be fired.
    pub fn targets(view: &MadView, from: ProvinceId) -> Vec<ProvinceId> {
        let desk = Self::desk(view);
        let Ok(power) = desk.commander(Some(from)) else { return Vec::new() };
        let (position, closed) = (desk.position(), Vec::from_iter(view.board.closed.clone()));
        let provinces = desk.map.provinces().iter().map(|province| province.id);
        provinces
            .filter(|&to| orders::check_shot(&position, &closed, power, from, to).is_ok())
            .collect()
    }
}

impl MapGame for Mad {
    fn board(state: &MadState) -> &Board {
        &state.board
    }

    fn board_mut(state: &mut MadState) -> &mut Board {
        &mut state.board
    }

    fn awaited(state: &MadState) -> Vec<SeatId> {
        state.board.awaited(&state.conditions())
    }

    fn commander(state: &MadState, powers: &[PowerId], order: &MadOrder) -> Option<PowerId> {
        match *order {
            MadOrder::Standard(order) => state.board.commander_of(powers, order),
            MadOrder::Fire { from, .. } => state.board.commander(powers, Some(from)),
        }
    }

    fn play(state: &mut MadState, orders: &[(PowerId, MadOrder)], events: &mut Vec<MadEvent>) {
        state.play(orders, events);
    }

    fn read(words: &mut Words<'_>) -> Result<Readings<MadOrder>, ParseError> {
        orders::read(words)
    }

    fn desk_of(view: &MadView) -> Desk<'_> {
        Self::desk(view)
    }

    fn complete(
        _: &MadView,
        desk: &Desk<'_>,
        position: &Position<'_>,
        order: MadOrder,
    ) -> Result<MadOrder, Refusal> {
        orders::check(desk, position, &[], order)
    }

    fn load_case(state: &mut MadState, mut keys: Map<String, Value>) -> Result<(), String> {
        state.wasteland =
            cases::provinces(cases::take(&mut keys, "wasteland")?.unwrap_or_default())?;
        state.fallout = cases::provinces(cases::take(&mut keys, "fallout")?.unwrap_or_default())?;
        state.board.owners.retain(|centre, _| !state.wasteland.contains(centre));
        cases::no_other_keys(&keys, "wasteland and fallout").and(state.wasteland_invariant())
    }

    fn case_state(state: &MadState) -> Value {
        json!({ "wasteland": state.wasteland, "fallout": state.fallout })
    }
}

impl Game for Mad {
    const INFO: GameInfo = GameInfo {
        id: "mad",
        name: "M.A.D. Diplomacy",
        summary: "Diplomacy with missiles that never miss, and provinces that never recover.",
        credit: "Graham Tunnicliffe",
        players: 2..=7,
        usual_players: 7,
        options: &[FALLOUT, board::FOG, board::SHORT_TABLE, TURN_LIMIT],
        idle_options: &[],
        rules_page: include_str!("../../../../docs/rules/mad.md"),
    };

    const DEALS: DealKinds = DealKinds::ALL;

    type State = MadState;
    type Event = MadEvent;
    type View = MadView;
    type Order = MadOrder;

    board::map_game_methods!();

    fn setup(setup: &Setup) -> MadState {
        MadState {
            board: Board { rulebook_1971: true, ..Board::new(setup) },
            wasteland: BTreeSet::new(),
            fallout: BTreeSet::new(),
            coming_fallout: BTreeSet::new(),
            fallout_lingers: setup.options.text(FALLOUT.key) == "next-move",
        }
    }

    fn contenders(state: &MadState) -> Vec<SeatId> {
        state.contenders()
    }

    fn invariants(state: &MadState) -> Result<(), String> {
        let MadState { board, wasteland, .. } = state;
        board.invariants().and(board.supply_invariant()).and(state.wasteland_invariant())?;
        let near_ruin =
            |id: &ProvinceId| board.map()[*id].borders.iter().any(|n| wasteland.contains(n));
        if let Some(id) = state.fallout.union(&state.coming_fallout).find(|id| !near_ruin(id)) {
            return Err(format!("{id} has fallout, but borders no wasteland"));
        }
        let mut missiles = board.pieces.iter().filter(|piece| piece.unit.kind == UnitKind::Missile);
        match missiles.find(|piece| board.map().home_of(piece.province()) != piece.owner) {
            Some(piece) => Err(format!("{} is outside its homeland", piece.unit)),
            None => Ok(()),
        }
    }

    fn step_invariants(
        before: &MadState,
        after: &MadState,
        events: &[MadEvent],
    ) -> Result<(), String> {
        let mut census = Census::of_boards(&before.board, &after.board);
        for event in events {
            match event {
                MadEvent::Board(event) => census.note(event),
                MadEvent::Fired { power, .. } => census.lost(*power),
                _ => {}
            }
        }
        census.finish()
    }

    fn view(state: &MadState, viewer: Viewer) -> MadView {
        let mut board = state.board.view(&state.board.sight(viewer));
        board.centres_to_win = Some(state.centres_to_win() as u16);
        MadView {
            board,
            wasteland: state.wasteland.clone(),
            fallout: state.fallout.clone(),
            coming_fallout: state.coming_fallout.clone(),
            fallout_lingers: state.fallout_lingers,
        }
    }

    fn report(before: &MadState, after: &MadState, events: &[MadEvent], viewer: Viewer) -> Report {
        let (before, after) = (&before.board, &after.board);
        let mut reporter = Reporter::new(before, before.sight(viewer), after.sight(viewer));
        events.iter().for_each(|event| event.tell(&mut reporter));
        reporter.finish(before.phase.title())
    }

    fn imagine(view: &MadView, seed: u64) -> MadState {
        MadState {
            board: Board::imagine(&view.board, &view.wasteland, seed),
            wasteland: view.wasteland.clone(),
            fallout: view.fallout.clone(),
            coming_fallout: view.coming_fallout.clone(),
            fallout_lingers: view.fallout_lingers,
        }
    }

    fn replaces(later: &MadOrder, earlier: &MadOrder) -> bool {
        later.site().is_some() && later.site() == earlier.site()
    }

    fn check(view: &MadView, standing: &[MadOrder], order: &MadOrder) -> Result<(), Refusal> {
        let desk = Self::desk(view);
        orders::check(&desk, &desk.position(), standing, *order).map(drop)
    }

    fn choices(view: &MadView, standing: &[MadOrder]) -> Vec<Choice<MadOrder>> {
        let desk = Self::desk(view);
        let mut choices = desk.choices(&orders::standard(standing));
        let missiles = desk.my_pieces().filter(|piece| piece.unit.kind == UnitKind::Missile);
        if view.board.phase.kind() == PhaseKind::Movement {
            for from in missiles.map(|piece| piece.province()) {
                choices.extend(Self::targets(view, from).into_iter().map(|to| Choice {
                    order: MadOrder::Fire { from, to },
                    path: vec![from.into(), "Fire".into(), to.into()],
                }));
            }
        }
        choices
    }

    fn describe(_: &MadView, order: &MadOrder) -> String {
        let map = europe();
        match *order {
            MadOrder::Standard(order) => board::describe(map, order),
            MadOrder::Fire { from, to } => {
                format!("Missile {} fires at {}", map.place_name(from), map.place_name(to))
            }
        }
    }

    fn marks(_: &MadView, order: &MadOrder) -> Vec<Mark> {
        match *order {
            MadOrder::Standard(order) => board::marks(europe(), order),
            MadOrder::Fire { from, to } => {
                vec![
                    Mark::Flight { from, to },
                    Mark::Area { provinces: europe()[to].borders.clone() },
                ]
            }
        }
    }

    fn guidance(view: &MadView, standing: &[MadOrder]) -> String {
        let standard = orders::standard(standing);
        Self::desk(view).guidance(&standard, standing.len() - standard.len())
    }

    fn wasteland(view: &MadView) -> Vec<ProvinceId> {
        view.wasteland.iter().copied().collect()
    }
}
