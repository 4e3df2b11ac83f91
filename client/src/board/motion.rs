//! One step of a game, played out: dice roll, units slide or recoil, and missiles arc and flash.

use std::f32::consts::PI;

use brink_maps::{Place, ProvinceId};
use brink_protocol::Mark;
use egui::emath::easing::{back_out, cubic_in_out, cubic_out};
use egui::{Color32, Pos2, Shape, Vec2};

use super::canvas::Canvas;
use super::courses::{FLIGHT, along};
use super::marks;
use super::pieces::{self, Placed};
use crate::model::{Ink, Scene, Stance, Token};

/// The parts of an act, in their order. One with nothing to show takes no time.
#[derive(Clone, Copy)]
enum Part {
    Dice,
    Moves,
    Flights,
    Impact,
}

/// How far towards its goal a unit gets before it is thrown back.
const LUNGE: f32 = 0.42;

/// A token, and its place among those that fan out round a province's unit.
type Pose = (Token, usize);

/// One token's part. It appears if it has no `from`, and vanishes if it has no `to`.
struct Actor {
    from: Option<Pose>,
    to: Option<Pose>,
    march: Option<March>,
}

#[derive(Clone, Copy)]
struct March {
    goal: Place,
    by_convoy: bool,
    arrives: bool,
}

pub(super) struct Act {
    /// What is drawn round the actors, before the impact and after it.
    stages: [Scene; 2],
    actors: Vec<Actor>,
    marks: Vec<(Mark, Ink)>,
    /// Seconds for each [`Part`].
    lengths: [f32; 4],
}

fn alike(a: &Token, b: &Token) -> bool {
    (a.owner, a.icon) == (b.owner, b.icon)
}

/// The move or retreat that the marks give a token.
fn march(token: &Token, marks: &[(Mark, Ink)], after: &Scene) -> Option<March> {
    let stands_in = |province: ProvinceId| {
        after.tokens.iter().any(|it| it.place.province == province && alike(it, token))
    };
    marks.iter().find_map(|(mark, ink)| {
        let (from, goal, by_convoy) = match (mark, token.stance) {
            (Mark::Move { from, to, by_convoy }, Stance::Standing) => (from, *to, *by_convoy),
            (Mark::Retreat { from, to }, Stance::Dislodged) => (from, *to, false),
            _ => return None,
        };
        let own = !matches!(ink, Ink::Done(Some(power)) if token.owner != Some(*power));
        // An attack that is only declared has an arrow too, but leaves the unit where it was.
        (own && from.province == token.place.province).then(|| {
            let moved = stands_in(goal.province) || !stands_in(from.province);
            March { goal, by_convoy, arrives: moved && *ink != Ink::Failed }
        })
    })
}

/// Pairs each token with the one that it becomes.
fn cast(before: &Scene, after: &Scene, marks: &[(Mark, Ink)]) -> Vec<Actor> {
    let poses = |scene| pieces::fanned(scene).map(|(token, nth)| (token.clone(), nth));
    let mut later: Vec<Pose> = poses(after).collect();
    let mut actors = Vec::new();
    for (token, nth) in poses(before) {
        let march = march(&token, marks, after);
        let end = march.filter(|it| it.arrives).map_or(token.place, |it| it.goal).province;
        let heir = later.iter().position(|(it, _)| it.place.province == end && alike(it, &token));
        let to = heir.map(|index| later.remove(index));
        actors.push(Actor { from: Some((token, nth)), to, march });
    }
    actors.extend(later.into_iter().map(|to| Actor { from: None, to: Some(to), march: None }));
    actors.sort_by_key(|actor| actor.march.is_some());
    actors
}

