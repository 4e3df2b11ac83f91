//! Bots for M.A.D. Diplomacy.

use brink_judge::Order;
use brink_maps::{PhaseKind, UnitKind};
use brink_protocol::games::mad::MadView;
use brink_rules::Game;
use brink_rules::mad::{Mad, MadOrder};
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::{Bot, Dice, Level, Promises, board, strategy};

impl Bot for Mad {
    fn plan(level: Level, view: &MadView, promises: &Promises, dice: &mut Dice) -> Vec<MadOrder> {
        strategy::mad::orders(level, view, promises, dice)
    }

    fn orders(level: Level, view: &MadView, dice: &mut Dice) -> Vec<MadOrder> {
        let standard = board::orders(level, &Self::desk(view), dice);
        let mut orders = standard.into_iter().map(MadOrder::from).collect();
        match view.board.phase.kind() {
            PhaseKind::Movement => fire(level, view, &mut orders, dice),
            PhaseKind::Adjustments if level != Level::Random => arm(view, &mut orders, dice),
            _ => {}
        }
        orders
    }
}

fn fire(level: Level, view: &MadView, orders: &mut Vec<MadOrder>, dice: &mut Dice) {
    let desk = Mad::desk(view);
    for missile in desk.my_pieces().filter(|piece| piece.unit.kind == UnitKind::Missile) {
        let from = missile.province();
        let mut targets = Mad::targets(view, from);
        targets.retain(|&id| {
            !orders.iter().any(|o| matches!(*o, MadOrder::Fire { to, .. } if to == id))
        });
        let target = match level {
            _ if dice.random_bool(0.5) => None,
            Level::Random => targets.choose(dice).copied(),
            _ => board::best_target(&desk, &targets, dice),
        };
        orders.extend(target.map(|to| MadOrder::Fire { from, to }));
    }
}

/// Builds a missile with a build that has no other use, and now and then in a unit's place.
fn arm(view: &MadView, orders: &mut Vec<MadOrder>, dice: &mut Dice) {
    let desk = Mad::desk(view);
    let forces = desk.my_pieces().filter(|piece| piece.unit.kind != UnitKind::Missile).count();
    if forces >= 3
        && matches!(orders.last(), Some(MadOrder::Standard(Order::Build(_))))
        && dice.random_ratio(1, 5)
    {
        orders.pop();
    }
    let is_missile = |order: &MadOrder| matches!(order, MadOrder::Standard(Order::Build(unit)) if unit.kind == UnitKind::Missile);
    let choices = Mad::choices(view, orders).into_iter().map(|choice| choice.order);
    let spare =
        choices.filter(|new| is_missile(new) && !orders.iter().any(|old| Mad::replaces(new, old)));
    let missile = spare.collect::<Vec<_>>().choose(dice).copied();
    orders.extend(missile);
}
