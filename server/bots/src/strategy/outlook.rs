//! The board through one side's eyes: what is at stake where, and where units are of most use.

use std::collections::VecDeque;

use brink_maps::UnitKind;

use super::chart::{Area, PostId};
use super::theatre::{Side, Theatre};

// All in centres.
/// What a post gains from a goal that is in it, or one, two or three steps away.
const PULL_HERE: f32 = 0.07;
const PULL_NEXT: f32 = 0.19;
const PULL_NEAR: f32 = 0.09;
const PULL_FAR: f32 = 0.1;
/// What each goal next door adds beside the best.
const CHOICE: f32 = 0.32;
/// What each step to the nearest goal costs, up to [`HORIZON`].
const STEP: f32 = 0.09;
/// How strongly a threatened centre draws its owner's units.
const ALARM: f32 = 0.25;
/// How much each defender takes from a goal's pull.
const DEFENDED: f32 = 0.18;
/// For a fleet that stands ready to carry an army with no way forward by land.
const FERRY: f32 = 0.16;
/// How much less likely each further unit is to join an attack.
const TEAMWORK: f32 = 0.32;
const SIEGE_TEAMWORK: f32 = 0.7;

/// How many units a rival must have to spare for an even chance that it uses them.
const RELUCTANCE: f32 = 0.67;
/// The chance that a rival's unit leaves its province.
const LEAVES: f32 = 0.11;

const HORIZON: u8 = 10;

pub(super) struct Outlook<'a> {
    pub theatre: &'a Theatre<'a>,
    pub side: Side,
    /// Its units that can be ordered, as positions in [`Theatre::forces`].
    pub forces: Vec<usize>,
    /// By area: the most units that any one rival can send in.
    pub pressure: Vec<u8>,
    /// By area: how many units of the occupant's own side can support it.
    pub backing: Vec<u8>,
    /// By post: how useful it is to have a unit there.
    pub field: Vec<f32>,
    /// The chance that a rival's unit leaves its province.
    pub leaves: f32,
}

/// The chance that a rival with this many units at hand comes in with more than `strength`.
pub(super) fn risk(at_hand: u8, strength: u8) -> f32 {
    odds(at_hand, strength, TEAMWORK)
}

/// The same against a unit that stands in a centre, which rivals know that they must dislodge.
pub(super) fn siege_risk(at_hand: u8, strength: u8) -> f32 {
    odds(at_hand, strength, SIEGE_TEAMWORK)
}

fn odds(at_hand: u8, strength: u8, teamwork: f32) -> f32 {
    let spare = f32::from(at_hand.saturating_sub(strength));
    (0..strength).fold(spare / (spare + RELUCTANCE), |chance, _| chance * teamwork)
}

impl<'a> Outlook<'a> {
    pub fn new(theatre: &'a Theatre<'a>, side: Side) -> Self {
        let mut outlook = Self::blank(theatre, side);
        outlook.count_rivals();
        Self { field: outlook.spread(), ..outlook }
    }

    /// The outlook of a player who expects no attack and no resistance.
    pub fn reckless(theatre: &'a Theatre<'a>, side: Side) -> Self {
        let outlook = Self::blank(theatre, side);
        Self { field: outlook.spread(), leaves: 0.8, ..outlook }
    }

    fn blank(theatre: &'a Theatre<'a>, side: Side) -> Self {
        let (forces, areas) = (&theatre.forces, theatre.chart.areas());
        let is_own = |&number: &usize| forces[number].active && forces[number].side == Some(side);
        Self {
            theatre,
            side,
            forces: (0..forces.len()).filter(is_own).collect(),
            pressure: vec![0; areas],
            backing: vec![0; areas],
            field: Vec::new(),
            leaves: LEAVES,
        }
    }

    /// The post of the unit at this position in [`Outlook::forces`].
    pub fn post(&self, slot: usize) -> PostId {
        self.theatre.forces[self.forces[slot]].post.expect("an active unit has a post")
    }

    pub fn owns(&self, area: Area) -> bool {
        self.theatre.owner[area] == Some(self.side)
    }

