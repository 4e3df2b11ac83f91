//! What a step does to one seat's copy of a deal.

use brink_protocol::{Breach, Clause, Clock, DealStanding, Duty, Pact, Payload, Report, SeatId};
use brink_rules::{Counsel, Finding};

use crate::charter::Charter;
use crate::play::Played;

/// One step, as the seat saw it.
pub(super) struct Hearing<'a> {
    pub counsel: Counsel<'a>,
    pub before: &'a Payload,
    pub report: &'a Report,
    pub after: &'a Played,
    pub charter: &'a Charter,
}

pub(super) fn lapse(pact: &mut Pact, why: impl Into<String>) {
    (pact.standing, pact.lapse) = (DealStanding::Lapsed, Some(why.into()));
}

impl Hearing<'_> {
    /// `turn_ended`: the step used up one of the deal's turns.
    pub fn judge(&self, pact: &mut Pact, turn_ended: bool) {
        let over = self.after.position.ending().is_some();
        // An end by vote or decree plays no orders, so nobody has failed to give one.
        if !(over && self.report.lines.is_empty()) {
            self.weigh_deeds(pact);
        }
        let agreed = pact.standing == DealStanding::Agreed;
        pact.turns -= u8::from(turn_ended && agreed);
        let parties = [pact.proposer, pact.asked];
        let gone = parties.into_iter().find(|seat| !self.after.survivors.contains(seat));
        if agreed && (pact.turns == 0 || over) {
            self.expire(pact);
        } else if !pact.is_open() {
        } else if !agreed && (turn_ended || over) {
            lapse(pact, "It was not answered within the turn.");
        } else if let Some(seat) = gone {
            lapse(pact, format!("{} is out of the game.", self.charter.title(seat)));
        } else if let Some(why) = self.obstacle(pact) {
            lapse(pact, why);
        }
    }

    fn breach(&self, by: SeatId, how: String) -> Breach {
        Breach { by, step: self.after.head.index, how }
    }

    fn weigh_deeds(&self, pact: &mut Pact) {
        let (mut breaches, mut void) = (Vec::<Breach>::new(), None);
        for (clause, to) in pact.in_force().collect::<Vec<_>>() {
            match self.counsel.finding((self.before, self.report), clause, to) {
                Some(Finding::Fulfilled) => pact.fulfilled.push(clause),
                Some(Finding::Broken(how)) if breaches.iter().all(|it| it.by != clause.by) => {
                    breaches.push(self.breach(clause.by, how));
                }
                Some(Finding::Void(why)) => void = Some(why),
                _ => {}
            }
        }
        if !breaches.is_empty() {
            pact.standing = DealStanding::Broken(breaches);
        } else if let Some(why) = void {
            lapse(pact, why);
        } else if pact.fulfilled.len() == pact.clauses.len() {
            pact.standing = DealStanding::Kept;
        }
    }

    /// A deed that could have been done at any time, and was not, is a breach.
    fn expire(&self, pact: &mut Pact) {
        let mut undone: Vec<(Clause, SeatId)> = pact.in_force().collect();
        undone.retain(|(clause, _)| clause.duty.terms().is_none());
        let is_overdue = |(clause, _): &(Clause, SeatId)| {
            matches!(clause.duty, Duty::Attack { .. } | Duty::Repay { .. })
        };
        if undone.is_empty() {
            pact.standing = DealStanding::Kept;
        } else if let Some(why) = self.first_obstacle(&undone) {
            lapse(pact, why);
        } else if pact.turns > 0 || !undone.iter().all(is_overdue) {
            lapse(pact, "It ended before it could be kept.");
        } else {
            let breaches = undone.into_iter().map(|(clause, to)| {
                self.breach(clause.by, format!("did not {}", self.counsel.deed(clause.duty, to)))
            });
            pact.standing = DealStanding::Broken(breaches.collect());
        }
    }

    /// Only once moves are open again, since a retreat or a build may yet put a unit in place.
    fn obstacle(&self, pact: &Pact) -> Option<String> {
        let moving = self.after.decision.clock == Clock::Moves;
        self.first_obstacle(&pact.in_force().filter(|_| moving).collect::<Vec<_>>())
    }

    fn first_obstacle(&self, clauses: &[(Clause, SeatId)]) -> Option<String> {
        clauses.iter().find_map(|&(clause, to)| self.counsel.obstacle(clause, to))
    }
}
