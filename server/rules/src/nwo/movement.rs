//! What visible units do in a season: strikes, moves and retreats.

use brink_judge::{Dislodged, Order, Outcome, Piece, Verdict};
use brink_maps::{PowerId, ProvinceId, Season, Unit, UnitKind, world};

use super::covert::Hunt;
use super::event::{Fate, Log, News, Upshot};
use super::sequence::Orders;
use super::{NwoOrder, NwoState};

impl NwoState {
    pub(super) fn destroy(&mut self, doomed: impl Fn(Piece) -> bool, fate: Fate, log: &mut Log) {
        for piece in self.pieces.extract_if(.., |piece| doomed(*piece)) {
            log.announce(News::Lost(piece, fate));
        }
    }

    /// Takes the fired nukes off the board, and gives each one's owner and target.
    pub(super) fn launch_nukes(
        &mut self,
        orders: &Orders,
        log: &mut Log,
    ) -> Vec<(PowerId, ProvinceId)> {
        let mut targets = Vec::new();
        for &(power, order) in orders {
            let NwoOrder::Strike { from, to } = order else { continue };
            let nuke = Piece::new(power, Unit::new(UnitKind::Nuke, from));
            if self.pieces.extract_if(.., |piece| *piece == nuke).count() == 0 {
                log.answer(power, order, Upshot::Failed);
            } else {
                log.announce(News::Strike { power, from, to });
                targets.push((power, to));
            }
        }
        targets
    }

    pub(super) fn land_nukes(&mut self, targets: &[(PowerId, ProvinceId)], log: &mut Log) {
        for &(power, at) in targets {
            let victims = [self.piece_at(at).and_then(|p| p.owner), self.owners.get(&at).copied()];
            for victim in victims.into_iter().flatten().filter(|&victim| victim != power) {
                self.nation_mut(victim).struck_by.insert(power);
            }
        }
        for &(_, at) in targets {
            self.struck.insert(at);
            self.destroy(|piece| piece.province() == at, Fate::Nuked, log);
            self.nuke_hidden(at, log);
            self.damaged.remove(&at);
            if world()[at].centre && self.ruins.insert(at) {
                let owner = self.owners.remove(&at);
                self.white_stars
                    .extend(owner.filter(|_| world()[at].star.is_some()).map(|o| (at, o)));
                log.announce(News::CentreDestroyed { at, owner });
            }
        }
    }

    /// The standard orders, with each hunt as the move or hold that others will see.
    pub(super) fn visible_orders(&self, orders: &Orders, hunts: &[Hunt]) -> Vec<(PowerId, Order)> {
        let chase = |hunt: &Hunt| {
            let (unit, to) = (Unit::new(UnitKind::Wing, hunt.wing), self.pursuit(hunt));
            let flight = Order::Move { unit, to: to.into(), via_convoy: false };
            (hunt.power, if to == hunt.wing { Order::Hold(unit) } else { flight })
        };
        standard(orders).chain(hunts.iter().map(chase)).collect()
    }

    /// Resolves the moves, and gives where each hunting wing ended up.
    pub(super) fn move_units(
        &mut self,
        orders: &[(PowerId, Order)],
        hunts: &[Hunt],
        log: &mut Log,
    ) -> Vec<Option<ProvinceId>> {
        let position = self.position();
        let (mut valid, mut void) = (Vec::with_capacity(orders.len()), Vec::new());
        for &(power, order) in orders {
            match position.check_move(power, order) {
                Ok(_) => valid.push((power, order)),
                Err(cause) => {
                    void.push(order);
                    log.announce(News::Void { power, order, cause });
                }
            }
        }
        // A hunt has strength one, and a unit whose move is void was still ordered to move.
        let is_idle = |order: Order| match order {
            Order::SupportMove { target, .. } => hunts.iter().any(|h| h.wing == target.province()),
            Order::SupportHold { target, .. } => {
                void.iter().any(|o| matches!(*o, Order::Move { unit, .. } if unit == target))
            }
            _ => false,
        };
        let effective = |&(power, order): &(PowerId, Order)| {
            (power, order.unit().filter(|_| is_idle(order)).map_or(order, Order::Hold))
        };
        let played: Vec<_> = valid.iter().map(effective).collect();
        let mut moves = position.resolve_moves(&played);
        if played != valid {
            // Support for a hunt must read as it would for a plain move.
            let as_given = position.resolve_moves(&valid).verdicts;
            let pairs = moves.verdicts.iter_mut().zip(as_given);
            for (verdict, given) in pairs.filter(|(_, given)| is_idle(given.order)) {
                verdict.order = given.order;
                verdict.outcome = match given.order {
                    Order::SupportHold { target, .. } => {
                        Outcome::OrderedToMove { at: target.province() }
                    }
                    _ => given.outcome,
                };
            }
        }
        let arrival = |hunt: &Hunt| {
            let is_its = |v: &&Verdict| v.order.provinces().next() == Some(hunt.wing);
            let verdict =
                moves.verdicts.iter().find(is_its).filter(|v| v.dislodged_by.is_none())?;
            Some(entered(verdict).unwrap_or(hunt.wing))
        };
        let arrivals = hunts.iter().map(arrival).collect();
        // A garrison's hold is no news. Nor is that of a unit with a void order, unless it fails.
        moves.verdicts.retain(|verdict| {
            let is_void = void.iter().any(|order| order.unit() == verdict.order.unit());
            verdict.power.is_some() && (!is_void || verdict.dislodged_by.is_some())
        });
        (self.pieces, self.dislodged) = (moves.pieces, moves.dislodged);
        self.record(moves.verdicts, log);
        arrivals
    }

