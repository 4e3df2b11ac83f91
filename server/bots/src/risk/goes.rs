//! The next action of a go.

use brink_maps::Unit;
use brink_protocol::games::risk::{Action, Contamination};
use rand::Rng;

use super::Player;
use super::front::{Board, Force};
use crate::Dice;
use crate::strategy::chart::Area;

/// The chance that the best of one, two or three dice beats one.
const ODDS: [f32; 3] = [15.0 / 36.0, 125.0 / 216.0, 855.0 / 1296.0];

/// What an attack on an armed rival's home is expected to cost in retaliation.
const DETERRENT: f32 = 0.03;

impl Player<'_> {
    /// What the seat's own units can do by themselves, within its promises.
    fn actions(&self) -> Vec<Action> {
        let (ground, board) = (&self.ground, &self.ground.view.board);
        let own = ground.unused().filter(|it| ground.player_at(it.province()) == Some(self.seat));
        let mut actions: Vec<Action> = own.flat_map(|piece| ground.actions(piece)).collect();
        actions.retain(|action| {
            let to = action.to.province;
            ground.player_at(to) != Some(self.seat)
                && ground.other_players(action).is_empty()
                && self.promises.may_enter(board, to)
                && !action.helpers().chain([action.unit.province()]).any(|at| self.is_pledged(at))
        });
        actions
    }

    /// The units that could support an attack: the seat's own, and those that it has been promised.
    fn supporters(&self, action: &Action) -> impl Iterator<Item = Unit> {
        let units = self.ground.supporters(action).into_iter().map(|piece| piece.unit);
        units.filter(|unit| {
            let at = unit.province();
            let promised = [at, action.unit.province(), action.to.province];
            self.ground.player_at(at) == Some(self.seat) && !self.is_pledged(at)
                || self.promises.backing().any(|it| it == promised)
        })
    }

    /// An attack for which another seat has promised its support, with all the help there is.
    pub(super) fn as_agreed(&self) -> Option<Action> {
        self.actions().into_iter().find_map(|action| {
            let mut with: Vec<_> = self.supporters(&action).map(Unit::province).collect();
            with.sort_by_key(|&at| self.ground.player_at(at) == Some(self.seat));
            with.truncate(2);
            (self.ground.player_at(*with.first()?) != Some(self.seat))
                .then_some(Action { with, ..action })
        })
    }

    /// What it is worth to have a unit there, by rule of thumb.
    pub(super) fn merit(&self, unit: Unit) -> f32 {
        let (front, area) = (&self.front, self.front.chart.area(unit.province()));
        let urgency = if front.fall { 1.5 } else { 1.0 };
        let need = if front.owns(area) { 0.4 * front.menace(area).min(2) as f32 } else { 1.0 };
        let clean = front.board.contamination[area].is_none();
        front.pull_at(unit) * 0.5 + if clean { urgency * need * front.worth[area] } else { 0.0 }
    }

    /// `easy`: the action that gains most at once, supported by units with nothing better to do.
    pub(super) fn by_rule_of_thumb(&self, dice: &mut Dice) -> Option<Action> {
        let actions = self.actions();
        let gain = |action: &Action| {
            let to = action.to.province;
            let gain =
                self.merit(Unit { place: action.to, ..action.unit }) - self.merit(action.unit);
            match self.ground.piece(to) {
                // Only a unit with little to do gives its life to a clean-up.
                _ if !self.ground.is_clean(to) => {
                    (gain - self.merit(action.unit) * 0.2).min(0.01) - self.scarcity()
                }
                Some(_) => gain * ODDS[0],
                None => gain,
            }
        };
        let scored =
            actions.iter().map(|action| (gain(action) * dice.random_range(0.85..1.15), action));
        let (_, best) =
            scored.filter(|(gain, _)| *gain > 0.001).max_by(|a, b| a.0.total_cmp(&b.0))?;
        let idle =
            |unit: &Unit| actions.iter().filter(|it| it.unit == *unit).all(|it| gain(it) < 0.15);
        let with = self.supporters(best).filter(idle).map(Unit::province).take(2).collect();
        Some(Action { with, ..best.clone() })
    }

    /// A small power cannot spare a unit.
    fn scarcity(&self) -> f32 {
        if self.front.centres[self.seat.index()] < 4 { 1.0 } else { 0.0 }
    }

    /// `hard`: weighs both results of each action against the replies still to come, and looks for
    /// a unit to step into the place that it leaves.
    pub(super) fn by_search(&self) -> Option<Action> {
        let (front, actions) = (&self.front, self.actions());
        let now = front.value(&front.board);
        let gain = |action: &Action| {
            let (board, odds) = self.after(&front.board, action);
            let (reached, from) = (front.value(&board), action.unit.province());
            let behind = self.steps_into(&board, front.chart.area(from), action);
            let follows = behind.map(|board| front.value(&board)).fold(reached, f32::max);
            odds * (reached + 0.9 * (follows - reached) - now) - self.risk_of_retaliation(action)
        };
        let gains: Vec<f32> = actions.iter().map(gain).collect();
        let best = (0..gains.len()).max_by(|&a, &b| gains[a].total_cmp(&gains[b]));
        let best = best.filter(|&best| gains[best] > 0.002)?;
        // A second attack beats a second die, so a unit supports only if it would not attack.
        let mut action = actions[best].clone();
        for unit in self.supporters(&actions[best]).take(2) {
            let own = actions.iter().zip(&gains).filter(|(other, _)| other.unit == unit);
            let otherwise = own.map(|(_, &gain)| gain).fold(0.0, f32::max);
            let dice = action.with.len();
            if gains[best] * (ODDS[dice + 1] - ODDS[dice]) / ODDS[0] > 0.6 * otherwise {
                action.with.push(unit.province());
            }
        }
        Some(action)
    }

    /// The board if the action succeeds, and the chance that it does.
    fn after(&self, board: &Board, action: &Action) -> (Board, f32) {
        let (chart, mut board) = (self.front.chart, board.clone());
        let (from, to) = (chart.area(action.unit.province()), chart.area(action.to.province));
        board.forces[from] = None;
        if let Some(level) = board.contamination[to] {
            board.contamination[to] = (level == Contamination::Full).then_some(Contamination::Half);
            return (board, 1.0);
        }
        let post = chart.post(Unit { place: action.to, ..action.unit });
        let arrived = post.map(|post| Force { post, seat: Some(self.seat), fresh: false });
        let Some(loser) = std::mem::replace(&mut board.forces[to], arrived) else {
            return (board, 1.0);
        };
        // The loser goes where it does most harm: into one of this seat's centres, if it can.
        let open = chart.posts[loser.post].steps.iter().copied().filter(|&step| {
            let area = chart.posts[step].area;
            area != from && board.forces[area].is_none() && board.contamination[area].is_none()
        });
        if let Some(post) = open.max_by_key(|&step| self.front.owns(chart.posts[step].area)) {
            board.forces[chart.posts[post].area] = Some(Force { post, ..loser });
        }
        (board, ODDS[0])
    }

    /// The boards after each unused unit's step into an empty area.
    fn steps_into(&self, board: &Board, area: Area, after: &Action) -> impl Iterator<Item = Board> {
        let chart = self.front.chart;
        chart.borders[area].iter().filter_map(move |&from| {
            let force = board.forces[from].filter(|it| it.fresh && it.seat == Some(self.seat))?;
            let steps = &chart.posts[force.post].steps;
            let post = steps.iter().copied().find(|&step| chart.posts[step].area == area)?;
            (!after.via.contains(&chart.id(from))).then(|| {
                let mut board = board.clone();
                board.forces[from] = None;
                board.forces[area] = Some(Force { post, fresh: false, ..force });
                board
            })
        })
    }

    fn risk_of_retaliation(&self, action: &Action) -> f32 {
        let (view, to) = (self.ground.view, action.to.province);
        let home = self.ground.map.home_of(to).and_then(|power| self.ground.seat_of(power));
        let defender = self.ground.player_at(to).filter(|&seat| Some(seat) == home);
        let armed = defender.is_some_and(|seat| view.players[seat.index()].nukes > 0);
        let at_stake = 1.0 + self.front.worth[self.front.chart.area(action.unit.province())];
        if armed { DETERRENT * at_stake } else { 0.0 }
    }
}
