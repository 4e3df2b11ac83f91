//! What a bot has noticed in its own seat's views, kept from one decision to the next.

use std::collections::BTreeMap;

use brink_maps::{Phase, PhaseKind, Place, ProvinceId, Season};
use brink_protocol::SeatId;
use brink_protocol::games::board::BoardView;
use brink_protocol::games::cities::CitiesView;
use serde::{Deserialize, Serialize};

/// A move that has failed so many seasons running gets a rest.
const PATIENCE: u8 = 3;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Memory {
    /// The last moves that it saw open.
    #[serde(skip_serializing_if = "Option::is_none")]
    phase: Option<Phase>,
    /// The moves that it ordered then.
    tried: Vec<[ProvinceId; 2]>,
    /// Where moves had failed before that, and for how many seasons running.
    failed: BTreeMap<ProvinceId, u8>,
    centres: Vec<ProvinceId>,
    /// By seat: it rises with each centre taken from the bot, and fades each year.
    harm: BTreeMap<u8, u8>,
    /// In Cities: the last turn seen, and by seat the nukes fired before it.
    turn: u32,
    fired: Vec<u32>,
}

impl Memory {
    /// Asked again in the same phase, it notices nothing twice.
    pub fn observe(&mut self, seat: SeatId, board: &BoardView) {
        if board.phase.kind() != PhaseKind::Movement
            || self.phase.replace(board.phase) == Some(board.phase)
        {
            return;
        }
        let stuck = |[from, to]: &[ProvinceId; 2]| {
            let is_refilled =
                self.tried.iter().any(|it| it[1] == *from) && board.has_unit(seat, *to);
            board.has_unit(seat, *from) && !is_refilled
        };
        let streak = |[_, to]: [ProvinceId; 2]| {
            (to, self.failed.get(&to).map_or(1, |it| it.saturating_add(1)))
        };
        self.failed = self.tried.iter().copied().filter(stuck).map(streak).collect();
        if board.phase.season() == Season::Spring {
            self.harm.values_mut().for_each(|harm| *harm -= 1);
            self.harm.retain(|_, harm| *harm > 0);
        }
        let takers =
            self.centres.iter().filter_map(|centre| board.seat_of(*board.owners.get(centre)?));
        for taker in takers.filter(|&it| it != seat) {
            let harm = self.harm.entry(taker.0).or_default();
            *harm = (*harm + 2).min(6);
        }
        self.centres = board.owners.keys().copied().filter(|&it| board.owns(seat, it)).collect();
    }

    pub fn observe_cities(&mut self, view: &CitiesView) {
        if std::mem::replace(&mut self.turn, view.turn) < view.turn {
            self.fired.resize(view.nations.len(), 0);
            view.strikes.iter().for_each(|strike| self.fired[strike.by.index()] += strike.nukes);
        }
    }

    /// Takes the orders of a phase of moves, in canonical notation.
    pub fn note_orders(&mut self, lines: &[String]) {
        let ends = |line: &String| {
            let ["A" | "F" | "W", from, "-", to, ..] = line.split(' ').collect::<Vec<_>>()[..]
            else {
                return None;
            };
            let province = |word: &str| word.parse::<Place>().ok().map(|place| place.province);
            Some([province(from)?, province(to)?])
        };
        self.tried = lines.iter().filter_map(ends).collect();
    }

    /// Where it has been failing to get in.
    pub fn dead_ends(&self) -> impl Iterator<Item = ProvinceId> {
        self.failed.iter().filter(|(_, streak)| **streak >= PATIENCE).map(|(&at, _)| at)
    }

    pub fn harm(&self, by: SeatId) -> u8 {
        self.harm.get(&by.0).copied().unwrap_or(0)
    }

    pub fn fired(&self) -> &[u32] {
        &self.fired
    }

    /// Whether a nation has, after three turns, fired under a third of what the others have on average.
    pub fn is_hoarder(&self, seat: SeatId) -> bool {
        let (all, nations) = (self.fired.iter().sum::<u32>(), self.fired.len() as u32);
        self.fired
            .get(seat.index())
            .is_some_and(|&own| self.turn > 3 && 3 * own * (nations - 1) < all - own)
    }
}
