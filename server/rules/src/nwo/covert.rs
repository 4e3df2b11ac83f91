//! What terrorists, pirates and counter-terrorism units do, and what is done to them.

use brink_judge::Order;
use brink_maps::{PowerId, ProvinceId, UnitKind};
use brink_protocol::games::nwo::{Agent, AgentStatus, Sighting};

use super::event::{Fate, Hazard, Log, News, Secret, Upshot};
use super::geography::around;
use super::sequence::Orders;
use super::{Deed, Hidden, NwoOrder, NwoState};

/// The years that a lost terrorist or pirate takes to form again.
const REFORMING_YEARS: u16 = 2;

/// A wing's hunt, fixed on one unit as the season begins.
pub(super) struct Hunt {
    pub power: PowerId,
    pub wing: ProvinceId,
    pub quarry: Sighting,
    controller: PowerId,
}

/// The order that a power gave its terrorist or pirate.
fn agent_order(orders: &Orders, power: PowerId) -> Option<(NwoOrder, Deed)> {
    orders.iter().find_map(|&(giver, order)| match order {
        NwoOrder::Covert { unit: Hidden::Agent(_), deed, .. } if giver == power => {
            Some((order, deed))
        }
        _ => None,
    })
}

impl NwoState {
    fn agent_mut(&mut self, controller: PowerId) -> &mut Agent {
        self.dossier_mut(controller).agent.as_mut().expect("only asked of controllers")
    }

    fn agent_at(&self, controller: PowerId) -> Option<ProvinceId> {
        self.dossier(controller).agent?.at()
    }

    /// Each power with a CTU, paired with the controller of each unit that its wings see.
    pub(super) fn watched_agents(&self) -> Vec<(PowerId, PowerId)> {
        let watchers = self.dossiers.iter().filter(|dossier| !dossier.ctus.is_empty());
        let watched = |power| self.seen_by(power).into_iter().map(move |(by, _)| (power, by));
        watchers.flat_map(|dossier| watched(dossier.power)).collect()
    }

    pub(super) fn begin_hunts(&self, orders: &Orders) -> Vec<Hunt> {
        let hunt = |&(power, order): &(PowerId, NwoOrder)| {
            let NwoOrder::Hunt { wing, quarry } = order else { return None };
            let (controller, _) = self.seen_by(power).into_iter().find(|&(_, a)| a == quarry)?;
            Some(Hunt { power, wing, quarry, controller })
        };
        orders.iter().filter_map(hunt).collect()
    }

    pub(super) fn move_hidden_units(&mut self, orders: &Orders, log: &mut Log) {
        for &(power, order) in orders {
            let NwoOrder::Covert { unit, at, deed } = order else { continue };
            let to = match deed {
                Deed::Hold => at,
                Deed::Move(to) => to,
                _ => continue,
            };
            match unit {
                Hidden::Agent(_) => self.agent_mut(power).status = AgentStatus::At(to),
                Hidden::Ctu(number) => drop(self.dossier_mut(power).ctus.insert(number, to)),
            }
            log.answer(power, order, Upshot::Done);
        }
    }

    /// The powers with a CTU in a province.
    fn patrols(&self, at: ProvinceId) -> impl Iterator<Item = PowerId> {
        let there = self.dossiers.iter().filter(move |file| file.ctus.values().any(|&c| c == at));
        there.map(|dossier| dossier.power)
    }

    /// Every field of IEDs, with who laid it.
    pub(super) fn ieds(&self) -> Vec<(PowerId, ProvinceId)> {
        self.dossiers.iter().flat_map(|file| file.ieds.iter().map(|&at| (file.power, at))).collect()
    }

    pub(super) fn disarm_ieds(&mut self, log: &mut Log) {
        let mut found = Vec::new();
        for (controller, at) in self.ieds() {
            if self.patrols(at).next().is_some() {
                found.extend(self.patrols(at).map(|power| (power, at)));
                self.dossier_mut(controller).ieds.remove(&at);
                log.confide(controller, Secret::DeviceLost { at, bomb: false, to: Hazard::Ctu });
            }
        }
        // Two nations' IEDs in one place must read as one find.
        found.sort_unstable();
        found.dedup();
        found.into_iter().for_each(|(power, at)| log.confide(power, Secret::Disarmed(at)));
    }