impl Act {
    /// `None` if nothing would be seen to happen.
    pub fn new(before: Scene, mut after: Scene, marks: Vec<(Mark, Ink)>) -> Option<Self> {
        let actors = cast(&before, &after, &marks);
        let any = |wanted: fn(&Mark) -> bool| marks.iter().any(|(mark, _)| wanted(mark));
        let seconds = |wanted: bool, seconds: f32| if wanted { seconds } else { 0.0 };
        let changes = actors.iter().any(|actor| actor.from.is_none() || actor.to.is_none());
        let lengths = [
            seconds(any(|it| matches!(it, Mark::Dice { .. })), 0.7),
            seconds(actors.iter().any(|actor| actor.march.is_some()), 0.8),
            seconds(any(|it| matches!(it, Mark::Flight { .. })), 0.9),
            seconds(any(|it| matches!(it, Mark::Blast { .. })), 0.7).max(seconds(changes, 0.3)),
        ];
        let is_arrow = |mark: &Mark| {
            use Mark::{Convoy, Move, Retreat, Support};
            matches!(mark, Move { .. } | Retreat { .. } | Support { .. } | Convoy { .. })
        };
        after.marks = marks.iter().filter(|(mark, _)| is_arrow(mark)).cloned().collect();
        let stages = [Scene { looks: before.looks, ..after.clone() }, after];
        Some(Self { stages, actors, marks, lengths }).filter(|act| act.length() > 0.0)
    }

    pub fn length(&self) -> f32 {
        self.lengths.iter().sum()
    }

    /// How much of a part is over, from 0 to 1.
    fn progress(&self, part: Part, time: f32) -> f32 {
        let start: f32 = self.lengths[..part as usize].iter().sum();
        ((time - start) / self.lengths[part as usize].max(f32::EPSILON)).clamp(0.0, 1.0)
    }

    /// The ground changes behind the brightest moment of the flash.
    pub fn stage(&self, time: f32) -> &Scene {
        &self.stages[usize::from(self.progress(Part::Impact, time) > 0.2)]
    }

    pub fn tokens(&self, canvas: &Canvas, time: f32) -> Vec<Shape> {
        let (moved, struck) = (self.progress(Part::Moves, time), self.progress(Part::Impact, time));
        let placed = self.actors.iter().filter_map(|actor| actor.place(canvas, moved, struck));
        let shown: Vec<Placed> =
            placed.filter(|placed| placed.radius > 1.5 && canvas.shows(placed.centre)).collect();
        let tags = shown.iter().filter_map(|&placed| Some(pieces::tag(canvas, placed)?.0));
        shown.iter().flat_map(|&placed| pieces::token(canvas, placed)).chain(tags).collect()
    }

    /// The dice, missiles and fireballs.
    pub fn effects(&self, canvas: &Canvas, time: f32) -> Vec<Shape> {
        let effect = |(mark, ink): &(Mark, Ink)| match mark {
            Mark::Dice { at, attacker, defender } => {
                let rolled = self.progress(Part::Dice, time);
                let faces = [attacker, defender].map(|dice| tumble(dice, rolled));
                Some(marks::dice(canvas, canvas.spot(*at)?, &faces[0], &faces[1]).0)
            }
            Mark::Flight { from, to } => {
                let flown = self.progress(Part::Flights, time);
                let reach = if *ink == Ink::Failed { 0.5 } else { 1.0 };
                let ends = [canvas.spot(*from)?, canvas.spot(*to)?];
                (flown > 0.0 && flown < 1.0).then(|| missile(canvas, ends, flown * reach))
            }
            Mark::Blast { at } => {
                let (at, age) = (canvas.spot(*at)?, self.progress(Part::Impact, time));
                (age > 0.0).then(|| fireball(canvas, at, age))
            }
            _ => None,
        };
        self.marks.iter().filter_map(effect).flatten().collect()
    }
}

