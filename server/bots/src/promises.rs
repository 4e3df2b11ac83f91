//! What a bot has promised, and whom it has cause to distrust.

use brink_maps::ProvinceId;
use brink_protocol::games::board::BoardView;
use brink_protocol::{Deal, DealStanding, Duty, Pact, Promise, SeatId, Terms};

use crate::memory::Memory;

/// One seat's side of its deals. The default is a seat that has made none.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Promises {
    given: Vec<Promise>,
    /// Once for each deal that they broke.
    betrayers: Vec<SeatId>,
    /// The supports that it has been promised, as in [`Promises::supports`].
    backing: Vec<[ProvinceId; 3]>,
    /// Whom it has promised to attack, and within how many turns.
    attacks: Vec<(SeatId, u8)>,
    /// Whom it has told others that it means to fight.
    pub(crate) target: Option<SeatId>,
    /// Whether it breaks a peace when that pays.
    pub(crate) stabs: bool,
    pub(crate) memory: Memory,
}

impl Promises {
    /// From the deals in that seat's `You`.
    pub fn of(seat: SeatId, deals: &[Deal]) -> Self {
        let breaches = deals.iter().flat_map(Deal::breaches);
        let betrayers: Vec<SeatId> = breaches.map(|it| it.by).filter(|&by| by != seat).collect();
        let agreed = deals.iter().filter(|deal| deal.standing == DealStanding::Agreed);
        let given = agreed.flat_map(Deal::promises);
        // Nothing is owed to a betrayer.
        let given = given.filter(|it| it.by == seat && !betrayers.contains(&it.to)).collect();
        Self { given, betrayers, ..Self::default() }
    }

    /// From deals of any kind.
    pub(crate) fn under<'a>(seat: SeatId, pacts: impl IntoIterator<Item = &'a Pact>) -> Self {
        let pacts: Vec<&Pact> = pacts.into_iter().collect();
        let deals: Vec<Deal> = pacts.iter().flat_map(|pact| pact.as_deals_of(seat)).collect();
        let mut promises = Self::of(seat, &deals);
        for pact in pacts.iter().filter(|pact| !promises.betrayers.contains(&pact.other(seat))) {
            for (clause, _) in pact.in_force() {
                match (clause.duty, clause.by == seat) {
                    (Duty::Support { by, from, to }, false) => {
                        promises.backing.push([by, from, to])
                    }
                    (Duty::Attack { seat }, true) => promises.attacks.push((seat, pact.turns)),
                    _ => {}
                }
            }
        }
        promises
    }

    /// With nothing owed to that seat.
    pub(crate) fn broken_with(&self, seat: SeatId) -> Self {
        let given = self.given.iter().copied().filter(|promise| promise.to != seat).collect();
        Self { given, ..self.clone() }
    }

    pub(crate) fn backing(&self) -> impl Iterator<Item = [ProvinceId; 3]> {
        self.backing.iter().copied()
    }

    /// The turns that it has left in which to attack that seat, if it has promised to.
    pub(crate) fn must_attack(&self, seat: SeatId) -> Option<u8> {
        self.attacks.iter().filter(|it| it.0 == seat).map(|it| it.1).min()
    }

    fn has_given(&self, to: SeatId, terms: Terms) -> bool {
        self.given.iter().any(|promise| promise.to == to && promise.terms == terms)
    }

    /// Whether the seat has promised not to attack that one.
    pub fn at_peace(&self, with: SeatId) -> bool {
        self.has_given(with, Terms::Peace)
    }

    /// Whether it has promised not to fire at that one.
    pub fn holds_fire(&self, at: SeatId) -> bool {
        self.at_peace(at) || self.has_given(at, Terms::NoFirstStrike)
    }

    /// How many deals that seat has broken with this one.
    pub fn grudge(&self, against: SeatId) -> usize {
        self.betrayers.iter().filter(|&&seat| seat == against).count()
    }

    /// Whether it may move or retreat there, or support or convoy another power's unit there.
    pub fn may_enter(&self, board: &BoardView, province: ProvinceId) -> bool {
        self.given.iter().all(|promise| match promise.terms {
            Terms::Peace => !board.is_held_by(promise.to, province),
            Terms::StayOut { province: barred, .. } => barred != province,
            Terms::NoFirstStrike | Terms::Support { .. } => true,
        })
    }

    pub fn may_strike(&self, board: &BoardView, province: ProvinceId) -> bool {
        !self.given.iter().any(|it| self.holds_fire(it.to) && board.is_held_by(it.to, province))
    }

    /// The supports that it has promised: where its unit stands, and the move's two ends.
    pub fn supports(&self) -> impl Iterator<Item = [ProvinceId; 3]> {
        self.given.iter().filter_map(|promise| match promise.terms {
            Terms::Support { by, from, to } => Some([by, from, to]),
            _ => None,
        })
    }
}
