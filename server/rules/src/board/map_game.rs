//! The part of [`Game`] that is the same for every game of sealed orders on a [`Board`].

use brink_judge::{Order, ParseError, Position, Readings, Words};
use brink_maps::{PhaseKind, PowerId, UnitKind};
use brink_protocol::{Clock, SeatId};
use serde_json::{Map, Value};

use super::{Board, Desk};
use crate::{Decision, Game, Refusal, Sealed};

/// A game's differences from standard Diplomacy that [`map_game_methods`] needs.
pub(crate) trait MapGame: Game<Order: From<Order>> {
    fn board(state: &Self::State) -> &Board;

    fn board_mut(state: &mut Self::State) -> &mut Board;

    /// The seats with a choice. A phase with none is skipped.
    fn awaited(state: &Self::State) -> Vec<SeatId>;

    /// The open phase's name for programs, and its title for people.
    fn phase_names(state: &Self::State) -> (String, String) {
        let phase = Self::board(state).phase;
        (phase.to_string(), phase.title())
    }

    /// Which of a seat's powers gives an order.
    fn commander(state: &Self::State, powers: &[PowerId], order: &Self::Order) -> Option<PowerId>;

    /// Plays the open phase and no other. An illegal order is reported and ignored.
    fn play(
        state: &mut Self::State,
        orders: &[(PowerId, Self::Order)],
        events: &mut Vec<Self::Event>,
    );

    /// The game's grammar.
    fn read(words: &mut Words<'_>) -> Result<Readings<Self::Order>, ParseError>;

    fn desk_of(view: &Self::View) -> Desk<'_>;

    /// Checks an order by itself, and fills in what it left out. A loosely typed line has many
    /// readings, so the view's desk and its position are made once for all of them.
    fn complete(
        view: &Self::View,
        desk: &Desk<'_>,
        position: &Position<'_>,
        order: Self::Order,
    ) -> Result<Self::Order, Refusal>;

    /// Takes on the `state` of a case, once the board is set up.
    fn load_case(state: &mut Self::State, keys: Map<String, Value>) -> Result<(), String> {
        if Self::board(state).pieces.iter().any(|piece| piece.unit.kind == UnitKind::Missile) {
            return Err("this game has no missiles; try --rules mad".into());
        }
        keys.keys()
            .next()
            .map_or(Ok(()), |key| Err(format!("this game has no {key:?}; try --rules")))
    }

    /// The `state` of a case.
    fn case_state(_state: &Self::State) -> Value {
        Value::Object(Map::new())
    }
}

pub(crate) fn decision<G: MapGame>(state: &G::State) -> Decision {
    let (board, (phase, title)) = (G::board(state), G::phase_names(state));
    let years = u32::from(board.phase.year().saturating_sub(board.first_year));
    let clock = match board.phase.kind() {
        PhaseKind::Movement if phase == board.phase.to_string() => Clock::Moves,
        PhaseKind::Retreats => Clock::Retreats,
        _ => Clock::Builds,
    };
    let awaited = if board.ending.is_some() { Vec::new() } else { G::awaited(state) };
    Decision {
        phase,
        title,
        season: 3 * years + board.phase.season() as u32,
        serial: 0,
        clock,
        awaited,
    }
}

pub(crate) fn resolve<G: MapGame>(
    state: &mut G::State,
    sealed: &[Sealed<G::Order>],
) -> Vec<G::Event> {
    let by_power = sealed.iter().filter_map(|Sealed { seat, order, .. }| {
        let powers = G::board(state).seating.powers(*seat);
        Some((G::commander(state, powers, order)?, order.clone()))
    });
    let (orders, mut events): (Vec<_>, _) = (by_power.collect(), Vec::new());
    G::play(state, &orders, &mut events);
    while G::board(state).ending.is_none() && G::awaited(state).is_empty() {
        G::play(state, &[], &mut events);
    }
    events
}

pub(crate) fn parse<G: MapGame>(view: &G::View, line: &str) -> Result<G::Order, Refusal> {
    let desk = G::desk_of(view);
    let position = desk.position();
    let complete = |order| G::complete(view, &desk, &position, order);
    if let Ok(Ok(order)) = line.parse::<Order>().map(|order| complete(order.into())) {
        return Ok(order);
    }
    let mut words = Words::new(brink_maps::europe(), line);
    let readings = G::read(&mut words)?;
    words.finish()?;
    Ok(readings.settle(|order| complete(order).map_err(|refusal| refusal.0))?)
}

/// Fills in the methods of [`Game`] that follow from [`MapGame`].
macro_rules! map_game_methods {
    () => {
        const CASES: Option<$crate::cases::Runner> = Some($crate::cases::Runner::of::<Self>());

        const ONLY_SEALED: bool = true;

        fn seats(
            options: &brink_protocol::Options,
            players: u8,
        ) -> Result<Vec<brink_protocol::SeatTitle>, $crate::SetupError> {
            let map = brink_maps::europe();
            $crate::foreign::Layout::of_options(options, players)?;
            Ok($crate::board::Seating::new(map, options, players).titles(map))
        }

        fn decision(state: &Self::State) -> $crate::Decision {
            $crate::board::decision::<Self>(state)
        }

        fn resolve(
            state: &mut Self::State,
            orders: &[$crate::Sealed<Self::Order>],
        ) -> Vec<Self::Event> {
            $crate::board::resolve::<Self>(state, orders)
        }

        fn board_view(view: &Self::View) -> Option<&brink_protocol::games::board::BoardView> {
            Some(view.as_ref())
        }

        fn survivors(state: &Self::State) -> Vec<brink_protocol::SeatId> {
            Self::board(state).survivors()
        }

        fn ending(state: &Self::State) -> Option<&brink_protocol::Ending> {
            Self::board(state).ending.as_ref()
        }

        fn end(state: &mut Self::State, ending: brink_protocol::Ending) {
            Self::board_mut(state).ending = Some(ending);
        }

        fn parse(view: &Self::View, line: &str) -> Result<Self::Order, $crate::Refusal> {
            $crate::board::parse::<Self>(view, line)
        }
    };
}
pub(crate) use map_game_methods;
