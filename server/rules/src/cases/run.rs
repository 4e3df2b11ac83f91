//! Plays a case phase by phase.

use std::time::Duration;

use brink_judge::{Order, Piece, Words};
use brink_maps::{Phase, PhaseKind, PowerId, UnitKind, europe};
use brink_protocol::{Options, ReportLine, Tone, Viewer};

use super::Stats;
use super::file::{self, Case, OrderResult, Played, PlayedStep, Step, by_power};
use crate::board::{FOG, MapGame};
use crate::{Seeds, Setup};

type Clock<'a> = &'a dyn Fn() -> Duration;
type Play = fn(&Case, &Options, Clock<'_>, &mut Stats) -> Result<String, String>;

/// One game's way of playing cases.
#[derive(Clone, Copy)]
pub struct Runner(pub(super) Play);

impl Runner {
    pub(crate) const fn of<G: MapGame>() -> Self {
        Self(play::<G>)
    }
}

/// A case has a seat for every power and hides nothing. It plays on after a game would end.
fn play<G: MapGame>(
    case: &Case,
    options: &Options,
    clock: Clock<'_>,
    stats: &mut Stats,
) -> Result<String, String> {
    let options = options.clone().with(FOG.key, false);
    let mut state = G::setup(&Setup { options, players: 7, seeds: Seeds::from_number(0) });
    case.set_up(G::board_mut(&mut state))?;
    G::load_case(&mut state, case.state.clone().unwrap_or_default())
        .map_err(|fault| format!("state: {fault}"))?;
    let mut steps: Vec<PlayedStep> = Vec::new();
    for (number, step) in (1..).zip(&case.steps) {
        let previous = steps.last().map(|step| step.phase);
        let played = play_step::<G>(&mut state, step, previous, clock, stats);
        steps.push(played.map_err(|fault| format!("step {number}: {fault}"))?);
    }
    serde_json::to_string(&Played { id: &case.id, steps }).map_err(|error| error.to_string())
}

fn play_step<G: MapGame>(
    state: &mut G::State,
    step: &Step,
    previous: Option<Phase>,
    clock: Clock<'_>,
    stats: &mut Stats,
) -> Result<PlayedStep, String> {
    let phase = match &step.phase {
        Some(text) => file::phase(text)?,
        None => G::board(&past_idle_winter::<G>(state)).phase,
    };
    while G::board(state).phase < phase {
        G::play(state, &[], &mut Vec::new());
    }
    let (open, no_orders) = (G::board(state).phase, Default::default());
    let written = file::entries(step.orders.as_ref().unwrap_or(&no_orders))?;
    if open > phase {
        let was_skipped = phase.kind() == PhaseKind::Retreats && phase.next() == open;
        if !was_skipped || previous == Some(phase) {
            return Err(format!("{phase} is over; the next phase is {open}"));
        }
        let refuse =
            |(power, text): (_, &String)| illegal(power, text, "No unit can retreat".into());
        return Ok(position::<G>(state, phase, written.into_iter().map(refuse).collect()));
    }

    let (mut orders, mut results) = (Vec::new(), Vec::new());
    for (power, text) in written {
        match read::<G>(state, power, text) {
            Ok(order) => orders.push((power, order)),
            Err(reason) => results.push(illegal(power, text, reason)),
        }
    }
    let (before, mut events) = (state.clone(), Vec::with_capacity(orders.len() + 8));
    let start = clock();
    G::play(state, &orders, &mut events);
    if phase.kind() == PhaseKind::Movement {
        stats.adjudication += clock().saturating_sub(start);
        stats.movement_phases += 1;
    }
    let report = G::report(&before, state, &events, Viewer::Everything);
    results.extend(report.lines.into_iter().filter_map(result));
    Ok(position::<G>(state, phase, results))
}

/// An exact spelling is taken as written, legal or not. Anything looser is read as a player's is,
/// and so is a name such as `tyr`, which to a fleet may be a sea.
pub(crate) fn read<G: MapGame>(
    state: &G::State,
    power: PowerId,
    text: &str,
) -> Result<G::Order, String> {
    let exact = text.parse::<Order>().ok();
    let is_plain = |id| {
        europe()
            .province(id)
            .is_some_and(|it| !text.contains('F') || it.places(UnitKind::Fleet).next().is_some())
    };
    if let Some(order) = exact.filter(|order| order.provinces().all(is_plain)) {
        return Ok(order.into());
    }
    let as_a_player = || {
        let seat = G::board(state).seating.seat_of(power).expect("every power has a seat");
        G::parse(&G::view(state, Viewer::Seat(seat)), text).map_err(|refusal| refusal.0)
    };
    let mut words = Words::new(europe(), text);
    let read = match G::read(&mut words).and_then(|readings| words.finish().map(|()| readings)) {
        Ok(readings) if readings.is_doubtful() => {
            as_a_player().or_else(|reason| readings.settle(Ok).map_err(|_| reason))
        }
        Ok(readings) => readings.settle(Ok).map_err(|error| error.to_string()),
        Err(error) => Err(error.to_string()),
    };
    read.or_else(|reason| exact.map(Into::into).ok_or(reason))
}

fn illegal(power: PowerId, order: &str, reason: String) -> OrderResult {
    OrderResult { power: &europe()[power].key, order: order.into(), outcome: "illegal", reason }
}

fn result(line: ReportLine) -> Option<OrderResult> {
    let power = &europe()[line.power.filter(|_| !line.order.is_empty())?].key;
    let outcome = match line.tone {
        _ if line.kind == "illegal" => "illegal",
        Tone::Failure => "failed",
        _ => "succeeded",
    };
    Some(OrderResult { power, order: line.order, outcome, reason: line.text })
}

/// The state as the next phase to be played finds it.
fn past_idle_winter<G: MapGame>(state: &G::State) -> G::State {
    let mut state = state.clone();
    if G::board(&state).phase.kind() == PhaseKind::Adjustments && G::awaited(&state).is_empty() {
        G::play(&mut state, &[], &mut Vec::new());
    }
    state
}

fn position<G: MapGame>(state: &G::State, phase: Phase, results: Vec<OrderResult>) -> PlayedStep {
    let state = past_idle_winter::<G>(state);
    let board = G::board(&state);
    let entry = |piece: &Piece| Some((piece.owner?, piece.unit));
    PlayedStep {
        phase,
        units: by_power(board.pieces.iter().filter_map(entry)),
        dislodged: by_power(board.dislodged.iter().filter_map(|unit| entry(&unit.piece))),
        centres: by_power(board.owners.iter().map(|(centre, &power)| (power, centre))),
        state: G::case_state(&state),
        results,
    }
}
