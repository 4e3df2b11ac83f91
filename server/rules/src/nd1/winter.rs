//! Loans, upkeep and builds.

use std::collections::BTreeMap;

use brink_judge::{Order, Outcome, Piece, Verdict};
use brink_maps::{PhaseKind, PowerId, Unit, UnitKind};

use super::budget::price;
use super::{Loan, Missile, Nd1Event, Nd1Order, Nd1State, legal};
use crate::board::BoardEvent;

const UNCOVERED: &str = "The lender could not cover it in full";
/// One reason for every cause, since under fog the lender may not know which.
const UNUSED: &str = "The build that it names was not made with it";

/// One power's orders that cost or save credits.
#[derive(Default)]
struct Plan {
    credits: u32,
    /// The armies and fleets that it wants to keep.
    upkeep: u32,
    disbands: Vec<Unit>,
    /// In the order written.
    builds: Vec<(Unit, Nd1Order)>,
}

struct Offer {
    lender: PowerId,
    loan: Loan,
    /// Which of the borrower's builds it is for.
    build: Option<usize>,
    failure: Option<&'static str>,
}

struct Spending {
    /// Units that it cannot keep.
    short: u32,
    built: Vec<bool>,
    /// What is left of the money that was free to spend.
    left: u32,
    spent: u32,
}

impl Plan {
    /// Ruling 5: upkeep first, then builds in the order written. `tied` is the money lent for one
    /// build alone, or `None` to pass that build over.
    fn spend(&self, funds: u32, tied: impl Fn(usize) -> Option<u32>) -> Spending {
        let (short, mut left) =
            (self.upkeep.saturating_sub(funds), funds.saturating_sub(self.upkeep));
        let (mut built, mut spent) = (Vec::new(), self.upkeep - short);
        for (index, &(unit, _)) in self.builds.iter().enumerate() {
            let own_share = tied(index).map(|tied| price(unit).saturating_sub(tied));
            let may_build = short == 0 && self.disbands.is_empty();
            let paid = own_share.filter(|&share| may_build && share <= left);
            left -= paid.unwrap_or(0);
            spent += paid.map_or(0, |_| price(unit));
            built.push(paid.is_some());
        }
        Spending { short, built, left, spent }
    }

    /// Ruling 8: what is left of its own money after its own upkeep and builds.
    fn lendable(&self) -> u32 {
        let counts = |index: usize| !matches!(self.builds[index].1, Nd1Order::BuildOnLoan(_));
        self.spend(self.credits, |index| counts(index).then_some(0)).left
    }
}

struct Books {
    plans: BTreeMap<PowerId, Plan>,
    offers: Vec<Offer>,
}

impl Books {
    fn total(&self, counts: impl Fn(&Offer) -> bool) -> u32 {
        let standing = self.offers.iter().filter(|offer| offer.failure.is_none() && counts(offer));
        standing.map(|offer| offer.loan.credits).sum()
    }

    fn spending(&self, power: PowerId) -> Spending {
        let plan = &self.plans[&power];
        let borrowed = |build| self.total(|offer| offer.loan.to == power && offer.build == build);
        let funds = plan.credits - self.total(|offer| offer.lender == power) + borrowed(None);
        plan.spend(funds, |index| Some(borrowed(Some(index))))
    }

    /// Rulings 8 and 9. A conditional loan that falls frees its money for the lender's later
    /// loans, so the offers are gone through again until none falls.
    fn settle(&mut self) {
        let mut fallen = Vec::new();
        loop {
            let mut left: BTreeMap<_, _> =
                self.plans.iter().map(|(&id, plan)| (id, plan.lendable())).collect();
            for offer in &mut self.offers {
                let left = left.entry(offer.lender).or_default();
                let is_void = offer.loan.condition.is_some()
                    && offer.build.is_none_or(|build| fallen.contains(&(offer.loan.to, build)));
                offer.failure = match left.checked_sub(offer.loan.credits) {
                    None => Some(UNCOVERED),
                    Some(_) if is_void => Some(UNUSED),
                    Some(rest) => {
                        *left = rest;
                        None
                    }
                };
            }
            let falls = self.offers.iter().find_map(|offer| {
                let (to, build) = (offer.loan.to, offer.build?);
                let fails = || offer.failure.is_some() || !self.spending(to).built[build];
                (!fallen.contains(&(to, build)) && fails()).then_some((to, build))
            });
            match falls {
                Some(build) => fallen.push(build),
                None => return,
            }
        }
    }
}

