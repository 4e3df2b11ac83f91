//! Deals: offers, answers, and the news of a breach.
//!
//! Each seat has a ledger of its own, and all that it learns of deals comes from there. A step is
//! judged once for each ledger, by that seat's own views and report, so neither party learns what
//! the other can see.

mod judging;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use brink_protocol::{
    Breach, Clause, Clock, Deal, DealId, DealStanding, Frame, Pact, Refused, ReportLine, SeatId,
    Tone, Viewer,
};
use brink_rules::{Counsel, Decision, Rules};
use serde::{Deserialize, Serialize};

use self::judging::{Hearing, lapse};
use super::Played;
use super::record::TAKE_BACK_STEPS;
use crate::charter::Charter;
use crate::stored::{Tracked, TrackedMap, part};

/// Each is counted over the proposer's own ledger, so reaching it tells nothing.
const OFFERS_A_TURN: usize = 30;
const OPEN_WITH_ONE_SEAT: usize = 8;

/// Finished deals that a ledger keeps: the latest that were broken, and the latest others.
const BROKEN_DEALS: usize = 100;
const PAST_DEALS: usize = 20;

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Entry {
    deal: Pact,
    offered_in: u32,
    /// The latest season in which it covered moves, until that season is counted.
    covering: Option<u32>,
    /// How it stood before each of the last few steps, oldest first, for a take-back.
    earlier: Vec<Earlier>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Earlier {
    steps_ago: u32,
    standing: DealStanding,
    turns: u8,
    covering: Option<u32>,
    /// How many clauses had been fulfilled.
    #[serde(default)]
    fulfilled: usize,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Deals {
    /// By the seat whose ledger it is in, then by age: see [`ledger_of`].
    entries: TrackedMap<u64, Entry>,
    made: Tracked<u32>,
}

part!(Deals { entries, made });

fn key(seat: SeatId, number: u32) -> u64 {
    u64::from(seat.0) << 32 | u64::from(number)
}

fn ledger_of(seat: SeatId) -> RangeInclusive<u64> {
    key(seat, 0)..=key(seat, u32::MAX)
}

fn holder(key: u64) -> SeatId {
    SeatId((key >> 32) as u8)
}

/// The decision's season, if it is one of moves.
fn moving_season(decision: &Decision) -> Option<u32> {
    (decision.clock == Clock::Moves).then_some(decision.season)
}

impl Deals {
    fn ledger(&self, seat: SeatId) -> impl Iterator<Item = &Entry> + Clone {
        self.entries.range(ledger_of(seat)).map(|(_, entry)| entry)
    }

    /// Oldest first.
    pub fn of(&self, seat: SeatId) -> impl Iterator<Item = &Pact> {
        self.ledger(seat).map(|entry| &entry.deal)
    }

    /// Those that bind the seat, and those that were broken.
    pub fn that_count(&self, seat: SeatId) -> Vec<Deal> {
        self.weighty(seat).flat_map(|deal| deal.as_deals_of(seat)).collect()
    }

    /// The same, whole.
    pub fn weighty(&self, seat: SeatId) -> impl Iterator<Item = &Pact> {
        let counts =
            |deal: &&Pact| matches!(deal.standing, DealStanding::Agreed | DealStanding::Broken(_));
        self.of(seat).filter(counts)
    }

    pub fn offers_made(&self, by: SeatId, to: SeatId, season: u32) -> usize {
        let this_turn = self.ledger(by).filter(|entry| entry.offered_in == season);
        this_turn.filter(|entry| entry.deal.asked == to).count()
    }

    pub fn has_changed_for(&self, seat: SeatId) -> bool {
        self.entries.has_changed_in(ledger_of(seat))
    }

    pub fn room_for(
        &self,
        seat: SeatId,
        to: SeatId,
        clauses: &[Clause],
        season: u32,
    ) -> Result<(), Refused> {
        let own = self.ledger(seat).filter(|entry| entry.deal.proposer == seat);
        let this_turn = own.clone().filter(|entry| entry.offered_in == season);
        let open = own.map(|entry| &entry.deal).filter(|deal| deal.is_open() && deal.asked == to);
        let full = |reason| Err(Refused::new(Refused::LIMIT, reason));
        if open.clone().any(|deal| deal.says(clauses) && deal.standing == DealStanding::Offered) {
            Err(Refused::invalid("That offer is already waiting for an answer"))
        } else if this_turn.count() >= OFFERS_A_TURN {
            full(format!("One seat can make {OFFERS_A_TURN} offers in a turn"))
        } else if open.count() >= OPEN_WITH_ONE_SEAT {
            full(format!("You can have {OPEN_WITH_ONE_SEAT} deals open with one seat"))
        } else {
            Ok(())
        }
    }

    /// Takes an offer that there is room for.
    pub fn offer(&mut self, deal: &Pact, open: &Decision) {
        *self.made.edit() += 1;
        for seat in [deal.proposer, deal.asked] {
            let (offered_in, covering) = (open.season, moving_season(open));
            let entry = Entry { deal: deal.clone(), offered_in, covering, earlier: Vec::new() };
            self.entries.insert(key(seat, *self.made), entry);
        }
    }

    /// An offer in the seat's ledger that is still open.
    pub fn open_offer(&self, seat: SeatId, id: DealId) -> Result<&Pact, Refused> {
        match self.of(seat).find(|deal| deal.id == id) {
            Some(deal) if deal.standing == DealStanding::Offered => Ok(deal),
            Some(_) => Err(Refused::new(Refused::LATE, "That offer is no longer open")),
            None => Err(Refused::new(Refused::NOT_FOUND, "There is no such deal")),
        }
    }

    /// The seat asked accepts or declines. The proposer's no withdraws the offer. Gives the two
    /// parties.
    pub fn answer(&mut self, seat: SeatId, id: DealId, yes: bool) -> Result<[SeatId; 2], Refused> {
        let offer = self.open_offer(seat, id)?.clone();
        let parties = [offer.proposer, offer.asked];
        if yes && seat == offer.proposer {
            return Err(Refused::invalid("You cannot accept your own offer"));
        }
        let is_renewed = |holder: SeatId, Entry { deal, .. }: &Entry| {
            let same_parties = parties.contains(&holder) && parties.contains(&deal.other(holder));
            yes && same_parties
                && deal.standing == DealStanding::Agreed
                && deal.says(&offer.clauses)
        };
        self.change_where(is_renewed, |entry| entry.end("A newer deal has taken its place."));
        self.change_where(
            |_, entry| entry.deal.id == id,
            |entry| {
                entry.earlier.clear();
                match (seat == offer.asked, yes) {
                    (true, true) => entry.deal.standing = DealStanding::Agreed,
                    (true, false) => entry.deal.standing = DealStanding::Declined,
                    (false, _) => entry.end("It was withdrawn."),
                }
            },
        );
        Ok(parties)
    }

    fn change_where(
        &mut self,
        wanted: impl Fn(SeatId, &Entry) -> bool,
        change: impl Fn(&mut Entry),
    ) {
        let found = self.entries.iter().filter(|&(&key, entry)| wanted(holder(key), entry));
        for key in found.map(|(&key, _)| key).collect::<Vec<_>>() {
            self.entries.edit(key).map(&change);
        }
    }

    /// Brings every ledger up to a step that the game took.
    pub fn follow(
        &mut self,
        rules: &dyn Rules,
        charter: &Charter,
        before: &Played,
        after: &Played,
    ) {
        let new_season = before.decision.season != after.decision.season;
        for seat in self.entries.keys().map(|&key| holder(key)).collect::<BTreeSet<_>>() {
            let mut ledger: Vec<&mut Entry> = self.entries.edit_range(ledger_of(seat)).collect();
            ledger.iter_mut().for_each(|entry| entry.remember());
            ledger.retain(|entry| entry.deal.is_open());
            if let Some(step) = after.step.as_ref().filter(|_| !ledger.is_empty()) {
                let viewer = Viewer::Seat(seat);
                let (was, is) = (before.position.view(viewer), after.position.view(viewer));
                let counsel = Counsel::new(rules, &is, charter.names());
                let report = &step.report(viewer);
                let hearing = Hearing { counsel, before: &was, report, after, charter };
                ledger.iter_mut().for_each(|entry| entry.age(new_season, &hearing));
            }
            if new_season {
                self.forget_oldest(seat, false, PAST_DEALS);
                self.forget_oldest(seat, true, BROKEN_DEALS);
            }
        }
    }

    fn forget_oldest(&mut self, seat: SeatId, broken: bool, kept: usize) {
        let past = self.entries.range(ledger_of(seat)).rev().filter(|(_, entry)| {
            entry.earlier.is_empty() && entry.deal.breaches().is_empty() != broken
        });
        for key in past.skip(kept).map(|(&key, _)| key).collect::<Vec<_>>() {
            self.entries.remove(key);
        }
    }

    /// Undoes what the last few steps did.
    pub fn take_back(&mut self, steps: u32) {
        for entry in self.entries.edit_range(..) {
            let earlier = std::mem::take(&mut entry.earlier);
            if let Some(was) = earlier.into_iter().find(|was| was.steps_ago <= steps) {
                (entry.deal.standing, entry.deal.turns) = (was.standing, was.turns);
                (entry.covering, entry.deal.lapse) = (was.covering, None);
                entry.deal.fulfilled.truncate(was.fulfilled);
            }
        }
    }

    /// A seat's new player neither reads its old deals nor is bound by them.
    pub fn forget(&mut self, seat: SeatId) {
        self.entries.retain(|key, _| holder(key) != seat);
        self.change_where(
            |holder, entry| entry.deal.other(holder) == seat,
            |entry| entry.end("The other seat has a new player."),
        );
    }

    /// The lines that a player's own reports gain.
    pub fn breach_news(&self, seat: SeatId, charter: &Charter) -> BreachNews {
        let lines = self.of(seat).flat_map(|deal| {
            deal.breaches().iter().map(move |Breach { by, step, how }| {
                let who = if *by == seat { "You" } else { charter.title(*by) };
                let text = format!("{who} {how}, and broke a deal: {}.", deal.words);
                let kind = "deal_broken".to_owned();
                (*step, ReportLine { kind, text, tone: Tone::Alarm, ..ReportLine::default() })
            })
        });
        BreachNews(lines.collect())
    }
}

impl Entry {
    /// Notes how it stands before one more step.
    fn remember(&mut self) {
        self.earlier.iter_mut().for_each(|was| was.steps_ago += 1);
        self.earlier.retain(|was| was.steps_ago <= TAKE_BACK_STEPS);
        if self.deal.is_open() {
            let (standing, turns) = (self.deal.standing.clone(), self.deal.turns);
            let (covering, fulfilled) = (self.covering, self.deal.fulfilled.len());
            self.earlier.push(Earlier { steps_ago: 1, standing, turns, covering, fulfilled });
        }
    }

    /// A turn is a season with moves in it, so a winter uses none up.
    fn age(&mut self, new_season: bool, hearing: &Hearing<'_>) {
        hearing.judge(&mut self.deal, new_season && self.covering.take().is_some());
        self.covering = self.covering.or(moving_season(&hearing.after.decision));
    }

    /// It lapses if it is open, and no take-back undoes that.
    fn end(&mut self, why: &str) {
        self.earlier.clear();
        if self.deal.is_open() {
            lapse(&mut self.deal, why);
        }
    }
}

/// Report lines, each with its step.
#[derive(Default)]
pub(crate) struct BreachNews(Vec<(u32, ReportLine)>);

impl BreachNews {
    pub fn added_to(&self, mut frame: Frame) -> Frame {
        let lines = self.0.iter().filter(|(step, _)| *step == frame.step);
        frame.report.lines.splice(..0, lines.map(|(_, line)| line.clone()));
        frame
    }
}
