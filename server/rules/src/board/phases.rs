//! The steps that a game's sequence of play is made of.

use std::collections::BTreeSet;

use brink_judge::{Allowance, BuildSites, Dislodged, Order, Outcome, Position, Rulebook, Verdict};
use brink_maps::{PhaseKind, PowerId, ProvinceId, Season, UnitKind};
use brink_protocol::SeatId;

use super::seating::LATECOMER;
use super::{Board, BoardEvent};

/// How a game bends the standard rules in one phase. All of it is public.
#[derive(Debug, Clone, Default)]
pub(crate) struct Conditions {
    pub closed: BTreeSet<ProvinceId>,
    pub frozen: BTreeSet<ProvinceId>,
    pub struck: BTreeSet<ProvinceId>,
    /// Changes what a power may do in winter.
    pub winter: Option<fn(&Position<'_>, &mut Allowance)>,
}

impl Conditions {
    pub(super) fn apply<'a>(&self, position: Position<'a>, rulebook_1971: bool) -> Position<'a> {
        position
            .rulebook(if rulebook_1971 { Rulebook::OF_1971 } else { Rulebook::DATC })
            .closed(self.closed.iter().copied())
            .frozen(self.frozen.iter().copied())
            .struck(self.struck.iter().copied())
    }

    pub(super) fn allowance(
        &self,
        position: &Position<'_>,
        power: PowerId,
        centres: impl Iterator<Item = ProvinceId>,
    ) -> Allowance {
        let centres: Vec<_> = centres.collect();
        let mut allowance = position.allowance(power, &centres, BuildSites::HomeCentres);
        if let Some(bend) = self.winter {
            bend(position, &mut allowance);
        }
        allowance
    }
}

