//! What a bot has promised, and whom it has cause to distrust.

use brink_maps::ProvinceId;
use brink_protocol::games::board::BoardView;
use brink_protocol::{Deal, DealStanding, Promise, SeatId, Terms};

/// One seat's side of its deals. The default is a seat that has made none.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Promises {
    given: Vec<Promise>,
    /// Once for each deal that they broke.
    betrayers: Vec<SeatId>,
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
        Self { given, betrayers }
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
