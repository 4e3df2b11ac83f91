//! The sequence of play.

use brink_judge::Piece;
use brink_maps::{PhaseKind, PowerId, Season, UnitKind, world};
use brink_protocol::{Clock, Ending, EndingKind};

use super::event::{Fate, Log, News, Upshot};
use super::geography::nation_names;
use super::state::{power_of, seat_of};
use super::{FIRST_YEAR, NwoEvent, NwoOrder, NwoState};
use crate::{Decision, Sealed};

/// Every power's orders, the earliest received first.
pub(super) type Orders = [(PowerId, NwoOrder)];

impl NwoState {
    /// Ruling 2: only retreats, which everyone can see, wait for fewer than all survivors.
    pub(super) fn decision(&self) -> Decision {
        let must_retreat = |&power: &PowerId| {
            self.dislodged.iter().any(|dislodged| dislodged.piece.owner == Some(power))
        };
        let (clock, everyone) = match self.phase.kind() {
            PhaseKind::Movement => (Clock::Moves, true),
            PhaseKind::Retreats => (Clock::Retreats, false),
            PhaseKind::Adjustments => (Clock::Builds, true),
        };
        let seasons = u32::from(self.phase.year().saturating_sub(FIRST_YEAR)) * 3;
        let awaited = self
            .survivors()
            .filter(|power| self.ending.is_none() && (everyone || must_retreat(power)));
        Decision {
            phase: self.phase.to_string(),
            title: self.phase.title(),
            season: (seasons + self.phase.season() as u32).saturating_sub(Season::Winter as u32),
            serial: 0,
            clock,
            awaited: awaited.map(seat_of).collect(),
        }
    }

    pub(super) fn resolve(&mut self, sealed: &[Sealed<NwoOrder>]) -> Vec<NwoEvent> {
        let mut sealed: Vec<_> = sealed.iter().collect();
        sealed.sort_by_key(|sealed| sealed.received);
        let orders = sealed.iter().filter_map(|s| Some((power_of(s.seat)?, s.order)));
        let (orders, mut log) = (orders.collect::<Vec<_>>(), Log::default());
        self.change_defaults(&orders, &mut log);
        match self.phase.kind() {
            PhaseKind::Movement => self.play_movement(&orders, &mut log),
            PhaseKind::Retreats => self.retreat_units(&orders, &mut log),
            PhaseKind::Adjustments => self.play_winter(&orders, &mut log),
        }
        self.lift_bombardments(&mut log);
        if self.dislodged.is_empty() {
            self.end_season(&mut log);
        } else {
            self.phase = self.phase.next();
        }
        self.pieces.sort_unstable();
        log.0
    }

    fn play_movement(&mut self, orders: &Orders, log: &mut Log) {
        let (watched, hunts) = (self.watched_agents(), self.begin_hunts(orders));
        // 1. Hidden units.
        self.move_hidden_units(orders, log);
        self.disarm_ieds(log);
        self.capture_agents(orders, &watched, log);
        let live_ieds = self.ieds();
        self.do_deeds(orders, log);
        // 2. Bombs.
        self.detonate_bombs(orders, log);
        // 3. Nukes.
        let targets = self.launch_nukes(orders, log);
        self.land_nukes(&targets, log);
        // 4. IEDs.
        let moves = self.visible_orders(orders, &hunts);
        self.set_off_ieds(&live_ieds, &moves, log);
        // 5. All other moves, then what the wings catch and see.
        let arrivals = self.move_units(&moves, &hunts, log);
        self.settle_hunts(&hunts, &arrivals, log);
        self.open_retreats(log);
        self.report_sightings(log);
        // 6. Trades, then the vote.
        if self.phase.season() == Season::Spring {
            self.trade(orders, log);
            self.hold_vote(orders, log);
        }
    }

    fn play_winter(&mut self, orders: &Orders, log: &mut Log) {
        for power in self.survivors().collect::<Vec<_>>() {
            let own = orders.iter().filter(|&&(giver, _)| giver == power);
            self.adjust(power, &own.map(|&(_, order)| order).collect::<Vec<_>>(), log);
        }
        self.repair_damage(orders, log);
        self.form_agents(log);
        self.take_nominations(orders, log);
    }

