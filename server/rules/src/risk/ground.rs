//! What a view allows: routes, supporters, room for mutants, and builds.

use std::collections::VecDeque;

use brink_judge::{Allowance, BuildSites, Piece, Position};
use brink_maps::{Map, Place, PowerId, ProvinceId, Unit, UnitKind};
use brink_protocol::SeatId;
use brink_protocol::games::risk::{Action, Brood, RiskView};

/// The spare centres that a nuke takes.
pub(super) const NUKE_PRICE: i32 = 2;

/// A view, with the questions that the rules, the bots and the client ask of it.
pub struct Ground<'a> {
    pub view: &'a RiskView,
    pub map: &'static Map,
    pieces: Vec<Piece>,
}

impl<'a> Ground<'a> {
    pub fn of(view: &'a RiskView) -> Self {
        let pieces = view.board.units.iter().map(|it| Piece { owner: it.owner, unit: it.unit });
        Self { view, map: brink_maps::europe(), pieces: pieces.collect() }
    }

    pub fn piece(&self, at: ProvinceId) -> Option<Piece> {
        self.pieces.iter().find(|piece| piece.province() == at).copied()
    }

    pub fn seat_of(&self, power: PowerId) -> Option<SeatId> {
        self.view.board.powers.iter().find(|it| it.id == power)?.seat
    }

    /// Who plays the unit in a region.
    pub fn player_at(&self, at: ProvinceId) -> Option<SeatId> {
        self.seat_of(self.piece(at)?.owner?)
    }

    pub(super) fn powers_of(&self, seat: SeatId) -> impl Iterator<Item = PowerId> {
        self.view.board.powers.iter().filter(move |it| it.seat == Some(seat)).map(|it| it.id)
    }

    /// The units that some player could still use this season.
    pub fn unused(&self) -> impl Iterator<Item = Piece> {
        self.pieces.iter().copied().filter(|piece| {
            !self.view.used.contains(&piece.province())
                && piece.owner.is_some_and(|owner| self.seat_of(owner).is_some())
        })
    }

    pub fn is_clean(&self, at: ProvinceId) -> bool {
        !self.view.contamination.contains_key(&at) && !self.view.board.closed.contains(&at)
    }

    pub fn is_vacant(&self, at: ProvinceId) -> bool {
        self.is_clean(at) && self.piece(at).is_none()
    }

    pub(super) fn reaches(&self, unit: Unit, to: ProvinceId) -> bool {
        self.map.steps(unit).any(|step| step.province == to)
    }

    /// The unused units, anyone's, that could support an attack and are not yet part of it.
    pub fn supporters(&self, action: &Action) -> Vec<Piece> {
        let Some(defender) = self.piece(action.to.province) else { return Vec::new() };
        let able = |piece: &Piece| {
            piece.unit != action.unit
                && piece.owner != defender.owner
                && !action.helpers().any(|helper| helper == piece.province())
                && self.reaches(piece.unit, action.to.province)
        };
        self.unused().filter(able).collect()
    }

    /// The seas whose fleets could convoy.
    pub(super) fn carriers(&self) -> impl Iterator<Item = ProvinceId> {
        self.unused().map(Piece::province).filter(|&at| self.map[at].is_water())
    }

    /// The shortest chain from `from` to each of those fleets that one can reach, nearest first.
    pub(super) fn chains(&self, from: ProvinceId, fleets: &[ProvinceId]) -> Vec<Vec<ProvinceId>> {
        let mut chains: Vec<Vec<ProvinceId>> = Vec::new();
        let mut frontier = VecDeque::from([(from, Vec::new())]);
        while let Some((here, chain)) = frontier.pop_front() {
            for &next in self.map[here].borders.iter().filter(|next| fleets.contains(next)) {
                if !chains.iter().any(|known| known.last() == Some(&next)) {
                    let longer = [&chain[..], &[next]].concat();
                    chains.push(longer.clone());
                    frontier.push_back((next, longer));
                }
            }
        }
        chains
    }

    pub(super) fn route(
        &self,
        from: ProvinceId,
        to: ProvinceId,
        fleets: &[ProvinceId],
    ) -> Option<Vec<ProvinceId>> {
        let lands = |sea: &ProvinceId| self.map[*sea].borders.contains(&to);
        self.chains(from, fleets).into_iter().find(|chain| chain.last().is_some_and(lands))
    }

