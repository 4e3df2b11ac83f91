//! One position as a bot knows it, and what the bot wants of it.

use brink_judge::{Illegal, Order, Piece, Position, Rulebook};
use brink_maps::{PowerId, ProvinceId, Season, UnitKind};
use brink_protocol::games::board::BoardView;

use super::chart::{Area, Chart, PostId};

/// A seat's index. A seat's powers play as one.
pub(super) type Side = usize;

/// What a rival's centre is worth beside a neutral one, and what its lead over the field adds.
const RIVAL_CENTRE: f32 = 1.19;
const LEADERS_CENTRE: f32 = 0.29;

#[derive(Debug, Clone, Copy)]
pub(super) struct Force {
    pub piece: Piece,
    /// None for a garrison or an unplayed power's unit.
    pub side: Option<Side>,
    pub area: Area,
    /// None for a missile or a nuke.
    pub post: Option<PostId>,
    /// Whether it can move and support in this phase.
    pub active: bool,
}

pub(super) struct Theatre<'a> {
    pub chart: &'static Chart,
    pub board: &'a BoardView,
    pub me: Side,
    /// Grouped by side.
    pub forces: Vec<Force>,
    /// By area, a position in `forces`.
    pub occupant: Vec<Option<usize>>,
    /// By area.
    pub owner: Vec<Option<Side>>,
    /// By area: 1 for an ordinary centre, 0 for none.
    pub worth: Vec<f32>,
    /// By area: whether a unit can enter and live.
    pub open: Vec<bool>,
    /// By area: where the bot has chosen not to go.
    pub barred: Vec<bool>,
    /// By area: where the bot will not fire.
    pub spared: Vec<bool>,
    /// Where the bot fires this season.
    pub strikes: Vec<Area>,
    /// By side: the centres that it is known to own.
    pub size: Vec<usize>,
    /// By side: how much the bot wants its centres.
    pub appetite: Vec<f32>,
    /// By side: whether the bot expects no attack from it.
    pub trusted: Vec<bool>,
    /// By side: whether it has broken a deal with the bot.
    pub grudges: Vec<bool>,
    /// Orders that deals call for: the bot's, and its partners'.
    pub pledges: Vec<Order>,
    /// Whether centres change hands after this season.
    pub is_fall: bool,
    pub is_last_year: bool,
    /// The bot's home centres. Empty if it may build in any centre.
    pub build_sites: Vec<Area>,
    closed: Vec<ProvinceId>,
    frozen: Vec<ProvinceId>,
}

impl<'a> Theatre<'a> {
    /// The position gives the map and what is closed or frozen. None if the viewer has no seat.
    pub fn new(board: &'a BoardView, position: &Position<'_>) -> Option<Self> {
        let chart = Chart::of(position.map());
        let sides = board.powers.iter().filter_map(|power| power.seat).max()?.index() + 1;
        let homes = board.you.iter().flat_map(|&power| &chart.map[power].centres);
        let mut theatre = Self {
            chart,
            board,
            me: side_of(board, *board.you.first()?)?,
            forces: Vec::new(),
            occupant: vec![None; chart.areas()],
            owner: vec![None; chart.areas()],
            worth: vec![0.0; chart.areas()],
            open: vec![true; chart.areas()],
            barred: vec![false; chart.areas()],
            spared: vec![false; chart.areas()],
            strikes: Vec::new(),
            size: vec![0; sides],
            appetite: Vec::new(),
            trusted: vec![false; sides],
            grudges: vec![false; sides],
            pledges: Vec::new(),
            is_fall: board.phase.season() == Season::Fall,
            is_last_year: board.last_year.is_some_and(|last| board.phase.year() >= last),
            build_sites: homes.map(|&centre| chart.area(centre)).collect(),
            closed: Vec::new(),
            frozen: Vec::new(),
        };
        theatre.survey(position);
        theatre.deploy();
        let (average, most) = (
            theatre.size.iter().sum::<usize>() as f32 / sides as f32,
            theatre.size.iter().copied().max().unwrap_or(0).max(1) as f32,
        );
        let appetite =
            |&size: &usize| RIVAL_CENTRE + LEADERS_CENTRE * (size as f32 - average).max(0.0) / most;
        theatre.appetite = theatre.size.iter().map(appetite).collect();
        Some(theatre)
    }