    fn count_rivals(&mut self) {
        let theatre = self.theatre;
        let mut tally = vec![(None, 0); theatre.chart.areas()];
        for force in theatre.forces.iter().filter(|force| theatre.menaces(force, self.side)) {
            for &area in force.post.iter().flat_map(|&post| &theatre.chart.posts[post].reach) {
                let (side, count) = tally[area];
                tally[area] = (force.side, if side == force.side { count + 1 } else { 1 });
                if theatre.force_in(area).is_some_and(|holder| holder.side == force.side) {
                    self.backing[area] += 1;
                } else if theatre.open[area] {
                    self.pressure[area] = self.pressure[area].max(tally[area].1);
                }
            }
        }
    }

    /// How strongly a province draws units: a centre to take, to win back or to guard.
    fn draw(&self, area: Area) -> f32 {
        let value = self.theatre.value(self.side, area);
        let intruder = self.theatre.force_in(area).filter(|force| force.side != Some(self.side));
        match (self.owns(area), intruder) {
            (true, None) => value * ALARM * risk(self.pressure[area], 0),
            (false, None) => value,
            (_, Some(_)) => value / (1.0 + DEFENDED * f32::from(1 + self.backing[area])),
        }
    }

    /// Spreads the draw of the centres over the map, for each kind of unit by its own routes.
    fn spread(&self) -> Vec<f32> {
        let (theatre, posts) = (self.theatre, &self.theatre.chart.posts);
        let draw: Vec<f32> = (0..theatre.chart.areas()).map(|area| self.draw(area)).collect();
        let mut ring: Vec<f32> = posts
            .iter()
            .map(|post| {
                let draws = post.centres.iter().map(|&area| draw[area]);
                let best = draws.clone().fold(0.0, f32::max);
                best + CHOICE * (draws.sum::<f32>() - best)
            })
            .collect();
        let distance = self.distances();
        let mut field: Vec<f32> = (0..posts.len())
            .map(|post| {
                PULL_HERE * draw[posts[post].area] + PULL_NEXT * ring[post]
                    - STEP * f32::from(distance[post])
            })
            .collect();
        for pull in [PULL_NEAR, PULL_FAR] {
            let onward =
                |&step: &PostId| if theatre.open[posts[step].area] { ring[step] } else { 0.0 };
            ring = posts
                .iter()
                .map(|post| post.steps.iter().map(onward).fold(0.0, f32::max))
                .collect();
            field.iter_mut().zip(&ring).for_each(|(value, draw)| *value += pull * draw);
        }
        let own = (0..self.forces.len()).map(|slot| self.post(slot));
        let stranded = own
            .filter(|&post| posts[post].unit.kind == UnitKind::Army && distance[post] == HORIZON);
        let mut ferries: Vec<PostId> = stranded
            .flat_map(|army| &theatre.chart.borders[posts[army].area])
            .flat_map(|&area| theatre.chart.posts_in[area].iter().copied())
            .filter(|&post| posts[post].carries && distance[post] <= 2)
            .collect();
        ferries.sort_unstable();
        ferries.dedup();
        ferries.into_iter().for_each(|post| field[post] += FERRY);
        field
    }

    /// By post: the steps to the nearest centre that the side wants and does not own.
    fn distances(&self) -> Vec<u8> {
        let (theatre, posts) = (self.theatre, &self.theatre.chart.posts);
        let is_goal = |area| !self.owns(area) && theatre.value(self.side, area) > 0.0;
        let goals = (0..posts.len()).filter(|&post| is_goal(posts[post].area));
        let mut frontier: VecDeque<PostId> = goals.collect();
        let mut distance = vec![HORIZON; posts.len()];
        frontier.iter().for_each(|&goal| distance[goal] = 0);
        while let Some(post) = frontier.pop_front() {
            for &step in &posts[post].steps {
                if distance[step] > distance[post] + 1
                    && theatre.is_in_bounds(self.side, posts[step].area)
                {
                    distance[step] = distance[post] + 1;
                    frontier.push_back(step);
                }
            }
        }
        distance
    }
}
