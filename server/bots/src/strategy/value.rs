//! `expert`'s value function: the chance of owning a centre after the next fall, from the units in
//! and round it. [`train`] learns the weights from games between our own bots.

use std::sync::LazyLock;

use brink_maps::{PhaseKind, Season};
use brink_protocol::games::board::BoardView;
use brink_protocol::{Options, SeatId, Viewer};
use brink_rules::standard::Standard;
use rand::SeedableRng;
use rand::seq::SliceRandom;

use super::battle::Battle;
use super::theatre::Theatre;
use crate::{Dice, Level, Simulation};

const FEATURES: usize = 7;
/// By who stands in the centre, whether the side owns it, and whether a fall has just been played.
const CASES: usize = 12;
const EPOCHS: u8 = 12;
const FIRST_RATE: f32 = 0.02;

type Weights = [[f32; FEATURES]; CASES];

static WEIGHTS: LazyLock<Weights> =
    LazyLock::new(|| serde_json::from_str(include_str!("value.json")).expect("a test reads them"));

/// One centre, as one side sees it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Situation {
    case: usize,
    features: [f32; FEATURES],
}

impl Situation {
    /// `holder` is whether the unit in the centre is the side's. The strengths are the side's, its
    /// strongest rival's and the other rivals'.
    pub fn new(holder: Option<bool>, owns: bool, is_fall: bool, strengths: [f32; 3]) -> Self {
        let [own, rival, rest] = strengths.map(|it| it.min(4.0));
        let holder = holder.map_or(0, |is_own| 1 + usize::from(is_own));
        Self {
            case: 4 * holder + 2 * usize::from(owns) + usize::from(is_fall),
            features: [1.0, own, rival, rest, own.min(1.0), rival.min(1.0), own * rival / 2.0],
        }
    }

    pub fn prospect(&self) -> f32 {
        self.under(&WEIGHTS)
    }

    /// A square root, unlike `exp`, gives the same bits on every platform.
    fn under(&self, weights: &Weights) -> f32 {
        let lead: f32 = weights[self.case].iter().zip(self.features).map(|(a, b)| a * b).sum();
        0.5 + 0.5 * lead / (1.0 + lead * lead).sqrt()
    }
}

/// Plays standard games between bots of one level, and gives the text of `value.json`.
pub fn train(level: Level, games: u64) -> Result<String, Box<dyn std::error::Error>> {
    let options = Options::default().or(brink_rules::TURN_LIMIT.key, 15);
    let series = Simulation::new(&Standard, &options, None, &[level])?;
    let mut lessons = Vec::new();
    for game in 0..games {
        let mut boards = Vec::new();
        series.watch(0, game, |_, step| {
            boards.extend(step.after.view(Viewer::Seat(SeatId(0))).open::<BoardView>());
        })?;
        boards.retain(|board| board.phase.kind() != PhaseKind::Retreats);
        // What is left is the board after each spring, and after each fall before its builds.
        let is_autumn = |board: &BoardView| board.phase.season() == Season::Fall;
        boards.dedup_by_key(|board| is_autumn(board));
        for (nth, board) in boards.iter().enumerate() {
            if let Some(later) = boards[nth + 1..].iter().find(|it| !is_autumn(it)) {
                lessons.extend(outcomes(board, !is_autumn(board), later));
            }
        }
    }
    let rows = fit(lessons).map(|row| format!("  {row:.3?}"));
    Ok(format!("[\n{}\n]\n", rows.join(",\n")))
}

/// Each side's situation at each centre that it has a stake in, and whether it owned it later.
fn outcomes(board: &BoardView, is_fall: bool, later: &BoardView) -> Vec<(Situation, bool)> {
    let Some(mut theatre) = Theatre::new(board, &Standard::desk(board).position()) else {
        return Vec::new();
    };
    theatre.is_fall = is_fall;
    let of = |(side, seat)| {
        let situations = Battle::around(&theatre, side).situations(side).into_iter();
        let theatre = &theatre;
        situations.map(move |(area, it)| (it, later.owns(seat, theatre.chart.id(area))))
    };
    SeatId::all(theatre.size.len()).enumerate().flat_map(of).collect()
}

/// Logistic regression, by gradient descent.
fn fit(mut lessons: Vec<(Situation, bool)>) -> Weights {
    let (mut weights, dice) = ([[0.0; FEATURES]; CASES], &mut Dice::seed_from_u64(0));
    for epoch in 1..=EPOCHS {
        lessons.shuffle(dice);
        let rate = FIRST_RATE / f32::from(epoch * epoch);
        for (situation, owned) in &lessons {
            let error = f32::from(*owned) - situation.under(&weights);
            for (weight, feature) in weights[situation.case].iter_mut().zip(situation.features) {
                *weight += rate * error * feature;
            }
        }
    }
    weights
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_has_learnt_that_friends_help_and_rivals_hurt() {
        for (holder, owns) in [(Some(true), true), (Some(true), false), (Some(false), false)] {
            let chance =
                |own, rival| Situation::new(holder, owns, false, [own, rival, 0.0]).prospect();
            assert!(chance(2.0, 0.0) > chance(1.0, 1.0) && chance(1.0, 1.0) > chance(0.0, 3.0));
        }
    }

    #[test]
    fn the_trainer_gives_weights_that_keep_a_guarded_centre() {
        let weights = serde_json::from_str(&train(Level::Easy, 1).unwrap()).unwrap();
        assert!(Situation::new(Some(true), true, false, [1.0, 0.0, 0.0]).under(&weights) > 0.8);
    }
}
