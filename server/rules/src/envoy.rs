//! How a table asks its bots what they have to say.

use brink_protocol::{Clause, Pact, Payload, SeatId, TableId};

use crate::Rules;

/// It is asked in passing, so it must be quick. A bot that does not talk gives nothing.
pub type Envoy = fn(&Briefing<'_>, Occasion<'_>) -> Vec<Speech>;

/// All that a bot's words may rest on. Its own view is not here, so it cannot give that away.
#[non_exhaustive]
pub struct Briefing<'a> {
    pub rules: &'a dyn Rules,
    /// What every seat knows.
    pub view: &'a Payload,
    /// Each seat's name.
    pub names: &'a [&'a str],
    pub table: TableId,
    pub seat: SeatId,
    pub level: &'a str,
    /// The bot's deals with everyone.
    pub pacts: Vec<&'a Pact>,
    /// The seats that are not the server's bots.
    pub people: &'a [SeatId],
    /// The same throughout a season.
    pub seed: u64,
}

impl<'a> Briefing<'a> {
    /// With no names, level, deals or people.
    pub fn new(rules: &'a dyn Rules, view: &'a Payload, table: TableId, seat: SeatId) -> Self {
        let pacts = Vec::new();
        Self { rules, view, names: &[], table, seat, level: "", pacts, people: &[], seed: 0 }
    }
}

#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Occasion<'a> {
    /// A season's moves have opened.
    NewSeason,
    /// The first speech is the answer.
    Offer(&'a Pact),
    /// The bot's own offer was accepted.
    Agreement(&'a Pact),
    /// The other party has just broken this deal.
    Betrayal(&'a Pact),
    Message(SeatId, &'a str),
}

#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Speech {
    pub to: SeatId,
    pub text: String,
    /// A person hears only the weightiest of what all the bots have to say in a season.
    pub weight: u8,
    /// In answer to an offer.
    pub accepts: bool,
    /// The clauses of an offer that goes with it, or none.
    pub clauses: Vec<Clause>,
    pub turns: u8,
}

impl Speech {
    pub fn new(to: SeatId, weight: u8, text: impl Into<String>) -> Self {
        Self { to, text: text.into(), weight, accepts: false, clauses: Vec::new(), turns: 0 }
    }

    #[must_use]
    pub fn offering(self, clauses: impl IntoIterator<Item = Clause>, turns: u8) -> Self {
        Self { clauses: clauses.into_iter().collect(), turns, ..self }
    }
}