impl Nd1State {
    /// Makes the loans and, in winter, pays for upkeep and builds. The orders are legal.
    pub(super) fn do_accounts(
        &mut self,
        orders: &[(PowerId, Nd1Order)],
        events: &mut Vec<Nd1Event>,
    ) {
        let mut books = self.open_books(orders, events);
        books.settle();
        for &Offer { lender, loan, failure, .. } in &books.offers {
            let Loan { to, credits, condition, .. } = loan;
            events.push(match failure {
                None => Nd1Event::Lent { power: lender, to, credits, condition },
                Some(reason) => Nd1Event::failed(lender, Nd1Order::Lend(loan), reason),
            });
        }
        for (&power, plan) in &books.plans {
            let spending = books.spending(power);
            let (lent, borrowed) =
                (books.total(|o| o.lender == power), books.total(|o| o.loan.to == power));
            self.credits.insert(power, plan.credits + borrowed - lent - spending.spent);
            self.ledger.credits -= u64::from(spending.spent);
            self.remove_units(power, plan, spending.short, events);
            self.build_units(power, plan, &spending, events);
        }
        self.board.pieces.sort_unstable();
    }

    fn open_books(&self, orders: &[(PowerId, Nd1Order)], events: &mut Vec<Nd1Event>) -> Books {
        let is_winter = self.board.phase.kind() == PhaseKind::Adjustments;
        let mut plans = BTreeMap::new();
        for power in self.board.powers() {
            let mut plan = Plan { credits: self.credits(power), ..Plan::default() };
            for &(_, order) in orders.iter().filter(|&&(by, _)| by == power) {
                let mut earlier = plan.builds.iter().map(|&(_, earlier)| earlier);
                match (order, order.built()) {
                    (Nd1Order::Standard(Order::Disband(unit)), _)
                        if !plan.disbands.contains(&unit) =>
                    {
                        plan.disbands.push(unit);
                    }
                    (_, Some(_)) if earlier.any(|earlier| order.replaces(earlier)) => {
                        let reason = "Only one army or fleet can be built in a centre";
                        events.push(BoardEvent::refused(power, order, reason).into());
                    }
                    (_, Some(unit)) => plan.builds.push((unit, order)),
                    _ => {}
                }
            }
            if is_winter {
                plan.upkeep = (self.board.units(power).count() - plan.disbands.len()) as u32;
            }
            plans.insert(power, plan);
        }
        let offer = |&(lender, order): &(PowerId, Nd1Order)| {
            let Nd1Order::Lend(loan) = order else { return None };
            let names = |&(unit, _): &(Unit, Nd1Order)| {
                loan.condition.is_some_and(|named| {
                    named == unit || named == Unit::new(unit.kind, unit.province())
                })
            };
            Some(Offer {
                lender,
                loan,
                build: plans[&loan.to].builds.iter().position(names),
                failure: None,
            })
        };
        let offers = orders.iter().filter_map(offer).collect();
        Books { plans, offers }
    }

    fn remove_units(
        &mut self,
        power: PowerId,
        plan: &Plan,
        short: u32,
        events: &mut Vec<Nd1Event>,
    ) {
        let mut verdicts: Vec<_> = plan
            .disbands
            .iter()
            .map(|&unit| Verdict::given(power, Order::Disband(unit), Outcome::Disbanded))
            .collect();
        if short > 0 {
            let allowance = self.board.allowance(&legal::conditions([]), power);
            let kept = allowance.default_removals(self.board.map()).into_iter();
            let lost = kept.filter(|unit| !plan.disbands.contains(unit)).take(short as usize);
            verdicts.extend(lost.map(|unit| {
                Verdict::supplied(Some(power), Order::Disband(unit), Outcome::Disbanded)
            }));
        }
        for verdict in verdicts {
            self.board.pieces.retain(|piece| Some(piece.unit) != verdict.order.unit());
            events.push(BoardEvent::Adjustment(verdict).into());
        }
    }

    fn build_units(
        &mut self,
        power: PowerId,
        plan: &Plan,
        spending: &Spending,
        events: &mut Vec<Nd1Event>,
    ) {
        for (&(unit, order), &built) in plan.builds.iter().zip(&spending.built) {
            if !built {
                let reason = match plan.disbands.is_empty() {
                    true => "There were not enough credits left to pay for it",
                    false => "A power may build or disband in one winter, not both",
                };
                events.push(Nd1Event::failed(power, order, reason));
            } else if unit.kind == UnitKind::Missile {
                self.missiles.entry(unit.province()).or_default().push(Missile::of(power));
                self.ledger.missiles += 1;
                events.push(Nd1Event::Armed { power, at: unit.province() });
            } else {
                self.board.pieces.push(Piece::new(power, unit));
                let verdict = Verdict::given(power, Order::Build(unit), Outcome::Built);
                events.push(BoardEvent::Adjustment(verdict).into());
            }
        }
    }
}
