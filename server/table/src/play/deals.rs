//! Deals: offers, answers, and the news of a breach.
//!
//! Each seat has a ledger of its own, and all that it learns of deals comes from there. A step is
//! judged once for each ledger, by that seat's own views and report, so neither party learns what
//! the other can see.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use brink_protocol::{
    Breach, Clock, Deal, DealId, DealStanding, Frame, Refused, ReportLine, SeatId, Terms, Tone,
    Viewer,
};
use brink_rules::{Decision, Rules, Witness};
use serde::{Deserialize, Serialize};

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
    deal: Deal,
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
    pub fn of(&self, seat: SeatId) -> impl Iterator<Item = &Deal> {
        self.ledger(seat).map(|entry| &entry.deal)
    }

    /// Those that bind the seat, and those that were broken.
    pub fn that_count(&self, seat: SeatId) -> Vec<Deal> {
        let counts =
            |deal: &&Deal| matches!(deal.standing, DealStanding::Agreed | DealStanding::Broken(_));
        self.of(seat).filter(counts).cloned().collect()
    }

    pub fn has_changed_for(&self, seat: SeatId) -> bool {
        self.entries.has_changed_in(ledger_of(seat))
    }

    fn room_for(&self, seat: SeatId, to: SeatId, terms: Terms, season: u32) -> Result<(), Refused> {
        let own = self.ledger(seat).filter(|entry| entry.deal.proposer == seat);
        let this_turn = own.clone().filter(|entry| entry.offered_in == season);
        let open = own.map(|entry| &entry.deal).filter(|deal| deal.is_open() && deal.asked == to);
        let full = |reason| Err(Refused::new(Refused::LIMIT, reason));
        if open.clone().any(|deal| deal.terms == terms && deal.standing == DealStanding::Offered) {
            Err(Refused::invalid("That offer is already waiting for an answer"))
        } else if this_turn.count() >= OFFERS_A_TURN {
            full(format!("One seat can make {OFFERS_A_TURN} offers in a turn"))
        } else if open.count() >= OPEN_WITH_ONE_SEAT {
            full(format!("You can have {OPEN_WITH_ONE_SEAT} deals open with one seat"))
        } else {
            Ok(())
        }
    }

    pub fn offer(&mut self, deal: &Deal, open: &Decision) -> Result<(), Refused> {
        self.room_for(deal.proposer, deal.asked, deal.terms, open.season)?;
        *self.made.edit() += 1;
        for seat in [deal.proposer, deal.asked] {
            let (offered_in, covering) = (open.season, moving_season(open));
            let entry = Entry { deal: deal.clone(), offered_in, covering, earlier: Vec::new() };
            self.entries.insert(key(seat, *self.made), entry);
        }
        Ok(())
    }

    /// The seat asked accepts or declines. The proposer's no withdraws the offer. Gives the deal as
    /// it then stands.
    pub fn answer(&mut self, seat: SeatId, id: DealId, yes: bool) -> Result<Deal, Refused> {
        let deal = self.of(seat).find(|deal| deal.id == id).cloned();
        let deal = deal.ok_or_else(|| Refused::new(Refused::NOT_FOUND, "There is no such deal"))?;
        let standing = match (seat == deal.asked, yes) {
            _ if deal.standing != DealStanding::Offered => {
                return Err(Refused::new(Refused::LATE, "That offer is no longer open"));
            }
            (true, true) => DealStanding::Agreed,
            (true, false) => DealStanding::Declined,
            (false, true) => return Err(Refused::invalid("You cannot accept your own offer")),
            (false, false) => DealStanding::Lapsed,
        };
        self.change_where(
            |_, entry| entry.deal.id == id,
            |entry| (entry.deal.standing, entry.earlier) = (standing.clone(), Vec::new()),
        );
        Ok(Deal { standing, ..deal })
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
    pub fn follow(&mut self, rules: &dyn Rules, before: &Played, after: &Played) {
        let new_season = before.decision.season != after.decision.season;
        for seat in self.entries.keys().map(|&key| holder(key)).collect::<BTreeSet<_>>() {
            let mut ledger: Vec<&mut Entry> = self.entries.edit_range(ledger_of(seat)).collect();
            ledger.iter_mut().for_each(|entry| entry.remember());
            judge(rules, seat, &mut ledger, before, after);
            ledger.iter_mut().for_each(|entry| entry.age(new_season, after));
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
                entry.covering = was.covering;
            }
        }
    }

    /// A seat's new player neither reads its old deals nor is bound by them.
    pub fn forget(&mut self, seat: SeatId) {
        self.entries.retain(|key, _| holder(key) != seat);
        self.change_where(
            |holder, entry| entry.deal.other(holder) == seat,
            |entry| {
                entry.earlier.clear();
                if entry.deal.is_open() {
                    entry.deal.standing = DealStanding::Lapsed;
                }
            },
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

fn judge(
    rules: &dyn Rules,
    seat: SeatId,
    ledger: &mut [&mut Entry],
    before: &Played,
    after: &Played,
) {
    let deals = ledger.iter_mut().map(|entry| &mut entry.deal);
    let mut agreed = deals.filter(|deal| deal.standing == DealStanding::Agreed).peekable();
    let Some(step) = after.step.as_ref().filter(|_| agreed.peek().is_some()) else { return };
    let viewer = Viewer::Seat(seat);
    let (was, is) = (before.position.view(viewer), after.position.view(viewer));
    let report = step.report(viewer);
    for deal in agreed {
        let breaches = deal.promises().filter_map(|promise| {
            let witness = Witness { before: &was, after: &is, report: &report };
            let how = rules.breach_in(witness, promise)?;
            Some(Breach { by: promise.by, step: after.head.index, how })
        });
        let breaches: Vec<Breach> = breaches.collect();
        if !breaches.is_empty() {
            deal.standing = DealStanding::Broken(breaches);
        }
    }
}

impl Entry {
    /// Notes how it stands before one more step.
    fn remember(&mut self) {
        self.earlier.iter_mut().for_each(|was| was.steps_ago += 1);
        self.earlier.retain(|was| was.steps_ago <= TAKE_BACK_STEPS);
        if self.deal.is_open() {
            let (standing, turns) = (self.deal.standing.clone(), self.deal.turns);
            self.earlier.push(Earlier { steps_ago: 1, standing, turns, covering: self.covering });
        }
    }

    /// A turn is a season with moves in it, so a winter uses none up.
    fn age(&mut self, new_season: bool, after: &Played) {
        let Self { deal, covering, .. } = self;
        if !deal.is_open() {
            return;
        }
        let over = after.position.ending().is_some();
        let turn_ended = new_season && covering.take().is_some();
        let agreed = deal.standing == DealStanding::Agreed;
        deal.turns -= u8::from(turn_ended && agreed);
        if agreed && (deal.turns == 0 || over) {
            deal.standing = DealStanding::Kept;
        } else if !agreed && (turn_ended || over)
            || [deal.proposer, deal.asked].iter().any(|seat| !after.survivors.contains(seat))
        {
            deal.standing = DealStanding::Lapsed;
        }
        *covering = covering.or(moving_season(&after.decision));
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
