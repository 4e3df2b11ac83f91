//! `easy` and `hard` at each kind of prompt.

use brink_judge::Order as Standard;
use brink_maps::{PowerId, ProvinceId, Unit};
use brink_protocol::SeatId;
use brink_protocol::games::risk::{Action, Prompt, RiskView};
use brink_rules::Game;
use brink_rules::risk::{Ground, NuclearRisk, Order};

use super::front::{Force, Front};
use crate::{Dice, Level, Promises};

pub(super) struct Player<'a> {
    pub ground: Ground<'a>,
    pub seat: SeatId,
    pub promises: &'a Promises,
    pub front: Front,
}

impl<'a> Player<'a> {
    pub fn new(level: Level, view: &'a RiskView, seat: SeatId, promises: &'a Promises) -> Self {
        Self {
            ground: Ground::of(view),
            seat,
            promises,
            front: Front::of(level, view, seat, promises),
        }
    }

    fn legal(&self, order: Order) -> Option<Order> {
        NuclearRisk::check(self.ground.view, &[], &order).is_ok().then_some(order)
    }

    pub fn order(&self, level: Level, dice: &mut Dice) -> Option<Order> {
        let view = self.ground.view;
        let fire = |at: Option<ProvinceId>| self.legal(Order::Nuke(at?));
        match (&view.prompt, &view.action) {
            (Prompt::Window { .. }, None) => fire(self.before_the_count(level)),
            (Prompt::Window { .. }, Some(action)) => {
                fire(self.before_the_dice(level, action, dice))
            }
            (Prompt::Go(_), _) => fire(self.revenge())
                .or_else(|| self.legal(Order::Act(self.as_agreed()?)))
                .or_else(|| match level {
                    Level::Hard | Level::Expert => self.by_search().map(Order::Act),
                    _ => self.by_rule_of_thumb(dice).map(Order::Act),
                }),
            (Prompt::Help(_), Some(action)) => Some(Order::Answer(self.helps(action))),
            (Prompt::Retreat(_), _) => {
                let loser = view.board.dislodged.first()?;
                let units = loser.retreats.iter().map(|&place| Unit { place, ..loser.unit });
                let to = self.best_placed(level, units)?.place;
                Some(Order::Retreat { unit: loser.unit, to })
            }
            (&Prompt::Mutants { brood, .. }, _) => {
                self.best_placed(level, self.ground.room_for(brood).into_iter()).map(Order::Mutant)
            }
            (Prompt::Builds(_), _) => view.board.you.iter().find_map(|&it| self.adjust(level, it)),
            _ => None,
        }
    }

    /// Whether the unit there is being kept for a support that it has promised.
    pub fn is_pledged(&self, at: ProvinceId) -> bool {
        let view = self.ground.view;
        let mut later = view.order.iter().skip_while(|&&seat| seat != self.seat).skip(1);
        later.any(|&seat| {
            let mut supports = self.promises.supports();
            supports.any(|[by, from, _]| by == at && self.ground.player_at(from) == Some(seat))
        })
    }

    /// It helps as promised, or against someone who is well ahead of both.
    fn helps(&self, action: &Action) -> bool {
        let (board, from, to) =
            (&self.ground.view.board, action.unit.province(), action.to.province);
        let centres = |at| self.ground.player_at(at).map(|seat| self.front.centres[seat.index()]);
        let own = self.front.centres[self.seat.index()];
        let overweening =
            centres(to).is_some_and(|it| it >= 3 + own.max(centres(from).unwrap_or(0)));
        let betrayer = self.ground.player_at(from).is_some_and(|it| self.promises.grudge(it) > 0);
        self.promises.supports().any(|[_, start, end]| (start, end) == (from, to))
            || overweening
                && !betrayer
                && !board.is_held_by(self.seat, to)
                && self.promises.may_enter(board, to)
    }

    /// What the seat gains by having that unit on the board.
    fn use_of(&self, level: Level, unit: Unit) -> f32 {
        let front = &self.front;
        let Some(post) = front.chart.post(unit).filter(|_| level.searches()) else {
            return self.merit(unit);
        };
        let (mut board, area) = (front.board.clone(), front.chart.posts[post].area);
        board.forces[area] = Some(Force { post, seat: Some(self.seat), fresh: false });
        let with = front.value(&board);
        board.forces[area] = None;
        with - front.value(&board)
    }

    /// The most useful, with any that would break a promise last.
    fn best_placed(&self, level: Level, units: impl Iterator<Item = Unit>) -> Option<Unit> {
        let allowed =
            |unit: Unit| self.promises.may_enter(&self.ground.view.board, unit.province());
        let scored =
            units.map(|it| (self.use_of(level, it) + if allowed(it) { 9.0 } else { 0.0 }, it));
        scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, unit)| unit)
    }

    /// Units come first, and centres that no unit can use go on nukes.
    fn adjust(&self, level: Level, power: PowerId) -> Option<Order> {
        let (mut builds, mut removals) = (Vec::new(), Vec::new());
        for order in self.ground.allowance(power).legal_orders() {
            match order {
                Standard::Build(unit) => builds.push(unit),
                Standard::Disband(unit) => removals.push((self.use_of(level, unit), unit)),
                _ => {}
            }
        }
        let least = removals.into_iter().min_by(|a, b| a.0.total_cmp(&b.0));
        let build = self.best_placed(level, builds.into_iter()).map(Order::Build);
        least
            .map(|(_, unit)| Order::Disband(unit))
            .or(build)
            .or(self.legal(Order::BuildNuke(power)))
    }
}
