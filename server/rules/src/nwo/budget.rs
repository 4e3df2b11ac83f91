//! What a power has left to spend.

use brink_judge::Order;
use brink_maps::UnitKind;
use brink_protocol::games::nwo::Dossier;

use super::{Deed, NwoOrder};
use crate::Refusal;
use crate::board::count;

/// A power's builds, removals and credits, less what its orders so far have used.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Budget {
    pub builds: u16,
    /// Units that must still go.
    pub removals: u16,
    /// Banked before this phase.
    pub credits: u16,
    /// Banked in this winter. Only range can be bought with them.
    pub fresh_credits: u16,
    /// Nukes in production that still need their second order.
    pub nukes_to_finish: u16,
}

fn take(stock: &mut u16, amount: u16, lack: impl FnOnce() -> String) -> Result<(), Refusal> {
    *stock = stock.checked_sub(amount).ok_or_else(|| Refusal(lack()))?;
    Ok(())
}

impl Budget {
    /// Ruling 3. A nuke in production is not counted: its second order takes up its supply.
    pub(super) fn new(dossier: &Dossier, supply: usize, visible_units: usize) -> Self {
        let units = visible_units + dossier.ctus.len();
        Self {
            builds: supply.saturating_sub(units) as u16,
            removals: units.saturating_sub(supply) as u16,
            credits: dossier.credits,
            fresh_credits: 0,
            nukes_to_finish: dossier.nukes_in_production,
        }
    }

    /// What is left after an order, or why it cannot be paid for.
    pub(super) fn after(mut self, order: NwoOrder) -> Result<Self, Refusal> {
        let no_build = || "You have no builds left".to_owned();
        let no_credit = |use_: &str| format!("{use_} needs a credit banked before this winter");
        match order {
            NwoOrder::Standard(Order::Build(unit)) => {
                if unit.kind == UnitKind::Nuke {
                    take(&mut self.nukes_to_finish, 1, || {
                        "You have no nuke in production to finish: order \"start nuke\" now, or \
                         add \"fast\" to spend a credit"
                            .into()
                    })?;
                }
                take(&mut self.builds, 1, no_build)?;
            }
            NwoOrder::Standard(Order::Disband(_)) => {
                take(&mut self.removals, 1, || "You have no more units to remove".into())?;
            }
            NwoOrder::Covert { deed: Deed::Disband, .. } => {
                self.removals = self.removals.saturating_sub(1);
                self.fresh_credits += 1;
            }
            NwoOrder::BuildCtu(_)
            | NwoOrder::StartNuke
            | NwoOrder::Repair { with_credit: false, .. } => take(&mut self.builds, 1, no_build)?,
            NwoOrder::Repair { .. } => take(&mut self.credits, 1, || no_credit("That repair"))?,
            NwoOrder::FastNuke(_) => {
                take(&mut self.builds, 1, no_build)?;
                take(&mut self.credits, 1, || no_credit("A fast nuke"))?;
            }
            NwoOrder::Bank => {
                take(&mut self.builds, 1, no_build)?;
                self.fresh_credits += 1;
            }
            NwoOrder::ExtendRange if self.fresh_credits > 0 => self.fresh_credits -= 1,
            NwoOrder::ExtendRange => take(&mut self.credits, 1, || {
                "More range needs a credit: bank a build first".into()
            })?,
            NwoOrder::GiveCredits { credits, .. } => {
                let left = count(self.credits.into(), "credit");
                take(&mut self.credits, credits, || format!("You have {left} left to give"))?;
            }
            _ => {}
        }
        Ok(self)
    }

    /// What is left after orders that were each accepted. Range is paid for last, so that it
    /// uses this winter's credits wherever they stand in the list.
    pub(super) fn after_all(self, orders: &[NwoOrder]) -> Result<Self, Refusal> {
        let of = |range| orders.iter().filter(move |&&o| (o == NwoOrder::ExtendRange) == range);
        of(false).chain(of(true)).try_fold(self, |budget, &order| budget.after(order))
    }
}
