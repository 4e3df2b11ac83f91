//! Keeping promises, and bearing grudges.

use brink_judge::{Order, Position};
use brink_maps::PhaseKind;
use brink_protocol::SeatId;

use super::theatre::Theatre;
use crate::{Level, Promises};

/// What each betrayal adds to the worth of the betrayer's centres.
const GRUDGE: f32 = 0.3;
/// `hard` breaks its word for a win that is this many centres away, in the fall.
const WIN_IN_REACH: usize = 2;

impl Theatre<'_> {
    /// Bars what the bot has promised to leave alone, and pledges the supports that it owes.
    pub fn honour(&mut self, level: Level, promises: &Promises, position: &Position<'_>) {
        for (side, seat) in SeatId::all(self.size.len()).enumerate() {
            self.grudges[side] = promises.grudge(seat) > 0;
            self.appetite[side] += GRUDGE * promises.grudge(seat).min(3) as f32;
        }
        let needed = self.board.centres_to_win.map_or(usize::MAX, usize::from);
        if level == Level::Hard && self.is_fall && self.size[self.me] + WIN_IN_REACH >= needed {
            return;
        }
        for (side, seat) in SeatId::all(self.size.len()).enumerate() {
            // `hard` keeps the peace with its guard up.
            self.trusted[side] = level == Level::Easy && promises.at_peace(seat);
        }
        for area in 0..self.chart.areas() {
            self.barred[area] |= !promises.may_enter(self.board, self.chart.id(area));
            self.spared[area] = !promises.may_strike(self.board, self.chart.id(area));
        }
        if self.board.phase.kind() != PhaseKind::Movement {
            return;
        }
        for [by, from, to] in promises.supports() {
            let (Some(helper), Some(mover)) = (position.piece_at(by), position.piece_at(from))
            else {
                continue;
            };
            let order = Order::SupportMove { unit: helper.unit, target: mover.unit, to: to.into() };
            let power = helper.owner.filter(|power| self.board.you.contains(power));
            if let Some(Ok(order)) = power.map(|power| position.check_move(power, order)) {
                self.pledges.push(order);
                self.barred[self.chart.area(to)] = true;
            }
        }
    }
}
