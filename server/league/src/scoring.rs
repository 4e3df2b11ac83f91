//! What a finished game is worth to each seat.

use brink_protocol::{Ending, EndingKind, Scoring, SeatId, Time};
use serde::{Deserialize, Serialize};

use crate::Player;

const OPEN_TRIBUTE_SOLO: f64 = 340.0;

/// All that ratings and standings are worked out from.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GameResult {
    pub game: String,
    pub ended: Time,
    pub rated: bool,
    /// One for each seat in order, and then one for each person who was replaced.
    pub placings: Vec<Placing>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Placing {
    pub seat: String,
    pub player: Option<Player>,
    /// Nothing, for someone who left.
    pub points: f64,
    pub won: bool,
    pub left: bool,
    pub replacement: bool,
}

/// By seat. `counts` are each seat's centres or cities, and absent for the eliminated.
pub fn points(scoring: Scoring, ending: &Ending, counts: &[Option<u32>]) -> Vec<f64> {
    let share = |weight: &dyn Fn(SeatId, Option<u32>) -> u32, prize: f64| -> Vec<f64> {
        let weights = SeatId::all(counts.len()).zip(counts).map(|(seat, &it)| weight(seat, it));
        let all = weights.clone().sum::<u32>().max(1);
        weights.map(|it| prize * f64::from(it) / f64::from(all)).collect()
    };
    let won = |seat, _| u32::from(ending.winners.contains(&seat));
    match (ending.kind, scoring) {
        (EndingKind::Nobody, _) => vec![0.0; counts.len()],
        (EndingKind::Victory, Scoring::OpenTribute) => share(&won, OPEN_TRIBUTE_SOLO),
        (EndingKind::Victory, _) => share(&won, 100.0),
        (_, Scoring::OpenTribute) => open_tribute(counts),
        (_, Scoring::SumOfSquares) => share(&|_, count| count.unwrap_or(0).pow(2), 100.0),
        _ => share(&|_, count| count.is_some().into(), 100.0),
    }
}

/// The eliminated pay too. On a large map a payment can pass what a seat has, and leaves it nothing.
fn open_tribute(counts: &[Option<u32>]) -> Vec<f64> {
    let top = counts.iter().flatten().copied().max().unwrap_or(0);
    let leaders = counts.iter().filter(|&&it| it == Some(top)).count() as u32;
    let tribute: u32 = counts.iter().map(|it| top - it.unwrap_or(0)).sum();
    let score = |count: u32| match top - count {
        0 => 34 + 3 * count + tribute / leaders.pow(2),
        behind => (34 + 3 * count).saturating_sub(behind),
    };
    counts.iter().map(|count| f64::from(count.map_or(0, score))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scored(scoring: Scoring, kind: EndingKind, winners: &[u8], counts: [u32; 7]) -> Vec<f64> {
        let winners = winners.iter().copied().map(SeatId).collect();
        let ending = Ending { kind, winners, reason: String::new() };
        let all = points(scoring, &ending, &counts.map(|it| Some(it).filter(|&it| it > 0)));
        all.into_iter().map(|it| (it * 100.0).round() / 100.0).collect()
    }

    #[test]
    fn each_system_scores_a_draw() {
        let draw = |scoring, counts| scored(scoring, EndingKind::Draw, &[], counts);
        let counts = [12, 10, 8, 4, 0, 0, 0];
        assert_eq!(draw(Scoring::DrawSize, counts), [25.0, 25.0, 25.0, 25.0, 0.0, 0.0, 0.0]);
        assert_eq!(draw(Scoring::SumOfSquares, counts), [44.44, 30.86, 19.75, 4.94, 0.0, 0.0, 0.0]);
        // The tribute is 2 + 4 + 8 + 3 × 12.
        assert_eq!(draw(Scoring::OpenTribute, counts), [120.0, 62.0, 54.0, 38.0, 0.0, 0.0, 0.0]);
        // Two leaders each get a quarter of 43.
        assert_eq!(
            draw(Scoring::OpenTribute, [11, 11, 9, 3, 0, 0, 0]),
            [77.0, 77.0, 59.0, 35.0, 0.0, 0.0, 0.0]
        );
    }

    #[test]
    fn a_solo_takes_all_and_a_coalition_shares_it() {
        let counts = [18, 10, 6, 0, 0, 0, 0];
        for (scoring, all) in [
            (Scoring::DrawSize, 100.0),
            (Scoring::SumOfSquares, 100.0),
            (Scoring::OpenTribute, 340.0),
        ] {
            assert_eq!(scored(scoring, EndingKind::Victory, &[0], counts)[..2], [all, 0.0]);
            assert_eq!(
                scored(scoring, EndingKind::Victory, &[0, 2], counts)[..3],
                [all / 2.0, 0.0, all / 2.0]
            );
            assert_eq!(scored(scoring, EndingKind::Nobody, &[], counts), [0.0; 7]);
        }
    }
}
