//! The board as a bot weighs it: who threatens which centre, and where units are wanted.

use brink_maps::{Season, Unit, UnitKind};
use brink_protocol::SeatId;
use brink_protocol::games::risk::{Contamination, RiskView};

use crate::strategy::chart::{Area, Chart, PostId};
use crate::{Level, Promises};

/// The chance that one die beats one.
const WINS: f32 = 15.0 / 36.0;
/// How much of a centre's pull is felt one step further off.
const FADE: f32 = 0.55;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Force {
    pub post: PostId,
    pub seat: Option<SeatId>,
    /// It can still act this season.
    pub fresh: bool,
}

#[derive(Clone)]
pub(super) struct Board {
    /// By area.
    pub forces: Vec<Option<Force>>,
    pub contamination: Vec<Option<Contamination>>,
}

pub(super) struct Front {
    pub chart: &'static Chart,
    pub seat: SeatId,
    pub board: Board,
    pub fall: bool,
    /// By area.
    pub owners: Vec<Option<SeatId>>,
    /// What holding each area is worth: about 1 for a centre, and 0 elsewhere.
    pub worth: Vec<f32>,
    /// By post: the pull of the centres still to be won, up to about 1.
    pub pull: Vec<f32>,
    /// By seat.
    pub centres: Vec<u32>,
    /// By seat: whether its go is still to come this season.
    to_move: Vec<bool>,
    /// By seat: how likely it is to attack when it can.
    hostility: Vec<f32>,
    last_count: bool,
}

impl Front {
    pub fn of(level: Level, view: &RiskView, seat: SeatId, promises: &Promises) -> Self {
        let (seen, chart) = (&view.board, Chart::of(brink_maps::europe()));
        let ids = || (0..chart.areas()).map(|area| chart.id(area));
        let mut forces = vec![None; chart.areas()];
        for piece in &seen.units {
            let (at, seat) = (piece.unit.province(), piece.owner.and_then(|it| seen.seat_of(it)));
            let fresh = !view.used.contains(&at);
            forces[chart.area(at)] = chart.post(piece.unit).map(|post| Force { post, seat, fresh });
        }
        let contamination = ids().map(|id| view.contamination.get(&id).copied()).collect();
        let owners: Vec<_> = ids().map(|id| seen.seat_of(*seen.owners.get(&id)?)).collect();
        let seats = || SeatId::all(view.players.len());
        let count = |seat| owners.iter().filter(|&&owner| owner == Some(seat)).count() as u32;
        let centres: Vec<u32> = seats().map(count).collect();
        // `hard` knows that a power with no home can never build again.
        let hearth = if level.searches() { 0.7 } else { 0.3 };
        let worth = ids().zip(&owners).map(|(id, &owner)| {
            let home = chart.map.home_of(id).is_some_and(|power| seen.you.contains(&power));
            let spite = owner.filter(|&owner| owner != seat).map_or(0.0, |owner| {
                let lead = centres[owner.index()].saturating_sub(centres[seat.index()]).min(6);
                0.05 * lead as f32 + 0.3 * promises.grudge(owner).min(1) as f32
            });
            let wanted = chart.map[id].centre
                && !seen.closed.contains(&id)
                && (owner == Some(seat) || promises.may_enter(seen, id));
            if wanted { 1.0 + if home { hearth } else { spite } } else { 0.0 }
        });
        let later = || view.order.iter().skip_while(|&&it| Some(it) != view.go).skip(1);
        let fall = seen.phase.season() == Season::Fall;
        let mut front = Self {
            chart,
            seat,
            board: Board { forces, contamination },
            fall,
            worth: worth.collect(),
            pull: Vec::new(),
            to_move: seats().map(|seat| later().any(|&it| it == seat)).collect(),
            hostility: seats().map(|it| if promises.at_peace(it) { 0.3 } else { 1.0 }).collect(),
            last_count: fall && seen.last_year == Some(seen.phase.year()),
            owners,
            centres,
        };
        let closed: Vec<bool> = ids().map(|id| seen.closed.contains(&id)).collect();
        front.pull = front.spread_pull(&closed);
        front
    }

    pub fn is_mine(&self, force: Option<Force>) -> bool {
        force.is_some_and(|force| force.seat == Some(self.seat))
    }

    pub fn owns(&self, area: Area) -> bool {
        self.owners[area] == Some(self.seat)
    }

    pub fn pull_at(&self, unit: Unit) -> f32 {
        self.chart.post(unit).map_or(0.0, |post| self.pull[post])
    }