impl Board {
    pub(crate) fn position(&self, conditions: &Conditions) -> Position<'_> {
        let position =
            Position::new(self.map(), &self.pieces).closed(self.closed().iter().copied());
        conditions.apply(position, self.rulebook_1971)
    }

    pub(crate) fn allowance(&self, conditions: &Conditions, power: PowerId) -> Allowance {
        conditions.allowance(&self.position(conditions), power, self.centres(power))
    }

    /// The seats with a choice in this phase or, under fog, every survivor.
    pub(crate) fn awaited(&self, conditions: &Conditions) -> Vec<SeatId> {
        match self.phase.kind() {
            _ if self.fog => self.survivors(),
            PhaseKind::Movement => self.seats_where(|power| self.units(power).next().is_some()),
            PhaseKind::Retreats => self.seats_where(|power| {
                self.dislodged.iter().any(|dislodged| dislodged.piece.owner == Some(power))
            }),
            PhaseKind::Adjustments => self.seats_where(|power| {
                let allowance = self.allowance(conditions, power);
                allowance.builds_possible() + allowance.removals_due() > 0
            }),
        }
    }

    /// Resolves the moves. Every dislodged unit is left waiting, for [`Board::open_retreats`].
    pub(crate) fn move_units(
        &mut self,
        conditions: &Conditions,
        orders: &[(PowerId, Order)],
        events: &mut Vec<impl From<BoardEvent>>,
    ) {
        let unplayed = self.powers().filter(|&power| self.seating.seat_of(power).is_none());
        let mut position = self.position(conditions).unplayed(unplayed);
        if self.fog {
            // An order that was accepted on trust is played out, and fails like any other.
            position = position.unseen(self.map().provinces().iter().map(|province| province.id));
        }
        let mut moves = position.resolve_moves(orders);
        if self.fog {
            fail_mistaken_help(&mut moves.verdicts);
        }
        events.extend(moves.verdicts.into_iter().map(|v| BoardEvent::Movement(v).into()));
        moves.pieces.sort_unstable();
        (self.pieces, self.dislodged) = (moves.pieces, moves.dislodged);
    }

    /// Removes the dislodged units that have nowhere to go. Returns whether a retreat phase opens.
    pub(crate) fn open_retreats(&mut self, events: &mut Vec<impl From<BoardEvent>>) -> bool {
        let trapped = self.dislodged.extract_if(.., |dislodged| dislodged.retreats.is_empty());
        for Dislodged { piece, .. } in trapped {
            events.push(BoardEvent::Trapped(piece).into());
            if self.fog && piece.owner.is_some_and(|power| self.seating.seat_of(power).is_some()) {
                self.trapped.push(piece);
            }
        }
        let opens = self.fog || !self.dislodged.is_empty();
        if opens {
            self.phase = self.phase.next();
        }
        opens
    }

    pub(crate) fn retreat_units(
        &mut self,
        conditions: &Conditions,
        orders: &[(PowerId, Order)],
        events: &mut Vec<impl From<BoardEvent>>,
    ) {
        let mut retreats = self.position(conditions).resolve_retreats(&self.dislodged, orders);
        events.extend(retreats.verdicts.into_iter().map(|v| BoardEvent::Retreat(v).into()));
        retreats.pieces.sort_unstable();
        (self.pieces, self.dislodged, self.trapped) = (retreats.pieces, Vec::new(), Vec::new());
    }

    pub(crate) fn adjust_units(
        &mut self,
        conditions: &Conditions,
        orders: &[(PowerId, Order)],
        events: &mut Vec<impl From<BoardEvent>>,
    ) {
        let allowances = self.powers().map(|power| self.allowance(conditions, power));
        let allowances: Vec<_> = allowances.collect();
        let mut winter = self.position(conditions).resolve_adjustments(&allowances, orders);
        events.extend(winter.verdicts.into_iter().map(|v| BoardEvent::Adjustment(v).into()));
        winter.pieces.sort_unstable();
        self.pieces = winter.pieces;
    }

    /// Destroys whatever stands in these provinces, and takes their centres from their owners.
    pub(crate) fn blast(
        &mut self,
        provinces: &BTreeSet<ProvinceId>,
        events: &mut Vec<impl From<BoardEvent>>,
    ) {
        let lost = self.pieces.extract_if(.., |piece| provinces.contains(&piece.province()));
        events.extend(lost.map(|piece| BoardEvent::Destroyed(piece).into()));
        for province in provinces {
            if self.owners.remove(province).is_some() {
                self.last_upheaval = self.phase.year();
            }
        }
    }

    pub(crate) fn is_fall(&self) -> bool {
        self.phase.season() == Season::Fall
    }

    /// Gives each centre to the army or fleet in it.
    pub(crate) fn take_centres(&mut self, events: &mut Vec<impl From<BoardEvent>>) {
        let map = self.map();
        for piece in self.pieces.iter().filter(|piece| piece.unit.kind != UnitKind::Missile) {
            let centre = piece.province();
            let Some(by) = piece.owner.filter(|_| map[centre].centre) else { continue };
            let from = self.owners.insert(centre, by);
            if from != Some(by) {
                self.last_upheaval = self.phase.year();
                events.push(BoardEvent::Captured { centre, by, from }.into());
            }
        }
    }

    /// Puts out each power with no centre and no unit, unless it `has_more` to play with.
    pub(crate) fn eliminate(
        &mut self,
        has_more: impl Fn(PowerId) -> bool,
        events: &mut Vec<impl From<BoardEvent>>,
    ) {
        for power in self.powers() {
            let is_gone =
                self.units(power).next().is_none() && self.centres(power).next().is_none();
            if is_gone && !has_more(power) && self.eliminated.insert(power) {
                events.push(BoardEvent::Eliminated(power).into());
            }
        }
        self.end_if_deserted();
    }

    pub(crate) fn next_season(&mut self, events: &mut Vec<impl From<BoardEvent>>) {
        let season = self.phase.season();
        while self.phase.season() == season {
            self.phase = self.phase.next();
        }
        if let Some(seat) = self.coin.take_if(|_| season == Season::Winter) {
            self.seating.give(LATECOMER, seat);
            events.push(BoardEvent::Joined { power: LATECOMER, seat }.into());
        }
    }
}

/// Under fog a player may support or convoy an unseen unit that could never make the move. That
/// must read exactly as if it could, and was ordered otherwise.
fn fail_mistaken_help(verdicts: &mut Vec<Verdict>) {
    let is_mistaken =
        |v: &Verdict| matches!(v.outcome, Outcome::Illegal(_)) && v.order.helped().is_some();
    let mistakes: Vec<_> = verdicts.extract_if(.., |verdict| is_mistaken(verdict)).collect();
    for Verdict { order, .. } in mistakes {
        let stand_in = verdicts.iter_mut().find(|v| v.by_default && v.order.unit() == order.unit());
        let (Some(verdict), Some(helped)) = (stand_in, order.helped()) else { continue };
        if verdict.dislodged_by.is_none() || !matches!(order, Order::Convoy { .. }) {
            verdict.outcome = Outcome::Unmatched { at: helped.province() };
        }
        (verdict.order, verdict.by_default) = (order, false);
    }
}
