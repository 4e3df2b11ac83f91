//! Standard Diplomacy: the board, with nothing added.

use std::collections::BTreeSet;

use brink_judge::{Order, ParseError, Position, Readings, Words};
use brink_maps::{PhaseKind, PowerId, europe};
use brink_protocol::games::board::BoardView;
use brink_protocol::{Mark, Report, SeatId, Viewer};

use crate::board::{self, Board, BoardEvent, Census, Conditions, Desk, MapGame, Reporter};
use crate::foreign::{Layout, POSITION};
use crate::{Choice, DealKinds, Game, GameInfo, Refusal, Setup, TURN_LIMIT};

pub struct Standard;

impl Standard {
    /// What the viewer knows and may order.
    pub fn desk(view: &BoardView) -> Desk<'_> {
        Desk::new(view, Conditions::default())
    }
}

impl MapGame for Standard {
    fn board(board: &Board) -> &Board {
        board
    }

    fn board_mut(board: &mut Board) -> &mut Board {
        board
    }

    fn awaited(board: &Board) -> Vec<SeatId> {
        board.awaited(&Conditions::default())
    }

    fn commander(board: &Board, powers: &[PowerId], order: &Order) -> Option<PowerId> {
        board.commander_of(powers, *order)
    }

    fn play(board: &mut Board, orders: &[(PowerId, Order)], events: &mut Vec<BoardEvent>) {
        let conditions = Conditions::default();
        match board.phase.kind() {
            PhaseKind::Movement => {
                board.move_units(&conditions, orders, events);
                if board.open_retreats(events) {
                    return;
                }
            }
            PhaseKind::Retreats => board.retreat_units(&conditions, orders, events),
            PhaseKind::Adjustments => board.adjust_units(&conditions, orders, events),
        }
        if board.is_fall() {
            board.take_centres(events);
        }
        board.eliminate(|_| false, events);
        if board.is_fall() {
            board.end_as_standard();
        }
        board.next_season(events);
    }

    fn read(words: &mut Words<'_>) -> Result<Readings<Order>, ParseError> {
        words.order()
    }

    fn desk_of(view: &BoardView) -> Desk<'_> {
        Self::desk(view)
    }

    fn complete(
        _: &BoardView,
        desk: &Desk<'_>,
        position: &Position<'_>,
        order: Order,
    ) -> Result<Order, Refusal> {
        desk.check_on(position, &[], order)
    }
}

impl Game for Standard {
    const INFO: GameInfo = GameInfo {
        id: "standard",
        name: "Diplomacy",
        summary: "Seven powers, sealed orders and no dice: the first to 18 centres wins.",
        credit: "Allan B. Calhamer",
        players: 2..=7,
        usual_players: 7,
        options: &[board::RULEBOOK, board::FOG, board::SHORT_TABLE, TURN_LIMIT, POSITION],
        idle_options: &[],
        rules_page: include_str!("../../../docs/rules/standard.md"),
    };

    const DEALS: DealKinds = DealKinds::GROUND;

    type State = Board;
    type Event = BoardEvent;
    type View = BoardView;
    type Order = Order;

    board::map_game_methods!();

    fn setup(setup: &Setup) -> Board {
        let mut board = Board::new(setup);
        if let Ok(Some(layout)) = Layout::of_options(&setup.options, setup.players) {
            layout.set_up(&mut board);
        }
        board
    }

    fn invariants(board: &Board) -> Result<(), String> {
        board.invariants().and(board.supply_invariant())
    }

    fn step_invariants(before: &Board, after: &Board, events: &[BoardEvent]) -> Result<(), String> {
        let mut census = Census::of_boards(before, after);
        events.iter().for_each(|event| census.note(event));
        census.finish()
    }

    fn view(board: &Board, viewer: Viewer) -> BoardView {
        board.view(&board.sight(viewer))
    }

    fn report(before: &Board, after: &Board, events: &[BoardEvent], viewer: Viewer) -> Report {
        let mut reporter = Reporter::new(before, before.sight(viewer), after.sight(viewer));
        events.iter().for_each(|event| reporter.tell(event));
        reporter.finish(before.phase.title())
    }

    fn imagine(view: &BoardView, seed: u64) -> Board {
        Board::imagine(view, &BTreeSet::new(), seed)
    }

    fn replaces(later: &Order, earlier: &Order) -> bool {
        board::replaces(*later, *earlier)
    }

    fn check(view: &BoardView, standing: &[Order], order: &Order) -> Result<(), Refusal> {
        Self::desk(view).check(standing, *order).map(drop)
    }

    fn choices(view: &BoardView, standing: &[Order]) -> Vec<Choice<Order>> {
        Self::desk(view).choices(standing)
    }

    fn describe(_: &BoardView, order: &Order) -> String {
        board::describe(europe(), *order)
    }

    fn marks(_: &BoardView, order: &Order) -> Vec<Mark> {
        board::marks(europe(), *order)
    }

    fn guidance(view: &BoardView, standing: &[Order]) -> String {
        Self::desk(view).guidance(standing, 0)
    }
}
