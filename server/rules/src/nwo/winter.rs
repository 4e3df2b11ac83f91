//! Builds, removals and repairs.

use brink_judge::{Order, Outcome, Piece, Verdict};
use brink_maps::{NuclearRange, PowerId, Unit, UnitKind};
use brink_protocol::games::nwo::{AgentKind, AgentStatus};

use super::event::{Log, News, Secret, Upshot};
use super::sequence::Orders;
use super::{Budget, Hidden, NwoOrder, NwoState};

impl NwoState {
    /// Carries out one power's winter orders, and then its defaults.
    pub(super) fn adjust(&mut self, power: PowerId, orders: &[NwoOrder], log: &mut Log) {
        let (supply, units) = (self.supply(power).count(), self.units(power).count());
        let whole = Budget::new(self.dossier(power), supply, units);
        let (orders, left) =
            whole.after_all(orders).map_or((&[][..], whole), |left| (orders, left));
        let range = self.nation(power).range;
        let dossier = self.dossier_mut(power);
        (dossier.credits, dossier.nukes_in_production) = (left.credits + left.fresh_credits, 0);
        if left.nukes_to_finish > 0 {
            log.confide(power, Secret::ProductionLost(left.nukes_to_finish));
        }
        for &order in orders {
            self.carry_out(power, order, Upshot::Done, log);
        }
        if let Some(now) = self.nation(power).range.filter(|&now| Some(now) != range) {
            log.announce(News::Range(power, now));
        }
        for _ in 0..left.builds + left.removals {
            let order = match left.builds {
                0 => self.default_disband(power),
                _ => self.default_build(power).map(|unit| Order::Build(unit).into()),
            };
            let order = order.unwrap_or(NwoOrder::Bank);
            // A build with nowhere to go, and a disbanded CTU, each become a credit.
            self.dossier_mut(power).credits += u16::from(order.site().is_none());
            self.carry_out(power, order, Upshot::ByDefault, log);
        }
    }

    /// Does what an order says. It is already paid for.
    fn carry_out(&mut self, power: PowerId, order: NwoOrder, upshot: Upshot, log: &mut Log) {
        let year = self.phase.year();
        let mut announce = |order, outcome| {
            let by_default = upshot == Upshot::ByDefault;
            log.announce(News::Order(Verdict {
                by_default,
                ..Verdict::given(power, order, outcome)
            }));
        };
        match order {
            NwoOrder::Standard(build @ Order::Build(unit)) => {
                self.pieces.push(Piece::new(power, unit));
                announce(build, Outcome::Built);
                if unit.kind != UnitKind::Nuke {
                    return;
                }
            }
            NwoOrder::Standard(disband @ Order::Disband(unit)) => {
                self.pieces.retain(|piece| piece.unit != unit);
                return announce(disband, Outcome::Disbanded);
            }
            // Others see a fast nuke as they see a slow one.
            NwoOrder::FastNuke(at) => {
                let nuke = Unit::new(UnitKind::Nuke, at);
                self.pieces.push(Piece::new(power, nuke));
                announce(Order::Build(nuke), Outcome::Built);
            }
            NwoOrder::StartNuke => self.dossier_mut(power).nukes_in_production += 1,
            NwoOrder::ExtendRange => {
                if let Some(NuclearRange::Spaces(spaces)) = &mut self.nation_mut(power).range {
                    *spaces = spaces.saturating_add(1);
                }
            }
            NwoOrder::BuildCtu(at) => {
                let ctus = &mut self.dossier_mut(power).ctus;
                let number = ctus.keys().next_back().map_or(1, |last| last + 1);
                ctus.insert(number, at);
            }
            NwoOrder::Covert { unit: Hidden::Ctu(number), .. } => {
                self.dossier_mut(power).ctus.remove(&number);
            }
            NwoOrder::Spawn { kind, at } => {
                if let Some(agent) = &mut self.dossier_mut(power).agent {
                    let winter = year + u16::from(kind == AgentKind::Pirate);
                    (agent.spawn, agent.status) = (Some(at), AgentStatus::Forming(winter));
                }
            }
            NwoOrder::Bank | NwoOrder::Repair { .. } => {}
            _ => return,
        }
        log.answer(power, order, upshot);
    }

    /// Ruling 16. It comes after the builds, so a centre supplies again from the next winter.
    pub(super) fn repair_damage(&mut self, orders: &Orders, log: &mut Log) {
        let year = self.phase.year();
        let is_repaired = |city| {
            orders
                .iter()
                .any(|(_, order)| matches!(*order, NwoOrder::Repair { at, .. } if at == city))
        };
        for (city, _) in self.damaged.extract_if(.., |&at, last| *last <= year || is_repaired(at)) {
            log.announce(News::Restored(city));
        }
    }
}
