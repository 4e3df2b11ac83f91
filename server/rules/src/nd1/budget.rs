//! What a draft costs.

use brink_judge::Order;
use brink_maps::{PhaseKind, PowerId, Unit, UnitKind};
use brink_protocol::games::nd1::Nd1View;

use super::Nd1Order;
use super::legal::giver;
use crate::Refusal;
use crate::board::count;

/// For each power. Nothing else limits them, since they cost nothing until the loan comes.
const BUILDS_ON_LOAN: usize = 20;

/// Rule 12.
pub(super) fn price(unit: Unit) -> u32 {
    if unit.kind == UnitKind::Missile { 3 } else { 1 }
}

/// One power's account under a draft, in credits, before any loan to it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Budget {
    pub power: PowerId,
    pub credits: u32,
    /// For the armies and fleets that it keeps. Nothing outside winter.
    pub upkeep: u32,
    pub builds: u32,
    /// What it lends.
    pub loans: u32,
    /// The builds that count on a loan, which `left` leaves out.
    pub on_loan: u32,
    /// Below zero, it loses that many units unless somebody lends.
    pub left: i64,
}

fn orders_of(
    view: &Nd1View,
    power: PowerId,
    orders: impl Iterator<Item = Nd1Order>,
) -> Vec<Nd1Order> {
    let plays_alone = view.board.you == [power];
    orders.filter(|&order| plays_alone || giver(view, order) == Ok(power)).collect()
}

impl Budget {
    pub(super) fn new(view: &Nd1View, power: PowerId, standing: &[Nd1Order]) -> Self {
        Self::under(view, power, &orders_of(view, power, standing.iter().copied()))
    }

    /// `own` are that power's orders alone.
    fn under(view: &Nd1View, power: PowerId, own: &[Nd1Order]) -> Self {
        let credits = view.credits.get(&power).copied().unwrap_or(0);
        let is_winter = view.board.phase.kind() == PhaseKind::Adjustments;
        let forces =
            view.board.units.iter().filter(|piece| is_winter && piece.owner == Some(power));
        let (mut upkeep, mut builds, mut loans, mut on_loan) = (forces.count() as u32, 0, 0u32, 0);
        for &order in own {
            match order {
                Nd1Order::Standard(Order::Disband(_)) => upkeep = upkeep.saturating_sub(1),
                Nd1Order::Standard(Order::Build(unit)) => builds += price(unit),
                Nd1Order::BuildOnLoan(unit) => on_loan += price(unit),
                Nd1Order::Lend(loan) => loans = loans.saturating_add(loan.credits),
                _ => {}
            }
        }
        let left = i64::from(credits) - i64::from(upkeep + builds) - i64::from(loans);
        Self { power, credits, upkeep, builds, loans, on_loan, left }
    }

    /// What it can still spend or lend.
    pub(super) fn spare(self) -> usize {
        usize::try_from(self.left).unwrap_or(0)
    }
}

/// Rule 13, and that a power spends only what it has.
pub(super) fn check(
    view: &Nd1View,
    standing: impl Iterator<Item = Nd1Order>,
    order: Nd1Order,
) -> Result<(), Refusal> {
    let is_disband = |order: &Nd1Order| matches!(order, Nd1Order::Standard(Order::Disband(_)));
    if !(order.built().is_some() || is_disband(&order) || matches!(order, Nd1Order::Lend(_))) {
        return Ok(());
    }
    let power = giver(view, order)?;
    let own = orders_of(view, power, standing);
    let spare = Budget::under(view, power, &own).spare();
    let is_on_loan = |order: &&Nd1Order| matches!(order, Nd1Order::BuildOnLoan(_));
    let all = || own.iter().chain([&order]);
    let left = count(spare, "credit");
    Err(Refusal(match order {
        _ if all().any(is_disband) && all().any(|order| order.built().is_some()) => {
            "A power may build or disband in one winter, not both".into()
        }
        Nd1Order::Standard(Order::Build(unit)) if price(unit) as usize > spare => format!(
            "That costs {}, and you have {left} left. To count on a loan, order {order} on loan",
            price(unit)
        ),
        Nd1Order::BuildOnLoan(_) if all().filter(is_on_loan).count() > BUILDS_ON_LOAN => {
            format!("At most {BUILDS_ON_LOAN} builds can count on a loan")
        }
        Nd1Order::Lend(loan) if loan.credits as usize > spare => {
            format!("You have {left} left to lend, not {}", loan.credits)
        }
        _ => return Ok(()),
    }))
}
