//! A bot's yes or no to an offer, with its reason and what it would take instead.

use brink_protocol::{Clause, Deal, DealId, DealStanding, Duty, Pact, SeatId};
use brink_rules::Speech;

use super::favours::PRICE_OF_A_VOTE;
use super::{Attitude, Stance};

impl Stance<'_> {
    pub(super) fn answer(&self, offer: &Pact) -> Speech {
        let other = offer.proposer;
        let Some(objection) = self.objection(other, &offer.clauses, offer.turns) else {
            let text = match self.target.filter(|&it| it != other) {
                Some(target) => {
                    format!("Agreed. It suits me while I deal with {}.", self.name(target))
                }
                None => "Agreed.".to_owned(),
            };
            let mut speech = Speech::new(other, 0, text);
            speech.accepts = true;
            return speech;
        };
        self.refusal(other, &objection, &offer.clauses, offer.turns)
    }

    /// With the nearest deal that it would accept, or else one of its own.
    pub(super) fn refusal(
        &self,
        other: SeatId,
        why: &str,
        clauses: &[Clause],
        turns: u8,
    ) -> Speech {
        let turns = turns.min(self.temperament.longest_deal());
        let returned =
            clauses.iter().filter(|it| it.by == self.seat).filter_map(|it| match it.duty {
                Duty::StayOut { .. } | Duty::Attack { .. } | Duty::Fire { .. } => Some(it.duty),
                Duty::Vote { .. } => Some(Duty::GiveCredits { credits: PRICE_OF_A_VOTE }),
                Duty::Lend { credits } => Some(Duty::Repay { credits }),
                _ => None,
            });
        let returned = returned.map(|duty| Clause::new(other, duty));
        let mut fairer = clauses.to_vec();
        fairer.extend(returned.filter(|it| !clauses.contains(it)));
        let speech = Speech::new(other, 0, why);
        if !self.briefing.people.contains(&other) {
            speech
        } else if self.objection(other, &fairer, turns).is_none() {
            speech.offering(fairer, turns)
        } else if let Some(own) = self.offers_to(other).into_iter().next() {
            Speech::new(other, 0, format!("{why} {}", own.text)).offering(own.clauses, own.turns)
        } else {
            speech
        }
    }

    pub(super) fn objection(&self, other: SeatId, clauses: &[Clause], turns: u8) -> Option<String> {
        let longest = self.temperament.longest_deal();
        let general = match self.attitude(other) {
            Attitude::Vengeful => Some("You broke your word once.".to_owned()),
            _ if self.menace == Some(other) => Some("You are too far ahead.".to_owned()),
            Attitude::Hostile => Some("It is you that I mean to fight.".to_owned()),
            _ => (turns > longest).then(|| format!("I give my word for {longest} turns at most.")),
        };
        let given: Vec<Duty> =
            clauses.iter().filter(|it| it.by == other).map(|it| it.duty).collect();
        general.or_else(|| {
            let why = clauses.iter().find_map(|&clause| self.fault(other, clause, &given));
            why.map(str::to_owned)
        })
    }

    /// `given` is all that the other party would owe.
    fn fault(
        &self,
        other: SeatId,
        Clause { by, duty, .. }: Clause,
        given: &[Duty],
    ) -> Option<&'static str> {
        let is_friend = self.friend == Some(other) || self.menace.is_some();
        let holds = |seat: Option<SeatId>, at| {
            seat.zip(self.board.as_ref()).is_some_and(|(seat, board)| board.is_held_by(seat, at))
        };
        let against_target =
            |it: &Duty| matches!(*it, Duty::Attack { seat } if self.target == Some(seat));
        let (fine, why) = match duty {
            Duty::Support { by, from, to } if self.is_claimed(other, [by, from, to]) => {
                (false, "That unit is spoken for.")
            }
            // It would be bound to make the move.
            Duty::Support { to, .. } if by == other => (
                holds(self.target, to) && !holds(Some(self.seat), to),
                "I have other plans for that unit.",
            ),
            _ if by == other => (true, ""),
            Duty::Support { to, .. } => {
                let spared = self.friend != Some(other) && holds(self.friend, to);
                (!spared && self.welcomes(other, duty), "That support does me no good.")
            }
            Duty::NoFirstStrike if self.is_hoarding(other) => (false, "You are hoarding nukes."),
            Duty::Peace | Duty::NoFirstStrike => {
                (is_friend || self.welcomes(other, duty), "I want to keep my hands free.")
            }
            Duty::StayOut { .. } if !is_friend && !given.contains(&duty) => {
                (false, "Not unless you stay out too.")
            }
            Duty::StayOut { .. } => (self.welcomes(other, duty), "I need that province."),
            Duty::Attack { .. } | Duty::Fire { .. } if given.is_empty() => (false, "Not alone."),
            Duty::Attack { seat } if self.target != Some(seat) => {
                (false, "My quarrel is with another.")
            }
            Duty::Attack { seat } => {
                (self.can_attack(self.seat, seat), "I cannot promise to reach them.")
            }
            Duty::Fire { city, .. } if self.friend == Some(city.nation) => {
                (false, "They are my friends.")
            }
            Duty::Fire { nukes, .. } => {
                (u32::from(nukes) <= self.score(self.seat).div_ceil(2), "I cannot spare so many.")
            }
            Duty::Lend { credits } if u32::from(credits) > self.purse() => {
                (false, "I cannot spare so much.")
            }
            Duty::Lend { credits } => {
                let repaid =
                    |it: &Duty| matches!(*it, Duty::Repay { credits: back } if back >= credits);
                (
                    given.iter().any(|it| repaid(it) || against_target(it)),
                    "I do not lend for nothing.",
                )
            }
            Duty::Vote { members } => match self.view_of(members) {
                (true, _) => (true, ""),
                (_, true) => (false, "That coalition has an enemy of mine in it."),
                _ => {
                    (given.iter().any(|it| self.pays_for_a_vote(*it)), "My vote has to be earned.")
                }
            },
            Duty::GiveTechnology => {
                let paid = given.iter().any(|it| self.pays_for_a_vote(*it));
                (self.friend == Some(other) && paid, "The bomb is for a friend, at a price.")
            }
            _ => (false, "I make no promises of money."),
        };
        (!fine).then_some(why)
    }

    fn pays_for_a_vote(&self, duty: Duty) -> bool {
        match duty {
            Duty::GiveCredits { credits } => credits >= PRICE_OF_A_VOTE,
            Duty::Vote { members } => self.view_of(members).0,
            _ => duty == Duty::GiveTechnology,
        }
    }

    /// What any bot would say to owing it for a turn.
    fn welcomes(&self, proposer: SeatId, duty: Duty) -> bool {
        duty.terms().is_some_and(|terms| {
            let (id, asked, standing) = (DealId(0), self.seat, DealStanding::Offered);
            let deal =
                Deal { id, proposer, asked, terms, words: String::new(), turns: 1, standing };
            self.outlook(proposer).welcomes(&deal, self.briefing.seed)
        })
    }
}
