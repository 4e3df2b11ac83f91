//! Bots for New World Order.

pub(crate) mod ballot;
mod covert;
mod winter;

use brink_maps::{Phase, PhaseKind, ProvinceId, UnitKind, world};
use brink_protocol::games::nwo::NwoView;
use brink_rules::Game;
use brink_rules::nwo::{Desk, Nwo, NwoOrder};
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::board::{Goals, random_moves};
use crate::{Bot, Dice, Level, Promises, strategy};

impl Bot for Nwo {
    fn plan(level: Level, view: &NwoView, promises: &Promises, dice: &mut Dice) -> Vec<NwoOrder> {
        strategy::nwo::orders(level, view, promises, dice)
    }

    fn orders(level: Level, view: &NwoView, dice: &mut Dice) -> Vec<NwoOrder> {
        let desk = Self::desk(view);
        let mut draft = Draft { desk: &desk, orders: Vec::new() };
        let phase = view.board.phase;
        match phase.kind() {
            PhaseKind::Movement => {
                move_units(level, &mut draft, dice);
                fire_nukes(level, &mut draft, dice);
                covert::give_orders(&mut draft, dice);
                if phase == Phase::spring(phase.year()) {
                    ballot::trade(level, &mut draft, dice);
                    ballot::vote(level, &mut draft, dice);
                }
            }
            PhaseKind::Retreats => retreat(level, &mut draft, dice),
            PhaseKind::Adjustments => {
                winter::adjust(level, &mut draft, dice);
                covert::place_agent(&mut draft, dice);
                ballot::nominate(&mut draft, dice);
            }
        }
        draft.orders
    }
}

/// A set of orders that only takes legal ones.
pub(crate) struct Draft<'a> {
    pub desk: &'a Desk<'a>,
    pub orders: Vec<NwoOrder>,
}

impl Draft<'_> {
    /// Adds an order in place of any that it replaces, and says whether it was legal.
    pub fn offer(&mut self, order: impl Into<NwoOrder>) -> bool {
        let (order, mut kept) = (order.into(), self.orders.clone());
        kept.retain(|earlier| !Nwo::replaces(&order, earlier));
        let legal = self.desk.check(&kept, order).is_ok();
        if legal {
            kept.push(order);
            self.orders = kept;
        }
        legal
    }

    /// Adds the first of these that is legal.
    pub fn offer_first(&mut self, orders: impl IntoIterator<Item = NwoOrder>) -> bool {
        orders.into_iter().any(|order| self.offer(order))
    }
}

/// The centres and white stars that the viewer does not hold.
fn wanted(desk: &Desk<'_>) -> Vec<ProvinceId> {
    let view = desk.view;
    let holder = |id| view.board.owners.get(&id).or(view.white_stars.get(&id)).copied();
    let prizes = world().centres().filter(|&id| desk.is_centre(id) || world()[id].star.is_some());
    prizes.filter(|&id| holder(id) != desk.power()).collect()
}

fn move_units(level: Level, draft: &mut Draft<'_>, dice: &mut Dice) {
    let (position, mut mine) = (draft.desk.position(), Vec::from_iter(draft.desk.my_pieces()));
    let orders = if level == Level::Random {
        random_moves(&position, &mine, dice)
    } else {
        mine.retain(|piece| piece.unit.kind != UnitKind::Nuke);
        Goals::new(&position, wanted(draft.desk)).moves(&mine, dice)
    };
    draft.orders.extend(orders.into_iter().map(NwoOrder::from));
}

/// `greedy` strikes only at a nation that has wronged it, and never at its own things.
fn fire_nukes(level: Level, draft: &mut Draft<'_>, dice: &mut Dice) {
    let desk = draft.desk;
    for nuke in desk.my_pieces().filter(|piece| piece.unit.kind == UnitKind::Nuke) {
        let (from, mut targets) = (nuke.province(), desk.targets(nuke.province()));
        if level != Level::Random {
            let goodwill = ballot::goodwill(desk);
            targets.retain(|&to| {
                let owner = desk.view.board.owners.get(&to).copied();
                owner.is_some_and(|owner| goodwill.get(&owner).is_some_and(|&score| score < 0))
                    && desk.piece_at(to).is_some_and(|piece| piece.owner == owner)
                    && world().home_of(to) != desk.power()
                    && !draft
                        .orders
                        .iter()
                        .any(|o| matches!(*o, NwoOrder::Strike { to: at, .. } if at == to))
            });
        }
        if let Some(&to) = targets.choose(dice).filter(|_| dice.random_bool(0.5)) {
            draft.offer(NwoOrder::Strike { from, to });
        }
    }
}

fn retreat(level: Level, draft: &mut Draft<'_>, dice: &mut Dice) {
    let desk = draft.desk;
    let orders = if level == Level::Random {
        // With no order, the default retreat applies.
        let pick = |unit: &brink_judge::Dislodged| {
            let legal = unit.legal_orders().collect::<Vec<_>>();
            legal.choose(dice).copied().filter(|_| dice.random_bool(0.7))
        };
        desk.my_dislodged().filter_map(pick).collect()
    } else {
        Goals::new(&desk.position(), wanted(desk)).retreats(desk.my_dislodged())
    };
    draft.orders.extend(orders.into_iter().map(NwoOrder::from));
}