    /// A convoy by the player's own fleets if they can do it, and otherwise by anyone's.
    pub(super) fn best_route(
        &self,
        from: ProvinceId,
        to: ProvinceId,
        busy: &[ProvinceId],
    ) -> Option<Vec<ProvinceId>> {
        let all: Vec<ProvinceId> = self.carriers().filter(|sea| !busy.contains(sea)).collect();
        let own = all.iter().copied().filter(|&sea| self.player_at(sea) == self.player_at(from));
        self.route(from, to, &own.collect::<Vec<_>>()).or_else(|| self.route(from, to, &all))
    }

    /// Every move, clean-up and unsupported attack of an unused unit, by convoy only where it
    /// cannot walk.
    pub fn actions(&self, piece: Piece) -> Vec<Action> {
        let (unit, from) = (piece.unit, piece.province());
        let action = |to: Place, via| Action { unit, to, via, with: Vec::new() };
        let mut actions: Vec<Action> =
            self.map.steps(unit).map(|to| action(to, Vec::new())).collect();
        if unit.kind == UnitKind::Army {
            for chain in self.chains(from, &self.carriers().collect::<Vec<_>>()) {
                for &shore in chain.last().into_iter().flat_map(|&sea| &self.map[sea].borders) {
                    let known = actions.iter().any(|action| action.to.province == shore);
                    if !known && shore != from && self.map[shore].admits(UnitKind::Army) {
                        let route = self.best_route(from, shore, &[]);
                        actions.extend(route.map(|via| action(shore.into(), via)));
                    }
                }
            }
        }
        actions.retain(|Action { to, .. }| {
            let friendly = self.piece(to.province).is_some_and(|there| there.owner == piece.owner);
            !friendly && !self.view.board.closed.contains(&to.province)
        });
        actions
    }

    /// The other players whose units an action needs, in the order that they are asked.
    pub fn other_players(&self, action: &Action) -> Vec<SeatId> {
        let mover = self.player_at(action.unit.province());
        let needed = |&seat: &SeatId| {
            Some(seat) != mover && action.helpers().any(|at| self.player_at(at) == Some(seat))
        };
        self.view.order.iter().copied().filter(needed).collect()
    }

    /// Ruling 10: each unit that a mutant could be, by its region's name and armies first.
    pub fn room_for(&self, brood: Brood) -> Vec<Unit> {
        let mut units = Vec::new();
        for &at in self.map[brood.from].borders.iter().filter(|&&at| self.is_vacant(at)) {
            for kind in [UnitKind::Army, UnitKind::Fleet] {
                units.extend(self.map[at].places(kind).map(|place| Unit::new(kind, place)));
            }
        }
        units.sort_by_key(|unit| &self.map[unit.province()].name);
        units
    }

    pub(super) fn position(&self) -> Position<'_> {
        Position::new(self.map, &self.pieces).closed(self.view.board.closed.iter().copied())
    }

    /// A power's builds or removals. A nuke takes spare centres only in the winter it is built.
    pub fn allowance(&self, power: PowerId) -> Allowance {
        let owned = self.view.board.owners.iter().filter(|&(_, &owner)| owner == power);
        let centres: Vec<ProvinceId> = owned.map(|(&centre, _)| centre).collect();
        let mut allowance = self.position().allowance(power, &centres, BuildSites::HomeCentres);
        let spent = NUKE_PRICE * i32::from(self.view.nukes_built.get(&power).copied().unwrap_or(0));
        allowance.balance -= spent.min(allowance.balance.max(0));
        allowance
    }

    /// Ruling 12: why the power cannot build a nuke now, if it cannot.
    pub(super) fn nuke_obstacle(&self, allowance: &Allowance) -> Option<&'static str> {
        let home = &self.map[allowance.power].centres;
        if allowance.balance < NUKE_PRICE {
            Some("A nuke takes two spare centres")
        } else if !allowance.centres.iter().any(|centre| home.contains(centre)) {
            Some("A nuke needs a clean home centre that you own")
        } else if self.view.stockpile == 0 {
            Some("The stockpile is empty")
        } else {
            None
        }
    }

    pub(super) fn has_adjustments(&self, seat: SeatId) -> bool {
        self.powers_of(seat).map(|power| self.allowance(power)).any(|allowance| {
            allowance.builds_possible() + allowance.removals_due() > 0
                || self.nuke_obstacle(&allowance).is_none()
        })
    }

    /// `France`, `Austria + France`.
    pub fn seat_name(&self, seat: SeatId) -> String {
        let names: Vec<&str> = self.powers_of(seat).map(|power| &*self.map[power].name).collect();
        names.join(" + ")
    }
}