impl Actor {
    fn place<'a>(&'a self, canvas: &Canvas, moved: f32, struck: f32) -> Option<Placed<'a>> {
        let pose = |pose: &'a Option<Pose>| {
            pose.as_ref().and_then(|(token, nth)| pieces::position(canvas, token, *nth))
        };
        let (from, to) = match (pose(&self.from), pose(&self.to)) {
            (Some(from), to) => (from, to),
            (None, to) => {
                return to.map(|to| Placed { radius: to.radius * back_out(struck), ..to });
            }
        };
        let near = |spot: Pos2| canvas.camera.beside(spot, from.centre);
        let goal = self.march.and_then(|march| Some((march, near(canvas.spot(march.goal)?))));
        let end = to.map(|to| near(to.centre));
        let bow = |it: March| canvas.geometry.bow(from.token.place, it.goal, it.by_convoy);
        let centre = match goal {
            Some((march, goal)) if march.arrives => {
                along(from.centre, end.unwrap_or(goal), bow(march), cubic_in_out(moved))
            }
            _ => {
                let out = LUNGE * (moved * PI).sin().powi(2);
                let lunge = goal.map(|(it, goal)| along(from.centre, goal, bow(it), out));
                // A dislodged unit gives way only as its attacker arrives.
                let pushed = end.map_or(Vec2::ZERO, |end| end - from.centre);
                lunge.unwrap_or(from.centre) + pushed * cubic_in_out((moved * 2.0 - 1.0).max(0.0))
            }
        };
        let shown = to.filter(|_| moved >= 1.0).unwrap_or(from);
        let size = if to.is_some() { 1.0 } else { 1.0 - cubic_out(struck) };
        Some(Placed { centre, radius: shown.radius * size, token: shown.token })
    }
}

/// The faces that dice show while they roll. They slow down, and stop on the real ones.
fn tumble(dice: &[u8], rolled: f32) -> Vec<u8> {
    let turns = ((1.0 - cubic_out(rolled)) * 11.0) as usize;
    let face = |(index, &pips): (usize, &u8)| match turns {
        0 => pips,
        _ => ((usize::from(pips) + turns * (1 + index % 2 * 4) + index) % 6) as u8 + 1,
    };
    dice.iter().enumerate().map(face).collect()
}

fn missile(canvas: &Canvas, [from, to]: [Pos2; 2], flown: f32) -> Vec<Shape> {
    let (colours, unit) = (canvas.colours, canvas.camera.unit_radius());
    let to = canvas.camera.beside(to, from);
    let bow = if to.x > from.x { FLIGHT } else { -FLIGHT };
    let point = |share: f32| along(from, to, bow, flown * share);
    let trail = (0..24u8).map(|step| {
        let [tail, head] = [step, step + 1].map(|step| f32::from(step) / 24.0);
        let stroke = (1.0 + unit * 0.3 * head, colours.fire.gamma_multiply(0.25 + 0.75 * head));
        Shape::line_segment([point(tail), point(head)], stroke)
    });
    let glow = [(0.8, colours.fire.gamma_multiply(0.35)), (0.36, Color32::WHITE)];
    let glow = glow.map(|(size, fill)| Shape::circle_filled(point(1.0), unit * size, fill));
    trail.chain(glow).collect()
}

/// One flash that swells and fades, so that nothing flickers.
fn fireball(canvas: &Canvas, at: Pos2, age: f32) -> Vec<Shape> {
    let (colours, fade) = (canvas.colours, ((1.0 - age) / 0.7).min(1.0));
    let radius = canvas.camera.unit_radius().max(8.0) * (0.6 + 3.0 * cubic_out(age));
    let discs =
        [(1.0, colours.fire, 0.55), (0.72, colours.order, 0.8), (0.45, Color32::WHITE, 1.0)];
    let discs = discs.map(|(size, fill, strength)| {
        Shape::circle_filled(at, radius * size, fill.gamma_multiply(strength * fade))
    });
    let wave =
        Shape::circle_stroke(at, radius * (1.0 + age), (2.0, colours.fire.gamma_multiply(fade)));
    discs.into_iter().chain([wave]).collect()
}
