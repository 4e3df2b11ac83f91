//! Whole games of bots, with no table and no network, checked as they go.

use std::collections::BTreeMap;

use brink_protocol::{EndingKind, Options, SeatId, Verdict, Viewer};
use brink_rules::{
    Position, Rules, Seeds, Setup, SetupError, Step, StoredOrder, TURN_LIMIT, Timing,
};
use rand::{RngCore, SeedableRng};
use serde::Serialize;

use crate::{Dice, Level, Turn};

const DEFAULT_TURN_LIMIT: u32 = 40;

/// Far more than any phase needs: a game that gets here is going round in circles.
const STEPS_A_PHASE: u32 = 20_000;

/// A series of games between bots.
pub struct Simulation {
    rules: &'static dyn Rules,
    options: Options,
    players: u8,
    /// One a seat, in the first game.
    levels: Vec<Level>,
}

/// One game's result: a line of `brink-server simulate`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    pub seed: u64,
    pub phases: u32,
    pub winners: Vec<SeatId>,
    pub end: EndingKind,
    pub bots: Vec<&'static str>,
    pub counts: BTreeMap<&'static str, u64>,
}

/// A broken invariant, or a bot's illegal order: a fault of ours, not of the input.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("seed {seed}, phase {phase}: {fault}")]
pub struct SimulationError {
    pub seed: u64,
    pub phase: String,
    pub fault: String,
}

impl Simulation {
    /// A short list of levels repeats its last, and an empty one means the default level.
    pub fn new(
        rules: &'static dyn Rules,
        options: &Options,
        players: Option<u8>,
        levels: &[Level],
    ) -> Result<Self, SetupError> {
        let options = options.clone().or(TURN_LIMIT.key, DEFAULT_TURN_LIMIT);
        let players = players.unwrap_or(rules.info().usual_players);
        let seats = rules.seats(&options, players)?.len();
        let last = levels.last().copied().unwrap_or_default();
        let levels = levels.iter().copied().chain(std::iter::repeat(last)).take(seats).collect();
        Ok(Self { rules, options, players, levels })
    }

    pub fn seats(&self) -> usize {
        self.levels.len()
    }

    /// Plays game number `game` of the series: its seed is `first_seed + game`, and the levels
    /// have turned that many seats.
    pub fn play(&self, first_seed: u64, game: u64) -> Result<Outcome, SimulationError> {
        self.watch(first_seed, game, |_, _| {})
    }

    /// As [`Simulation::play`], showing each position and the step taken from it.
    pub fn watch(
        &self,
        first_seed: u64,
        game: u64,
        mut watcher: impl FnMut(&Position, &Step),
    ) -> Result<Outcome, SimulationError> {
        let seed = first_seed.wrapping_add(game);
        let fail =
            |phase: &str, fault: String| SimulationError { seed, phase: phase.into(), fault };
        let mut levels = self.levels.clone();
        levels.rotate_right((game % self.seats() as u64) as usize);
        let setup = Setup {
            options: self.options.clone(),
            players: self.players,
            seeds: Seeds::from_number(seed),
        };
        let mut position = self.rules.start(&setup).map_err(|error| fail("", error.to_string()))?;
        let mut dice = Dice::seed_from_u64(seed);
        let mut memories = vec![String::new(); levels.len()];
        let (mut phases, mut steps, mut counts) = (0, 0, BTreeMap::new());
        loop {
            if let Some(ending) = position.ending() {
                let bots = levels.iter().map(|level| level.name()).collect();
                let (winners, end) = (ending.winners.clone(), ending.kind);
                return Ok(Outcome { seed, phases, winners, end, bots, counts });
            }
            let phase = position.decision().phase;
            let step = self
                .step(&position, &levels, &mut memories, &mut dice)
                .map_err(|fault| fail(&phase, fault))?;
            step.invariants().map_err(|fault| fail(&phase, fault))?;
            for kind in step.kinds() {
                *counts.entry(kind).or_default() += 1;
            }
            watcher(&position, &step);
            position = step.after;
            steps += 1;
            if position.ending().is_some() || position.decision().phase != phase {
                (phases, steps) = (phases + 1, 0);
            } else if steps > STEPS_A_PHASE {
                return Err(fail(&phase, "the phase never ends".into()));
            }
        }
    }

    /// Asks each awaited bot in turn, until one acts or all have sealed their orders.
    fn step(
        &self,
        position: &Position,
        levels: &[Level],
        memories: &mut [String],
        dice: &mut Dice,
    ) -> Result<Step, String> {
        let awaited = position.decision().awaited;
        if awaited.is_empty() {
            return Err("nobody is awaited".into());
        }
        let mut sealed = Vec::new();
        for seat in awaited {
            let view = position.view(Viewer::Seat(seat));
            let level = levels[seat.index()];
            let illegal = |line: &str, reason: &str| {
                format!("the {level} bot in seat {} ordered {line:?}: {reason}", seat.0)
            };
            let lines = Turn::new(level, seat, &view, dice.next_u64())
                .play(&mut memories[seat.index()])
                .map_err(|error| error.to_string())?;
            if let Some(line) = lines.first()
                && self.rules.timing(&view, line).is_some_and(|timing| timing != Timing::Sealed)
            {
                let acted = position.act(seat, line);
                return acted.map(|(_, step)| step).map_err(|reason| illegal(line, &reason.0));
            }
            let review = self.rules.review(&view, &lines).map_err(|error| error.to_string())?;
            for (line, verdict) in lines.iter().zip(&review.verdicts) {
                if let Verdict::Refused { reason } = verdict {
                    return Err(illegal(line, reason));
                }
            }
            for text in review.standing {
                sealed.push(StoredOrder { seat, text, received: sealed.len() as u64 });
            }
        }
        Ok(position.resolve(&sealed))
    }
}
