//! When to fire. A nuke is worth most unfired, so it takes a win, a home or a betrayal.

use brink_maps::ProvinceId;
use brink_protocol::SeatId;
use brink_protocol::games::risk::Action;
use rand::Rng;

use super::Player;
use crate::{Dice, Level};

impl Player<'_> {
    pub(super) fn nukes(&self) -> usize {
        self.ground.view.players[self.seat.index()].nukes.into()
    }

    /// The centres that a seat would have if they were counted now.
    pub(super) fn holdings(&self, seat: SeatId) -> Vec<ProvinceId> {
        let ground = &self.ground;
        let holder = |&centre: &ProvinceId| match ground.piece(centre) {
            Some(_) => ground.player_at(centre) == Some(seat),
            None => ground.view.board.owns(seat, centre),
        };
        ground.map.centres().filter(holder).collect()
    }

    /// A home centre with a unit in it, if there is one: that costs its owner most.
    fn dearest(&self, centres: Vec<ProvinceId>) -> Option<ProvinceId> {
        let ground = &self.ground;
        let ours = |at| ground.view.board.owns(self.seat, at);
        let harm = |&at: &ProvinceId| {
            (!ours(at), ground.piece(at).is_some(), ground.map.home_of(at).is_some())
        };
        centres.into_iter().max_by_key(harm)
    }

    /// Before the count: stops a victory, whatever was promised. `hard` also fires in the last
    /// year, if that would leave it level with the leaders or ahead.
    pub(super) fn before_the_count(&self, level: Level) -> Option<ProvinceId> {
        let view = self.ground.view;
        let rivals = view.order.iter().filter(|&&seat| seat != self.seat);
        let rivals: Vec<Vec<ProvinceId>> = rivals.map(|&seat| self.holdings(seat)).collect();
        let own = self.holdings(self.seat).len();
        let to_draw_level: usize = rivals.iter().map(|it| it.len().saturating_sub(own)).sum();
        let leader = rivals.into_iter().max_by_key(Vec::len)?;
        let wins = view.board.centres_to_win.is_some_and(|goal| leader.len() >= goal.into());
        let last = level.searches() && view.board.last_year == Some(view.board.phase.year());
        let decisive = last && leader.len() >= own && to_draw_level <= self.nukes();
        if wins || decisive { self.dearest(leader) } else { None }
    }

    /// Now and then an attack on a home centre is answered with a nuke on the attacker, which is
    /// what makes the threat worth heeding. The last nuke is kept for the last ditch.
    pub(super) fn before_the_dice(
        &self,
        level: Level,
        action: &Action,
        dice: &mut Dice,
    ) -> Option<ProvinceId> {
        let (board, from, to) =
            (&self.ground.view.board, action.unit.province(), action.to.province);
        let home = self.ground.map.home_of(to).is_some_and(|power| board.you.contains(&power));
        let last_ditch = self.front.centres[self.seat.index()] <= 2;
        let chance = match level {
            _ if last_ditch => 0.6,
            _ if self.nukes() < 2 => 0.0,
            Level::Hard | Level::Expert => 0.05,
            _ => 0.2 + 0.1 * action.with.len().min(3) as f64,
        };
        let fair_game = !board.owns(self.seat, from) && self.promises.may_strike(board, from);
        (home && board.owns(self.seat, to) && fair_game && dice.random_bool(chance)).then_some(from)
    }

    /// A betrayer loses a centre, if the bot has a nuke to spare.
    pub(super) fn revenge(&self) -> Option<ProvinceId> {
        let mut rivals = self.ground.view.order.iter().filter(|_| self.nukes() >= 2);
        self.dearest(self.holdings(*rivals.find(|&&seat| self.promises.grudge(seat) > 0)?))
    }
}
