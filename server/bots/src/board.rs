//! Simple play on any map. These take a judge's position, so they serve every map game.

use std::collections::VecDeque;

use brink_judge::{Allowance, Dislodged, Order, Piece, Position};
use brink_maps::{Map, PhaseKind, Place, PowerId, ProvinceId, Unit, UnitKind};
use brink_rules::board::Desk;
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::{Dice, Level};

/// The standard orders for the open phase. Missiles are left unordered.
pub(crate) fn orders(level: Level, desk: &Desk<'_>, dice: &mut Dice) -> Vec<Order> {
    let position = desk.position();
    let mine: Vec<_> = desk.my_pieces().filter(|p| p.unit.kind != UnitKind::Missile).collect();
    let goals = Goals::new(&position, wanted_centres(desk));
    match (desk.view.phase.kind(), level) {
        (PhaseKind::Movement, Level::Random) => random_moves(&position, &mine, dice),
        (PhaseKind::Movement, _) => goals.moves(&mine, dice),
        (PhaseKind::Retreats, Level::Random) => {
            let pick =
                |unit: &Dislodged| unit.legal_orders().collect::<Vec<_>>().choose(dice).copied();
            desk.my_dislodged().filter_map(pick).collect()
        }
        (PhaseKind::Retreats, _) => goals.retreats(desk.my_dislodged()),
        (PhaseKind::Adjustments, _) => {
            let adjust = |allowance: &Allowance| match level {
                Level::Random => random_adjustments(allowance, dice),
                _ => goals.adjustments(allowance, dice),
            };
            desk.allowances().iter().flat_map(adjust).collect()
        }
    }
}

/// The centres that the viewer does not own, as far as it knows.
pub(crate) fn wanted_centres(desk: &Desk<'_>) -> Vec<ProvinceId> {
    desk.map
        .centres()
        .filter(|centre| !desk.is_mine(desk.view.owners.get(centre).copied()))
        .collect()
}

/// A kind of order by chance and then one of that kind, or supports would crowd out moves.
pub(crate) fn random_moves(position: &Position<'_>, mine: &[Piece], dice: &mut Dice) -> Vec<Order> {
    let pick = |piece: &Piece| {
        let mut legal = position.legal_moves(piece.province());
        let is_move = |order: &Order| matches!(order, Order::Move { .. });
        if dice.random_bool(0.5) && legal.iter().any(is_move) {
            legal.retain(is_move);
        }
        legal.choose(dice).copied()
    };
    mine.iter().filter_map(pick).collect()
}

pub(crate) fn random_adjustments(allowance: &Allowance, dice: &mut Dice) -> Vec<Order> {
    let (mut builds, mut removals) = (allowance.builds.clone(), allowance.removable.clone());
    builds.shuffle(dice);
    removals.shuffle(dice);
    adjustments(allowance, builds, removals)
}

/// As many builds or removals as are allowed, from lists in order of preference.
fn adjustments(allowance: &Allowance, builds: Vec<Unit>, removals: Vec<Unit>) -> Vec<Order> {
    let builds = one_a_province(builds).into_iter().take(allowance.builds_possible());
    let removals = removals.into_iter().take(allowance.removals_due());
    builds.map(Order::Build).chain(removals.map(Order::Disband)).collect()
}

pub(crate) fn one_a_province(units: Vec<Unit>) -> Vec<Unit> {
    let mut kept: Vec<Unit> = Vec::new();
    for unit in units {
        if kept.iter().all(|other| other.province() != unit.province()) {
            kept.push(unit);
        }
    }
    kept
}

/// How far each kind of unit is from the nearest wanted centre, by its own means.
pub(crate) struct Goals<'a> {
    position: &'a Position<'a>,
    /// For armies, fleets and wings: by province index, then coast.
    steps: [Vec<[u16; 5]>; 3],
}

const FAR: u16 = u16::MAX;

fn slot(map: &Map, unit: Unit) -> (usize, usize, usize) {
    let kind = match unit.kind {
        UnitKind::Fleet => 1,
        UnitKind::Wing => 2,
        _ => 0,
    };
    let province = map.index_of(unit.province()).expect("the unit is on the map");
    (kind, province, unit.place.coast.map_or(0, |coast| coast as usize + 1))
}

impl<'a> Goals<'a> {
    pub fn new(position: &'a Position<'a>, wanted: impl IntoIterator<Item = ProvinceId>) -> Self {
        let map = position.map();
        let mut steps = [(); 3].map(|()| vec![[FAR; 5]; map.provinces().len()]);
        let mut frontier = VecDeque::new();
        for centre in wanted {
            for kind in [UnitKind::Army, UnitKind::Fleet, UnitKind::Wing] {
                frontier.extend(map[centre].places(kind).map(|place| (Unit::new(kind, place), 0)));
            }
        }
        while let Some((unit, distance)) = frontier.pop_front() {
            let (kind, province, coast) = slot(map, unit);
            let known = &mut steps[kind][province][coast];
            if *known == FAR && position.check_open(unit.province()).is_ok() {
                *known = distance;
                frontier
                    .extend(map.steps(unit).map(|place| (Unit { place, ..unit }, distance + 1)));
            }
        }
        Self { position, steps }
    }

