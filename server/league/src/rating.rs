//! Ratings, by Weng and Lin's method for games of many players.

use skillratings::MultiTeamOutcome;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team};

use crate::Placing;

/// A rating is provisional until it rests on this many games.
pub const PROVISIONAL_GAMES: u32 = 5;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Skill {
    pub rating: f64,
    pub uncertainty: f64,
}

impl Default for Skill {
    fn default() -> Self {
        Self { rating: 1500.0, uncertainty: 150.0 }
    }
}

/// Each person's skill after a game. More points is a better place, and leaving is the last.
pub fn rate(field: &[(&Placing, Skill)]) -> Vec<Skill> {
    // Each rival counts as a duel, so a large table needs more luck in each to move a rating alike.
    let beta = 100.0 * (field.len() as f64).sqrt();
    let config = WengLinConfig { beta, ..WengLinConfig::new() };
    let worth = |it: &Placing| if it.left { -1.0 } else { it.points };
    let rank = |own: &Placing| field.iter().filter(|(it, _)| worth(it) > worth(own)).count();
    let teams: Vec<_> = field
        .iter()
        .map(|(_, it)| [WengLinRating { rating: it.rating, uncertainty: it.uncertainty }])
        .collect();
    let places = field.iter().map(|(it, _)| MultiTeamOutcome::new(1 + rank(it)));
    let ranked: Vec<_> = teams.iter().map(|team| &team[..]).zip(places).collect();
    let after = weng_lin_multi_team(&ranked, &config).into_iter().flatten().zip(field);
    let skill = |(new, (placing, old)): (WengLinRating, &(&Placing, Skill))| Skill {
        rating: if placing.replacement { new.rating.max(old.rating) } else { new.rating },
        uncertainty: new.uncertainty,
    };
    after.map(skill).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn leaving_is_last_and_a_replacement_cannot_lose() {
        let placed = |points| Placing { points, ..Placing::default() };
        let placings = [
            placed(100.0),
            placed(0.0),
            Placing { left: true, ..placed(0.0) },
            Placing { replacement: true, ..placed(0.0) },
        ];
        let strong = Skill { rating: 1900.0, ..Skill::default() };
        let field = placings
            .each_ref()
            .map(|it| (it, if it.replacement { strong } else { Skill::default() }));
        let [won, lost, left, replacement] = rate(&field)[..] else { panic!() };
        assert!(won.rating > 1500.0 && won.rating > lost.rating && lost.rating > left.rating);
        assert!(left.rating < 1500.0 && won.uncertainty < Skill::default().uncertainty);
        assert_eq!(replacement.rating, strong.rating);
    }
}