    fn survey(&mut self, position: &Position<'_>) {
        for (area, province) in self.chart.map.provinces().iter().enumerate() {
            let state = position.check_open(province.id);
            match state {
                Ok(()) => {}
                Err(Illegal::Frozen(id)) => self.frozen.push(id),
                Err(_) => self.closed.push(province.id),
            }
            self.open[area] = state.is_ok();
            self.worth[area] =
                f32::from(province.centre && !matches!(state, Err(Illegal::Closed(_))));
        }
        for (&centre, &power) in &self.board.owners {
            let side = side_of(self.board, power);
            self.owner[self.chart.area(centre)] = side;
            side.into_iter().for_each(|side| self.size[side] += 1);
        }
    }

    fn deploy(&mut self) {
        for shown in &self.board.units {
            let (area, post) =
                (self.chart.area(shown.unit.province()), self.chart.post(shown.unit));
            let side = shown.owner.and_then(|power| side_of(self.board, power));
            let active = side.is_some() && post.is_some() && self.open[area];
            let piece = Piece { owner: shown.owner, unit: shown.unit };
            self.forces.push(Force { piece, side, area, post, active });
            // Whoever walks in on a missile sets it off.
            self.open[area] &= shown.unit.kind != UnitKind::Missile;
        }
        self.forces.sort_by_key(|force| force.side);
        for (number, force) in self.forces.iter().enumerate() {
            self.occupant[force.area] = Some(number);
        }
    }

    /// These pieces under this phase's conditions, for the judge.
    pub fn position<'b>(&self, pieces: &'b [Piece]) -> Position<'b> {
        let unplayed = self.board.powers.iter().filter(|power| power.seat.is_none());
        Position::new(self.chart.map, pieces)
            .rulebook(if self.board.rulebook_1971 { Rulebook::OF_1971 } else { Rulebook::DATC })
            .closed(self.closed.iter().copied())
            .frozen(self.frozen.iter().copied())
            .unplayed(unplayed.map(|power| power.id))
    }

    pub fn side_of(&self, power: PowerId) -> Option<Side> {
        side_of(self.board, power)
    }

    /// Keeps the bot's units, and its other missiles, out of a province that it fires at.
    pub fn expect_strike(&mut self, area: Area) {
        (self.barred[area], self.spared[area]) = (true, true);
        self.strikes.push(area);
    }

    /// The borders between a province and the bot's nearest centre.
    pub fn steps_from_home(&self, area: Area) -> u16 {
        let own = self.board.owners.iter().filter(|(_, power)| self.board.you.contains(power));
        let steps = own.map(|(&centre, _)| self.chart.map.distance(centre, self.chart.id(area)));
        steps.min().unwrap_or(u16::MAX)
    }

    pub fn force_in(&self, area: Area) -> Option<&Force> {
        self.occupant[area].map(|number| &self.forces[number])
    }

    /// Whether a side would order a unit to a post.
    pub fn may_enter(&self, side: Side, post: PostId) -> bool {
        let post = &self.chart.posts[post];
        let freezes_in =
            || post.unit.kind == UnitKind::Fleet && self.chart.map.provinces()[post.area].pole;
        self.is_in_bounds(side, post.area) && !(self.is_fall && freezes_in())
    }

    pub fn is_in_bounds(&self, side: Side, area: Area) -> bool {
        self.open[area] && !(side == self.me && self.barred[area])
    }

    /// What it is worth to a side to own a province.
    pub fn value(&self, side: Side, area: Area) -> f32 {
        match self.owner[area] {
            Some(owner) if owner == side => self.worth[area],
            _ if side != self.me => self.worth[area],
            _ if self.barred[area] => 0.0,
            owner => self.worth[area] * owner.map_or(1.0, |owner| self.appetite[owner]),
        }
    }

    /// Whether a side must reckon with attacks from this force.
    pub fn menaces(&self, force: &Force, side: Side) -> bool {
        let is_foe = |other: Side| other != side && !(side == self.me && self.trusted[other]);
        force.active && force.side.is_some_and(is_foe)
    }

    /// The rival with the most centres.
    pub fn chief_rival(&self) -> Option<Side> {
        (0..self.size.len()).filter(|&side| side != self.me).max_by_key(|&side| self.size[side])
    }
}

fn side_of(board: &BoardView, power: PowerId) -> Option<Side> {
    board.powers.iter().find(|shown| shown.id == power)?.seat.map(|seat| seat.index())
}
