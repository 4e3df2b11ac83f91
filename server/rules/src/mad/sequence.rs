//! The sequence of play.

use std::collections::BTreeSet;

use brink_judge::{Illegal, Order};
use brink_maps::{PhaseKind, PowerId, ProvinceId, Season, UnitKind};
use brink_protocol::{EndingKind, SeatId};

use super::orders::{self, NOT_NOW, check_shot};
use super::{MadEvent, MadOrder, MadState};
use crate::board::{BoardEvent, Conditions};

impl MadState {
    pub(super) fn conditions(&self) -> Conditions {
        orders::conditions(&self.wasteland, &self.fallout)
    }

    pub(super) fn play(&mut self, orders: &[(PowerId, MadOrder)], events: &mut Vec<MadEvent>) {
        let standard =
            orders.iter().filter_map(|&(power, order)| Some((power, order.as_standard()?)));
        let standard: Vec<(PowerId, Order)> = standard.collect();
        let conditions = self.conditions();
        let mut blasts = self.launch(orders, events);
        match self.board.phase.kind() {
            PhaseKind::Movement => {
                self.board.move_units(&conditions, &standard, events);
                blasts.extend(self.set_off_overrun_missiles(events));
                self.lay_waste(&blasts, events);
                if self.board.open_retreats(events) {
                    return;
                }
            }
            PhaseKind::Retreats => self.board.retreat_units(&conditions, &standard, events),
            PhaseKind::Adjustments => self.board.adjust_units(&conditions, &standard, events),
        }
        self.end_season(events);
    }

    /// Takes the fired missiles off the board, and returns their targets. All are judged on the
    /// position at the start of the phase (ruling 4).
    fn launch(
        &mut self,
        orders: &[(PowerId, MadOrder)],
        events: &mut Vec<MadEvent>,
    ) -> BTreeSet<ProvinceId> {
        let position = self.board.position(&self.conditions());
        let check = |power, order| match order {
            MadOrder::Standard(order) => {
                position.check_move(power, order).map(drop).map_err(|_| String::new())
            }
            _ if self.board.phase.kind() != PhaseKind::Movement => Err(NOT_NOW.into()),
            MadOrder::Fire { from, to } => {
                check_shot(&position, self.board.closed(), power, from, to)
            }
        };
        let (mut silos, mut targets) = (BTreeSet::new(), BTreeSet::new());
        for &(power, order) in orders {
            let MadOrder::Fire { from, to } = order else { continue };
            let contradicts = |&(by, other): &(PowerId, MadOrder)| {
                other != order && other.site() == Some(from) && check(by, other).is_ok()
            };
            let checked = check(power, order).and_then(|()| match orders.iter().any(contradicts) {
                true => Err(Illegal::Contradicted(from).reason(position.map())),
                false => Ok(()),
            });
            match checked {
                Err(reason) => events.push(BoardEvent::refused(power, order, reason).into()),
                Ok(()) if silos.insert(from) => {
                    targets.insert(to);
                    events.push(MadEvent::Fired { power, from, to });
                }
                Ok(()) => {}
            }
        }
        self.board.pieces.retain(|piece| !silos.contains(&piece.province()));
        targets
    }

    /// Rule 7. Only a foreign unit can dislodge a missile.
    fn set_off_overrun_missiles(&self, events: &mut Vec<MadEvent>) -> Vec<ProvinceId> {
        let dislodged = self.board.dislodged.iter().map(|dislodged| dislodged.piece.unit);
        let missiles = dislodged.filter(|unit| unit.kind == UnitKind::Missile);
        let sites: Vec<_> = missiles.map(|unit| unit.province()).collect();
        events.extend(sites.iter().map(|&at| MadEvent::Overrun { at }));
        sites
    }

    /// Rules 4 and 5. A unit dislodged from a blast dies with it, and nothing retreats into one.
    fn lay_waste(&mut self, blasts: &BTreeSet<ProvinceId>, events: &mut Vec<MadEvent>) {
        let board = &mut self.board;
        board.blast(blasts, events);
        let caught = board.dislodged.extract_if(.., |unit| blasts.contains(&unit.piece.province()));
        events.extend(caught.map(|unit| BoardEvent::Destroyed(unit.piece).into()));
        for dislodged in &mut board.dislodged {
            dislodged.retreats.retain(|to| !blasts.contains(&to.province));
        }
        for &at in blasts {
            if self.wasteland.insert(at) && board.map()[at].centre {
                board.last_upheaval = board.phase.year();
            }
            self.coming_fallout.extend(&board.map()[at].borders);
            events.push(MadEvent::Strike { at });
        }
    }

    fn end_season(&mut self, events: &mut Vec<MadEvent>) {
        let season = self.board.phase.season();
        // Ruling 5: winter is a season, so it uses up a fall strike's fallout.
        if season != Season::Winter || !self.fallout_lingers {
            self.fallout = std::mem::take(&mut self.coming_fallout);
        }
        if season == Season::Fall {
            self.board.take_centres(events);
        }
        if self.surviving_centres() == 0 {
            let reason = "Every supply centre is destroyed.".into();
            self.board.finish(EndingKind::Nobody, Vec::new(), reason);
        }
        self.board.eliminate(|_| false, events);
        if season != Season::Spring {
            self.board.end_if_won(&self.contenders(), self.centres_to_win());
        }
        // The year runs to its builds, which can bring a player back into contention (rule 9).
        if season == Season::Winter {
            self.board.end_if_out_of_time(self.contenders());
        }
        self.board.next_season(events);
    }

    /// Rule 9 and ruling 8.
    pub(super) fn contenders(&self) -> Vec<SeatId> {
        self.board.seating.seats().filter(|&seat| self.board.has_army_or_fleet(seat)).collect()
    }

    fn surviving_centres(&self) -> usize {
        self.board.map().centres().filter(|centre| !self.wasteland.contains(centre)).count()
    }

    /// Rule 8: over half of those that survive or, at a table of two, over two thirds.
    pub(super) fn centres_to_win(&self) -> usize {
        let surviving = self.surviving_centres();
        1 + if self.board.seating.is_duel() { 2 * surviving / 3 } else { surviving / 2 }
    }

    pub(super) fn wasteland_invariant(&self) -> Result<(), String> {
        let board = &self.board;
        let units = board.pieces.iter().map(|piece| piece.province());
        let refuges = board.dislodged.iter().flat_map(|unit| &unit.retreats).map(|to| to.province);
        let mut in_use = units.chain(refuges).chain(board.owners.keys().copied());
        match in_use.find(|province| self.wasteland.contains(province)) {
            Some(province) => Err(format!("{province} is wasteland, but is in use")),
            None => Ok(()),
        }
    }
}
