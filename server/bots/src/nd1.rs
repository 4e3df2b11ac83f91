//! Bots for Nuclear Diplomacy I.

use brink_judge::Order;
use brink_maps::{PhaseKind, ProvinceId, Unit, UnitKind};
use brink_protocol::games::nd1::Nd1View;
use brink_rules::Game;
use brink_rules::nd1::{Loan, Nd1, Nd1Order};
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::board::{self, Goals};
use crate::{Bot, Dice, Level, Promises, strategy};

/// Orders that keep within the rules and the budget as they are added.
struct Draft<'a> {
    view: &'a Nd1View,
    orders: Vec<Nd1Order>,
}

impl Draft<'_> {
    fn add(&mut self, order: Nd1Order) -> bool {
        let is_new = !self.orders.iter().any(|old| Nd1::replaces(&order, old));
        let fits = is_new && Nd1::check(self.view, &self.orders, &order).is_ok();
        self.orders.extend(fits.then_some(order));
        fits
    }
}

impl Bot for Nd1 {
    fn plan(level: Level, view: &Nd1View, promises: &Promises, dice: &mut Dice) -> Vec<Nd1Order> {
        strategy::nd1::orders(level, view, promises, dice)
    }

    fn orders(level: Level, view: &Nd1View, dice: &mut Dice) -> Vec<Nd1Order> {
        let mut draft = Draft { view, orders: Vec::new() };
        let is_winter = view.board.phase.kind() == PhaseKind::Adjustments;
        if !is_winter && !view.opening {
            let standard = board::orders(level, &Self::desk(view), dice);
            draft.orders.extend(standard.into_iter().map(Nd1Order::from));
        }
        let is_armed = view.missiles.values().flatten().any(|owner| view.board.you.contains(owner));
        match level {
            Level::Random => by_chance(&mut draft, dice),
            _ if is_winter => spend(&mut draft, dice),
            _ if is_armed => fire(&mut draft, dice),
            _ => {}
        }
        draft.orders
    }
}

/// Gives each of the game's own kinds of order now and then.
fn by_chance(draft: &mut Draft<'_>, dice: &mut Dice) {
    let mut legal: Vec<_> =
        Nd1::choices(draft.view, &[]).into_iter().map(|choice| choice.order).collect();
    legal.shuffle(dice);
    let is_winter = draft.view.board.phase.kind() == PhaseKind::Adjustments;
    for order in legal {
        let chance = match order {
            Nd1Order::Standard(Order::Build(unit)) if unit.kind == UnitKind::Missile => 0.5,
            Nd1Order::Standard(Order::Build(_)) => 0.2,
            Nd1Order::Standard(Order::Disband(_)) if is_winter => 0.02,
            Nd1Order::Standard(_) => 0.0,
            Nd1Order::BuildOnLoan(_) => 0.05,
            Nd1Order::Capital { .. } => 0.03,
            Nd1Order::Fire { .. } | Nd1Order::Give { .. } | Nd1Order::Lend(_) => 0.01,
        };
        if dice.random_bool(chance) {
            draft.add(match order {
                Nd1Order::Lend(loan) if is_winter && dice.random_bool(0.5) => {
                    for_a_missile(draft.view, loan)
                }
                order => order,
            });
        }
    }
}

fn for_a_missile(view: &Nd1View, loan: Loan) -> Nd1Order {
    let condition = view.capitals.get(&loan.to).map(|&at| Unit::new(UnitKind::Missile, at));
    Nd1Order::Lend(Loan { condition, ..loan })
}

fn fire(draft: &mut Draft<'_>, dice: &mut Dice) {
    let desk = Nd1::desk(draft.view);
    let marching = |id: ProvinceId| {
        draft
            .orders
            .iter()
            .any(|o| matches!(o, Nd1Order::Standard(Order::Move { to, .. }) if to.province == id))
    };
    let mut shots: Vec<_> = Nd1::choices(draft.view, &[])
        .into_iter()
        .filter_map(|choice| match choice.order {
            Nd1Order::Fire { missile, to } if !marching(to) => Some((missile, to)),
            _ => None,
        })
        .collect();
    while let Some(&(missile, _)) = shots.first() {
        let targets: Vec<_> =
            shots.iter().filter(|shot| shot.0 == missile).map(|shot| shot.1).collect();
        let target = board::best_target(&desk, &targets, dice);
        shots.retain(|&(other, to)| other != missile && Some(to) != target);
        if let Some(to) = target {
            draft.add(Nd1Order::Fire { missile, to });
        }
    }
}

/// Builds up to a unit a centre near the front, and buys missiles with what is left.
fn spend(draft: &mut Draft<'_>, dice: &mut Dice) {
    let desk = Nd1::desk(draft.view);
    let position = desk.position();
    let goals = Goals::new(&position, board::wanted_centres(&desk));
    for allowance in desk.allowances() {
        let wanted = allowance.centres.len().saturating_sub(allowance.removable.len());
        for unit in goals.best_builds(&allowance.builds, dice).into_iter().take(wanted) {
            draft.add(Order::Build(unit).into());
        }
        while let Some(&at) = allowance.centres.choose(dice)
            && draft.add(Order::Build(Unit::new(UnitKind::Missile, at)).into())
        {}
    }
}
