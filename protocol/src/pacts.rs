//! Deals of any number of clauses, from version 2. A [`Deal`] is a pact of the simplest kinds.

use brink_maps::ProvinceId;
use serde::{Deserialize, Serialize};

use crate::games::cities::CityId;
use crate::games::nwo::Trio;
use crate::{Breach, Deal, DealId, DealStanding, Promise, SeatId, Terms};

/// What one party undertakes to the other. `docs/deals.md` says what breaks each.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Duty {
    /// Both parties must owe it.
    Peace,
    /// Both parties must owe it.
    NoFirstStrike,
    StayOut {
        province: ProvinceId,
    },
    /// The unit in `by` supports the other party's move.
    Support {
        by: ProvinceId,
        from: ProvinceId,
        to: ProvinceId,
    },
    /// At least once before the deal ends.
    Attack {
        seat: SeatId,
    },
    /// Cities: at least so many nukes, this turn.
    Fire {
        city: CityId,
        nukes: u8,
    },
    /// Nuclear Diplomacy I: with the next moves or builds.
    Lend {
        credits: u8,
    },
    /// Nuclear Diplomacy I: in one payment, before the deal ends.
    Repay {
        credits: u8,
    },
    /// New World Order: yes to a coalition on this spring's ballot.
    Vote {
        members: Trio,
    },
    /// New World Order: this spring.
    GiveTechnology,
    /// New World Order: this spring.
    GiveCredits {
        credits: u8,
    },
}

impl Duty {
    /// The terms of a deal in which the seat asked owes it, if there are any.
    pub fn terms(self) -> Option<Terms> {
        Some(match self {
            Self::Peace => Terms::Peace,
            Self::NoFirstStrike => Terms::NoFirstStrike,
            Self::StayOut { province } => Terms::StayOut { province, both: false },
            Self::Support { by, from, to } => Terms::Support { by, from, to },
            _ => return None,
        })
    }

    /// Its number of nukes or credits, if it has one.
    pub fn amount_mut(&mut self) -> Option<&mut u8> {
        match self {
            Self::Fire { nukes, .. } => Some(nukes),
            Self::Lend { credits } | Self::Repay { credits } | Self::GiveCredits { credits } => {
                Some(credits)
            }
            _ => None,
        }
    }

    #[must_use]
    pub fn with_amount(mut self, amount: u8) -> Self {
        if let Some(own) = self.amount_mut() {
            *own = amount;
        }
        self
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Clause {
    /// The party that owes it.
    pub by: SeatId,
    pub duty: Duty,
}

impl Clause {
    pub fn new(by: SeatId, duty: Duty) -> Self {
        Self { by, duty }
    }

    /// The clauses of a deal on these terms.
    pub fn all_of(terms: Terms, proposer: SeatId, asked: SeatId) -> Vec<Self> {
        let (duty, mutual) = match terms {
            Terms::Peace => (Duty::Peace, true),
            Terms::NoFirstStrike => (Duty::NoFirstStrike, true),
            Terms::StayOut { province, both } => (Duty::StayOut { province }, both),
            Terms::Support { by, from, to } => (Duty::Support { by, from, to }, false),
        };
        let debtors = [asked].into_iter().chain(mutual.then_some(proposer));
        debtors.map(|by| Self { by, duty }).collect()
    }

    /// The same as a promise to the other party, if it is of a kind that a [`Deal`] can hold.
    pub fn promise(self, to: SeatId) -> Option<Promise> {
        self.duty.terms().map(|terms| Promise { by: self.by, to, terms })
    }
}

/// One party's copy of a deal.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Pact {
    pub id: DealId,
    pub proposer: SeatId,
    pub asked: SeatId,
    pub clauses: Vec<Clause>,
    /// All of them in plain words.
    pub words: String,
    /// The movement phases or turns that it still covers, the present one included.
    pub turns: u8,
    pub standing: DealStanding,
    /// The clauses that call for a deed, and have had it.
    pub fulfilled: Vec<Clause>,
    /// Why it lapsed, as a sentence.
    pub lapse: Option<String>,
}

impl Pact {
    pub fn offered(
        id: DealId,
        [proposer, asked]: [SeatId; 2],
        clauses: Vec<Clause>,
        words: String,
        turns: u8,
    ) -> Self {
        let (standing, fulfilled) = (DealStanding::Offered, Vec::new());
        Self { id, proposer, asked, clauses, words, turns, standing, fulfilled, lapse: None }
    }

    /// The party that is not this seat.
    pub fn other(&self, seat: SeatId) -> SeatId {
        if seat == self.proposer { self.asked } else { self.proposer }
    }

    /// Whether it is on offer or in force.
    pub fn is_open(&self) -> bool {
        matches!(self.standing, DealStanding::Offered | DealStanding::Agreed)
    }

    pub fn breaches(&self) -> &[Breach] {
        if let DealStanding::Broken(breaches) = &self.standing { breaches } else { &[] }
    }

    /// The clauses that bind a party now, each with the party that it is owed to.
    pub fn in_force(&self) -> impl Iterator<Item = (Clause, SeatId)> {
        let agreed = self.standing == DealStanding::Agreed;
        let owed = self.clauses.iter().filter(move |it| agreed && !self.fulfilled.contains(it));
        owed.map(|&clause| (clause, self.other(clause.by)))
    }

    /// Whether it has just these clauses, none of which comes twice, in any order.
    pub fn says(&self, clauses: &[Clause]) -> bool {
        self.clauses.len() == clauses.len() && clauses.iter().all(|it| self.clauses.contains(it))
    }

    /// The same deal as the first version has it, if that version can.
    pub fn as_deal(&self) -> Option<Deal> {
        let terms = match self.clauses.first()?.duty.terms()? {
            Terms::StayOut { province, .. } => {
                Terms::StayOut { province, both: self.clauses.len() > 1 }
            }
            terms => terms,
        };
        let same = self.says(&Clause::all_of(terms, self.proposer, self.asked));
        same.then(|| self.deal(self.asked, terms))
    }

    /// As much of it as a bot in this seat understands: what it owes, or that it was betrayed.
    pub fn as_deals_of(&self, seat: SeatId) -> Vec<Deal> {
        if let Some(deal) = self.as_deal() {
            return vec![deal];
        }
        if !self.breaches().is_empty() {
            return vec![self.deal(seat, Terms::Peace)];
        }
        let own = self.clauses.iter().filter(|clause| clause.by == seat);
        own.filter_map(|clause| Some(self.deal(seat, clause.duty.terms()?))).collect()
    }

    /// Whether a bot in this seat understands all that it would owe.
    pub fn is_plain_to(&self, seat: SeatId) -> bool {
        self.clauses.iter().all(|clause| clause.by != seat || clause.duty.terms().is_some())
    }

    fn deal(&self, asked: SeatId, terms: Terms) -> Deal {
        let Self { id, turns, .. } = *self;
        let (words, standing) = (self.words.clone(), self.standing.clone());
        Deal { id, proposer: self.other(asked), asked, terms, words, turns, standing }
    }
}

impl From<Deal> for Pact {
    fn from(Deal { id, proposer, asked, terms, words, turns, standing }: Deal) -> Self {
        let clauses = Clause::all_of(terms, proposer, asked);
        Self { standing, ..Self::offered(id, [proposer, asked], clauses, words, turns) }
    }
}
