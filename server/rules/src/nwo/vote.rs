//! Trades, nominations and the vote of the United Nations.

use std::cmp::Reverse;

use brink_maps::{NuclearRange, PowerId, UnitKind, world};
use brink_protocol::EndingKind;
use brink_protocol::games::nwo::{Coalition, Tally, Trio};

use super::event::{Log, News, Secret, Upshot};
use super::geography::nation_names;
use super::sequence::Orders;
use super::{NwoOrder, NwoState};

/// The range that comes with traded technology.
const TRADED_RANGE: u16 = 3;

/// The years of voting in which a missing ballot is a no.
const PATIENT_YEARS: u16 = 2;

const TIE_BREAKS: [&str; 5] = [
    "the largest margin",
    "the most centres",
    "the most votes of its own",
    "the fewest nukes and credits",
    "the first nomination",
];

/// Ruling 21.
pub(super) fn needed(members: Trio) -> u16 {
    let table = world().votes().expect("the world has a vote table");
    let extra = |&member| table.by_class.get(&world().power(member)?.class?);
    table.base + members.iter().filter_map(extra).sum::<u16>()
}

pub(super) fn coalition(members: Trio) -> Coalition {
    Coalition { members, needs: needed(members) }
}

/// Ruling 20: whether a missing ballot counts as yes in the spring of a year.
pub(super) fn silence_is_yes(first_vote_year: u16, year: u16) -> bool {
    year > first_vote_year + PATIENT_YEARS
}

pub(super) fn is_ballot(order: NwoOrder) -> bool {
    matches!(order, NwoOrder::Vote { .. } | NwoOrder::VoteNoToTheRest)
}

impl NwoState {
    pub(super) fn trade(&mut self, orders: &Orders, log: &mut Log) {
        for &(power, order) in orders {
            match order {
                NwoOrder::GiveTechnology(to)
                    if orders.contains(&(to, NwoOrder::AcceptTechnology(power))) =>
                {
                    let nation = self.nation_mut(to);
                    nation.range = Some(NuclearRange::Spaces(TRADED_RANGE));
                    nation.donor = Some(power);
                    log.announce(News::Technology { from: power, to });
                }
                NwoOrder::AcceptTechnology(from)
                    if orders.contains(&(from, NwoOrder::GiveTechnology(power))) => {}
                NwoOrder::GiveTechnology(_) | NwoOrder::AcceptTechnology(_) => {
                    log.answer(power, order, Upshot::Failed);
                }
                NwoOrder::GiveCredits { to, credits } => {
                    let sender = self.dossier_mut(power);
                    sender.credits = sender.credits.saturating_sub(credits);
                    let receiver = self.dossier_mut(to);
                    receiver.credits = receiver.credits.saturating_add(credits);
                    let gifts = receiver.gifts.entry(power).or_default();
                    *gifts = gifts.saturating_add(credits);
                    log.answer(power, order, Upshot::Done);
                    log.confide(to, Secret::CreditsReceived { from: power, credits });
                }
                _ => {}
            }
        }
    }

    /// Ruling 19.
    pub(super) fn take_nominations(&mut self, orders: &Orders, log: &mut Log) {
        for &(power, order) in orders {
            let NwoOrder::Nominate(members) = order else { continue };
            self.dossier_mut(power).nominated = Some(members);
            log.answer(power, order, Upshot::Done);
            if !self.ballot.contains(&members) {
                self.ballot.push(members);
                log.announce(News::OnBallot(coalition(members)));
            }
        }
    }

    pub(super) fn hold_vote(&mut self, orders: &Orders, log: &mut Log) {
        let ballot = std::mem::take(&mut self.ballot);
        self.dossiers.iter_mut().for_each(|dossier| dossier.nominated = None);
        if ballot.is_empty() {
            return;
        }
        let voted = |power| orders.iter().any(|&(by, order)| by == power && is_ballot(order));
        let mut silent: Vec<_> = self.survivors().filter(|&power| !voted(power)).collect();
        silent.retain(|_| silence_is_yes(self.first_vote_year, self.phase.year()));
        let mut tallies: Vec<_> = ballot.iter().map(|&m| self.tally(m, orders, &silent)).collect();
        for &(power, order) in orders.iter().filter(|(_, o)| matches!(o, NwoOrder::SecretVote(_))) {
            log.answer(power, order, Upshot::Done);
        }
        for tally in &tallies {
            log.announce(News::Voted { tally: tally.clone(), silent: silent.clone() });
        }
        self.crown(&tallies);
        tallies.sort_by_key(|tally| tally.coalition.members);
        self.last_vote = tallies;
    }

    fn tally(&self, members: Trio, orders: &Orders, silent: &[PowerId]) -> Tally {
        let givers = |order| orders.iter().filter(move |&&(_, o)| o == order).map(|&(by, _)| by);
        let spoken: Vec<_> = givers(NwoOrder::Vote { members, yes: true }).collect();
        let ayes =
            self.survivors().filter(|power| silent.contains(power) || spoken.contains(power));
        let ayes: Vec<_> = ayes.collect();
        Tally {
            coalition: coalition(members),
            public_votes: ayes.iter().map(|&power| self.nation(power).votes).sum(),
            secret_votes: givers(NwoOrder::SecretVote(members)).count() as u16,
            ayes,
        }
    }

    /// Ends the game if a coalition has its votes. `tallies` are in the order nominated.
    fn crown(&mut self, tallies: &[Tally]) {
        let passed = tallies.iter().enumerate().filter(|(_, t)| t.votes() >= t.coalition.needs);
        let mut passed: Vec<_> =
            passed.map(|(nth, tally)| (self.claim(tally, nth), tally)).collect();
        passed.sort_by_key(|&(claim, _)| Reverse(claim));
        let Some(&(best, tally)) = passed.first() else { return };
        let Coalition { members, needs } = tally.coalition;
        let decider = passed.get(1).and_then(|(next, _)| (0..).find(|&i| next[i] != best[i]));
        let tie = decider.map(|i| format!(" Of those that passed, it had {}.", TIE_BREAKS[i]));
        let (names, votes, tie) = (nation_names(&members), tally.votes(), tie.unwrap_or_default());
        let reason =
            format!("The coalition of {names} won {votes} votes, and needed {needs}.{tie}");
        self.finish(EndingKind::Victory, &members, reason);
    }

    /// A score for each of [`TIE_BREAKS`], where more is better.
    fn claim(&self, tally: &Tally, nominated: usize) -> [i64; 5] {
        let sum = |of: &dyn Fn(PowerId) -> usize| {
            tally.coalition.members.into_iter().map(of).sum::<usize>() as i64
        };
        let arsenal = |power| {
            let pieces = self.pieces.iter().chain(self.dislodged.iter().map(|unit| &unit.piece));
            let nukes = pieces.filter(|p| p.owner == Some(power) && p.unit.kind == UnitKind::Nuke);
            let dossier = self.dossier(power);
            nukes.count() + usize::from(dossier.nukes_in_production) + usize::from(dossier.credits)
        };
        [
            i64::from(tally.votes() - tally.coalition.needs),
            sum(&|power| self.centres(power).count()),
            sum(&|power| self.nation(power).votes.into()),
            -sum(&arsenal),
            -(nominated as i64),
        ]
    }
}