    /// Announces the verdicts, and notes what follows from entering a damaged city or a pole.
    fn record(&mut self, verdicts: Vec<Verdict>, log: &mut Log) {
        for verdict in verdicts {
            if let (Some(unit), Some(at)) = (verdict.order.unit(), entered(&verdict)) {
                if unit.kind != UnitKind::Nuke && self.damaged.remove(&at).is_some() {
                    log.announce(News::Restored(at));
                }
                if unit.kind == UnitKind::Fleet && world()[at].pole {
                    self.pole_entries.insert(at, unit.place);
                }
            }
            log.announce(News::Order(verdict));
        }
        let holds_fleet = |pole: ProvinceId| {
            self.pieces.iter().any(|piece| piece.unit == Unit::new(UnitKind::Fleet, pole))
        };
        self.pole_entries.retain(|&pole, _| holds_fleet(pole));
    }

    /// Sends fleets back from the poles in the fall, and removes units with nowhere to go.
    pub(super) fn open_retreats(&mut self, log: &mut Log) {
        if self.phase.season() == Season::Fall {
            for Dislodged { piece, retreats, .. } in &mut self.dislodged {
                retreats
                    .retain(|to| piece.unit.kind != UnitKind::Fleet || !world()[to.province].pole);
            }
            self.leave_poles(log);
        }
        for trapped in self.dislodged.extract_if(.., |unit| unit.retreats.is_empty()) {
            log.announce(News::Lost(trapped.piece, Fate::NoRetreat));
        }
        self.dislodged.sort_by_key(|dislodged| dislodged.piece);
    }

    /// Ruling 6.
    fn leave_poles(&mut self, log: &mut Log) {
        let entries = std::mem::take(&mut self.pole_entries);
        let icebound = |p: &mut Piece| p.unit.kind == UnitKind::Fleet && world()[p.province()].pole;
        for piece in self.pieces.extract_if(.., icebound).collect::<Vec<_>>() {
            let back = entries.get(&piece.province());
            match back.filter(|back| self.position().is_vacant(back.province)) {
                Some(&back) => {
                    self.dislodged.push(Dislodged {
                        piece,
                        attacked_from: None,
                        retreats: vec![back],
                    });
                    log.announce(News::Icebound(piece));
                }
                None => log.announce(News::Lost(piece, Fate::Icebound)),
            }
        }
    }

    pub(super) fn retreat_units(&mut self, orders: &Orders, log: &mut Log) {
        let mut orders: Vec<_> = standard(orders).collect();
        let given = orders.len();
        self.add_default_retreats(&mut orders);
        let mut retreats = self.position().resolve_retreats(&self.dislodged, &orders);
        retreats.verdicts[given..].iter_mut().for_each(|verdict| verdict.by_default = true);
        (self.pieces, self.dislodged) = (retreats.pieces, Vec::new());
        self.record(retreats.verdicts, log);
    }
}

fn standard(orders: &Orders) -> impl Iterator<Item = (PowerId, Order)> {
    orders.iter().filter_map(|&(power, order)| match order {
        NwoOrder::Standard(order) => Some((power, order)),
        _ => None,
    })
}

/// The province that a unit moved or retreated into.
fn entered(verdict: &Verdict) -> Option<ProvinceId> {
    let arrived =
        matches!(verdict.outcome, Outcome::Moved | Outcome::MovedByConvoy | Outcome::Retreated);
    verdict.order.destination().filter(|_| arrived).map(|to| to.province)
}