    /// The rivals' units that could enter an area.
    pub fn menace(&self, area: Area) -> usize {
        let near = self.chart.borders[area].iter().filter_map(|&next| self.board.forces[next]);
        let rivals = near.filter(|force| force.seat.is_some_and(|seat| seat != self.seat));
        rivals.filter(|force| self.chart.posts[force.post].reach.contains(&area)).count()
    }

    /// Each post feels its best neighbour fully, and the others a little. Contamination muffles
    /// the pull but lets it through, so that a walled-in unit knows which way to dig.
    fn spread_pull(&self, closed: &[bool]) -> Vec<f32> {
        let posts = &self.chart.posts;
        let prize = |area: Area| match (self.board.contamination[area], self.board.forces[area]) {
            (Some(_), _) => 0.8 * self.worth[area],
            _ if self.owns(area) && self.is_mine(self.board.forces[area]) => 0.0,
            (_, None) if self.owns(area) => 0.0,
            (_, force) if self.is_mine(force) => 0.0,
            (_, None) => self.worth[area],
            (_, Some(_)) => 0.7 * self.worth[area],
        };
        let prizes: Vec<f32> = (0..self.chart.areas()).map(prize).collect();
        let mut pull: Vec<f32> = vec![0.0; posts.len()];
        for _ in 0..7 {
            let felt = posts.iter().map(|post| {
                let near = post.steps.iter().map(|&step| pull[step]);
                let (best, all) = near.fold((0.0, 0.0), |(best, all), it| (it.max(best), all + it));
                let felt = prizes[post.area].max(FADE * best) + 0.03 * all;
                match self.board.contamination[post.area] {
                    _ if closed[post.area] => 0.0,
                    Some(Contamination::Full) => 0.3 * felt,
                    Some(Contamination::Half) => 0.5 * felt,
                    None => felt,
                }
            });
            pull = felt.collect();
        }
        pull
    }

    /// The centres that the seat can expect at this year's count and after it, and a little for
    /// how its units stand.
    pub fn value(&self, board: &Board) -> f32 {
        let holds = |area: Area| match board.forces[area] {
            None => self.owns(area) && board.contamination[area].is_none(),
            force => self.is_mine(force),
        };
        // For each centre: the chance that it survives the goes still to come this season, that it
        // survives the next season's, and that the seat then fails to take it.
        let mut odds = vec![[1.0_f32; 3]; board.forces.len()];
        let mut value = 0.0;
        for force in board.forces.iter().flatten() {
            let (post, Some(seat)) = (&self.chart.posts[force.post], force.seat) else { continue };
            let mine = seat == self.seat;
            let clean = |area: &&Area| board.contamination[**area].is_none();
            let targets = post.centres.iter().filter(clean).filter(|&&area| {
                let theirs = board.forces[area].map_or(self.owners[area], |there| there.seat);
                theirs != Some(seat) && (!mine || self.worth[area] > 0.0)
            });
            let appeal = |area: Area| if board.forces[area].is_some() { WINS } else { 1.0 };
            let all: f32 = targets.clone().map(|&area| appeal(area)).sum();
            // A unit that sits on a centre that is not yet its own has cause to stay.
            let settled = self.worth[post.area] > 0.0 && self.owners[post.area] != Some(seat);
            for &area in targets {
                let tries = appeal(area) / all;
                let takes = appeal(area) * tries * if settled { 0.4 } else { 0.9 };
                if mine {
                    odds[area][2] *=
                        1.0 - if self.fall { appeal(area) * tries * 0.8 } else { takes };
                    continue;
                }
                let takes = takes * self.hostility[seat.index()];
                odds[area][1] *= 1.0 - takes;
                if force.fresh && self.to_move[seat.index()] {
                    odds[area][0] *= 1.0 - 1.1 * takes;
                }
            }
            if mine {
                let afloat = post.unit.kind == UnitKind::Fleet && post.carries;
                value += 0.3 + 0.55 * self.pull[force.post] + if afloat { 0.01 } else { 0.0 };
            } else {
                value -= 0.2;
            }
        }
        for (area, [now, next, missed]) in odds.into_iter().enumerate() {
            let kept = if holds(area) { now } else { 0.0 };
            let later = kept * next + (1.0 - kept) * (1.0 - missed) * 0.9;
            value += self.worth[area]
                * match board.contamination[area] {
                    Some(Contamination::Full) => 0.0,
                    _ if self.last_count => 3.0 * kept,
                    Some(Contamination::Half) => 0.3,
                    None if self.fall => kept + 0.6 * later + 0.6,
                    None => 1.2 * later + 0.6,
                };
        }
        value
    }
}
