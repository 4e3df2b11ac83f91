//! Nuclear Risk. A bot gives one order and is asked again.

mod front;
mod goes;
mod nukes;
mod player;

use brink_judge::{Order as Standard, Piece, Position};
use brink_maps::{PowerId, ProvinceId, Unit};
use brink_protocol::SeatId;
use brink_protocol::games::risk::{Action, Contamination, Prompt, RiskView};
use brink_rules::Game;
use brink_rules::risk::{Ground, NuclearRisk, Order};
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use self::player::Player;
use crate::board::Goals;
use crate::{Bot, Dice, Level, Promises};

impl Bot for NuclearRisk {
    fn orders(level: Level, view: &RiskView, dice: &mut Dice) -> Vec<Order> {
        let Some(seat) = view.you.filter(|you| view.prompt.awaited().contains(you)) else {
            return Vec::new();
        };
        let order = match level {
            Level::Random => random(view, dice),
            _ => Greedy { ground: Ground::of(view), seat }.order(dice),
        };
        order.into_iter().collect()
    }

    fn plan(level: Level, view: &RiskView, promises: &Promises, dice: &mut Dice) -> Vec<Order> {
        let seat = view.you.filter(|you| view.prompt.awaited().contains(you));
        let order =
            seat.and_then(|seat| Player::new(level, view, seat, promises).order(level, dice));
        order.into_iter().collect()
    }
}

fn random(view: &RiskView, dice: &mut Dice) -> Option<Order> {
    let fires = dice.random_ratio(1, 40);
    if !fires && (matches!(view.prompt, Prompt::Window { .. }) || dice.random_ratio(1, 10)) {
        return None;
    }
    let ground = Ground::of(view);
    let mut orders: Vec<Order> =
        NuclearRisk::choices(view, &[]).into_iter().map(|it| it.order).collect();
    orders.retain(|order| match *order {
        Order::Nuke(at) => {
            fires && (ground.piece(at).is_some() || view.contamination.contains_key(&at))
        }
        Order::Pass | Order::AlwaysPass(_) => false,
        _ => !fires,
    });
    orders.choose(dice).cloned()
}

struct Greedy<'a> {
    ground: Ground<'a>,
    seat: SeatId,
}

impl Greedy<'_> {
    fn is_mine(&self, power: Option<PowerId>) -> bool {
        power.is_some_and(|power| self.ground.view.board.you.contains(&power))
    }

    fn owns(&self, centre: ProvinceId) -> bool {
        self.is_mine(self.ground.view.board.owners.get(&centre).copied())
    }

    fn legal(&self, order: Order) -> Option<Order> {
        NuclearRisk::check(self.ground.view, &[], &order).is_ok().then_some(order)
    }

    fn order(&self, dice: &mut Dice) -> Option<Order> {
        let Ground { view, map, .. } = self.ground;
        if let Prompt::Window { .. } = view.prompt {
            return self.react(dice).and_then(|at| self.legal(Order::Nuke(at)));
        }
        let barred = view.contamination.keys().chain(&view.board.closed).copied();
        let position = Position::new(map, &[]).closed(barred);
        let held = |centre| self.ground.player_at(centre);
        let wanted = map.centres().filter(|&centre| match held(centre) {
            Some(holder) => holder != self.seat,
            None => !self.owns(centre),
        });
        let goals = Goals::new(&position, wanted);
        match view.prompt {
            Prompt::Go(_) => self.go(&goals, dice),
            Prompt::Help(_) => {
                let target = view.action.as_ref()?.to.province;
                let harmless = !self.owns(target) && held(target) != Some(self.seat);
                Some(Order::Answer(harmless && dice.random_bool(0.5)))
            }
            Prompt::Mutants { brood, .. } => {
                let room = self.ground.room_for(brood);
                goals.best_builds(&room, dice).first().map(|&unit| Order::Mutant(unit))
            }
            Prompt::Builds(_) => view.board.you.iter().find_map(|&power| {
                let allowance = self.ground.allowance(power);
                let nuke = self.legal(Order::BuildNuke(power));
                match goals.adjustments(&allowance, dice).first() {
                    _ if view.players[self.seat.index()].nukes == 0 && nuke.is_some() => nuke,
                    Some(&Standard::Build(unit)) => Some(Order::Build(unit)),
                    Some(&Standard::Disband(unit)) => Some(Order::Disband(unit)),
                    _ => nuke,
                }
            }),
            _ => None,
        }
    }

    /// The unit nearest to a centre acts first, and an attack takes every spare supporter.
    fn go(&self, goals: &Goals, dice: &mut Dice) -> Option<Order> {
        let ground = &self.ground;
        // A unit that stands on a centre that is not yet its own stays to take it.
        let spare = |piece: &Piece| {
            let at = piece.province();
            self.is_mine(piece.owner) && (!ground.map[at].centre || self.owns(at))
        };
        let mut actions: Vec<Action> =
            ground.unused().filter(spare).flat_map(|it| ground.actions(it)).collect();
        let after = |action: &Action| goals.distance(Unit { place: action.to, ..action.unit });
        actions.retain(|action| {
            let to = action.to.province;
            let useful = match ground.view.contamination.get(&to) {
                Some(Contamination::Half) => ground.map[to].centre,
                Some(Contamination::Full) => {
                    goals.distance(action.unit) == u16::MAX && action.via.is_empty()
                }
                None => after(action) < goals.distance(action.unit),
            };
            useful
                && ground.player_at(to) != Some(self.seat)
                && ground.other_players(action).is_empty()
        });
        actions.shuffle(dice);
        let defended = |action: &Action| ground.piece(action.to.province).is_some();
        let mut action = actions.into_iter().min_by_key(|it| (after(it), defended(it)))?;
        let supporters = ground.supporters(&action).into_iter().filter(|it| self.is_mine(it.owner));
        action.with = supporters.map(Piece::province).take(2).collect();
        Some(Order::Act(action))
    }

    /// Fires to stop a victory, and now and then at an attacker who is at the gates.
    fn react(&self, dice: &mut Dice) -> Option<ProvinceId> {
        let Ground { view, map, .. } = self.ground;
        let Some(action) = &view.action else {
            let holder = |centre: &ProvinceId| {
                let owner = self.ground.piece(*centre).and_then(|piece| piece.owner);
                self.ground.seat_of(owner.or(view.board.owners.get(centre).copied())?)
            };
            let rivals = view.order.iter().filter(|&&seat| seat != self.seat);
            let holdings =
                rivals.map(|&seat| map.centres().filter(|it| holder(it) == Some(seat)).collect());
            let most: Vec<ProvinceId> = holdings.max_by_key(Vec::len)?;
            return most
                .choose(dice)
                .copied()
                .filter(|_| Some(most.len() as u16) >= view.board.centres_to_win);
        };
        let (from, to) = (action.unit.province(), action.to.province);
        let at_the_gates = self.owns(to) && self.is_mine(map.home_of(to));
        let chance = if action.with.is_empty() { 0.1 } else { 0.4 };
        (at_the_gates && !self.owns(from) && dice.random_bool(chance)).then_some(from)
    }
}