    /// Ruling 17.
    pub(super) fn capture_agents(
        &mut self,
        orders: &Orders,
        watched: &[(PowerId, PowerId)],
        log: &mut Log,
    ) {
        for (controller, agent) in self.agents().collect::<Vec<_>>() {
            let action = agent_order(orders, controller).filter(|(_, deed)| deed.is_action());
            let attacked = action.and_then(|(_, deed)| deed.target());
            let near = [agent.at].into_iter().chain(attacked).flat_map(|at| self.patrols(at));
            let alert =
                |&power: &PowerId| action.is_some() || watched.contains(&(power, controller));
            let mut captors: Vec<_> = near.filter(alert).collect();
            captors.sort_unstable();
            captors.dedup();
            for &captor in &captors {
                self.dossier_mut(captor).unmasked.insert(controller, agent.kind);
                log.confide(captor, Secret::Captured { agent, controller });
            }
            if !captors.is_empty() {
                self.lose_agent(controller, Hazard::Ctu, log);
            }
        }
    }

    /// Pirates attack and raid, and terrorists work. All of it happens at once.
    pub(super) fn do_deeds(&mut self, orders: &Orders, log: &mut Log) {
        let (year, mut sunk, mut raided) = (self.phase.year(), Vec::new(), Vec::new());
        for (power, Sighting { at, .. }) in self.agents().collect::<Vec<_>>() {
            let begun = std::mem::take(&mut self.agent_mut(power).bomb_begun);
            let Some((order, deed)) = agent_order(orders, power).filter(|(_, d)| d.is_action())
            else {
                continue;
            };
            if !(begun && deed == Deed::PlantBomb) {
                self.agent_mut(power).acted = Some(year);
            }
            let mut upshot = Upshot::Done;
            match deed {
                Deed::PlantBomb if begun => drop(self.dossier_mut(power).bombs.insert(at)),
                Deed::PlantBomb => {
                    (self.agent_mut(power).bomb_begun, upshot) = (true, Upshot::Begun)
                }
                Deed::LayIeds => drop(self.dossier_mut(power).ieds.insert(at)),
                Deed::Attack(sea) if is_escorted(orders, sea) => upshot = Upshot::Failed,
                Deed::Attack(sea) => sunk.push(sea),
                Deed::Raid(city) => raided.push(city),
                _ => {}
            }
            log.answer(power, order, upshot);
        }
        self.destroy(|piece| sunk.contains(&piece.province()), Fate::Sunk, log);
        self.damage(raided, News::Raided, log);
    }

    /// Ruling 16: the damage lasts through this year's winter and the next.
    fn damage(&mut self, mut cities: Vec<ProvinceId>, news: fn(ProvinceId) -> News, log: &mut Log) {
        cities.sort_unstable();
        cities.dedup();
        for city in cities {
            self.damaged.insert(city, self.phase.year() + 1);
            log.announce(news(city));
        }
    }

    pub(super) fn detonate_bombs(&mut self, orders: &Orders, log: &mut Log) {
        let mut cities = Vec::new();
        for &(power, order) in orders {
            if let NwoOrder::Detonate(at) = order
                && self.dossier_mut(power).bombs.remove(&at)
            {
                cities.push(at);
                log.answer(power, order, Upshot::Done);
            }
        }
        self.destroy(
            |piece| piece.unit.kind == UnitKind::Nuke && cities.contains(&piece.province()),
            Fate::Bombed,
            log,
        );
        self.damage(cities, News::Bombed, log);
    }

    /// Whatever is hidden in a nuke's target is gone, and only its owner learns so.
    pub(super) fn nuke_hidden(&mut self, at: ProvinceId, log: &mut Log) {
        let to = Hazard::Nuke;
        for (controller, _) in self.agents().filter(|(_, a)| a.at == at).collect::<Vec<_>>() {
            self.lose_agent(controller, to, log);
        }
        for dossier in &mut self.dossiers {
            for (number, _) in dossier.ctus.extract_if(.., |_, ctu| *ctu == at) {
                log.confide(dossier.power, Secret::Lost { unit: Hidden::Ctu(number), at, to });
            }
            for (bomb, devices) in [(true, &mut dossier.bombs), (false, &mut dossier.ieds)] {
                if devices.remove(&at) {
                    log.confide(dossier.power, Secret::DeviceLost { at, bomb, to });
                }
            }
        }
    }

