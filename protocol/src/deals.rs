//! Deals between two seats. They are private press, and nothing enforces them.

use brink_maps::ProvinceId;
use serde::{Deserialize, Serialize};

use crate::SeatId;

/// Ids are not in sequence, since a gap would betray other seats' deals.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct DealId(pub u64);

/// What an offer asks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Terms {
    /// Neither attacks or fires at the other's units or centres, nor helps anyone who does.
    Peace,
    /// Neither fires at the other.
    NoFirstStrike,
    /// The seat asked sends no unit into the province. With `both`, nor does the proposer.
    StayOut { province: ProvinceId, both: bool },
    /// The asked seat's unit in `by` supports the proposer's move.
    Support { by: ProvinceId, from: ProvinceId, to: ProvinceId },
}

/// One party's copy of a deal. Each judges its copy by what it can see, so under fog the two can
/// differ.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Deal {
    pub id: DealId,
    pub proposer: SeatId,
    pub asked: SeatId,
    pub terms: Terms,
    /// The terms in plain words: `Peace between France and Italy`.
    pub words: String,
    /// The movement phases or turns that it still covers, the present one included.
    pub turns: u8,
    pub standing: DealStanding,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum DealStanding {
    Offered,
    Agreed,
    Declined,
    /// Withdrawn, not answered within the turn, or ended because a party left the game.
    Lapsed,
    /// It ran its course, and this party saw no breach.
    Kept,
    /// By one party, or by both in one step.
    Broken(Vec<Breach>),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Breach {
    pub by: SeatId,
    /// The step whose report shows it.
    pub step: u32,
    /// `moved on Burgundy`.
    pub how: String,
}

/// One side of a deal: what one seat owes another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Promise {
    pub by: SeatId,
    pub to: SeatId,
    pub terms: Terms,
}

impl Deal {
    /// The party that is not this seat.
    pub fn other(&self, seat: SeatId) -> SeatId {
        if seat == self.proposer { self.asked } else { self.proposer }
    }

    /// Whether it is on offer or in force.
    pub fn is_open(&self) -> bool {
        matches!(self.standing, DealStanding::Offered | DealStanding::Agreed)
    }

    /// What it asks of each party.
    pub fn promises(&self) -> impl Iterator<Item = Promise> + use<> {
        let (proposer, asked, terms) = (self.proposer, self.asked, self.terms);
        let mutual = !matches!(terms, Terms::StayOut { both: false, .. } | Terms::Support { .. });
        std::iter::once(Promise { by: asked, to: proposer, terms })
            .chain(mutual.then_some(Promise { by: proposer, to: asked, terms }))
    }

    pub fn breaches(&self) -> &[Breach] {
        if let DealStanding::Broken(breaches) = &self.standing { breaches } else { &[] }
    }
}
