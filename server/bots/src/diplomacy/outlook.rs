//! The plain yes or no to an offer or a motion, which is the same at every level.

use std::collections::BTreeMap;

use brink_maps::{Power, ProvinceId};
use brink_protocol::games::board::{BoardView, Piece, PowerView};
use brink_protocol::{Deal, Motion, SeatId, Terms};
use brink_rules::{Consultation, Question};
use rand::{Rng, SeedableRng};

use crate::{Dice, Promises};

/// A win is worth this many times the same share of a draw.
const AMBITION: f64 = 1.5;
/// A rival with this chance of winning gets no favours.
const MENACE: f64 = 0.5;
/// Nor is there any point in playing on against this chance.
const CERTAINTY: f64 = 0.85;
const YEARS_BEFORE_A_BLIND_DRAW: u16 = 10;

/// Whether a bot says yes. It goes along with any motion about the clock.
pub fn agrees(consultation: &Consultation<'_>) -> bool {
    let Consultation { rules, seat, view, deals, seed, question } = *consultation;
    let seen = rules.board_in(view);
    let foggy = seen.as_ref().filter(|board| board.sight.is_some());
    // Under fog even a breach is a secret: a betrayer is not told whether it was seen.
    let is_shared = |deal: &&Deal| {
        let asker = |offer: &Deal| offer.other(seat) == deal.other(seat);
        foggy.is_none() && matches!(question, Question::Offer(offer) if asker(offer))
    };
    let shared: Vec<Deal> = deals.iter().filter(is_shared).cloned().collect();
    let opening = foggy.map(as_at_the_start);
    let outlook = Outlook {
        seat,
        scores: opening.as_ref().map_or_else(|| rules.scores_in(view), centres_held),
        board: opening.as_ref().or(seen.as_ref()),
        promises: Promises::of(seat, &shared),
    };
    match question {
        Question::Motion(Motion::Draw) if foggy.is_some() => foggy.is_some_and(has_dragged_on),
        Question::Motion(Motion::Draw) => {
            AMBITION * outlook.chance(seat) * (outlook.rivals().count() + 1) as f64 <= 1.0
        }
        Question::Motion(Motion::Concede(to)) => to == seat || outlook.chance(to) >= CERTAINTY,
        Question::Motion(_) => true,
        Question::Offer(deal) => outlook.welcomes(deal, seed),
    }
}

/// All that fog leaves public: who survives, and what each held at the start.
pub(super) fn as_at_the_start(seen: &BoardView) -> BoardView {
    let map = brink_maps::by_id(&seen.map);
    let survivors = seen.powers.iter().filter(|power| !power.eliminated);
    let powers: Vec<&Power> = survivors.filter_map(|power| map?.power(power.id)).collect();
    let mut board = BoardView {
        map: seen.map.clone(),
        phase: seen.phase,
        you: Vec::new(),
        powers: seen
            .powers
            .iter()
            .map(|it| PowerView { centres: None, units: None, ..it.clone() })
            .collect(),
        units: Vec::new(),
        dislodged: Vec::new(),
        owners: BTreeMap::new(),
        closed: seen.closed.clone(),
        sight: None,
        centres_to_win: seen.centres_to_win,
        last_year: seen.last_year,
        rulebook_1971: seen.rulebook_1971,
    };
    for power in powers {
        board.units.extend(power.units.iter().map(|&unit| Piece { owner: Some(power.id), unit }));
        board.owners.extend(power.centres.iter().map(|&centre| (centre, power.id)));
    }
    board
}

fn seats(board: &BoardView) -> usize {
    board.powers.iter().filter_map(|power| power.seat).max().map_or(0, |last| last.index() + 1)
}

pub(super) fn centres_held(board: &BoardView) -> Vec<u32> {
    let held =
        |seat| board.owners.keys().filter(|&&centre| board.owns(seat, centre)).count() as u32;
    SeatId::all(seats(board)).map(held).collect()
}

