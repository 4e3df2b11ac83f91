//! The orders that can be given on the map, and the clicks that give them.

use brink_judge::{Dislodged, Order};
use brink_maps::{PhaseKind, Unit, UnitKind, world};
use brink_protocol::games::nwo::{AgentKind, AgentStatus};

use super::geography::{around, spawn_points, wing_sees};
use super::{Deed, Desk, FIRST_SPAWN_YEAR, Hidden, NwoOrder};
use crate::Click;
use crate::board::click_path;

impl Desk<'_> {
    /// Every legal order beside the standing ones, but for trades, nominations, votes and the
    /// default build.
    pub fn legal_orders(&self, standing: &[NwoOrder]) -> Vec<NwoOrder> {
        match self.view.board.phase.kind() {
            PhaseKind::Movement => [self.visible_moves(), self.covert_moves()].concat(),
            PhaseKind::Retreats => {
                self.my_dislodged().flat_map(Dislodged::legal_orders).map(NwoOrder::from).collect()
            }
            PhaseKind::Adjustments => self.winter_orders(standing),
        }
    }

    fn visible_moves(&self) -> Vec<NwoOrder> {
        let (position, mut orders) = (self.position(), Vec::new());
        for Unit { kind, place } in self.my_pieces().map(|piece| piece.unit) {
            let from = place.province;
            orders.extend(position.legal_moves(from).into_iter().map(NwoOrder::from));
            if kind == UnitKind::Nuke {
                orders
                    .extend(self.targets(from).into_iter().map(|to| NwoOrder::Strike { from, to }));
            } else if kind == UnitKind::Wing {
                let seen = self.view.sightings.iter().filter(|&&seen| wing_sees(from, seen));
                orders.extend(seen.map(|&quarry| NwoOrder::Hunt { wing: from, quarry }));
            }
        }
        orders
    }

    /// In a movement phase, the legal orders for the viewer's hidden units and bombs.
    pub fn covert_moves(&self) -> Vec<NwoOrder> {
        let mut orders = Vec::new();
        for (unit, at) in self.hidden_units() {
            let mut deeds = vec![Deed::Hold, Deed::PlantBomb, Deed::LayIeds];
            deeds.extend(unit.steps(at).into_iter().map(Deed::Move));
            if unit == Hidden::Agent(AgentKind::Pirate) {
                deeds.extend(around(at).flat_map(|near| [Deed::Attack(near), Deed::Raid(near)]));
            }
            orders.extend(deeds.into_iter().map(|deed| NwoOrder::Covert { unit, at, deed }));
        }
        let bombs = self.dossier().into_iter().flat_map(|dossier| &dossier.bombs);
        orders.extend(bombs.map(|&at| NwoOrder::Detonate(at)));
        orders.retain(|&order| self.complete(order).is_ok());
        orders
    }

    fn winter_orders(&self, standing: &[NwoOrder]) -> Vec<NwoOrder> {
        let (Some(allowance), Some(dossier)) = (self.allowance(), self.dossier()) else {
            return Vec::new();
        };
        let mut orders = vec![NwoOrder::Bank, NwoOrder::StartNuke, NwoOrder::ExtendRange];
        orders.extend(self.supply().map(NwoOrder::BuildCtu));
        for &at in self.view.damaged.keys() {
            orders.extend([false, true].map(|with_credit| NwoOrder::Repair { at, with_credit }));
        }
        let disband = |(unit, at)| NwoOrder::Covert { unit, at, deed: Deed::Disband };
        orders.extend(self.hidden_units().map(disband));
        orders.retain(|&order| self.complete(order).is_ok());
        for unit in allowance.builds {
            orders.push(Order::Build(unit).into());
            orders
                .extend((unit.kind == UnitKind::Nuke).then(|| NwoOrder::FastNuke(unit.province())));
        }
        orders.extend(
            allowance.removable.into_iter().map(|unit| NwoOrder::from(Order::Disband(unit))),
        );
        let whole = self.whole_budget();
        orders.retain(|&order| {
            let kept = standing.iter().copied().filter(|&old| !order.replaces(old));
            whole.after_all(&kept.chain([order]).collect::<Vec<_>>()).is_ok()
        });
        let formed = self.view.board.phase.year() >= FIRST_SPAWN_YEAR;
        if let Some(agent) = dossier.agent.filter(|a| formed && a.status == AgentStatus::Unplaced) {
            let kind = agent.kind;
            orders.extend(spawn_points(dossier.power, kind).map(|at| NwoOrder::Spawn { kind, at }));
        }
        orders
    }
}

impl NwoOrder {
    /// A hidden unit shares its province, so its orders go through a button with its name.
    pub(super) fn click_path(self) -> Vec<Click> {
        let at_then = |at, label: &'static str| vec![Click::Province(at), label.into()];
        match self {
            Self::Standard(Order::Build(unit)) if unit.kind == UnitKind::Nuke => {
                at_then(unit.province(), "Finish nuke")
            }
            Self::Standard(order) => click_path(world(), order),
            Self::Strike { from, to } => vec![from.into(), "Fire".into(), to.into()],
            Self::Hunt { wing, quarry } => {
                vec![wing.into(), format!("Hunt {}", quarry.kind.name()).into(), quarry.at.into()]
            }
            Self::Covert { unit, at, deed: Deed::Disband } => {
                vec![at.into(), format!("Disband {}", unit.title()).into()]
            }
            Self::Covert { unit, at, deed } => {
                let verb = match deed {
                    Deed::Move(_) => None,
                    Deed::PlantBomb => Some("Plant bomb"),
                    Deed::LayIeds => Some("Lay IEDs"),
                    Deed::Attack(_) => Some("Attack"),
                    Deed::Raid(_) => Some("Raid"),
                    Deed::Hold | Deed::Disband => Some("Hold"),
                };
                let rest = verb.map(Click::from).into_iter().chain(deed.target().map(Click::from));
                [at.into(), unit.title().into()].into_iter().chain(rest).collect()
            }
            Self::Detonate(at) => at_then(at, "Detonate bomb"),
            Self::Spawn { kind, at } => vec![format!("Place {}", kind.name()).into(), at.into()],
            Self::BuildCtu(at) => at_then(at, "Build CTU"),
            Self::FastNuke(at) => at_then(at, "Fast nuke"),
            Self::Repair { at, with_credit: false } => at_then(at, "Repair with a build"),
            Self::Repair { at, with_credit: true } => at_then(at, "Repair with a credit"),
            Self::StartNuke => vec!["Start a nuke".into()],
            Self::Bank => vec!["Bank a build".into()],
            Self::ExtendRange => vec!["Extend range".into()],
            _ => vec![self.describe().into()],
        }
    }
}