    /// Ruling 14.
    pub(super) fn set_off_ieds(
        &mut self,
        live: &[(PowerId, ProvinceId)],
        orders: &[(PowerId, Order)],
        log: &mut Log,
    ) {
        let position = self.position();
        let victim = |&(power, order): &(PowerId, Order)| match order {
            Order::Move { unit, to, .. }
                if unit.kind == UnitKind::Army
                    && live.iter().any(|&(_, at)| at == to.province)
                    && position.check_move(power, order).is_ok() =>
            {
                Some((unit, to.province))
            }
            _ => None,
        };
        let victims: Vec<_> = orders.iter().filter_map(victim).collect();
        for &(controller, at) in live {
            if victims.iter().any(|&(_, to)| to == at) {
                self.dossier_mut(controller).ieds.remove(&at);
                log.confide(controller, Secret::IedsWentOff(at));
            }
        }
        self.destroy(|piece| victims.iter().any(|&(army, _)| army == piece.unit), Fate::Ieds, log);
    }

    /// Ruling 18: where the quarry now is or, if that is out of reach, where it was.
    pub(super) fn pursuit(&self, hunt: &Hunt) -> ProvinceId {
        let now = self.agent_at(hunt.controller);
        now.filter(|&now| around(hunt.wing).any(|near| near == now)).unwrap_or(hunt.quarry.at)
    }

    /// `arrivals` holds where each hunting wing ended up, if it was neither lost nor dislodged.
    pub(super) fn settle_hunts(
        &mut self,
        hunts: &[Hunt],
        arrivals: &[Option<ProvinceId>],
        log: &mut Log,
    ) {
        for (&Hunt { power, wing, quarry, controller }, &arrival) in hunts.iter().zip(arrivals) {
            let caught = arrival.is_some() && arrival == self.agent_at(controller);
            if caught {
                self.lose_agent(controller, Hazard::Wing, log);
            }
            let upshot = if caught { Upshot::Done } else { Upshot::Failed };
            log.answer(power, NwoOrder::Hunt { wing, quarry }, upshot);
        }
    }

    pub(super) fn report_sightings(&self, log: &mut Log) {
        for power in self.survivors() {
            self.sightings(power).into_iter().for_each(|s| log.confide(power, Secret::Sighted(s)));
        }
    }

    /// Ruling 12.
    fn lose_agent(&mut self, controller: PowerId, to: Hazard, log: &mut Log) {
        let winter = self.phase.year() + REFORMING_YEARS;
        let agent = self.agent_mut(controller);
        if let Some(at) = agent.at() {
            log.confide(controller, Secret::Lost { unit: Hidden::Agent(agent.kind), at, to });
        }
        (agent.status, agent.bomb_begun) = (AgentStatus::Forming(winter), false);
        if self.eliminated.contains(&controller) {
            self.abandon_agent(controller);
        }
    }

    /// An eliminated power's terrorist or pirate will never form, if it is not on the board.
    pub(super) fn abandon_agent(&mut self, power: PowerId) {
        if let Some(agent) = self.dossier_mut(power).agent.as_mut().filter(|a| a.at().is_none()) {
            agent.status = AgentStatus::Gone;
        }
    }

    pub(super) fn form_agents(&mut self, log: &mut Log) {
        let due = AgentStatus::Forming(self.phase.year());
        for dossier in &mut self.dossiers {
            let Some(agent) = dossier.agent.as_mut().filter(|a| a.status == due) else { continue };
            let Some(at) = agent.spawn else { continue };
            let again = std::mem::replace(&mut agent.has_formed, true);
            agent.status = AgentStatus::At(at);
            log.confide(dossier.power, Secret::Formed { kind: agent.kind, at, again });
        }
    }
}

/// Ruling 15: a fleet stands off a pirate only with a support, which needs it not to be moving.
fn is_escorted(orders: &Orders, sea: ProvinceId) -> bool {
    let standard = || {
        orders.iter().filter_map(|&(_, order)| match order {
            NwoOrder::Standard(order) => Some(order),
            _ => None,
        })
    };
    standard().any(|o| matches!(o, Order::SupportHold { target, .. } if target.province() == sea))
        && !standard().any(|o| matches!(o, Order::Move { unit, .. } if unit.province() == sea))
}