/// Under fog a bot cannot say whether it is losing, so it takes a draw once the game is old.
fn has_dragged_on(board: &BoardView) -> bool {
    let first_year = if seats(board) == 2 { 1914 } else { 1901 };
    board.phase.year() >= first_year + YEARS_BEFORE_A_BLIND_DRAW
}

pub(super) struct Outlook<'a> {
    pub seat: SeatId,
    pub scores: Vec<u32>,
    pub board: Option<&'a BoardView>,
    pub promises: Promises,
}

impl Outlook<'_> {
    fn score(&self, seat: SeatId) -> u32 {
        self.scores.get(seat.index()).copied().unwrap_or(0)
    }

    /// A rough chance of winning: a lead in these games compounds.
    fn chance(&self, seat: SeatId) -> f64 {
        let weight = |score: u32| f64::from(score).powi(3);
        weight(self.score(seat)) / self.scores.iter().map(|&it| weight(it)).sum::<f64>().max(1.0)
    }

    pub fn rivals(&self) -> impl Iterator<Item = SeatId> {
        SeatId::all(self.scores.len()).filter(|&seat| seat != self.seat && self.score(seat) > 0)
    }

    fn distance(&self, province: ProvinceId) -> Option<u16> {
        let board = self.board?;
        let map = brink_maps::by_id(&board.map).filter(|map| map.province(province).is_some())?;
        board.units_of(self.seat).map(|unit| map.distance(unit.province(), province)).min()
    }

    /// Whether a rival has a centre that this seat could soon attack. With no map, all have.
    pub fn is_near(&self, rival: SeatId) -> bool {
        self.board.is_none_or(|board| {
            let mut centres = board.owners.keys().filter(|&&centre| board.owns(rival, centre));
            centres.any(|&centre| self.distance(centre).is_some_and(|steps| steps <= 2))
        })
    }

    pub fn welcomes(&self, deal: &Deal, seed: u64) -> bool {
        let other = deal.other(self.seat);
        let (mine, theirs) = (self.score(self.seat), self.score(other));
        if self.promises.grudge(other) > 0 || self.chance(other) >= MENACE {
            return false;
        }
        // The same all turn for one proposer, so that asking again changes nothing. A bot in a
        // wary mood gives its word only for a short time.
        let wary = Dice::seed_from_u64(seed ^ u64::from(other.0)).random_ratio(1, 3);
        if wary && deal.turns > 2 && theirs <= mine {
            return false;
        }
        let prey = self.is_near(other) && 3 * theirs <= 2 * mine;
        let mut others = self.rivals().filter(|&rival| rival != other);
        match (deal.terms, self.board) {
            (Terms::Peace, _) => {
                !prey && (!self.is_near(other) || others.any(|it| self.is_near(it)))
            }
            (Terms::NoFirstStrike, _) => !prey && others.next().is_some(),
            (Terms::StayOut { province, both }, Some(board)) => {
                self.can_spare(board, province, other) && (both || theirs >= mine || !prey)
            }
            (Terms::Support { by, to, .. }, Some(board)) => {
                let busy = self.promises.supports().any(|[unit, ..]| unit == by);
                let against_a_rival = others.any(|rival| board.is_held_by(rival, to));
                !busy
                    && !board.is_held_by(self.seat, to)
                    && self.promises.may_enter(board, to)
                    && (against_a_rival && theirs <= mine + 2 || self.promises.at_peace(other))
            }
            (_, None) => false,
        }
    }

    /// Whether staying out costs little: it is not this seat's, nor a centre there for the taking.
    fn can_spare(&self, board: &BoardView, province: ProvinceId, other: SeatId) -> bool {
        let map = brink_maps::by_id(&board.map);
        let centre = map.and_then(|map| map.province(province)).is_some_and(|it| it.centre);
        let at_hand = self.distance(province).is_some_and(|steps| steps <= 1);
        let ceded = self.promises.at_peace(other) && board.is_held_by(other, province);
        !board.is_held_by(self.seat, province) && (!centre || !at_hand || ceded)
    }
}
