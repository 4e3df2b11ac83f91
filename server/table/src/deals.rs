//! Deals: offers, answers, and the news of a breach.
//!
//! Each seat has a ledger of its own, and all that it learns of deals comes from there. A step is
//! judged once for each ledger, by that seat's own views and report, so neither party learns what
//! the other can see.

use std::collections::{BTreeMap, BTreeSet};

use brink_protocol::{
    Breach, Clock, Deal, DealId, DealStanding, Frame, Refused, ReportLine, Role, SeatId, Terms,
    Tone, Uuid, Viewer, limits,
};
use brink_rules::{Parley, Question, Witness};
use serde::{Deserialize, Serialize};

use crate::Table;
use crate::history::Played;
use crate::saved::Cause;
use crate::settings::Press;

/// Each is counted over the proposer's own ledger, so reaching it tells nothing.
const OFFERS_A_TURN: usize = 30;
const OPEN_WITH_ONE_SEAT: usize = 8;

/// Finished deals that a ledger keeps, beside the broken ones.
const PAST_DEALS: usize = 20;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Dealings {
    ledgers: BTreeMap<SeatId, Vec<Entry>>,
    /// Bots that agreed to something after they had given their orders. They stay ready meanwhile,
    /// since every player sees who is.
    pub rethinking: BTreeSet<SeatId>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Entry {
    deal: Deal,
    offered_in: u32,
    /// The latest season in which it covered moves, until that season is counted.
    covering: Option<u32>,
    /// What the latest step changed, for a take-back.
    earlier: Option<(Deal, Option<u32>)>,
}

impl Table {
    fn ledger(&self, seat: SeatId) -> &[Entry] {
        self.saved.dealings.ledgers.get(&seat).map_or(&[], Vec::as_slice)
    }

    /// Oldest first.
    pub(crate) fn deals_of(&self, seat: SeatId) -> Vec<Deal> {
        self.ledger(seat).iter().map(|entry| entry.deal.clone()).collect()
    }

    /// The season of the open decision, if that is one of moves.
    fn moving_season(&self) -> Option<u32> {
        (self.decision().clock == Clock::Moves).then_some(self.decision().season)
    }

    fn may_deal(&self, seat: SeatId, with: SeatId) -> Result<(), Refused> {
        self.in_play()?;
        let survivors = self.latest().position.survivors();
        if self.settings.press != Press::Full {
            Err(Refused::forbidden("Deals are private press, which this table does not allow"))
        } else if !survivors.contains(&seat) {
            Err(Refused::forbidden("Only those still in the game make deals"))
        } else if self.real_seat(with)? == seat {
            Err(Refused::invalid("A deal is with another seat"))
        } else if !survivors.contains(&with) {
            Err(Refused::invalid(format!("{} is out of the game", self.seat_name(with))))
        } else {
            Ok(())
        }
    }

    fn room_for_offer(&self, seat: SeatId, to: SeatId, terms: Terms) -> Result<(), Refused> {
        let own = self.ledger(seat).iter().filter(|entry| entry.deal.proposer == seat);
        let this_turn = own.clone().filter(|entry| entry.offered_in == self.decision().season);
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

    pub(crate) fn offer_deal(
        &mut self,
        proposer: SeatId,
        call: Uuid,
        asked: SeatId,
        terms: Terms,
        turns: u8,
    ) -> Result<(), Refused> {
        self.may_deal(proposer, asked)?;
        if !(1..=limits::DEAL_TURNS).contains(&turns) {
            let most = limits::DEAL_TURNS;
            return Err(Refused::invalid(format!("A deal lasts from 1 to {most} turns")));
        }
        let board = self.rules.board_in(&self.latest().position.view(Viewer::Seat(proposer)));
        let parley = Parley { kinds: self.rules.deals(), board: board.as_ref(), proposer, asked };
        parley.check(terms).map_err(Refused::invalid)?;
        self.room_for_offer(proposer, asked, terms)?;

        let id = DealId(self.saved.entropy.number(&format!("deal {} {call}", proposer.0)));
        let words = parley.words(terms, self.seat_name(proposer), self.seat_name(asked));
        let standing = DealStanding::Offered;
        let deal = Deal { id, proposer, asked, terms, words, turns, standing };
        let (offered_in, covering) = (self.decision().season, self.moving_season());
        for seat in [proposer, asked] {
            let entry = Entry { deal: deal.clone(), offered_in, covering, earlier: None };
            self.saved.dealings.ledgers.entry(seat).or_default().push(entry);
        }
        self.touch();
        if self.saved.seats[asked.index()].attendant().is_none() {
            let yes = self.bot_agrees(asked, Question::Offer(&deal));
            self.settle_offer(
                &deal,
                if yes { DealStanding::Agreed } else { DealStanding::Declined },
            );
        }
        Ok(())
    }

    /// The seat asked accepts or declines. The proposer's no withdraws the offer.
    pub(crate) fn answer_deal(
        &mut self,
        seat: SeatId,
        id: DealId,
        yes: bool,
    ) -> Result<(), Refused> {
        let deal = self.deals_of(seat).into_iter().find(|deal| deal.id == id);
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
        self.settle_offer(&deal, standing);
        Ok(())
    }

    fn settle_offer(&mut self, deal: &Deal, standing: DealStanding) {
        for seat in [deal.proposer, deal.asked] {
            let by_bot = self.saved.seats[seat.index()].attendant().is_none();
            let ordered = self.is_ready(seat) && self.decision().awaited.contains(&seat);
            let dealings = &mut self.saved.dealings;
            if standing == DealStanding::Agreed && by_bot && ordered {
                dealings.rethinking.insert(seat);
            }
            let ledger = dealings.ledgers.entry(seat).or_default();
            for entry in ledger.iter_mut().filter(|entry| entry.deal.id == deal.id) {
                (entry.deal.standing, entry.earlier) = (standing.clone(), None);
            }
        }
        self.touch();
    }

    /// Brings every ledger up to the step just recorded.
    pub(crate) fn follow_deals(&mut self) {
        let mut ledgers = std::mem::take(&mut self.saved.dealings.ledgers);
        let (after, before) = (self.latest(), self.steps.iter().nth_back(1));
        for (&seat, ledger) in &mut ledgers {
            for entry in ledger.iter_mut() {
                let now = entry.deal.is_open().then(|| (entry.deal.clone(), entry.covering));
                let earlier = std::mem::replace(&mut entry.earlier, now);
                if let (Cause::TakenBack, Some(earlier)) = (&after.head.cause, earlier) {
                    (entry.deal, entry.covering) = earlier;
                }
            }
            if let Some(before) = before.filter(|_| !matches!(after.head.cause, Cause::TakenBack)) {
                self.judge(seat, ledger, before, after);
                self.age(ledger, before.decision.season != after.decision.season);
            }
        }
        self.saved.dealings.ledgers = ledgers;
        let rethinking = std::mem::take(&mut self.saved.dealings.rethinking).into_iter();
        self.saved.dealings.rethinking = rethinking.filter(|&seat| self.is_ready(seat)).collect();
    }

    fn judge(&self, seat: SeatId, ledger: &mut [Entry], before: &Played, after: &Played) {
        let deals = ledger.iter_mut().map(|entry| &mut entry.deal);
        let mut agreed = deals.filter(|deal| deal.standing == DealStanding::Agreed).peekable();
        let Some(step) = after.step.as_ref().filter(|_| agreed.peek().is_some()) else { return };
        let viewer = Viewer::Seat(seat);
        let (was, is) = (before.position.view(viewer), after.position.view(viewer));
        let report = step.report(viewer);
        for deal in agreed {
            let breaches = deal.promises().filter_map(|promise| {
                let witness = Witness { before: &was, after: &is, report: &report };
                let how = self.rules.breach_in(witness, promise)?;
                Some(Breach { by: promise.by, step: after.head.index, how })
            });
            let breaches: Vec<Breach> = breaches.collect();
            if !breaches.is_empty() {
                deal.standing = DealStanding::Broken(breaches);
            }
        }
    }

    /// A turn is a season with moves in it, so a winter uses none up.
    fn age(&self, ledger: &mut Vec<Entry>, new_season: bool) {
        let survivors = self.latest().position.survivors();
        let over = self.saved.open.is_none();
        for Entry { deal, covering, .. } in ledger.iter_mut().filter(|it| it.deal.is_open()) {
            let turn_ended = new_season && covering.take().is_some();
            let agreed = deal.standing == DealStanding::Agreed;
            deal.turns -= u8::from(turn_ended && agreed);
            if agreed && (deal.turns == 0 || over) {
                deal.standing = DealStanding::Kept;
            } else if !agreed && (turn_ended || over)
                || [deal.proposer, deal.asked].iter().any(|seat| !survivors.contains(seat))
            {
                deal.standing = DealStanding::Lapsed;
            }
            *covering = covering.or(self.moving_season());
        }
        if new_season {
            let past = |entry: &Entry| entry.earlier.is_none() && entry.deal.breaches().is_empty();
            let mut spare = ledger.iter().filter(|it| past(it)).count().saturating_sub(PAST_DEALS);
            ledger.retain(|entry| {
                let goes = spare > 0 && past(entry);
                spare -= usize::from(goes);
                !goes
            });
        }
    }

    /// A seat's new player neither reads its old deals nor is bound by them.
    pub(crate) fn forget_deals(&mut self, seat: SeatId) {
        let ledgers = &mut self.saved.dealings.ledgers;
        ledgers.remove(&seat);
        for (&holder, ledger) in ledgers {
            for entry in ledger.iter_mut().filter(|entry| entry.deal.other(holder) == seat) {
                entry.earlier = None;
                if entry.deal.is_open() {
                    entry.deal.standing = DealStanding::Lapsed;
                }
            }
        }
    }

    /// The lines that a player's own reports gain. Nobody who borrows a seat's eyes gets them.
    pub(crate) fn breach_news(&self, role: Role, viewer: Viewer) -> BreachNews {
        let Role::Player(seat) = role else { return BreachNews::default() };
        let ledger = self.ledger(seat).iter().filter(|_| viewer == Viewer::Seat(seat));
        let lines = ledger.flat_map(|Entry { deal, .. }| {
            deal.breaches().iter().map(move |Breach { by, step, how }| {
                let who = if *by == seat { "You" } else { self.seat_name(*by) };
                let text = format!("{who} {how}, and broke a deal: {}.", deal.words);
                let kind = "deal_broken".to_owned();
                (*step, ReportLine { kind, text, tone: Tone::Alarm, ..ReportLine::default() })
            })
        });
        BreachNews(lines.collect())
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
