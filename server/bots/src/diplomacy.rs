//! A bot's answers to offers and motions. They are the same at every level.

use brink_maps::ProvinceId;
use brink_protocol::games::board::BoardView;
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

/// Whether a bot says yes. It goes along with any motion about the clock.
pub fn agrees(consultation: &Consultation<'_>) -> bool {
    let Consultation { rules, seat, view, deals, seed, question } = *consultation;
    let board = rules.board_in(view);
    let outlook = Outlook {
        seat,
        scores: rules.scores_in(view),
        board: board.as_ref(),
        promises: Promises::of(seat, deals),
    };
    match question {
        Question::Motion(Motion::Draw) => {
            AMBITION * outlook.chance(seat) * (outlook.rivals().count() + 1) as f64 <= 1.0
        }
        Question::Motion(Motion::Concede(to)) => to == seat || outlook.chance(to) >= CERTAINTY,
        Question::Motion(_) => true,
        Question::Offer(deal) => outlook.welcomes(deal, seed),
    }
}

struct Outlook<'a> {
    seat: SeatId,
    scores: Vec<u32>,
    board: Option<&'a BoardView>,
    promises: Promises,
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

    fn rivals(&self) -> impl Iterator<Item = SeatId> {
        SeatId::all(self.scores.len()).filter(|&seat| seat != self.seat && self.score(seat) > 0)
    }

    fn distance(&self, province: ProvinceId) -> Option<u16> {
        let board = self.board?;
        let map = brink_maps::by_id(&board.map).filter(|map| map.province(province).is_some())?;
        board.units_of(self.seat).map(|unit| map.distance(unit.province(), province)).min()
    }

    /// Whether a rival has a centre that this seat could soon attack. With no map, all have.
    fn is_near(&self, rival: SeatId) -> bool {
        self.board.is_none_or(|board| {
            let mut centres = board.owners.keys().filter(|&&centre| board.owns(rival, centre));
            centres.any(|&centre| self.distance(centre).is_some_and(|steps| steps <= 2))
        })
    }

    fn welcomes(&self, deal: &Deal, seed: u64) -> bool {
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
                let open = |rival| self.is_near(rival) && !self.promises.at_peace(rival);
                !prey && (!self.is_near(other) || others.any(open))
            }
            (Terms::NoFirstStrike, _) => {
                !prey && others.any(|rival| !self.promises.holds_fire(rival))
            }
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
