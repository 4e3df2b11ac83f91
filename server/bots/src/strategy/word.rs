//! Keeping promises, bearing grudges and stopping a leader.

use brink_judge::{Order, Position};
use brink_maps::{PhaseKind, ProvinceId, Unit};
use brink_protocol::SeatId;

use super::theatre::{Side, Theatre};
use crate::{Level, Promises};

// What these add to the worth of a rival's centres.
/// Each betrayal.
const GRUDGE: f32 = 0.3;
/// Each point of the harm that it remembers.
const HARM: f32 = 0.03;
/// Being the bot's target, or one that it has promised to attack.
const TARGET: f32 = 0.25;
/// Being close to a win.
const MENACE: f32 = 0.6;

/// `hard` breaks its word for a win that is this many centres away, in the fall.
const WIN_IN_REACH: usize = 2;
/// An opportunist breaks a peace for this many unguarded centres.
const LOOT: usize = 2;

impl Theatre<'_> {
    /// Bars what the bot has promised to leave alone, and pledges the orders that it owes.
    pub fn honour(&mut self, level: Level, promises: &Promises, position: &Position<'_>) {
        let seats = || SeatId::all(self.board.powers.len()).enumerate();
        for (side, seat) in seats().take(self.size.len()) {
            let quarry = promises.target == Some(seat) || promises.must_attack(seat).is_some();
            self.grudges[side] = promises.grudge(seat) > 0;
            self.appetite[side] += GRUDGE * promises.grudge(seat).min(3) as f32
                + HARM * f32::from(promises.memory.harm(seat))
                + TARGET * f32::from(quarry);
        }
        let menace = self.turn_on_the_leader();
        let needed = self.board.centres_to_win.map_or(usize::MAX, usize::from);
        let moving = self.board.phase.kind() == PhaseKind::Movement;
        // A bounce in its own centre holds a line.
        for area in promises.memory.dead_ends().filter(|_| moving).map(|id| self.chart.area(id)) {
            self.barred[area] |= self.owner[area] != Some(self.me);
        }
        if level.searches() && self.is_fall && self.size[self.me] + WIN_IN_REACH >= needed {
            return;
        }
        let tempted = level.searches() && promises.stabs && self.is_fall && moving && !menace;
        let seats = || SeatId::all(self.size.len()).enumerate();
        let victim = seats()
            .find(|&(side, seat)| tempted && promises.at_peace(seat) && self.loot(side) >= LOOT);
        let promises = &victim.map_or_else(|| promises.clone(), |it| promises.broken_with(it.1));
        // `hard` keeps the peace with its guard up, until a leader needs all its units.
        let trusts = |(_, seat)| (level == Level::Easy || menace) && promises.at_peace(seat);
        self.trusted = seats().map(trusts).collect();
        for area in 0..self.chart.areas() {
            self.barred[area] |= !promises.may_enter(self.board, self.chart.id(area));
            self.spared[area] = !promises.may_strike(self.board, self.chart.id(area));
        }
        if moving {
            self.pledge(promises, position);
        }
    }

    /// Says whether a rival is two thirds of the way to a win, and well ahead of the bot. The
    /// nearer the win, the less anyone else's centres are worth.
    fn turn_on_the_leader(&mut self) -> bool {
        let (Some(needed), Some(leader)) = (self.board.centres_to_win, self.chief_rival()) else {
            return false;
        };
        let (needed, size) = (usize::from(needed), self.size[leader]);
        if 3 * size < 2 * needed || self.size[self.me] + 2 > size {
            return false;
        }
        let others = if 4 * size < 3 * needed { 0.5 } else { 0.0 };
        for (side, appetite) in self.appetite.iter_mut().enumerate() {
            *appetite = if side == leader { *appetite + MENACE } else { *appetite * others };
        }
        true
    }

    /// How many of a side's centres the bot could walk into, out of reach of that side's units.
    fn loot(&self, of: Side) -> usize {
        let reach = |side: Side| {
            let forces = self.forces.iter().filter(move |force| force.side == Some(side));
            forces.filter_map(|force| Some(&self.chart.posts[force.post?].centres))
        };
        let mut taken = Vec::new();
        for centres in reach(self.me) {
            let is_open = |area: &&usize| {
                self.owner[**area] == Some(of)
                    && self.occupant[**area].is_none()
                    && !taken.contains(*area)
                    && reach(of).all(|guarded| !guarded.contains(area))
            };
            taken.extend(centres.iter().find(is_open).copied());
        }
        taken.len()
    }

    /// Both halves of each promised support, whoever's they are, and an attack that is falling due.
    fn pledge(&mut self, promises: &Promises, position: &Position<'_>) {
        let given = promises.supports().map(|it| (it, true));
        for ([by, from, to], own) in given.chain(promises.backing().map(|it| (it, false))) {
            let (Some(helper), Some(mover)) = (position.piece_at(by), position.piece_at(from))
            else {
                continue;
            };
            let order = Order::SupportMove { unit: helper.unit, target: mover.unit, to: to.into() };
            let Some(Ok(order)) = helper.owner.map(|power| position.check_move(power, order))
            else {
                continue;
            };
            let area = self.chart.area(to);
            if own || self.is_in_bounds(self.me, area) {
                self.pledges.push(order);
                self.pledges.extend(self.step(mover.unit, to));
                self.barred[area] |= own;
            }
        }
        for (side, seat) in SeatId::all(self.size.len()).enumerate() {
            if promises.must_attack(seat) == Some(1) {
                self.pledges.extend(self.raid(side));
            }
        }
    }

    fn step(&self, unit: Unit, to: ProvinceId) -> Option<Order> {
        let to = self.chart.map.steps(unit).find(|place| place.province == to)?;
        Some(Order::Move { unit, to, via_convoy: false })
    }

    /// A free unit's move on one of a side's centres, by preference an empty one.
    fn raid(&self, on: Side) -> Option<Order> {
        let is_free = |unit: Unit| self.pledges.iter().all(|order| order.unit() != Some(unit));
        let own = self
            .forces
            .iter()
            .filter(|it| it.active && it.side == Some(self.me) && is_free(it.piece.unit));
        let moves = own.flat_map(|force| {
            let centres = force.post.into_iter().flat_map(|post| &self.chart.posts[post].centres);
            centres.map(move |&area| (force.piece.unit, area))
        });
        let is_prey = |area: usize| {
            self.owner[area] == Some(on)
                && self.is_in_bounds(self.me, area)
                && self.force_in(area).is_none_or(|force| force.side != Some(self.me))
        };
        let (unit, area) =
            moves.filter(|it| is_prey(it.1)).min_by_key(|it| self.occupant[it.1].is_some())?;
        self.step(unit, self.chart.id(area))
    }
}