    pub fn distance(&self, unit: Unit) -> u16 {
        let (kind, province, coast) = slot(self.position.map(), unit);
        self.steps[kind][province][coast]
    }

    /// Each unit steps towards its nearest goal. One that stands on a goal stays to take it, and
    /// one whose best step is already taken supports the unit that took it.
    pub fn moves(&self, mine: &[Piece], dice: &mut Dice) -> Vec<Order> {
        let mut queue: Vec<_> =
            mine.iter().filter_map(|piece| Some((piece.owner?, piece.unit))).collect();
        queue.shuffle(dice);
        queue.sort_by_key(|&(_, unit)| self.distance(unit));
        let mut orders = Vec::new();
        for &(power, unit) in &queue {
            let order = self.order(power, unit, mine, &orders, dice);
            orders.push(order.unwrap_or(Order::Hold(unit)));
        }
        orders
    }

    fn order(
        &self,
        power: PowerId,
        unit: Unit,
        mine: &[Piece],
        given: &[Order],
        dice: &mut Dice,
    ) -> Option<Order> {
        if self.distance(unit) == 0 {
            return None;
        }
        let mover_to = |province| {
            given.iter().find_map(|order| match *order {
                Order::Move { unit, to, .. } if to.province == province => Some(unit),
                _ => None,
            })
        };
        let leaves =
            |friend| given.iter().any(|o| matches!(o, Order::Move { unit, .. } if *unit == friend));
        let mut steps: Vec<Place> = self.position.map().steps(unit).collect();
        steps.shuffle(dice);
        steps.sort_by_key(|&place| self.distance(Unit { place, ..unit }));
        let candidates = steps.into_iter().filter_map(|to| {
            let holder = self.position.piece_at(to.province);
            let friend = holder.filter(|piece| mine.contains(piece)).map(|piece| piece.unit);
            let is_goal = self.distance(Unit { place: to, ..unit }) == 0;
            match (mover_to(to.province), friend) {
                (Some(target), _) if holder.is_some() && friend.is_none() => {
                    Some(Order::SupportMove { unit, target, to: to.province.into() })
                }
                (Some(target), _) if is_goal && dice.random_bool(0.5) => {
                    Some(Order::SupportMove { unit, target, to: to.province.into() })
                }
                (Some(_), _) => None,
                (None, Some(friend)) if !leaves(friend) => None,
                (None, _) => Some(Order::Move { unit, to, via_convoy: false }),
            }
        });
        candidates.into_iter().find(|&order| self.position.check_move(power, order).is_ok())
    }

    pub fn retreats<'b>(&self, mine: impl Iterator<Item = &'b Dislodged>) -> Vec<Order> {
        let mut orders: Vec<Order> = Vec::new();
        for Dislodged { piece: Piece { unit, .. }, retreats, .. } in mine {
            let taken =
                |to: &Place| orders.iter().any(|o| o.provinces().nth(1) == Some(to.province));
            let free = retreats.iter().copied().filter(|to| !taken(to));
            let best = free.min_by_key(|&place| self.distance(Unit { place, ..*unit }));
            orders
                .push(best.map_or(Order::Disband(*unit), |to| Order::Retreat { unit: *unit, to }));
        }
        orders
    }

    /// These builds, with those nearest to a goal first. Missiles and nukes are left out.
    pub fn best_builds(&self, builds: &[Unit], dice: &mut Dice) -> Vec<Unit> {
        let mut builds = builds.to_vec();
        builds.retain(|unit| matches!(unit.kind, UnitKind::Army | UnitKind::Fleet));
        builds.shuffle(dice);
        builds.sort_by_key(|&unit| self.distance(unit));
        one_a_province(builds)
    }

    /// Builds near the front, and removes the units farthest from it.
    pub fn adjustments(&self, allowance: &Allowance, dice: &mut Dice) -> Vec<Order> {
        let mut removals = allowance.removable.clone();
        removals.sort_by_key(|&unit| std::cmp::Reverse(self.distance(unit)));
        adjustments(allowance, self.best_builds(&allowance.builds, dice), removals)
    }
}

/// The best target for a missile: a foreign centre or unit, away from the viewer's own.
pub(crate) fn best_target(
    desk: &Desk<'_>,
    targets: &[ProvinceId],
    dice: &mut Dice,
) -> Option<ProvinceId> {
    let position = desk.position();
    let worth = |province: ProvinceId| {
        let holders = [
            desk.view.owners.get(&province).copied(),
            position.piece_at(province).and_then(|p| p.owner),
        ];
        holders
            .into_iter()
            .flatten()
            .map(|power| if desk.is_mine(power) { -4 } else { 2 })
            .sum::<i32>()
    };
    let endangers =
        |province: ProvinceId| desk.map[province].borders.iter().any(|&id| worth(id) < 0);
    let score = |province| worth(province) - i32::from(endangers(province));
    let best = targets.iter().map(|&target| score(target)).max().filter(|&best| best > 0)?;
    let equals: Vec<_> = targets.iter().copied().filter(|&target| score(target) == best).collect();
    equals.choose(dice).copied()
}
