//! The score over games that follow each other by rematch.

use std::cmp::Reverse;

use brink_protocol::{Ending, Score};
use serde::{Deserialize, Serialize};

use super::Seating;
use crate::PlayerId;
use crate::stored::{Tracked, part};

/// How many people's scores go on to the next game.
const PEOPLE: usize = 100;

/// Everyone's results, the best first.
pub(crate) type Scores = Vec<(PlayerId, Score)>;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Evening {
    /// From the games before this one.
    earlier: Tracked<Scores>,
}

part!(Evening { earlier });

impl Evening {
    pub fn carry_on(&mut self, earlier: Scores) {
        self.earlier.set(earlier);
    }

    pub fn rename(&mut self, player: PlayerId, name: &str) {
        if let Some(at) = self.earlier.iter().position(|it| it.0 == player && it.1.name != name) {
            name.clone_into(&mut self.earlier.edit()[at].1.name);
        }
    }

    /// Whether this person played in an earlier game, and so knows how it ended.
    pub fn is_known_to(&self, player: PlayerId) -> bool {
        self.earlier.iter().any(|(known, _)| *known == player)
    }

    /// With this game's result, if it has one.
    pub fn scores(&self, seating: &Seating, ending: Option<&Ending>) -> Scores {
        let mut scores = self.earlier.clone();
        let Some(Ending { winners, .. }) = ending else { return scores };
        for (id, seat) in seating.seats() {
            let Some(member) = seat.owner().and_then(|it| seating.person(it)) else { continue };
            let earlier = scores.extract_if(.., |(player, _)| *player == member.id).next();
            let mut score = earlier.map(|(_, score)| score).unwrap_or_default();
            score.name.clone_from(&member.name);
            score.played += 1;
            score.won += u32::from(*winners == [id]);
            score.shared += u32::from(winners.len() > 1 && winners.contains(&id));
            scores.push((member.id, score));
        }
        scores.sort_by_key(|(_, it)| (Reverse((it.won, it.shared)), it.name.clone()));
        scores.truncate(PEOPLE);
        scores
    }
}
