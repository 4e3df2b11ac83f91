//! A bot's temperament, its friend and its target.

use std::fmt;

use brink_maps::{Map, ProvinceId};
use brink_protocol::games::board::BoardView;
use brink_protocol::{DealStanding, Pact, SeatId, TableId};
use brink_rules::{Briefing, Counsel};
use rand::{Rng, SeedableRng};

use super::outlook::{Outlook, as_at_the_start, centres_held};
use crate::{Dice, Promises};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Temperament {
    /// Makes long deals.
    Steadfast,
    /// Makes only short ones.
    Cautious,
    /// Prefers a weak target and, at `hard`, stabs when it pays.
    Opportunistic,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Attitude {
    Friendly,
    Neutral,
    Hostile,
    /// It has been betrayed.
    Vengeful,
}

/// Chance that is fixed for a table and two seats, whichever comes first.
fn fate(table: TableId, a: SeatId, b: SeatId) -> Dice {
    let mix = |sum: u64, byte: u8| sum.wrapping_mul(257).wrapping_add(byte.into());
    let bytes = table.to_string().into_bytes().into_iter().chain([a.min(b).0, a.max(b).0]);
    Dice::seed_from_u64(bytes.fold(0, mix))
}

impl Temperament {
    pub fn of(table: TableId, seat: SeatId) -> Self {
        let all = [Self::Steadfast, Self::Cautious, Self::Opportunistic];
        all[usize::from(fate(table, seat, seat).random_range(0..3_u8))]
    }

    /// The turns for which it gives its word.
    pub(super) fn longest_deal(self) -> u8 {
        match self {
            Self::Steadfast => 6,
            Self::Opportunistic => 4,
            Self::Cautious => 2,
        }
    }
}

impl fmt::Display for Temperament {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

impl fmt::Display for Attitude {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

pub(crate) struct Stance<'a> {
    pub(super) briefing: &'a Briefing<'a>,
    pub(super) seat: SeatId,
    pub(super) foggy: bool,
    /// Under fog, as at the start.
    pub(super) board: Option<BoardView>,
    scores: Vec<u32>,
    pub temperament: Temperament,
    pub(super) neighbours: Vec<SeatId>,
    /// A rival that everyone must stop.
    pub(super) menace: Option<SeatId>,
    pub target: Option<SeatId>,
    pub(super) friend: Option<SeatId>,
}

impl<'a> Stance<'a> {
    pub fn of(briefing: &'a Briefing<'a>) -> Self {
        let (seat, seen) = (briefing.seat, briefing.rules.board_in(briefing.view));
        let opening = seen.as_ref().filter(|board| board.sight.is_some()).map(as_at_the_start);
        let scores = || briefing.rules.scores_in(briefing.view);
        let mut stance = Self {
            briefing,
            seat,
            foggy: opening.is_some(),
            scores: opening.as_ref().map_or_else(scores, centres_held),
            board: opening.or(seen),
            temperament: Temperament::of(briefing.table, seat),
            neighbours: Vec::new(),
            menace: None,
            target: None,
            friend: None,
        };
        let outlook = stance.outlook(seat);
        let neighbours: Vec<SeatId> = outlook.rivals().filter(|&it| outlook.is_near(it)).collect();
        let needed = stance.board.as_ref().and_then(|board| board.centres_to_win);
        let leader = outlook.rivals().max_by_key(|&it| stance.score(it));
        let is_close = |size: u32| match (needed, &stance.board) {
            (Some(needed), _) => 3 * size >= 2 * u32::from(needed),
            (None, board) => board.is_none(),
        };
        let is_sole = |it| {
            SeatId::all(stance.scores.len())
                .all(|other| other == it || stance.score(other) < stance.score(it))
        };
        let menace = leader.filter(|&it| is_sole(it) && is_close(stance.score(it)));
        let by_enmity = |a: &SeatId, b: &SeatId| stance.enmity(*a).total_cmp(&stance.enmity(*b));
        let target = menace.or(neighbours.iter().copied().max_by(by_enmity));
        let friend = neighbours.iter().copied().filter(|&it| Some(it) != target).min_by(by_enmity);
        drop(outlook);
        (stance.neighbours, stance.menace, stance.target, stance.friend) =
            (neighbours, menace, target, friend);
        stance
    }

    fn enmity(&self, rival: SeatId) -> f32 {
        let (mine, theirs) = (self.score(self.seat) as f32, self.score(rival) as f32);
        let greed = if self.temperament == Temperament::Opportunistic { 0.6 } else { 0.2 };
        fate(self.briefing.table, self.seat, rival).random::<f32>()
            + greed * (mine - theirs) / (mine + theirs)
            + self.homes_held_by(rival).count() as f32
    }

    pub(super) fn score(&self, seat: SeatId) -> u32 {
        self.scores.get(seat.index()).copied().unwrap_or(0)
    }

    pub(super) fn name(&self, seat: SeatId) -> &str {
        self.briefing.names.get(seat.index()).copied().unwrap_or_default()
    }

    pub(super) fn map(&self) -> Option<&'static Map> {
        brink_maps::by_id(&self.board.as_ref()?.map)
    }

    pub(super) fn counsel(&self) -> Counsel<'a> {
        Counsel::new(self.briefing.rules, self.briefing.view, self.briefing.names.iter().copied())
    }

    /// The bot's home centres that a rival owns.
    pub(super) fn homes_held_by(&self, rival: SeatId) -> impl Iterator<Item = ProvinceId> {
        self.board.iter().zip(self.map()).flat_map(move |(board, map)| {
            let own = board.powers.iter().filter(|power| power.seat == Some(self.seat));
            let homes = own.filter_map(|it| map.power(it.id)).flat_map(|power| &power.centres);
            homes.copied().filter(move |&centre| board.owns(rival, centre))
        })
    }

    /// The deals that it may go by in talking to a seat. Another bot tells nobody what it learns.
    /// Under fog there are none, since even a breach is a secret.
    pub(super) fn pacts_for(&self, other: SeatId) -> impl Iterator<Item = &'a Pact> {
        let is_person = self.briefing.people.contains(&other);
        let all = self.briefing.pacts.iter().copied();
        all.filter(move |it| !is_person || !self.foggy && it.other(self.seat) == other)
    }

    pub(super) fn outlook(&self, other: SeatId) -> Outlook<'_> {
        let promises = Promises::under(self.seat, self.pacts_for(other));
        Outlook {
            seat: self.seat,
            scores: self.scores.clone(),
            board: self.board.as_ref(),
            promises,
        }
    }

    pub(super) fn attitude(&self, other: SeatId) -> Attitude {
        let mut shared = self.pacts_for(other).filter(|it| it.other(self.seat) == other);
        if Promises::under(self.seat, self.pacts_for(other)).grudge(other) > 0 {
            Attitude::Vengeful
        } else if self.target == Some(other) {
            Attitude::Hostile
        } else if self.friend == Some(other) || shared.any(|it| it.standing == DealStanding::Agreed)
        {
            Attitude::Friendly
        } else {
            Attitude::Neutral
        }
    }

    /// The same throughout a season, for one listener.
    pub(super) fn dice(&self, other: SeatId) -> Dice {
        Dice::seed_from_u64(self.briefing.seed ^ u64::from(other.0) << 32)
    }
}