    fn change_defaults(&mut self, orders: &Orders, log: &mut Log) {
        for &(power, order) in orders {
            if let NwoOrder::SetDefault(build) = order {
                self.dossier_mut(power).default_build = build;
                log.answer(power, order, Upshot::Done);
            }
        }
    }

    fn end_season(&mut self, log: &mut Log) {
        let season = self.phase.season();
        if season == Season::Fall {
            self.take_centres(log);
            self.eliminate(log);
            // An eliminated nation's wings have gone with it.
            self.lift_bombardments(log);
            self.bombard(log);
            self.count_votes();
            self.end_if_over();
        }
        self.struck.clear();
        while self.phase.season() == season {
            self.phase = self.phase.next();
        }
    }

    /// Ruling 4: armies and fleets take centres and white stars.
    fn take_centres(&mut self, log: &mut Log) {
        for piece in &self.pieces {
            let (at, conquers) =
                (piece.province(), matches!(piece.unit.kind, UnitKind::Army | UnitKind::Fleet));
            let Some(by) = piece.owner.filter(|_| conquers) else { continue };
            let white_star = self.ruins.contains(&at) && world()[at].star.is_some();
            let holders = match self.is_centre(at) {
                true => &mut self.owners,
                false if white_star => &mut self.white_stars,
                false => continue,
            };
            let from = holders.insert(at, by);
            if from != Some(by) {
                log.announce(News::Captured { at, by, from, white_star });
            }
        }
    }

    /// Ruling 3. A terrorist or pirate that is on the board stays, as do bombs and IEDs.
    fn eliminate(&mut self, log: &mut Log) {
        let landless = self.survivors().filter(|&power| self.centres(power).next().is_none());
        for power in landless.collect::<Vec<_>>() {
            self.eliminated.insert(power);
            log.announce(News::Eliminated(power));
            self.destroy(|piece| piece.owner == Some(power), Fate::Eliminated, log);
            self.white_stars.retain(|_, holder| *holder != power);
            let dossier = self.dossier_mut(power);
            dossier.ctus.clear();
            (dossier.credits, dossier.nukes_in_production, dossier.secret_vote) = (0, 0, false);
            self.abandon_agent(power);
        }
    }

    /// Whose wing this is, if it is one and stands on another power's centre.
    pub(super) fn bombarder(&self, piece: Piece) -> Option<PowerId> {
        let owner = self.owners.get(&piece.province())?;
        piece.owner.filter(|by| piece.unit.kind == UnitKind::Wing && by != owner)
    }

    /// Ruling 10.
    fn bombard(&mut self, log: &mut Log) {
        for piece in self.pieces.clone() {
            if let Some(by) = self.bombarder(piece)
                && self.bombarded.insert(piece.province())
            {
                log.announce(News::Bombarded { at: piece.province(), by });
            }
        }
    }

    fn lift_bombardments(&mut self, log: &mut Log) {
        for at in self.bombarded.clone() {
            if self.piece_at(at).and_then(|piece| self.bombarder(piece)).is_none() {
                self.bombarded.remove(&at);
                if self.is_centre(at) && !self.damaged.contains_key(&at) {
                    log.announce(News::Restored(at));
                }
            }
        }
    }

    fn end_if_over(&mut self) {
        let (mut survivors, year) = (self.survivors().collect::<Vec<_>>(), self.phase.year());
        if survivors.is_empty() {
            self.finish(EndingKind::Nobody, &[], "No nation survives.".into());
        } else if survivors.len() < 3 {
            let reason = format!("Nobody is left but {}.", nation_names(&survivors));
            self.finish(EndingKind::Victory, &survivors, reason);
        } else if self.last_year.is_some_and(|last| year >= last) {
            let held = |&power: &PowerId| self.centres(power).count();
            let most = survivors.iter().map(held).max().unwrap_or(0);
            survivors.retain(|power| held(power) == most);
            let reason = format!("{year} was the last year, and the most centres held is {most}.");
            self.finish(EndingKind::Limit, &survivors, reason);
        }
    }

    pub(super) fn finish(&mut self, kind: EndingKind, winners: &[PowerId], reason: String) {
        let mut winners: Vec<_> = winners.iter().copied().map(seat_of).collect();
        winners.sort_unstable();
        self.ending.get_or_insert(Ending { kind, winners, reason });
    }
}
